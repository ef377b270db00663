#include "config/config.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/print.h"
#include "base/version.h"
#include "config/initial_genomes.h"
#include "config/levels.h"
#include "config/seeds.h"
#include "config/values.h"

const char *mv_version(void)
{
    return mv_build_version;
}

static void clear(mv_config *c)
{
    mv_arguments_free(&c->given);
    free(c->command_line);
    mv_settings_free(&c->settings);
    free(c->scoring_seeds.seeds);
    mv_level_list_release(c->levels);
    for (int id = 0; id < OPTION_COUNT; id++) {
        free((char *)c->inherited.of[id].text);
        free(c->texts[id]);
    }
}

void mv_config_free(mv_config *config)
{
    if (config)
        clear(config);
    free(config);
}

static mv_status keep_seeds(mv_arguments *given, mv_error *error)
{
    struct mv_option_value *seeds = &given->values.of[OPT_LEVEL_SEEDS];
    if (!seeds->text || seeds->contents || given->command == FOR_SWEEP)
        return MV_OK;
    char *contents = NULL;
    MV_TRY(mv_settings_canonical(OPT_LEVEL_SEEDS, seeds, &contents, error));
    mv_assignment *owner = given->assignments;
    while (owner->value.text != seeds->text)
        owner++;
    owner->value.contents = seeds->contents = contents;
    return MV_OK;
}

static bool is_same_length(const char *first, const char *second)
{
    mv_settings a = mv_settings_default(), b = a;
    return mv_value_parse(OPT_LENGTH, first, &a, NULL) == MV_OK &&
           mv_value_parse(OPT_LENGTH, second, &b, NULL) == MV_OK &&
           a.experiment.task.suite.length == b.experiment.task.suite.length;
}

static mv_option_values values_in_force(const mv_config *c)
{
    mv_option_values values = c->given.values, lower = c->inherited;
    /* A time limit that was made for another length would be no kindness. */
    const char *length = values.of[OPT_LENGTH].text, *own_length = lower.of[OPT_LENGTH].text;
    if (length && own_length && !is_same_length(length, own_length))
        lower.of[OPT_TIME_LIMIT].text = NULL;
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(mv_options[id].flags & OF_GENERATOR))
            continue;
        if (values.of[id].text && lower.of[OPT_LEVELS].text)
            lower.of[OPT_LEVELS].text = lower.of[OPT_TIME_LIMIT].text = NULL;
        if (values.of[OPT_LEVELS].text && lower.of[id].text)
            lower.of[id].text = lower.of[OPT_TIME_LIMIT].text = NULL;
    }
    if (!values.of[OPT_SUITE].text)
        mv_option_values_fall_back(&values, &lower);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!values.of[id].text &&
            !(values.of[OPT_LEVELS].text && (mv_options[id].flags & OF_GENERATOR)))
            values.of[id].text = mv_option_default_for(id, c->given.command);
        if (c->given.command == FOR_SWEEP && (mv_options[id].flags & STORED))
            values.of[id].text = NULL;
    }
    /* A race or es plays episodes of its own, which the learning track's count of plays has no room
     * for. */
    if (c->given.command == FOR_LEARN && !values.of[OPT_STRATEGY].text &&
        !(mv_option_values_use(&values) & MV_USES_RATES))
        values.of[OPT_STRATEGY].text = "plus";
    return values;
}

static bool has_value(const mv_settings *s, mv_option_id id)
{
    if (id == OPT_GENERATIONS)
        return !s->is_set[OPT_EVALUATIONS] && !s->is_set[OPT_STEPS];
    return s->is_set[id] || !(mv_options[id].flags & NO_VALUE);
}

static mv_status resolve(mv_config *c, mv_error *error)
{
    MV_TRY(keep_seeds(&c->given, error));
    c->values = values_in_force(c);
    c->values.warn = c->listeners.warn;
    c->values.warn_context = c->listeners.warn_context;
    const uint64_t key = mv_levels_key(&c->values);
    c->values.levels = key == c->levels_key ? c->levels : NULL;
    /* A resume takes the vocabulary and the levels from its run file, so their own may be gone. */
    mv_settings early = mv_settings_default();
    const char *resume = c->values.of[OPT_RESUME].text, *genome = c->values.of[OPT_GENOME].text;
    mv_option_values values = c->values;
    values.skip_levels =
        resume && mv_value_parse(OPT_RESUME, resume, &early, NULL) == MV_OK && early.resume;
    /* The judge reads the levels itself, one at a time. */
    values.skip_levels |= c->given.command == FOR_JUDGE;
    if (early.resume && genome && mv_genome_is_file(genome) && access(genome, F_OK) != 0)
        values.of[OPT_GENOME].text = "reflex";
    const char *file = values.of[OPT_VOCABULARY_FILE].text;
    if (early.resume && file && access(file, F_OK) != 0)
        values.of[OPT_VOCABULARY_FILE].text = NULL;
    MV_TRY(mv_settings_resolve(&values, &c->settings, error));
    mv_level_list_release(c->levels);
    c->values.levels = c->levels = mv_level_list_hold(c->settings.experiment.task.levels);
    c->levels_key = key;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (has_value(&c->settings, id) && !(c->texts[id] = mv_value_text(id, &c->settings)))
            return MV_NO_MEMORY(error);
    return mv_seeds_for_scoring(&c->settings, c->given.command == FOR_RULES, &c->scoring_seeds,
                                error);
}

