#include "evolve/episode.h"

#include <stdlib.h>
#include <string.h>

#include "evolve/cycle.h"

mv_status mv_episode_begin(mv_episode *episode, const mv_world *start, const mv_agent *agent,
                           mv_error *error)
{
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
    episode->steps = episode->steps_skipped = 0;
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

mv_status mv_episode_finish(mv_episode *episode, bool skip_cycles, mv_watch *watch, mv_error *error)
{
    mv_cycle_finder finder = mv_cycle_finder_start(episode->cycle_room);
    bool seeking = skip_cycles && episode->agent.timeless;
    while (mv_episode_is_running(episode)) {
        if (is_stopped(watch)) {
            mv_error_set(error, "stopped");
            return MV_STOPPED;
        }
        mv_episode_step(episode, mv_episode_decide(episode));
        seeking = seeking && !mv_cycle_finder_skip(&finder, episode);
    }
    return MV_OK;
}

mv_status mv_episode_outcome(const mv_episode *episode, mv_outcome *outcome, mv_error *error)
{
    const mv_state *state = &episode->world->state;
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
