#include "search/race/race.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "search/race/standings.h"

/* In episodes. A round is twice the one before, unless that had a winner. */
enum { SCOUTING_ROUND = 384, FIRST_ROUND = 24, LAST_ROUND = 768 };
enum {
    MOST_ROUNDS = 16,
    EDITS_TO_A_BLIND_ONE = 10,
    HEAT_ROOM = 128, /* for challengers; larger fields are split, so that more ranks have work */
    MOST_OUTCOMES = 1 << 20,
    RUN_OUT = 56, /* the cells of any level that lie past its exit */
};
/* As shares of the stake. */
static const double least_mending = 0.1, price_of_a_hurt = 0.3;

typedef enum stage { OVER, SCOUTING, MENDING, RACING } stage;

struct mv_race {
    const mv_experiment *experiment;
    double share; /* of a whole level's course, that the race's levels have */
    stage stage;
    int rounds, round_size;
    int seed_count, next_listed; /* of the round; and in the experiment's list */
    int32_t seeds[LAST_ROUND];
    gsl_rng *rng;
    mv_batch batch;
    mv_gene *genes; /* the first is the incumbent */
    mv_heat *heats;
    mv_standings standings;
    mv_editor editor;
    const mv_outcome *outcomes;     /* of the round that is being told */
    const mv_behaviour *behaviours; /* the same, or NULL */
};

static int blind_count(const mv_experiment *x)
{
    return 1 + x->lambda / EDITS_TO_A_BLIND_ONE;
}

/* Sets of genomes that begin with the incumbent. */
static int most_groups(const mv_experiment *x)
{
    return MV_MOST_LOSSES + (x->lambda + blind_count(x)) / HEAT_ROOM;
}

static int most_genomes(const mv_experiment *x)
{
    return x->lambda + blind_count(x) + most_groups(x);
}

double mv_race_most_outcomes(const mv_experiment *experiment)
{
    const double genomes = most_genomes(experiment);
    return fmax(fmin(MOST_OUTCOMES, genomes * LAST_ROUND),
                genomes * mv_suite_level_count(&experiment->task.suite));
}

/* After a challenger parts from the incumbent, all that follows is luck. Short levels have less of
 * it, and cost less. */
static double share_of_course(const mv_experiment *x)
{
    const int length = x->task.suite.length;
    if (x->race_length >= length || mv_experiment_listed_count(x) > 0)
        return 1;
    return (double)(x->race_length - RUN_OUT) / (length - RUN_OUT);
}

mv_suite mv_race_suite(const mv_experiment *experiment)
{
    enum { SECONDS_TO_GET_GOING = 2 };
    mv_suite suite = experiment->task.suite;
    const double share = share_of_course(experiment);
    if (share < 1) {
        suite.length = experiment->race_length;
        suite.time_limit =
            mv_min(suite.time_limit, SECONDS_TO_GET_GOING + (int)(suite.time_limit * share));
    }
    return suite;
}

static int mean_course(const mv_task *task)
{
    if (!task->levels)
        return mv_max(task->suite.length - RUN_OUT, 1);
    const int count = task->levels->sizes.of_part[MV_TRAINING];
    int cells = 0;
    for (int i = 0; i < count; i++)
        cells += task->levels->records[i].shape.exit_x;
    return cells / count;
}

static double stake_of(const mv_task *task)
{
    const mv_suite *suite = &task->suite;
    const float course = (float)(mean_course(task) * MV_CELL);
    return fabs(mv_outcome_fitness(&(mv_outcome){course, .ending = MV_WON}, &suite->weights) -
                mv_outcome_fitness(&(mv_outcome){course / 2, .ending = MV_FELL}, &suite->weights));
}

mv_race *mv_race_new(const mv_experiment *experiment)
{
    const mv_experiment *x = experiment;
    mv_race *r = calloc(1, sizeof *r);
    if (!r)
        return NULL;
    r->experiment = x;
    r->share = share_of_course(x);
    r->rng = mv_random_alloc();
    r->genes = calloc((size_t)most_genomes(x), mv_experiment_genome_size(x));
    r->heats = calloc((size_t)most_groups(x) * LAST_ROUND, sizeof *r->heats);
    r->batch = (mv_batch){x->task, .genes = r->genes, .heats = r->heats};
    r->batch.task.suite = mv_race_suite(x);
    r->standings = (mv_standings){&r->editor, stake_of(&r->batch.task), 0,
                                  calloc((size_t)most_genomes(x), sizeof(mv_challenger))};
    r->editor.encoding = x->task.encoding;
    r->editor.capacity = x->task.rows;
    r->editor.allowed_keys = x->variation.allowed_keys;
    r->editor.rng = r->rng;
    if (mv_evidence_init(&r->editor.evidence, x->task.encoding) && r->rng && r->genes && r->heats &&
        r->standings.of)
        return r;
    mv_race_free(r);
    return NULL;
}

void mv_race_free(mv_race *race)
{
    if (!race)
        return;
    mv_evidence_free(&race->editor.evidence);
    free(race->rng);
    free(race->genes);
    free(race->heats);
    free(race->standings.of);
    free(race);
}

