/* What made a result: the build, the libraries and the job. */
#ifndef CLI_PROVENANCE_H
#define CLI_PROVENANCE_H

#include "cluster/cluster.h"
#include "store/run_file.h"

/* Written by the build. */
extern const char marevo_version[], marevo_commit[], marevo_compiler[];

typedef struct provenance {
    mv_provenance record; /* points into this struct, the cluster and the command line */
    char started[32], libraries[512];
} provenance;

void provenance_init(provenance *p, const mv_cluster *cluster, const char *command_line,
                     int first_generation);

#endif
