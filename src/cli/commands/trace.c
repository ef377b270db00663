#include <ctype.h>
#include <stdlib.h>

#include "agent/legend.h"
#include "cli/agents.h"
#include "cli/command.h"
#include "evolve/episode.h"

static const char key_digits[] = "0123456789abcdefghijklmnopqrstuv";

static void print_view(const mv_world *world)
{
    mv_grid grid;
    mv_see_merged(&(mv_observation){world}, grid);
    fputs(" |", stdout);
    for (int row = 0; row < MV_VIEW_SIZE; row++)
        for (int column = 0; column < MV_VIEW_SIZE; column++)
            printf(" %d", grid[row][column]);
}

static void print_step(const mv_episode *episode, mv_keys keys, bool with_view)
{
    const mv_state *state = &episode->world->state;
    const mv_mario *mario = &state->mario;
    const char *status = state->phase == MV_RUNNING ? "running"
                         : state->ending == MV_WON  ? "won"
                                                    : "dead";
    printf("%d %u %s %d %d %.9g %.9g %.9g %.9g %d %d %d %d %d %d %d %d %d", episode->steps, keys,
           status, state->timer, mario->mode, mario->body.x, mario->body.y, mario->body.vx,
           mario->body.vy, mario->on_ground, mario->may_jump, mario->may_shoot, mario->carrying,
           state->coins, state->kills.total, state->kills.stomp, state->kills.fire,
           state->kills.shell);
    for (const mv_actor *actor = state->actors; actor < state->actors + state->actor_count; actor++)
        printf(" ; %d %.9g %.9g", actor->kind, actor->body.x, actor->body.y);
    if (with_view)
        print_view(episode->world);
}

static void print_decision(const mv_agent_kind *kind, const mv_episode *episode, mv_keys keys)
{
    mv_insight insight;
    mv_agent_explain(kind, &episode->agent, episode->memory, &insight);
    fputs(" #", stdout);
    for (int i = 0; i < insight.condition_count; i++)
        printf(" %s=%d", mv_legend_condition(kind, i).name, insight.conditions[i]);
    if (insight.rule == MV_NO_RULE)
        fputs(" rule=none", stdout);
    else
        printf(" rule=%d", mv_legend_number(kind, insight.rule));
    if (kind->vocabulary && kind->vocabulary->actions)
        printf(" action=%s", kind->operations->action_name(kind, insight.action));
    if (insight.has_goal)
        printf(" goal=%.9g,%.9g", insight.goal.x, insight.goal.y);
    printf(" keys=%u", keys);
}

static const char *digit_of(char character)
{
    return strchr(key_digits, tolower((unsigned char)character));
}

static mv_status check_driver(const settings *s, mv_error *error)
{
    if (!s->agent == !s->keys)
        return MV_REFUSE(error, "give either --agent or --keys");
    if (s->explain && !s->agent)
        return MV_REFUSE(error, "--explain needs --agent");
    for (const char *digit = s->keys; digit && *digit; digit++)
        if (!digit_of(*digit))
            return MV_REFUSE(error, "--keys: character %d is not 0 to 9 or a to v",
                             (int)(digit - s->keys) + 1);
    return MV_OK;
}

static mv_status trace(const cast *c, mv_episode *episode, mv_error *error)
{
    const settings *s = &c->settings;
    const char *script = s->keys;
    for (mv_keys keys = 0; episode->world->state.phase != MV_OVERFULL;) {
        print_step(episode, keys, s->view);
        if (!mv_episode_is_running(episode) || (script && !*script)) {
            putchar('\n');
            break;
        }
        keys = script ? (mv_keys)(digit_of(*script++) - key_digits) : mv_episode_decide(episode);
        if (s->explain)
            print_decision(c->genomes[0].kind, episode, keys);
        putchar('\n');
        mv_episode_step(episode, keys);
    }
    mv_outcome outcome;
    return mv_episode_outcome(episode, &outcome, error);
}

static mv_status play(const cast *c, mv_error *error)
{
    MV_TRY(check_driver(&c->settings, error));
    mv_agent agent = {0};
    if (c->count > 0)
        MV_TRY(mv_agent_make(&c->genomes[0], &agent, error));
    const mv_episode_spec spec = settings_episode(&c->settings);
    mv_episode episode = {0};
    mv_status status = mv_episode_begin_anew(&episode, &spec, &agent, error);
    if (status == MV_OK)
        status = trace(c, &episode, error);
    mv_episode_free(&episode);
    mv_agent_free(&agent);
    return status;
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    (void)cluster;
    const char *agent = a->values.of[OPT_AGENT].text;
    cast c = {0};
    mv_status status = cast_load(&agent, agent != NULL, &a->values, &c, error);
    if (status == MV_OK)
        status = play(&c, error);
    cast_free(&c);
    return status;
}

const command command_trace = {
    .name = "trace",
    .usage = "--agent AGENT | --keys DIGITS [OPTIONS]",
    .summary = "print an episode, a line for each step",
    .bit = FOR_TRACE,
    .run = run,
};
