#include "config/resolve.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/text.h"
#include "config/levels.h"
#include "config/values.h"
#include "genome/registry.h"
#include "search/evolution.h"

static bool is_budget(int id)
{
    return mv_options[id].flags & IS_BUDGET;
}

static bool has_budget(const mv_option_values *values)
{
    bool found = false;
    for (int id = 0; id < OPTION_COUNT; id++)
        found |= is_budget(id) && values->of[id].text;
    return found;
}

void mv_option_values_fall_back(mv_option_values *values, const mv_option_values *lower)
{
    const bool keeps_budget = has_budget(values);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (!values->of[id].text && !(keeps_budget && is_budget(id)))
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

static int defaults_of(const mv_option_values *values, const mv_settings *s)
{
    enum { LATEST = 2 };
    return s->is_set[OPT_DEFAULTS] ? s->later_defaults : values->are_settled ? 0 : LATEST;
}

static mv_status apply_implied_defaults(const mv_option_values *values, mv_settings *s,
                                        mv_error *error)
{
    for (const mv_implied_default *row = mv_implied_defaults; row->when != NO_OPTION; row++) {
        const mv_option *when = &mv_options[row->when];
        const char *choice =
            row->when == OPT_GENOME
                ? mv_encoding_family(s->genome)->name
                : mv_option_value_name(when, *(const int *)((const char *)s + when->offset));
        const bool is_given =
            is_budget(row->then) ? has_budget(values) : values->of[row->then].text != NULL;
        if (!is_given && mv_text_same(choice, row->is) && defaults_of(values, s) >= row->since &&
            (!row->before || defaults_of(values, s) < row->before))
            MV_TRY(mv_value_parse(row->then, row->defaults_to, s, error));
    }
    return MV_OK;
}

static mv_status load_encoding(const mv_option_values *values, mv_settings *s, mv_error *error)
{
    const mv_encoding **encoding = &s->experiment.task.encoding;
    *encoding = mv_encoding_family(s->genome);
    if (!(mv_operators_use(*encoding) & MV_USES_SENSORS) || values->skip_vocabulary)
        return MV_OK;
    const mv_vocabulary_request request = {s->vocabulary_file, s->vocabulary, s->sensors,
                                           s->without_sensors, s->plugin};
    const mv_status status =
        mv_encoding_load(s->genome, s->layers, s->layer_count, request, encoding, error);
    if (status == MV_OK)
        s->vocabulary = mv_vocabulary_text(*encoding);
    if (status == MV_OK || s->plugin || mv_genome_is_built_in(s->genome) ||
        mv_genome_is_file(s->genome))
        return status;
    if (access(s->genome, F_OK) == 0)
        mv_error_set(error, "for the file '%s', write ./%s", s->genome, s->genome);
    mv_error_prefix(error, "--genome");
    return mv_settings_blame(&values->of[OPT_GENOME], status, error);
}

static void settle_strategy(mv_settings *s)
{
    enum { STAGE_GENERATIONS = 50 };
    mv_experiment *x = &s->experiment;
    x->strategy = &mv_strategies[s->strategy];
    if (x->strategy->uses & MV_USES_OBJECTIVES)
        x->measures = s->objectives;
    if (x->strategy->uses & MV_USES_ARCHIVE) {
        x->measures = (mv_measures){1, {mv_measure_of_kind(mv_measure_kinds)}};
        x->cells = 1;
        for (int i = 0; i < s->descriptors.count; i++) {
            x->measures.of[x->measures.count++] = s->descriptors.of[i];
            x->cells = mv_min(x->cells * x->bins, MV_MOST_CELLS + 1);
        }
    }

    if (!s->is_set[OPT_STAGE_GENERATIONS] && !s->is_set[OPT_STAGE_SCORE])
        x->curriculum.generations = STAGE_GENERATIONS;
}

/* Levels that `marevo level --format tiles` printed keep the time that goes with their length. */
static int usual_time_limit(const mv_level_list *list)
{
    enum { SECONDS = 100 };
    for (int i = 0; list && i < mv_level_list_count(&list->sizes); i++)
        if (list->records[i].shape.is_drawn ||
            list->records[i].shape.width != list->records->shape.width)
            return SECONDS;
    return list ? list->records->shape.width * 2 / 10 : SECONDS;
}

static mv_status settle_listed_levels(const mv_option_values *values, mv_settings *s,
                                      mv_error *error)
{
    enum { LEVELS_PER_GENERATION = 12 };
    mv_experiment *x = &s->experiment;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values->of[id].text && (mv_options[id].flags & OF_GENERATOR))
            return mv_settings_blame(
                &values->of[id],
                MV_REFUSE(error, "--%s is for generated levels, and does not go with --levels",
                          mv_options[id].name),
                error);
    if (!values->of[OPT_LEVEL_SEEDS].text) /* those of --suite article are seeds of its generator */
        x->level_seeds.count = 0;
    s->is_set[OPT_LEVEL_SEED] = values->of[OPT_LEVEL_SEED].text;
    s->level_seed *= s->is_set[OPT_LEVEL_SEED];
    x->task.levels = mv_level_list_hold(values->levels);
    if (!x->task.levels && !values->skip_levels)
        MV_TRY(mv_levels_load(values, &x->task.levels, error));

    const mv_level_list *list = x->task.levels;
    mv_suite *suite = &x->task.suite;
    MV_TRY(mv_levels_check_edition(list, suite->edition == MV_EDITION_2019, error));
    suite->difficulty_count = suite->type_count = 1;
    suite->difficulties[0] = suite->types[0] = 0;
    suite->length = list ? MV_MIN_LENGTH : MV_MAX_LENGTH;
    for (int i = 0; list && i < mv_level_list_count(&list->sizes); i++)
        suite->length = mv_max(suite->length, list->records[i].shape.width);
    if (!values->of[OPT_TIME_LIMIT].text)
        suite->time_limit = usual_time_limit(list);
    if (!s->is_set[OPT_SEEDS_PER_GENERATION])
        x->seeds_per_generation = list
                                      ? mv_min(mv_experiment_listed_count(x), LEVELS_PER_GENERATION)
                                      : LEVELS_PER_GENERATION;
    MV_TRY(mv_level_list_check_seeds(list, &s->level_seed, 1, error));
    return mv_level_list_check_seeds(list, x->level_seeds.seeds, x->level_seeds.count, error);
}

