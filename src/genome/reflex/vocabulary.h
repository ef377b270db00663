/* What reflex rules may sense and do, and which wins where several match. */
#ifndef MV_GENOME_REFLEX_VOCABULARY_H
#define MV_GENOME_REFLEX_VOCABULARY_H

#include "genome/encoding.h"

/* An action is a set of keys, or one of the 16 without speed plus MV_SHOOT. */
enum { MV_SHOOT = 32, MV_REFLEX_ACTIONS = 48, MV_NOT_BUILT_IN = -1 };
/* After those come the hybrid's: each of the planner's 7 actions, with 32, 64 ... 32768 nodes. */
enum {
    MV_FEWEST_NODES = 32,
    MV_BUDGETS = 11,
    MV_HYBRID_ACTIONS = MV_REFLEX_ACTIONS + 7 * MV_BUDGETS
};

static inline bool mv_action_plans(int action)
{
    return action >= MV_REFLEX_ACTIONS;
}

/* An mv_v3_action. */
static inline int mv_action_aim(int action)
{
    return (action - MV_REFLEX_ACTIONS) / MV_BUDGETS;
}

static inline int mv_action_budget(int action)
{
    return MV_FEWEST_NODES << (action - MV_REFLEX_ACTIONS) % MV_BUDGETS;
}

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
    uint8_t actions[MV_HYBRID_ACTIONS]; /* those that evolution draws; a written rule may use any */
    bool most_conditions_win;
};

#define MV_BUILT_IN_ORIGIN "built-in"

/* Whether it has an action or a sensor of the planner. */
bool mv_vocabulary_is_hybrid(const mv_reflex_vocabulary *vocabulary);

/* As a run file keeps it. */
void mv_vocabulary_write(const mv_reflex_vocabulary *vocabulary, FILE *file);

/* Refuses an unknown name, and suggests the nearest. */
mv_status mv_vocabulary_find(const mv_reflex_vocabulary *vocabulary, const char *name, int *sensor,
                             mv_error *error);
/* Refuses a vocabulary that has a sensor which is only described. */
mv_status mv_vocabulary_check_playable(const mv_reflex_vocabulary *vocabulary, mv_error *error);

/* Such as "right jump shoot", or "leap 512 nodes". */
const char *mv_reflex_action_name(int action);
/* Reads such words in any order, and cuts the text up. */
mv_status mv_reflex_action_parse(char *text, int *action, mv_error *error);
/* Reads "first" or "most-conditions". */
mv_status mv_order_parse(const char *text, bool *most_conditions_win, mv_error *error);

#endif
