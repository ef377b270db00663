/* All that moves in an episode, as one flat value. No struct here has padding, so that equal
 * states are equal bytes. */
#ifndef MV_GAME_STATE_H
#define MV_GAME_STATE_H

#include <float.h>

#include "game/terrain.h"

_Static_assert(FLT_EVAL_METHOD == 0, "the game rounds to binary32 after every operation");
#ifdef __FAST_MATH__
#error "-ffast-math changes the game"
#endif

enum { MV_STEPS_PER_SECOND = 15, MV_CANNON_PERIOD = 100, MV_NO_SPAWN = -1 };
enum { MV_FRAMEWORK_STEP_MS = 30 };

/* The position is the middle of the feet. */
typedef struct mv_body {
    float x, y, vx, vy;
} mv_body;

typedef struct mv_mario {
    mv_body body;
    int8_t facing;  /* -1 or 1 */
    int8_t jump;    /* steps of thrust left; negative in a wall jump */
    int8_t push;    /* vx during a wall jump */
    uint8_t shield; /* steps for which he cannot be hurt */
    uint8_t mode;   /* an mv_mode */
    bool on_ground, was_on_ground, ducking, sliding, may_jump, may_shoot, carrying;
} mv_mario;

typedef enum mv_life {
    MV_ALIVE,
    MV_SQUASHED, /* dying where it was stomped */
    MV_TUMBLING, /* dying, and falling through everything */
    MV_SPENT,    /* a fireball that has hit something */
} mv_life;

typedef enum mv_grip {
    MV_FREE,
    MV_CARRIED,  /* the shell that follows Mario */
    MV_STRANDED, /* a shell left hanging where it was when he picked up another */
} mv_grip;

typedef struct mv_actor {
    mv_body body;
    int16_t noted_x, noted_y; /* its cell before its latest move: where agents see it */
    int16_t spawn_x;          /* its spawn point's column, or MV_NO_SPAWN */
    uint16_t moves_stood;     /* on the ground, in a row; 0 in the air */
    int8_t spawn_y;
    uint8_t kind;    /* an mv_kind */
    uint8_t life;    /* an mv_life */
    int8_t facing;   /* 0 for a resting shell */
    uint8_t counter; /* moves left to die in, a plant's wait, or a power-up's age */
    uint8_t grip;    /* an mv_grip */
    bool winged;
    bool leaving; /* off the list at the end of this step */
} mv_actor;

typedef enum mv_phase {
    MV_RUNNING,
    MV_ENDED,
    MV_OVERFULL, /* more than MV_MAX_ACTORS were needed, so the game could not go on */
} mv_phase;

/* What only edition 2019 has. It is all zeros in the others. */
typedef struct mv_framework_state {
    uint32_t scanned_rows; /* of the latest scan, a bit for each */
    int8_t extra_rows;     /* the level's, less MV_ROWS */
    uint8_t pause;         /* steps for which everything stands still */
    uint8_t mario_height;  /* which follows his mode only when he moves */
    bool has_jumped;       /* since he last landed */
} mv_framework_state;

typedef struct mv_state {
    int32_t timer; /* steps left */
    int32_t clock; /* steps made while not paused */
    mv_mario mario;
    int32_t coins;
    mv_kills kills;
    int32_t terrain_changes;
    int16_t scanned_from, scanned_to; /* the columns of the latest scan */
    int16_t edition, length, exit_x;
    int8_t exit_y;
    bool is_drawn;  /* not generated: its exit is a line, and its terrain may be anything */
    uint8_t phase;  /* an mv_phase */
    uint8_t ending; /* an mv_ending, once ended */
    bool creatures, paused;
    mv_framework_state framework;
    int32_t actor_count;
    mv_actor actors[MV_MAX_ACTORS];
} mv_state;

/* The leading bytes that are in use. Copying these clones the state. */
static inline size_t mv_state_size(const mv_state *state)
{
    return offsetof(mv_state, actors) + (size_t)state->actor_count * sizeof(mv_actor);
}

/* So many steps, in whole game seconds. */
static inline int mv_seconds_of(int steps, int edition)
{
    return edition == MV_EDITION_2019 ? (int)((int64_t)steps * MV_FRAMEWORK_STEP_MS / 1000)
                                      : steps / MV_STEPS_PER_SECOND;
}

/* A height as agents know it, for whom the bottom row is always the 15th. */
static inline float mv_seen_y(const mv_state *state, float y)
{
    return y - (float)(state->framework.extra_rows * MV_CELL);
}

typedef struct mv_kind_traits {
    uint8_t half_width, height;
    uint8_t reach;  /* how near Mario must be, sideways, to touch it */
    uint8_t ending; /* the mv_ending if it kills him */
    bool winged;    /* at birth */
} mv_kind_traits;

extern const mv_kind_traits mv_kind_table[MV_FIREBALL + 1];

static inline bool mv_kind_is_enemy(int kind)
{
    return kind >= MV_GOOMBA && kind <= MV_PLANT;
}

static inline bool mv_kind_is_powerup(int kind)
{
    return kind == MV_MUSHROOM || kind == MV_FLOWER;
}

static inline bool mv_kind_is_koopa(int kind)
{
    return kind >= MV_RED_KOOPA && kind <= MV_WINGED_GREEN_KOOPA;
}

static inline bool mv_kind_is_spiky(int kind)
{
    return kind == MV_SPIKY || kind == MV_WINGED_SPIKY;
}

static inline bool mv_kind_is_stompable(int kind)
{
    return (kind >= MV_GOOMBA && kind <= MV_BULLET) || kind == MV_SHELL;
}

enum { MV_MARIO_HALF_WIDTH = 4 };

static inline float mv_mario_height(const mv_mario *mario)
{
    return mario->mode != MV_SMALL && !mario->ducking ? 24 : 12;
}

/* Dying and winning both stop the world. */
static inline void mv_state_end(mv_state *state, mv_ending ending)
{
    if (state->phase != MV_OVERFULL)
        state->phase = MV_ENDED;
    state->ending = (uint8_t)ending;
    state->paused = true;
}

#endif
