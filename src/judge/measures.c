#include "judge/measures.h"

#include <math.h>

static bool is_solid(const mv_world *world, int x, int row)
{
    return mv_tile_table[mv_world_tile(world, x, row)].solid;
}

/* Whether he could stand on top of the cell. */
static bool is_foothold(const mv_world *world, int x, int row)
{
    const mv_tile_traits traits = mv_tile_table[mv_world_tile(world, x, row)];
    return (traits.solid || traits.ledge) && !is_solid(world, x, row - 1);
}

/* The sums are whole, so that they are the same on any machine. */
typedef struct line_fit {
    int64_t count, x, y, xx, xy, yy;
} line_fit;

static float r_squared(line_fit f)
{
    const int64_t xx = f.count * f.xx - f.x * f.x, xy = f.count * f.xy - f.x * f.y,
                  yy = f.count * f.yy - f.y * f.y;
    if (yy == 0 || xx == 0)
        return yy == 0 && f.count > 0; /* a level line fits exactly */
    return (float)((double)xy * (double)xy / ((double)xx * (double)yy));
}

mv_level_measures mv_measure_level(const mv_world *start)
{
    mv_level_measures m = {.width = mv_world_width(start), .rows = mv_world_rows(start)};
    line_fit fit = {0};
    bool was_gap = false;
    for (int x = 0; x < m.width; x++) {
        for (int row = 0; row < m.rows; row++) {
            const mv_tile tile = mv_world_tile(start, x, row);
            m.enemies += mv_world_spawn(start, x, row) || tile == MV_TILE_MUZZLE;
            m.powerups += tile == MV_TILE_BRICK_POWERUP || tile == MV_TILE_QUESTION_POWERUP;
            if (tile == MV_TILE_EMPTY || !is_foothold(start, x, row))
                continue;
            fit = (line_fit){fit.count + 1,
                             fit.x + x,
                             fit.y + row,
                             fit.xx + (int64_t)x * x,
                             fit.xy + (int64_t)x * row,
                             fit.yy + (int64_t)row * row};
        }
        /* The exit's pole may take the place of the floor. */
        const bool is_gap = !is_solid(start, x, m.rows - 1) && !is_foothold(start, x, m.rows - 1);
        m.gaps += is_gap && !was_gap && x != start->state.exit_x;
        was_gap = is_gap;
    }
    m.leniency = m.enemies + m.gaps - m.powerups;
    m.linearity = r_squared(fit);
    m.density = (float)fit.count / (float)m.width;
    return m;
}

bool mv_starts_on_roof(const mv_world *start)
{
    enum { WIDEST_ENTRANCE = 8 };
    const mv_body *body = &start->state.mario.body;
    const int here = mv_cell_of(body->x), roof = mv_cell_of(body->y + 1),
              rows = mv_world_rows(start);
    if (roof > rows / 3 || !is_solid(start, here, roof))
        return false;
    for (int x = here; x < mv_min(here + WIDEST_ENTRANCE + 1, mv_world_width(start)); x++) {
        bool is_covered = false;
        for (int row = 0; row < rows; row++) {
            is_covered |= row <= roof && is_solid(start, x, row);
            if (is_covered && row > roof && is_foothold(start, x, row))
                return true;
        }
    }
    return false;
}

typedef struct observer {
    mv_play_measures measures;
    float take_off_x;
    int take_off_clock;
    bool is_in_jump;
} observer;

/* `x` is Mario's at that moment. */
static void note(observer *o, mv_event event, float x, int clock)
{
    mv_play_measures *m = &o->measures;
    m->hurts += event == MV_EVENT_HURT;
    if (event == MV_EVENT_JUMP) {
        m->jumps++;
        o->take_off_x = x;
        o->take_off_clock = clock;
        o->is_in_jump = true;
    } else if (event == MV_EVENT_LAND && o->is_in_jump) {
        m->longest_jump = fmaxf(m->longest_jump, fabsf(x - o->take_off_x));
        m->longest_jump_steps = mv_max(m->longest_jump_steps, clock - o->take_off_clock);
        o->is_in_jump = false;
    }
}

static void observe_step(observer *o, mv_world *world, mv_keys keys)
{
    const mv_state *state = &world->state;
    const mv_mario before = state->mario, *now = &state->mario;
    mv_world_step(world, keys);
    o->measures.steps++;
    if (state->edition == MV_EDITION_2019) {
        const mv_step_log *log = &mv_world_framework(world)->log;
        for (const uint8_t *e = log->events; e < log->events + log->event_count; e++)
            note(o, *e, *e == MV_EVENT_JUMP ? before.body.x : now->body.x, state->clock);
        return;
    }
    /* The older editions have no events. */
    if (before.may_jump && (keys & MV_KEY_JUMP))
        note(o, MV_EVENT_JUMP, before.body.x, state->clock);
    if (now->on_ground)
        note(o, MV_EVENT_LAND, now->body.x, state->clock);
    o->measures.hurts += now->mode < before.mode;
}

mv_play_measures mv_measure_play(mv_world *world, const uint8_t *keys, int count)
{
    const mv_state *state = &world->state;
    observer o = {0};
    for (int i = -1; i < count && state->phase == MV_RUNNING; i++)
        observe_step(&o, world, i < 0 ? 0 : keys[i]);
    const mv_body *body = &state->mario.body;
    mv_play_measures m = o.measures;
    m.completion = state->exit_x > 0 ? body->x / (float)(state->exit_x * MV_CELL) : 1;
    m.time_left = state->edition == MV_EDITION_2019
                      ? state->timer * MV_FRAMEWORK_STEP_MS
                      : (int32_t)(INT64_C(1000) * state->timer / MV_STEPS_PER_SECOND);
    m.coins = state->coins;
    m.mode = state->mario.mode;
    m.kills = state->kills;
    m.column = mv_cell_of(body->x) + 1;
    m.row = (int)floorf(body->y / MV_CELL) + 1;
    return m;
}
