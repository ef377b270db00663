/* What the strategies share. */
#include <stdlib.h>

#include "search/strategy.h"

void mv_select_pairs(const mv_parent_selection *m,
                     int (*draw)(const void *context, const gsl_rng *rng), const void *context,
                     const gsl_rng *rng)
{
    for (int child = 0; child < m->sizes.children; child++) {
        const bool second_of_pair = child % 2;
        m->parent_of[child] = second_of_pair ? m->mate_of[child - 1] : draw(context, rng);
        m->mate_of[child] = second_of_pair ? m->parent_of[child - 1] : draw(context, rng);
    }
}

/* Children come first in a generation, so among equals a child ranks above a parent. */
static int best_first(const void *left, const void *right)
{
    const mv_contender *a = left, *b = right;
    if (a->class != b->class)
        return a->class - b->class;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    return a->individual - b->individual;
}

void mv_contenders_sort(mv_contender *contenders, int count)
{
    qsort(contenders, (size_t)count, sizeof *contenders, best_first);
}
