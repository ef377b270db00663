#include "play/losses.h"

#include <stdlib.h>

#include "play/loop.h"
#include "play/suite.h"

/* A stall is dated while its cause is still among the last steps, and counts if it lasts. */
enum { STALL_DATED = 20, STALL_COUNTS = 64 };
/* But a planner may find a way out at any time, so there any moment of a long stall will do. */
enum { LONG_STALL = 256, KEPT_STEPS = 512 };

typedef struct witness {
    const mv_encoding *encoding;
    const gsl_rng *rng;
    mv_experience *experience;
    mv_stretch *loss; /* NULL if none is wanted */
    int steps, mishaps, mode, stalled;
    int calm_since; /* the first step that is in no stretch yet, and after any mishap */
    float furthest;
    mv_moment recent[KEPT_STEPS];
} witness;

static void copy_stretch(const witness *w, int end, mv_stretch *stretch)
{
    stretch->count = mv_min(end, MV_STRETCH_STEPS);
    for (int i = 0; i < stretch->count; i++)
        stretch->moments[i] = w->recent[(end - 1 - i) % KEPT_STEPS];
}

static void note_mishap(witness *w, int end)
{
    if (w->loss && mv_random_below(w->rng, ++w->mishaps) == 0)
        copy_stretch(w, end, w->loss);
    w->calm_since = w->steps;
}

static void note_calm_until(witness *w, int end)
{
    mv_experience *e = w->experience;
    for (; w->calm_since + MV_STRETCH_STEPS <= end; w->calm_since += MV_STRETCH_STEPS)
        if (e->calm_count < MV_MOST_CALM)
            copy_stretch(w, w->calm_since + MV_STRETCH_STEPS, &e->calm[e->calm_count++]);
}

static bool note_decision(void *context, const mv_episode *episode, mv_keys keys)
{
    (void)keys;
    witness *w = context;
    const mv_mario *mario = &episode->world->state.mario;
    if (mario->mode < w->mode)
        note_mishap(w, w->steps);
    w->mode = mario->mode;

    mv_decision_trace trace;
    w->encoding->operations->explain(episode->agent.self, episode->memory, &trace);
    w->recent[w->steps++ % KEPT_STEPS] = (mv_moment){trace.readings, trace.rule, trace.action};
    w->experience->steps++;
    if (trace.rule != MV_NO_RULE)
        w->experience->firings[trace.rule]++;

    w->stalled = mario->body.x > w->furthest ? 0 : w->stalled + 1;
    if (w->stalled == 0) {
        w->furthest = mario->body.x;
        note_calm_until(w, w->steps - MV_STRETCH_STEPS);
    }
    return w->stalled < (w->encoding->plans ? LONG_STALL : STALL_COUNTS);
}

mv_status mv_experience_add(mv_experience *experience, const mv_batch *batch, const mv_heat *heat,
                            bool as_loss, const gsl_rng *rng, mv_error *error)
{
    const mv_genome genome = mv_batch_genome(batch, heat->first);
    const mv_episode_spec spec = mv_task_episode(&batch->task, heat->level, heat->level_seed);
    mv_agent agent;
    MV_TRY(mv_agent_borrow(&genome, &agent, error));
    mv_episode episode = {0};
    const mv_status status = mv_episode_begin_anew(&episode, &spec, &agent, error);
    if (status == MV_OK) {
        witness w = {genome.encoding, rng, experience,
                     as_loss ? &experience->losses[experience->loss_count++] : NULL};
        mv_episode_show(&episode, note_decision, &w);
        if (mv_episode_is_running(&episode))
            note_mishap(
                &w,
                w.steps - w.stalled + STALL_DATED +
                    (genome.encoding->plans ? mv_random_below(rng, LONG_STALL - STALL_DATED) : 0));
        else if (episode.world->state.ending != MV_WON || (as_loss && w.mishaps == 0))
            note_mishap(&w, w.steps);
        else
            note_calm_until(&w, w.steps);
    }
    mv_episode_free(&episode);
    free(agent.self);
    return status;
}
