/* A level with all that moves in it. A world is one flat value: copying it is cloning it. */
#ifndef MV_GAME_WORLD_H
#define MV_GAME_WORLD_H

#include "game/framework/step.h"
#include "game/step.h"
#include "marevo/error.h"

/* A generated level may be left raw where Mario has yet to go: see level/start.h. */
typedef struct mv_raw_part {
    float safe_until; /* his x; INFINITY if no column is raw */
    int16_t first;    /* column */
    uint16_t corners; /* those that are buried, on that column's left */
    mv_level_type type;
} mv_raw_part;

typedef struct mv_world {
    mv_state state;
    mv_raw_part raw;
    mv_column columns[];
} mv_world;

/* Flat ground past a drawn level's end, which agents would else take for a pit. */
enum { MV_RUN_OUT = 16 };

/* In edition 2019 this follows the world's columns, and is what the game is played on. The columns
 * then only mirror its lowest MV_ROWS rows, for those who look. */
typedef struct mv_framework_part {
    mv_step_log log; /* of the latest step */
    mv_tall_column columns[];
} mv_framework_part;

/* Room for a world of the given length, or NULL. Release it with free(). */
mv_world *mv_world_alloc(int length);

void mv_world_copy(mv_world *to, const mv_world *from);

static inline mv_terrain mv_world_terrain(mv_world *world)
{
    return (mv_terrain){world->columns, 0, world->state.length - 1};
}

/* The columns that are the level's own. */
static inline int mv_world_width(const mv_world *world)
{
    return world->state.length - (world->state.is_drawn ? MV_RUN_OUT : 0);
}

static inline int mv_world_rows(const mv_world *world)
{
    return MV_ROWS + world->state.framework.extra_rows;
}

static inline mv_framework_part *mv_world_framework(const mv_world *world)
{
    return (mv_framework_part *)(world->columns + world->state.length);
}

static inline mv_tall_terrain mv_world_tall_terrain(const mv_world *world)
{
    return (mv_tall_terrain){mv_world_framework(world)->columns, 0, mv_world_width(world) - 1,
                             mv_world_rows(world)};
}

/* How a cell looks, and the mv_kind that it bears, in any edition. Rows are the level's own, and
 * any above or below it are empty. */
mv_tile mv_world_tile(const mv_world *world, int x, int row);
int mv_world_spawn(const mv_world *world, int x, int row);

/* Brings the mirror of a column up to date. */
void mv_world_mirror(mv_world *world, int x);
void mv_world_step_framework(mv_world *world, mv_keys keys);

static inline void mv_world_step(mv_world *world, mv_keys keys)
{
    if (MV_RARELY(world->state.edition == MV_EDITION_2019))
        mv_world_step_framework(world, keys);
    else
        mv_state_step(&world->state, mv_world_terrain(world), keys);
}

/* Agents know this type by name only, so the mv_see_ functions are their one way in. */
struct mv_observation {
    const mv_world *world;
    mv_error *failure;    /* empty until the agent fails; may be NULL */
    int64_t *nodes;       /* that its planner has searched; may be NULL */
    struct mv_memo *memo; /* may be NULL */
};

/* The last parts of mv_see_merged(): the rows above the world's columns, and the actors. */
void mv_overlay_high_rows(const mv_observation *seen, mv_grid grid);
void mv_overlay_actors(const mv_observation *seen, mv_grid grid);

#endif
