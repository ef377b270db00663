#include "planner/outlook.h"

#include <math.h>

#include "game/actor.h"
#include "game/collision.h"
#include "game/mario.h"
#include "planner/map.h"
#include "planner/outlook_moves.h"
#include "sensor/built_in.h"
#include "sensor/surroundings.h"

enum { VIEW_PIXELS = (MV_VIEW_REACH + 1) * MV_CELL, GUESSED_CELLS = 3 };

static bool is_about(float value, float other)
{
    return fabsf(value - other) < 0.05F;
}

/* Only the jump's counter and a bounce do not show in his last move. */
static mv_mario infer_mario(const mv_mario *before, mv_seen_mario now, bool held_jump)
{
    enum { JUMP_STEPS = 7, BOUNCE_STEPS = 8, WALL_JUMP_STEPS = 6 };
    const float dx = now.x - before->body.x, dy = now.y - before->body.y;
    mv_mario m = {{now.x, now.y, dx * 0.89F, now.on_ground ? 1 : dy * 0.85F + 3},
                  .facing = (int8_t)(dx == 0  ? before->facing
                                     : dx > 0 ? 1
                                              : -1),
                  .mode = (uint8_t)now.mode,
                  .on_ground = now.on_ground,
                  .was_on_ground = before->on_ground,
                  .sliding = now.may_jump && !now.on_ground,
                  .may_jump = now.may_jump};
    if (now.on_ground)
        return m;
    if (held_jump && before->may_jump) {
        m.jump = (int8_t)(before->on_ground ? (is_about(dy, -1.9F * JUMP_STEPS) ? JUMP_STEPS : 0)
                                            : -WALL_JUMP_STEPS);
        m.push = (int8_t)(before->on_ground ? 0 : 6 * m.facing);
    } else if (before->jump < 0) {
        m.jump = (int8_t)(before->jump + 1);
        m.push = before->push;
    } else if (before->jump > 0) {
        m.jump =
            (int8_t)(held_jump && is_about(dy, -1.9F * (float)before->jump) ? before->jump - 1 : 0);
    } else if (!before->on_ground && before->body.vy > 0 && dx != 0 && !before->sliding &&
               !is_about(dy, before->body.vy)) {
        m.jump = BOUNCE_STEPS;
        m.body.vy = -1.9F * BOUNCE_STEPS;
    }
    return m;
}

void mv_outlook_update(mv_outlook *outlook, mv_outlook_memory *memory, const mv_observation *seen,
                       bool held_jump)
{
    const mv_seen_mario mario = mv_see_mario(seen);
    if (!memory->has_begun)
        memory->mario = (mv_mario){{mario.x, mario.y - 3, 0, 3}, .facing = 1};
    outlook->before = *memory;
    memory->mario = infer_mario(&memory->mario, mario, held_jump);
    memory->has_begun = true;
    memory->enemy_count = 0;
    memset(memory->enemies, 0, sizeof memory->enemies);
    mv_position actors[MV_MAX_ACTORS];
    const int count = mv_see_positions(seen, actors);
    for (int i = 0; i < count && memory->enemy_count < MV_OUTLOOK_ENEMIES; i++)
        if (actors[i].kind <= MV_SHELL && fabsf(actors[i].x - mario.x) <= VIEW_PIXELS &&
            fabsf(actors[i].y - mario.y) <= VIEW_PIXELS)
            memory->enemies[memory->enemy_count++] = actors[i];
    mv_see_level_rows(seen, -MV_OUTLOOK_BEHIND, MV_OUTLOOK_SEEN, outlook->shown, outlook->ledges);
    outlook->earth = mv_earth_rows(seen);
    outlook->is_2019 = mv_see_edition(seen) == MV_EDITION_2019;
    const int last = mv_cell_of(mario.x) + MV_VIEW_REACH;
    while (memory->seen_to < last && mv_cell_of(mario.y) + MV_VIEW_REACH >= MV_ROWS - 1) {
        const int i = mv_max(MV_OUTLOOK_SEEN - 1 - (last - ++memory->seen_to), 0);
        memory->solid[memory->seen_to % MV_OUTLOOK_KEPT] =
            mv_with_earth_filled(outlook->shown[i] & ~outlook->ledges[i], outlook->earth);
    }
    outlook->now = *memory;
    outlook->uses_lanes = mv_has_lanes();
    outlook->all_moves.step = outlook->all_openings.step = 0;
    outlook->has_terrain = outlook->has_enemies = false;
    outlook->moves_followed = outlook->openings_followed = 0;
}

