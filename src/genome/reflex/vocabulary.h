/* What reflex rules may sense and do, and which wins where several match. */
#ifndef MV_GENOME_REFLEX_VOCABULARY_H
#define MV_GENOME_REFLEX_VOCABULARY_H

#include "genome/encoding.h"

/* An action is a set of keys, or one of the 16 without speed plus MV_SHOOT. */
enum { MV_SHOOT = 32, MV_REFLEX_ACTIONS = 48, MV_NOT_BUILT_IN = -1 };
/* A vocabulary has up to MV_MAX_SENSORS, but is narrowed down from all that there are. */
enum { MV_MAX_KNOWN_SENSORS = 256 };

struct mv_reflex_vocabulary {
    int sensor_count;
    mv_sensor sensors[MV_MAX_KNOWN_SENSORS];
    struct {
        int built_in; /* its index among those, or MV_NOT_BUILT_IN */
        uint64_t plugin_hash;
    } origins[MV_MAX_KNOWN_SENSORS];
    int action_count;
    uint8_t actions[MV_REFLEX_ACTIONS]; /* those that evolution draws; a written rule may use any */
    bool most_conditions_win;
};

#define MV_BUILT_IN_ORIGIN "built-in"

/* As a run file keeps it. */
void mv_vocabulary_write(const mv_reflex_vocabulary *vocabulary, FILE *file);

/* Refuses an unknown name, and suggests the nearest. */
mv_status mv_vocabulary_find(const mv_reflex_vocabulary *vocabulary, const char *name, int *sensor,
                             mv_error *error);
/* Refuses a vocabulary that has a sensor which is only described. */
mv_status mv_vocabulary_check_playable(const mv_reflex_vocabulary *vocabulary, mv_error *error);

/* Such as "right jump shoot". */
const char *mv_reflex_action_name(int action);
/* Reads such words in any order, and cuts the text up. */
mv_status mv_reflex_action_parse(char *text, int *action, mv_error *error);
/* Reads "first" or "most-conditions". */
mv_status mv_order_parse(const char *text, bool *most_conditions_win, mv_error *error);

#endif
