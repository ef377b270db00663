#include "genome/reflex/agent.h"

#include <stdlib.h>

#include "base/util.h"
#include "genome/reflex/vocabulary.h"
#include "genome/rule.h"
#include "planner/v3/controller.h"
#include "sensor/sense.h"

/* Sixteen readings are held against their bounds at once. */
typedef uint8_t lanes __attribute__((vector_size(16)));
enum { LANES = sizeof(lanes), MOST_VECTORS = MV_MAX_SENSORS / LANES };

typedef struct bounds {
    lanes least[MOST_VECTORS], width[MOST_VECTORS];
    int row, action, condition_count;
} bounds;

typedef struct reflex {
    const mv_reflex_vocabulary *vocabulary;
    int in_place; /* the first sensors, which are the built-in ones in their own order */
    int vectors, count;
    mv_controller *controller;   /* NULL unless the rules are hybrid */
    size_t controller_memory_at; /* after all other memory */
    const bounds *fired;         /* or NULL */
    mv_readings readings;
    bounds rules[]; /* in the order in which they are tried */
} reflex;

/* The memories of plug-ins' sensors follow it. */
typedef struct reflex_memory {
    alignas(max_align_t) mv_sense_memory senses;
    bool holds_jump;
} reflex_memory;

static size_t room_for(const mv_sensor *sensor)
{
    return (sensor->memory_size + alignof(max_align_t) - 1) / alignof(max_align_t) *
           alignof(max_align_t);
}

static uint8_t read_plugin(const mv_sensor *sensor, void *memory, const mv_observation *seen)
{
    const int value = sensor->read(memory, seen);
    if (MV_RARELY(value < sensor->least || value > sensor->most)) {
        mv_error error;
        mv_error_set(&error, "sensor %s read %d, which is out of its range of %d to %d",
                     sensor->name, value, sensor->least, sensor->most);
        mv_observation_fail(seen, error.message);
        return 0;
    }
    return (uint8_t)(value - sensor->least);
}

static void sense(reflex *r, reflex_memory *memory, const mv_observation *seen)
{
    const mv_reflex_vocabulary *v = r->vocabulary;
    mv_sense_built_in(&memory->senses, seen, &r->readings);
    if (r->in_place == v->sensor_count)
        return;
    const mv_readings built_in = r->readings;
    char *own = (char *)(memory + 1);
    for (int i = r->in_place; i < v->sensor_count; i++) {
        const int index = v->origins[i].built_in;
        r->readings.of[i] =
            index == MV_NOT_BUILT_IN ? read_plugin(&v->sensors[i], own, seen) : built_in.of[index];
        own += room_for(&v->sensors[i]);
    }
}

MV_INLINE const bounds *first_match(const reflex *r, int vectors)
{
    lanes readings[MOST_VECTORS];
    memcpy(readings, &r->readings, sizeof readings);
    for (const bounds *rule = r->rules; rule < r->rules + r->count; rule++) {
        lanes inside = ~(lanes){0};
        for (int i = 0; i < vectors; i++)
            inside &= (lanes)((lanes)(readings[i] - rule->least[i]) <= rule->width[i]);
        uint64_t halves[2];
        memcpy(halves, &inside, sizeof halves);
        if ((halves[0] & halves[1]) == UINT64_MAX)
            return rule;
    }
    return NULL;
}

/* Jump is held only while it can do something, so that it is ready again at the next landing or
 * wall. With no rule he runs right, and sees a jump through. */
static mv_keys press(const bounds *fired, reflex_memory *memory, mv_seen_mario mario)
{
    const bool is_rising = memory->senses.is_rising;
    mv_keys keys =
        fired ? (mv_keys)fired->action
              : MV_KEY_RIGHT | MV_KEY_SPEED | (is_rising && memory->holds_jump ? MV_KEY_JUMP : 0);
    if (!mario.may_jump && !is_rising)
        keys &= ~(mv_keys)MV_KEY_JUMP;
    if ((keys & MV_SHOOT) && mario.may_shoot)
        keys |= MV_KEY_SPEED;
    memory->holds_jump = keys & MV_KEY_JUMP;
    return keys & MV_ALL_KEYS;
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    reflex *r = self;
    sense(r, memory, seen);
    /* A constant lets the compiler keep the readings in registers. */
    r->fired =
        r->vectors < MOST_VECTORS ? first_match(r, MOST_VECTORS - 1) : first_match(r, MOST_VECTORS);
    return press(r->fired, memory, mv_see_mario(seen));
}

