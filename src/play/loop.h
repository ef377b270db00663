/* The one loop that plays an agent. It is inline, so a caller's decision can be part of it. */
#ifndef MV_PLAY_LOOP_H
#define MV_PLAY_LOOP_H

#include "play/episode.h"

/* Plays to the end, unless the watch, which may be NULL, stops it. */
mv_status mv_episode_finish(mv_episode *episode, bool skip_cycles, mv_watch *watch,
                            mv_error *error);

/* Is shown each decision before its step is made, and ends the play by returning false. */
typedef bool mv_spectator(void *context, const mv_episode *episode, mv_keys keys);

/* Plays, and shows the spectator every step that is not skipped. Returns false if the spectator or
 * the watch ended the play. */
bool mv_episode_show(mv_episode *episode, bool skip_cycles, mv_watch *watch,
                     mv_spectator *spectator, void *context);

MV_INLINE void mv_episode_advance(mv_episode *episode, mv_keys keys)
{
    const mv_mario *mario = &episode->world->state.mario;
    const bool could_jump = mario->may_jump;
    mv_episode_step(episode, keys);
    if (episode->is_tallied) {
        episode->tally.jumps += could_jump && (keys & MV_KEY_JUMP);
        episode->tally.air_steps += !mario->on_ground;
        episode->tally.height +=
            MV_ROWS * MV_CELL - (int)mv_seen_y(&episode->world->state, mario->body.y);
    }
}

/* Returns false if it was cut short. */
MV_INLINE bool mv_episode_loop(mv_episode *episode,
                               mv_keys (*decide)(void *, void *, const mv_observation *),
                               void *self, bool skip_cycles, mv_watch *watch,
                               mv_spectator *spectator, void *context)
{
    mv_cycle_finder finder =
        mv_cycle_finder_start(episode->cycle_room, episode->world, episode->memory,
                              episode->agent.memory_size, &episode->tally);
    const mv_observation seen = mv_episode_observation(episode);
    const mv_state *state = &episode->world->state;
    bool seeking = skip_cycles && episode->agent.timeless;
    while (state->phase == MV_RUNNING) {
        if (mv_watch_stops(watch))
            return false;
        const mv_keys keys = decide(self, episode->memory, &seen);
        if (spectator && !spectator(context, episode, keys))
            return false;
        mv_episode_advance(episode, keys);
        if (seeking && mv_cycle_finder_skip(&finder, &episode->steps_skipped)) {
            episode->steps += episode->steps_skipped;
            seeking = false;
        }
    }
    return true;
}

#endif
