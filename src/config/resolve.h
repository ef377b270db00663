/* From options as they were typed to settings that were checked. */
#ifndef MV_CONFIG_RESOLVE_H
#define MV_CONFIG_RESOLVE_H

#include "config/given.h"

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
