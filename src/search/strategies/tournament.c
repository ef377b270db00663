/* Tournament selection: each parent is the fittest of a few, drawn with replacement. */
#include "search/experiment.h"

static int hold_tournament(const void *context, const gsl_rng *rng)
{
    const mv_parent_selection *m = context;
    int winner = mv_random_below(rng, m->sizes.parents);
    for (int i = 1; i < m->experiment->tournament_size; i++) {
        const int rival = mv_random_below(rng, m->sizes.parents);
        if (m->parent_fitness[rival] > m->parent_fitness[winner])
            winner = rival;
    }
    return winner;
}

mv_status mv_select_by_tournament(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error)
{
    (void)error;
    mv_select_pairs(m, hold_tournament, m, rng);
    return MV_OK;
}
