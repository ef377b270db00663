/* The settings of a run that goes on: its file's, checked against those that are given. */
#ifndef MV_RUN_RESUME_H
#define MV_RUN_RESUME_H

#include "config/stored_options.h"

typedef struct mv_resume {
    mv_run_reader *earlier;
    const char *name;        /* of the file */
    const char *kept_agents; /* NULL, or a folder with copies of what --start-from names */
    /* These are filled in, and the settings borrow from `kept`. The caller frees both. */
    mv_stored_options *kept;
    mv_settings *settings;
} mv_resume;

mv_status mv_resume_settle(const mv_resume *r, const mv_option_values *given, mv_error *error);

bool mv_resume_has_same_steps(const mv_stored_options *kept, const mv_settings *settings);

#endif
