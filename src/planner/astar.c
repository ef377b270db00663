#include "planner/astar.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "game/nodes.h"
#include "planner/physics.h"
#include "planner/planner.h"
#include "planner/world_model.h"

enum {
    NODES = 1000,
    NODES_WHEN_STUCK = 8000,
    POOL_BYTES = 24 << 20, /* a search that fills it goes no further */
    COST_OF_HURT = 60,
    THREAT_RADIUS = 48,
    PATIENCE = 24, /* steps without gain before he hopes for a lower far side of a pit */
};

typedef struct memory {
    mv_world_model model;
    mv_plan plan;
    float furthest;
    int steps_without_gain;
} memory;

typedef struct searcher {
    mv_planner planner;
    mv_target target;
    mv_physics physics;
    /* The half of a step that a node's children share. */
    uint32_t begun_for; /* the node's token */
    mv_step begun;
    mv_state halfway;
    /* The states of all nodes, each as long as it needs to be. A node's token is its offset. */
    size_t pool_used;
    alignas(mv_state) char pool[POOL_BYTES + sizeof(mv_state)];
} searcher;

static mv_state *state_at(searcher *s, size_t offset)
{
    return (mv_state *)(s->pool + offset);
}

static bool is_threatened(const mv_state *state)
{
    bool is_near = false;
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++)
        is_near |= (a->kind <= MV_SHELL) & (a->life == MV_ALIVE) &
                   (fabsf(a->body.x - state->mario.body.x) < THREAT_RADIUS);
    return is_near;
}

static void step_from_parent(searcher *s, uint32_t token, mv_state *child, mv_keys keys)
{
    const mv_state *parent = state_at(s, token);
    if (parent->edition == MV_EDITION_2019) {
        memcpy(child, parent, mv_state_size(parent));
        mv_physics_step(&s->physics, child, keys);
        return;
    }
    if (s->begun_for != token) {
        s->begun_for = token;
        memcpy(&s->halfway, parent, mv_state_size(parent));
        mv_step_begin(&s->begun, &s->halfway, s->physics.terrain);
    }
    mv_step step = s->begun;
    memcpy(child, &s->halfway,
           mv_state_size(&s->halfway) + (size_t)step.newborn * sizeof(mv_actor));
    step.state = child;
    mv_step_end(&step, keys);
}

static bool step(void *context, mv_node *node, mv_keys keys, bool branching)
{
    searcher *s = context;
    if (branching && s->pool_used > POOL_BYTES)
        return false;
    mv_state *state = state_at(s, branching ? s->pool_used : node->token);
    if (branching) {
        step_from_parent(s, node->token, state, keys);
        node->token = (uint32_t)s->pool_used;
    } else {
        mv_physics_step(&s->physics, state, keys);
    }
    s->pool_used = node->token + mv_state_size(state);

    if (state->mario.mode < node->mario.mode)
        node->penalty += COST_OF_HURT;
    node->mario = state->mario;
    node->threatened = is_threatened(state);
    return state->phase == MV_RUNNING;
}

static mv_keys decide(void *self, void *remembered, const mv_observation *seen)
{
    searcher *s = self;
    memory *m = remembered;
    const mv_state *now = &m->model.state;
    mv_world_model_update(&m->model, seen);
    if (now->framework.pause > 0)
        return m->model.keys;
    m->steps_without_gain = now->mario.body.x > m->furthest ? 0 : m->steps_without_gain + 1;
    m->furthest = fmaxf(m->furthest, now->mario.body.x);
    mv_map_guess(&m->model.map, 1 - m->steps_without_gain / PATIENCE);

    mv_physics_begin(&s->physics, &m->model.map, now->edition);
    s->target = mv_target_onward(&m->model.map, now->mario.body.x);
    s->begun_for = UINT32_MAX;
    s->pool_used = mv_state_size(now);
    memcpy(s->pool, now, s->pool_used);
    const bool stuck = m->plan.failed && m->steps_without_gain % PATIENCE >= PATIENCE * 2 / 3;
    const mv_problem problem = {
        .step = step,
        .context = s,
        .map = &m->model.map,
        .start = {.mario = now->mario, .threatened = is_threatened(now)},
        .target = s->target,
        .budget = stuck ? NODES_WHEN_STUCK : NODES,
    };
    m->model.keys = (uint8_t)mv_planner_decide(&s->planner, &problem, &m->plan);
    mv_observation_count_nodes(seen, s->planner.node_count);
    return m->model.keys;
}

mv_agent mv_astar_agent(void)
{
    return (mv_agent){
        .decide = decide, .self = calloc(1, sizeof(searcher)), .memory_size = sizeof(memory)};
}

void mv_astar_route(const void *self, mv_route *route)
{
    const searcher *s = self;
    mv_planner_explain(&s->planner, &s->target, route);
}
