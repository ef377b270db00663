/* Any agent's episode, step by step, with what the built-in sensors read. */
#ifndef MV_STUDY_STEPS_H
#define MV_STUDY_STEPS_H

#include "genome/reflex/vocabulary.h"
#include "play/player.h"

/* One decision. */
typedef struct mv_step_record {
    mv_readings readings; /* the observer's */
    mv_readings own;      /* the agent's, if it has any */
    float x, y;
    int rule; /* the row that it obeyed, or MV_NO_RULE */
    mv_keys keys;
} mv_step_record;

/* Starts as {0} but for the first two, and may record again and again. The caller frees `of`. */
typedef struct mv_step_list {
    const mv_genome *genome;
    const mv_reflex_vocabulary *observer;
    int count, capacity;
    mv_step_record *of;
    mv_outcome outcome;
} mv_step_list;

/* The vocabulary of an observer. Its first sensors are the built-in ones, in their own order. */
mv_status mv_observer_load(const mv_encoding **encoding, mv_error *error);

mv_status mv_steps_record(mv_step_list *steps, mv_player *player, int level, int32_t level_seed,
                          mv_error *error);
void mv_steps_write_csv(const mv_step_list *steps, FILE *file);

#endif
