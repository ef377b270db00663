/* Sensing by a reflex vocabulary, and pressing its actions' keys: all of an agent but its choice.
 */
#ifndef MV_GENOME_REFLEX_BODY_H
#define MV_GENOME_REFLEX_BODY_H

#include "genome/reflex/vocabulary.h"
#include "planner/outlook.h"
#include "sensor/sense.h"

/* What one agent works with during a step. It carries nothing from one step to the next. */
typedef struct mv_reflex_body {
    const mv_reflex_vocabulary *vocabulary;
    uint64_t unread;      /* a bit for each sensor that has yet to be worked out */
    mv_readings readings; /* by the vocabulary's numbers */
    mv_sensing built_in;  /* the caller fills in the planner's readings and move_steps */
    mv_outlook outlook;
} mv_reflex_body;

void mv_body_init(mv_reflex_body *body, const mv_reflex_vocabulary *vocabulary);
/* The start of the agent's memory is the body's. The size is a multiple of any alignment. */
size_t mv_body_memory_size(const mv_reflex_vocabulary *vocabulary);
bool mv_body_is_timeless(const mv_reflex_vocabulary *vocabulary);

/* Call it once at every step. It reads only the plug-ins' sensors. */
void mv_body_update(mv_reflex_body *body, void *memory, const mv_observation *seen);
uint8_t mv_body_work_out(mv_reflex_body *body, int sensor);

// NOLINTNEXTLINE(misc-no-recursion): a definition uses only sensors that come before it
static inline uint8_t mv_body_read(mv_reflex_body *body, int sensor)
{
    return body->unread >> sensor & 1 ? mv_body_work_out(body, sensor) : body->readings.of[sensor];
}

/* All but the vocabulary's lazy ones. */
const mv_readings *mv_body_read_cheap(mv_reflex_body *body);
const mv_readings *mv_body_read_all(mv_reflex_body *body);

/* The keys for an action that does not plan, or for MV_DONT_CARE. */
mv_keys mv_body_press(void *memory, const mv_observation *seen, int action);
/* For keys that were chosen otherwise. */
void mv_body_note_keys(void *memory, mv_keys keys);

#endif
