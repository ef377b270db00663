/* How the candidates of a race stand against its incumbent, and what follows from that. */
#ifndef MV_SEARCH_RACE_STANDINGS_H
#define MV_SEARCH_RACE_STANDINGS_H

#include "search/race/edit.h"

typedef struct mv_candidate {
    mv_edit edit;
    /* Of its differences from the incumbent, episode by episode. The sum is net of its size's
     * price. */
    double sum, squares;
    double credit; /* from before the incumbent last changed; it ranks, but cannot win */
    double rank;
    int number;
} mv_candidate;

typedef struct mv_standings {
    mv_editor incumbent;
    mv_rule *rules;      /* the incumbent's own */
    double cost_of_loss; /* roughly */
    int count;
    mv_candidate *of;
} mv_standings;

/* What a round can show: a lead that is beyond doubt, one that is likely, or the truth. */
typedef enum mv_round_kind { MV_EARLY_ROUND, MV_LAST_ROUND, MV_EXACT_ROUND } mv_round_kind;

/* A winner may only have made the list smaller. */
typedef enum mv_verdict { MV_NO_WINNER, MV_TIDIER, MV_GAIN } mv_verdict;

/* Drops edits that do not fit, change nothing, or equal another. */
void mv_standings_tidy(mv_standings *standings);
/* Once a round's differences are added, and with the price of a rule or a condition over its
 * episodes. It makes the winner, if any, part of the incumbent, and drops the worse half. */
mv_verdict mv_standings_judge(mv_standings *standings, mv_round_kind kind, double size_price);

#endif
