#include "game/contact.h"

#include <math.h>

#include "game/actor.h"
#include "game/framework/parts.h"
#include "game/mario.h"

enum { PROJECTILE_REACH = 16 };

static bool overlaps(const mv_body *body, float height, const mv_actor *actor, float reach)
{
    const float dy = body->y - actor->body.y;
    return fabsf(body->x - actor->body.x) < reach && !actor->leaving &&
           dy > -(float)mv_kind_table[actor->kind].height && dy < height;
}

static void hurt(const mv_fw_step *step, const mv_actor *actor)
{
    mv_state *state = step->state;
    mv_mario *mario = &state->mario;
    mv_fw_note(step, MV_EVENT_HURT);
    if (mv_fw_has_lost(state) || mario->shield > 0)
        return;
    if (mario->mode == MV_SMALL) {
        mv_fw_end(step, mv_kind_table[actor->kind].ending);
        return;
    }
    mario->mode--;
    mario->shield = MV_SHIELD_AFTER_HURT;
    state->framework.pause = MV_FRAMEWORK_PAUSE;
}

static void take(mv_fw_step *step, mv_actor *powerup)
{
    mv_state *state = step->state;
    const mv_mode mode = powerup->kind == MV_MUSHROOM ? MV_LARGE : MV_FIRE;
    mv_fw_remove(step, powerup);
    mv_fw_note(step, powerup->kind == MV_EXTRA_LIFE ? MV_EVENT_COLLECT
                     : mode == MV_LARGE             ? MV_EVENT_MUSHROOM
                                                    : MV_EVENT_FLOWER);
    if (mv_fw_has_lost(state) || powerup->kind == MV_EXTRA_LIFE)
        return;
    if (state->mario.mode < mode) {
        state->mario.mode = (uint8_t)mode;
        state->framework.pause = MV_FRAMEWORK_PAUSE;
    } else {
        state->coins++;
    }
}

static void touch_shell(mv_fw_step *step, mv_actor *shell, bool from_above)
{
    mv_mario *mario = &step->state->mario;
    if (from_above) {
        mv_fw_bounce(step, shell);
        shell->facing = (int8_t)(shell->facing != 0 ? 0 : mario->facing);
        shell->body.vx = 0;
    } else if (shell->facing != 0) {
        hurt(step, shell);
    } else {
        mv_fw_note(step, MV_EVENT_KICK);
        mario->shield = 1;
        shell->facing = mario->facing;
    }
}

static void count_kill(mv_fw_step *step, mv_actor *victim, mv_event event, int32_t *count)
{
    mv_fw_remove(step, victim);
    mv_fw_note(step, event);
    step->state->kills.total++;
    ++*count;
}

static void stomp(mv_fw_step *step, mv_actor *enemy)
{
    mv_fw_bounce(step, enemy);
    if (enemy->kind == MV_BULLET) {
        mv_fw_remove(step, enemy);
    } else if (enemy->winged) {
        enemy->winged = false;
        enemy->body.vy = 0;
    } else {
        count_kill(step, enemy, MV_EVENT_STOMP_KILL, &step->state->kills.stomp);
        if (!mv_kind_is_koopa(enemy->kind))
            return;
        /* The spawn point bears no other while the shell is about. */
        mv_actor shell = mv_actor_new(MV_SHELL, enemy->body.x, enemy->body.y, 0);
        shell.spawn_x = enemy->spawn_x;
        shell.spawn_y = enemy->spawn_y;
        mv_fw_bear(step, shell);
    }
}

void mv_fw_touch(mv_fw_step *step)
{
    mv_state *state = step->state;
    const mv_mario *mario = &state->mario;
    for (mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        if (!overlaps(&mario->body, state->framework.mario_height, a, mv_kind_table[a->kind].reach))
            continue;
        const bool from_above = mv_mario_comes_from_above(mario, a->body.y);
        if (a->kind > MV_SHELL)
            take(step, a);
        else if (a->kind == MV_SHELL)
            touch_shell(step, a, from_above);
        else if (from_above && mv_kind_is_stompable(a->kind))
            stomp(step, a);
        else
            hurt(step, a);
    }
}

static void hit_by_shell(mv_fw_step *step, mv_actor *shell, mv_actor *target)
{
    count_kill(step, target, MV_EVENT_SHELL_KILL, &step->state->kills.shell);
    if (target->kind == MV_SHELL)
        mv_fw_remove(step, shell);
}

static void hit_by_fireball(mv_fw_step *step, mv_actor *fireball, mv_actor *target)
{
    mv_fw_remove(step, fireball);
    if (target->kind == MV_SHELL) {
        if (target->facing == 0)
            mv_fw_remove(step, target);
    } else if (target->kind != MV_BULLET && !mv_kind_is_spiky(target->kind)) {
        count_kill(step, target, MV_EVENT_FIRE_KILL, &step->state->kills.fire);
    }
}

static void hit_with(mv_fw_step *step, mv_kind kind,
                     void (*hit)(mv_fw_step *, mv_actor *projectile, mv_actor *target))
{
    mv_state *state = step->state;
    for (int a = 0; a < step->armed_count; a++) {
        mv_actor *projectile = &state->actors[step->armed[a]];
        if (projectile->kind != kind)
            continue;
        for (int i = 0; i < state->actor_count && !projectile->leaving; i++) {
            mv_actor *target = &state->actors[i];
            if (target->kind <= MV_SHELL && target != projectile &&
                overlaps(&projectile->body, mv_kind_table[kind].height, target, PROJECTILE_REACH))
                hit(step, projectile, target);
        }
    }
}

void mv_fw_hit(mv_fw_step *step)
{
    hit_with(step, MV_SHELL, hit_by_shell);
    hit_with(step, MV_FIREBALL, hit_by_fireball);
}
