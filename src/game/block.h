/* The tiles that react to being touched. */
#ifndef MV_GAME_BLOCK_H
#define MV_GAME_BLOCK_H

#include "game/step.h"

void mv_coin_collect(mv_step *step, int x, int row);
/* A hard bump breaks a plain brick. */
void mv_block_bump(mv_step *step, int x, int row, bool hard);

#endif