mv_status mv_settings_resolve(const mv_option_values *values, mv_settings *s, mv_error *error)
{
    *s = mv_settings_default();
    for (int id = 0; id < OPTION_COUNT; id++)
        if (values->of[id].text)
            MV_TRY(mv_settings_blame(
                &values->of[id], mv_value_parse(id, text_of(&values->of[id]), s, error), error));
    MV_TRY(apply_implied_defaults(values, s, error));
    const struct mv_option_value *agents = &values->of[OPT_START_FROM];
    s->repeats_run = agents->text && agents->file && agents->line == 0 ? agents->file : NULL;

    mv_experiment *x = &s->experiment;
    mv_suite *suite = &x->task.suite;
    if (!mv_edition_exists(suite->edition))
        return mv_settings_blame(
            &values->of[OPT_EDITION],
            MV_REFUSE(error, "--edition: %d is not 2009, 2010 or 2019", suite->edition), error);
    if (suite->edition == MV_EDITION_2019 && !s->is_set[OPT_MODE])
        suite->mode = MV_SMALL;
    MV_TRY(load_encoding(values, s, error));
    settle_strategy(s);
    if (x->task.encoding->fixed_rows)
        x->task.rows = x->task.encoding->fixed_rows;
    if (!s->is_set[OPT_ACTION_MUTATION])
        x->variation.action_mutation = x->variation.mutation;
    if (!s->is_set[OPT_TIME_LIMIT])
        suite->time_limit = suite->length * 2 / 10;
    if (s->is_set[OPT_LEVELS])
        MV_TRY(settle_listed_levels(values, s, error));
    if (!s->is_set[OPT_DIFFICULTY])
        s->difficulty = suite->difficulties[0];
    if (!s->is_set[OPT_TYPE])
        s->type = suite->types[0];
    return MV_OK;
}

