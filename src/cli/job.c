#include "cli/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "config/config.h"
#include "store/run_file.h"

static bool has_advanced;

static bool was_begun_by(const char *job, const char *path)
{
    mv_run_reader *reader;
    mv_error ignored;
    if (mv_run_reader_open(path, &reader, &ignored) != MV_OK)
        return false;
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    const bool is_own = facts->start_count > 0 && strcmp(facts->starts[0].slurm_job, job) == 0;
    mv_run_reader_close(reader);
    return is_own;
}

mv_status job_force_if_due(mv_config *config, mv_error *error)
{
    const char *job = getenv("MAREVO_FORCING_JOB"), *out = config->settings.out;
    if (!job || !out || was_begun_by(job, out))
        return MV_OK;
    MV_TRY(mv_config_set(config, "resume", "off", error));
    return mv_config_set(config, "force", "on", error);
}

void job_note_advance(void)
{
    has_advanced = true;
}

void job_report(int exit_status)
{
    const char *path = getenv("MAREVO_JOB_REPORT");
    /* The script makes the file. On another node there is none, and nobody to read one. */
    FILE *file = path ? fopen(path, "r+e") : NULL;
    if (!file)
        return;
    fprintf(file, "%d %d\n", exit_status, has_advanced);
    fclose(file);
}
