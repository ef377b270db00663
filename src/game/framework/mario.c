#include "game/actor.h"
#include "game/framework/sweep.h"

enum { JUMP_STEPS = 7, BOUNCE_STEPS = 8, MOST_FIREBALLS = 2, HEADROOM = 4 };
static const float jump_thrust = -1.9F;

MV_INLINE mv_fw_body body_of(mv_fw_step *step)
{
    return (mv_fw_body){step, &step->state->mario.body, MV_MARIO_HALF_WIDTH,
                        step->state->framework.mario_height, MV_AS_MARIO};
}

static void take_off(mv_mario *mario, int steps)
{
    mario->jump = (int8_t)steps;
    mario->body.vy = (float)steps * jump_thrust;
    mario->on_ground = false;
}

static void jump(mv_fw_step *step, bool pressed)
{
    mv_mario *mario = &step->state->mario;
    if (!pressed) {
        mario->jump = 0;
    } else if (mario->on_ground && mario->may_jump) {
        take_off(mario, JUMP_STEPS);
        const mv_fw_body b = body_of(step);
        if (!mv_fw_probe_up(b, mario->body.y - HEADROOM - b.height)) {
            step->state->framework.has_jumped = true;
            mv_fw_note(step, MV_EVENT_JUMP);
        }
    } else if (mario->jump > 0) {
        mario->body.vy = (float)mario->jump-- * jump_thrust;
    }
}

static void accelerate(mv_mario *mario, int direction, mv_keys keys)
{
    mario->body.vx += (float)direction * (keys & MV_KEY_SPEED ? 1.2F : 0.6F);
    mario->facing = (int8_t)direction;
}

/* Turns the keys into velocity and posture. */
static void steer(mv_fw_step *step, mv_keys keys)
{
    mv_mario *mario = &step->state->mario;
    mario->shield -= mario->shield > 0;
    mario->was_on_ground = mario->on_ground;
    if (mario->on_ground)
        mario->ducking = (keys & MV_KEY_DOWN) && mario->mode != MV_SMALL;
    step->state->framework.mario_height = (uint8_t)mv_mario_height(mario);
    if (fabsf(mario->body.vx) > 2)
        mario->facing = mario->body.vx > 0 ? 1 : -1;

    jump(step, keys & MV_KEY_JUMP);
    if ((keys & MV_KEY_LEFT) && !mario->ducking)
        accelerate(mario, -1, keys);
    if ((keys & MV_KEY_RIGHT) && !mario->ducking)
        accelerate(mario, 1, keys);
}

void mv_fw_move_mario(mv_fw_step *step, mv_keys keys)
{
    mv_state *state = step->state;
    mv_mario *mario = &state->mario;
    mv_body *body = &mario->body;
    steer(step, keys);
    if (mario->may_shoot && (keys & MV_KEY_SPEED) && mario->mode == MV_FIRE &&
        step->fireballs < MOST_FIREBALLS)
        mv_fw_bear(step, mv_actor_new(MV_FIREBALL, body->x + 6.0F * (float)mario->facing,
                                      body->y - 20, mario->facing));
    mario->may_shoot = !(keys & MV_KEY_SPEED);
    mario->may_jump = mario->on_ground && !(keys & MV_KEY_JUMP);
    if (fabsf(body->vx) < 0.5F)
        body->vx = 0;

    mv_fw_sweep_sideways(body_of(step), body->vx);
    mario->on_ground = mv_fw_sweep_vertically(body_of(step), body->vy);
    if (mario->on_ground && !mario->was_on_ground && state->framework.has_jumped) {
        state->framework.has_jumped = false;
        mv_fw_note(step, MV_EVENT_LAND);
    }
    if (body->x < 0)
        body->x = body->vx = 0;
    if (body->x > (float)(state->exit_x * MV_CELL)) {
        body->x = (float)(state->exit_x * MV_CELL);
        body->vx = 0;
        mv_fw_end(step, MV_WON);
    }
    body->vx *= 0.89F;
    body->vy = mario->on_ground ? mv_drag(body->vy) : mv_drag(body->vy) + 3;
}

void mv_fw_bounce(mv_fw_step *step, const mv_actor *actor)
{
    mv_mario *mario = &step->state->mario;
    if (mv_fw_has_lost(step->state))
        return;
    const float top = actor->body.y - (float)mv_kind_table[actor->kind].height / 2;
    mv_fw_sweep_vertically(body_of(step), top - mario->body.y);
    take_off(mario, BOUNCE_STEPS);
    mario->shield = 1;
}
