#include "run/origin.h"

#include "base/print.h"
#include "config/stored_options.h"

enum { LONGEST_SEED_TEXT = 2000 };

static void print_command(const mv_stored_options *stored, bool finished, const char *path,
                          FILE *file)
{
    fputs("marevo evolve", file);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const char *text = stored->values.of[id].text;
        if (!text || (mv_options[id].type == TYPE_FLAG && strcmp(text, "off") == 0))
            continue;
        fprintf(file, " --%s", mv_options[id].name);
        if (mv_options[id].type == TYPE_FLAG)
            continue;
        /* A finished run has used its seeds in order, and so stands for a long list. */
        if (id == OPT_LEVEL_SEEDS && finished && strlen(text) > LONGEST_SEED_TEXT)
            text = path;
        fputc(' ', file);
        mv_print_shell_word(text, file);
    }
    fputs(" --out ", file);
    mv_print_shell_word(path, file);
}

static void print_origin(const mv_run_facts *facts, const mv_stored_options *stored,
                         const char *path, FILE *file)
{
    fputs("\nOptions:\n", file);
    for (int id = 0; id < OPTION_COUNT; id++) {
        enum { LONGEST = 70 };
        const char *text = stored->values.of[id].text;
        if (text)
            fprintf(file, "  %s = %.*s%s\n", mv_options[id].name, LONGEST, text,
                    strlen(text) > LONGEST ? "..." : "");
    }

    fputs("\nStarts:\n", file);
    for (const mv_provenance *p = facts->starts; p < facts->starts + facts->start_count; p++)
        fprintf(file, "  %s at generation %d, %d %s on %s%s%s\n    marevo %s (%s); %s; %s\n",
                p->started, p->first_generation, p->ranks, p->ranks == 1 ? "rank" : "ranks",
                p->hosts, *p->slurm_job ? ", SLURM job " : "", p->slurm_job, p->version, p->commit,
                p->compiler, p->libraries);

    fputs("\nTo repeat it, with another --out:\n  ", file);
    print_command(stored, facts->finished, path, file);
    fputc('\n', file);
}

mv_status mv_run_print_origin(const char *path, FILE *file, mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    mv_stored_options stored = {0};
    mv_settings settings = {0};
    mv_status status = mv_stored_options_read(reader, path, STORED, &stored, error);
    if (status == MV_OK)
        status = mv_settings_resolve(&stored.values, &settings, error);
    if (status == MV_OK)
        print_origin(mv_run_reader_facts(reader), &stored, path, file);
    mv_settings_free(&settings);
    mv_stored_options_free(&stored);
    mv_run_reader_close(reader);
    return status;
}
