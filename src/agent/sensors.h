/* The conditions that the paper's two vocabularies share. */
#ifndef MV_AGENT_SENSORS_H
#define MV_AGENT_SENSORS_H

#include "agent/rule_set.h"

enum { MV_ENEMY_RADIUS = 3 };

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

#endif
