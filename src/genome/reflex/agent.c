#include "genome/reflex/agent.h"

#include <limits.h>
#include <stdlib.h>

#include "genome/reflex/body.h"
#include "genome/reflex/genes.h"
#include "planner/v3/controller.h"

/* A sensor is worked out only once the conditions before it hold, so the cheapest come first. */
typedef struct compiled_rule {
    mv_interval conditions[MV_REFLEX_CONDITIONS];
    int cheap_count; /* the first ones, whose sensors have their built-in numbers */
    int row, action, condition_count;
    mv_move move;
    uint32_t id; /* the same for the same rule in any list; 0 unless it has a timed move */
} compiled_rule;

typedef struct reflex {
    mv_reflex_body body;
    int count;
    size_t move_memory_at;
    mv_controller *controller;              /* NULL unless the rules are hybrid */
    const compiled_rule *fired, *under_way; /* each may be NULL */
    int action;
    compiled_rule rules[]; /* in the order in which they are tried */
} reflex;

/* It follows the body's memory, and the controller's follows it. All zeros with no move. */
typedef struct move_memory {
    alignas(max_align_t) uint32_t id;
    uint8_t phase, steps_in_phase, steps;
} move_memory;

static bool holds(reflex *r, mv_interval c)
{
    return (uint8_t)(mv_body_read(&r->body, c.sensor) - c.least) <= c.most - c.least;
}

MV_INLINE bool matches(reflex *r, const compiled_rule *rule)
{
    const mv_interval *c = rule->conditions;
    for (int left = rule->cheap_count; left > 0; left--, c++)
        if ((uint8_t)(mv_sense_read(&r->body.built_in, c->sensor) - c->least) > c->most - c->least)
            return false;
    for (; c < rule->conditions + rule->condition_count; c++)
        if (!holds(r, *c))
            return false;
    return true;
}

/* A rule whose move is under way counts as matching. */
MV_INLINE const compiled_rule *first_match(reflex *r)
{
    const compiled_rule *end = r->under_way ? r->under_way : r->rules + r->count;
    for (const compiled_rule *rule = r->rules; rule < end; rule++)
        if (matches(r, rule))
            return rule;
    return r->under_way;
}

/* Ends the phases that are over. Returns the rule, if its move goes on. */
MV_APART static const compiled_rule *go_on(reflex *r, move_memory *m)
{
    const compiled_rule *rule = r->rules;
    while (rule < r->rules + r->count && rule->id != m->id)
        rule++;
    if (rule == r->rules + r->count)
        return NULL;
    const mv_move_phase *phase = &rule->move.phases[m->phase];
    if (m->steps_in_phase < (phase->steps ? phase->steps : MV_LONGEST_PHASE) &&
        !(phase->has_until && holds(r, phase->until)))
        return rule;
    m->steps_in_phase = 0;
    return ++m->phase < rule->move.count ? rule : NULL;
}

MV_INLINE void choose(reflex *r, void *memory, const mv_observation *seen)
{
    move_memory *m = (move_memory *)((char *)memory + r->move_memory_at);
    r->body.built_in.readings.of[MV_SENSE_MOVE_STEPS] = m->steps;
    mv_body_update(&r->body, memory, seen);
    r->under_way = m->id ? go_on(r, m) : NULL;
    r->fired = first_match(r);
    r->action = r->fired ? r->fired->action : MV_DONT_CARE;
    if (!r->fired || r->fired != r->under_way) {
        m->id = r->fired ? r->fired->id : 0;
        m->phase = m->steps_in_phase = m->steps = 0;
    }
    if (r->fired && m->id) {
        r->action = r->fired->move.phases[m->phase].action;
        m->steps_in_phase++;
        m->steps += m->steps < mv_built_in_sensors[MV_SENSE_MOVE_STEPS].most;
    }
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    reflex *r = self;
    choose(r, memory, seen);
    return mv_body_press(memory, seen, r->action);
}

static mv_controller_memory *controller_memory(const reflex *r, const void *memory)
{
    return (mv_controller_memory *)((char *)memory + r->move_memory_at + sizeof(move_memory));
}

static mv_keys decide_with_controller(void *self, void *memory, const mv_observation *seen)
{
    reflex *r = self;
    mv_controller_memory *m = controller_memory(r, memory);
    mv_controller_observe(m, seen);
    uint8_t *readings = r->body.built_in.readings.of;
    readings[MV_SENSE_HELD_UP] = (uint8_t)mv_min(m->steps_without_gain, UINT8_MAX);
    readings[MV_SENSE_DEAD_END] = m->dead_end;
    readings[MV_SENSE_TRIED] = (uint8_t)m->tried;
    readings[MV_SENSE_PLAN_STEPS] = m->plan.length;
    choose(r, memory, seen);
    if (!mv_action_plans(r->action)) {
        mv_controller_stand_by(m, mv_body_press(memory, seen, r->action));
        return m->model.keys;
    }
    const mv_keys keys = mv_controller_steer(r->controller, m, seen, mv_action_aim(r->action),
                                             mv_action_budget(r->action));
    mv_body_note_keys(memory, keys);
    return keys;
}

