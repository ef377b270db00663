#include "game/mario.h"

#include "game/actor.h"
#include "game/glide.h"

enum { BOUNCE_STEPS = 8, MOST_FIREBALLS = 2 };

mv_mario mv_mario_new(mv_mode mode)
{
    return (mv_mario){.body = {.x = 32}, .facing = 1, .mode = (uint8_t)mode};
}

/* With no step, he is only rehearsing. */
MV_INLINE mv_collider sweeper(mv_terrain terrain, mv_step *step, mv_mario *mario)
{
    return (mv_collider){terrain,
                         step,
                         &mario->body,
                         MV_MARIO_HALF_WIDTH,
                         mv_mario_height(mario),
                         step ? MV_AS_MARIO : MV_REHEARSING,
                         mario};
}

MV_INLINE void take_off(mv_mario *mario, int jump, float vy)
{
    mario->jump = (int8_t)jump;
    mario->body.vy = vy;
    mario->on_ground = false;
    mario->sliding = false;
}

MV_INLINE void jump(mv_mario *mario, bool pressed)
{
    mv_body *body = &mario->body;
    if (!pressed && (mario->jump >= 0 || mario->on_ground || mario->sliding)) {
        mario->jump = 0;
    } else if (mario->jump < 0) {
        body->vx = mario->push;
        body->vy = (float)(2 * mario->jump++);
    } else if (mario->on_ground && mario->may_jump) {
        take_off(mario, MV_JUMP_STEPS, MV_JUMP_STEPS * MV_JUMP_THRUST);
    } else if (mario->sliding && mario->may_jump) {
        mario->facing = (int8_t)-mario->facing;
        mario->push = (int8_t)(MV_WALL_JUMP_PUSH * mario->facing);
        body->vx = mario->push;
        take_off(mario, -MV_WALL_JUMP_STEPS, -12);
    } else if (mario->jump > 0) {
        body->vy = (float)mario->jump-- * MV_JUMP_THRUST;
    }
}

MV_INLINE void accelerate(mv_mario *mario, int direction, mv_keys keys)
{
    if (mario->facing != direction)
        mario->sliding = false;
    mario->body.vx += (float)direction * (keys & MV_KEY_SPEED ? 1.2F : 0.6F);
    if (mario->jump >= 0)
        mario->facing = (int8_t)direction;
}

/* Turns the keys into velocity and posture. */
MV_INLINE void steer(mv_mario *mario, mv_keys keys)
{
    mario->shield -= mario->shield > 0;
    mario->was_on_ground = mario->on_ground;
    if (mario->on_ground)
        mario->ducking = (keys & MV_KEY_DOWN) && mario->mode != MV_SMALL;
    if (fabsf(mario->body.vx) > 2)
        mario->facing = mario->body.vx > 0 ? 1 : -1;

    jump(mario, keys & MV_KEY_JUMP);
    const mv_keys directions = mario->ducking ? 0 : keys & (MV_KEY_LEFT | MV_KEY_RIGHT);
    if (directions & MV_KEY_LEFT)
        accelerate(mario, -1, keys);
    if (directions & MV_KEY_RIGHT)
        accelerate(mario, 1, keys);
    if (!directions || mario->body.vy < 0 || mario->on_ground)
        mario->sliding = false;
}

MV_INLINE void probe_way(mv_collider s)
{
    mv_move_sideways(s, s.body->vx);
    s.mario->on_ground = mv_move_vertically(s, s.body->vy, s.mario->on_ground);
}

MV_INLINE void travel(mv_collider s, mv_keys keys)
{
    mv_mario *mario = s.mario;
    mv_body *body = &mario->body;
    mario->may_shoot = !(keys & MV_KEY_SPEED);
    mario->may_jump = (mario->on_ground || mario->sliding) && !(keys & MV_KEY_JUMP);
    if (fabsf(body->vx) < 0.5F)
        body->vx = 0;
    if (mario->sliding)
        body->vy *= 0.5F;

    const mv_glide_end end = mv_glide(s, body->vx, mario->on_ground);
    if (MV_RARELY(end == MV_NO_GLIDE)) {
        probe_way(s);
    } else {
        mario->sliding &= body->vx == 0;
        mario->on_ground = end == MV_LANDED;
    }
    if (MV_RARELY(body->x < 0)) {
        body->x = 0;
        body->vx = 0;
    }
    body->vx *= 0.89F;
    body->vy = mario->on_ground ? mv_drag(body->vy) : mv_drag(body->vy) + 3;
}

static bool is_at_exit(const mv_state *state)
{
    const mv_body *body = &state->mario.body;
    const float x = (float)(state->exit_x * MV_CELL), y = (float)(state->exit_y * MV_CELL);
    if (body->x <= x - MV_CELL)
        return false;
    if (state->edition == MV_EDITION_2009 || state->is_drawn)
        return body->x > x;
    return body->x < x + 2 * MV_CELL && body->y < y;
}

MV_APART static void carry(mv_state *state, bool holding_on)
{
    mv_mario *mario = &state->mario;
    const float ahead = 8.0F * (float)mario->facing;
    mario->carrying = holding_on;
    for (int i = 0; i < state->actor_count; i++) {
        mv_actor *shell = &state->actors[i];
        if (shell->grip != MV_CARRIED)
            continue;
        shell->body.x = mario->body.x + ahead;
        shell->body.y = mario->body.y - 2;
        if (!holding_on) {
            shell->grip = MV_FREE;
            shell->facing = mario->facing;
            shell->body.x += ahead;
        }
    }
}

void mv_mario_move(mv_step *step, mv_keys keys)
{
    mv_state *state = step->state;
    mv_mario *mario = &state->mario;
    mv_body *body = &mario->body;
    steer(mario, keys);
    if (mario->may_shoot && (keys & MV_KEY_SPEED) && mario->mode == MV_FIRE &&
        step->fireballs < MOST_FIREBALLS)
        mv_actor_bear(step, mv_actor_new(MV_FIREBALL, body->x + 6.0F * (float)mario->facing,
                                         body->y - 20, mario->facing));
    state->paused = !state->creatures;
    travel(sweeper(step->terrain, step, mario), keys);

    if (MV_RARELY(body->y > MV_FALLEN_Y))
        mv_state_end(state, MV_FELL);
    if (MV_RARELY(is_at_exit(state))) {
        body->x = (float)(state->exit_x * MV_CELL);
        mv_state_end(state, MV_WON);
    }
    if (MV_RARELY(mario->carrying))
        carry(state, keys & MV_KEY_SPEED);
}

void mv_mario_rehearse(mv_mario *mario, mv_terrain terrain, mv_keys keys)
{
    steer(mario, keys);
    travel(sweeper(terrain, NULL, mario), keys);
}

MV_APART void mv_mario_probe_way(mv_mario *mario, mv_terrain terrain)
{
    probe_way(sweeper(terrain, NULL, mario));
}

MV_INLINE void bounce(mv_collider s, float y, float height)
{
    mv_move_vertically(s, y - height / 2 - s.body->y, false);
    take_off(s.mario, BOUNCE_STEPS, BOUNCE_STEPS * MV_JUMP_THRUST);
    s.mario->shield = 1;
}

void mv_mario_bounce(mv_step *step, float y, float height)
{
    bounce(sweeper(step->terrain, step, &step->state->mario), y, height);
}

void mv_mario_rehearse_bounce(mv_mario *mario, mv_terrain terrain, float y, float height)
{
    bounce(sweeper(terrain, NULL, mario), y, height);
}