static unsigned uses_of(const mv_settings *s)
{
    const mv_experiment *x = &s->experiment;
    return mv_operators_use(x->task.encoding) | x->strategy->uses |
           (mv_genome_is_file(s->genome) ? MV_USES_PLANNER : 0) | /* a file may have it */

           (x->islands > 1 ? MV_USES_ISLANDS : 0) |
           (x->curriculum.stage_count > 0 ? MV_USES_STAGES : 0);
}

unsigned mv_option_values_use(const mv_option_values *values)
{
    const mv_option_values few = {.of[OPT_GENOME] = values->of[OPT_GENOME],
                                  .of[OPT_STRATEGY] = values->of[OPT_STRATEGY],
                                  .of[OPT_ISLANDS] = values->of[OPT_ISLANDS],
                                  .of[OPT_CURRICULUM] = values->of[OPT_CURRICULUM],
                                  .skip_vocabulary = true};
    mv_settings s;
    const unsigned uses = mv_settings_resolve(&few, &s, NULL) == MV_OK ? uses_of(&s) : ~0U;
    mv_settings_free(&s);
    return uses;
}

bool mv_settings_uses(const mv_settings *s, mv_option_id id)
{
    return !(mv_options[id].needs & ~uses_of(s)) &&
           !(s->is_set[OPT_LEVELS] && (mv_options[id].flags & OF_GENERATOR));
}

static mv_status refuse_unused(const mv_settings *s, mv_option_id id, mv_error *error)
{
    const unsigned lacking = mv_options[id].needs & ~uses_of(s);
    const bool by_strategy = lacking & MV_USES_OF_STRATEGIES;
    if (lacking & (MV_USES_ISLANDS | MV_USES_STAGES))
        return MV_REFUSE(error, "--%s goes with %s", mv_options[id].name,
                         lacking & MV_USES_ISLANDS ? "2 or more --islands" : "--curriculum");
    return MV_REFUSE(error, "--%s %s has no use for --%s", by_strategy ? "strategy" : "genome",
                     by_strategy ? s->experiment.strategy->name : s->genome, mv_options[id].name);
}

static mv_status check_strategy(const mv_experiment *x, mv_error *error)
{
    const mv_population_sizes sizes = mv_island_sizes(x);
    if (x->strategy->check)
        MV_TRY(x->strategy->check(x, error));
    if (x->cells > MV_MOST_CELLS)
        return MV_REFUSE(error,
                         "--bins %d along %d descriptors make more than the limit of %d cells",
                         x->bins, x->measures.count - 1, MV_MOST_CELLS);
    if ((x->strategy->uses & (MV_USES_CASES | MV_USES_OBJECTIVES)) &&
        sizes.individuals > MV_MOST_COMPARED)
        return MV_REFUSE(
            error,
            "--strategy %s compares everyone with everyone, so an island may have %d at most",
            x->strategy->name, MV_MOST_COMPARED);
    if (mv_measures_have(&x->measures, MV_OF_RULES) && !x->task.encoding->rule_format)
        return MV_REFUSE(error, "--genome %s has no rules to measure", x->task.encoding->name);
    if (x->islands > 1 && x->migrants > mv_min(sizes.parents, sizes.children))
        return MV_REFUSE(error, "--migrants is %d, but an island has %d parents and %d children",
                         x->migrants, sizes.parents, sizes.children);
    return MV_OK;
}

