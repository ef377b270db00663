#include "planner/brood.h"

#include "planner/appraisal.h"

#ifdef MV_WITH_LANES
MV_IN_LANES void mv_brood_grow(const mv_problem *problem, const mv_node *parent,
                               const mv_choices *choices, mv_brood *brood, mv_brood *early)
{
    const mv_marios *m = &brood->marios;
    const mv_ints keys =
        (mv_ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)choices->keys));
    mv_marios_fill(&brood->marios, &parent->mario);
    brood->token = mv_ints_of((int)parent->token);
    brood->penalty = mv_floats_of(parent->penalty);
    brood->steps = parent->steps + 1;
    brood->keys = keys & choices->first_keys;
    brood->live = mv_first_lanes(choices->count);
    early->live = (mv_ints){0};
    problem->step_brood(problem->context, brood);
    if (choices->steps > 1) {
        const mv_ints stops = brood->live & ((m->on_ground & ~m->was_on_ground) | m->sliding |
                                             are_on_target(&problem->target, m));
        if (mv_lane_bits(stops)) {
            early->marios = *m;
            early->token = brood->token;
            early->threatened = brood->threatened;
            early->penalty = brood->penalty;
            early->steps = brood->steps;
            early->live = stops;
            appraise(problem, early);
            brood->live &= ~stops;
            if (!mv_lane_bits(brood->live))
                return;
        }
        brood->steps++;
        brood->keys = keys;
        problem->step_brood(problem->context, brood);
    }
    appraise(problem, brood);
}
#endif
