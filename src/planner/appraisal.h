/* What the search asks about each new node: how far it has to go, and whether it is like another.
 * Each is written for one node, and under that for children in lanes. */
#ifndef MV_PLANNER_APPRAISAL_H
#define MV_PLANNER_APPRAISAL_H

#include <math.h>

#include "planner/children.h"

static const float running_vx = 7, top_vx = 9.7F, top_pace = 10.9F, lag_per_vx = 9;

/* Steps still needed, were nothing in the way. */
static inline float steps_to_go(const mv_problem *problem, const mv_node *node)
{
    const mv_target *target = &problem->target;
    const mv_body *body = &node->mario.body;
    const float right = target->left - body->x, left = body->x - target->right;
    const float way = right > 0 ? right : left > 0 ? left : 0;
    /* What he loses while he gets up to speed. */
    const float lag = lag_per_vx * (top_vx - (right > 0 ? body->vx : -body->vx));
    const float up = body->y - target->bottom, down = target->top - body->y;
    const float climb = (up > 0 ? up : down > 0 ? down : 0) / 8;
    const float run = (way + lag * (way < 64 ? way / 64 : 1)) / top_pace;
    return run + climb;
}

static inline bool is_on_target(const mv_target *target, const mv_node *node)
{
    const mv_body *body = &node->mario.body;
    return body->x >= target->left && body->x <= target->right && body->y >= target->top &&
           body->y <= target->bottom && (node->mario.on_ground || !target->standing);
}

static inline uint32_t hash_of(int place, int rest)
{
    return (uint32_t)(((uint64_t)place << 30 | (uint64_t)rest) * UINT64_C(0x9E3779B97F4A7C15) >>
                      32);
}

/* States that are nearly the same share a key. Speed is told finest near its top, where a little
 * decides whether a jump carries. A thorough search merges more of the others, to get through them.
 */
static inline uint32_t key_of(const mv_problem *problem, const mv_node *node)
{
    const mv_mario *mario = &node->mario;
    const float vx = mario->body.vx;
    const bool coarse = problem->thorough && vx < running_vx;
    int rest = (uint8_t)(int)(mario->body.y / (coarse ? 12.0F : 6.0F));
    rest = rest << 8 | (uint8_t)(int)(vx * (fabsf(vx) + 4) / (coarse ? 25.0F : 10.0F) + 128);
    rest = rest << 4 | (mario->on_ground ? 0 : mario->jump > 0 ? 1 : mario->body.vy < 0 ? 2 : 3);
    rest = rest << 4 | mario->may_jump | mario->ducking << 1 | mario->mode << 2;
    rest = rest << 6 | (node->threatened && !problem->thorough ? node->steps / 8 + 1 : 0);
    return hash_of((int)(coarse ? mario->body.x / 16 : mario->body.x / 4), rest);
}

#ifdef MV_WITH_LANES
MV_LANES_INLINE mv_floats steps_to_go_in_lanes(const mv_target *target, const mv_marios *m)
{
    const mv_floats right = target->left - m->x, left = m->x - target->right, none = {0};
    const mv_floats way = mv_select(right > 0, right, mv_greater(left, none));
    const mv_floats lag = lag_per_vx * (top_vx - mv_select(right > 0, m->vx, -m->vx));
    const mv_floats up = m->y - target->bottom, down = target->top - m->y;
    const mv_floats climb = mv_select(up > 0, up, mv_greater(down, none)) / 8;
    return (way + lag * mv_lesser(way / 64, mv_floats_of(1))) / top_pace + climb;
}

MV_LANES_INLINE mv_ints are_on_target(const mv_target *target, const mv_marios *m)
{
    return (m->x >= target->left) & (m->x <= target->right) & (m->y >= target->top) &
           (m->y <= target->bottom) & (m->on_ground | -!target->standing);
}

MV_LANES_INLINE void appraise(const mv_problem *problem, mv_children *children)
{
    const mv_marios *m = &children->marios;
    const mv_ints coarse = (m->vx < running_vx) & -problem->thorough;
    const mv_floats speed =
        m->vx * (mv_magnitudes(m->vx) + 4) / mv_select(coarse, mv_floats_of(25), mv_floats_of(10));
    mv_ints rest =
        mv_to_ints(m->y / mv_select(coarse, mv_floats_of(12), mv_floats_of(6))) & UINT8_MAX;
    rest = rest << 8 | (mv_to_ints(speed + 128) & UINT8_MAX);
    rest =
        rest << 4 | (~m->on_ground & mv_select_ints(m->jump > 0, mv_ints_of(1), 3 + (m->vy < 0)));
    rest = rest << 4 | (m->may_jump & 1) | (m->ducking & 2) | m->mode << 2;
    children->key_rest =
        rest << 6 | (children->threatened & (problem->thorough ? 0 : children->steps / 8 + 1));
    children->key_place = mv_to_ints(mv_select(coarse, m->x / 16, m->x / 4));
    children->to_go = steps_to_go_in_lanes(&problem->target, m);
    children->on_target = are_on_target(&problem->target, m);
}
#endif

#endif
