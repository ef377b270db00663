#include "play/player.h"

#include <stdlib.h>

#include "play/suite.h"

static bool same_spec(const mv_episode_spec *a, const mv_episode_spec *b)
{
    return a->level.seed == b->level.seed && a->level.edition == b->level.edition &&
           a->level.type == b->level.type && a->level.difficulty == b->level.difficulty &&
           a->level.length == b->level.length && a->time_limit == b->time_limit &&
           a->mode == b->mode && a->creatures == b->creatures;
}

static const mv_world *start_of(mv_player *player, int level, const mv_episode_spec *spec)
{
    mv_world **start = &player->levels[level].start;
    const uint64_t list_hash = spec->list ? spec->list->hash : 0;
    if (*start && same_spec(&player->levels[level].spec, spec) &&
        player->levels[level].list_hash == list_hash)
        return *start;
    free(*start);
    *start = mv_world_alloc(spec->level.length);
    if (*start)
        mv_world_start(*start, spec);
    player->levels[level].spec = *spec;
    player->levels[level].list_hash = list_hash;
    return *start;
}

static mv_status play_episode(mv_player *player, const mv_task *task, const mv_agent *agent,
                              int level, int32_t level_seed, mv_watch *watch, mv_outcome *outcome,
                              mv_behaviour *behaviour, mv_error *error)
{
    const mv_episode_spec spec = mv_task_episode(task, level, level_seed);
    const mv_world *start = start_of(player, level, &spec);
    if (!start)
        return MV_NO_MEMORY(error);
    MV_TRY(mv_episode_begin(&player->episode, start, agent, error));
    player->episode.is_tallied = behaviour;
    MV_TRY(mv_episode_finish(&player->episode, task->shortcuts & MV_SKIP_CYCLES, watch, error));
    if (behaviour)
        *behaviour = mv_episode_behaviour(&player->episode);
    const mv_status status = mv_episode_outcome(&player->episode, outcome, error);
    if (status != MV_OK)
        mv_episode_spec_blame(&spec, error);
    return status;
}

mv_status mv_player_play(mv_player *player, const mv_batch *batch, mv_chunk chunk, mv_watch *watch,
                         mv_outcome *outcomes, mv_effort *effort, mv_error *error)
{
    if (batch->heat_count > 0)
        return mv_heats_play(&player->heats, batch, chunk, watch, outcomes, effort, error);
    const int levels = mv_suite_level_count(&batch->task.suite), end = chunk.first + chunk.count;
    const int seed = chunk.first / levels / batch->genome_count;
    mv_task task = batch->task;
    task.suite = mv_batch_suite(batch, seed);
    mv_status status = MV_OK;
    for (int episode = chunk.first; status == MV_OK && episode < end;) {
        const mv_genome genome = mv_batch_genome(batch, episode / levels % batch->genome_count);
        mv_stopwatch stopwatch = {.timing = effort->timing};
        MV_TRY(mv_agent_borrow(&genome, &stopwatch.agent, error));
        const mv_agent agent = effort->timing ? mv_stopwatch_agent(&stopwatch) : stopwatch.agent;
        do {
            const size_t index = mv_batch_outcome_index(batch, episode);
            status = play_episode(player, &task, &agent, episode % levels, batch->seeds[seed],
                                  watch, &outcomes[index],
                                  effort->behaviours ? &effort->behaviours[index] : NULL, error);
            effort->steps_simulated += player->episode.steps - player->episode.steps_skipped;
            effort->steps_skipped += player->episode.steps_skipped;
        } while (status == MV_OK && ++episode < end && episode % levels != 0);
        free(stopwatch.agent.self);
    }
    return status;
}

void mv_player_free(mv_player *player)
{
    for (int level = 0; level < MV_MAX_LEVELS; level++)
        free(player->levels[level].start);
    mv_episode_free(&player->episode);
    mv_heat_player_free(&player->heats);
    *player = (mv_player){0};
}

mv_status mv_suite_play(const mv_suite *suite, const mv_agent *agent, int32_t level_seed,
                        mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(suite);
    MV_REQUIRE(agent);
    MV_REQUIRE(agent->decide);
    MV_REQUIRE(outcomes);
    MV_TRY(mv_suite_check(suite, error));
    const mv_task task = {*suite, .shortcuts = MV_SKIP_CYCLES};
    mv_player player = {0};
    mv_status status = MV_OK;
    for (int level = 0; status == MV_OK && level < mv_suite_level_count(suite); level++)
        status = play_episode(&player, &task, agent, level, level_seed, NULL, &outcomes[level],
                              NULL, error);
    mv_player_free(&player);
    return status;
}
