#include "replay/trace.h"

#include <stdlib.h>

#include "genome/describe.h"
#include "genome/obedience.h"
#include "play/loop.h"
#include "replay/script.h"

typedef struct tracer {
    const mv_trace *trace;
    FILE *file;
    const char *script; /* what is left of it */
    mv_keys held;
    mv_obedience obeyed;
} tracer;

static void print_view(const mv_world *world, FILE *file)
{
    mv_grid grid;
    mv_see_merged(&(mv_observation){world}, grid);
    fputs(" |", file);
    for (int row = 0; row < MV_VIEW_SIZE; row++)
        for (int column = 0; column < MV_VIEW_SIZE; column++)
            fprintf(file, " %d", grid[row][column]);
}

static void print_step(const mv_episode *episode, mv_keys keys, const mv_trace *trace, FILE *file)
{
    const mv_state *state = &episode->world->state;
    const mv_mario *mario = &state->mario;
    const char *status = state->phase == MV_RUNNING ? "running"
                         : state->ending == MV_WON  ? "won"
                                                    : "dead";
    fprintf(file, "%d %u %s %d %d %.9g %.9g %.9g %.9g %d %d %d %d %d %d %d %d %d", episode->steps,
            keys, status, state->timer, mario->mode, mario->body.x, mario->body.y, mario->body.vx,
            mario->body.vy, mario->on_ground, mario->may_jump, mario->may_shoot, mario->carrying,
            state->coins, state->kills.total, state->kills.stomp, state->kills.fire,
            state->kills.shell);
    for (const mv_actor *actor = state->actors; actor < state->actors + state->actor_count; actor++)
        fprintf(file, " ; %d %.9g %.9g", actor->kind, actor->body.x, actor->body.y);
    const mv_step_log *log = &mv_world_framework(episode->world)->log;
    for (int i = 0; trace->events && i < log->event_count; i++)
        fprintf(file, " ! %s", mv_event_name(log->events[i]));
    if (trace->view)
        print_view(episode->world, file);
}

static void print_rule(const mv_encoding *encoding, const char *label, int row, FILE *file)
{
    if (row == MV_NO_RULE)
        fprintf(file, " %s=none", label);
    else
        fprintf(file, " %s=%d", label, mv_describe_number(encoding, row));
}

static void print_decision(const mv_encoding *encoding, const mv_obedience *obeyed, mv_keys keys,
                           FILE *file)
{
    const mv_decision_trace *trace = &obeyed->latest;
    fputs(" #", file);
    for (int i = 0; i < trace->condition_count; i++)
        fprintf(file, " %s=%d", mv_describe_condition(encoding, i).name,
                mv_describe_reading(encoding, i, trace->readings.of[i]));
    print_rule(encoding, "rule", obeyed->rule, file);
    if (mv_acts_by_goals(encoding))
        fprintf(file, " action=%s", encoding->operations->action_name(encoding, obeyed->action));
    if (trace->route.conduct != MV_AS_TOLD)
        fprintf(file, " conduct=%s", mv_conduct_name(trace->route.conduct));
    if (trace->rule != obeyed->rule)
        print_rule(encoding, "matched", trace->rule, file);
    if (trace->route.has_goal)
        fprintf(file, " goal=%.9g,%.9g", trace->route.goal.x, trace->route.goal.y);
    fprintf(file, " keys=%u", keys);
}

/* A line has the keys that led to its step, and the decision that is made there. */
static bool print_line(void *context, const mv_episode *episode, mv_keys keys)
{
    tracer *t = context;
    if (t->script && !*t->script)
        return false;
    print_step(episode, t->held, t->trace, t->file);
    if (t->trace->explain) {
        const mv_encoding *encoding = t->trace->genome->encoding;
        mv_obedience_follow(&t->obeyed, encoding, &episode->agent, episode->memory);
        print_decision(encoding, &t->obeyed, keys, t->file);
    }
    fputc('\n', t->file);
    t->held = keys;
    if (t->script)
        t->script++;
    return true;
}

static mv_status play(tracer *t, const mv_agent *agent, mv_episode *episode, mv_error *error)
{
    MV_TRY(mv_episode_begin_anew(episode, &t->trace->spec, agent, error));
    mv_episode_show(episode, false, NULL, print_line, t);
    MV_TRY(mv_episode_outcome(episode, &(mv_outcome){0}, error));
    print_step(episode, t->held, t->trace, t->file);
    fputc('\n', t->file);
    return MV_OK;
}

mv_status mv_trace_write(const mv_trace *trace, FILE *file, mv_error *error)
{
    if (trace->keys)
        MV_TRY(mv_script_check(trace->keys, error));
    if (trace->events && trace->spec.level.edition != MV_EDITION_2019)
        return MV_REFUSE(error, "--events: only edition 2019 has them");
    tracer t = {trace, file, trace->keys};
    mv_agent agent = mv_script_agent(trace->keys);
    if (trace->genome)
        MV_TRY(mv_agent_borrow(trace->genome, &agent, error));
    mv_episode episode = {0};
    const mv_status status = play(&t, &agent, &episode, error);
    mv_episode_free(&episode);
    if (trace->genome)
        free(agent.self);
    return status;
}
