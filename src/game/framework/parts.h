/* What the parts of a step of edition 2019 share. */
#ifndef MV_GAME_FRAMEWORK_PARTS_H
#define MV_GAME_FRAMEWORK_PARTS_H

#include "game/framework/step.h"

typedef struct mv_fw_step {
    mv_state *state;
    mv_tall_terrain terrain;
    mv_step_log *log;
    int newborn;   /* they wait in state->actors, behind the listed ones */
    int fireballs; /* listed, and not gone, when the step began */
    int armed_count;
    bool anyone_gone;
    uint8_t armed[MV_MAX_ACTORS]; /* the shells and fireballs that may hit, by index */
} mv_fw_step;

static inline void mv_fw_note(const mv_fw_step *step, mv_event event)
{
    if (step->log->event_count < MV_MOST_EVENTS)
        step->log->events[step->log->event_count++] = (uint8_t)event;
    else
        step->state->phase = MV_OVERFULL;
}

/* It does nothing more, and leaves the list at the end of the step. */
static inline void mv_fw_remove(mv_fw_step *step, mv_actor *actor)
{
    actor->leaving = step->anyone_gone = true;
}

static inline void mv_fw_end(const mv_fw_step *step, mv_ending ending)
{
    mv_state_end(step->state, ending);
    mv_fw_note(step, ending == MV_WON ? MV_EVENT_WIN : MV_EVENT_LOSE);
}

static inline bool mv_fw_has_lost(const mv_state *state)
{
    return state->phase != MV_RUNNING && state->ending != MV_WON;
}

/* actor.c. A newborn makes its first move at once, and is listed at the end of the step. */
mv_actor mv_fw_spawned(mv_kind kind, int x, int row, int facing);
void mv_fw_bear(mv_fw_step *step, mv_actor actor);
void mv_fw_move_actor(mv_fw_step *step, mv_actor *actor);

/* block.c. A hard bump breaks a plain brick. */
void mv_fw_collect_coin(mv_fw_step *step, int x, int row);
void mv_fw_bump(mv_fw_step *step, int x, int row, bool hard);

/* mario.c */
void mv_fw_move_mario(mv_fw_step *step, mv_keys keys);
void mv_fw_bounce(mv_fw_step *step, const mv_actor *actor);

/* contact.c */
void mv_fw_touch(mv_fw_step *step);
void mv_fw_hit(mv_fw_step *step);

#endif
