#include "cli/provenance.h"

#include <gsl/gsl_version.h>
#include <stdlib.h>
#include <time.h>

void provenance_init(provenance *p, const mv_cluster *cluster, const char *command_line,
                     int first_generation)
{
    const time_t now = time(NULL);
    struct tm utc;
    strftime(p->started, sizeof p->started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    snprintf(p->libraries, sizeof p->libraries, "%s; HDF5 %s; GSL %s", mv_cluster_library(cluster),
             mv_store_library_version(), gsl_version);
    const char *job = getenv("SLURM_JOB_ID");
    p->record = (mv_provenance){
        .first_generation = first_generation,
        .ranks = mv_cluster_size(cluster),
        .started = p->started,
        .version = marevo_version,
        .commit = marevo_commit,
        .compiler = marevo_compiler,
        .libraries = p->libraries,
        .hosts = mv_cluster_hosts(cluster),
        .slurm_job = job ? job : "",
        .command = command_line,
    };
}
