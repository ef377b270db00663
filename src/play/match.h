/* A match: a list of rules, the incumbent, and edits of it, the candidates, on one level.
 *
 * The incumbent plays alone, and a candidate takes a copy of the world at the first step where it
 * would act otherwise. All lists of an encoding sense and remember alike, so each outcome is the
 * one that its list would have had by itself. */
#ifndef MV_PLAY_MATCH_H
#define MV_PLAY_MATCH_H

#include "genome/rule.h"
#include "play/player.h"

typedef struct mv_match mv_match;

typedef struct mv_match_result {
    int candidate;
    mv_outcome outcome;
    int64_t nodes;
} mv_match_result;

typedef struct mv_match_results {
    mv_match_result incumbent;
    int count;
    const mv_match_result *of; /* the candidates that acted otherwise; the rest fared as it did */
} mv_match_results;

/* Borrows all that it is given. Call mv_match_free() whether or not this fails. */
mv_status mv_match_new(mv_player *player, const mv_rule *rules, int rule_count,
                       const mv_edit *edits, int edit_count, mv_match **match, mv_error *error);
void mv_match_free(mv_match *match);

/* The results last until the next play. The candidates' own steps are added to the player's sums,
 * and so are the incumbent's unless it `is_repeat`: another match has counted them. */
mv_status mv_match_play(mv_match *match, int level, int32_t level_seed, bool is_repeat,
                        mv_match_results *results, mv_error *error);

#endif
