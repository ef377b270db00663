/* What reflex rules may sense and do, and which wins where several match. */
#ifndef MV_GENOME_REFLEX_VOCABULARY_H
#define MV_GENOME_REFLEX_VOCABULARY_H

#include "genome/encoding.h"

/* An action is a set of keys, or one of the 16 without speed plus MV_SHOOT. */
enum { MV_SHOOT = 32, MV_REFLEX_ACTIONS = 48, MV_NOT_BUILT_IN = -1, MV_DEFINED = -2 };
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

static inline bool mv_sensor_is_planners(int built_in)
{
    return built_in >= MV_BUILT_IN_SENSORS && built_in < MV_HYBRID_SENSORS;
}

static inline bool mv_sensor_is_outlook(int built_in)
{
    return built_in >= MV_HYBRID_SENSORS && built_in < MV_OUTLOOK_SENSORS;
}

enum { MV_MOST_TERMS = 6 };

typedef struct mv_term {
    int factor;
    bool is_built_in;
    int sensor; /* its index among those, or else in the vocabulary */
} mv_term;

/* A sensor that is a sum of others. Its sentence is the sum, as it is written. */
typedef struct mv_definition {
    int constant, count;
    mv_term terms[MV_MOST_TERMS];
} mv_definition;

struct mv_reflex_vocabulary {
    int sensor_count;
    mv_sensor sensors[MV_MAX_KNOWN_SENSORS];
    struct {
        int built_in; /* its index among those, MV_NOT_BUILT_IN for a plug-in's, or MV_DEFINED */
        uint64_t plugin_hash;
    } origins[MV_MAX_KNOWN_SENSORS];
    int action_count;
    uint8_t actions[MV_HYBRID_ACTIONS]; /* those that evolution draws; a written rule may use any */
    bool most_conditions_win;
    bool has_moves; /* timed ones, for which its rules have more genes */

    /* mv_vocabulary_complete() and mv_definition_compile() work these out. */
    int in_place; /* the first sensors, which are the built-in ones in their own order */
    /* A bit for each sensor. The lazy ones are the outlook's and the defined ones. The cheap ones
     * are the other built-in ones, of which some are out of place. */
    uint64_t lazy, of_plugins, cheap, out_of_place;
    bool keeps_outlook;
    mv_definition definitions[MV_MAX_SENSORS];
};

void mv_vocabulary_complete(mv_reflex_vocabulary *vocabulary);

#define MV_BUILT_IN_ORIGIN "built-in"
#define MV_DEFINED_ORIGIN "defined"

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
