#include "cli/job.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"

static bool has_advanced;

mv_status job_force_if_due(mv_config *config, mv_error *error)
{
    const char *job = getenv("MAREVO_FORCING_JOB");
    mv_run_summary run;
    if (!job || (mv_run_summarise(option_text(config, "out"), &run, NULL) == MV_OK &&
                 strcmp(run.first_slurm_job, job) == 0))
        return MV_OK;
    const mv_status status = mv_config_set(config, "resume", "off", error);
    return status == MV_OK ? mv_config_set(config, "force", "on", error) : status;
}

void job_note_advance(void)
{
    has_advanced = true;
}

void job_report(int exit_status)
{
    const char *path = getenv("MAREVO_JOB_REPORT");
    /* The script makes the file. On another node there is none, and nobody to read one. */
    const int file = path ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    dprintf(file, "%d %d\n", exit_status, has_advanced);
    close(file);
}
