#include "play/match.h"

#include <stdlib.h>

#include "play/loop.h"

/* Both parts are made when they are first needed. */
typedef struct candidate {
    mv_rule *rules;
    int count;
    mv_agent agent;
} candidate;

/* A candidate that still shares the play, and a cheap test that mostly shows that it can go on. */
typedef struct sharer {
    mv_interval trigger; /* holds whenever its added rule matches */
    bool adds;
    int16_t removes;
    int candidate;
} sharer;

struct mv_match {
    mv_player *player;
    const mv_rule *rules;
    const mv_edit *edits;
    int rule_count, edit_count;
    bool first_wins;
    mv_agent incumbent;
    candidate *candidates;
    sharer *at_start, *sharers;
    int sharer_count;
    mv_match_result *results;
    int result_count;
    void *memory;  /* the incumbent's, before its latest decision */
    int64_t nodes; /* and those that it had searched by then */
    mv_status status;
    mv_error *error;
};

/* The condition that lets the smallest share of its range through, and costs nothing. */
static mv_interval trigger_of(const mv_encoding *encoding, const mv_rule *rule)
{
    mv_interval trigger = {0, 0, UINT8_MAX};
    int least_share = INT32_MAX;
    for (const mv_interval *c = rule->conditions; c < rule->conditions + rule->condition_count;
         c++) {
        const int share = MV_MAX_SENSOR_VALUES * (c->most - c->least + 1) /
                          (mv_sensor_span(encoding, c->sensor) + 1);
        if (share < least_share && !mv_sensor_is_lazy(encoding, c->sensor)) {
            least_share = share;
            trigger = *c;
        }
    }
    return trigger;
}

mv_status mv_match_new(mv_player *player, const mv_rule *rules, int rule_count,
                       const mv_edit *edits, int edit_count, mv_match **match, mv_error *error)
{
    mv_match *m = *match = malloc(sizeof *m);
    if (!m)
        return MV_NO_MEMORY(error);
    const size_t room = (size_t)edit_count + 1;
    *m = (mv_match){player,
                    rules,
                    edits,
                    rule_count,
                    edit_count,
                    !mv_most_conditions_win(player->task.encoding),
                    .candidates = calloc(room, sizeof *m->candidates),
                    .at_start = malloc(2 * room * sizeof *m->at_start),
                    .results = malloc(room * sizeof *m->results)};
    MV_TRY(mv_agent_of_rules(player->task.encoding, rules, rule_count, &m->incumbent, error));
    m->memory = malloc(m->incumbent.memory_size + 1);
    if (!m->candidates || !m->at_start || !m->results || !m->memory)
        return MV_NO_MEMORY(error);
    m->sharers = m->at_start + room;
    for (int i = 0; i < edit_count; i++)
        m->at_start[i] = (sharer){trigger_of(player->task.encoding, &edits[i].rule),
                                  edits[i].inserts_at != MV_NOWHERE, edits[i].removes, i};
    return MV_OK;
}

void mv_match_free(mv_match *match)
{
    if (!match)
        return;
    for (int i = 0; match->candidates && i < match->edit_count; i++) {
        free(match->candidates[i].rules);
        free(match->candidates[i].agent.self);
    }
    free(match->incumbent.self);
    free(match->candidates);
    free(match->at_start);
    free(match->results);
    free(match->memory);
    free(match);
}

static mv_status conclude(const mv_match *m, const mv_episode *episode, int steps_shared,
                          mv_match_result *result)
{
    if (steps_shared < episode->steps) {
        m->player->sums[MV_STEPS_SIMULATED] +=
            episode->steps - episode->steps_skipped - steps_shared;
        m->player->sums[MV_STEPS_SKIPPED] += episode->steps_skipped;
    }
    result->nodes = episode->tally.nodes;
    return mv_episode_outcome(episode, &result->outcome, m->error);
}

static mv_status play_on_alone(mv_match *m, int index)
{
    mv_player *p = m->player;
    candidate *c = &m->candidates[index];
    if (!c->agent.self)
        MV_TRY(mv_agent_of_rules(p->task.encoding, c->rules, c->count, &c->agent, m->error));
    MV_TRY(mv_episode_fork(&p->fork, &p->episode, &c->agent, m->memory, m->nodes, m->error));
    MV_TRY(mv_episode_finish(&p->fork, p->task.shortcuts & MV_SKIP_CYCLES, p->watch, m->error));
    m->results[m->result_count].candidate = index;
    return conclude(m, &p->fork, p->episode.steps, &m->results[m->result_count++]);
}

