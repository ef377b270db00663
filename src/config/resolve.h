/* From options as they were typed to settings that were checked. */
#ifndef MV_CONFIG_RESOLVE_H
#define MV_CONFIG_RESOLVE_H

#include "config/options.h"
#include "config/settings.h"

/* Borrows its texts. Starts as {0}. */
typedef struct mv_option_values {
    struct mv_option_value {
        const char *text;     /* NULL if the option was left out */
        const char *file;     /* NULL for the command line */
        int line;             /* 0 where the file has no lines */
        mv_source warnings;   /* who hears of a file that it names */
        const char *contents; /* what a list of seeds came to, since a pipe can be read only once */
    } of[OPTION_COUNT];
    /* They are those of a run or a sweep that exists. Unless they hold --defaults, what they
     * leave out means what it did in the first release. */
    bool are_settled;
    bool skip_vocabulary; /* for a caller that plays nothing, and may lack its file and plug-ins */
    bool skip_levels;     /* the same for its levels */
    const mv_level_list *levels; /* borrowed: what the options came to, if that is known */
} mv_option_values;

/* Fills in what `values` leaves out. A budget of any sort stands in for all. */
void mv_option_values_fall_back(mv_option_values *values, const mv_option_values *lower);

/* Passes the status on, and puts the value's file and line before the message of a failure. */
mv_status mv_settings_blame(const struct mv_option_value *value, mv_status status, mv_error *error);
/* Checks one value, and gives the spelling that all its spellings share, for the caller to free. */
mv_status mv_settings_canonical(mv_option_id id, const struct mv_option_value *value, char **text,
                                mv_error *error);

/* Parses the values and fills in the defaults. Call mv_settings_free() whether or not this fails.
 */
mv_status mv_settings_resolve(const mv_option_values *values, mv_settings *s, mv_error *error);
/* The same, and checks that the options make an experiment. Draws a seed if none is given. */
mv_status mv_settings_resolve_experiment(const mv_option_values *values, mv_settings *s,
                                         mv_error *error);

/* The MV_USES_ bits of the genome and the strategy; all, if those values are faulty. */
unsigned mv_option_values_use(const mv_option_values *values);
/* Whether the genome and the strategy have a use for the option. */
bool mv_settings_uses(const mv_settings *s, mv_option_id id);

mv_status mv_draw_seed(int64_t *seed, mv_error *error);

#endif
