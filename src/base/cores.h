/* How much of the machine this process may use. */
#ifndef MV_BASE_CORES_H
#define MV_BASE_CORES_H

#include <stdbool.h>

/* Whether it is a rank that mpirun, srun or Cray's aprun has started. */
bool mv_has_launcher(void);
/* The tasks of the srun that started this very process, or 0. */
long mv_tasks_of_srun(void);

/* With no launcher, the cores that it is allowed. A launcher has given the others to other ranks.
 */
int mv_default_threads(bool has_other_ranks);

#endif
