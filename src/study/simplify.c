/* Dropping the rules and conditions that hardly matter. */
#include <math.h>
#include <stdlib.h>

#include "marevo/evaluator.h"
#include "marevo/statistics.h"
#include "study/study.h"
#include "study/variants.h"

enum { WHOLE_RULE = -1 };

typedef struct cut {
    int rule, sensor; /* the sensor may be WHOLE_RULE */
    double loss;
} cut;

typedef struct simplifier {
    const mv_study *study;
    double *scores;
    double score, floor;
    int count;
    mv_rule rules[MV_MAX_RULES];
    bool is_gone[MV_MAX_RULES];
    cut cuts[MV_MAX_RULES * (MV_MAX_CONDITIONS + 1)];
} simplifier;

static void drop_sensor(mv_rule *rule, int sensor)
{
    mv_rule_drop_condition(rule, (int)(mv_rule_condition(rule, sensor) - rule->conditions));
}

/* The rules that are left, after one more cut unless that is NULL. */
static int remaining(const simplifier *s, const cut *c, mv_rule *rules)
{
    int count = 0;
    for (int i = 0; i < s->count; i++) {
        const bool is_cut = c && c->rule == i;
        if (s->is_gone[i] || (is_cut && c->sensor == WHOLE_RULE))
            continue;
        rules[count] = s->rules[i];
        if (is_cut)
            drop_sensor(&rules[count], c->sensor);
        count++;
    }
    return count;
}

static mv_status score_after(simplifier *s, const cut *c, double *score, mv_error *error)
{
    mv_rule rules[MV_MAX_RULES];
    const int count = remaining(s, c, rules);
    *score = -HUGE_VAL; /* an empty list is no valid file */
    if (count == 0)
        return MV_OK;
    MV_TRY(mv_score_rules(s->study, rules, count, s->scores, error));
    *score = mv_estimate_mean(s->scores, s->study->seeds->count).mean;
    return MV_OK;
}

static int cheapest_first(const void *left, const void *right)
{
    const cut *a = left, *b = right;
    return a->loss != b->loss   ? (a->loss < b->loss ? -1 : 1)
           : a->rule != b->rule ? a->rule - b->rule
                                : a->sensor - b->sensor;
}

/* Prices each cut by itself, and then makes them in that order while the score holds. */
static mv_status make_pass(simplifier *s, bool whole_rules, bool *changed, mv_error *error)
{
    int count = 0;
    for (int i = 0; i < s->count; i++)
        for (int j = 0; !s->is_gone[i] && j < (whole_rules ? 1 : s->rules[i].condition_count); j++)
            s->cuts[count++] =
                (cut){i, whole_rules ? WHOLE_RULE : s->rules[i].conditions[j].sensor};
    double score;
    for (int i = 0; i < count; i++) {
        if (s->study->progress)
            s->study->progress(s->study->context, &(mv_progress){"cut", i, count, 0, ""});
        MV_TRY(score_after(s, &s->cuts[i], &score, error));
        s->cuts[i].loss = s->score - score;
    }
    if (s->study->progress && count > 0)
        s->study->progress(s->study->context, &(mv_progress){"cut", count, count, 0, ""});
    qsort(s->cuts, (size_t)count, sizeof *s->cuts, cheapest_first);
    for (const cut *c = s->cuts; c < s->cuts + count && s->score - c->loss >= s->floor; c++) {
        MV_TRY(score_after(s, c, &score, error));
        if (score < s->floor)
            continue;
        if (whole_rules)
            s->is_gone[c->rule] = true;
        else
            drop_sensor(&s->rules[c->rule], c->sensor);
        s->score = score;
        *changed = true;
    }
    return MV_OK;
}

static mv_status simplify(simplifier *s, double tolerance, mv_simplified *result, mv_error *error)
{
    const mv_genome *genome = s->study->genome;
    for (; s->count < genome->rows; s->count++)
        genome->encoding->rule_format->read(genome, s->count, &s->rules[s->count]);
    MV_TRY(score_after(s, NULL, &s->score, error));
    result->score_before = s->score;
    s->floor = s->score - tolerance;
    for (bool changed = true; changed;) {
        changed = false;
        MV_TRY(make_pass(s, true, &changed, error));
        if (!changed)
            MV_TRY(make_pass(s, false, &changed, error));
    }
    result->score_after = s->score;
    for (int row = 0; row < genome->rows; row++)
        result->kept[row] = !s->is_gone[row];
    mv_rule rules[MV_MAX_RULES];
    const int count = remaining(s, NULL, rules);
    result->genome = (mv_genome){mv_encoding_hold(genome->encoding), count,
                                 malloc(mv_genome_size(genome->encoding, genome->rows))};
    if (!result->genome.genes)
        return MV_NO_MEMORY(error);
    genome->encoding->rule_format->write(&result->genome, rules, count);
    return MV_OK;
}

mv_status mv_study_simplify(const mv_study *study, double tolerance, mv_simplified *result,
                            mv_error *error)
{
    if (!study->genome->encoding->rule_format)
        return MV_REFUSE(error, "--tolerance is for lists of rules; a table takes --prune alone");
    simplifier *s = calloc(1, sizeof *s);
    if (!s)
        return MV_NO_MEMORY(error);
    s->study = study;
    s->scores = calloc((size_t)study->seeds->count, sizeof *s->scores);
    mv_status status = s->scores ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK)
        status = simplify(s, tolerance, result, error);
    free(s->scores);
    free(s);
    return status;
}
