/* How well conditions tell the steps before losses from safe ones. */
#ifndef MV_SEARCH_RACE_EVIDENCE_H
#define MV_SEARCH_RACE_EVIDENCE_H

#include "play/trace.h"

enum { MV_LOSS_TRACES = 128, MV_SAFE_TRACES = 256, MV_TRACES = MV_LOSS_TRACES + MV_SAFE_TRACES };
/* A trace's kind. With no loss to learn from, the end of an episode that went well stands in. */
enum { MV_SAFE_TRACE, MV_LOSS_TRACE, MV_STAND_IN_TRACE };

typedef struct mv_evidence {
    int loss_count, count;
    const mv_episode_trace *traces[MV_TRACES]; /* the losses first */
} mv_evidence;

/* Borrows `count` traces that lie end to end. */
void mv_evidence_init(mv_evidence *evidence, const mv_encoding *encoding, const void *traces,
                      int count);
/* At how many of the traces' steps a row fired. */
int mv_evidence_firings(const mv_evidence *evidence, int row);

/* Sixteen steps are held against a condition at once. */
typedef uint8_t mv_lanes __attribute__((vector_size(16)));

/* A set of steps: for each trace that has any, a byte of ones for each. */
typedef struct mv_steps {
    int loss_count, count;
    const mv_episode_trace *traces[MV_TRACES];
    mv_lanes of[MV_TRACES][MV_TRACE_STEPS / sizeof(mv_lanes)];
} mv_steps;

/* All safe steps, and those of losses that are about as long before the end as the given one. */
void mv_steps_like(const mv_evidence *evidence, int steps_before_loss, mv_steps *steps);
void mv_steps_narrow(mv_steps *steps, mv_interval condition);
/* High where many losses and few safe traces have one of the steps that meets the condition. */
double mv_evidence_for(const mv_steps *steps, mv_interval condition);

#endif
