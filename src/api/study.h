#ifndef MV_API_STUDY_H
#define MV_API_STUDY_H

#include "study/subject.h"

/* On the config's "level-seeds", or else the validation seeds. The study must start as {0}; call
 * mv_study_clear() whether or not this fails. */
mv_status mv_study_init(mv_study *study, const mv_genome *genome, const mv_config *config,
                        mv_error *error);
void mv_study_clear(mv_study *study);

#endif
