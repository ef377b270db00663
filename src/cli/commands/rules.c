#include "agent/legend.h"
#include "base/text.h"
#include "cli/agents.h"
#include "cli/command.h"
#include "cli/output_file.h"
#include "cli/rule_study.h"
#include "cli/seeds.h"
#include "evolve/prune.h"

/* Starts as {0}. */
typedef struct listing {
    cast cast;
    bool kept[MV_MAX_RULES];
    mv_genome pruned;
} listing;

static const mv_genome *listed_genome(const listing *l)
{
    return l->pruned.genes ? &l->pruned : &l->cast.genomes[0];
}

static void write_pruning(const listing *l, FILE *file)
{
    const mv_genome *whole = &l->cast.genomes[0];
    const int seeds = l->cast.settings.experiment.level_seeds.count;
    fprintf(file,
            "# Pruned from %d to %d, with the same keys on %d level seed%s. Kept:", whole->rows,
            mv_subset_size(whole, l->kept), seeds, seeds == 1 ? "" : "s");
    for (int row = 0; row < whole->rows; row++)
        if (l->kept[row])
            fprintf(file, " %d", mv_legend_number(whole->kind, row));
    fputc('\n', file);
}

static mv_status write_rules(const void *content, FILE *file, mv_error *error)
{
    (void)error;
    const listing *l = content;
    if (l->pruned.genes)
        write_pruning(l, file);
    listed_genome(l)->kind->operations->write(listed_genome(l), file);
    return MV_OK;
}

/* An agent's file is told by its name, so under a wrong one it could not be read again. */
static mv_status check_out(const settings *s, const mv_genome *genome, mv_error *error)
{
    MV_TRY(output_file_check(s->out, s->force, NULL, error));
    const bool is_table = !genome->kind->vocabulary;
    if (mv_is_run_path(s->out) || mv_text_ends_with(s->out, ".table") != is_table)
        return MV_REFUSE(error, "--out: give the file a name that ends in %s",
                         is_table ? ".table" : ".rules");
    return MV_OK;
}

static mv_status list(listing *l, const arguments *a, mv_error *error)
{
    MV_TRY(cast_load(a->operands, 1, &a->values, &l->cast, error));
    settings *s = &l->cast.settings;
    const mv_genome *genome = &l->cast.genomes[0];
    if (genome->rows == 0)
        return MV_REFUSE(error, "%s has no rules", a->operands[0]);
    if (s->out)
        MV_TRY(check_out(s, genome, error));
    MV_TRY(seeds_for_scoring(&s->experiment.level_seeds, error));

    if (s->prune) {
        MV_TRY(rule_study_prune(genome, s, l->kept, error));
        MV_TRY(mv_genome_subset(genome, l->kept, &l->pruned, error));
    }
    if (s->out)
        MV_TRY(output_file_write(s->out, write_rules, l, error));
    if (!s->out && !s->explain)
        return write_rules(l, stdout, error);
    if (s->prune)
        write_pruning(l, stdout);
    return s->explain ? rule_study_explain(listed_genome(l), s, error) : MV_OK;
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    listing l = {0};
    const mv_status status = list(&l, a, error);
    mv_genome_free(&l.pruned);
    cast_free(&l.cast);
    return status;
}

const command command_rules = {
    .name = "rules",
    .usage = "AGENT [--explain] [--prune] [OPTIONS]",
    .summary = "print an agent's rules or its table; explain or prune them",
    .bit = FOR_RULES,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
