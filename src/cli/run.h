/* One run, from its options to its finished file. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/settings.h"
#include "cluster/cluster.h"

/* Starts, resumes or extends the run at --out. Called on the cluster's leader. MV_STOPPED leaves
 * a file that can be resumed; MV_BAD_INPUT leaves the disk as it was. */
mv_status run_to_end(const option_values *given, mv_cluster *cluster, const char *command_line,
                     mv_error *error);

#endif
