/* MAP-Elites (Mouret and Clune, 2015): the best of each cell of a grid survives, and all those
 * breed alike. Scores are noisy, so every survivor plays again in every generation, and is judged
 * and placed by its means. Room that elites do not need goes to each cell's runners-up. */
#include <math.h>

#include "base/util.h"
#include "search/generation.h"

static int32_t *plays_of(const mv_generation *g)
{
    return g->state[MV_PLAYS];
}

/* The first measure is the score, and the rest are the descriptors. */
static double *means_of(const mv_survival *s, const mv_generation *g, int individual)
{
    return g->measures + (size_t)individual * (size_t)s->experiment->measures.count;
}

/* How the scores of those who play again differ from their means so far. */
typedef struct luck {
    int count;
    double sum, squares;
} luck;

static void update_means(const mv_survival *s, int individual, luck *l)
{
    mv_generation *g = s->generation;
    plays_of(g)[individual] = 1;
    if (g->bred_from[individual] == MV_NO_PARENT || (g->operators[individual] & ~MV_BY_MIGRATION))
        return;
    const int earlier = s->before->parent_index[g->bred_from[individual]];
    const int plays = plays_of(g)[individual] += plays_of(s->before)[earlier];
    const double *old = means_of(s, s->before, earlier);
    double *means = means_of(s, g, individual);
    l->count++;
    l->sum += means[0] - old[0];
    l->squares += (means[0] - old[0]) * (means[0] - old[0]);
    for (int i = 0; i < s->experiment->measures.count; i++)
        means[i] = old[i] + (means[i] - old[i]) / plays;
}

/* The last descriptor runs fastest. What lies outside the grid goes to its edge. */
static int cell_of(const mv_experiment *x, const double *means)
{
    int cell = 0;
    for (int i = 1; i < x->measures.count; i++) {
        const mv_measure *m = &x->measures.of[i];
        const double bin = (means[i] - m->least) / (m->most - m->least) * x->bins;
        cell = cell * x->bins + (int)fmin(fmax(bin, 0), x->bins - 1);
    }
    return cell;
}

mv_status mv_map_elites_survive(const mv_survival *s, mv_error *error)
{
    (void)error;
    mv_generation *g = s->generation;
    int32_t *cells = g->state[MV_CELLS];
    luck l = {0};
    for (int i = 0; i < s->count; i++)
        update_means(s, s->first + i, &l);
    const double ease = l.sum / mv_max(l.count, 1); /* of this generation's levels */
    const double noise = sqrt(fmax(0, l.squares / mv_max(l.count, 1) - ease * ease));

    mv_contender *all = s->contenders;
    for (mv_contender *c = all; c < all + s->count; c++) {
        const double *means = means_of(s, g, c->individual), plays = plays_of(g)[c->individual];
        c->class = cells[c->individual] = cell_of(s->experiment, means);
        c->merit = means[0] - ease / plays - noise / sqrt(plays);
    }
    mv_contenders_sort(all, s->count);
    for (int i = 0; i < s->count; i++) {
        const bool shares_cell = i > 0 && cells[all[i].individual] == cells[all[i - 1].individual];
        all[i].class = g->rank[all[i].individual] = shares_cell ? all[i - 1].class + 1 : 0;
    }
    mv_contenders_sort(all, s->count);
    return MV_OK;
}

/* Some parent is always an elite. */
static int draw_elite(const void *context, const gsl_rng *rng)
{
    const mv_parent_selection *m = context;
    for (;;) {
        const int parent = mv_random_below(rng, m->sizes.parents);
        if (m->generation->rank[m->individual_of[parent]] == 0)
            return parent;
    }
}

mv_status mv_map_elites_select(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error)
{
    (void)error;
    mv_select_pairs(m, draw_elite, m, rng);
    return MV_OK;
}
