/* Judging a level, as a task of the parallel map. */
#ifndef MV_JUDGE_TASK_H
#define MV_JUDGE_TASK_H

#include "marevo/judge.h"
#include "parallel/map.h"

/* The inputs: the terms; each level's name and text, each ending in a NUL; and where each name
 * begins, as a size_t. */
enum { MV_JUDGE_TERMS, MV_JUDGE_TEXTS, MV_JUDGE_PLACES };

typedef struct mv_judge_terms {
    int32_t edition, time_limit, mode, creatures;
    int32_t nodes;
} mv_judge_terms;

/* Its judgement has no pointers yet. */
typedef struct mv_judge_result {
    mv_judgement judgement;
    mv_error note;
    char keys[];
} mv_judge_result;

size_t mv_judge_result_size(const mv_judge_terms *terms);
mv_task_function mv_judge_levels;

#endif
