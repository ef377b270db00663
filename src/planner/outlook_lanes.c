#include "game/mario.h"
#include "planner/outlook_moves.h"

#ifdef MV_WITH_LANES
MV_LANES_INLINE void begin(const mv_outlook *o, mv_outlook_lanes *l, int count, const int32_t *keys)
{
    mv_marios_fill(&l->marios, &o->now.mario);
    memcpy(&l->keys, keys, sizeof l->keys);
    l->live = mv_first_lanes(count);
    l->marks = (mv_ints){0};
    l->result = mv_floats_of(-FAR_SHORT);
    l->safe_steps = mv_ints_of(NEVER);
}

MV_LANES_INLINE void hold(mv_outlook *o, mv_outlook_lanes *l, mv_ints keys)
{
    mv_marios *m = &l->marios;
    const mv_ints can_use_jump = m->may_jump | (m->jump != 0) | ((m->vy < 0) & ~m->on_ground);
    mv_marios_rehearse(m, &o->strip, keys & (can_use_jump | ~MV_KEY_JUMP), l->live);
    m->sliding &= -!o->is_2019;
}

MV_IN_LANES MV_APART static void bounce(mv_outlook *o, mv_marios *m, unsigned lane, float y,
                                        float height)
{
    mv_mario mario;
    mv_marios_get(m, lane, &mario);
    mv_mario_rehearse_bounce(&mario, terrain_of(o), y, height);
    mv_marios_put(m, lane, &mario);
}

/* Returns those of `unhurt` who stay so. A lane's marks are the enemies that he has stomped. */
MV_LANES_INLINE mv_ints pass_enemies(mv_outlook *o, mv_outlook_lanes *l, mv_ints unhurt)
{
    mv_marios *m = &l->marios;
    const int step = l->step;
    for (int i = 0; i < o->enemy_count; i++) {
        mv_outlook_enemy *e = &o->enemies[i];
        if (e->steps <= step &&
            !mv_lane_bits(unhurt & (mv_magnitudes(m->x - e->body.x) <= range_of(e, step))))
            continue;
        while (e->steps <= step)
            mv_outlook_move_enemy(o, e);
        const float y = e->path[step].y, height = mv_kind_table[e->kind].height;
        const mv_floats dy = m->y - y;
        const mv_ints touches = unhurt & (mv_magnitudes(m->x - e->path[step].x) < e->reach) &
                                (dy > -height) & (dy < mv_marios_heights(m)) &
                                ((l->marks & 1 << i) == 0);
        if (!mv_lane_bits(touches))
            continue;
        const mv_ints stomps =
            touches & -!e->is_spiky & (m->vy > 0) & (dy <= 0) & ~(m->on_ground & m->was_on_ground);
        unhurt &= ~touches | stomps;
        l->marks |= stomps & 1 << i;
        MV_FOR_LANES (lane, stomps)
            bounce(o, m, lane, y, height);
    }
    return unhurt;
}

MV_IN_LANES MV_FLAT void mv_outlook_follow_in_lanes(mv_outlook *o, int move)
{
    mv_outlook_lanes *l = &o->all_moves;
    const mv_marios *m = &l->marios;
    if (l->step == 0) {
        begin(o, l, MV_OUTLOOK_MOVES, keys_of);
        l->end = mv_ints_of(STEPS_ON_THE_GROUND);
    }
    while (mv_lane_bits(l->live) >> move & 1) {
        hold(o, l, l->keys);
        const mv_ints unhurt = pass_enemies(o, l, l->live & (m->y <= FALLEN_Y));
        l->safe_steps = mv_select_ints(l->live & ~unhurt, mv_ints_of(l->step), l->safe_steps);
        l->result = mv_select(l->live, m->x, l->result);
        const int end = mv_min(l->step + 2 + STEPS_AFTER_LANDING, MV_OUTLOOK_STEPS);
        l->end = mv_select_ints(m->on_ground, l->end, mv_ints_of(end));
        l->keys &= ~(m->on_ground & ~m->was_on_ground & MV_KEY_JUMP);
        l->step++;
        l->live = unhurt & (l->end > l->step);
    }
    o->moves[move].safe_steps = l->safe_steps[move];
    o->moves[move].gain = l->result[move] - o->now.mario.body.x;
}

/* A lane's mark says that he is leaping. */
MV_LANES_INLINE mv_ints sprint_jumps(mv_outlook *o, mv_outlook_lanes *l)
{
    const mv_marios *m = &l->marios;
    const mv_floats stride = m->vx + 1.2F, to_pit = o->near_edge - m->x;
    const mv_ints row = mv_cells_of(m->y);
    mv_ints on_ledge = m->on_ground & (to_pit < NEAR_LEDGE);
    if (mv_lane_bits(on_ledge & l->live)) {
        const mv_ints next =
            mv_masks_at(&o->strip, mv_cells_of(m->x + stride - MV_MARIO_HALF_WIDTH));
        on_ledge &= (next >> 16 & mv_row_bits(row + 1)) == 0;
    }
    l->marks = (to_pit <= stride) | mv_select_ints(m->on_ground, on_ledge, l->marks);
    const mv_floats ahead =
        m->x + mv_select(m->on_ground, stride, mv_floats_of(MV_CELL)) + MV_MARIO_HALF_WIDTH;
    return l->marks | ((mv_masks_at(&o->strip, mv_cells_of(ahead)) & mv_row_bits(row)) > 0);
}

MV_IN_LANES MV_FLAT float mv_outlook_follow_to_pit_in_lanes(mv_outlook *o, int opening)
{
    mv_outlook_lanes *l = &o->all_openings;
    const mv_marios *m = &l->marios;
    if (l->step == 0) {
        begin(o, l, MV_OUTLOOK_OPENINGS, opening_keys);
        memcpy(&l->end, opening_steps, sizeof l->end);
    }
    const mv_ints is_leap = mv_first_lanes(WITH_LEAP + 1) & ~mv_first_lanes(WITH_LEAP);
    for (; (mv_lane_bits(l->live) >> opening & 1) && l->step < STEPS_TO_CROSS; l->step++) {
        hold(o, l,
             mv_select_ints(l->end > l->step, l->keys, RIGHT | (sprint_jumps(o, l) & MV_KEY_JUMP)));
        l->end &= ~(m->on_ground & (~m->was_on_ground | is_leap));
        const mv_floats past = m->x - o->far_edge;
        const mv_ints is_over = m->on_ground & (m->x >= o->far_edge);
        const mv_ints is_short =
            (m->vy > 0) & ~m->on_ground & (m->y > o->far_top) & (m->x > o->near_edge);
        const mv_floats shortfall = mv_lesser(past, mv_floats_of(-1)) - (m->y - o->far_top) / 2;
        l->result = mv_select(l->live & (is_over | is_short), mv_select(is_over, past, shortfall),
                              l->result);
        l->live &= ~(is_over | is_short) & (m->y <= FALLEN_Y);
    }
    return l->result[opening];
}
#endif
