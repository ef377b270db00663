#include "play/play.h"

#include <stdlib.h>
#include <string.h>

#include "play/loop.h"
#include "play/player.h"

enum { REQUEST = MV_TASK_INPUTS, SEEDS, PICKS, GENES };
enum { TIMING_SUMS = sizeof(mv_timing) / sizeof(int64_t) };

typedef struct request {
    int genome_count, is_timed, with_behaviours;
} request;

/* A task's result, if behaviours are wanted; otherwise it is the outcome alone. */
typedef struct full_result {
    mv_outcome outcome;
    mv_behaviour behaviour;
} full_result;

mv_status mv_player_play(mv_player *p, int level, int32_t seed, const mv_agent *agent,
                         mv_episode_results results, mv_error *error)
{
    mv_episode *episode = &p->episode;
    MV_TRY(mv_player_begin(p, level, seed, agent, error));
    episode->is_tallied = results.behaviours;
    MV_TRY(mv_episode_finish(episode, p->task.shortcuts & MV_SKIP_CYCLES, p->watch, error));
    p->sums[MV_STEPS_SIMULATED] += episode->steps - episode->steps_skipped;
    p->sums[MV_STEPS_SKIPPED] += episode->steps_skipped;
    if (results.behaviours)
        *results.behaviours = mv_episode_behaviour(episode);
    return mv_episode_outcome(episode, results.outcomes, error);
}

/* One block being played. */
typedef struct playing {
    mv_player *player;
    mv_batch batch;
    mv_block prepared; /* the genomes that the group or the stopwatch has */
    mv_stopwatch stopwatch;
} playing;

static bool are_new(playing *p, mv_block genomes)
{
    const mv_block before = p->prepared;
    p->prepared = genomes;
    return genomes.first != before.first || genomes.count != before.count;
}

static mv_status play_alone(playing *p, int level, int32_t seed, mv_block one,
                            mv_episode_results results, mv_error *error)
{
    mv_stopwatch *stopwatch = &p->stopwatch;
    if (are_new(p, one)) {
        const mv_genome genome = mv_batch_genome(&p->batch, one.first);
        free(stopwatch->agent.self);
        stopwatch->agent.self = NULL;
        MV_TRY(mv_agent_borrow(&genome, &stopwatch->agent, error));
    }
    const mv_agent agent = stopwatch->timing ? mv_stopwatch_agent(stopwatch) : stopwatch->agent;
    return mv_player_play(p->player, level, seed, &agent, results, error);
}

static mv_status play_together(playing *p, int level, int32_t seed, mv_block genomes,
                               mv_episode_results results, mv_error *error)
{
    const mv_task *task = &p->batch.task;
    mv_player *player = p->player;
    if (!mv_group_suits(player->group, task->encoding, task->rows)) {
        mv_group_free(player->group);
        if (!(player->group = mv_group_new(task->encoding, task->rows)))
            return MV_NO_MEMORY(error);
    }
    if (are_new(p, genomes))
        MV_TRY(mv_group_enter(player->group, &p->batch, genomes.first, genomes.count, error));
    const mv_world *start = mv_player_level(player, level, seed);
    const mv_group_setting setting = {player->task.shortcuts, player->watch, player->memo,
                                      player->sums};
    return start ? mv_group_play(player->group, setting, start, results, error)
                 : MV_NO_MEMORY(error);
}

static mv_status play_block(playing *p, mv_block block, mv_episode_results results, mv_error *error)
{
    const mv_batch *batch = &p->batch;
    const int levels = mv_suite_level_count(&batch->task.suite), genomes = batch->genome_count;
    const bool shares = batch->task.encoding->operations->parts && !p->stopwatch.timing;
    for (int episode = block.first, end = episode + block.count; episode < end;) {
        const int seed = episode / genomes / levels, level = episode / genomes % levels;
        const mv_block some = {episode % genomes,
                               mv_min(mv_min(end - episode, genomes - episode % genomes),
                                      shares ? MV_LARGEST_GROUP : 1)};
        p->player->task.suite = mv_batch_suite(batch, seed);
        const mv_status status = (shares ? play_together : play_alone)(p, level, batch->seeds[seed],
                                                                       some, results, error);
        MV_TRY(mv_player_blame(p->player, level, status, error));
        episode += some.count;
        results.outcomes += some.count;
        if (results.behaviours)
            results.behaviours += some.count;
    }
    return MV_OK;
}

