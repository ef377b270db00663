/* Text levels, into a config and out of it. */
#include "marevo/levels.h"

#include "base/memory_file.h"
#include "config/config.h"
#include "config/levels.h"
#include "level/print.h"
#include "play/suite.h"
#include "replay/overview.h"

static mv_status print_entry(const mv_level_text *level, int index, FILE *file, mv_error *error)
{
    const char *name = level->name ? level->name : "";
    MV_REQUIRE(level->cells);
    MV_REQUIRE_RANGE(level->rows, 0, MV_MAX_LENGTH);
    MV_REQUIRE_RANGE(level->columns, level->rows > 0, MV_MAX_LENGTH);
    const size_t size =
        level->rows ? (size_t)level->rows * (size_t)level->columns : strlen(level->cells);
    if (strpbrk(name, MV_LEVEL_ENTRY "\n") || memchr(level->cells, *MV_LEVEL_ENTRY, size) ||
        memchr(level->cells, 0, size))
        return MV_REFUSE(error, "level %d or its name holds a control character", index);
    fprintf(file, MV_LEVEL_ENTRY "%s\n%s", name, level->rows ? "" : level->cells);
    for (size_t row = 0; row < (size_t)level->rows; row++)
        fprintf(file, "%.*s\n", level->columns, level->cells + row * (size_t)level->columns);
    return MV_OK;
}

static mv_status find_part(const mv_config *config, const char *option, mv_level_part *part,
                           mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(option);
    mv_option_id id;
    MV_TRY(mv_option_find(option, ~0U, &id, error));
    *part = (mv_level_part)(id - OPT_LEVELS);
    return mv_options[id].flags & NAMES_LEVELS
               ? MV_OK
               : MV_REFUSE(error, "--%s is no list of levels", option);
}

mv_status mv_config_set_levels(mv_config *config, const char *option, const mv_level_text *levels,
                               int count, mv_error *error)
{
    mv_level_part part;
    MV_TRY(find_part(config, option, &part, error));
    MV_REQUIRE(levels);
    MV_REQUIRE_RANGE(count, 1, MV_MAX_LISTED_LEVELS);
    memory_file m;
    char *text;
    MV_TRY(open_file(&m, &text, error));
    mv_status status = MV_OK;
    for (int i = 0; status == MV_OK && i < count; i++)
        status = print_entry(&levels[i], i, m.file, error);
    MV_TRY(close_file(&m, status, &text, error));
    status = mv_config_set(config, option, text, error);
    free(text);
    return status;
}

int mv_config_level_count(const mv_config *config, const char *option)
{
    mv_level_part part;
    return find_part(config, option, &part, NULL) == MV_OK && config->levels
               ? config->levels->sizes.of_part[part]
               : 0;
}

const char *mv_config_level_name(const mv_config *config, int32_t level_seed)
{
    return config && config->levels && mv_level_list_has(config->levels, level_seed)
               ? mv_level_list_at(config->levels, level_seed).name
               : NULL;
}

mv_status mv_config_level_text(const mv_config *config, int level, int32_t level_seed, char **text,
                               mv_error *error)
{
    MV_REQUIRE(config);
    const mv_task *task = &config->settings.experiment.task;
    MV_REQUIRE_RANGE(level, 0, mv_suite_level_count(&task->suite) - 1);
    MV_TRY(mv_level_list_check_seeds(task->levels, &level_seed, 1, error));
    const mv_episode_spec spec = mv_task_episode(task, level, level_seed);
    memory_file m;
    MV_TRY(open_file(&m, text, error));
    return close_file(&m, mv_level_print(&spec, MV_AS_TEXT, m.file, error), text, error);
}

mv_status mv_genomes_picture(mv_genome *const *genomes, const char *const *names, int count,
                             const mv_config *config, char **svg, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE_RANGE(count, 0, MV_MOST_PICTURED);
    for (int i = 0; i < count; i++)
        MV_REQUIRE(genomes && names && genomes[i] && names[i]);
    const mv_seed_list *listed = &config->scoring_seeds;
    mv_episode_spec levels[MV_MOST_PICTURED];
    const mv_overview overview = {
        config->levels ? listed->count : 1, count, levels, genomes, names, config->settings.keys};
    if (overview.level_count > MV_MOST_PICTURED)
        return MV_REFUSE(error, "%d levels are more than the limit of %d in a picture",
                         listed->count, MV_MOST_PICTURED);
    if (!config->levels)
        MV_TRY(mv_settings_episode(&config->settings, levels, error));
    for (int i = 0; config->levels && i < listed->count; i++)
        levels[i] = mv_task_episode(&config->settings.experiment.task, 0, listed->seeds[i]);
    memory_file m;
    MV_TRY(open_file(&m, svg, error));
    return close_file(&m, mv_overview_write(&overview, m.file, error), svg, error);
}

enum { CELL_WIDTH = 22 };

/* Columns count from 1, as an editor's do. */
static void print_cell(const mv_level *level, const mv_outcome *outcome, int edition, int width,
                       FILE *file)
{
    char cell[48];
    const int column = (int)outcome->distance / MV_CELL, start = level->shape.start_x;
    if (outcome->ending == MV_WON)
        snprintf(cell, sizeof cell, "won in %d s", mv_seconds_of(outcome->steps, edition));
    else
        snprintf(cell, sizeof cell, "%d%%: %s at %d",
                 mv_clamp(100 * ((int)outcome->furthest / MV_CELL - start) /
                              mv_max(level->shape.exit_x - start, 1),
                          0, 99),
                 mv_ending_name(outcome->ending), column + 1);
    fprintf(file, "  %-*s", width, cell);
}

mv_status mv_levels_print_table(const mv_config *config, const char *const *names, int count,
                                const mv_outcome *outcomes, FILE *file, mv_error *error)
{
    MV_REQUIRE(config && config->levels);
    MV_REQUIRE(names && outcomes && file);
    const mv_seed_list *listed = &config->scoring_seeds;
    int width = (int)strlen("level");
    for (int i = 0; i < listed->count; i++)
        width = mv_max(width, (int)strlen(mv_config_level_name(config, listed->seeds[i])));
    fprintf(file, "%-*s", width, "level");
    for (int agent = 0; agent < count; agent++)
        fprintf(file, "  %-*s", agent + 1 < count ? CELL_WIDTH : 0, names[agent]);
    for (int i = 0; i < listed->count; i++) {
        const mv_level level = mv_level_list_at(config->levels, listed->seeds[i]);
        fprintf(file, "\n%-*s", width, level.name);
        for (int agent = 0; agent < count; agent++)
            print_cell(&level, &outcomes[agent * listed->count + i],
                       config->settings.experiment.task.suite.edition,
                       agent + 1 < count ? mv_max(CELL_WIDTH, (int)strlen(names[agent])) : 0, file);
    }
    fputs("\nA loss has the furthest that Mario got, as a share of the way; then its cause and its "
          "column.\n",
          file);
    return MV_OK;
}
