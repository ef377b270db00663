#include "game/contact.h"

#include <math.h>

#include "game/actor.h"
#include "game/mario.h"

enum { PROJECTILE_REACH = 16 };

static bool overlaps(const mv_body *body, float height, const mv_actor *actor, float reach)
{
    const float dy = body->y - actor->body.y;
    return fabsf(body->x - actor->body.x) < reach &&
           dy > -(float)mv_kind_table[actor->kind].height && dy < height;
}

static void hurt(mv_state *state, const mv_actor *actor)
{
    mv_mario *mario = &state->mario;
    if (state->paused || mario->shield > 0)
        return;
    if (mario->mode == MV_SMALL) {
        mv_state_end(state, mv_kind_table[actor->kind].ending);
        return;
    }
    mario->mode--;
    mario->shield = MV_SHIELD_AFTER_HURT;
    state->paused = true;
}

static void bounce(mv_step *step, const mv_actor *actor)
{
    if (!step->state->paused)
        mv_mario_bounce(step, actor->body.y, mv_kind_table[actor->kind].height);
}

static void take(mv_step *step, mv_actor *powerup)
{
    mv_state *state = step->state;
    const mv_mode mode = powerup->kind == MV_MUSHROOM ? MV_LARGE : MV_FIRE;
    mv_actor_remove(step, powerup);
    if (state->paused)
        return;
    if (state->mario.mode < mode) {
        state->mario.mode = (uint8_t)mode;
        state->paused = true;
    } else {
        state->coins++;
    }
}

static void pick_up(mv_state *state, mv_actor *shell)
{
    for (int i = 0; i < state->actor_count; i++)
        if (state->actors[i].grip == MV_CARRIED)
            state->actors[i].grip = MV_STRANDED;
    shell->grip = MV_CARRIED;
    shell->moves_stood = 0;
    state->mario.carrying = true;
}

static void touch_shell(mv_step *step, mv_actor *shell, bool from_above)
{
    mv_state *state = step->state;
    mv_mario *mario = &state->mario;
    const bool speed_held = !mario->may_shoot;
    if (from_above) {
        if (shell->facing == 0 && speed_held && !state->paused)
            pick_up(state, shell);
        else
            bounce(step, shell);
        if (shell->facing != 0) {
            shell->facing = 0;
            shell->body.vx = 0;
        } else {
            shell->facing = mario->facing;
        }
    } else if (shell->facing != 0) {
        hurt(state, shell);
    } else {
        if (speed_held)
            pick_up(state, shell);
        else
            mario->shield = 1;
        shell->facing = mario->facing;
    }
}

static void down_bullet(mv_step *step, mv_actor *bullet)
{
    mv_actor_tumble(step, bullet, 0, 1);
}

static void stomp(mv_step *step, mv_actor *enemy)
{
    bounce(step, enemy);
    if (enemy->kind == MV_BULLET) {
        down_bullet(step, enemy);
    } else if (enemy->winged) {
        enemy->winged = false;
        enemy->body.vy = 0;
    } else {
        mv_actor_squash(step, enemy);
        step->state->kills.total++;
        step->state->kills.stomp++;
        if (mv_kind_is_koopa(enemy->kind))
            mv_actor_bear(step, mv_actor_new(MV_SHELL, enemy->body.x, enemy->body.y, 0));
    }
}

MV_APART void mv_contact_touch(mv_step *step)
{
    mv_state *state = step->state;
    const mv_mario *mario = &state->mario;
    for (int i = 0; i < state->actor_count; i++) {
        mv_actor *actor = &state->actors[i];
        if (fabsf(mario->body.x - actor->body.x) >= MV_LONGEST_REACH)
            continue;
        if (!overlaps(&mario->body, mv_mario_height(mario), actor,
                      mv_kind_table[actor->kind].reach) ||
            actor->life != MV_ALIVE || actor->grip != MV_FREE)
            continue;
        const bool from_above = mv_mario_comes_from_above(mario, actor->body.y);
        if (mv_kind_is_powerup(actor->kind))
            take(step, actor);
        else if (actor->kind == MV_SHELL)
            touch_shell(step, actor, from_above);
        else if (from_above && mv_kind_is_stompable(actor->kind))
            stomp(step, actor);
        else
            hurt(state, actor);
    }
}

static void break_shell(mv_step *step, mv_actor *shell)
{
    if (shell->grip == MV_CARRIED)
        step->state->mario.carrying = false;
    shell->grip = MV_FREE;
    mv_actor_knock_out(step, shell, -shell->facing);
}

static void hit_by_shell(mv_step *step, mv_actor *shell, mv_actor *target)
{
    mv_kills *kills = &step->state->kills;
    if (target->kind == MV_SHELL) {
        break_shell(step, target);
        break_shell(step, shell);
        return;
    }
    if (target->kind == MV_BULLET) {
        down_bullet(step, target);
    } else {
        mv_actor_knock_out(step, target, shell->facing);
        kills->total++;
        kills->shell++;
    }
    if (shell->grip == MV_CARRIED) {
        break_shell(step, shell);
        kills->total++;
    }
}

static void hit_by_fireball(mv_step *step, mv_actor *fireball, mv_actor *target)
{
    fireball->life = MV_SPENT;
    if (target->kind == MV_SHELL) {
        if (target->facing == 0)
            mv_actor_knock_out(step, target, fireball->facing);
    } else if (target->kind != MV_BULLET && !mv_kind_is_spiky(target->kind)) {
        mv_actor_knock_out(step, target, fireball->facing);
        step->state->kills.total++;
        step->state->kills.fire++;
    }
}

static void hit_with(mv_step *step, mv_kind kind,
                     void (*hit)(mv_step *, mv_actor *projectile, mv_actor *target))
{
    mv_state *state = step->state;
    for (int a = 0; a < step->armed_count; a++) {
        mv_actor *projectile = &state->actors[step->armed[a]];
        if (projectile->kind != kind)
            continue;
        for (int i = 0; i < state->actor_count && projectile->life == MV_ALIVE; i++) {
            mv_actor *target = &state->actors[i];
            if ((target->kind <= MV_SHELL) &
                    (fabsf(projectile->body.x - target->body.x) < PROJECTILE_REACH) &&
                target != projectile && target->life == MV_ALIVE &&
                overlaps(&projectile->body, mv_kind_table[kind].height, target, PROJECTILE_REACH))
                hit(step, projectile, target);
        }
    }
}

MV_APART void mv_contact_hit(mv_step *step)
{
    hit_with(step, MV_SHELL, hit_by_shell);
    hit_with(step, MV_FIREBALL, hit_by_fireball);
}