/* A change is made to a draft, so that one that fails leaves no trace. */
static mv_status begin_draft(const mv_config *config, mv_config *draft, mv_error *error)
{
    *draft = (mv_config){.listeners = config->listeners,
                         .levels = mv_level_list_hold(config->levels),
                         .levels_key = config->levels_key};
    if (config->command_line && !(draft->command_line = strdup(config->command_line)))
        return MV_NO_MEMORY(error);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *text = config->inherited.of[id].text;
        if (text && !(draft->inherited.of[id].text = strdup(text)))
            return MV_NO_MEMORY(error);
    }
    return mv_arguments_copy(&config->given, &draft->given, error);
}

static mv_status end_draft(mv_config *config, mv_config *draft, mv_status status, mv_error *error)
{
    if (status == MV_OK)
        status = resolve(draft, error);
    clear(status == MV_OK ? config : draft);
    if (status == MV_OK)
        *config = *draft;
    return status;
}

mv_status mv_config_copy(const mv_config *config, mv_config **copy, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(copy);
    mv_config draft, *made = calloc(1, sizeof *made);
    const mv_status status =
        made ? end_draft(made, &draft, begin_draft(config, &draft, error), error)
             : MV_NO_MEMORY(error);
    if (status != MV_OK)
        free(made);
    *copy = status == MV_OK ? made : NULL;
    return status;
}

mv_status mv_config_new(const char *command, mv_config **config, mv_error *error)
{
    MV_REQUIRE(config);
    *config = NULL;
    const unsigned bits =
        command ? mv_command_bit(command) : FOR_EVOLVE | FOR_EVALUATE | FOR_LEARN | FOR_RULES;
    if (!bits)
        return MV_REFUSE(error, "no command is called '%s'", command);
    return mv_config_copy(&(mv_config){.given.command = bits}, config, error);
}

mv_status mv_config_set(mv_config *config, const char *name, const char *text, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(name);
    mv_option_id id;
    MV_TRY(mv_option_find(name, config->given.command, &id, error));
    mv_config draft;
    mv_status status = begin_draft(config, &draft, error);
    if (mv_options[id].flags & NAMES_LEVELS) /* the same path may hold other levels by now */
        draft.levels_key = 0;
    if (status == MV_OK)
        status = mv_arguments_set(&draft.given, id, text, error);
    return end_draft(config, &draft, status, error);
}

mv_status mv_config_read(mv_config *config, const char *path, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(path);
    mv_config draft;
    mv_status status = begin_draft(config, &draft, error);
    if (status == MV_OK)
        status = mv_arguments_read_file(&draft.given, path, error);
    return end_draft(config, &draft, status, error);
}

/* The program's own commands come with their name in `argv[0]`. */
static mv_status note_command_line(mv_config *c, int argc, char **argv, mv_error *error)
{
    free(c->command_line);
    c->command_line = NULL;
    size_t size;
    FILE *file = open_memstream(&c->command_line, &size);
    if (!file)
        return MV_NO_MEMORY(error);
    fputs(mv_command_bit(argv[0]) ? "marevo " : "", file);
    for (int i = 0; i < argc; i++) {
        fputs(i ? " " : "", file);
        mv_print_shell_word(argv[i], file);
    }
    return fclose(file) == 0 ? MV_OK : MV_NO_MEMORY(error);
}

mv_status mv_config_parse(mv_config *config, int *argc, char **argv, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(argc);
    MV_REQUIRE(argv);
    MV_REQUIRE_RANGE(*argc, 1, INT32_MAX);
    for (int i = 0; i < *argc; i++)
        MV_REQUIRE(argv[i]);
    mv_config draft;
    mv_status status = begin_draft(config, &draft, error);
    if (status == MV_OK)
        status = note_command_line(&draft, *argc, argv, error);
    if (status == MV_OK)
        status = mv_arguments_parse(&draft.given, argc, argv, error);
    return end_draft(config, &draft, status, error);
}