static bool is_pit(const mv_outlook *o, int column)
{
    enum { ROOF_ROWS = 3 };
    return !(o->columns[column].floor >> (o->earth ? MV_ROWS - 1 : ROOF_ROWS));
}

static void measure_pit(mv_outlook *o)
{
    o->near_edge = (float)((o->first_column + o->pit_start) * MV_CELL + MV_MARIO_HALF_WIDTH);
    o->far_edge = (float)((o->first_column + o->pit_end) * MV_CELL - MV_MARIO_HALF_WIDTH);
    const unsigned far_side = o->columns[o->pit_end].floor;
    const uint32_t open = ~far_side << (32 - MV_ROWS) | 1U << (31 - MV_ROWS);
    const int top_row =
        o->earth || !far_side ? MV_ROWS - __builtin_clz(open) : 31 - __builtin_clz(far_side);
    o->far_top = (float)(mv_min(top_row, MV_ROWS - 1) * MV_CELL);
}

/* Past what he has seen, ground goes on as it is, and a pit for a few more cells. */
static void lay_out_terrain(mv_outlook *o)
{
    const mv_body *body = &o->now.mario.body;
    o->has_terrain = true;
    o->first_column = mv_cell_of(body->x) - MV_OUTLOOK_BEHIND;
    /* From high up the bottom is out of view, and then no pit is seen. */
    const unsigned unseen =
        mv_cell_of(body->y) + MV_VIEW_REACH < MV_ROWS - 1 ? 1U << (MV_ROWS - 1) : 0;
    for (int i = 0; i < MV_OUTLOOK_SEEN; i++) {
        const unsigned outside = o->first_column + i < 0 ? MV_ALL_ROWS : unseen;
        o->columns[i].solid = mv_with_earth_filled(o->shown[i] & ~o->ledges[i], o->earth) | outside;
        o->columns[i].floor = o->columns[i].solid | o->ledges[i];
    }
    int known = MV_OUTLOOK_SEEN;
    for (int x = o->first_column + known;
         x <= o->now.seen_to && x > o->now.seen_to - MV_OUTLOOK_KEPT &&
         known < MV_OUTLOOK_COLUMNS - 1;
         x++, known++)
        o->columns[known].solid = o->columns[known].floor = o->now.solid[x % MV_OUTLOOK_KEPT];
    int bank = known - 1;
    while (bank > 0 && is_pit(o, bank))
        bank--;
    const int pit_end =
        bank < known - 1 ? mv_min(known + GUESSED_CELLS, bank + 1 + MV_WIDEST_PIT) : 0;
    const unsigned ground = (o->columns[bank].solid & MV_EARTH_ROWS) | 1U << (MV_ROWS - 1);
    for (int i = known; i < MV_OUTLOOK_COLUMNS; i++)
        o->columns[i].solid = o->columns[i].floor = i < pit_end ? 0 : ground;

    int start = MV_OUTLOOK_BEHIND;
    while (start < known && !is_pit(o, start))
        start++;
    int end = start;
    while (end < MV_OUTLOOK_COLUMNS - 1 && is_pit(o, end))
        end++;
    o->pit_start = end > start ? start : 0;
    o->pit_end = end > start ? end : 0;
    measure_pit(o);
    mv_strip_lay(&o->strip, terrain_of(o));
}

static bool is_winged(mv_kind kind)
{
    return kind == MV_WINGED_GOOMBA || kind == MV_WINGED_RED_KOOPA ||
           kind == MV_WINGED_GREEN_KOOPA || kind == MV_WINGED_SPIKY;
}

/* False for one that is harmless: it has stopped, or it tumbles at 2 pixels a step. */
static bool infer_enemy(const mv_outlook *o, mv_position now, mv_body *body)
{
    enum { LONGEST_MOVE = 24 };
    *body = (mv_body){now.x, now.y, now.kind == MV_BULLET ? 4 : now.kind >= MV_PLANT ? 0 : 1.75F};
    body->vx *= now.x > o->now.mario.body.x ? -1 : 1;
    float least = LONGEST_MOVE;
    for (const mv_position *old = o->before.enemies;
         old < o->before.enemies + o->before.enemy_count; old++) {
        const float dx = now.x - old->x, dy = now.y - old->y;
        if (old->kind == now.kind && fabsf(dx) + fabsf(dy) < least) {
            least = fabsf(dx) + fabsf(dy);
            *body = (mv_body){now.x, now.y, dx, dy};
        }
    }
    return now.kind == MV_PLANT || (body->vx != 0 && !is_about(fabsf(body->vx), 2));
}

