#include "play/heat.h"

#include <stdlib.h>

#include "genome/rule.h"
#include "play/loop.h"
#include "play/suite.h"

/* A genome of the heat. Only its rules from `added_from` to `added_to` are not the incumbent's, and
 * it lacks only the incumbent's from `added_from` to `lacks_to`. */
typedef struct entrant {
    const mv_rule *rules;
    int count, added_from, added_to, lacks_to;
    mv_agent agent; /* made when it first has to play */
} entrant;

/* A challenger that still shares the play, and a cheap test that mostly shows that it can go on. */
typedef struct follower {
    mv_interval trigger; /* holds whenever one of its added rules matches */
    bool adds;
    uint16_t lacks_from, lacks_count;
    int entrant;
} follower;

typedef struct field {
    mv_heat_player *player;
    const mv_batch *batch;
    mv_memo *memo;
    mv_watch *watch;
    mv_effort *effort;
    mv_status status;
    mv_error *error;

    int first, count; /* as in the heats that it was prepared for */
    entrant *entrants;
    mv_rule *rules;
    int rule_of_row[MV_MAX_RULES]; /* the incumbent's */
    follower *at_start, *followers;
    int follower_count;
    void *memory;  /* the incumbent's, before its latest decision */
    int64_t nodes; /* and those that it had searched by then */
    mv_outcome *outcomes;
    mv_behaviour *behaviours; /* or NULL */
} field;

static void release(field *f)
{
    for (int i = 0; f->entrants && i < f->count; i++)
        free(f->entrants[i].agent.self);
    free(f->entrants);
    free(f->rules);
    free(f->at_start);
    free(f->memory);
    f->entrants = NULL;
    f->rules = NULL;
    f->at_start = NULL;
    f->memory = NULL;
}

static void compare(entrant *e, const entrant *incumbent)
{
    e->added_to = e->count;
    e->lacks_to = incumbent->count;
    while (e->added_from < mv_min(e->count, incumbent->count) &&
           mv_rule_equals(&e->rules[e->added_from], &incumbent->rules[e->added_from]))
        e->added_from++;
    while (e->added_from < mv_min(e->added_to, e->lacks_to) &&
           mv_rule_equals(&e->rules[e->added_to - 1], &incumbent->rules[e->lacks_to - 1])) {
        e->added_to--;
        e->lacks_to--;
    }
}

/* Of a single added rule, the condition that lets the smallest share of its range through. */
static mv_interval trigger_of(const mv_encoding *encoding, const entrant *e)
{
    mv_interval trigger = {0, 0, UINT8_MAX};
    if (e->added_to != e->added_from + 1)
        return trigger;
    const mv_rule *rule = &e->rules[e->added_from];
    int least_share = INT32_MAX;
    for (const mv_interval *c = rule->conditions; c < rule->conditions + rule->condition_count;
         c++) {
        const int share = MV_MAX_SENSOR_VALUES * (c->most - c->least + 1) /
                          (mv_sensor_span(encoding, c->sensor) + 1);
        if (share < least_share) {
            least_share = share;
            trigger = *c;
        }
    }
    return trigger;
}

static mv_status prepare(field *f, const mv_heat *heat, mv_error *error)
{
    release(f);
    const size_t count = (size_t)heat->count;
    f->first = heat->first;
    f->count = heat->count;
    f->entrants = calloc(count, sizeof *f->entrants);
    f->rules = malloc(count * (size_t)f->batch->task.rows * sizeof *f->rules);
    f->at_start = calloc(2 * count, sizeof *f->at_start);
    if (!f->entrants || !f->rules || !f->at_start)
        return MV_NO_MEMORY(error);
    f->followers = f->at_start + count;

    mv_rule *rules = f->rules;
    for (int i = 0, rows[MV_MAX_RULES]; i < f->count; i++) {
        const mv_genome genome = mv_batch_genome(f->batch, f->first + i);
        entrant *e = &f->entrants[i];
        *e = (entrant){rules, mv_rules_of(&genome, rules, rows)};
        rules += e->count;
        if (i == 0) {
            for (int rule = 0; rule < e->count; rule++)
                f->rule_of_row[rows[rule]] = rule;
            MV_TRY(mv_agent_borrow(&genome, &e->agent, error));
            continue;
        }
        compare(e, f->entrants);
        f->at_start[i - 1] =
            (follower){trigger_of(genome.encoding, e), e->added_to > e->added_from,
                       (uint16_t)e->added_from, (uint16_t)(e->lacks_to - e->added_from), i};
    }
    f->memory = malloc(f->entrants[0].agent.memory_size + 1);
    return f->memory ? MV_OK : MV_NO_MEMORY(error);
}

