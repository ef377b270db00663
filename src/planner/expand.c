#include "planner/expand.h"

#include "planner/appraisal.h"

#ifdef MV_WITH_LANES
MV_IN_LANES void mv_expand_in_lanes(const mv_problem *problem, const mv_node *parent,
                                    const mv_choices *choices, mv_children *children,
                                    mv_children *early)
{
    const mv_marios *m = &children->marios;
    const mv_ints keys =
        (mv_ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)choices->keys));
    mv_marios_fill(&children->marios, &parent->mario);
    children->token = mv_ints_of((int)parent->token);
    children->penalty = mv_floats_of(parent->penalty);
    children->steps = parent->steps + 1;
    children->keys = keys & choices->first_keys;
    children->live = mv_first_lanes(choices->count);
    early->live = (mv_ints){0};
    problem->step_children(problem->context, children);
    if (choices->steps > 1) {
        const mv_ints stops = children->live & ((m->on_ground & ~m->was_on_ground) | m->sliding |
                                                are_on_target(&problem->target, m));
        if (mv_lane_bits(stops)) {
            early->marios = *m;
            early->token = children->token;
            early->threatened = children->threatened;
            early->penalty = children->penalty;
            early->steps = children->steps;
            early->live = stops;
            appraise(problem, early);
            children->live &= ~stops;
            if (!mv_lane_bits(children->live))
                return;
        }
        children->steps++;
        children->keys = keys;
        problem->step_children(problem->context, children);
    }
    appraise(problem, children);
}
#endif