/* Less for a condition that is cheaper to ask, or that lets less of its range through. */
static int cost_of(const mv_reflex_vocabulary *v, mv_interval c)
{
    if (!(v->cheap >> c.sensor & 1))
        return INT_MAX;
    const mv_sensor *sensor = &v->sensors[c.sensor];
    const int percent = 100 * (c.most - c.least + 1) / (sensor->most - sensor->least + 1);
    return percent + (mv_sense_is_free(v->origins[c.sensor].built_in) ? 0 : 40);
}

static void order_conditions(const mv_reflex_vocabulary *v, const mv_rule *rule, compiled_rule *to)
{
    for (int i = 0; i < rule->condition_count; i++) {
        const mv_interval c = rule->conditions[i];
        mv_interval *place = &to->conditions[i];
        for (; place > to->conditions && cost_of(v, place[-1]) > cost_of(v, c); place--)
            place[0] = place[-1];
        *place = c;
        to->cheap_count += (int)(v->cheap >> c.sensor & 1);
    }
    for (mv_interval *c = to->conditions; c < to->conditions + to->cheap_count; c++)
        c->sensor = (uint8_t)v->origins[c->sensor].built_in;
}

static void add_rule(reflex *r, const mv_rule *rule, int row)
{
    const mv_reflex_vocabulary *v = r->body.vocabulary;
    compiled_rule *place = &r->rules[r->count++];
    for (; v->most_conditions_win && place > r->rules &&
           place[-1].condition_count < rule->condition_count;
         place--)
        place[0] = place[-1];
    *place = (compiled_rule){
        .row = row,
        .action = rule->action,
        .condition_count = rule->condition_count,
        .move = rule->move,
        .id = rule->move.count ? (uint32_t)mv_hash_bytes(0, rule, sizeof *rule) | 1 : 0};
    order_conditions(v, rule, place);
}

mv_status mv_reflex_make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    const mv_reflex_vocabulary *v = genome->encoding->reflex;
    MV_TRY(mv_vocabulary_check_playable(v, error));
    const size_t size = sizeof(reflex) + (size_t)genome->rows * sizeof(compiled_rule);
    const bool is_hybrid = genome->encoding->plans;
    reflex *r = is_hybrid ? calloc(1, size + sizeof(mv_controller)) : malloc(size);
    if (!r)
        return MV_NO_MEMORY(error);
    mv_body_init(&r->body, v);
    r->count = 0;
    r->move_memory_at = mv_body_memory_size(v);
    r->controller = is_hybrid ? (mv_controller *)((char *)r + size) : NULL;
    r->fired = r->under_way = NULL;
    r->action = MV_DONT_CARE;
    mv_rule rule;
    for (int row = 0; row < genome->rows; row++)
        if (genome->encoding->rule_format->read(genome, row, &rule))
            add_rule(r, &rule, row);
    const size_t memory_size = r->move_memory_at + sizeof(move_memory);
    *agent = is_hybrid
                 ? (mv_agent){decide_with_controller, r, memory_size + sizeof(mv_controller_memory)}
                 : (mv_agent){decide, r, memory_size, .timeless = mv_body_is_timeless(v)};
    return MV_OK;
}

void mv_reflex_explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    reflex *r = (reflex *)self; /* reading a sensor changes no decision */
    if (r->controller)
        mv_controller_explain(r->controller, controller_memory(r, memory), &trace->route);
    trace->condition_count = r->body.vocabulary->sensor_count;
    trace->readings = *mv_body_read_all(&r->body);
    trace->rule = r->fired ? r->fired->row : MV_NO_RULE;
    trace->action = r->action;
}

static uint8_t read_sensor(void *body, int sensor)
{
    return mv_body_read(body, sensor);
}

void mv_reflex_peek(void *self, mv_choice *choice)
{
    reflex *r = self;
    *choice = (mv_choice){r->fired ? r->fired->row : MV_NO_RULE,
                          r->under_way ? r->under_way->row : MV_NO_RULE,
                          r->action,
                          mv_body_read_cheap(&r->body),
                          r->body.vocabulary->lazy,
                          read_sensor,
                          &r->body};
}
