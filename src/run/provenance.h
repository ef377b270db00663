/* What made a result: the build, the libraries and the job. */
#ifndef MV_RUN_PROVENANCE_H
#define MV_RUN_PROVENANCE_H

#include "parallel/evaluator.h"
#include "store/run_file.h"

typedef struct mv_provenance_of_now {
    mv_provenance record; /* points into this struct, the evaluator and the command line */
    char started[32], libraries[512];
} mv_provenance_of_now;

void mv_provenance_init(mv_provenance_of_now *p, const mv_evaluator *evaluator,
                        const char *command_line, int first_generation);

#endif
