#include "config/resolve.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

#include "base/text.h"
#include "config/values.h"
#include "genome/registry.h"

static bool is_budget(int id)
{
    return id == OPT_GENERATIONS || id == OPT_EVALUATIONS;
}

void mv_option_values_fall_back(mv_option_values *values, const mv_option_values *lower)
{
    const bool has_budget = values->of[OPT_GENERATIONS].text || values->of[OPT_EVALUATIONS].text;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (!values->of[id].text && !(has_budget && is_budget(id)))
            values->of[id] = lower->of[id];
}

mv_status mv_settings_blame(const struct mv_option_value *value, mv_status status, mv_error *error)
{
    if (status != MV_OK && value->line > 0)
        mv_error_prefix(error, "%s:%d", value->file, value->line);
    else if (status != MV_OK && value->file)
        mv_error_prefix(error, "%s", value->file);
    return status;
}

static const char *text_of(const struct mv_option_value *value)
{
    return value->contents ? value->contents : value->text;
}

mv_status mv_settings_canonical(mv_option_id id, const struct mv_option_value *value, char **text,
                                mv_error *error)
{
    mv_settings scratch = mv_settings_default();
    mv_status status =
        mv_settings_blame(value, mv_value_parse(id, text_of(value), &scratch, error), error);
    if (status == MV_OK && !(*text = mv_value_text(id, &scratch)))
        status = MV_NO_MEMORY(error);
    mv_settings_free(&scratch);
    return status;
}

static mv_status apply_implied_defaults(const mv_option_values *values, mv_settings *s,
                                        mv_error *error)
{
    for (const mv_implied_default *row = mv_implied_defaults; row->when != NO_OPTION; row++) {
        const mv_option *when = &mv_options[row->when];
        const int choice = *(const int *)((const char *)s + when->offset);
        if (!values->of[row->then].text &&
            mv_text_same(mv_option_value_name(when, choice), row->is))
            MV_TRY(mv_value_parse(row->then, row->defaults_to, s, error));
    }
    return MV_OK;
}

mv_status mv_settings_resolve(const mv_option_values *values, mv_settings *s, mv_error *error)
{
    *s = mv_settings_default();
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values->of[id].text)
            MV_TRY(mv_settings_blame(
                &values->of[id], mv_value_parse(id, text_of(&values->of[id]), s, error), error));
    MV_TRY(apply_implied_defaults(values, s, error));

    mv_experiment *x = &s->experiment;
    mv_suite *suite = &x->task.suite;
    x->task.encoding = mv_encodings[s->genome];
    x->strategy = &mv_strategies[s->strategy];
    if (x->task.encoding->fixed_rows)
        x->task.rows = x->task.encoding->fixed_rows;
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

bool mv_settings_uses(const mv_settings *s, mv_option_id id)
{
    return !(mv_options[id].needs & ~mv_operators_use(s->experiment.task.encoding));
}

static mv_status check_population(const mv_experiment *x, mv_error *error)
{
    const mv_population_sizes sizes = mv_experiment_sizes(x);
    const double individuals = sizes.individuals;
    if (sizes.parents > sizes.individuals)
        return MV_REFUSE(error, "--strategy %s needs --lambda (%d) to be at least --mu (%d)",
                         x->strategy->name, x->lambda, x->mu);
    if (individuals > MV_MAX_POPULATION)
        return MV_REFUSE(error, "--mu and --lambda make a population of %d; the limit is %d",
                         sizes.individuals, MV_MAX_POPULATION);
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

static mv_status settle_budget(mv_settings *s, mv_error *error)
{
    if (!s->is_set[OPT_EVALUATIONS])
        return MV_OK;
    if (s->is_set[OPT_GENERATIONS])
        return MV_REFUSE(error, "give --generations or --evaluations, not both");
    const mv_experiment *x = &s->experiment;
    const int cost = mv_experiment_sizes(x).individuals * x->seeds_per_generation;
    const int64_t generations = s->evaluations / cost;
    if (generations < 1 || generations > MV_MAX_GENERATIONS)
        return MV_REFUSE(error, "--evaluations must pay for 1 to %d generations, of %d each",
                         MV_MAX_GENERATIONS, cost);
    s->generations = (int)generations;
    return MV_OK;
}

mv_status mv_draw_seed(int64_t *seed, mv_error *error)
{
    if (getentropy(seed, sizeof *seed) != 0)
        return MV_FAIL(error, "cannot draw a seed (%s); give --seed", strerror(errno));
    *seed &= SHORT_SEED_MASK;
    return MV_OK;
}

mv_status mv_settings_resolve_experiment(const mv_option_values *values, mv_settings *s,
                                         mv_error *error)
{
    MV_TRY(mv_settings_resolve(values, s, error));
    mv_experiment *x = &s->experiment;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values->of[id].text && !mv_settings_uses(s, id))
            return mv_settings_blame(&values->of[id],
                                     MV_REFUSE(error, "--genome %s has no use for --%s",
                                               x->task.encoding->name, mv_options[id].name),
                                     error);
    MV_TRY(check_population(x, error));
    MV_TRY(mv_settings_blame(&values->of[OPT_LEVEL_SEEDS],
                             check_training_seeds(&x->level_seeds, error), error));
    MV_TRY(settle_budget(s, error));
    return s->is_set[OPT_SEED] ? MV_OK : mv_draw_seed(&x->seed, error);
}
