/* The merged view of a world that is looked at after every step. A level is kept by column and a
 * view by row, so each column is turned once, as it comes into view. */
#ifndef MV_GAME_WINDOW_H
#define MV_GAME_WINDOW_H

#include "game/world.h"

enum { MV_WINDOW_COLUMNS = 64 };

/* Set `end` to `first` for a new world. */
typedef struct mv_window {
    int left;       /* the level's column at index 0 */
    int first, end; /* the columns that are filled in */
    int32_t terrain_changes;
    int8_t scene[MV_ROWS][MV_WINDOW_COLUMNS];
} mv_window;

/* Gives what mv_see_merged() does. */
void mv_window_look(mv_window *window, const mv_observation *seen, mv_grid grid);

#endif
