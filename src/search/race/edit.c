#include "search/race/edit.h"

#include "base/util.h"

/* Of the edits for a loss; the rest are new rules. */
static const double narrowing_share = 0.2, widening_share = 0.1;
/* Of the new rules. */
static const double exception_share = 0.2, heedless_share = 0.3, known_action_share = 0.3;
static const double timed_share = 0.2;

static int draw(const mv_editor *e, int bound)
{
    return mv_random_below(e->rng, bound);
}

static uint8_t draw_any_action(const mv_editor *e, int present)
{
    return (uint8_t)e->encoding->rule_format->draw_action(e->encoding, present, e->allowed_keys,
                                                          e->rng);
}

/* Often one that has proved of use already. */
static uint8_t draw_action(const mv_editor *e, int unwanted)
{
    enum { TRIES = 4 };
    uint8_t action = 0;
    for (int i = 0; i < TRIES && (i == 0 || action == unwanted); i++)
        action = e->count > 0 && mv_random_chance(e->rng, known_action_share)
                     ? e->rules[draw(e, e->count)].action
                     : draw_any_action(e, unwanted);
    return mv_has_action(e->encoding, action) ? action : draw_any_action(e, unwanted);
}

static int draw_slack(const mv_editor *e, int span)
{
    return draw(e, 1 + (span >> (2 + draw(e, 3))));
}

static mv_interval draw_around(const mv_editor *e, int sensor, int value)
{
    const int span = mv_sensor_span(e->encoding, sensor);
    if (!mv_has_intervals(e->encoding) || span == 1)
        return (mv_interval){(uint8_t)sensor, (uint8_t)value, (uint8_t)value};
    /* The sign of a reading often says more than its size. */
    const int zero = mv_sensor_zero(e->encoding, sensor);
    if (zero > 1 && zero < span - 1 && draw(e, 3) == 0) {
        const bool is_above = value == zero ? draw(e, 2) : value > zero;
        const int margin = value != zero && draw(e, 2);
        return (mv_interval){(uint8_t)sensor, (uint8_t)(is_above ? zero + margin : 0),
                             (uint8_t)(is_above ? span : zero - margin)};
    }
    const int sides = value == 0 ? 1 : value == span ? 2 : 1 + draw(e, 3);
    const int least = sides & 2 ? mv_max(value - draw_slack(e, span), 1) : 0;
    const int most = sides & 1 ? mv_min(value + draw_slack(e, span), span - 1) : span;
    return (mv_interval){(uint8_t)sensor, (uint8_t)least, (uint8_t)most};
}

/* One step of a loss. */
typedef struct moment {
    mv_readings readings;
    int step, row, action;
} moment;

static void find_steps(const mv_editor *e, const mv_rule *rule, const moment *m, mv_steps *steps)
{
    mv_steps_like(e->evidence, m->step, steps);
    for (int i = 0; i < rule->condition_count; i++)
        mv_steps_narrow(steps, rule->conditions[i]);
}

/* Of some conditions that hold at the moment, the one that best singles out losses among the steps.
 */
static mv_interval draw_telling(const mv_editor *e, const mv_steps *steps, const moment *m,
                                const mv_rule *besides, int tries, double *merit)
{
    mv_interval best = {0};
    *merit = -1;
    for (; tries > 0; tries--) {
        int sensor;
        do
            sensor = draw(e, mv_sensor_count(e->encoding));
        while (besides && mv_rule_condition(besides, sensor));
        const mv_interval interval = draw_around(e, sensor, m->readings.of[sensor]);
        const double own = mv_evidence_for(steps, interval);
        if (own > *merit) {
            *merit = own;
            best = interval;
        }
    }
    return best;
}

static int most_conditions(const mv_editor *e)
{
    return mv_min(mv_sensor_count(e->encoding), e->encoding->rule_format->most_conditions);
}

/* A full list makes room by dropping a rule that seldom fires. */
static mv_edit insertion(const mv_editor *e, mv_rule rule, int place)
{
    mv_edit edit = {MV_NOWHERE, place, rule};
    for (int tries = 0; e->count == e->capacity && tries < 3; tries++) {
        const int row = draw(e, e->count);
        if (edit.removes == MV_NOWHERE ||
            mv_evidence_firings(e->evidence, row) < mv_evidence_firings(e->evidence, edit.removes))
            edit.removes = row;
    }
    return edit;
}

