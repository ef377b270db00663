#include "play/player.h"

#include <stdlib.h>

#include "play/loop.h"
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

static mv_status play_episode(mv_episode *episode, const mv_world *start, const mv_agent *agent,
                              bool skip_cycles, mv_memo *memo, mv_watch *watch, mv_outcome *outcome,
                              mv_behaviour *behaviour, mv_error *error)
{
    MV_TRY(mv_episode_begin(episode, start, agent, error));
    episode->is_tallied = behaviour;
    episode->memo = memo;
    MV_TRY(mv_episode_finish(episode, skip_cycles, watch, error));
    if (behaviour)
        *behaviour = mv_episode_behaviour(episode);
    return mv_episode_outcome(episode, outcome, error);
}

/* One chunk being played. */
typedef struct turn {
    mv_player *player;
    const mv_batch *batch;
    mv_memo *memo;
    mv_watch *watch;
    mv_outcome *outcomes;
    mv_effort *effort;
    mv_chunk entered; /* the genomes that the pack or the stopwatch has */
    mv_stopwatch stopwatch;
} turn;

static bool enters_anew(turn *t, mv_chunk episodes)
{
    const mv_chunk before = t->entered;
    t->entered = (mv_chunk){episodes.first % t->batch->genome_count, episodes.count};
    return t->entered.first != before.first || t->entered.count != before.count;
}

static mv_status play_alone(turn *t, const mv_world *start, mv_chunk one, mv_error *error)
{
    if (enters_anew(t, one)) {
        const mv_genome genome = mv_batch_genome(t->batch, t->entered.first);
        free(t->stopwatch.agent.self);
        t->stopwatch.agent.self = NULL;
        MV_TRY(mv_agent_borrow(&genome, &t->stopwatch.agent, error));
    }
    mv_effort *effort = t->effort;
    mv_episode *episode = &t->player->episode;
    const mv_agent agent = effort->timing ? mv_stopwatch_agent(&t->stopwatch) : t->stopwatch.agent;
    const size_t index = mv_batch_outcome_index(t->batch, one.first);
    MV_TRY(play_episode(episode, start, &agent, t->batch->task.shortcuts & MV_SKIP_CYCLES, t->memo,
                        t->watch, &t->outcomes[index],
                        effort->behaviours ? &effort->behaviours[index] : NULL, error));
    effort->steps_simulated += episode->steps - episode->steps_skipped;
    effort->steps_skipped += episode->steps_skipped;
    return MV_OK;
}

static mv_status play_together(turn *t, const mv_world *start, mv_chunk episodes, mv_error *error)
{
    mv_pack **pack = &t->player->pack;
    const mv_task *task = &t->batch->task;
    if (!mv_pack_suits(*pack, task->encoding, task->rows)) {
        mv_pack_free(*pack);
        if (!(*pack = mv_pack_new(task->encoding, task->rows)))
            return MV_NO_MEMORY(error);
    }
    if (enters_anew(t, episodes))
        MV_TRY(mv_pack_enter(*pack, t->batch, t->entered.first, t->entered.count, error));
    return mv_pack_play(*pack, start, episodes.first, t->memo, t->watch, t->outcomes, t->effort,
                        error);
}

static mv_status blame(const mv_episode_spec *spec, mv_status status, mv_error *error)
{
    if (status == MV_FAILED)
        mv_episode_spec_blame(spec, error);
    return status;
}

static mv_status play_chunk(turn *t, mv_chunk chunk, mv_error *error)
{
    const mv_batch *batch = t->batch;
    const int levels = mv_suite_level_count(&batch->task.suite), genomes = batch->genome_count;
    const bool in_packs = batch->task.encoding->operations->parts && !t->effort->timing;
    mv_task task = batch->task;
    for (mv_chunk some = chunk; some.first < chunk.first + chunk.count; some.first += some.count) {
        const int seed = some.first / genomes / levels, level = some.first / genomes % levels;
        some.count =
            mv_min(mv_min(chunk.first + chunk.count - some.first, genomes - some.first % genomes),
                   in_packs ? MV_LARGEST_PACK : 1);
        task.suite = mv_batch_suite(batch, seed);
        const mv_episode_spec spec = mv_task_episode(&task, level, batch->seeds[seed]);
        const mv_world *start = start_of(t->player, level, &spec);
        if (!start)
            return MV_NO_MEMORY(error);
        MV_TRY(blame(&spec, (in_packs ? play_together : play_alone)(t, start, some, error), error));
    }
    return MV_OK;
}

mv_status mv_player_play(mv_player *player, const mv_batch *batch, mv_chunk chunk, mv_watch *watch,
                         mv_outcome *outcomes, mv_effort *effort, mv_error *error)
{
    const bool shares = (batch->task.shortcuts & MV_SKIP_DUPLICATES) && !effort->timing;
    if (shares && !player->memo && !(player->memo = mv_memo_new()))
        return MV_NO_MEMORY(error);
    mv_memo *memo = shares ? player->memo : NULL;
    if (batch->heat_count > 0)
        return mv_heats_play(&player->heats, batch, chunk, memo, watch, outcomes, effort, error);
    turn t = {player, batch, memo, watch, outcomes, effort, .stopwatch.timing = effort->timing};
    const mv_status status = play_chunk(&t, chunk, error);
    free(t.stopwatch.agent.self);
    return status;
}

void mv_player_free(mv_player *player)
{
    for (int level = 0; level < MV_MAX_LEVELS; level++)
        free(player->levels[level].start);
    mv_episode_free(&player->episode);
    mv_heat_player_free(&player->heats);
    mv_pack_free(player->pack);
    free(player->memo);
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
    mv_player player = {0};
    mv_status status = MV_OK;
    for (int level = 0; status == MV_OK && level < mv_suite_level_count(suite); level++) {
        const mv_episode_spec spec = mv_suite_episode(suite, level, level_seed);
        const mv_world *start = start_of(&player, level, &spec);
        status = start ? blame(&spec,
                               play_episode(&player.episode, start, agent, true, NULL, NULL,
                                            &outcomes[level], NULL, error),
                               error)
                       : MV_NO_MEMORY(error);
    }
    mv_player_free(&player);
    return status;
}
