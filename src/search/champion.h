/* The best of a run, by its validation score. */
#ifndef MV_SEARCH_CHAMPION_H
#define MV_SEARCH_CHAMPION_H

#include "search/experiment.h"

typedef struct mv_champion {
    int generation;             /* whose best it was */
    double validation;          /* NaN if it was not validated */
    double test[MV_TEST_SEEDS]; /* NaN until the run has ended */
    mv_gene *genes;
} mv_champion;

/* Before any generation. `genes` has room for one genome. */
mv_champion mv_champion_vacant(mv_gene *genes);
/* A later generation's best takes the title by a higher validation score, or if the holder has
 * none. */
bool mv_champion_yields_to(const mv_champion *champion, double validation);
void mv_champion_crown(mv_champion *champion, int generation, double validation,
                       const mv_gene *genes, size_t genome_size);

#endif
