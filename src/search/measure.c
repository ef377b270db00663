#include "search/measure.h"

#include "genome/rule.h"

/* Defines a measure as a sum over the episodes, of an outcome `o` or a behaviour `b`, divided by
 * another. */
#define RATIO(name, above, below)                                                        \
    static double name(const mv_performance *p)                                          \
    {                                                                                    \
        double sum = 0, divisor = 0;                                                     \
        for (int i = 0; i < p->count; i++) {                                             \
            const mv_outcome o = p->outcomes[i];                                         \
            const mv_behaviour b = p->behaviours ? p->behaviours[i] : (mv_behaviour){0}; \
            (void)o, (void)b;                                                            \
            sum += (double)(above);                                                      \
            divisor += (below);                                                          \
        }                                                                                \
        return divisor > 0 ? sum / divisor : 0;                                          \
    }

RATIO(wins, o.ending == MV_WON, 1)
RATIO(distance, o.distance, 1)
RATIO(seconds, p->suite->time_limit - (o.ending == MV_WON ? o.time_left : 0), 1)
RATIO(speed, o.distance, o.steps)
RATIO(kills, o.kills.total, 1)
RATIO(coins, o.coins, 1)
RATIO(jumps, 100.0 * b.jumps, o.steps)
RATIO(air, b.air_steps, o.steps)
RATIO(height, b.mean_height, 1)
RATIO(nodes, b.nodes, o.steps)

static double score(const mv_performance *p)
{
    return p->fitness;
}

static double rule_count(const mv_performance *p)
{
    mv_rule rules[MV_MAX_RULES];
    return mv_rules_of(&p->genome, rules, NULL);
}

static double size(const mv_performance *p)
{
    mv_rule rules[MV_MAX_RULES];
    return mv_rules_size(rules, mv_rules_of(&p->genome, rules, NULL));
}

const mv_measure_kind mv_measure_kinds[] = {
    {"score", score, 0, 70000},
    {"wins", wins, 0, 1},
    {"distance", distance, 0, 4400},
    {"time", seconds, 0, 64, MV_LESS_IS_BETTER},
    {"speed", speed, 0, 11},
    {"kills", kills, 0, 12},
    {"coins", coins, 0, 24},
    {"jumps", jumps, 0, 12, MV_OF_BEHAVIOUR},
    {"air", air, 0, 1, MV_OF_BEHAVIOUR},
    {"height", height, 0, 240, MV_OF_BEHAVIOUR},
    {"nodes", nodes, 0, 600, MV_LESS_IS_BETTER | MV_OF_BEHAVIOUR},
    {"rules", rule_count, 0, 30, MV_LESS_IS_BETTER | MV_OF_RULES},
    {"size", size, 0, 180, MV_LESS_IS_BETTER | MV_OF_RULES},
    {NULL},
};

mv_measure mv_measure_of_kind(const mv_measure_kind *kind)
{
    return (mv_measure){kind, kind->traits & MV_LESS_IS_BETTER, kind->least, kind->most};
}

bool mv_measures_have(const mv_measures *measures, unsigned trait)
{
    for (int i = 0; i < measures->count; i++)
        if (measures->of[i].kind->traits & trait)
            return true;
    return false;
}

bool mv_dominates(const mv_measures *objectives, const double *first, const double *second)
{
    bool is_better = false;
    for (int i = 0; i < objectives->count; i++) {
        if (first[i] != second[i] && (first[i] < second[i]) != objectives->of[i].less_is_better)
            return false;
        is_better |= first[i] != second[i];
    }
    return is_better;
}
