/* The conditions that several vocabularies share. */
#ifndef MV_SENSOR_SURROUNDINGS_H
#define MV_SENSOR_SURROUNDINGS_H

#include "base/util.h"
#include "marevo/observation.h"
#include "sensor/condition.h"

enum { MV_ENEMY_RADIUS = 3, MV_LOOT_RADIUS = 5 };

#define MV_SIZE_CONDITION                                        \
    {                                                            \
        "size",                                                  \
        {                                                        \
            "Mario is small", "Mario is large", "Mario has fire" \
        }                                                        \
    }

// clang-format off
#define MV_QUARTER_CONDITIONS \
    {"ul", {"no enemy is up left", "an enemy is up left"}}, \
    {"ur", {"no enemy is up right", "an enemy is up right"}}, \
    {"ll", {"no enemy is down left", "an enemy is down left"}}, \
    {"lr", {"no enemy is down right", "an enemy is down right"}}
// clang-format on

/* Shells are no enemies here, and a plant in its pipe is hidden. */
static inline bool mv_is_visible_enemy(const mv_observation *seen, mv_sighting actor)
{
    if (actor.kind == MV_PLANT)
        return mv_see_scene(seen, actor.dx, actor.dy - 1) != MV_SEEN_PIPE_OR_CANNON;
    return actor.kind < MV_PLANT;
}

/* The four MV_QUARTER_CONDITIONS, from condition number `first`. The quarters share Mario's row
 * and column. */
static inline mv_situation mv_sense_quarters(const mv_observation *seen, int first)
{
    mv_sighting actors[MV_MAX_ACTORS];
    const int count = mv_see_nearby(seen, MV_ENEMY_RADIUS, actors);
    mv_situation situation = 0;
    for (int i = 0; i < count; i++) {
        if (!mv_is_visible_enemy(seen, actors[i]))
            continue;
        const bool upper = actors[i].dy <= 0, lower = actors[i].dy >= 0;
        const bool left = actors[i].dx <= 0, right = actors[i].dx >= 0;
        situation |= mv_sensed(first, upper & left) | mv_sensed(first + 1, upper & right) |
                     mv_sensed(first + 2, lower & left) | mv_sensed(first + 3, lower & right);
    }
    return situation;
}

static inline bool mv_sense_bricks(const mv_observation *seen)
{
    uint32_t blocks = 0;
    for (int dx = -MV_LOOT_RADIUS; dx <= MV_LOOT_RADIUS; dx++)
        blocks |= mv_see_block_column(seen, dx);
    return blocks >> (MV_VIEW_CENTRE - MV_LOOT_RADIUS) & ((1U << (2 * MV_LOOT_RADIUS + 1)) - 1);
}

static inline bool mv_sense_powerups(const mv_observation *seen)
{
    mv_sighting actors[MV_MAX_ACTORS];
    for (int i = mv_see_nearby(seen, MV_LOOT_RADIUS, actors) - 1; i >= 0; i--)
        if (actors[i].kind == MV_MUSHROOM || actors[i].kind == MV_FLOWER)
            return true;
    return false;
}

/* Shifts a column of the view so that bit r is the level's row r. */
static inline unsigned mv_level_rows(uint32_t column, int mario_row)
{
    return (unsigned)((uint64_t)column << mv_clamp(mario_row + 16, 0, 40) >> (MV_VIEW_CENTRE + 16));
}

/* The inside of overground earth shows as nothing. But the generator's blocks float no lower than
 * row 10, so what is solid from row 11 down is solid to the bottom. */
enum { MV_EARTH_ROWS = 0xF << 11 };

static inline uint16_t mv_earth_rows(const mv_observation *seen)
{
    return mv_see_is_generated(seen) ? MV_EARTH_ROWS : 0;
}

static inline uint16_t mv_with_earth_filled(uint16_t solid, uint16_t earth_rows)
{
    return solid | (-(solid & earth_rows) & earth_rows);
}

#endif
