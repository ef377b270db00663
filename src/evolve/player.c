#include "evolve/player.h"

#include <stdlib.h>

#include "evolve/suite.h"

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
    if (*start && same_spec(&player->levels[level].spec, spec))
        return *start;
    free(*start);
    *start = mv_world_alloc(spec->level.length);
    if (*start)
        mv_world_start(*start, spec);
    player->levels[level].spec = *spec;
    return *start;
}

static mv_status play_episode(mv_player *player, const mv_task *task, const mv_agent *agent,
                              int level, int32_t level_seed, mv_watch *watch, mv_outcome *outcome,
                              mv_error *error)
{
    const mv_episode_spec spec = mv_suite_episode(&task->suite, level, level_seed);
    const mv_world *start = start_of(player, level, &spec);
    if (!start)
        return MV_NO_MEMORY(error);
    MV_TRY(mv_episode_begin(&player->episode, start, agent, error));
    MV_TRY(mv_episode_finish(&player->episode, task->shortcuts & MV_SKIP_CYCLES, watch, error));
    const mv_status status = mv_episode_outcome(&player->episode, outcome, error);
    if (status != MV_OK)
        mv_error_prefix(error, "level seed %d, difficulty %d, type %d", level_seed,
                        spec.level.difficulty, spec.level.type);
    return status;
}

mv_status mv_player_play(mv_player *player, const mv_task *task, const mv_parcel *parcel,
                         mv_watch *watch, mv_outcome *outcomes, mv_effort *effort, mv_error *error)
{
    const int levels = mv_suite_level_count(&task->suite);
    mv_genome genome = {task->kind, task->rows, (mv_gene *)parcel->genes};
    mv_status status = MV_OK;
    for (int played = 0, level = parcel->first_level;
         status == MV_OK && played < parcel->episode_count; level = 0) {
        mv_stopwatch stopwatch = {.timing = effort->timing};
        MV_TRY(mv_agent_make(&genome, &stopwatch.agent, error));
        const mv_agent agent = effort->timing ? mv_stopwatch_agent(&stopwatch) : stopwatch.agent;
        for (; status == MV_OK && level < levels && played < parcel->episode_count; level++) {
            status = play_episode(player, task, &agent, level, parcel->level_seed, watch,
                                  &outcomes[played++], error);
            effort->steps_simulated += player->episode.steps - player->episode.steps_skipped;
            effort->steps_skipped += player->episode.steps_skipped;
        }
        mv_agent_free(&stopwatch.agent);
        if (genome.genes)
            genome.genes += mv_genome_size(task->kind, task->rows);
    }
    return status;
}

void mv_player_free(mv_player *player)
{
    for (int level = 0; level < MV_MAX_LEVELS; level++)
        free(player->levels[level].start);
    mv_episode_free(&player->episode);
    *player = (mv_player){0};
}
