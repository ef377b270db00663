#include "planner/v3/forecast.h"

#include <math.h>
#include <string.h>

#include "game/contact.h"
#include "game/mario.h"

enum { COST_OF_HURT = 40, THREAT_RADIUS = 48, OUT_OF_THE_WAY = -1000, STEPS_OF_GROWTH = 16 };
static const float area_growth = 0.5F; /* pixels a step */
static const float area_cost = 0.5F;   /* steps, for each step spent inside */

void mv_forecast_begin(mv_forecast *forecast, mv_world_model *model)
{
    mv_state *state = &forecast->state;
    memcpy(state, &model->state, mv_state_size(&model->state));
    for (int i = 0; i < state->actor_count; i++)
        state->actors[i].spawn_x = MV_NO_SPAWN;
    mv_physics_begin(&forecast->physics, &model->map, state->edition);
    forecast->strip.terrain = (mv_terrain){0};
    forecast->mario_x = state->mario.body.x;
    forecast->steps = forecast->next_name = 0;
}

MV_APART static void extend(mv_forecast *forecast)
{
    mv_state *state = &forecast->state;
    state->mario = (mv_mario){.body = {forecast->mario_x, OUT_OF_THE_WAY, 0, 0}, .facing = 1};
    if (state->edition == MV_EDITION_2019) {
        mv_physics_step(&forecast->physics, state, 0);
    } else {
        mv_step step;
        mv_step_begin(&step, state, forecast->physics.terrain);
        state->paused = false;
        mv_step_end_without_mario(&step);
    }

    const int step = ++forecast->steps;
    int count = 0;
    for (mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        if (a->kind > MV_SHELL || a->life != MV_ALIVE || a->grip != MV_FREE || a->facing == 0 ||
            count == MV_MOST_HAZARDS)
            continue;
        /* A map has no spawn points, so this field is free to tell actors apart. */
        if (a->spawn_x == MV_NO_SPAWN)
            a->spawn_x = (int16_t)(forecast->next_name++ % MV_MOST_HAZARDS);
        forecast->hazards[step][count++] =
            (mv_hazard){a->body.x, a->body.y, 1U << a->spawn_x, a->kind};
    }
    forecast->counts[step] = count;
}

/* Returns whether he lives. */
static bool touch(const mv_forecast *forecast, mv_node *node, const mv_hazard *hazard)
{
    mv_mario *mario = &node->mario;
    if (mv_kind_is_stompable(hazard->kind) && mv_mario_comes_from_above(mario, hazard->y)) {
        mv_mario_rehearse_bounce(mario, forecast->physics.terrain, hazard->y,
                                 mv_kind_table[hazard->kind].height);
        node->token |= hazard->bit;
    } else if (mario->shield == 0) {
        if (mario->mode == MV_SMALL)
            return false;
        mario->mode--;
        mario->shield = MV_SHIELD_AFTER_HURT;
        node->penalty += COST_OF_HURT;
    }
    return true;
}

static float area_after(int steps)
{
    return area_growth * (float)mv_min(steps, STEPS_OF_GROWTH);
}

/* Returns whether he lives. */
MV_INLINE bool meet_hazards(const mv_forecast *forecast, mv_node *node)
{
    const mv_mario *mario = &node->mario;
    const float area = area_after(node->steps);
    const mv_hazard *hazard = forecast->hazards[node->steps];
    node->threatened = false;
    for (int i = forecast->counts[node->steps]; i > 0; i--, hazard++) {
        const float dx = fabsf(mario->body.x - hazard->x);
        if (dx >= THREAT_RADIUS || (node->token & hazard->bit))
            continue;
        node->threatened = true;
        const mv_kind_traits *traits = &mv_kind_table[hazard->kind];
        const float dy = mario->body.y - hazard->y;
        const float above = -(float)traits->height - dy, below = dy - mv_mario_height(mario);
        const float aside = dx - (float)traits->reach;
        const float upright = above > below ? above : below;
        const float gap = aside > upright ? aside : upright;
        if (gap < 0 && !touch(forecast, node, hazard))
            return false;
        if (gap < area && mario->shield <= 1)
            node->penalty += area_cost;
    }
    return true;
}

