#include "game/actor.h"
#include "game/framework/parts.h"

enum { SCREEN = 256, OFF_SCREEN_MARGIN = 64, FALL_KILL_Y = 288 };

const char *mv_event_name(mv_event event)
{
    static const char *const names[MV_EVENT_KINDS] = {
        "jump",       "land",       "collect", "mushroom",   "flower",
        "bump_block", "bump_brick", "kick",    "stomp_kill", "fire_kill",
        "shell_kill", "fall_kill",  "hurt",    "win",        "lose",
    };
    return names[event];
}

/* The screen's left or top edge. */
static float camera_at(float mario, int cells)
{
    const float centred = mario - SCREEN / 2.0F, last = (float)(cells * MV_CELL - SCREEN);
    const float lowered = centred < last ? centred : last;
    return lowered > 0 ? lowered : 0;
}

static void cull(mv_fw_step *step, float camera)
{
    mv_state *state = step->state;
    const float depth = (float)(step->terrain.rows * MV_CELL + MV_FRAMEWORK_FALL_DEPTH);
    for (mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        const float x = a->body.x - camera;
        if (x >= -OFF_SCREEN_MARGIN && x <= SCREEN + OFF_SCREEN_MARGIN && a->body.y <= depth) {
            step->fireballs += a->kind == MV_FIREBALL;
            continue;
        }
        mv_fw_remove(step, a);
        if (mv_kind_is_enemy(a->kind) && a->body.y > FALL_KILL_Y) {
            state->kills.total++;
            mv_fw_note(step, MV_EVENT_FALL_KILL);
        }
    }
    if (state->mario.body.y > depth)
        mv_fw_end(step, MV_FELL);
}

static bool has_listed_creature(const mv_state *state, int x, int row)
{
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++)
        if (a->spawn_x == x && a->spawn_y == row)
            return true;
    return false;
}

/* The spawn points in the rows `waking` bear, and the muzzles in the rows `firing` fire. */
static void scan_column(mv_fw_step *step, int x, uint32_t waking, uint32_t firing)
{
    const mv_tall_column *column = mv_tall_column_at(step->terrain, x);
    waking &= x >= step->terrain.first && x <= step->terrain.last ? column->spawn_rows : 0;
    firing &= column->muzzles;
    for (uint32_t rows = waking | firing; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const float middle = (float)(x * MV_CELL + 8), mario = step->state->mario.body.x;
        const int side = middle > mario + MV_CELL ? -1 : middle < mario - MV_CELL;
        if ((waking >> row & 1) && !has_listed_creature(step->state, x, row))
            mv_fw_bear(step, mv_fw_spawned(column->spawns[row], x, row, side ? side : 1));
        if ((firing >> row & 1) && side != 0)
            mv_fw_bear(step, mv_actor_new(MV_BULLET, middle + (float)(8 * side),
                                          (float)(row * MV_CELL + 15), side));
    }
}

static void scan(mv_fw_step *step, float camera_x, float camera_y)
{
    mv_state *state = step->state;
    const int from = (int)camera_x / MV_CELL - 1, to = (int)(camera_x + SCREEN) / MV_CELL + 1;
    const int top = mv_max((int)camera_y / MV_CELL - 1, 0);
    const int bottom = mv_min((int)(camera_y + SCREEN) / MV_CELL + 1, step->terrain.rows - 1);
    const uint32_t rows = (uint32_t)((UINT64_C(2) << bottom) - (UINT64_C(1) << top));
    const uint32_t new_rows = rows & ~state->framework.scanned_rows;
    const uint32_t firing = state->clock % MV_CANNON_PERIOD == 0 ? rows : 0;
    for (int x = from; x <= to; x++) {
        if (x < state->scanned_from || x > state->scanned_to)
            scan_column(step, x, rows, firing);
        else if (new_rows | firing)
            scan_column(step, x, new_rows, firing);
        else
            x = state->scanned_to;
    }
    state->scanned_from = (int16_t)from;
    state->scanned_to = (int16_t)to;
    state->framework.scanned_rows = rows;
}

/* The newborn go to the front of the list, and the gone leave it. */
MV_APART static void renew_list(const mv_fw_step *step)
{
    mv_state *state = step->state;
    mv_actor renewed[MV_MAX_ACTORS];
    const int all = state->actor_count + step->newborn;
    int kept = 0;
    for (int i = 0; i < all; i++) {
        const mv_actor *actor = &state->actors[(state->actor_count + i) % all];
        if (!actor->leaving)
            renewed[kept++] = *actor;
    }
    memcpy(state->actors, renewed, (size_t)kept * sizeof *renewed);
    state->actor_count = kept;
}

void mv_framework_step(mv_state *state, mv_tall_terrain terrain, mv_keys keys, mv_step_log *log)
{
    log->event_count = log->change_count = 0;
    if (state->framework.pause > 0) {
        state->framework.pause--;
        return;
    }
    if (--state->timer == 0) {
        mv_state_end(state, MV_OUT_OF_TIME);
        return;
    }
    /* Set field by field, since zeroing `armed` at every step would show in the speed. */
    mv_fw_step step;
    step.state = state;
    step.terrain = terrain;
    step.log = log;
    step.newborn = step.fireballs = step.armed_count = 0;
    step.anyone_gone = false;

    state->clock++;
    const float camera = camera_at(state->mario.body.x, terrain.last + 1);
    cull(&step, camera);
    if (state->creatures)
        scan(&step, camera, camera_at(state->mario.body.y, terrain.rows));
    for (mv_actor *a = state->actors; a < state->actors + state->actor_count; a++)
        if (!a->leaving)
            mv_fw_move_actor(&step, a);
    if (!mv_fw_has_lost(state))
        mv_fw_move_mario(&step, keys);
    mv_fw_touch(&step);
    if (step.armed_count > 0)
        mv_fw_hit(&step);
    if (step.newborn > 0 || step.anyone_gone)
        renew_list(&step);
}
