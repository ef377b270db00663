/* Making edits to a list of rules: those that answer a loss, and blind ones. */
#ifndef MV_SEARCH_RACE_EDIT_H
#define MV_SEARCH_RACE_EDIT_H

#include "search/race/evidence.h"

/* A list of rules, and what is known of its play. */
typedef struct mv_editor {
    const mv_encoding *encoding;
    int capacity;
    mv_keys allowed_keys;
    const gsl_rng *rng;
    int count;
    const mv_rule *rules;
    const mv_evidence *evidence; /* only edits for a loss need it */
} mv_editor;

/* Makes the rules act otherwise at one step of the loss. */
mv_edit mv_edit_for_loss(const mv_editor *editor, const mv_episode_trace *loss);
/* Deletes, moves or re-aims a rule; or drops or shifts a bound. The list must hold a rule. */
mv_edit mv_edit_blindly(const mv_editor *editor);

/* Whether the list would have room for the result, and would still hold a rule. */
bool mv_edit_fits(const mv_editor *editor, const mv_edit *edit);
/* The change in mv_rules_size(). */
int mv_edit_growth(const mv_editor *editor, const mv_edit *edit);
/* Renumbers an edit for the list that another has made. False if both took out the same rule. */
bool mv_edit_follow(mv_edit *edit, const mv_edit *made);

#endif
