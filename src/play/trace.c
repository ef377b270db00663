#include "play/trace.h"

#include "play/loop.h"

/* A stall is dated while its cause is still among the last steps, and counts if it lasts. */
enum { STALL_DATED = 20, STALL_COUNTS = 64 };
/* But a planner may find a way out at any time, so there any moment of a long stall will do. */
enum { LONG_STALL = 256 };
/* A fall is mostly settled by the run-up, which the last steps would not show. */
enum { STEPS_AFTER_TAKE_OFF = 6 };

typedef struct finder {
    const gsl_rng *rng;
    mv_trace_ends *ends;
    int longest_stall;
    int losses, safe_traces; /* so far */
    int mode, stalled, take_off;
    int safe_since; /* the first decision that is in no trace yet, and after any loss */
    float furthest;
} finder;

static void note_loss(finder *f, int end)
{
    if (mv_random_below(f->rng, ++f->losses) == 0)
        f->ends->loss = end;
    f->safe_since = f->ends->last;
}

static void note_safe_until(finder *f, int end)
{
    for (; f->safe_since + MV_TRACE_STEPS <= end; f->safe_since += MV_TRACE_STEPS)
        if (mv_random_below(f->rng, ++f->safe_traces) == 0)
            f->ends->safe = f->safe_since + MV_TRACE_STEPS;
}

static bool watch_for_losses(void *context, const mv_episode *episode, mv_keys keys)
{
    (void)keys;
    finder *f = context;
    const mv_mario *mario = &episode->world->state.mario;
    if (mario->mode < f->mode)
        note_loss(f, f->ends->last);
    f->mode = mario->mode;
    f->ends->last++;
    if (mario->on_ground)
        f->take_off = f->ends->last;
    f->stalled = mario->body.x > f->furthest ? 0 : f->stalled + 1;
    if (f->stalled == 0) {
        f->furthest = mario->body.x;
        note_safe_until(f, f->ends->last - MV_TRACE_STEPS);
    }
    return f->stalled < f->longest_stall;
}

/* `is_cut_short` by the spectator; if the play ended early otherwise, the watch stopped it. */
static mv_status conclude(mv_player *player, int level, bool is_cut_short, mv_error *error)
{
    if (mv_episode_is_running(&player->episode) && !is_cut_short)
        return MV_STOP(error, "stopped");
    player->sums[MV_STEPS_SIMULATED] += player->episode.steps;
    return mv_player_blame(player, level,
                           mv_episode_outcome(&player->episode, &(mv_outcome){0}, error), error);
}

mv_status mv_trace_find(mv_player *player, const mv_agent *agent, int level, int32_t level_seed,
                        const gsl_rng *rng, mv_trace_ends *ends, mv_error *error)
{
    const bool plans = player->task.encoding->plans;
    *ends = (mv_trace_ends){0};
    finder f = {rng, ends, plans ? LONG_STALL : STALL_COUNTS};
    MV_TRY(mv_player_begin(player, level, level_seed, agent, error));
    mv_episode_show(&player->episode, false, player->watch, watch_for_losses, &f);
    if (f.stalled == f.longest_stall)
        note_loss(&f, ends->last - f.stalled + STALL_DATED +
                          (plans ? mv_random_below(rng, LONG_STALL - STALL_DATED) : 0));
    else if (player->episode.world->state.ending == MV_FELL && mv_random_below(rng, 3) > 0)
        note_loss(&f, mv_min(f.take_off + STEPS_AFTER_TAKE_OFF, ends->last));
    else if (player->episode.world->state.ending != MV_WON)
        note_loss(&f, ends->last);
    else
        note_safe_until(&f, ends->last);
    return conclude(player, level, f.stalled == f.longest_stall, error);
}

typedef struct recorder {
    const mv_encoding *encoding;
    mv_episode_trace *trace;
    int left; /* decisions */
} recorder;

static bool record_decision(void *context, const mv_episode *episode, mv_keys keys)
{
    (void)keys;
    recorder *r = context;
    const int step = --r->left;
    if (step >= MV_TRACE_STEPS)
        return true;
    mv_decision_trace decision;
    r->encoding->operations->explain(episode->agent.self, episode->memory, &decision);
    r->trace->rows[step] = (int16_t)decision.rule;
    r->trace->actions[step] = (int8_t)decision.action;
    for (int sensor = 0; sensor < decision.condition_count; sensor++)
        r->trace->readings[sensor][step] = decision.readings.of[sensor];
    return step > 0;
}

mv_status mv_trace_record(mv_player *player, const mv_agent *agent, int end,
                          mv_episode_trace *trace, mv_error *error)
{
    trace->count = mv_min(end, MV_TRACE_STEPS);
    if (end == 0)
        return MV_OK;
    recorder r = {player->task.encoding, trace, end};
    MV_TRY(mv_player_begin(player, trace->level, trace->level_seed, agent, error));
    mv_episode_show(&player->episode, false, player->watch, record_decision, &r);
    return conclude(player, trace->level, r.left == 0, error);
}
