#include "game/step.h"

#include <math.h>
#include <string.h>

#include "game/actor.h"
#include "game/contact.h"
#include "game/mario.h"
#include "game/scan.h"

enum { OFF_SCREEN_MARGIN = 64 };

static float camera_of(const mv_state *state)
{
    const float centred = state->mario.body.x - MV_SCREEN_WIDTH / 2.0F;
    const float rightmost = (float)(state->length * MV_CELL - MV_SCREEN_WIDTH);
    const float raised = centred > 0 ? centred : 0;
    return raised < rightmost ? raised : rightmost;
}

MV_INLINE void cull(mv_step *step, mv_actor *actor, float camera)
{
    const float x = actor->body.x - camera, y = actor->body.y;
    if (MV_RARELY(x < -OFF_SCREEN_MARGIN || x > MV_SCREEN_WIDTH + OFF_SCREEN_MARGIN ||
                  y < -OFF_SCREEN_MARGIN || y > MV_SCREEN_HEIGHT + OFF_SCREEN_MARGIN))
        mv_actor_remove(step, actor);
    else
        step->fireballs += actor->kind == MV_FIREBALL;
}

/* The newborn go to the front of the list, and the leaving go. */
MV_APART static void renew_list(const mv_step *step)
{
    mv_state *state = step->state;
    mv_actor newborn[MV_MAX_ACTORS];
    memcpy(newborn, &state->actors[state->actor_count], (size_t)step->newborn * sizeof *newborn);
    int kept = 0;
    for (int i = 0; i < state->actor_count; i++)
        if (!state->actors[i].leaving)
            state->actors[kept++] = state->actors[i];
    if (step->newborn > 0) {
        memmove(&state->actors[step->newborn], state->actors, (size_t)kept * sizeof *newborn);
        memcpy(state->actors, newborn, (size_t)step->newborn * sizeof *newborn);
    }
    state->actor_count = kept + step->newborn;
}

static void run_out_of_time(mv_state *state)
{
    mv_body *body = &state->mario.body;
    body->vy += 2;
    body->x += body->vx;
    body->y += body->vy;
    mv_state_end(state, MV_OUT_OF_TIME);
}

MV_APART static void keep_actors_still(mv_step *step, float camera)
{
    for (int i = 0; i < step->state->actor_count; i++)
        cull(step, &step->state->actors[i], camera);
}

MV_INLINE void move_actors(mv_step *step, mv_terrain terrain, float camera)
{
    mv_state *state = step->state;
    state->clock++;
    mv_scan(step, terrain, camera);
    const float x = state->mario.body.x;
    float nearest = INFINITY;
    for (mv_actor *actor = state->actors, *end = actor + state->actor_count; actor < end; actor++) {
        cull(step, actor, camera);
        mv_actor_move(step, actor);
        const float gap = fabsf(actor->body.x - x);
        nearest = gap < nearest ? gap : nearest;
    }
    step->nearest = nearest;
}

MV_FLAT void mv_step_begin(mv_step *step, mv_state *state, mv_terrain terrain)
{
    /* Set field by field, since zeroing `armed` at every step would show in the speed. */
    step->state = state;
    step->terrain = terrain;
    step->newborn = step->fireballs = step->armed_count = 0;
    step->anyone_leaving = false;
    step->is_still = --state->timer == 0 || state->paused;
    if (MV_RARELY(step->is_still))
        keep_actors_still(step, camera_of(state));
    else
        move_actors(step, terrain, camera_of(state));
}

void mv_step_end_without_mario(mv_step *step)
{
    if (step->armed_count > 0)
        mv_contact_hit(step);
    if (MV_RARELY(step->newborn > 0 || step->anyone_leaving))
        renew_list(step);
}

MV_FLAT void mv_step_end(mv_step *step, mv_keys keys)
{
    mv_state *state = step->state;
    const float x = state->mario.body.x;
    if (MV_RARELY(state->timer == 0))
        run_out_of_time(state);
    else
        mv_mario_move(step, keys);
    /* A pixel more than any reach, for the rounding.  */
    if (!step->is_still && step->nearest - fabsf(state->mario.body.x - x) < MV_LONGEST_REACH + 1)
        mv_contact_touch(step);
    mv_step_end_without_mario(step);
}

MV_FLAT void mv_state_step(mv_state *state, mv_terrain terrain, mv_keys keys)
{
    mv_step step;
    mv_step_begin(&step, state, terrain);
    mv_step_end(&step, keys);
}
