#include "sensor/enemies.h"

#include <math.h>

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

static bool is_spiky(mv_kind kind)
{
    return kind == MV_SPIKY || kind == MV_WINGED_SPIKY || kind == MV_PLANT;
}

static bool is_hidden_plant(const mv_sensing *s, const mv_position *actor)
{
    return actor->kind == MV_PLANT &&
           mv_see_scene(s->seen, (int)(actor->x / MV_CELL) - (int)(s->mario.x / MV_CELL),
                        (int)((actor->y - 12) / MV_CELL) - (int)(s->mario.y / MV_CELL)) ==
               MV_SEEN_PIPE_OR_CANNON;
}

/* Most that are ahead come toward him. */
static float usual_speed(mv_kind kind)
{
    return kind == MV_BULLET ? -4 : kind == MV_PLANT || kind == MV_SHELL ? 0 : -1.75F;
}

static void offer_on_arc(const mv_sensing *s, const mv_arc *arc, pick enemy, pick *best)
{
    const float closing = s->speed_x - usual_speed(enemy.kind);

    const float steps =
        (enemy.dx > TOUCHING ? enemy.dx - TOUCHING : 0) / (closing < 1 ? 1 : closing);

    const float dy = enemy.dy - (steps < arc->steps ? steps * (arc->lift - steps) : arc->landing_y);
    const bool stomps = !is_spiky(enemy.kind) & (dy < 0) & (2 * steps > arc->lift);
    const bool is_reached = (closing >= 1) & (enemy.dx >= -TOUCHING) & (steps <= arc->steps + 2);
    offer(best, is_reached & (fabsf(dy) < SAME_HEIGHT) & !stomps,
          (pick){steps, enemy.dx, dy, enemy.kind});
}

static void report_nearest(const mv_sensing *s, pick nearest, mv_sense_memory *memory)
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

void mv_sense_enemies(const mv_sensing *s, const mv_arc *arc, mv_sense_memory *memory)
{
    const pick none = {MV_OUT_OF_VIEW, MV_OUT_OF_VIEW, MV_OUT_OF_VIEW};
    pick nearest = none, ahead = none, on_arc = none, at_landing = none;
    mv_position actors[MV_MAX_ACTORS];
    const int count = mv_see_positions(s->seen, actors);
    for (const mv_position *actor = actors; actor < actors + count; actor++) {
        const float dx = actor->x - s->mario.x, dy = s->mario.y - actor->y;
        if (fabsf(dx) > VIEW_PIXELS || fabsf(dy) > VIEW_PIXELS || actor->kind > MV_SHELL ||
            is_hidden_plant(s, actor))
            continue;
        /* What is behind him counts as further off, since he leaves it. */
        const pick enemy = {(dx < 0 ? -2 * dx : dx) + fabsf(dy), dx, dy, actor->kind};
        offer(&nearest, true, enemy);
        offer(&ahead, (dx >= 0) & (fabsf(dy) < SAME_HEIGHT), (pick){dx, dx, dy, actor->kind});
        offer_on_arc(s, arc, enemy, &on_arc);
        const float miss = dx + arc->steps * usual_speed(actor->kind) - arc->landing_x;
        offer(&at_landing,
              (fabsf(miss) < MV_MOST_LANDING_ENEMY) &
                  (fabsf(dy - arc->landing_y) < 2 * SAME_HEIGHT),
              (pick){fabsf(miss), miss, dy, actor->kind});
    }
    report_nearest(s, nearest, memory);
    MV_REPORT(s, ENEMY_AHEAD, ahead.dx);
    MV_REPORT(s, ENEMY_AHEAD_DY, ahead.dy);
    MV_REPORT(s, ENEMY_AHEAD_FIREPROOF, ahead.kind >= MV_BULLET && ahead.kind != MV_PLANT);
    MV_REPORT(s, ARC_ENEMY, on_arc.score);
    MV_REPORT(s, ARC_ENEMY_DY, on_arc.dy);
    MV_REPORT(s, LANDING_ENEMY, at_landing.dx);
    MV_REPORT(s, LANDING_SPIKY, is_spiky(at_landing.kind));
}
