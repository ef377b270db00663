/* An evolution strategy, after Salimans, Ho, Chen, Sidor and Sutskever (2017). There is one
 * individual. Each of lambda / 2 pairs plays a level of its own, once with noise added to the
 * weights and once with the same noise taken off. Adam then follows the noise, weighted by how far
 * each pair's scores differ. The differences are not ranked: most are a matter of seconds, and the
 * few large ones are the deaths that count.
 *
 * Noise and levels follow from a pair's number, so ranks get the weights once, and return scores.
 */
#include <gsl/gsl_pow_int.h>
#include <math.h>

#include "play/player.h"
#include "play/sample.h"
#include "search/generation.h"

enum { MEAN, MEAN_SQUARE, CALIBRATION };                       /* the state */
enum { REQUEST = MV_TASK_INPUTS, WEIGHTS, STATISTICS, SEEDS }; /* inputs of the map that plays */
enum { LEADS = REQUEST + 1 };                                  /* and of the one that sums */

typedef struct request {
    uint64_t seed;
    int pairs, listed_count;
    float noise;
} request;

static uint64_t seed_of(const request *r, int pair)
{
    return mv_hash_word(r->seed, (uint64_t)pair);
}

static float noise_at(uint64_t pair_seed, int weight)
{
    return mv_rng_normal(&(mv_rng){pair_seed + (uint64_t)weight * UINT64_C(0x9E3779B97F4A7C15)});
}

static int32_t level_seed_of(const request *r, const int32_t *listed, mv_rng *rng)
{
    const int drawn =
        mv_rng_below(rng, r->listed_count ? r->listed_count : MV_FIRST_VALIDATION_SEED);
    return listed ? listed[drawn] : drawn;
}

static void calibrate(const mv_encoding *encoding, const float *statistics, float *step)
{
    if (encoding->calibration)
        encoding->calibration->apply(encoding, statistics, step);
}

static mv_status play_trial(const mv_map *map, mv_player *p, int trial, float *weights,
                            double *score, mv_error *error)
{
    const request *r = map->inputs[REQUEST].bytes;
    const float *centre = map->inputs[WEIGHTS].bytes;
    const uint64_t seed = seed_of(r, trial / 2);
    for (int i = 0; i < p->task.rows; i++)
        weights[i] = (trial % 2 ? -r->noise : r->noise) * noise_at(seed, i);
    calibrate(p->task.encoding, map->inputs[STATISTICS].bytes, weights);
    for (int i = 0; i < p->task.rows; i++)
        weights[i] += centre[i];

    mv_rng rng = {~seed};
    const int level = mv_rng_below(&rng, mv_suite_level_count(&p->task.suite));
    const int32_t level_seed =
        level_seed_of(r, map->inputs[SEEDS].size ? map->inputs[SEEDS].bytes : NULL, &rng);
    mv_agent agent;
    MV_TRY(mv_agent_borrow(&(mv_genome){p->task.encoding, p->task.rows, (mv_gene *)weights}, &agent,
                           error));
    mv_outcome outcome;
    const mv_status status =
        mv_player_play(p, level, level_seed, &agent, (mv_episode_results){&outcome}, error);
    free(agent.self);
    MV_TRY(mv_player_blame(p, level, status, error));
    *score = mv_outcome_fitness(&outcome, &p->task.suite.weights);
    return MV_OK;
}

/* A task is an episode, and its result is the score. */
mv_status mv_es_play(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                     mv_error *error)
{
    mv_player *player;
    MV_TRY(mv_player_of(map, worker, &player, error));
    float *weights = malloc(map->inputs[WEIGHTS].size);
    mv_status status = weights ? MV_OK : MV_NO_MEMORY(error);
    for (int i = 0; status == MV_OK && i < block.count; i++)
        status = play_trial(map, player, block.first + i, weights, (double *)results + i, error);
    free(weights);
    return status;
}

