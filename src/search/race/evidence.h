/* How well conditions tell the moments before losses from calm ones. A stretch of play is a word
 * with a bit for each step, so a rule is tried on all of them in a few hundred instructions. */
#ifndef MV_SEARCH_RACE_EVIDENCE_H
#define MV_SEARCH_RACE_EVIDENCE_H

#include "play/losses.h"

enum { MV_STRETCHES = MV_MOST_LOSSES + MV_MOST_CALM };

/* A set of steps: those of the losses, and then the calm ones. */
typedef struct mv_steps {
    uint32_t of[MV_STRETCHES];
} mv_steps;

typedef struct mv_evidence {
    const mv_encoding *encoding;
    mv_experience experience;
    mv_steps *below[MV_MAX_SENSORS]; /* for each reading and one more, the steps with a lower one */
} mv_evidence;

/* Call mv_evidence_free() whether or not this fails. */
bool mv_evidence_init(mv_evidence *evidence, const mv_encoding *encoding);
void mv_evidence_free(mv_evidence *evidence);
/* Call it once the experience is gathered. */
void mv_evidence_index(mv_evidence *evidence);

/* All calm steps, and those of losses that are about as long before the end as the given one. */
mv_steps mv_steps_like(int steps_before_loss);
void mv_steps_narrow(const mv_evidence *evidence, mv_steps *steps, mv_interval condition);
/* High where many losses and few calm stretches have one of the steps that meets the condition. */
double mv_evidence_for(const mv_evidence *evidence, const mv_steps *steps, mv_interval condition);

#endif
