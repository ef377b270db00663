#include "run/info.h"

#include "base/print.h"
#include "config/stored_options.h"
#include "genome/reflex/vocabulary.h"
#include <stdlib.h>

static void print_vocabulary(const mv_reflex_vocabulary *v, FILE *file)
{
    fputs("\nVocabulary, as a file for --genome:\n  sensors =", file);
    for (int i = 0; i < v->sensor_count; i++)
        fprintf(file, " %s", v->sensors[i].name);
    fputs("\n  actions =", file);
    for (int i = 0; i < v->action_count; i++)
        fprintf(file, "%s %s", i ? "," : "", mv_reflex_action_name(v->actions[i]));
    fprintf(file, "\n  order = %s\n", v->most_conditions_win ? "most-conditions" : "first");
}

static void print_info(const mv_run_facts *facts, const mv_stored_options *stored, const char *path,
                       FILE *file)
{
    fputs("\nOptions:\n", file);
    for (int id = 0; id < OPTION_COUNT; id++) {
        enum { LONGEST = 70 };
        const char *text = stored->values.of[id].text;
        if (text && id != OPT_VOCABULARY)
            fprintf(file, "  %s = %.*s%s\n", mv_options[id].name, LONGEST, text,
                    strlen(text) > LONGEST ? "..." : "");
    }

    if (mv_encoding_senses(facts->encoding))
        print_vocabulary(mv_encoding_senses(facts->encoding), file);
    fputs("\nStarts:\n", file);
    for (const mv_provenance *p = facts->starts; p < facts->starts + facts->start_count; p++) {
        fprintf(file, "  %s at generation %d, %d %s on %s%s%s\n    marevo %s (%s); %s; %s\n",
                p->started, p->first_generation, p->ranks, p->ranks == 1 ? "rank" : "ranks",
                p->hosts, *p->slurm_job ? ", SLURM job " : "", p->slurm_job, p->version, p->commit,
                p->compiler, p->libraries);
        if (p > facts->starts && p->search_version != p[-1].search_version)
            fprintf(file, "    the search changed here, from version %d to %d\n",
                    p[-1].search_version, p->search_version);
    }

    fputs("\nTo repeat it:\n  marevo evolve --config ", file);
    mv_print_shell_word(path, file);
    if (mv_encoding_check_playable(facts->encoding, NULL) != MV_OK)
        fputs(" --plugin PLUGIN.so", file);
    fputs(" --out again.h5\n", file);
}

/* The front, or the elites. */
static mv_status print_members(mv_run_reader *reader, const mv_experiment *x, const char *path,
                               FILE *file, mv_error *error)
{
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    const int count = facts->shape.measures;
    if (count == 0 || count != x->measures.count || facts->generations_done == 0)
        return MV_OK;
    mv_generation g;
    mv_champion champion = {0};
    const bool is_archive = x->strategy->uses & MV_USES_ARCHIVE;
    const mv_members *validated = &champion.members;
    mv_status status = mv_generation_init(&g, &facts->shape, error);
    const int32_t *cells = is_archive ? g.state[MV_CELLS] : NULL, *plays = g.state[MV_PLAYS];
    if (status == MV_OK)
        status = mv_run_reader_generation(reader, facts->generations_done - 1, &g, error);
    if (status == MV_OK && facts->finished)
        status = mv_run_reader_champion(reader, &champion, error);
    if (status == MV_OK) {
        fprintf(file, "\nThe %s, on its %s seeds. Member N is the agent ",
                cells ? "archive" : "front", validated->count ? "validation" : "training");
        mv_print_shell_word(path, file);
        fputs(":N\n  member", file);
        for (int i = 0; i < count; i++)
            fprintf(file, " %10s", x->measures.of[i].kind->name);
        fputs(cells ? "   cell  plays\n" : "\n", file);
    }
    for (int member = 0; status == MV_OK && member < facts->shape.parents; member++) {
        const int individual = g.parent_index[member];
        if (validated->count ? !validated->is_on_front[member] : g.rank[individual] > 0)
            continue;
        fprintf(file, "  %6d", member);
        for (int i = 0; i < count; i++)
            fprintf(file, " %10.5g",
                    validated->count ? validated->measures[member * count + i]
                                     : g.measures[individual * count + i]);
        if (cells)
            fprintf(file, " %6d %6d", cells[individual], plays[individual]);
        fputc('\n', file);
    }
    mv_generation_free(&g);
    mv_champion_free(&champion);
    return status;
}

mv_status mv_run_print_info(const char *path, FILE *file, mv_error *error)
{
    MV_REQUIRE(path);
    MV_REQUIRE(file);
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    mv_stored_options stored = {0};
    mv_settings settings = {0};
    mv_status status = mv_stored_options_read(reader, path, STORED, &stored, error);
    stored.values.skip_levels = true;
    if (status == MV_OK)
        status = mv_settings_resolve(&stored.values, &settings, error);
    if (status == MV_OK)
        status = print_members(reader, &settings.experiment, path, file, error);
    if (status == MV_OK)
        print_info(mv_run_reader_facts(reader), &stored, path, file);
    mv_settings_free(&settings);
    mv_stored_options_free(&stored);
    mv_run_reader_close(reader);
    return status;
}

static const char *stored_text(const mv_stored_options *stored, mv_option_id id)
{
    return stored->values.of[id].text ? stored->values.of[id].text : "?";
}

mv_status mv_run_print_source(const char *path, int member, int generation, FILE *file,
                              mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    mv_stored_options stored = {0};
    mv_champion champion = {.generation = generation};
    mv_status status = mv_stored_options_read(reader, path, STORED, &stored, error);
    char role[32] = "the best";
    if (member >= 0) {
        snprintf(role, sizeof role, "member %d", member);
        champion.generation =
            generation < 0 ? mv_run_reader_facts(reader)->generations_done - 1 : generation;
    } else if (status == MV_OK && generation < 0) {
        snprintf(role, sizeof role, "the champion, the best");
        status = mv_run_reader_champion(reader, &champion, error);
    }
    if (status == MV_OK) {
        const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
        fprintf(file, "# From %.*s: %s of generation %d, by --strategy %s --seed %s.\n",
                (int)strcspn(name, "\r\n"), name, role, champion.generation,
                stored_text(&stored, OPT_STRATEGY), stored_text(&stored, OPT_SEED));
    }
    mv_champion_free(&champion);
    mv_stored_options_free(&stored);
    mv_run_reader_close(reader);
    return status;
}
