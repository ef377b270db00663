/* NSGA-II (Deb and others, 2002). Survivors are taken front by front, and from the last front that
 * fits, the least crowded. Parents win tournaments of two by the same order. */
#include <math.h>

#include "search/generation.h"

static double *crowding_of(const mv_generation *g)
{
    return g->state[MV_CROWDING];
}

/* Higher is better. */
static double objective(const mv_survival *s, int individual, int index)
{
    const mv_measures *objectives = &s->experiment->measures;
    const double value = s->generation->measures[individual * objectives->count + index];
    return objectives->of[index].less_is_better ? -value : value;
}

static bool dominates(const mv_survival *s, int a, int b)
{
    const mv_measures *objectives = &s->experiment->measures;
    const double *all = s->generation->measures;
    return mv_dominates(objectives, all + (ptrdiff_t)a * objectives->count,
                        all + (ptrdiff_t)b * objectives->count);
}

/* An individual has more who dominate it than any of those has. So in that order, its front is one
 * past the last of theirs, and no table of all pairs is needed. */
static void sort_into_fronts(const mv_survival *s)
{
    mv_contender *all = s->contenders;
    for (int i = 0; i < s->count; i++)
        for (int other = s->first; other < s->first + s->count; other++)
            all[i].class += dominates(s, other, all[i].individual);
    mv_contenders_sort(all, s->count);
    for (int i = 0; i < s->count; i++) {
        all[i].class = 0;
        for (const mv_contender *other = all; other < all + i; other++)
            if (other->class >= all[i].class && dominates(s, other->individual, all[i].individual))
                all[i].class = other->class + 1;
        s->generation->rank[all[i].individual] = all[i].class;
        crowding_of(s->generation)[all[i].individual] = 0;
    }
    mv_contenders_sort(all, s->count);
}

static void measure_crowding(const mv_survival *s, mv_contender *front, int count)
{
    double *crowding = crowding_of(s->generation);
    for (int index = 0; index < s->experiment->measures.count; index++) {
        for (int i = 0; i < count; i++)
            front[i].merit = objective(s, front[i].individual, index);
        mv_contenders_sort(front, count);
        const double span = front[0].merit - front[count - 1].merit;
        crowding[front[0].individual] = crowding[front[count - 1].individual] = INFINITY;
        for (int i = 1; span > 0 && i < count - 1; i++)
            crowding[front[i].individual] += (front[i - 1].merit - front[i + 1].merit) / span;
    }
}

mv_status mv_nsga2_survive(const mv_survival *s, mv_error *error)
{
    (void)error;
    mv_contender *all = s->contenders;
    sort_into_fronts(s);
    for (int first = 0, end = 0; first < s->count; first = end) {
        while (end < s->count && all[end].class == all[first].class)
            end++;
        measure_crowding(s, all + first, end - first);
    }
    for (int i = 0; i < s->count; i++)
        all[i].merit = crowding_of(s->generation)[all[i].individual];
    mv_contenders_sort(all, s->count);
    for (int i = 0; i < s->count; i++)
        all[i].merit = s->generation->fitness[all[i].individual];
    return MV_OK;
}

static int hold_tournament(const void *context, const gsl_rng *rng)
{
    const mv_parent_selection *m = context;
    const mv_generation *g = m->generation;
    const int one = mv_random_below(rng, m->sizes.parents);
    const int other = mv_random_below(rng, m->sizes.parents);
    const int a = m->individual_of[one], b = m->individual_of[other];
    if (g->rank[a] != g->rank[b])
        return g->rank[a] < g->rank[b] ? one : other;
    return crowding_of(g)[a] >= crowding_of(g)[b] ? one : other;
}

mv_status mv_nsga2_select(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error)
{
    (void)error;
    mv_select_pairs(m, hold_tournament, m, rng);
    return MV_OK;
}
