/* What the outlook senses remember, and what they have worked out at this step. */
#ifndef MV_PLANNER_OUTLOOK_STATE_H
#define MV_PLANNER_OUTLOOK_STATE_H

#include "game/marios.h"
#include "marevo/agent.h"

enum { MV_OUTLOOK_OPENINGS = 5, MV_OUTLOOK_ENEMIES = 12, MV_OUTLOOK_STEPS = 26 };
enum { MV_OUTLOOK_BEHIND = 6, MV_OUTLOOK_SEEN = MV_OUTLOOK_BEHIND + 1 + MV_VIEW_REACH };
enum { MV_OUTLOOK_COLUMNS = MV_OUTLOOK_SEEN + 13, MV_OUTLOOK_MOVES = 6, MV_OUTLOOK_KEPT = 16 };

_Static_assert(MV_OUTLOOK_COLUMNS <= (int)MV_STRIP_COLUMNS, "they fit a strip");

/* Kept from step to step. */
typedef struct mv_outlook_memory {
    mv_mario mario;
    int32_t has_begun, enemy_count;
    /* He remembers a pit that he backs away from: the furthest column seen, and the latest ones. */
    int32_t seen_to;
    uint16_t solid[MV_OUTLOOK_KEPT];
    mv_position enemies[MV_OUTLOOK_ENEMIES];
} mv_outlook_memory;

typedef struct mv_outlook_enemy {
    mv_body body;
    mv_kind kind;
    float reach; /* how near he must be, sideways, to touch it */
    bool is_spiky;
    struct {
        float x, y;
    } path[MV_OUTLOOK_STEPS];
    int steps; /* of the path that are worked out */
} mv_outlook_enemy;

/* Moves that are under way side by side. */
typedef struct mv_outlook_lanes {
    int step; /* 0 until they have begun */
    mv_marios marios;
    mv_ints keys, end, marks, live;
    mv_ints safe_steps;
    mv_floats result;
} mv_outlook_lanes;

/* Of one step. It starts as {0}. */
typedef struct mv_outlook {
    mv_outlook_memory before, now;
    uint16_t shown[MV_OUTLOOK_SEEN], ledges[MV_OUTLOOK_SEEN], earth;
    bool is_2019; /* he does not slide on walls, and plants keep their speed */
    bool uses_lanes;

    /* The rest is worked out once a sense is asked for. */
    bool has_terrain, has_enemies;
    unsigned moves_followed, openings_followed;
    int clearances[MV_OUTLOOK_OPENINGS];
    int first_column, pit_start, pit_end; /* the last two are in `columns`; both 0 with no pit */
    float near_edge, far_edge, far_top;   /* of that pit, for the middle of his feet */
    mv_column columns[MV_OUTLOOK_COLUMNS];
    int enemy_count;
    mv_outlook_enemy enemies[MV_OUTLOOK_ENEMIES];
    struct {
        int safe_steps;
        float gain;
    } moves[MV_OUTLOOK_MOVES];
    mv_strip strip;
    mv_outlook_lanes all_moves, all_openings;
} mv_outlook;

#endif
