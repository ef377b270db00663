/* A sample of what a genome's sensors read in ordinary play. */
#ifndef MV_PLAY_SAMPLE_H
#define MV_PLAY_SAMPLE_H

#include "play/batch.h"

/* The batch has one genome of genome/policy, which only senses: Mario runs right and jumps at
 * random. Seed N is played on the suite's level N, round and round. The caller frees `*readings`.
 */
mv_status mv_sample_readings(mv_evaluator *evaluator, const mv_batch *batch, mv_readings **readings,
                             int *count, mv_effort *effort, mv_error *error);
mv_task_function mv_sample_episodes;

#endif
