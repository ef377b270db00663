/* Small changes to a list of rules: those that answer a loss, and blind ones. */
#ifndef MV_SEARCH_RACE_EDIT_H
#define MV_SEARCH_RACE_EDIT_H

#include "genome/operators.h"
#include "search/race/evidence.h"

enum { MV_NOWHERE = -1 };

/* Takes one rule out, puts one in, or both. Places are those of the list before the edit. */
typedef struct mv_edit {
    int removes, inserts_at; /* or MV_NOWHERE */
    mv_rule rule;
} mv_edit;

/* A list of rules, and what is known of its play. */
typedef struct mv_editor {
    const mv_encoding *encoding;
    int capacity;
    mv_keys allowed_keys;
    const gsl_rng *rng;
    int count;
    mv_rule rules[MV_MAX_RULES];
    mv_evidence evidence;
} mv_editor;

/* Makes the rules act otherwise at one moment of the loss. */
mv_edit mv_edit_for_loss(const mv_editor *editor, const mv_stretch *loss);
/* Deletes, moves or re-aims a rule; or drops or shifts a bound. */
mv_edit mv_edit_blindly(const mv_editor *editor);

/* Whether the list would have room for the result, and would still hold a rule. */
bool mv_edit_fits(const mv_editor *editor, const mv_edit *edit);
/* The change in mv_rules_size(). */
int mv_edit_growth(const mv_editor *editor, const mv_edit *edit);
/* Fills `rules`, which may be the editor's own, and returns their number. */
int mv_edit_apply(const mv_editor *editor, const mv_edit *edit, mv_rule *rules);
/* Renumbers an edit for the list that another has made. False if both took out the same rule. */
bool mv_edit_follow(mv_edit *edit, const mv_edit *made);

#endif