/* On a short level a hurt is seldom the death that it would lead to on a whole one. */
static double score(const mv_race *r, const mv_outcome *outcome)
{
    const mv_suite *suite = &r->batch.task.suite;
    const int hurts = outcome->ending == MV_WON ? suite->mode - outcome->mode : 0;
    const double nodes = r->behaviours ? (double)r->behaviours[outcome - r->outcomes].nodes : 0;
    return mv_outcome_fitness(outcome, &suite->weights) -
           hurts * (1 - r->share) * r->standings.stake * price_of_a_hurt -
           nodes * r->experiment->node_price / 1e6;
}

/* Adds a genome to the batch: the incumbent with an edit, or without. */
static void enter(mv_race *r, const mv_edit *edit)
{
    mv_rule rules[MV_MAX_RULES];
    const int count =
        mv_edit_apply(&r->editor, edit ? edit : &(mv_edit){MV_NOWHERE, MV_NOWHERE}, rules);
    const mv_genome genome = mv_batch_genome(&r->batch, r->batch.genome_count++);
    genome.encoding->rule_format->write(&genome, rules, count);
}

/* Adds the incumbent, and as many challengers from `first` to `end` as a heat has room for. */
static mv_heat enter_group(mv_race *r, int first, int end)
{
    const mv_heat group = {.first = r->batch.genome_count,
                           .count = 1 + mv_min(end - first, HEAT_ROOM)};
    enter(r, NULL);
    for (int i = 1; i < group.count; i++)
        enter(r, &r->standings.of[first + i - 1].edit);
    return group;
}

static void add_heat(mv_race *r, mv_heat group, int32_t level_seed, int level)
{
    const int first_outcome = r->batch.heat_count > 0 ? mv_batch_episode_count(&r->batch) : 0;
    r->heats[r->batch.heat_count++] =
        (mv_heat){level_seed, level, group.first, group.count, first_outcome};
}

/* All challengers, on every level of enough new seeds. */
static void set_round(mv_race *r, int episodes)
{
    const int listed = mv_experiment_listed_count(r->experiment);
    const int levels = mv_suite_level_count(&r->batch.task.suite), field = r->standings.count;
    r->seed_count =
        mv_max(1, mv_min(episodes, MOST_OUTCOMES / (field + field / HEAT_ROOM + 1)) / levels);
    if (listed > 0)
        r->seed_count = mv_min(r->seed_count, listed);
    for (int i = 0; i < r->seed_count; i++)
        r->seeds[i] = listed > 0 ? mv_experiment_listed(r->experiment, r->next_listed++ % listed)
                                 : mv_random_below(r->rng, MV_FIRST_VALIDATION_SEED);
    r->batch.genome_count = r->batch.heat_count = 0;
    for (int first = 0; first == 0 || first < field; first += HEAT_ROOM) {
        const mv_heat group = enter_group(r, first, field);
        for (int i = 0; i < r->seed_count * levels; i++)
            add_heat(r, group, r->seeds[i / levels], i % levels);
    }
}

/* Each difficulty once, or one episode would count as several. */
static void ease_suite(mv_suite *suite, const mv_suite *whole, int hardest)
{
    bool has_hardest = false;
    suite->difficulty_count = 0;
    for (int i = 0; i < whole->difficulty_count; i++) {
        const bool is_eased = whole->difficulties[i] >= hardest && hardest < MV_MAX_DIFFICULTY;
        if (!(is_eased && has_hardest))
            suite->difficulties[suite->difficulty_count++] =
                mv_min(whole->difficulties[i], hardest);
        has_hardest |= is_eased;
    }
}

void mv_race_begin(mv_race *race, const mv_gene *incumbent, int generation, int lineage,
                   int hardest)
{
    mv_race *r = race;
    const mv_experiment *x = r->experiment;
    ease_suite(&r->batch.task.suite, &x->task.suite, hardest);
    mv_random_start_stream(r->rng, (uint64_t)x->seed, generation, MV_FOR_RACES, lineage);
    r->next_listed = mv_experiment_listed_count(x) > 0
                         ? mv_random_below(r->rng, mv_experiment_listed_count(x))
                         : 0;
    r->editor.count = mv_rules_of(
        &(mv_genome){x->task.encoding, x->task.rows, (mv_gene *)incumbent}, r->editor.rules, NULL);
    r->standings.count = r->rounds = 0;
    r->round_size = FIRST_ROUND;
    r->stage = SCOUTING;
    set_round(r, SCOUTING_ROUND);
}

static bool went_wrong(const mv_race *r, const mv_outcome *outcome)
{
    return outcome->ending != MV_WON || outcome->mode < r->batch.task.suite.mode;
}

