#include "play/episode.h"

#include <stdlib.h>
#include <string.h>

mv_status mv_episode_take_up(mv_episode *episode, const mv_world *start, int steps,
                             const mv_agent *agent, mv_error *error)
{
    if (agent->memory_size > SIZE_MAX / 2 / MV_CYCLE_MARKS)
        return MV_NO_MEMORY(error);
    if (!episode->world || episode->world_capacity < start->state.length ||
        episode->memory_capacity < agent->memory_size) {
        mv_episode_free(episode);
        episode->world = mv_world_alloc(start->state.length);
        episode->memory = malloc(agent->memory_size + 1);
        episode->cycle_room = malloc(mv_cycle_room_size(agent->memory_size));
        if (!episode->world || !episode->memory || !episode->cycle_room) {
            mv_episode_free(episode);
            return MV_NO_MEMORY(error);
        }
        episode->world_capacity = start->state.length;
        episode->memory_capacity = agent->memory_size;
    }
    mv_world_copy(episode->world, start);
    memset(episode->memory, 0, agent->memory_size);
    episode->agent = *agent;
    episode->steps = steps;
    episode->steps_skipped = 0;
    episode->is_tallied = false;
    episode->tally = (mv_tally){0};
    episode->failure.message[0] = '\0';
    return MV_OK;
}

mv_status mv_episode_begin(mv_episode *episode, const mv_world *start, const mv_agent *agent,
                           mv_error *error)
{
    MV_TRY(mv_episode_take_up(episode, start, 0, agent, error));
    mv_episode_step(episode, 0);
    return MV_OK;
}

mv_status mv_episode_begin_anew(mv_episode *episode, const mv_episode_spec *spec,
                                const mv_agent *agent, mv_error *error)
{
    mv_world *start = mv_world_alloc(spec->level.length);
    if (!start)
        return MV_NO_MEMORY(error);
    mv_world_start(start, spec);
    const mv_status status = mv_episode_begin(episode, start, agent, error);
    free(start);
    return status;
}

void mv_episode_free(mv_episode *episode)
{
    free(episode->world);
    free(episode->memory);
    free(episode->cycle_room);
    *episode = (mv_episode){0};
}

static bool is_stopped(mv_watch *watch)
{
    if (!watch || --watch->countdown > 0)
        return false;
    watch->countdown = watch->interval;
    return watch->should_stop(watch->context);
}

MV_INLINE void advance(mv_episode *episode, mv_keys keys)
{
    const mv_mario *mario = &episode->world->state.mario;
    const bool could_jump = mario->may_jump;
    mv_episode_step(episode, keys);
    if (episode->is_tallied) {
        episode->tally.jumps += could_jump && (keys & MV_KEY_JUMP);
        episode->tally.air_steps += !mario->on_ground;
        episode->tally.height += MV_ROWS * MV_CELL - (int)mario->body.y;
    }
}

void mv_episode_advance(mv_episode *episode, mv_keys keys)
{
    advance(episode, keys);
}

mv_status mv_episode_fork(mv_episode *fork, const mv_episode *shared, const mv_agent *agent,
                          const void *memory, int64_t nodes, mv_error *error)
{
    MV_TRY(mv_episode_take_up(fork, shared->world, shared->steps, agent, error));
    memcpy(fork->memory, memory, agent->memory_size);
    fork->is_tallied = shared->is_tallied;
    fork->tally = shared->tally;
    fork->tally.nodes = nodes;
    return MV_OK;
}

/* The one loop that plays an agent. Returns false if it was cut short. */
MV_INLINE bool play(mv_episode *episode, bool skip_cycles, mv_watch *watch, mv_spectator *spectator,
                    void *context)
{
    mv_cycle_finder finder =
        mv_cycle_finder_start(episode->cycle_room, episode->world, episode->memory,
                              episode->agent.memory_size, &episode->tally);
    bool seeking = skip_cycles && episode->agent.timeless;
    while (mv_episode_is_running(episode)) {
        if (is_stopped(watch))
            return false;
        const mv_keys keys = mv_episode_decide(episode);
        if (spectator && !spectator(context, episode, keys))
            return false;
        advance(episode, keys);
        if (seeking && mv_cycle_finder_skip(&finder, &episode->steps_skipped)) {
            episode->steps += episode->steps_skipped;
            seeking = false;
        }
    }
    return true;
}

mv_status mv_episode_finish(mv_episode *episode, bool skip_cycles, mv_watch *watch, mv_error *error)
{
    return play(episode, skip_cycles, watch, NULL, NULL) ? MV_OK : MV_STOP(error, "stopped");
}

void mv_episode_show(mv_episode *episode, mv_spectator *spectator, void *context)
{
    play(episode, false, NULL, spectator, context);
}

mv_status mv_episode_finish_shown(mv_episode *episode, bool skip_cycles, mv_watch *watch,
                                  mv_spectator *spectator, void *context, mv_error *error)
{
    return play(episode, skip_cycles, watch, spectator, context) ? MV_OK
                                                                 : MV_STOP(error, "stopped");
}

mv_behaviour mv_episode_behaviour(const mv_episode *episode)
{
    const mv_tally *t = &episode->tally;
    return (mv_behaviour){t->jumps, t->air_steps,
                          (float)((double)t->height / mv_max(episode->steps - 1, 1)), t->nodes};
}

mv_status mv_episode_outcome(const mv_episode *episode, mv_outcome *outcome, mv_error *error)
{
    const mv_state *state = &episode->world->state;
    if (episode->failure.message[0])
        return MV_FAIL(error, "%s", episode->failure.message);
    if (state->phase == MV_OVERFULL)
        return MV_FAIL(error, "step %d needs more than the limit of %d actors at once",
                       episode->steps, MV_MAX_ACTORS);
    *outcome = (mv_outcome){
        .distance = state->mario.body.x,
        .time_left = state->timer / MV_STEPS_PER_SECOND,
        .steps = episode->steps,
        .coins = state->coins,
        .kills = state->kills,
        .ending = state->ending,
        .mode = state->mario.mode,
    };
    return MV_OK;
}
