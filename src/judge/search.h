/* A search for a win, over copies of the real game's state. It is weighted A*, which merges states
 * that look alike, so that its failure proves nothing. */
#ifndef MV_JUDGE_SEARCH_H
#define MV_JUDGE_SEARCH_H

#include "game/world.h"
#include "parallel/map.h"

/* Each pass starts anew. The first is quick and wins most levels; the others look closer. */
enum { MV_SEARCH_PASSES = 4 };

/* The best play of all passes so far. */
typedef struct mv_attempt {
    uint8_t *keys; /* the caller's, with room for `most_keys` */
    int most_keys, key_count;
    float furthest;
    bool is_won;
    int nodes;
    int spent; /* of the budget: a node among many actors counts as several */
} mv_attempt;

/* The passes together spend no more than the budget. The watch may be NULL. */
mv_status mv_search_pass(const mv_world *start, int pass, int budget, mv_attempt *attempt,
                         mv_watch *watch, mv_error *error);

#endif
