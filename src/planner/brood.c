#include "planner/brood.h"

#ifdef MV_WITH_LANES
MV_LANES_INLINE mv_ints widened(const uint8_t bytes[MV_LANES])
{
    return (mv_ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}

MV_LANES_INLINE mv_ints must_choose_again(const mv_target *target, const mv_marios *m)
{
    const mv_ints on_target = (m->x >= target->left) & (m->x <= target->right) &
                              (m->y >= target->top) & (m->y <= target->bottom) &
                              (m->on_ground | -!target->standing);
    return (m->on_ground & ~m->was_on_ground) | m->sliding | on_target;
}

MV_IN_LANES unsigned mv_brood_grow(const mv_problem *problem, const mv_node *parent,
                                   const mv_choices *choices, mv_node children[MV_LANES])
{
    mv_brood brood;
    mv_marios_fill(&brood.marios, &parent->mario);
    brood.token = mv_ints_of((int)parent->token);
    brood.penalty = mv_floats_of(parent->penalty);
    brood.steps = parent->steps;
    brood.live = mv_first_lanes(choices->count);
    unsigned living = 0;
    for (int step = 1; mv_lane_bits(brood.live); step++) {
        brood.keys = widened(choices->keys) & (step == 1 ? choices->first_keys : MV_ALL_KEYS);
        brood.steps++;
        problem->step_brood(problem->context, &brood);
        const mv_ints done = step == choices->steps
                                 ? brood.live
                                 : brood.live & must_choose_again(&problem->target, &brood.marios);
        MV_FOR_LANES (lane, done)
            mv_brood_get(&brood, lane, &children[lane]);
        living |= mv_lane_bits(done);
        brood.live &= ~done;
    }
    return living;
}
#endif
