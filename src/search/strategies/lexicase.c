/* Lexicase selection (Helmuth, Spector and Matheson, 2015): the episodes are taken in a random
 * order, and each keeps only those who did best on it, or within epsilon of that. The automatic
 * epsilon is the median absolute deviation of those who are left (La Cava and others, 2019). */
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "search/generation.h"

typedef struct selector {
    const mv_parent_selection *selection;
    size_t slots;
    int case_count;
    int *cases, *pool;
    double *scores, *room; /* of the pool, on one case */
} selector;

static double median_deviation(const selector *s, size_t count)
{
    memcpy(s->room, s->scores, count * sizeof *s->room);
    const double median = gsl_stats_median(s->room, 1, count);
    for (size_t i = 0; i < count; i++)
        s->room[i] = fabs(s->room[i] - median);
    return gsl_stats_median(s->room, 1, count);
}

static int thin_out(const selector *s, int count, int slot)
{
    const mv_parent_selection *m = s->selection;
    for (int i = 0; i < count; i++)
        s->scores[i] =
            m->generation->scores[(size_t)m->individual_of[s->pool[i]] * s->slots + (size_t)slot];
    const double epsilon = m->experiment->epsilon;
    const double bar = gsl_stats_max(s->scores, 1, (size_t)count) -
                       (epsilon < 0 ? median_deviation(s, (size_t)count) : epsilon);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (s->scores[i] >= bar)
            s->pool[kept++] = s->pool[i];
    return kept;
}

static int select_one(const void *context, const gsl_rng *rng)
{
    const selector *s = context;
    int count = s->selection->sizes.parents;
    for (int i = 0; i < count; i++)
        s->pool[i] = i;
    /* The shuffle goes only as far as it is needed. */
    for (int i = 0; i < s->case_count && count > 1; i++) {
        int *drawn = &s->cases[i + mv_random_below(rng, s->case_count - i)];
        const int slot = *drawn;
        *drawn = s->cases[i];
        s->cases[i] = slot;
        count = thin_out(s, count, slot);
    }
    return s->pool[mv_random_below(rng, count)];
}

mv_status mv_select_by_lexicase(const mv_parent_selection *m, const gsl_rng *rng, mv_error *error)
{
    const size_t parents = (size_t)m->sizes.parents,
                 slots = (size_t)mv_experiment_slots(m->experiment);
    selector s = {m,
                  slots,
                  0,
                  calloc(slots, sizeof(int)),
                  calloc(parents, sizeof(int)),
                  calloc(parents, sizeof(double)),
                  calloc(parents, sizeof(double))};
    const bool has_room = s.cases && s.pool && s.scores && s.room;
    for (int slot = 0; has_room && slot < (int)slots; slot++)
        if (m->generation->best_ending[slot] != MV_NOT_PLAYED)
            s.cases[s.case_count++] = slot;
    if (has_room)
        mv_select_pairs(m, select_one, &s, rng);
    free(s.cases);
    free(s.pool);
    free(s.scores);
    free(s.room);
    return has_room ? MV_OK : MV_NO_MEMORY(error);
}
