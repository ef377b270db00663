#include "cli/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

#include "base/text.h"
#include "cli/values.h"
#include "evolve/suite.h"

static bool is_budget(int id)
{
    return id == OPT_GENERATIONS || id == OPT_EVALUATIONS;
}

void option_values_fall_back(option_values *values, const option_values *lower)
{
    const bool has_budget = values->of[OPT_GENERATIONS].text || values->of[OPT_EVALUATIONS].text;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (!values->of[id].text && !(has_budget && is_budget(id)))
            values->of[id] = lower->of[id];
}

settings settings_default(void)
{
    return (settings){
        .experiment =
            {
                .task = {.suite = mv_suite_paper(), .rows = 20, .shortcuts = MV_ALL_SHORTCUTS},
                .variation = {.dont_care = 0.4,
                              .mutation = 0.1,
                              .crossover = 0.1,
                              .reorder = 0.2,
                              .swap_share = 0.3,
                              .swaps = 153,
                              .allowed_keys = MV_ALL_KEYS},
                .mu = 5,
                .lambda = 45,
                .seeds_per_generation = 1,
            },
        .generations = 1000,
        .generation = -1,
        .repeats = 1,
        .host = "127.0.0.1",
        .port = 4242,
        .idle_time = 600,
    };
}

mv_status settings_blame(const struct option_value *value, mv_status status, mv_error *error)
{
    if (status != MV_OK && value->line > 0)
        mv_error_prefix(error, "%s:%d", value->file, value->line);
    else if (status != MV_OK && value->file)
        mv_error_prefix(error, "%s", value->file);
    return status;
}

mv_status settings_canonical(option_id id, const struct option_value *value, char **text,
                             mv_error *error)
{
    settings scratch = settings_default();
    mv_status status = settings_blame(value, value_parse(id, value->text, &scratch, error), error);
    if (status == MV_OK && !(*text = value_text(id, &scratch)))
        status = MV_NO_MEMORY(error);
    settings_free(&scratch);
    return status;
}

static mv_status apply_implied_defaults(const option_values *values, settings *s, mv_error *error)
{
    for (const implied_default *row = implied_defaults; row->when != NO_OPTION; row++) {
        const option *when = &options[row->when];
        const int choice = *(const int *)((const char *)s + when->offset);
        if (!values->of[row->then].text && mv_text_same(option_value_name(when, choice), row->is))
            MV_TRY(value_parse(row->then, row->defaults_to, s, error));
    }
    return MV_OK;
}

mv_status settings_resolve(const option_values *values, settings *s, mv_error *error)
{
    *s = settings_default();
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values->of[id].text)
            MV_TRY(settings_blame(&values->of[id], value_parse(id, values->of[id].text, s, error),
                                  error));
    MV_TRY(apply_implied_defaults(values, s, error));

    mv_experiment *x = &s->experiment;
    mv_suite *suite = &x->task.suite;
    x->task.kind = mv_agent_kinds[s->genome];
    x->strategy = &mv_strategies[s->strategy];
    if (x->task.kind->fixed_rows)
        x->task.rows = x->task.kind->fixed_rows;
    if (!s->is_set[OPT_ACTION_MUTATION])
        x->variation.action_mutation = x->variation.mutation;
    if (!s->is_set[OPT_TIME_LIMIT])
        suite->time_limit = suite->length * 2 / 10;
    if (!s->is_set[OPT_DIFFICULTY])
        s->difficulty = suite->difficulties[0];
    if (!s->is_set[OPT_TYPE])
        s->type = suite->types[0];
    return MV_OK;
}

bool settings_uses(const settings *s, option_id id)
{
    return !(options[id].needs & ~mv_breeder_uses(s->experiment.task.kind));
}

static mv_status check_population(const mv_experiment *x, mv_error *error)
{
    const mv_census census = mv_experiment_census(x);
    const double individuals = census.individuals;
    if (census.parents > census.individuals)
        return MV_REFUSE(error, "--strategy %s needs --lambda (%d) to be at least --mu (%d)",
                         x->strategy->name, x->lambda, x->mu);
    if (individuals > MV_MAX_POPULATION)
        return MV_REFUSE(error, "--mu and --lambda make a population of %d; the limit is %d",
                         census.individuals, MV_MAX_POPULATION);
    if (individuals * (double)mv_experiment_genome_size(x) > MV_MAX_POPULATION_GENES)
        return MV_REFUSE(error, "--mu, --lambda and --rules make more than the limit of %d genes",
                         MV_MAX_POPULATION_GENES);
    if (individuals * x->seeds_per_generation * mv_suite_level_count(&x->task.suite) >
        MV_MAX_BATCH_EPISODES)
        return MV_REFUSE(error,
                         "the population, --seeds-per-generation and the suite make more "
                         "than the limit of %d episodes in a generation",
                         MV_MAX_BATCH_EPISODES);
    return MV_OK;
}

static mv_status check_training_seeds(const mv_seed_list *list, mv_error *error)
{
    for (int i = 0; i < list->count; i++)
        if (list->seeds[i] >= MV_FIRST_VALIDATION_SEED)
            return MV_REFUSE(error,
                             "--level-seeds holds %d, but seeds from %d up are kept for "
                             "validation and tests",
                             list->seeds[i], MV_FIRST_VALIDATION_SEED);
    return MV_OK;
}

static mv_status settle_budget(settings *s, mv_error *error)
{
    if (!s->is_set[OPT_EVALUATIONS])
        return MV_OK;
    if (s->is_set[OPT_GENERATIONS])
        return MV_REFUSE(error, "give --generations or --evaluations, not both");
    const mv_experiment *x = &s->experiment;
    const int cost = mv_experiment_census(x).individuals * x->seeds_per_generation;
    const int64_t generations = s->evaluations / cost;
    if (generations < 1 || generations > MV_MAX_GENERATIONS)
        return MV_REFUSE(error, "--evaluations must pay for 1 to %d generations, of %d each",
                         MV_MAX_GENERATIONS, cost);
    s->generations = (int)generations;
    return MV_OK;
}

static mv_status draw_seed(int64_t *seed, mv_error *error)
{
    if (getentropy(seed, sizeof *seed) != 0)
        return MV_FAIL(error, "cannot draw a seed (%s); give --seed", strerror(errno));
    *seed &= SHORT_SEED_MASK;
    return MV_OK;
}

mv_status settings_resolve_experiment(const option_values *values, settings *s, mv_error *error)
{
    MV_TRY(settings_resolve(values, s, error));
    mv_experiment *x = &s->experiment;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values->of[id].text && !settings_uses(s, id))
            return settings_blame(&values->of[id],
                                  MV_REFUSE(error, "--genome %s has no use for --%s",
                                            x->task.kind->name, options[id].name),
                                  error);
    MV_TRY(check_population(x, error));
    MV_TRY(settings_blame(&values->of[OPT_LEVEL_SEEDS],
                          check_training_seeds(&x->level_seeds, error), error));
    MV_TRY(settle_budget(s, error));
    return s->is_set[OPT_SEED] ? MV_OK : draw_seed(&x->seed, error);
}

void settings_free(settings *s)
{
    free(s->experiment.level_seeds.seeds);
    free(s->experiment.founders);
    *s = settings_default();
}

mv_episode_spec settings_episode(const settings *s)
{
    mv_episode_spec spec = mv_suite_episode(&s->experiment.task.suite, 0, s->level_seed);
    spec.level.difficulty = s->difficulty;
    spec.level.type = s->type;
    return spec;
}
