/* What happens when bodies meet. */
#ifndef MV_GAME_CONTACT_H
#define MV_GAME_CONTACT_H

#include "game/step.h"

enum { MV_LONGEST_REACH = 16, MV_SHIELD_AFTER_HURT = 32 };

/* Lets each listed actor touch Mario. */
void mv_contact_touch(mv_step *step);
/* Lets the armed shells, then the armed fireballs, hit the listed actors. */
void mv_contact_hit(mv_step *step);

#endif