static bool would_differ(const mv_encoding *encoding, const entrant *e,
                         const mv_decision_trace *trace, bool lacks_fired)
{
    bool may_differ = lacks_fired;
    for (int i = e->added_from; !may_differ && i < e->added_to; i++)
        may_differ =
            e->rules[i].action != trace->action && mv_rule_matches(&e->rules[i], &trace->readings);
    if (!may_differ)
        return false;
    const int rule = mv_rules_match(encoding, e->rules, e->count, &trace->readings);
    return (rule == MV_NO_RULE ? mv_default_action(encoding) : e->rules[rule].action) !=
           trace->action;
}

static mv_status conclude(field *f, const mv_episode *episode, int steps_shared, int index)
{
    f->effort->steps_simulated += episode->steps - episode->steps_skipped - steps_shared;
    f->effort->steps_skipped += episode->steps_skipped;
    if (f->behaviours)
        f->behaviours[index] = mv_episode_behaviour(episode);
    return mv_episode_outcome(episode, &f->outcomes[index], f->error);
}

static mv_status play_on_alone(field *f, int index)
{
    const mv_episode *shared = &f->player->incumbent;
    mv_episode *own = &f->player->challenger;
    mv_agent *agent = &f->entrants[index].agent;
    const mv_genome genome = mv_batch_genome(f->batch, f->first + index);
    if (!agent->self)
        MV_TRY(mv_agent_borrow(&genome, agent, f->error));
    MV_TRY(mv_episode_fork(own, shared, agent, f->memory, f->nodes, f->error));
    MV_TRY(mv_episode_finish(own, f->batch->task.shortcuts & MV_SKIP_CYCLES, f->watch, f->error));
    return conclude(f, own, shared->steps, index);
}

static bool let_challengers_part(void *context, const mv_episode *episode, mv_keys keys)
{
    (void)keys;
    field *f = context;
    const mv_encoding *encoding = f->batch->task.encoding;
    mv_decision_trace trace;
    encoding->operations->explain(episode->agent.self, episode->memory, &trace);
    const int fired = trace.rule == MV_NO_RULE ? MV_NO_RULE : f->rule_of_row[trace.rule];
    for (int i = 0; i < f->follower_count; i++) {
        const follower each = f->followers[i];
        const bool lacks_fired = (unsigned)(fired - each.lacks_from) < each.lacks_count;
        if (!(lacks_fired | (each.adds & mv_interval_holds(each.trigger, &trace.readings))) ||
            !would_differ(encoding, &f->entrants[each.entrant], &trace, lacks_fired))
            continue;
        if ((f->status = play_on_alone(f, each.entrant)) != MV_OK)
            return false;
        f->followers[i--] = f->followers[--f->follower_count];
    }
    memcpy(f->memory, episode->memory, episode->agent.memory_size);
    f->nodes = episode->tally.nodes;
    return true;
}

static mv_status play_heat(field *f, const mv_heat *heat, mv_error *error)
{
    if (!f->entrants || heat->first != f->first || heat->count != f->count)
        MV_TRY(prepare(f, heat, error));
    const mv_task *task = &f->batch->task;
    const mv_episode_spec spec = mv_task_episode(task, heat->level, heat->level_seed);
    mv_episode *episode = &f->player->incumbent;
    MV_TRY(mv_episode_begin_anew(episode, &spec, &f->entrants[0].agent, error));
    episode->is_tallied = f->behaviours;
    episode->memo = f->memo;
    memset(f->memory, 0, episode->agent.memory_size);
    f->nodes = 0;
    f->follower_count = f->count - 1;
    memcpy(f->followers, f->at_start, (size_t)f->follower_count * sizeof *f->followers);

    mv_error stopped;
    const mv_status status = mv_episode_finish_shown(episode, task->shortcuts & MV_SKIP_CYCLES,
                                                     f->watch, let_challengers_part, f, &stopped);
    MV_TRY(f->status);
    if (status != MV_OK)
        return MV_STOP(error, "%s", stopped.message);
    MV_TRY(conclude(f, episode, 0, 0));
    for (int i = 0; i < f->follower_count; i++) {
        f->outcomes[f->followers[i].entrant] = f->outcomes[0];
        if (f->behaviours)
            f->behaviours[f->followers[i].entrant] = f->behaviours[0];
    }
    return MV_OK;
}

mv_status mv_heats_play(mv_heat_player *player, const mv_batch *batch, mv_chunk chunk,
                        mv_memo *memo, mv_watch *watch, mv_outcome *outcomes, mv_effort *effort,
                        mv_error *error)
{
    field f = {player, batch, memo, watch, effort, MV_OK, error};
    mv_status status = MV_OK;
    for (int i = chunk.first; status == MV_OK && i < chunk.first + chunk.count; i++) {
        f.outcomes = outcomes + batch->heats[i].first_outcome;
        f.behaviours =
            effort->behaviours ? effort->behaviours + batch->heats[i].first_outcome : NULL;
        status = play_heat(&f, &batch->heats[i], error);
    }
    release(&f);
    return status;
}

void mv_heat_player_free(mv_heat_player *player)
{
    mv_episode_free(&player->incumbent);
    mv_episode_free(&player->challenger);
}