/* It ends after a few steps, or at a change that a yes-or-no sensor or a bound shows. */
static mv_move_phase draw_phase(const mv_editor *e, int action)
{
    mv_move_phase phase = {(uint8_t)action, (uint8_t)(2 + draw(e, 2 << draw(e, 4)))};
    int sensor;
    if (draw(e, 3) > 0)
        return phase;
    if (draw(e, 2) || !mv_sensor_named(e->encoding, "on_ground", &sensor))
        sensor = draw(e, mv_sensor_count(e->encoding));
    const int span = mv_sensor_span(e->encoding, sensor), cut = draw(e, span);
    const bool is_above = span == 1 || draw(e, 2);
    return (mv_move_phase){
        (uint8_t)action,
        0,
        true,
        {(uint8_t)sensor, (uint8_t)(is_above ? cut + 1 : 0), (uint8_t)(is_above ? span : cut)}};
}

/* Adds a phase, drops the last, or tunes one. */
static void retime(const mv_editor *e, mv_rule *rule)
{
    mv_move *move = &rule->move;
    const int kind = draw(e, 5);
    mv_move_phase *phase = &move->phases[draw(e, mv_max(move->count, 1))];
    if (move->count == 0 || (kind == 0 && move->count < MV_MOST_PHASES)) {
        const int action =
            move->count ? draw_action(e, move->phases[move->count - 1].action) : rule->action;
        move->phases[move->count++] = draw_phase(e, action);
    } else if (kind == 1) {
        move->phases[--move->count] = (mv_move_phase){0};
    } else if (kind == 2) {
        *phase =
            draw_phase(e, phase == move->phases ? phase->action : draw_action(e, MV_DONT_CARE));
    } else if (phase->has_until) {
        mv_interval_shift(&phase->until, mv_sensor_span(e->encoding, phase->until.sensor), e->rng);
    } else {
        const int change = (1 + draw(e, 3)) * (draw(e, 2) ? 1 : -1);
        phase->steps = (uint8_t)mv_clamp(phase->steps + change, 1, MV_LONGEST_PHASE);
    }
}

/* A new rule that wins at the moment. */
static mv_edit cover(const mv_editor *e, const moment *m)
{
    const bool has_rule = m->row != MV_NO_RULE, by_count = mv_most_conditions_win(e->encoding);
    mv_rule rule = {0};
    if (has_rule &&
        mv_random_chance(e->rng, exception_share)) /* an exception to the rule that fired */
        rule = e->rules[m->row];
    const int least = mv_max(rule.condition_count + 1,
                             has_rule && by_count ? e->rules[m->row].condition_count : 1);
    const int most = mv_min(least + 1 + draw(e, 3), most_conditions(e));
    /* Some rules are drawn with no regard to the evidence. The way out of jumping all the time is a
     * rule for safe moments, which the evidence would never suggest. */
    const bool heeds_evidence = !mv_random_chance(e->rng, heedless_share);
    mv_steps steps;
    find_steps(e, &rule, m, &steps);
    for (double merit, before = 0; rule.condition_count < most; before = merit) {
        const mv_interval condition =
            draw_telling(e, &steps, m, &rule,
                         heeds_evidence ? 1 + draw(e, mv_sensor_count(e->encoding)) : 1, &merit);
        if (heeds_evidence && merit <= before && rule.condition_count >= least)
            break;
        mv_rule_set_condition(&rule, condition);
        mv_steps_narrow(&steps, condition);
    }
    rule.action = draw_action(e, m->action);
    rule.move = (mv_move){0};
    for (double share = mv_has_timed_moves(e->encoding) ? timed_share : 0;
         rule.move.count < 2 && share > 0 && mv_random_chance(e->rng, share); share = 0.4) {
        const int action = rule.move.count ? draw_action(e, rule.action) : rule.action;
        rule.move.phases[rule.move.count++] = draw_phase(e, action);
    }
    return insertion(e, rule, by_count ? 0 : draw(e, 1 + (has_rule ? m->row : e->count)));
}

/* Narrows the rule that fired, so that it no longer does at such moments. */
static bool exclude(const mv_editor *e, const moment *m, mv_rule *rule)
{
    mv_steps steps;
    find_steps(e, rule, m, &steps);
    double merit;
    const mv_interval bad =
        draw_telling(e, &steps, m, NULL, 1 + draw(e, mv_sensor_count(e->encoding)), &merit);
    const mv_interval *present = mv_rule_condition(rule, bad.sensor);
    int least = present ? present->least : 0,
        most = present ? present->most : mv_sensor_span(e->encoding, bad.sensor);
    if (bad.most >= most || (bad.least > least && draw(e, 2)))
        most = bad.least - 1;
    else
        least = bad.most + 1;
    if (least > most || (!present && rule->condition_count == most_conditions(e)))
        return false;
    if (!mv_has_intervals(e->encoding))
        least = most = least + draw(e, most - least + 1);
    mv_rule_set_condition(rule, (mv_interval){bad.sensor, (uint8_t)least, (uint8_t)most});
    return true;
}

