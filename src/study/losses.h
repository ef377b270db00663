/* Why an agent loses: its lost episodes, grouped by situation. */
#ifndef MV_STUDY_LOSSES_H
#define MV_STUDY_LOSSES_H

#include "study/subject.h"

mv_status mv_study_losses(const mv_study *study, bool as_csv, FILE *file, mv_error *error);
/* One episode's steps, as CSV. `level` counts through the suite. */
mv_status mv_study_steps(const mv_study *study, int level, int32_t level_seed, FILE *file,
                         mv_error *error);

#endif
