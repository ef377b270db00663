#include "genome/reflex/body.h"

#include "base/text.h"

/* The outlook's memory follows it, if that is kept; and then those of plug-ins' sensors. */
typedef struct body_memory {
    alignas(max_align_t) mv_sense_memory senses;
    bool holds_jump;
} body_memory;

/* The body for which a plug-in's sensor is being read on this thread. */
static _Thread_local mv_reflex_body *lent;

static size_t aligned(size_t size)
{
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static size_t outlook_size(const mv_reflex_vocabulary *v)
{
    return v->keeps_outlook ? aligned(sizeof(mv_outlook_memory)) : 0;
}

void mv_body_init(mv_reflex_body *body, const mv_reflex_vocabulary *vocabulary)
{
    memset(body, 0, offsetof(mv_reflex_body, built_in.enemies));
    memset(body->outlook.columns, 0, sizeof body->outlook.columns);
    body->vocabulary = vocabulary;
}

size_t mv_body_memory_size(const mv_reflex_vocabulary *vocabulary)
{
    size_t size = sizeof(body_memory) + outlook_size(vocabulary);
    for (int i = vocabulary->in_place; i < vocabulary->sensor_count; i++)
        size += aligned(vocabulary->sensors[i].memory_size);
    return size;
}

bool mv_body_is_timeless(const mv_reflex_vocabulary *vocabulary)
{
    bool reads_clock = false;
    for (int i = vocabulary->in_place; i < vocabulary->sensor_count; i++)
        reads_clock |= vocabulary->sensors[i].reads_clock;
    return !reads_clock;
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

void mv_body_update(mv_reflex_body *body, void *memory, const mv_observation *seen)
{
    const mv_reflex_vocabulary *v = body->vocabulary;
    body_memory *m = memory;
    mv_sense_look(&body->built_in, &m->senses, seen);
    if (v->keeps_outlook)
        mv_outlook_update(&body->outlook, (mv_outlook_memory *)(m + 1), seen, m->holds_jump);
    body->unread = v->lazy | v->cheap;
    char *own = (char *)(m + 1) + outlook_size(v);
    for (uint64_t rest = v->of_plugins; rest; rest &= rest - 1) {
        const int i = __builtin_ctzll(rest);
        lent = body;
        body->readings.of[i] = read_plugin(&v->sensors[i], own, seen);
        lent = NULL;
        own += aligned(v->sensors[i].memory_size);
    }
}

static int read_built_in(mv_reflex_body *body, int index)
{
    const mv_sensor *sensor = &mv_built_in_sensors[index];
    return mv_sensor_is_outlook(index)
               ? mv_clamp(mv_outlook_read(&body->outlook, index), sensor->least, sensor->most)
               : sensor->least + mv_sense_read(&body->built_in, index);
}

int mv_see_sensor(const mv_observation *seen, const char *name)
{
    for (int i = 0; lent && name && i < MV_ALL_SENSORS; i++)
        if (!mv_sensor_is_planners(i) && strcmp(mv_built_in_sensors[i].name, name) == 0)
            return read_built_in(lent, i);
    mv_error error;
    mv_error_set(&error,
                 lent ? "mv_see_sensor: no built-in sensor is named '%s'"
                      : "mv_see_sensor: '%s' was asked for outside a plug-in's sensor",
                 name ? name : "");
    mv_observation_fail(seen, error.message);
    return 0;
}

// NOLINTNEXTLINE(misc-no-recursion): a definition uses only sensors that come before it
uint8_t mv_body_work_out(mv_reflex_body *body, int sensor)
{
    const mv_reflex_vocabulary *v = body->vocabulary;
    const mv_definition *d = &v->definitions[sensor];
    const int index = v->origins[sensor].built_in;
    int value = index == MV_DEFINED ? d->constant : read_built_in(body, index);
    for (const mv_term *t = d->terms; index == MV_DEFINED && t < d->terms + d->count; t++)
        value += t->factor * (t->is_built_in
                                  ? read_built_in(body, t->sensor)
                                  : v->sensors[t->sensor].least + mv_body_read(body, t->sensor));
    const mv_sensor *s = &v->sensors[sensor];
    body->unread &= ~(UINT64_C(1) << sensor);
    return body->readings.of[sensor] = (uint8_t)(mv_clamp(value, s->least, s->most) - s->least);
}

const mv_readings *mv_body_read_cheap(mv_reflex_body *body)
{
    const mv_reflex_vocabulary *v = body->vocabulary;
    const uint8_t *built_in = body->built_in.readings.of;
    mv_sense_all(&body->built_in);
    memcpy(body->readings.of, built_in, (size_t)v->in_place);
    for (uint64_t rest = v->out_of_place; rest; rest &= rest - 1) {
        const int i = __builtin_ctzll(rest);
        body->readings.of[i] = built_in[v->origins[i].built_in];
    }
    body->unread &= ~v->cheap;
    return &body->readings;
}

const mv_readings *mv_body_read_all(mv_reflex_body *body)
{
    mv_body_read_cheap(body);
    while (body->unread)
        mv_body_work_out(body, __builtin_ctzll(body->unread));
    return &body->readings;
}

/* Jump is held only while it can do something, so that it is ready again at the next landing or
 * wall. With no action he runs right, and sees a jump through. */
mv_keys mv_body_press(void *memory, const mv_observation *seen, int action)
{
    body_memory *m = memory;
    const mv_seen_mario mario = mv_see_mario(seen);
    const bool is_rising = m->senses.is_rising;
    mv_keys keys = action != MV_DONT_CARE ? (mv_keys)action
                                          : MV_KEY_RIGHT | MV_KEY_SPEED |
                                                (is_rising && m->holds_jump ? MV_KEY_JUMP : 0);
    if (!mario.may_jump && !is_rising)
        keys &= ~(mv_keys)MV_KEY_JUMP;
    if ((keys & MV_SHOOT) && mario.may_shoot)
        keys |= MV_KEY_SPEED;
    m->holds_jump = keys & MV_KEY_JUMP;
    return keys & MV_ALL_KEYS;
}

void mv_body_note_keys(void *memory, mv_keys keys)
{
    ((body_memory *)memory)->holds_jump = keys & MV_KEY_JUMP;
}