MV_FLAT static bool step_node(void *context, mv_node *node, mv_keys keys, bool branching)
{
    (void)branching;
    mv_forecast *forecast = context;
    mv_mario *mario = &node->mario;
    mv_mario_rehearse(mario, forecast->physics.terrain, keys);
    /* Edition 2019 moves him as the others do, but that he never slides on a wall. */
    mario->sliding &= forecast->state.edition != MV_EDITION_2019;
    if (mario->body.y > MV_FALLEN_Y)
        return false;
    while (forecast->steps < node->steps)
        extend(forecast);
    return meet_hazards(forecast, node);
}

#ifdef MV_WITH_LANES
MV_IN_LANES MV_APART static void meet_hazards_alone(const mv_forecast *forecast,
                                                    mv_children *children, unsigned lane)
{
    mv_node node;
    mv_children_get(children, lane, &node);
    children->live[lane] = -meet_hazards(forecast, &node);
    mv_marios_put(&children->marios, lane, &node.mario);
    children->token[lane] = (int32_t)node.token;
    children->penalty[lane] = node.penalty;
}

static const mv_strip *strip_round(mv_forecast *forecast, int x)
{
    enum { MARGIN = 5 }; /* more than children part by, and then move */
    const mv_terrain all = forecast->physics.terrain, laid = forecast->strip.terrain;
    if (MV_RARELY(mv_max(x - MARGIN, all.first) < laid.first ||
                  mv_min(x + MARGIN, all.last) > laid.last || !laid.columns)) {
        const int first = mv_clamp(x - 2 * MARGIN, all.first, all.last + 1 - MV_STRIP_COLUMNS);
        mv_strip_lay(&forecast->strip, (mv_terrain){mv_terrain_column(all, first), first,
                                                    first + MV_STRIP_COLUMNS - 1});
    }
    return &forecast->strip;
}

MV_IN_LANES MV_FLAT static void step_children(void *context, mv_children *children)
{
    mv_forecast *forecast = context;
    mv_marios *m = &children->marios;
    while (forecast->steps < children->steps)
        extend(forecast);
    mv_marios_rehearse(m, strip_round(forecast, mv_cell_of(m->x[0])), children->keys,
                       children->live);
    m->sliding &= -(forecast->state.edition != MV_EDITION_2019);
    children->live &= m->y <= MV_FALLEN_Y;

    const float area = area_after(children->steps);
    const mv_floats height = mv_marios_heights(m),
                    cost = mv_only(m->shield < 2, mv_floats_of(area_cost));
    mv_floats penalty = children->penalty;
    mv_ints threatened = {0}, touched = {0};
    const mv_hazard *hazard = forecast->hazards[children->steps];
    for (int i = forecast->counts[children->steps]; i > 0; i--, hazard++) {
        const mv_floats dx = mv_magnitudes(m->x - hazard->x), dy = m->y - hazard->y;
        const mv_ints near = (dx < THREAT_RADIUS) & ((children->token & (int32_t)hazard->bit) == 0);
        const mv_kind_traits *traits = &mv_kind_table[hazard->kind];
        const mv_floats gap = mv_greater(dx - (float)traits->reach,
                                         mv_greater(-(float)traits->height - dy, dy - height));
        threatened |= near;
        touched |= near & (gap < 0);
        penalty += mv_only(near & (gap < area), cost);
    }
    /* A touch changes him, and so what he meets after it. But it leaves him threatened. */
    children->threatened = threatened;
    children->penalty = mv_select(touched, children->penalty, penalty);
    MV_FOR_LANES (lane, touched & children->live)
        meet_hazards_alone(forecast, children, lane);
}
#endif

void mv_forecast_serve(mv_forecast *forecast, mv_problem *problem)
{
    problem->context = forecast;
    problem->step = step_node;
#ifdef MV_WITH_LANES
    problem->step_children = mv_has_lanes() ? step_children : NULL;
#endif
}
