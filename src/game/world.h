/* A level with all that moves in it. A world is one flat value: copying it is cloning it. */
#ifndef MV_GAME_WORLD_H
#define MV_GAME_WORLD_H

#include "game/step.h"
#include "marevo/error.h"

typedef struct mv_world {
    mv_state state;
    mv_column columns[];
} mv_world;

/* Room for a world of the given length, or NULL. Release it with free(). */
mv_world *mv_world_alloc(int length);

void mv_world_copy(mv_world *to, const mv_world *from);

static inline mv_terrain mv_world_terrain(mv_world *world)
{
    return (mv_terrain){world->columns, 0, world->state.length - 1};
}

static inline void mv_world_step(mv_world *world, mv_keys keys)
{
    mv_state_step(&world->state, mv_world_terrain(world), keys);
}

/* Agents know this type by name only, so the mv_see_ functions are their one way in. */
struct mv_observation {
    const mv_world *world;
    mv_error *failure;    /* empty until the agent fails; may be NULL */
    int64_t *nodes;       /* that its planner has searched; may be NULL */
    struct mv_memo *memo; /* may be NULL */
};

/* The second half of mv_see_merged(). */
void mv_overlay_actors(const mv_observation *seen, mv_grid grid);

#endif
