#include "sensor/enemies.h"

#include <math.h>

#include "sensor/terrain.h"

enum {
    VIEW_PIXELS = (MV_VIEW_REACH + 1) * MV_CELL,
    SAME_HEIGHT = 28,
    TOUCHING = 14,
    LONGEST_MOVE = 13
};

/* The enemy with the least score so far. Offsets are rightward and upward. */
typedef struct pick {
    float score, dx, dy;
    mv_kind kind; /* 0 while there is none */
} pick;

/* One branch for all tests, since each by itself is hard to foresee. */
static void offer(pick *best, bool qualifies, pick candidate)
{
    if (qualifies & (candidate.score < best->score))
        *best = candidate;
}

static const pick none = {MV_OUT_OF_VIEW, MV_OUT_OF_VIEW, MV_OUT_OF_VIEW};

static bool is_spiky(mv_kind kind)
{
    return kind == MV_SPIKY || kind == MV_WINGED_SPIKY || kind == MV_PLANT;
}

static bool is_hidden_plant(const mv_sensing *s, const mv_observation *seen,
                            const mv_position *actor)
{
    return actor->kind == MV_PLANT &&
           mv_see_scene(seen, (int)(actor->x / MV_CELL) - (int)(s->mario.x / MV_CELL),
                        (int)((actor->y - 12) / MV_CELL) - (int)(s->mario.y / MV_CELL)) ==
               MV_SEEN_PIPE_OR_CANNON;
}

/* Most that are ahead come toward him. */
static float usual_speed(mv_kind kind)
{
    return kind == MV_BULLET ? -4 : kind == MV_PLANT || kind == MV_SHELL ? 0 : -1.75F;
}

static void report_nearest(mv_sensing *s, pick nearest, mv_sense_memory *memory)
{
    const float x = nearest.kind ? s->mario.x + nearest.dx : 0,
                y = nearest.kind ? s->mario.y - nearest.dy : 0;
    const float right = x - memory->enemy_x, up = memory->enemy_y - y;
    const bool is_same = fabsf(right) < LONGEST_MOVE && fabsf(up) < LONGEST_MOVE;
    memory->enemy_x = x;
    memory->enemy_y = y;
    MV_REPORT(s, ENEMY_DX, nearest.dx);
    MV_REPORT(s, ENEMY_DY, nearest.dy);
    MV_REPORT(s, ENEMY_SPEED_X, is_same ? right : 0);
    MV_REPORT(s, ENEMY_SPEED_Y, is_same ? up : 0);
    MV_REPORT(s, ENEMY_SPIKY, is_spiky(nearest.kind));
}

void mv_look_at_enemies(mv_sensing *s, mv_sense_memory *memory, const mv_observation *seen)
{
    pick nearest = none;
    const mv_position *end = s->enemies + mv_see_positions(seen, s->enemies);
    int count = 0;
    for (const mv_position *actor = s->enemies; actor < end; actor++) {
        const float dx = actor->x - s->mario.x, dy = s->mario.y - actor->y;
        if (fabsf(dx) > VIEW_PIXELS || fabsf(dy) > VIEW_PIXELS || actor->kind > MV_SHELL ||
            is_hidden_plant(s, seen, actor))
            continue;
        /* What is behind him counts as further off, since he leaves it. */
        offer(&nearest, true, (pick){(dx < 0 ? -2 * dx : dx) + fabsf(dy), dx, dy, actor->kind});
        s->enemies[count++] = (mv_position){actor->kind, dx, dy};
    }
    s->enemy_count = count;
    report_nearest(s, nearest, memory);
}

void mv_sense_enemy_ahead(mv_sensing *s)
{
    pick ahead = none;
    for (const mv_position *e = s->enemies; e < s->enemies + s->enemy_count; e++)
        offer(&ahead, (e->x >= 0) & (fabsf(e->y) < SAME_HEIGHT), (pick){e->x, e->x, e->y, e->kind});
    MV_REPORT(s, ENEMY_AHEAD, ahead.dx);
    MV_REPORT(s, ENEMY_AHEAD_DY, ahead.dy);
    MV_REPORT(s, ENEMY_AHEAD_FIREPROOF, ahead.kind >= MV_BULLET && ahead.kind != MV_PLANT);
}

void mv_sense_enemy_on_arc(mv_sensing *s)
{
    pick first = none;
    for (const mv_position *e = s->enemies; e < s->enemies + s->enemy_count; e++) {
        const float closing = s->speed_x - usual_speed(e->kind);
        if (closing < 1 || e->x < -TOUCHING)
            continue;
        const mv_arc *arc = mv_arc_of(s);
        const float steps = (e->x > TOUCHING ? e->x - TOUCHING : 0) / closing;
        const float dy = e->y - (steps < arc->steps ? steps * (arc->lift - steps) : arc->landing_y);
        if ((steps <= arc->steps + 2) & (fabsf(dy) < SAME_HEIGHT)) {
            const bool stomps = !is_spiky(e->kind) & (dy < 0) & (2 * steps > arc->lift);
            offer(&first, !stomps, (pick){steps, e->x, dy, e->kind});
        }
    }
    MV_REPORT(s, ARC_ENEMY, first.score);
    MV_REPORT(s, ARC_ENEMY_DY, first.dy);
}

void mv_sense_enemy_at_landing(mv_sensing *s)
{
    pick nearest = none;
    for (const mv_position *e = s->enemies; e < s->enemies + s->enemy_count; e++) {
        const mv_arc *arc = mv_arc_of(s);
        const float miss = e->x + arc->steps * usual_speed(e->kind) - arc->landing_x;
        offer(&nearest,
              (fabsf(miss) < MV_MOST_LANDING_ENEMY) &
                  (fabsf(e->y - arc->landing_y) < 2 * SAME_HEIGHT),
              (pick){fabsf(miss), miss, e->y, e->kind});
    }
    MV_REPORT(s, LANDING_ENEMY, nearest.dx);
    MV_REPORT(s, LANDING_SPIKY, is_spiky(nearest.kind));
}
