#include "play/sample.h"

#include <stdlib.h>
#include <string.h>

#include "genome/senses.h"
#include "play/player.h"

enum { SEEDS = MV_TASK_INPUTS, GENES };
enum { MOST_SECONDS = 10, MOST_STEPS = 15 * MOST_SECONDS };

typedef struct sample {
    int count;
    mv_readings steps[MOST_STEPS];
} sample;

typedef struct sampler {
    const mv_encoding *encoding;
    mv_agent sensing;
    mv_rng rng;
    sample sample;
} sampler;

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    sampler *s = self;
    mv_decision_trace trace;
    s->sensing.decide(s->sensing.self, memory, seen);
    mv_agent_explain(s->encoding, &s->sensing, memory, &trace);
    if (s->sample.count < MOST_STEPS)
        s->sample.steps[s->sample.count++] = trace.readings;
    const mv_keys keys =
        MV_KEY_RIGHT | MV_KEY_SPEED | (mv_rng_chance(&s->rng, 0.75) ? MV_KEY_JUMP : 0);
    mv_senses_note_keys(s->encoding, memory, keys);
    return keys;
}

mv_status mv_sample_episodes(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                             mv_error *error)
{
    const int32_t *seeds = map->inputs[SEEDS].bytes;
    mv_player *p;
    MV_TRY(mv_player_of(map, worker, &p, error));
    const mv_genome genome = {p->task.encoding, p->task.rows, (mv_gene *)map->inputs[GENES].bytes};
    for (int i = block.first; i < block.first + block.count; i++) {
        sampler s = {genome.encoding, .rng = {(uint64_t)i}};
        MV_TRY(mv_agent_borrow(&genome, &s.sensing, error));
        const int level = i % mv_suite_level_count(&p->task.suite);
        const mv_status status =
            mv_player_play(p, level, seeds[i], &(mv_agent){decide, &s, s.sensing.memory_size},
                           (mv_episode_results){&(mv_outcome){0}}, error);
        free(s.sensing.self);
        MV_TRY(mv_player_blame(p, level, status, error));
        memcpy((char *)results + (size_t)(i - block.first) * sizeof s.sample, &s.sample,
               sizeof s.sample);
    }
    return MV_OK;
}

mv_status mv_sample_readings(mv_evaluator *evaluator, const mv_batch *batch, mv_readings **readings,
                             int *count, mv_effort *effort, mv_error *error)
{
    mv_task task = batch->task;
    task.suite.time_limit = mv_min(task.suite.time_limit, MOST_SECONDS);
    sample *samples = calloc((size_t)batch->seed_count, sizeof *samples);
    *readings = (mv_readings *)samples;
    *count = 0;
    if (!samples)
        return MV_NO_MEMORY(error);
    int64_t steps[MV_STEP_SUMS] = {0};
    mv_sent_task sent;
    mv_map map = mv_map_of_task(&task, &sent);
    map.function = mv_sample_episodes;
    map.count = batch->seed_count;
    map.inputs[SEEDS] = (mv_input){batch->seeds, (size_t)map.count * sizeof *batch->seeds};
    map.inputs[GENES] = (mv_input){batch->genes, mv_genome_size(task.encoding, task.rows)};
    map.result_size = sizeof *samples;
    map.results = samples;
    map.sums = steps;
    MV_TRY(mv_map_run(evaluator, &map, error));
    effort->steps_simulated += steps[MV_STEPS_SIMULATED];
    /* The samples are closed up in place. */
    for (const sample *s = samples; s < samples + map.count; s++) {
        const int own = s->count;
        memmove(*readings + *count, s->steps, (size_t)own * sizeof *s->steps);
        *count += own;
    }
    return MV_OK;
}
