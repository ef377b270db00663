/* The best of a run, by its validation score. */
#ifndef MV_SEARCH_CHAMPION_H
#define MV_SEARCH_CHAMPION_H

#include "search/experiment.h"

/* The last members of a search with objectives, as they play the validation seeds. */
typedef struct mv_members {
    int count, measure_count;
    double *validation, *measures; /* [member], and [member][measure] */
    int8_t *is_on_front;
} mv_members;

mv_status mv_members_init(mv_members *members, int count, int measure_count, mv_error *error);

typedef struct mv_champion {
    int generation;     /* whose best it was */
    double validation;  /* NaN if it was not validated */
    int test_count;     /* 1 where there is nothing to test on */
    double *test;       /* NaN until it is tested */
    mv_gene *genes;     /* freeing these frees the test scores too */
    mv_members members; /* none until the run is finished */
} mv_champion;

/* Before any generation. Its genes are NULL if there is no memory. */
mv_champion mv_champion_vacant(size_t genome_size, int test_count);
void mv_champion_free(mv_champion *champion);
/* A later generation's best takes the title by a higher validation score, or if the holder has
 * none. */
bool mv_champion_yields_to(const mv_champion *champion, double validation);
void mv_champion_crown(mv_champion *champion, int generation, double validation,
                       const mv_gene *genes, size_t genome_size);

#endif