static void find_enemies(mv_outlook *o)
{
    o->has_enemies = true;
    o->enemy_count = 0;
    for (int i = 0; i < o->now.enemy_count; i++) {
        mv_outlook_enemy *e = &o->enemies[o->enemy_count];
        e->kind = o->now.enemies[i].kind;
        e->reach = e->kind == MV_BULLET || e->kind == MV_SHELL ? 16 : e->kind == MV_PLANT ? 9 : 13;
        e->is_spiky = mv_kind_is_spiky(e->kind) || e->kind == MV_PLANT;
        e->steps = 0;
        o->enemy_count += infer_enemy(o, o->now.enemies[i], &e->body);
    }
}

/* It goes on as it last moved: it falls, turns at walls, and with wings it hops. */
void mv_outlook_move_enemy(mv_outlook *o, mv_outlook_enemy *e)
{
    mv_body *b = &e->body;
    if (e->kind == MV_PLANT) {
        b->y += b->vy = b->vy == 0 || o->is_2019 ? b->vy : b->vy * 0.9F + 0.1F;
    } else if (e->kind == MV_BULLET) {
        b->x += b->vx;
    } else {
        const int row = mv_cell_of(b->y);
        if (mv_terrain_column(terrain_of(o), mv_cell_of(b->x + b->vx + copysignf(4, b->vx)))
                ->solid &
            mv_row_bit(row))
            b->vx = -b->vx;
        b->x += b->vx;
        const bool is_held =
            mv_terrain_column(terrain_of(o), mv_cell_of(b->x))->floor & mv_row_bit(row + 1);
        const float floor = (float)(row * MV_CELL + MV_CELL - 1);
        if (is_winged(e->kind))
            b->vy = is_held && b->y >= floor && b->vy >= 0 ? -10 : b->vy * 0.95F + 0.6F;
        else
            b->vy = b->vy * 0.85F + 2;
        b->y += b->vy;
        if (is_held && b->y > floor)
            *b = (mv_body){b->x, floor, b->vx};
    }
    e->path[e->steps].x = b->x;
    e->path[e->steps++].y = b->y;
}

/* After so many earlier steps. He bounces off what he stomps; `stomped` has a bit for each. */
static bool is_hurt(mv_outlook *o, mv_mario *m, int step, unsigned *stomped)
{
    for (int i = 0; i < o->enemy_count; i++) {
        mv_outlook_enemy *e = &o->enemies[i];
        if (e->steps <= step && fabsf(m->body.x - e->body.x) > range_of(e, step))
            continue;
        while (e->steps <= step)
            mv_outlook_move_enemy(o, e);
        const float y = e->path[step].y, dy = m->body.y - y, height = mv_kind_table[e->kind].height;
        if (fabsf(m->body.x - e->path[step].x) >= e->reach || dy <= -height ||
            dy >= (float)mv_mario_height(m) || (*stomped >> i & 1))
            continue;
        if (e->is_spiky || !mv_mario_comes_from_above(m, y))
            return true;
        mv_mario_rehearse_bounce(m, terrain_of(o), y, height);
        *stomped |= 1U << i;
    }
    return false;
}

/* As under reflex rules, jump is held only while it can do something. */
static void hold(mv_outlook *o, mv_mario *m, mv_keys keys)
{
    mv_mario_rehearse(m, terrain_of(o),
                      m->may_jump || m->jump || (m->body.vy < 0 && !m->on_ground)
                          ? keys
                          : keys & ~(mv_keys)MV_KEY_JUMP);
    m->sliding &= !o->is_2019;
}

static bool has_fallen(const mv_mario *m)
{
    return m->body.y > FALLEN_Y;
}

/* He holds the keys until just after he lands, or for a while if he stays on the ground. */
MV_FLAT static void follow(mv_outlook *o, int move)
{
    mv_mario m = o->now.mario;
    mv_keys keys = keys_of[move];
    unsigned stomped = 0;
    o->moves[move].safe_steps = NEVER;
    for (int step = 0, end = STEPS_ON_THE_GROUND; step < end; step++) {
        hold(o, &m, keys);
        if (has_fallen(&m) || is_hurt(o, &m, step, &stomped)) {
            o->moves[move].safe_steps = step;
            break;
        }
        if (!m.on_ground)
            end = mv_min(step + 2 + STEPS_AFTER_LANDING, MV_OUTLOOK_STEPS);
        else if (!m.was_on_ground)
            keys &= ~(mv_keys)MV_KEY_JUMP;
    }
    o->moves[move].gain = m.body.x - o->now.mario.body.x;
}

