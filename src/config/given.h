/* Options as they were typed. */
#ifndef MV_CONFIG_GIVEN_H
#define MV_CONFIG_GIVEN_H

#include "config/options.h"
#include "config/settings.h"

/* Borrows its texts. Starts as {0}. */
typedef struct mv_option_values {
    struct mv_option_value {
        const char *text;     /* NULL if the option was left out */
        const char *file;     /* NULL for the command line */
        int line;             /* 0 where the file has no lines */
        const char *contents; /* what a list of seeds came to, since a pipe can be read only once */
    } of[OPTION_COUNT];
    /* They are those of a run or a sweep that exists. Unless they hold --defaults, what they
     * leave out means what it did in the first release. */
    bool are_settled;
    bool skip_vocabulary; /* for a caller that plays nothing, and may lack its file and plug-ins */
    bool skip_levels;     /* the same for its levels */
    const mv_level_list *levels; /* borrowed: what the options came to, if that is known */
    mv_warning_callback *warn;   /* hears of levels that are read; may be NULL */
    void *warn_context;
} mv_option_values;

#endif
