/* One run, from its options to its finished file. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/settings.h"
#include "cluster/cluster.h"

/* Starts, resumes or extends the run at --out. Called on the cluster's leader. MV_STOPPED leaves
 * a file that can be resumed; MV_BAD_INPUT leaves the disk as it was. */
mv_status run_to_end(const option_values *given, mv_cluster *cluster, const char *command_line,
                     mv_error *error);

/* What a sweep needs to know of a run, beyond its status. */
typedef enum run_remark { RUN_WORKED_ON, RUN_WAS_FINISHED, RUN_IS_CLAIMED } run_remark;

typedef struct run_context {
    const mv_cluster *cluster; /* for the provenance */
    const mv_evaluator *evaluator;
    const char *command_line;
    const char *kept_agents; /* NULL, or a folder with copies of what --start-from names */
} run_context;

/* The same as run_to_end(). */
mv_status run_in_context(const option_values *given, const run_context *context, run_remark *remark,
                         mv_error *error);

#endif