/* Whether a rule, or NULL for none, does just what the incumbent did. */
static bool acts_alike(const mv_match *m, const mv_rule *rule, const mv_choice *choice)
{
    const mv_rule *fired = choice->rule == MV_NO_RULE ? NULL : &m->rules[choice->rule];
    if ((rule && rule->move.count) || (fired && fired->move.count))
        return rule && fired && mv_rule_equals(rule, fired);
    return (rule ? rule->action : mv_default_action(m->player->task.encoding)) == choice->action;
}

static bool would_differ(mv_match *m, int index, const mv_choice *choice)
{
    const mv_encoding *encoding = m->player->task.encoding;
    const mv_edit *edit = &m->edits[index];
    const bool has_fired = choice->rule != MV_NO_RULE;
    const mv_rule *under_way =
        choice->under_way == MV_NO_RULE ? NULL : &m->rules[choice->under_way];
    if (!(has_fired && edit->removes == choice->rule) &&
        ((has_fired && m->first_wins && edit->inserts_at > choice->rule) ||
         acts_alike(m, &edit->rule, choice) ||
         !((under_way && mv_rule_equals(under_way, &edit->rule)) ||
           mv_rule_matches(&edit->rule, choice))))
        return false;
    candidate *c = &m->candidates[index];
    if (!c->rules && (c->rules = malloc((size_t)(m->rule_count + 1) * sizeof *c->rules)))
        c->count = mv_edit_apply(edit, m->rules, m->rule_count, c->rules);
    if (!c->rules) {
        m->status = MV_NO_MEMORY(m->error);
        return false;
    }
    const int rule = mv_rules_match(encoding, c->rules, c->count, choice, under_way);
    return !acts_alike(m, rule == MV_NO_RULE ? NULL : &c->rules[rule], choice);
}

static bool let_candidates_part(void *context, const mv_episode *episode, mv_keys keys)
{
    (void)keys;
    mv_match *m = context;
    const mv_encoding *encoding = m->player->task.encoding;
    mv_decision_trace trace;
    mv_choice choice;
    if (encoding->rule_format->peek) {
        encoding->rule_format->peek(episode->agent.self, &choice);
    } else {
        encoding->operations->explain(episode->agent.self, episode->memory, &trace);
        choice = (mv_choice){trace.rule, MV_NO_RULE, trace.action, &trace.readings};
    }
    const int fired = choice.rule == MV_NO_RULE ? m->rule_count : choice.rule;
    for (int i = 0; i < m->sharer_count && m->status == MV_OK; i++) {
        const sharer each = m->sharers[i];
        if (!((each.removes == fired) |
              (each.adds & mv_interval_holds(each.trigger, choice.readings))) ||
            !would_differ(m, each.candidate, &choice))
            continue;
        m->status = play_on_alone(m, each.candidate);
        m->sharers[i--] = m->sharers[--m->sharer_count];
    }
    memcpy(m->memory, episode->memory, episode->agent.memory_size);
    m->nodes = episode->tally.nodes;
    return m->status == MV_OK;
}

static mv_status play(mv_match *m, int level, int32_t level_seed, bool is_repeat,
                      mv_match_result *incumbent)
{
    mv_player *p = m->player;
    MV_TRY(mv_player_begin(p, level, level_seed, &m->incumbent, m->error));
    memset(m->memory, 0, m->incumbent.memory_size);
    m->nodes = m->result_count = 0;
    m->sharer_count = m->edit_count;
    memcpy(m->sharers, m->at_start, (size_t)m->edit_count * sizeof *m->sharers);
    const bool has_ended = mv_episode_show(&p->episode, p->task.shortcuts & MV_SKIP_CYCLES,
                                           p->watch, let_candidates_part, m);
    MV_TRY(m->status);
    if (!has_ended)
        return MV_STOP(m->error, "stopped");
    return conclude(m, &p->episode, is_repeat ? p->episode.steps : 0, incumbent);
}

mv_status mv_match_play(mv_match *match, int level, int32_t level_seed, bool is_repeat,
                        mv_match_results *results, mv_error *error)
{
    match->error = error;
    const mv_status status = play(match, level, level_seed, is_repeat, &results->incumbent);
    results->count = match->result_count;
    results->of = match->results;
    return mv_player_blame(match->player, level, status, error);
}
