/* Noticing that an episode repeats itself, so that it can skip to its last steps.
 *
 * A step follows from the state, the terrain and the keys, and a timeless agent's keys from those
 * and its memory. So if all three are as they were p steps ago, they will be so every p steps until
 * the timer runs out. Three parts of the state may differ all the same:
 *
 * - The timer is read only when it reaches 0.
 * - The clock is read only by cannons. It may differ by a multiple of their period, or by anything
 *   if no scan in the p steps covered a cannon.
 * - A standing body's vy shrinks at every step. But the body's y is 1 above a row's top, so any vy
 *   in (0, 0.5] probes the same cells. While those hold it up, vy moves nothing and stays in that
 *   range, and nothing else reads more than its sign. So vy may differ within that range for a body
 *   that stood through all p steps. */
#ifndef MV_PLAY_CYCLE_H
#define MV_PLAY_CYCLE_H

#include "game/world.h"

enum { MV_CYCLE_MARKS = 16 };

/* Sums over an episode's steps, which grow by as much in every round of a cycle. */
typedef struct mv_tally {
    int32_t jumps, air_steps;
    int64_t height, nodes;
} mv_tally;

/* Each step is compared with a few earlier ones, the marks. When they are used up without a match,
 * marking starts again at twice the spacing, so a cycle of any length is found in time. */
typedef struct mv_cycle_finder {
    mv_world *world;
    const void *memory; /* the agent's */
    size_t memory_size;
    float furthest;
    int mark_count;
    int spacing;
    int mark_at;                     /* the timer's value at the next mark */
    int mario_aloft_at;              /* and when Mario was last off the ground */
    int scanned_from, scanned_to;    /* since the first mark */
    uint32_t prints[MV_CYCLE_MARKS]; /* a digest of each, to rule most out at once */
    mv_tally *tally, *tallies;       /* the episode's, and that at each mark */
    mv_state *marks;
    char *memories;
} mv_cycle_finder;

/* The room that a finder borrows, aligned as malloc() does. */
size_t mv_cycle_room_size(size_t memory_size);
mv_cycle_finder mv_cycle_finder_start(void *room, mv_world *world, const void *memory,
                                      size_t memory_size, mv_tally *tally);

/* Call it after every step. Once it has skipped, it returns true and has no more to do. */
bool mv_cycle_finder_skip(mv_cycle_finder *finder, int *steps_skipped);

#endif
