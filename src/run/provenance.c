#include "run/provenance.h"

#include <gsl/gsl_version.h>
#include <stdlib.h>
#include <time.h>

#include "base/version.h"

void mv_provenance_init(mv_provenance_of_now *p, const mv_evaluator *evaluator,
                        const char *command_line, int first_generation)
{
    const time_t now = time(NULL);
    struct tm utc;
    strftime(p->started, sizeof p->started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    snprintf(p->libraries, sizeof p->libraries, "%s; HDF5 %s; GSL %s", evaluator->library,
             mv_store_library_version(), gsl_version);
    const char *job = getenv("SLURM_JOB_ID");
    p->record = (mv_provenance){
        .first_generation = first_generation,
        .ranks = evaluator->ranks,
        .started = p->started,
        .version = mv_build_version,
        .commit = mv_build_commit,
        .compiler = mv_build_compiler,
        .libraries = p->libraries,
        .hosts = evaluator->hosts,
        .slurm_job = job ? job : "",
        .command = command_line,
    };
}