/* A task is a weight, and its result is the gradient. Each sums over the pairs in order. */
mv_status mv_es_sum(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                    mv_error *error)
{
    (void)worker, (void)error;
    const request *r = map->inputs[REQUEST].bytes;
    const float *leads = map->inputs[LEADS].bytes;
    double *gradient = memset(results, 0, (size_t)block.count * sizeof *gradient);
    for (int pair = 0; pair < r->pairs; pair++) {
        const uint64_t seed = seed_of(r, pair);
        for (int i = 0; leads[pair] != 0 && i < block.count; i++)
            gradient[i] += leads[pair] * noise_at(seed, block.first + i);
    }
    return MV_OK;
}

/* Once two agents act differently, the rest of the episode is mostly chance. Short levels keep that
 * noise small. */
static mv_task trial_task(const mv_experiment *x, int hardest)
{
    mv_task task = x->task;
    mv_suite *suite = &task.suite;
    const int length = (int)x->parameters[MV_PARAMETER_TRIAL_LENGTH];
    if (length < suite->length && mv_experiment_listed_count(x) == 0) {
        suite->time_limit = mv_max(suite->time_limit * length / suite->length, 1);
        suite->length = length;
    }
    suite->weights.mode += x->parameters[MV_PARAMETER_HURT_COST];
    for (int i = 0; i < suite->difficulty_count; i++)
        suite->difficulties[i] = mv_min(suite->difficulties[i], hardest);
    return task;
}

/* The first generation measures it, and the others hand it on. */
static mv_status settle_calibration(const mv_improvement *m, const request *r, mv_error *error)
{
    enum { EPISODES = 96 };
    const mv_experiment *x = m->experiment;
    memcpy(m->next->state[CALIBRATION], m->latest->state[CALIBRATION],
           mv_experiment_genome_size(x));
    if (m->generation > 0 || !x->task.encoding->calibration)
        return MV_OK;
    int32_t seeds[EPISODES];
    mv_rng rng = {r->seed};
    for (int i = 0; i < EPISODES; i++)
        seeds[i] = level_seed_of(r, x->level_seeds.count ? x->level_seeds.seeds : NULL, &rng);
    const mv_batch batch = {x->task, EPISODES, 1, seeds, m->next->population};
    mv_readings *readings;
    int count;
    const mv_status status =
        mv_sample_readings(m->evaluator, &batch, &readings, &count, m->effort, error);
    if (status == MV_OK)
        x->task.encoding->calibration->measure(x->task.encoding, readings, count,
                                               m->next->state[CALIBRATION]);
    free(readings);
    return status;
}

static mv_status play_pairs(const mv_improvement *m, const request *r, double *scores,
                            mv_error *error)
{
    const mv_experiment *x = m->experiment;
    const mv_task task = trial_task(x, m->hardest);
    int64_t steps[MV_STEP_SUMS] = {0};
    mv_sent_task sent;
    mv_map map = mv_map_of_task(&task, &sent);
    map.function = mv_es_play;
    map.count = 2 * r->pairs;
    map.group = 2;
    map.inputs[REQUEST] = (mv_input){r, sizeof *r};
    map.inputs[WEIGHTS] = (mv_input){m->next->population, mv_experiment_genome_size(x)};
    map.inputs[STATISTICS] = (mv_input){m->next->state[CALIBRATION], mv_experiment_genome_size(x)};
    map.inputs[SEEDS] =
        (mv_input){x->level_seeds.seeds, (size_t)x->level_seeds.count * sizeof(int32_t)};
    map.result_size = sizeof *scores;
    map.results = scores;
    map.sums = steps;
    MV_TRY(mv_map_run(m->evaluator, &map, error));
    m->effort->steps_simulated += steps[MV_STEPS_SIMULATED];
    m->effort->steps_skipped += steps[MV_STEPS_SKIPPED];
    return MV_OK;
}

