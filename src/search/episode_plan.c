#include "search/episode_plan.h"

bool mv_episode_plan_init(mv_episode_plan *plan, const mv_experiment *experiment)
{
    const int count = mv_experiment_slots_played(experiment);
    *plan = (mv_episode_plan){.count = count,
                              .slots = calloc((size_t)count, sizeof *plan->slots),
                              .seeds = calloc((size_t)count, sizeof *plan->seeds),
                              .picks = calloc((size_t)count, sizeof *plan->picks)};
    for (int i = 0; plan->slots && i < count; i++)
        plan->slots[i] = i;
    return plan->slots && plan->seeds && plan->picks;
}

void mv_episode_plan_free(mv_episode_plan *plan)
{
    free(plan->slots);
    free(plan->seeds);
    free(plan->picks);
    *plan = (mv_episode_plan){0};
}

int mv_stage_difficulty(const mv_experiment *experiment, int stage)
{
    const mv_curriculum *c = &experiment->curriculum;
    return stage < c->stage_count ? c->hardest[stage] : MV_MAX_DIFFICULTY;
}

/* None comes twice before all have come. */
static void draw_listed_levels(int listed, int32_t *seeds, int count, const gsl_rng *rng)
{
    int drawn = 0;
    for (; drawn < count - count % listed; drawn++)
        seeds[drawn] = drawn % listed;
    for (int level = 0; drawn < count; level++)
        if (mv_random_below(rng, listed - level) < count - drawn)
            seeds[drawn++] = level;
}

static void choose_level_seeds(const mv_experiment *x, int generation, int32_t *seeds, gsl_rng *rng)
{
    const mv_seed_list *list = &x->level_seeds;
    const int count = x->seeds_per_generation;
    mv_random_start(rng, (uint64_t)x->seed, generation, MV_FOR_LEVEL_SEEDS);
    if (x->task.levels && list->count == 0) {
        draw_listed_levels(mv_experiment_listed_count(x), seeds, count, rng);
        return;
    }
    for (int i = 0; i < count; i++)
        seeds[i] = list->count > 0 ? list->seeds[((int64_t)generation * count + i) % list->count]
                                   : mv_random_below(rng, MV_FIRST_VALIDATION_SEED);
}

static bool was_lost(const mv_generation *g, int slot)
{
    return g->best_ending[slot] != MV_WON && g->best_ending[slot] != MV_NOT_PLAYED;
}

static void pick_episodes(mv_episode_plan *s, const mv_experiment *x, const mv_generation *latest,
                          mv_generation *next, const gsl_rng *rng)
{
    const mv_suite *suite = &x->task.suite;
    const int slots = mv_experiment_slots(x), levels = mv_suite_level_count(suite);
    const int hardest = mv_stage_difficulty(x, s->stage);
    for (int slot = 0, count = 0; slot < slots; slot++) {
        const int difficulty = suite->difficulties[slot % levels / suite->type_count];
        int32_t *seed = &next->episode_seed[slot];
        /* Levels that a stage makes as easy would be the same level, if they shared a seed. */
        *seed = difficulty > hardest && x->level_seeds.count == 0
                    ? mv_random_below(rng, MV_FIRST_VALIDATION_SEED)
                    : next->level_seeds[slot / levels];
        if (s->generations_in_stage > 0 && was_lost(latest, slot) &&
            mv_random_chance(rng, x->curriculum.keep_lost))
            *seed = latest->episode_seed[slot];
        if (mv_random_below(rng, slots - slot) >= s->count - count)
            continue;
        s->slots[count] = slot;
        s->seeds[count] = *seed;
        s->picks[count++] =
            (mv_pick){mv_min(difficulty, hardest), suite->types[slot % suite->type_count]};
    }
}

mv_batch mv_episode_plan_make(mv_episode_plan *plan, const mv_experiment *experiment,
                              int generation, const mv_generation *latest, mv_generation *next,
                              gsl_rng *rng)
{
    const mv_experiment *x = experiment;
    choose_level_seeds(x, generation, next->level_seeds, rng);
    next->stage = plan->stage;
    mv_batch batch = {x->task, x->seeds_per_generation, mv_experiment_sizes(x).individuals,
                      next->level_seeds, next->population};
    if (!mv_experiment_picks_episodes(x))
        return batch;
    mv_random_start_stream(rng, (uint64_t)x->seed, generation, MV_FOR_CASES, 0);
    pick_episodes(plan, x, latest, next, rng);
    batch.task.suite.difficulty_count = batch.task.suite.type_count = 1;
    batch.seed_count = plan->count;
    batch.seeds = plan->seeds;
    batch.picks = plan->picks;
    return batch;
}

void mv_episode_plan_review(mv_episode_plan *plan, const mv_experiment *experiment,
                            const mv_generation *generation)
{
    const mv_curriculum *c = &experiment->curriculum;
    plan->generations_in_stage++;
    if (plan->stage < c->stage_count &&
        (plan->generations_in_stage == c->generations || generation->best >= c->score)) {
        plan->stage++;
        plan->generations_in_stage = 0;
    }
}