static mv_keys decide_with_controller(void *self, void *memory, const mv_observation *seen)
{
    reflex *r = self;
    mv_controller_memory *m = (mv_controller_memory *)((char *)memory + r->controller_memory_at);
    mv_controller_observe(m, seen);
    r->readings.of[MV_SENSE_HELD_UP] = (uint8_t)mv_min(m->steps_without_gain, UINT8_MAX);
    r->readings.of[MV_SENSE_DEAD_END] = m->dead_end;
    r->readings.of[MV_SENSE_TRIED] = (uint8_t)m->tried;
    r->readings.of[MV_SENSE_PLAN_STEPS] = m->plan.length;
    sense(r, memory, seen);
    r->fired = first_match(r, MOST_VECTORS);
    if (!r->fired || !mv_action_plans(r->fired->action)) {
        mv_controller_stand_by(m, press(r->fired, memory, mv_see_mario(seen)));
        return m->model.keys;
    }
    const int action = r->fired->action;
    const mv_keys keys = mv_controller_steer(r->controller, m, seen, mv_action_aim(action),
                                             mv_action_budget(action));
    ((reflex_memory *)memory)->holds_jump = keys & MV_KEY_JUMP;
    return keys;
}

static void add_rule(reflex *r, const mv_rule *rule, int row)
{
    bounds *place = &r->rules[r->count++];
    for (; r->vocabulary->most_conditions_win && place > r->rules &&
           place[-1].condition_count < rule->condition_count;
         place--)
        place[0] = place[-1];
    *place = (bounds){.row = row, .action = rule->action, .condition_count = rule->condition_count};
    memset(place->width, UINT8_MAX, sizeof place->width);
    for (const mv_interval *c = rule->conditions; c < rule->conditions + rule->condition_count;
         c++) {
        ((uint8_t *)place->least)[c->sensor] = c->least;
        ((uint8_t *)place->width)[c->sensor] = (uint8_t)(c->most - c->least);
    }
}

mv_status mv_reflex_make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    const mv_reflex_vocabulary *v = genome->encoding->reflex;
    MV_TRY(mv_vocabulary_check_playable(v, error));
    const size_t size = sizeof(reflex) + (size_t)genome->rows * sizeof(bounds);
    const bool is_hybrid = mv_vocabulary_is_hybrid(v);
    reflex *r = is_hybrid ? calloc(1, size + sizeof(mv_controller)) : malloc(size);
    if (!r)
        return MV_NO_MEMORY(error);
    *r = (reflex){v, .vectors = (v->sensor_count + LANES - 1) / LANES};
    while (r->in_place < v->sensor_count && v->origins[r->in_place].built_in == r->in_place)
        r->in_place++;
    mv_rule rule;
    for (int row = 0; row < genome->rows; row++)
        if (genome->encoding->rule_format->read(genome, row, &rule))
            add_rule(r, &rule, row);
    *agent = (mv_agent){decide, r, sizeof(reflex_memory), .timeless = true};
    for (int i = r->in_place; i < v->sensor_count; i++) {
        agent->memory_size += room_for(&v->sensors[i]);
        agent->timeless &= !v->sensors[i].reads_clock;
    }
    if (is_hybrid) {
        r->controller = (mv_controller *)((char *)r + size);
        r->controller_memory_at = agent->memory_size;
        *agent = (mv_agent){decide_with_controller, r,
                            agent->memory_size + sizeof(mv_controller_memory)};
    }
    return MV_OK;
}

void mv_reflex_explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    const reflex *r = self;
    if (r->controller)
        mv_controller_explain(
            r->controller,
            (const mv_controller_memory *)((const char *)memory + r->controller_memory_at),
            &trace->route);
    trace->condition_count = r->vocabulary->sensor_count;
    trace->readings = r->readings;
    trace->rule = r->fired ? r->fired->row : MV_NO_RULE;
    trace->action = r->fired ? r->fired->action : MV_DONT_CARE;
}