static mv_status resolve_with(const mv_config *config, const mv_option_values *suite,
                              mv_config *into, mv_error *error)
{
    mv_config heir = *config, draft;
    heir.inherited = *suite;
    return end_draft(into, &draft, begin_draft(&heir, &draft, error), error);
}

/* All agents play one suite, so it must not matter which run gave it. */
static mv_status check_same_suite(const mv_config *c, const mv_config *other, mv_error *error)
{
    if ((c->levels ? c->levels->hash : 0) != (other->levels ? other->levels->hash : 0))
        return MV_REFUSE(error, "it has other levels than the first run file; choose those that "
                                "all agents play by --levels or --suite");
    for (int id = 0; id < OPTION_COUNT; id++)
        if ((mv_options[id].flags & OF_SUITE) && id != OPT_SUITE && id != OPT_LEVELS &&
            strcmp(c->texts[id], other->texts[id]) != 0)
            return MV_REFUSE(error,
                             "it has --%s %s, and the first run file %s; give --%s to "
                             "choose what all agents play",
                             mv_options[id].name, other->texts[id], c->texts[id],
                             mv_options[id].name);
    return MV_OK;
}

mv_status mv_config_inherit(mv_config *config, mv_run_reader *reader, const char *path,
                            mv_error *error)
{
    mv_stored_options suite = {0};
    mv_config other = {0};
    const bool is_first = !mv_config_has_inherited(config);
    mv_status status = mv_stored_options_read(reader, path, OF_SUITE, &suite, error);
    if (status == MV_OK)
        status = mv_stored_options_point_to_run(&suite, path, error);
    if (status == MV_OK)
        status = resolve_with(config, &suite.values, is_first ? config : &other, error);
    if (status == MV_OK && !is_first)
        status = check_same_suite(config, &other, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s", path);
    clear(&other);
    mv_stored_options_free(&suite);
    return status;
}

mv_status mv_config_take_suite(mv_config *config, const char *run_path, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(run_path);
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(run_path, &reader, error));
    const mv_status status = mv_config_inherit(config, reader, run_path, error);
    mv_run_reader_close(reader);
    return status;
}

mv_status mv_config_get(const mv_config *config, const char *name, const char **text,
                        mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(name);
    MV_REQUIRE(text);
    mv_option_id id;
    MV_TRY(mv_option_find(name, config->given.command, &id, error));
    *text = config->texts[id] ? config->texts[id] : "";
    return MV_OK;
}

mv_status mv_config_experiment(const mv_config *config, mv_settings *settings, mv_error *error)
{
    MV_TRY(mv_settings_resolve_experiment(&config->values, settings, error));
    return mv_initial_genomes_load(settings, NULL, error);
}

mv_status mv_config_check(const mv_config *config, mv_error *error)
{
    MV_REQUIRE(config);
    mv_settings settings;
    const mv_status status = mv_config_experiment(config, &settings, error);
    mv_settings_free(&settings);
    return status;
}

mv_status mv_config_suite(const mv_config *config, mv_suite *suite, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(suite);
    *suite = config->settings.experiment.task.suite;
    return MV_OK;
}

int mv_config_levels(const mv_config *config, int32_t *difficulties, int32_t *types)
{
    if (!config || !difficulties || !types)
        return 0;
    const mv_suite *suite = &config->settings.experiment.task.suite;
    for (int level = 0; level < mv_suite_level_count(suite); level++) {
        difficulties[level] = mv_suite_difficulty(suite, level);
        types[level] = mv_suite_type(suite, level);
    }
    return mv_suite_level_count(suite);
}

mv_status mv_config_scoring_seeds(const mv_config *config, const int32_t **seeds, int *count,
                                  mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(seeds);
    MV_REQUIRE(count);
    *seeds = config->scoring_seeds.seeds;
    *count = config->scoring_seeds.count;
    return MV_OK;
}

void mv_config_on_progress(mv_config *config, mv_progress_callback *callback, void *context)
{
    if (!config)
        return;
    config->listeners.progress = callback;
    config->listeners.progress_context = context;
}

void mv_config_on_warning(mv_config *config, mv_warning_callback *callback, void *context)
{
    if (!config)
        return;
    config->listeners.warn = callback;
    config->listeners.warn_context = context;
    config->values.warn = callback;
    config->values.warn_context = context;
}

void mv_tell_progress(const mv_listeners *listeners, mv_progress progress)
{
    progress.note = progress.note ? progress.note : "";
    if (listeners->progress)
        listeners->progress(listeners->progress_context, &progress);
}

void mv_tell_warning(const mv_listeners *listeners, const char *format, ...)
{
    mv_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    if (listeners->warn)
        listeners->warn(listeners->warn_context, warning.message);
}
