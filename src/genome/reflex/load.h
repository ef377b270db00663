/* Making a reflex encoding: from options, a vocabulary file, a run file, or another rank. */
#ifndef MV_GENOME_REFLEX_LOAD_H
#define MV_GENOME_REFLEX_LOAD_H

#include "genome/reflex/vocabulary.h"

/* What the options say. Each may be NULL. */
typedef struct mv_vocabulary_request {
    const char *path;   /* of a vocabulary file; without one, all sensors that there are */
    const char *stored; /* a run file's text, which stands for all but the plug-ins */
    const char *sensors, *without_sensors;
    const char *plugins;
    bool most_conditions_win;
    bool is_hybrid;     /* where no file or text says what there is */
    const char *source; /* of `stored`, for messages */
} mv_vocabulary_request;

/* The caller holds the encoding. A stored sensor whose plug-in is not named is only described:
 * rules over it can be printed, but not played. */
mv_status mv_vocabulary_load(const mv_vocabulary_request *request, const mv_encoding **encoding,
                             mv_error *error);

/* For a rule file, whose rules say what its vocabulary is. It begins with all sensors that there
 * are; pass the extension to mv_extension_hand_over() whether or not that fails. */
mv_status mv_vocabulary_begin(const char *plugins, mv_extension **extension, mv_error *error);
/* Adds the sensor that a line defines, which borrows from the line. */
mv_status mv_vocabulary_define(mv_reflex_vocabulary *vocabulary, char *line, mv_error *error);
/* Leaves out the groups of sensors that are not wanted, and gives each that stays its new number.
 */
void mv_vocabulary_narrow(mv_reflex_vocabulary *vocabulary, bool is_hybrid, bool has_outlook,
                          uint8_t *numbers);
/* The first half of that: it fills in the extension's vocabulary. */
mv_status mv_vocabulary_fulfil(const mv_vocabulary_request *request, mv_extension *e,
                               mv_error *error);

/* What mv_vocabulary_write() gives for a reflex encoding: the same for all ways to ask for it. */
const char *mv_vocabulary_text(const mv_encoding *encoding);

/* For any encoding that was made at run time. */
mv_status mv_encoding_from_recipe(const char *recipe, size_t size, const mv_encoding **encoding,
                                  mv_error *error);

#endif
