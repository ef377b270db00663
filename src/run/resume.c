#include "run/resume.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "config/initial_genomes.h"
#include "config/levels.h"
#include "config/values.h"

/* The file keeps the initial genomes, so theirs need not exist any more; but they may not have
 * changed. */
static mv_status restore_initial_genomes(const mv_resume *r, const char *given, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    const char *kept = r->kept->values.of[OPT_START_FROM].text;
    mv_experiment *x = &r->settings->experiment;
    const size_t size = (size_t)facts->initial_count * mv_experiment_genome_size(x);
    if (given) {
        const bool same = mv_initial_genomes_load(r->settings, r->kept_agents, error) == MV_OK
                              ? x->initial_count == facts->initial_count &&
                                    memcmp(x->initial_genomes, facts->initial_genomes, size) == 0
                              : kept && strcmp(kept, given) == 0;
        if (!same)
            return MV_REFUSE(error, "%s was not started from what --start-from names", r->name);
    }
    r->settings->start_from = kept;
    free(x->initial_genomes);
    x->initial_count = facts->initial_count;
    x->initial_genomes = size ? malloc(size) : NULL;
    if (x->initial_genomes)
        memcpy(x->initial_genomes, facts->initial_genomes, size);
    return x->initial_genomes || !size ? MV_OK : MV_NO_MEMORY(error);
}

static int64_t kept_steps(const mv_stored_options *kept)
{
    int64_t steps = 0;
    if (kept->values.of[OPT_STEPS].text)
        mv_text_integer(kept->values.of[OPT_STEPS].text, &steps);
    return steps;
}

bool mv_resume_has_same_steps(const mv_stored_options *kept, const mv_settings *settings)
{
    return kept_steps(kept) == settings->steps;
}

static mv_status check_budget(const mv_resume *r, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    mv_settings *s = r->settings;
    if ((kept_steps(r->kept) > 0) != s->is_set[OPT_STEPS])
        return MV_REFUSE(error, "%s was made %s --steps, and must go on so", r->name,
                         s->is_set[OPT_STEPS] ? "without" : "with");
    if (s->steps < kept_steps(r->kept))
        return MV_REFUSE(error, "%s is a run of %lld steps; --steps can extend it, but not cut it",
                         r->name, (long long)kept_steps(r->kept));
    if (s->is_set[OPT_STEPS])
        s->generations = facts->generations;
    if (s->generations < facts->generations)
        return MV_REFUSE(
            error, "%s is a run of %d generations; --%s can extend it, but not cut it to %d",
            r->name, facts->generations,
            mv_options[s->is_set[OPT_EVALUATIONS] ? OPT_EVALUATIONS : OPT_GENERATIONS].name,
            s->generations);
    return MV_OK;
}

/* The file keeps the vocabulary, so its own need not exist any more; but it may not have changed.
 */
static mv_status check_vocabulary_file(const mv_resume *r, mv_option_values values,
                                       const mv_option_values *options, mv_error *error)
{
    const char *kept = values.of[OPT_VOCABULARY].text, *genome = options->of[OPT_GENOME].text;
    const char *given =
        genome && mv_genome_is_file(genome) ? genome : options->of[OPT_VOCABULARY_FILE].text;
    if (!kept || !given || access(given, F_OK) != 0)
        return MV_OK;
    values.of[OPT_VOCABULARY].text = NULL;
    mv_settings fresh;
    mv_status status = mv_settings_resolve(&values, &fresh, error);
    if (status == MV_OK && strcmp(fresh.vocabulary, kept) != 0)
        status = MV_REFUSE(error, "%s has changed since %s began", given, r->name);
    mv_settings_free(&fresh);
    return status;
}

/* The file keeps the levels, so their own need not exist any more; but they may not have changed.
 */
static mv_status check_levels(const mv_resume *r, const mv_option_values *given,
                              const mv_level_list *kept, mv_error *error)
{
    const char *legend =
        (given->of[OPT_LEGEND].text ? given : &r->kept->values)->of[OPT_LEGEND].text;
    for (int part = 0; part < MV_LEVEL_PARTS; part++) {
        const struct mv_option_value *value = &given->of[OPT_LEVELS + part];
        const char *then = r->kept->values.of[OPT_LEVELS + part].text;
        if (!value->text || (then && strcmp(then, value->text) == 0 && mv_levels_are_gone(then)))
            continue;
        bool same;
        MV_TRY(mv_levels_compare(value->text, legend, kept, part, &same, error));
        if (!same)
            return MV_REFUSE(error,
                             "--%s: these are not the levels that %s began with; leave the option "
                             "out to go on with its own",
                             mv_options[OPT_LEVELS + part].name, r->name);
    }
    return MV_OK;
}

mv_status mv_resume_settle(const mv_resume *r, const mv_option_values *given, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(r->earlier);
    if (facts->agent_version != facts->encoding->version)
        return MV_REFUSE(error,
                         "%s has agent_version %d of %s, and this marevo plays version %d; "
                         "--start-from can carry its rules into a new run",
                         r->name, facts->agent_version, facts->encoding->name,
                         facts->encoding->version);
    MV_TRY(mv_stored_options_read_checked(r->earlier, r->name, r->kept, error));
    MV_TRY(mv_stored_options_check(r->kept, given, r->name, error));
    mv_option_values values = *given;
    mv_option_values_fall_back(&values, &r->kept->values);
    values.are_settled = true;
    if (!given->of[OPT_VOCABULARY].text)
        MV_TRY(check_vocabulary_file(r, values, given, error));
    values.levels = NULL;
    mv_status status = MV_OK;
    if (facts->level_counts[MV_TRAINING] > 0)
        status = mv_levels_load_stored(r->name, &values.levels, error);
    if (status == MV_OK && values.levels)
        status = check_levels(r, given, values.levels, error);
    for (int id = OPT_LEVELS; id <= OPT_TEST_LEVELS; id++)
        values.of[id] = r->kept->values.of[id];
    if (status == MV_OK)
        status = mv_settings_resolve_experiment(&values, r->settings, error);
    mv_level_list_release(values.levels);
    MV_TRY(status);

    const mv_settings *s = r->settings;
    const mv_shape shape = mv_experiment_shape(&s->experiment);
    if (memcmp(&shape, &facts->shape, sizeof shape) != 0 || !r->kept->values.of[OPT_SEED].text ||
        s->save_population != facts->has_population || facts->initial_count > shape.individuals)
        return MV_REFUSE(error, "%s: the run file is damaged: its options do not fit its data",
                         r->name);
    MV_TRY(check_budget(r, error));
    return restore_initial_genomes(r, given->of[OPT_START_FROM].text, error);
}
