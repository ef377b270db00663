#include "game/actor.h"

#include "game/framework/sweep.h"

enum {
    SPROUTING_MOVES = 9,
    PLANT_PATIENCE = 40,
    PLANT_SHYNESS = 24, /* it stays in its pipe while Mario is this near */
    PLANT_RISE = 20,
};

static float plant_home(int spawn_row)
{
    return (float)(spawn_row * MV_CELL + 18);
}

mv_actor mv_fw_spawned(mv_kind kind, int x, int row, int facing)
{
    mv_actor actor = mv_actor_spawned(kind, x, row, facing);
    if (kind == MV_PLANT)
        actor.body = (mv_body){(float)(x * MV_CELL + 17), plant_home(row), 0, -1};
    return actor;
}

MV_INLINE mv_fw_body body_of(mv_fw_step *step, mv_actor *actor, mv_manner manner)
{
    const mv_kind_traits *traits = &mv_kind_table[actor->kind];
    return (mv_fw_body){step, &actor->body, traits->half_width, traits->height, manner};
}

static void arm(mv_fw_step *step, const mv_actor *actor)
{
    step->armed[step->armed_count++] = (uint8_t)(actor - step->state->actors);
}

static void fall(mv_fw_step *step, mv_actor *actor)
{
    mv_body *body = &actor->body;
    if (mv_fw_sweep_vertically(body_of(step, actor, MV_PLAIN), body->vy)) {
        actor->moves_stood += actor->moves_stood < UINT16_MAX;
        body->vy = actor->winged ? -10 : mv_drag(body->vy);
    } else {
        actor->moves_stood = 0;
        body->vy = actor->winged ? body->vy * 0.95F + 0.6F : mv_drag(body->vy) + 2;
    }
}

static void walk(mv_fw_step *step, mv_actor *actor)
{
    const bool red = actor->kind == MV_RED_KOOPA || actor->kind == MV_WINGED_RED_KOOPA;
    const float distance = 1.75F * (float)actor->facing;
    if (red && actor->moves_stood ? mv_fw_sweep_sideways(body_of(step, actor, MV_WARY), distance)
                                  : mv_fw_sweep_sideways(body_of(step, actor, MV_PLAIN), distance))
        actor->facing = (int8_t)-actor->facing;
    fall(step, actor);
}

static void move_plant(const mv_fw_step *step, mv_actor *plant)
{
    mv_body *body = &plant->body;
    const float home = plant_home(plant->spawn_y);
    const bool is_in = body->vy > 0 && body->y >= home;
    if (is_in || (body->vy < 0 && home - body->y > PLANT_RISE)) {
        body->y = is_in ? home : home - PLANT_RISE;
        plant->counter += plant->counter <= PLANT_PATIENCE;
        const bool is_shy = (int)fabsf(step->state->mario.body.x - body->x) <= PLANT_SHYNESS;
        if (plant->counter > PLANT_PATIENCE && !(is_in && is_shy)) {
            plant->counter = 0;
            body->vy = -body->vy;
        }
    }
    body->y += body->vy;
}

static void move_shell(mv_fw_step *step, mv_actor *shell)
{
    mv_body *body = &shell->body;
    if (fabsf(body->vx) > 2)
        shell->facing = body->vx > 0 ? 1 : -1;
    body->vx = 11.0F * (float)shell->facing;
    if (shell->facing != 0)
        arm(step, shell);
    if (mv_fw_sweep_sideways(body_of(step, shell, MV_BATTERING), body->vx))
        shell->facing = (int8_t)-shell->facing;
    fall(step, shell);
    body->vx *= 0.89F;
}

static void move_fireball(mv_fw_step *step, mv_actor *fireball)
{
    mv_body *body = &fireball->body;
    const mv_fw_body b = body_of(step, fireball, MV_PLAIN);
    arm(step, fireball);
    if (mv_fw_sweep_sideways(b, 8.0F * (float)fireball->facing))
        mv_fw_remove(step, fireball);
    else
        body->vy = mv_fw_sweep_vertically(b, body->vy) ? -10 * 0.95F : body->vy * 0.95F + 1.5F;
}

void mv_fw_move_actor(mv_fw_step *step, mv_actor *actor)
{
    actor->noted_x = (int16_t)mv_cell_of(actor->body.x);
    actor->noted_y = (int16_t)mv_cell_of(actor->body.y);
    if (actor->kind == MV_BULLET) {
        actor->body.x += 4.0F * (float)actor->facing;
    } else if (actor->kind == MV_PLANT) {
        move_plant(step, actor);
    } else if (actor->kind == MV_FIREBALL) {
        move_fireball(step, actor);
    } else if (actor->kind == MV_SHELL) {
        move_shell(step, actor);
    } else if (actor->kind > MV_SHELL &&
               actor->counter < SPROUTING_MOVES - (actor->kind == MV_FLOWER)) {
        actor->body.y -= 1;
        actor->counter++;
    } else if (actor->kind != MV_FLOWER) {
        walk(step, actor);
    }
}

void mv_fw_bear(mv_fw_step *step, mv_actor actor)
{
    const int slot = step->state->actor_count + step->newborn;
    if (slot == MV_MAX_ACTORS) {
        step->state->phase = MV_OVERFULL;
        return;
    }
    step->newborn++;
    step->state->actors[slot] = actor;
    mv_fw_move_actor(step, &step->state->actors[slot]);
}