static bool is_wall_ahead(mv_outlook *o, const mv_mario *m, float distance)
{
    const int column = mv_cell_of(m->body.x + distance + MV_MARIO_HALF_WIDTH);
    return mv_terrain_column(terrain_of(o), column)->solid & mv_row_bit(mv_cell_of(m->body.y));
}

static bool is_drop_ahead(mv_outlook *o, const mv_mario *m, float distance)
{
    const int column = mv_cell_of(m->body.x + distance - MV_MARIO_HALF_WIDTH);
    return !(mv_terrain_column(terrain_of(o), column)->floor &
             mv_row_bit(mv_cell_of(m->body.y) + 1));
}

/* A sprint jumps a wall no higher than it must, and the pit at the last step: from its edge, or
 * from a ledge that is too near to land before it. */
static bool sprint_jumps(mv_outlook *o, const mv_mario *m, bool *is_leaping)
{
    const float stride = m->body.vx + 1.2F;
    const float to_pit = o->pit_end ? o->near_edge - m->body.x : NEVER;
    *is_leaping = to_pit <= stride ||
                  (m->on_ground ? to_pit < NEAR_LEDGE && is_drop_ahead(o, m, stride) : *is_leaping);
    return *is_leaping || is_wall_ahead(o, m, m->on_ground ? stride : MV_CELL);
}

/* He makes the opening, until it is over or he lands, and then sprints. Enemies are left out. */
MV_FLAT static float follow_to_pit(mv_outlook *o, int opening)
{
    mv_mario m = o->now.mario;
    bool is_leaping = false;
    for (int step = 0, end = opening_steps[opening]; step < STEPS_TO_CROSS; step++) {
        if (step > 0 && m.on_ground && (opening == WITH_LEAP || !m.was_on_ground))
            end = 0;
        const bool jumps = sprint_jumps(o, &m, &is_leaping);
        hold(o, &m, step < end ? opening_keys[opening] : keys_of[jumps ? LEAP : RUN]);
        if (m.on_ground && m.body.x >= o->far_edge)
            return m.body.x - o->far_edge;
        if (m.body.vy > 0 && !m.on_ground && m.body.y > o->far_top && m.body.x > o->near_edge)
            return fminf(m.body.x - o->far_edge, -1) - (m.body.y - o->far_top) / 2;
        if (has_fallen(&m))
            break;
    }
    return -FAR_SHORT;
}

#ifndef MV_WITH_LANES
#define mv_outlook_follow_in_lanes follow
#define mv_outlook_follow_to_pit_in_lanes follow_to_pit
#endif

static int clearance(mv_outlook *o, int opening)
{
    if (!(o->openings_followed >> opening & 1))
        o->clearances[opening] =
            o->pit_end ? (int)floorf((o->uses_lanes ? mv_outlook_follow_to_pit_in_lanes
                                                    : follow_to_pit)(o, opening))
                       : NEVER;
    o->openings_followed |= 1U << opening;
    return o->clearances[opening];
}

int mv_outlook_read(mv_outlook *outlook, int sensor)
{
    mv_outlook *o = outlook;
    if (!o->has_terrain)
        lay_out_terrain(o);
    if (sensor == MV_SENSE_SPRINT_JUMPS)
        return sprint_jumps(o, &o->now.mario, &(bool){false});
    if (sensor >= MV_SENSE_LEAP_ADDS)
        return clearance(o, WITH_LEAP + sensor - MV_SENSE_LEAP_ADDS) - clearance(o, AT_ONCE);
    if (sensor >= MV_SENSE_SPRINT_CLEARS)
        return clearance(o, sensor - MV_SENSE_SPRINT_CLEARS);
    if (!o->has_enemies)
        find_enemies(o);
    const bool is_gain = sensor >= MV_SENSE_RUN_GAIN;
    const int move = sensor - (is_gain ? MV_SENSE_RUN_GAIN : MV_SENSE_RUN_SAFE);
    if (!(o->moves_followed >> move & 1))
        (o->uses_lanes ? mv_outlook_follow_in_lanes : follow)(o, move);
    o->moves_followed |= 1U << move;
    return is_gain ? (int)o->moves[move].gain : o->moves[move].safe_steps;
}
