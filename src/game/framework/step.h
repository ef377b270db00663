/* One step of edition 2019, the game of the Mario AI Framework. It shares the state with the older
 * editions, and no rules. */
#ifndef MV_GAME_FRAMEWORK_STEP_H
#define MV_GAME_FRAMEWORK_STEP_H

#include "game/framework/grid.h"
#include "game/state.h"

enum {
    MV_FRAMEWORK_PAUSE = 9,       /* steps, after a change of mode */
    MV_FRAMEWORK_FALL_DEPTH = 32, /* how far below the grid a body is lost */
    MV_MOST_EVENTS = 1024,
    MV_MOST_CHANGES = 256,
};

typedef enum mv_event {
    MV_EVENT_JUMP,
    MV_EVENT_LAND,
    MV_EVENT_COLLECT,
    MV_EVENT_MUSHROOM,
    MV_EVENT_FLOWER,
    MV_EVENT_BUMP_BLOCK,
    MV_EVENT_BUMP_BRICK,
    MV_EVENT_KICK,
    MV_EVENT_STOMP_KILL,
    MV_EVENT_FIRE_KILL,
    MV_EVENT_SHELL_KILL,
    MV_EVENT_FALL_KILL,
    MV_EVENT_HURT,
    MV_EVENT_WIN,
    MV_EVENT_LOSE,
    MV_EVENT_KINDS,
} mv_event;

typedef struct mv_tile_change {
    int16_t x;
    uint8_t row, before, after;
} mv_tile_change;

/* What happened in a step, in order. A step that would overfill it ends in MV_OVERFULL. */
typedef struct mv_step_log {
    int event_count, change_count;
    uint8_t events[MV_MOST_EVENTS];
    mv_tile_change changes[MV_MOST_CHANGES];
} mv_step_log;

/* Advances a running state, and writes the log anew. */
void mv_framework_step(mv_state *state, mv_tall_terrain terrain, mv_keys keys, mv_step_log *log);

/* The framework counts milliseconds. */
static inline int mv_framework_timer(int seconds)
{
    return (1000 * seconds + MV_FRAMEWORK_STEP_MS - 1) / MV_FRAMEWORK_STEP_MS;
}

const char *mv_event_name(mv_event event);

#endif
