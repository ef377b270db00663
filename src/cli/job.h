/* What the scripts in jobs/ need of marevo. With none of their variables set, this does nothing. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "marevo/config.h"

/* Turns --resume into --force, unless the SLURM job in MAREVO_FORCING_JOB began the run. */
mv_status job_force_if_due(mv_config *config, mv_error *error);

/* A generation or a run was finished, so another start as long as this one would get further. */
void job_note_advance(void);
/* Writes the status, and 1 or 0 for an advance, to the file in MAREVO_JOB_REPORT. */
void job_report(int exit_status);

#endif