/* Notes the heat of each loss. With none, the last episode stands in. */
static mv_status study_losses(mv_race *r, const mv_outcome *outcomes, mv_heat *lost,
                              mv_error *error)
{
    mv_experience *e = &r->editor.evidence.experience;
    memset(e, 0, offsetof(mv_experience, losses));
    for (int i = 0; i < r->batch.heat_count && e->calm_count < MV_MOST_CALM; i++)
        if (!went_wrong(r, &outcomes[i]))
            MV_TRY(mv_experience_add(e, &r->batch, &r->heats[i], false, r->rng, error));
    for (int i = 0; i < r->batch.heat_count && e->loss_count < MV_MOST_LOSSES; i++) {
        if (!went_wrong(r, &outcomes[i]) && (e->loss_count > 0 || i < r->batch.heat_count - 1))
            continue;
        lost[e->loss_count] = r->heats[i];
        MV_TRY(mv_experience_add(e, &r->batch, &r->heats[i], true, r->rng, error));
    }
    mv_evidence_index(&r->editor.evidence);
    return MV_OK;
}

static void set_mending_round(mv_race *r, const mv_heat *lost)
{
    const mv_experience *e = &r->editor.evidence.experience;
    mv_standings *s = &r->standings;
    r->batch.genome_count = r->batch.heat_count = 0;
    for (int i = 0; i < e->loss_count; i++) {
        int first = s->count;
        for (int edits = (r->experiment->lambda + i) / e->loss_count; edits > 0; edits--)
            s->of[s->count++] = (mv_challenger){mv_edit_for_loss(&r->editor, &e->losses[i])};
        for (; first < s->count; first += HEAT_ROOM)
            add_heat(r, enter_group(r, first, s->count), lost[i].level_seed, lost[i].level);
    }
}

static void qualify(mv_race *r, const mv_outcome *outcomes)
{
    mv_standings *s = &r->standings;
    /* On fixed levels no gain is luck. */
    const double margin = r->experiment->level_seeds.count > 0 ? 0 : s->stake * least_mending;
    const mv_challenger *tried = s->of;
    s->count = 0;
    for (const mv_heat *heat = r->heats; heat < r->heats + r->batch.heat_count; heat++) {
        const mv_outcome *played = outcomes + heat->first_outcome;
        for (int i = 1; i < heat->count; i++, tried++)
            if (score(r, &played[i]) > score(r, played) + margin)
                s->of[s->count++] = *tried;
    }
    for (int i = blind_count(r->experiment); i > 0; i--)
        s->of[s->count++] = (mv_challenger){mv_edit_blindly(&r->editor)};
    mv_standings_weed(s);
}

static void judge(mv_race *r, const mv_outcome *outcomes)
{
    const mv_round_kind kind = r->seed_count == mv_experiment_listed_count(r->experiment)
                                   ? MV_EXACT_ROUND
                               : r->round_size == LAST_ROUND ? MV_LAST_ROUND
                                                             : MV_EARLY_ROUND;
    for (int i = 0; kind == MV_EXACT_ROUND && i < r->standings.count; i++)
        r->standings.of[i].sum = r->standings.of[i].squares =
            0; /* or some levels would count twice */
    for (const mv_heat *heat = r->heats; heat < r->heats + r->batch.heat_count; heat++) {
        const mv_outcome *played = outcomes + heat->first_outcome;
        const double incumbent = score(r, played);
        mv_challenger *c = r->standings.of + (ptrdiff_t)(heat->first / (HEAT_ROOM + 1)) * HEAT_ROOM;
        for (int i = 1; i < heat->count; i++, c++) {
            const double difference = score(r, &played[i]) - incumbent;
            c->sum += difference;
            c->squares += difference * difference;
        }
    }
    if (!mv_standings_judge(&r->standings, kind,
                            r->experiment->size_price * r->share * r->seed_count))
        r->round_size = mv_min(2 * r->round_size, LAST_ROUND);
    if (++r->rounds == MOST_ROUNDS)
        r->standings.count = 0;
}

mv_status mv_race_tell(mv_race *race, const mv_outcome *outcomes, const mv_behaviour *behaviours,
                       int64_t *steps, mv_error *error)
{
    race->outcomes = outcomes;
    race->behaviours = behaviours;
    if (race->stage == SCOUTING) {
        mv_heat lost[MV_MOST_LOSSES] = {0};
        MV_TRY(study_losses(race, outcomes, lost, error));
        *steps += race->editor.evidence.experience.steps;
        set_mending_round(race, lost);
        race->stage = MENDING;
        return MV_OK;
    }
    if (race->stage == MENDING)
        qualify(race, outcomes);
    else
        judge(race, outcomes);
    set_round(race, race->round_size);
    race->stage = race->standings.count > 0 ? RACING : OVER;
    for (int i = 0; race->stage == OVER && !mv_most_conditions_win(race->editor.encoding) &&
                    i < race->editor.count;
         i++)
        if (race->editor.rules[i].condition_count == 0) {
            race->editor.count = i + 1;
            set_round(race, race->round_size);
        }
    return MV_OK;
}

const mv_batch *mv_race_round(const mv_race *race)
{
    return race->stage == OVER ? NULL : &race->batch;
}

const mv_gene *mv_race_incumbent(const mv_race *race)
{
    return race->genes;
}