static mv_status play_with_behaviours(playing *p, mv_block block, full_result *results,
                                      mv_error *error)
{
    const mv_episode_results apart = {calloc((size_t)block.count, sizeof(mv_outcome)),
                                      calloc((size_t)block.count, sizeof(mv_behaviour))};
    const mv_status status = apart.outcomes && apart.behaviours ? play_block(p, block, apart, error)
                                                                : MV_NO_MEMORY(error);
    for (int i = 0; status == MV_OK && i < block.count; i++) {
        results[i].outcome = apart.outcomes[i];
        results[i].behaviour = apart.behaviours[i];
    }
    free(apart.outcomes);
    free(apart.behaviours);
    return status;
}

mv_status mv_play_episodes(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                           mv_error *error)
{
    const request *r = map->inputs[REQUEST].bytes;
    playing p = {0};
    MV_TRY(mv_player_of(map, worker, &p.player, error));
    p.batch = (mv_batch){p.player->task, .genome_count = r->genome_count, map->inputs[SEEDS].bytes,
                         map->inputs[GENES].bytes, map->inputs[PICKS].bytes};
    if (r->is_timed)
        p.stopwatch.timing = (mv_timing *)(worker->sums + MV_STEP_SUMS);
    /* Alone, only a genome that plays in parts ever repeats a search. */
    if (r->is_timed || (r->genome_count == 1 && !p.batch.task.encoding->operations->parts))
        p.player->memo = NULL;
    const mv_status status = r->with_behaviours
                                 ? play_with_behaviours(&p, block, results, error)
                                 : play_block(&p, block, (mv_episode_results){results}, error);
    free(p.stopwatch.agent.self);
    return status;
}

typedef struct collector {
    const mv_batch *batch;
    mv_episode_results all;
} collector;

static void collect(void *context, mv_block block, const void *results)
{
    const collector *c = context;
    const mv_batch *batch = c->batch;
    const full_result *full = results;
    const size_t episodes = (size_t)batch->seed_count * mv_suite_level_count(&batch->task.suite);
    int genome = block.first % batch->genome_count, episode = block.first / batch->genome_count;
    for (int i = 0; i < block.count; i++) {
        const size_t place =
            (size_t)(batch->rows ? batch->rows[genome] : genome) * episodes + episode;
        c->all.outcomes[place] =
            c->all.behaviours ? full[i].outcome : ((const mv_outcome *)results)[i];
        if (c->all.behaviours)
            c->all.behaviours[place] = full[i].behaviour;
        if (++genome == batch->genome_count) {
            genome = 0;
            episode++;
        }
    }
}

mv_status mv_play(mv_evaluator *evaluator, const mv_batch *batch, mv_outcome *outcomes,
                  mv_effort *effort, mv_error *error)
{
    const request r = {batch->genome_count, effort->timing != NULL, effort->behaviours != NULL};
    const size_t seeds = (size_t)batch->seed_count;
    const size_t genes = r.genome_count * mv_genome_size(batch->task.encoding, batch->task.rows);
    int64_t sums[MV_STEP_SUMS + TIMING_SUMS];
    mv_sent_task sent;
    mv_map map = mv_map_of_task(&batch->task, &sent);
    map.function = mv_play_episodes;
    map.count = mv_batch_episode_count(batch);
    map.group = batch->genome_count;
    map.inputs[REQUEST] = (mv_input){&r, sizeof r};
    map.inputs[SEEDS] = (mv_input){batch->seeds, seeds * sizeof *batch->seeds};
    map.inputs[PICKS] = (mv_input){batch->picks, batch->picks ? seeds * sizeof *batch->picks : 0};
    map.inputs[GENES] = (mv_input){batch->genes, genes};
    map.result_size = r.with_behaviours ? sizeof(full_result) : sizeof *outcomes;
    map.sum_count += r.is_timed ? TIMING_SUMS : 0;
    map.sums = memset(sums, 0, (size_t)map.sum_count * sizeof *sums);
    if (effort->timing)
        memcpy(sums + MV_STEP_SUMS, effort->timing, sizeof *effort->timing);
    map.collect = collect;
    map.context = &(collector){batch, {outcomes, effort->behaviours}};
    MV_TRY(mv_map_run(evaluator, &map, error));
    effort->steps_simulated += sums[MV_STEPS_SIMULATED];
    effort->steps_skipped += sums[MV_STEPS_SKIPPED];
    if (effort->timing)
        memcpy(effort->timing, sums + MV_STEP_SUMS, sizeof *effort->timing);
    return MV_OK;
}