/* Widens a rule that missed the moment by one condition. */
static bool include(const mv_editor *e, const moment *m, mv_rule *rule)
{
    int missed = MV_NOWHERE;
    for (int i = 0; i < rule->condition_count; i++) {
        if (mv_interval_holds(rule->conditions[i], &m->readings))
            continue;
        if (missed != MV_NOWHERE)
            return false;
        missed = i;
    }
    if (missed == MV_NOWHERE || rule->action == m->action)
        return false;
    mv_interval *c = &rule->conditions[missed];
    const uint8_t value = m->readings.of[c->sensor];
    c->least = value < c->least ? value : c->least;
    c->most = value > c->most ? value : c->most;
    if (!mv_has_intervals(e->encoding) ||
        c->most - c->least == mv_sensor_span(e->encoding, c->sensor))
        mv_rule_drop_condition(rule, missed);
    return true;
}

mv_edit mv_edit_for_loss(const mv_editor *editor, const mv_episode_trace *loss)
{
    const mv_editor *e = editor;
    const int step = draw(e, loss->count);
    moment *m = &(moment){.step = step, loss->rows[step], loss->actions[step]};
    for (int sensor = 0; sensor < mv_sensor_count(e->encoding); sensor++)
        m->readings.of[sensor] = loss->readings[sensor][step];
    const double kind = gsl_rng_uniform(e->rng);
    if (kind < narrowing_share && m->row != MV_NO_RULE) {
        mv_edit edit = {m->row, m->row, e->rules[m->row]};
        if (exclude(e, m, &edit.rule))
            return edit;
    }
    const int rivals =
        m->row == MV_NO_RULE || mv_most_conditions_win(e->encoding) ? e->count : m->row;
    if (kind > 1 - widening_share && rivals > 0) {
        const int row = draw(e, rivals);
        mv_edit edit = {row, row, e->rules[row]};
        if (include(e, m, &edit.rule))
            return edit;
    }
    return cover(e, m);
}

mv_edit mv_edit_blindly(const mv_editor *editor)
{
    enum { DELETE, MOVE, AIM, DROP, SHIFT, WEIGHT_OF_SHIFTS = 4 };
    const mv_editor *e = editor;
    const int row = draw(e, e->count);
    mv_edit edit = {row, row, e->rules[row]};
    mv_rule *rule = &edit.rule;
    if (mv_has_timed_moves(e->encoding) && draw(e, rule->move.count ? 2 : 8) == 0) {
        retime(e, rule);
        return edit;
    }
    const int kind = draw(e, rule->condition_count == 0
                                 ? DROP
                                 : SHIFT + (mv_has_intervals(e->encoding) ? WEIGHT_OF_SHIFTS : 1));
    if (kind == DELETE)
        edit = (mv_edit){row, MV_NOWHERE};
    else if (kind == MOVE)
        edit.inserts_at = draw(e, e->count + 1);
    else if (kind == AIM)
        mv_rule_set_action(rule, draw_action(e, rule->action));
    else if (kind == DROP)
        mv_rule_drop_condition(rule, draw(e, rule->condition_count));
    if (kind < SHIFT)
        return edit;
    mv_interval *c = &rule->conditions[draw(e, rule->condition_count)];
    const int span = mv_sensor_span(e->encoding, c->sensor);
    if (mv_has_intervals(e->encoding))
        mv_interval_shift(c, span, e->rng);
    else
        c->least = c->most = (uint8_t)((c->least + 1 + draw(e, span)) % (span + 1));
    return edit;
}

bool mv_edit_fits(const mv_editor *editor, const mv_edit *edit)
{
    const int count =
        editor->count + (edit->inserts_at != MV_NOWHERE) - (edit->removes != MV_NOWHERE);
    return count >= 1 && count <= editor->capacity;
}

int mv_edit_growth(const mv_editor *editor, const mv_edit *edit)
{
    return (edit->inserts_at == MV_NOWHERE ? 0 : mv_rules_size(&edit->rule, 1)) -
           (edit->removes == MV_NOWHERE ? 0 : mv_rules_size(&editor->rules[edit->removes], 1));
}

static int renumbered(int place, const mv_edit *made)
{
    if (place == MV_NOWHERE)
        return place;
    return place + (made->inserts_at != MV_NOWHERE && made->inserts_at <= place) -
           (made->removes != MV_NOWHERE && made->removes < place);
}

bool mv_edit_follow(mv_edit *edit, const mv_edit *made)
{
    if (edit->removes != MV_NOWHERE && edit->removes == made->removes)
        return false;
    const bool replaces_its_anchor =
        edit->inserts_at == made->removes && made->inserts_at == made->removes;
    edit->removes = renumbered(edit->removes, made);
    if (!replaces_its_anchor)
        edit->inserts_at = renumbered(edit->inserts_at, made);
    return true;
}
