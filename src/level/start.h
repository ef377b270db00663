/* A world at the start of an episode. */
#ifndef MV_LEVEL_START_H
#define MV_LEVEL_START_H

#include "game/world.h"
#include "level/generator.h"
#include "level/list.h"

typedef struct mv_episode_spec {
    mv_level_spec level;
    int time_limit;
    mv_mode mode;
    bool creatures;
    const mv_level_list *list; /* NULL to generate the level; else its seed names one of these */
} mv_episode_spec;

/* Takes the level from the list, unless that is NULL. The seed must name one. */
mv_episode_spec mv_episode_spec_listed(mv_episode_spec spec, const mv_level_list *list);

static inline bool mv_edition_exists(int year)
{
    return year == MV_EDITION_2009 || year == MV_EDITION_2010 || year == MV_EDITION_2019;
}

/* Refuses edition 2019 without text levels. */
mv_status mv_edition_check(int edition, bool has_text_levels, mv_error *error);

/* Names the level, for a message. */
void mv_episode_spec_blame(const mv_episode_spec *spec, mv_error *error);

/* Makes the level, and sets the episode at its start, before the first step. */
void mv_world_start(mv_world *world, const mv_episode_spec *spec);

/* The same, but a generated level is finished only near Mario, since he may never see the rest.
 * Call mv_world_keep_up() after each step, and mv_world_finish() before looking any further. */
void mv_world_start_lazily(mv_world *world, const mv_episode_spec *spec);
void mv_world_finish(mv_world *world);
void mv_world_finish_more(mv_world *world);

static inline void mv_world_keep_up(mv_world *world)
{
    if (MV_RARELY(world->state.mario.body.x > world->raw.safe_until))
        mv_world_finish_more(world);
}

#endif
