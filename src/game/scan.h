/* The scan of the columns round the camera, which wakes spawn points and fires cannons. */
#ifndef MV_GAME_SCAN_H
#define MV_GAME_SCAN_H

#include "game/step.h"

enum { MV_SCREEN_WIDTH = 320, MV_SCREEN_HEIGHT = 240 };

/* `camera` is the x of the screen's left edge. */
void mv_scan(mv_step *step, float camera);

#endif
