#include "planner/world_model.h"

#include <math.h>
#include <string.h>

#include "game/actor.h"
#include "game/contact.h"
#include "game/mario.h"
#include "planner/physics.h"

enum { FARTHEST_MOVE = 32, PLANT_BORN_ABOVE_ROW = 8 };

static void start(mv_world_model *model, const mv_observation *seen)
{
    mv_state *state = &model->state;
    state->mario = mv_mario_new(mv_see_mario(seen).mode);
    state->mario.body = (mv_body){mv_see_mario(seen).x, mv_see_mario(seen).y};
    state->edition = mv_see_edition(seen) == MV_EDITION_2019 ? MV_EDITION_2019 : MV_EDITION_2010;
    state->length = state->exit_x = INT16_MAX; /* the exit does not show */
    state->creatures = true;
    mv_map_update(&model->map, seen);
    mv_map_guess(&model->map, 0);
    model->started = true;
}

/* In edition 2019 the heights that are seen are shifted, and so they round otherwise. */
static bool is_foreseen(const mv_state *state, float foreseen_y, float y)
{
    return state->edition == MV_EDITION_2019 ? fabsf(foreseen_y - y) < 0.01F : foreseen_y == y;
}

static void correct_mario(mv_state *state, const mv_mario *before, mv_seen_mario now)
{
    mv_mario *mario = &state->mario;
    if (mario->body.x != now.x)
        mario->body.vx = (now.x - before->body.x) * 0.89F;
    if (!is_foreseen(state, mario->body.y, now.y)) {
        const float dy = now.y - before->body.y;
        mario->body.vy = now.on_ground ? 1 : dy * 0.85F + 3;
        mario->jump = (int8_t)(dy < 0 && before->jump > 0 ? before->jump - 1 : 0);
    }
    mario->body.x = now.x;
    mario->body.y = now.y;
    if (mario->mode != now.mode)
        mario->shield = now.mode < before->mode ? MV_SHIELD_AFTER_HURT : 0;
    mario->mode = (uint8_t)now.mode;
    mario->on_ground = now.on_ground;
    mario->may_jump = now.may_jump;
    mario->may_shoot = now.may_shoot;
    mario->carrying = now.carrying;
    /* A change of mode stops all but Mario for a step. */
    state->paused = now.mode != before->mode;
    if (state->edition == MV_EDITION_2019)
        state->framework.pause = state->paused ? MV_FRAMEWORK_PAUSE : 0;
    state->phase = MV_RUNNING;
}

/* The nearest actor of that kind that is not `leaving`, or NULL. */
static mv_actor *nearest(mv_actor *actors, int count, mv_position position)
{
    mv_actor *best = NULL;
    float least = FARTHEST_MOVE;
    for (mv_actor *actor = actors; actor < actors + count && least > 0; actor++) {
        const float distance =
            fabsf(actor->body.x - position.x) + fabsf(actor->body.y - position.y);
        if (actor->kind == position.kind && !actor->leaving && distance < least) {
            least = distance;
            best = actor;
        }
    }
    return best;
}

/* Actors are born in known ways, facing Mario, and have moved once when first seen. */
static mv_actor newcomer(const mv_state *state, mv_position position)
{
    const float mario_x = state->mario.body.x;
    const int facing = position.kind == MV_SHELL                              ? 0
                       : position.kind == MV_MUSHROOM || position.x < mario_x ? 1
                                                                              : -1;
    mv_actor actor = mv_actor_new(position.kind, position.x, position.y, facing);
    if (position.kind == MV_PLANT && state->edition == MV_EDITION_2019) {
        actor.spawn_y = (int8_t)(floorf(position.y / MV_CELL) - 1);
        actor.body.vy = -1;
    } else if (position.kind == MV_PLANT) {
        actor.spawn_y = (int8_t)mv_cell_of(position.y + PLANT_BORN_ABOVE_ROW + 8);
        actor.body.vy = -4.3144F;
    } else if (position.kind == MV_MUSHROOM) {
        actor.counter = 1;
    } else {
        actor.body.vy = actor.winged ? 0.6F : 2;
    }
    return actor;
}

static bool is_about(float value, float size)
{
    return fabsf(fabsf(value) - size) < 0.1F;
}

