/* A sweep keeps what each cell's vocabulary came to, so that later runs have the same sensors
 * whatever has become of its file and its plug-ins. */
#ifndef MV_SWEEP_VOCABULARIES_H
#define MV_SWEEP_VOCABULARIES_H

#include "sweep/sweep.h"

/* Puts the kept vocabulary, if there is one, among a cell's options. The caller frees `*text`. */
mv_status mv_sweep_recall_vocabulary(const mv_sweep *s, mv_option_values *values, char **text,
                                     mv_error *error);
/* Resolves a cell's options with that vocabulary, and checks that it can be played. Call
 * mv_settings_free() whether or not this fails. */
mv_status mv_sweep_resolve(const mv_sweep *s, mv_option_values values, mv_settings *settings,
                           mv_error *error);
/* Writes those of the wanted runs that the folder lacks. */
mv_status mv_sweep_keep_vocabularies(const mv_sweep *s, mv_error *error);

#endif
