/* The record of one generation: a row of the run file, and all that the next is bred from. */
#ifndef MV_SEARCH_GENERATION_H
#define MV_SEARCH_GENERATION_H

#include "search/experiment.h"

enum { MV_NO_PARENT = -1, MV_NOT_PLAYED = -1, MV_UNKNOWN = -1 };

/* The parts of the record that only some runs have. */
enum {
    MV_HAS_SCORES = 1,
    MV_HAS_MEASURES = 2,
    MV_HAS_PICKS = 4,
    MV_OPTIONAL_PARTS = 7,
    /* These are always in memory, but not in every file. */
    MV_HAS_POPULATION = 32,
    MV_HAS_BIRTHS = 64,
    MV_HAS_CHAMPION_SO_FAR = 128,
    MV_HAS_VALIDATED_MEMBERS = 256,
    MV_HAS_SEARCH_VERSION = 512,
    MV_HAS_CHAMPION_TEXT = 1024,
    MV_HAS_STATE = 2048, /* and a higher bit for each further array of the strategy */
};

typedef struct mv_shape {
    int individuals, parents, rows, columns, seeds, levels, measures;
    unsigned parts; /* of MV_OPTIONAL_PARTS */
    const mv_strategy *strategy;
} mv_shape;

struct mv_generation {
    double best, mean, median, worst, sd;
    double validation;   /* NaN unless the best was validated */
    double diversity;    /* the share of genes in which two individuals differ, on average */
    int64_t evaluations; /* individuals x seeds, so far */
    int64_t steps;

    int32_t *level_seeds;  /* seed */
    double *fitness;       /* individual */
    int32_t *bred_from;    /* individual: which of the previous parents, or MV_NO_PARENT */
    mv_gene *population;   /* individual x row x column */
    int32_t *parent_index; /* parent: which individual */
    mv_gene *parents;      /* parent x row x column, best first */

    double *best_fitness; /* seed x level: the best individual's episodes */
    float *best_distance;
    int8_t *best_ending;
    int32_t *endings; /* level x ending: counts over all individuals and seeds */

    double behaviour_diversity; /* the chance that two individuals end an episode in other cells */
    int32_t *mate;     /* individual: the parent that it was crossed with, or MV_NO_PARENT */
    int8_t *operators; /* individual: MV_BY_ bits */

    /* Each of these is NULL unless the shape has its part. */
    double *scores;                    /* individual x seed x level */
    double *measures;                  /* individual x measure */
    int32_t *rank;                     /* individual: its front, or its place in its cell */
    void *state[MV_MOST_STATE_ARRAYS]; /* as the strategy names them */
    int32_t *episode_seed;             /* seed x level */
    int32_t stage;

    /* These depend on the machine or the shortcuts, and nothing depends on them. */
    double seconds;
    int64_t steps_skipped;

    int32_t champion; /* the generation whose best holds the title after this one */
};

mv_shape mv_experiment_shape(const mv_experiment *experiment);

/* Call mv_generation_free() whether or not this fails. */
mv_status mv_generation_init(mv_generation *generation, const mv_shape *shape, mv_error *error);
void mv_generation_free(mv_generation *generation);

#endif
