/* The situations in which an episode can be lost, and the moment that decides each. */
#ifndef MV_STUDY_SITUATIONS_H
#define MV_STUDY_SITUATIONS_H

#include "study/steps.h"

/* Pits by their width, stalls by what is ahead, and enemies by how he meets them. */
enum { MV_PIT_KINDS = 3, MV_STALL_KINDS = 3, MV_MEETING_KINDS = 3 };
enum { MV_FIRST_STALL = MV_PIT_KINDS, MV_FIRST_MEETING = MV_FIRST_STALL + MV_STALL_KINDS };
enum { MV_HAZARDS = MV_FIRST_MEETING + MV_MEETING_KINDS };
/* A situation is a hazard, and for a meeting also the enemy that killed him. */
enum { MV_SITUATIONS = MV_FIRST_MEETING + MV_MEETING_KINDS * (MV_ENDINGS - MV_FELL - 1) };

typedef struct mv_moment {
    int situation, step;
} mv_moment;

/* Of a lost episode that has steps. */
mv_moment mv_moment_of_loss(const mv_step_list *steps);
/* The hazard that he came through from this step on, or -1. */
int mv_hazard_passed_at(const mv_step_list *steps, int step);

int mv_hazard_of(int situation);
void mv_situation_write(int situation, FILE *file);
/* Such as "at the take-off". */
const char *mv_moment_name(int situation);

#endif
