#include "cli/run_summary.h"

#include <math.h>
#include <stdlib.h>

#include "cli/progress.h"
#include "cli/values.h"

enum { LONGEST_SEED_TEXT = 2000 };

static mv_status add_up_rows(run_summary *summary, mv_error *error)
{
    const int done = summary->facts->generations_done;
    mv_generation row;
    mv_status status = mv_generation_init(&row, &summary->facts->shape, error);
    for (int i = 0; status == MV_OK && i < done; i++) {
        status = mv_run_reader_generation(summary->reader, i, &row, error);
        summary->mean_best += row.best / done;
        summary->seconds += row.seconds;
        summary->steps += row.steps;
        summary->steps_skipped += row.steps_skipped;
    }
    mv_generation_free(&row);
    return status;
}

mv_status run_summary_load(const char *path, run_summary *summary, mv_error *error)
{
    MV_TRY(mv_run_reader_open(path, &summary->reader, error));
    summary->facts = mv_run_reader_facts(summary->reader);
    MV_TRY(stored_options_read(summary->reader, path, STORED, &summary->stored, error));
    MV_TRY(settings_resolve(&summary->stored.values, &summary->settings, error));
    MV_TRY(add_up_rows(summary, error));
    if (summary->facts->generations_done == 0)
        return MV_OK;
    return mv_run_reader_champion(summary->reader, &summary->champion, error);
}

void run_summary_free(run_summary *summary)
{
    free(summary->champion.genes);
    settings_free(&summary->settings);
    stored_options_free(&summary->stored);
    mv_run_reader_close(summary->reader);
    *summary = (run_summary){0};
}

void print_estimate(mv_estimate estimate, FILE *file)
{
    fprintf(file, "%.2f", estimate.mean);
    if (!isnan(estimate.margin))
        fprintf(file, " (95%% interval %.2f to %.2f)", estimate.mean - estimate.margin,
                estimate.mean + estimate.margin);
}

void run_summary_print_scores(const run_summary *summary, FILE *file)
{
    const mv_run_facts *facts = summary->facts;
    const mv_champion *champion = &summary->champion;
    fprintf(file, "generations  %d of %d in ", facts->generations_done, facts->generations);
    print_duration(summary->seconds, file);
    fprintf(file, ", %s\n", facts->finished ? "finished" : "not finished");
    if (!champion->genes)
        return;
    fprintf(file, "mean best    %.2f on the training seeds, which flatter\n", summary->mean_best);
    fprintf(file, "champion     the best of generation %d\n", champion->generation);
    if (!isnan(champion->validation))
        fprintf(file, "validation   %.2f on %d seeds, by which it was chosen\n",
                champion->validation, MV_VALIDATION_SEEDS);
    if (facts->finished) {
        fputs("test         ", file);
        print_estimate(mv_estimate_mean(champion->test, MV_TEST_SEEDS), file);
        fprintf(file, " on %d unseen seeds\n", MV_TEST_SEEDS);
    }
}

void run_summary_print_command(const run_summary *summary, const char *path, FILE *file)
{
    fputs("marevo evolve", file);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *text = summary->stored.values.of[id].text;
        if (!text || (options[id].type == TYPE_FLAG && strcmp(text, "off") == 0))
            continue;
        fprintf(file, " --%s", options[id].name);
        if (options[id].type == TYPE_FLAG)
            continue;
        /* A finished run has used its seeds in order, and so stands for a long list. */
        if (id == OPT_LEVEL_SEEDS && summary->facts->finished && strlen(text) > LONGEST_SEED_TEXT)
            text = path;
        fputc(' ', file);
        print_shell_word(text, file);
    }
    fputs(" --out ", file);
    print_shell_word(path, file);
}
