/* What the rules of v1 to v3 may ask and do. Each of those is compiled in. */
#ifndef MV_GENOME_VOCABULARY_H
#define MV_GENOME_VOCABULARY_H

#include "genome/encoding.h"

typedef struct mv_action {
    const char *name;
    const char *phrase;
} mv_action;

struct mv_vocabulary {
    int condition_count;
    const mv_condition *conditions;
    int action_count;
    const mv_action *actions; /* NULL where an action is a set of keys */
    int default_action;       /* with no match; MV_DONT_CARE repeats the last keys */
    bool needs_header;
    bool senses_alone;      /* sense() needs neither the workspace nor the memory */
    const char *hand_coded; /* in the text format */

    size_t memory_size;    /* kept from step to step */
    size_t workspace_size; /* zeroed at first; carries nothing that a decision depends on */
    mv_situation (*sense)(void *workspace, void *memory, const mv_observation *seen);
    mv_keys (*act)(void *workspace, void *memory, const mv_observation *seen, int action);
    /* May be NULL. */
    void (*explain)(const void *workspace, const void *memory, mv_route *route);
};

#endif