static mv_status check_population(const mv_experiment *x, mv_error *error)
{
    const mv_population_sizes sizes = mv_island_sizes(x);
    const double individuals = (double)sizes.individuals * x->islands;
    if (sizes.parents > sizes.individuals)
        return MV_REFUSE(error, "--strategy %s needs --lambda (%d) to be at least --mu (%d)",
                         x->strategy->name, x->lambda, x->mu);
    if (individuals > MV_MAX_POPULATION)
        return MV_REFUSE(error, "--mu and --lambda make a population of %.0f%s; the limit is %d",
                         individuals, x->islands > 1 ? " on all islands" : "", MV_MAX_POPULATION);
    if ((x->strategy->uses & MV_USES_RACING) && !x->task.encoding->rule_format)
        return MV_REFUSE(error, "--strategy race edits lists of rules, and --genome %s is none",
                         x->task.encoding->name);
    if (individuals * (double)mv_experiment_genome_size(x) > MV_MAX_POPULATION_GENES)
        return MV_REFUSE(error, "--mu, --lambda and --rules make more than the limit of %d genes",
                         MV_MAX_POPULATION_GENES);
    if (mv_evolution_most_outcomes(x) > MV_MAX_BATCH_EPISODES)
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
    enum { FIRST_ROOM = 64 }; /* in generations, under a budget of steps */
    if (s->is_set[OPT_GENERATIONS] && s->is_set[OPT_EVALUATIONS])
        return MV_REFUSE(error, "give --generations or --evaluations, not both");
    if (s->is_set[OPT_STEPS] && (s->is_set[OPT_GENERATIONS] || s->is_set[OPT_EVALUATIONS]))
        return MV_REFUSE(
            error, "--steps is a budget of its own; leave out --generations and --evaluations");
    if (s->is_set[OPT_STEPS])
        s->generations = FIRST_ROOM;
    s->experiment.counts_steps = s->is_set[OPT_STEPS];
    if (!s->is_set[OPT_EVALUATIONS])
        return MV_OK;
    const int64_t cost = mv_experiment_evaluations(&s->experiment);
    const int64_t generations = s->evaluations / cost;
    if (generations < 1 || generations > MV_MAX_GENERATIONS)
        return MV_REFUSE(error, "--evaluations must pay for 1 to %d generations, of %lld each",
                         MV_MAX_GENERATIONS, (long long)cost);
    s->generations = (int)generations;
    return MV_OK;
}

static void settle_validation(const mv_option_values *values, mv_settings *s)
{
    mv_experiment *x = &s->experiment;
    if (s->is_set[OPT_VALIDATE_EVERY] || s->is_set[OPT_STEPS])
        return;
    x->validate_every = MV_VALIDATION_GENERATIONS * mv_experiment_evaluations(x);
    if (s->is_set[OPT_EVALUATIONS] && defaults_of(values, s) > 0 &&
        x->validate_every != MV_VALIDATION_EVALUATIONS) {
        x->validate_every = MV_VALIDATION_EVALUATIONS;
        s->is_set[OPT_VALIDATE_EVERY] = true;
    }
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
            return mv_settings_blame(&values->of[id], refuse_unused(s, id, error), error);
    if (!s->is_set[OPT_LEVELS] && (s->is_set[OPT_VALIDATION_LEVELS] || s->is_set[OPT_TEST_LEVELS]))
        return MV_REFUSE(error, "--validation-levels and --test-levels go with --levels");
    MV_TRY(mv_edition_check(x->task.suite.edition, s->is_set[OPT_LEVELS], error));
    MV_TRY(check_strategy(x, error));
    MV_TRY(check_population(x, error));
    MV_TRY(mv_settings_blame(&values->of[OPT_LEVEL_SEEDS],
                             check_training_seeds(&x->level_seeds, error), error));
    MV_TRY(settle_budget(s, error));
    settle_validation(values, s);
    return s->is_set[OPT_SEED] ? MV_OK : mv_draw_seed(&x->seed, error);
}