/* The leads are scaled to a length of 1, so that the unit of the score does not matter. */
static mv_status estimate_gradient(const mv_improvement *m, const request *r, const double *scores,
                                   float *leads, double *gradient, mv_error *error)
{
    double squares = 0;
    for (size_t i = 0; i < (size_t)r->pairs; i++)
        squares += gsl_pow_2(scores[2 * i] - scores[2 * i + 1]);
    for (size_t i = 0; squares > 0 && i < (size_t)r->pairs; i++)
        leads[i] = (float)((scores[2 * i] - scores[2 * i + 1]) / sqrt(squares));
    const mv_map map = {mv_es_sum,
                        m->experiment->task.rows,
                        .inputs[REQUEST] = {r, sizeof *r},
                        .inputs[LEADS] = {leads, (size_t)r->pairs * sizeof *leads},
                        .result_size = sizeof *gradient,
                        .results = gradient};
    return mv_map_run(m->evaluator, &map, error);
}

/* Adam (Kingma and Ba, 2015). */
static void ascend(const mv_improvement *m, const double *gradient, float *step)
{
    const double beta1 = 0.9, beta2 = 0.999, *parameters = m->experiment->parameters;
    const double rate = parameters[MV_PARAMETER_LEARNING_RATE] *
                        sqrt(1 - gsl_pow_int(beta2, m->generation + 1)) /
                        (1 - gsl_pow_int(beta1, m->generation + 1));
    const float *old_mean = m->latest->state[MEAN], *old_square = m->latest->state[MEAN_SQUARE];
    float *mean = m->next->state[MEAN], *square = m->next->state[MEAN_SQUARE];
    float *weights = (float *)m->next->population;
    for (int i = 0; i < m->experiment->task.rows; i++) {
        mean[i] = (float)(beta1 * old_mean[i] + (1 - beta1) * gradient[i]);
        square[i] = (float)(beta2 * old_square[i] + (1 - beta2) * gsl_pow_2(gradient[i]));
        step[i] = (float)(rate * mean[i] / (sqrt((double)square[i]) + 1e-8));
    }
    calibrate(m->experiment->task.encoding, m->next->state[CALIBRATION], step);
    for (int i = 0; i < m->experiment->task.rows; i++)
        weights[i] = (float)(weights[i] * (1 - parameters[MV_PARAMETER_WEIGHT_DECAY]) + step[i]);
}

mv_status mv_es_improve(const mv_improvement *m, mv_error *error)
{
    const mv_experiment *x = m->experiment;
    const request r = {mv_random_derive((uint64_t)x->seed, m->generation, MV_FOR_VARIATION),
                       x->lambda / 2, mv_experiment_listed_count(x),
                       (float)x->parameters[MV_PARAMETER_NOISE]};
    MV_TRY(settle_calibration(m, &r, error));
    float *step = calloc((size_t)x->task.rows, sizeof *step);
    double *scores = calloc((size_t)x->lambda, sizeof *scores);
    double *gradient = calloc((size_t)x->task.rows, sizeof *gradient);
    float *leads = calloc((size_t)r.pairs, sizeof *leads);
    mv_status status = step && scores && gradient && leads ? play_pairs(m, &r, scores, error)
                                                           : MV_NO_MEMORY(error);
    if (status == MV_OK)
        status = estimate_gradient(m, &r, scores, leads, gradient, error);
    if (status == MV_OK)
        ascend(m, gradient, step);
    if (m->generation > 0)
        m->next->operators[0] = MV_BY_MUTATION;
    free(step);
    free(scores);
    free(gradient);
    free(leads);
    return status;
}

mv_status mv_es_check(const mv_experiment *x, mv_error *error)
{
    const double length = x->parameters[MV_PARAMETER_TRIAL_LENGTH];
    if (x->task.encoding->columns > 0 && !x->task.encoding->is_floats)
        return MV_REFUSE(error, "--strategy es adds noise to floats, and --genome %s has none",
                         x->task.encoding->name);
    if (x->mu > 1 || x->islands > 1)
        return MV_REFUSE(error,
                         "--strategy es has one individual, so --mu and --islands must be 1");
    if (x->lambda % 2)
        return MV_REFUSE(error, "--strategy es plays pairs, so --lambda must be even");
    return length == floor(length) ? MV_OK
                                   : MV_REFUSE(error, "--trial-length must be a whole number");
}
