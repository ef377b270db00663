#include "play/episode.h"

#include <stdlib.h>
#include <string.h>

mv_status mv_episode_take_up(mv_episode *episode, const mv_world *start, int steps,
                             const mv_agent *agent, mv_error *error)
{
    MV_TRY(mv_edition_check(start->state.edition, start->state.is_drawn, error));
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
    episode->furthest = start->state.mario.body.x;
    episode->is_tallied = false;
    episode->memo = NULL;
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
    mv_world_start_lazily(start, spec);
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

mv_status mv_episode_fork(mv_episode *fork, const mv_episode *shared, const mv_agent *agent,
                          const void *memory, int64_t nodes, mv_error *error)
{
    mv_world_finish(shared->world); /* once, rather than in every fork */
    MV_TRY(mv_episode_take_up(fork, shared->world, shared->steps, agent, error));
    memcpy(fork->memory, memory, agent->memory_size);
    fork->furthest = shared->furthest;
    fork->is_tallied = shared->is_tallied;
    fork->memo = shared->memo;
    fork->tally = shared->tally;
    fork->tally.nodes = nodes;
    return MV_OK;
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
        .time_left = mv_seconds_of(state->timer, state->edition),
        .steps = episode->steps,
        .coins = state->coins,
        .kills = state->kills,
        .ending = state->ending,
        .mode = state->mario.mode,
        .furthest = episode->furthest,
    };
    return MV_OK;
}