/* Works out the hidden state of an actor that did not do as foreseen, from its latest move. */
static void infer(int edition, mv_actor *actor, float dx, float dy)
{
    mv_body *body = &actor->body;
    const int8_t direction = dx > 0 ? 1 : -1;
    if (actor->grip != MV_FREE)
        return;
    if (edition != MV_EDITION_2019 && (is_about(dx, 2) || (actor->kind == MV_BULLET && dx == 0))) {
        *body = (mv_body){body->x, body->y, dx, dy * 0.95F + 1};
        actor->life = MV_TUMBLING;
        actor->counter = UINT8_MAX;
        return;
    }
    actor->life = MV_ALIVE;
    if (actor->kind == MV_PLANT) {
        body->vy = edition != MV_EDITION_2019 ? dy * 0.9F + 0.1F : dy < 0 ? -1 : 1;
        return;
    }
    if (actor->kind == MV_SHELL && dx == 0)
        actor->facing = 0;
    else if (is_about(dx, 1.75F) || is_about(dx, 4) || is_about(dx, 11))
        actor->facing = direction;
    else
        actor->facing = (int8_t)(dx == 0 ? -actor->facing : -direction); /* it met a wall */
    body->vx = 0;

    actor->moves_stood = dy >= 0 && body->y == (float)(mv_cell_of(body->y) * MV_CELL + MV_CELL - 1);
    if (actor->winged)
        body->vy = actor->moves_stood ? -10 : dy * 0.95F + 0.6F;
    else
        body->vy = actor->moves_stood ? 1 : dy * 0.85F + 2;
}

static void correct_actors(mv_state *state, mv_actor *before, int before_count,
                           const mv_observation *seen)
{
    mv_position positions[MV_MAX_ACTORS];
    mv_actor corrected[MV_MAX_ACTORS];
    int count = mv_see_positions(seen, positions);
    /* Exact matches first, so that a newcomer cannot take the place of one. */
    bool settled[MV_MAX_ACTORS] = {0};
    for (int i = 0; i < count; i++) {
        mv_actor *foreseen = nearest(state->actors, state->actor_count, positions[i]);
        settled[i] = foreseen && foreseen->body.x == positions[i].x &&
                     is_foreseen(state, foreseen->body.y, positions[i].y);
        if (settled[i]) {
            corrected[i] = *foreseen;
            corrected[i].body.y = positions[i].y;
            foreseen->leaving = true;
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        if (settled[i])
            continue;
        mv_actor *foreseen = nearest(state->actors, state->actor_count, positions[i]);
        const mv_actor *last = nearest(before, before_count, positions[i]);
        if (!foreseen || !last) {
            corrected[i] = newcomer(state, positions[i]);
            continue;
        }
        corrected[i] = *foreseen;
        foreseen->leaving = true;
        corrected[i].body.x = positions[i].x;
        corrected[i].body.y = positions[i].y;
        infer(state->edition, &corrected[i], positions[i].x - last->body.x,
              positions[i].y - last->body.y);
    }

    /* Fireballs have no position in an observation, but he threw them himself. */
    for (int i = 0; i < state->actor_count && count < MV_MAX_ACTORS; i++)
        if (state->actors[i].kind == MV_FIREBALL)
            corrected[count++] = state->actors[i];
    memcpy(state->actors, corrected, (size_t)count * sizeof *corrected);
    state->actor_count = count;
}

void mv_world_model_update(mv_world_model *model, const mv_observation *seen)
{
    mv_state *state = &model->state;
    if (!model->started)
        start(model, seen);
    if (state->framework.pause > 0) {
        state->framework.pause--;
        return;
    }
    const mv_mario mario_before = state->mario;
    const int count_before = state->actor_count;
    mv_actor actors_before[MV_MAX_ACTORS];
    memcpy(actors_before, state->actors, (size_t)count_before * sizeof(mv_actor));

    state->timer = INT32_MAX;
    mv_physics physics;
    mv_physics_begin(&physics, &model->map, state->edition);
    mv_physics_step(&physics, state, model->keys);
    correct_mario(state, &mario_before, mv_see_mario(seen));
    correct_actors(state, actors_before, count_before, seen);
    mv_map_update(&model->map, seen);
}

mv_fingerprint mv_world_model_fingerprint(const mv_world_model *model)
{
    const mv_map *map = &model->map;
    /* Masks are all that a map's columns have. */
    uint64_t columns[MV_MAP_COLUMNS];
    bool has_cannon = false;
    for (int i = 0; i < MV_MAP_COLUMNS; i++) {
        const mv_column *column = &map->columns[i];
        columns[i] = column->solid | (uint64_t)column->floor << 16 |
                     (uint64_t)(uint8_t)column->muzzle_row << 32;
        has_cannon |= column->muzzle_row != MV_NO_MUZZLE;
    }
    mv_state state;
    memcpy(&state, &model->state, mv_state_size(&model->state));
    state.clock = has_cannon ? state.clock % MV_CANNON_PERIOD : 0;
    state.coins = state.terrain_changes = 0;
    state.kills = (mv_kills){0};
    const int extent[] = {map->first, map->seen_to, map->is_drawn};

    mv_fingerprint fingerprint = {0};
    mv_fingerprint_add(&fingerprint, extent, sizeof extent);
    mv_fingerprint_add(&fingerprint, columns, sizeof columns);
    mv_fingerprint_add(&fingerprint, &state, mv_state_size(&state));
    return fingerprint;
}
