/* `marevo rules`. */
#include "api/study.h"
#include "base/output_file.h"
#include "base/text.h"
#include "config/config.h"
#include "genome/describe.h"
#include "run/info.h"
#include "study/prune.h"
#include "study/study.h"

typedef struct listing {
    mv_genome *whole;
    const char *agent;
    const mv_settings *settings;
    int seed_count;
    mv_simplified pruned;
} listing;

static const mv_genome *listed_genome(const listing *l)
{
    return l->pruned.genome.genes ? &l->pruned.genome : l->whole;
}

static void write_pruning(const listing *l, FILE *file)
{
    const mv_genome *whole = l->whole;
    const int seeds = l->seed_count;
    fprintf(file, "# Pruned from %d to %d, with ", whole->rows,
            mv_subset_size(whole, l->pruned.kept));
    if (l->settings->is_set[OPT_TOLERANCE])
        fprintf(file, "a score of %.2f against %.2f", l->pruned.score_after,
                l->pruned.score_before);
    else
        fputs("the same keys", file);
    fprintf(file, " on %d level seed%s. Kept:", seeds, seeds == 1 ? "" : "s");
    for (int row = 0; row < whole->rows; row++)
        if (l->pruned.kept[row])
            fprintf(file, " %d", mv_describe_number(whole->encoding, row));
    fputc('\n', file);
}

static mv_status write_rules(const void *content, FILE *file, mv_error *error)
{

    const listing *l = content;
    char path[PATH_MAX];
    const int member = mv_run_member_of(l->agent, path);
    if (mv_is_run_path(path))
        MV_TRY(mv_run_print_source(path, member, l->settings->generation, file, error));
    if (l->pruned.genome.genes)
        write_pruning(l, file);
    return mv_genome_write(listed_genome(l), file, error);
}

/* An agent's file is told by its name, so under a wrong one it could not be read again. */
static mv_status check_out(const mv_settings *s, const mv_genome *genome, mv_error *error)
{
    MV_TRY(mv_output_file_check(s->out, s->force, NULL, error));
    const char *ending = genome->encoding->operations->file_ending;
    if (mv_is_run_path(s->out) ||
        mv_text_ends_with(s->out, ".table") != (strcmp(ending, ".table") == 0))
        return MV_REFUSE(error, "--out: give the file a name that ends in %s", ending);
    return MV_OK;
}

static mv_status list(listing *l, mv_config *config, mv_study *study, FILE *file, mv_error *error)
{
    MV_TRY(mv_genomes_load(&l->agent, 1, config, &l->whole, error));
    const mv_settings *s = l->settings = &config->settings;
    const mv_genome *genome = l->whole;
    if (s->is_set[OPT_TOLERANCE] && !s->prune)
        return MV_REFUSE(error, "--tolerance goes with --prune");
    if (genome->rows == 0)
        return MV_REFUSE(error, "%s has no rules", l->agent);
    if ((s->prune || s->explain) && mv_genome_rule_count(genome) == 0)
        return MV_REFUSE(error, "%s is a %s, which has no rules to prune or explain", l->agent,
                         genome->encoding->name);
    if (s->out)
        MV_TRY(check_out(s, genome, error));
    if (mv_genome_rule_count(genome) > 0) {
        MV_TRY(mv_study_init(study, genome, config, error));
        l->seed_count = study->seeds->count;
    }
    if (s->prune)
        MV_TRY(mv_study_reduce(study, s->is_set[OPT_TOLERANCE] ? &s->tolerance : NULL, &l->pruned,
                               error));
    if (s->out)
        MV_TRY(mv_output_file_write(s->out, write_rules, l, error));
    if (!s->out && !s->explain)
        return write_rules(l, file, error);
    if (s->prune)
        write_pruning(l, file);
    study->genome = listed_genome(l);
    return s->explain ? mv_study_explain(study, file, error) : MV_OK;
}

mv_status mv_print_rules(mv_config *config, const char *agent, FILE *file, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(agent);
    MV_REQUIRE(file);
    listing l = {.agent = agent};
    mv_study study = {0};
    const mv_status status = list(&l, config, &study, file, error);
    mv_study_clear(&study);
    mv_genome_clear(&l.pruned.genome);
    mv_genome_free(l.whole);
    return status;
}
