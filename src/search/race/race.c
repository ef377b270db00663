#include "search/race/race.h"

#include <math.h>
#include <stdlib.h>

#include "parallel/evaluator.h"
#include "search/generation.h"
#include "search/race/standings.h"

/* In episodes. A round is twice the one before, unless that had a winner. */
enum { FIRST_ROUND = 24, LAST_ROUND = 768 };
/* Under a budget of steps, all rounds double after so many generations in a row with no gain. After
 * so many, and some more for each of its rules, the lineage starts over. */
enum { IDLE_TO_DOUBLE = 3, MOST_DOUBLINGS = 6, IDLE_TO_RESTART = 4, IDLE_OF_A_RULE = 8 };
enum {
    MOST_ROUNDS = 16,
    EDITS_TO_A_BLIND_ONE = 10,
    RUN_OUT = 56, /* the cells of any level that lie past its exit */
};
/* These bound the memory, and divide the work. No result depends on them. */
enum { MOST_LINEAGES = 64, MOST_EDITS = 1 << 18, TASKS_OF_A_THREAD = 8, SMALLEST_GROUP = 8 };
/* As shares of the cost of a loss. */
static const double least_gain = 0.1, price_of_a_hurt = 0.3;

typedef struct lineage {
    int individual;
    mv_standings standings;
    int rounds, round_size, seed_count; /* the last is of the present round */
    int next_listed;
    int doublings, idle; /* its state */
    bool has_gained;
} lineage;

/* Some lineages that race side by side. */
typedef struct race {
    const mv_improvement *improvement;
    const mv_experiment *x;
    mv_task task;
    double share; /* of a whole level's course, that the race's levels have */
    mv_race_settings settings;
    gsl_rng *rng;
    uint64_t seeds_hash;
    int maps; /* so far */
    int64_t steps[MV_STEP_SUMS];

    lineage *lineages;
    mv_lineage_tasks *tasks;
    mv_rule *rules, *sent_rules;
    mv_candidate *candidates;
    mv_edit *edits;
    int64_t *sums;
    void *traces;
    mv_screened *screened;
} race;

static int blind_count(const mv_experiment *x)
{
    return 1 + x->lambda / EDITS_TO_A_BLIND_ONE;
}

/* Once two lists act differently, the rest of the episode is mostly chance. Short levels keep that
 * noise small, and cost less. */
static double share_of_course(const mv_experiment *x)
{
    const int length = x->task.suite.length;
    if (x->race_length >= length || mv_experiment_listed_count(x) > 0)
        return 1;
    return (double)(x->race_length - RUN_OUT) / (length - RUN_OUT);
}

static mv_suite short_suite(const mv_experiment *experiment)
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

static double cost_of_loss(const mv_task *task)
{
    const mv_suite *suite = &task->suite;
    const float course = (float)(mean_course(task) * MV_CELL);
    return fabs(mv_outcome_fitness(&(mv_outcome){course, .ending = MV_WON}, &suite->weights) -
                mv_outcome_fitness(&(mv_outcome){course / 2, .ending = MV_FELL}, &suite->weights));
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

static void settle(race *r)
{
    enum { SAFE_TRACES_OF_AN_EPISODE = 4 };
    const mv_experiment *x = r->x;
    r->share = share_of_course(x);
    r->task = x->task;
    r->task.suite = short_suite(x);
    ease_suite(&r->task.suite, &x->task.suite, r->improvement->hardest);
    const int listed = mv_experiment_listed_count(x);
    const int episodes =
        listed ? mv_min(listed, MV_TRACES) * mv_suite_level_count(&r->task.suite) : MV_TRACES;
    const double cost = cost_of_loss(&r->task) > 0 ? cost_of_loss(&r->task) : 1;
    r->settings = (mv_race_settings){
        .listed_count = listed,
        .loss_traces = mv_min(episodes, MV_LOSS_TRACES),
        .safe_traces = mv_min(SAFE_TRACES_OF_AN_EPISODE * episodes, MV_SAFE_TRACES),
        .lambda = x->lambda,
        .allowed_keys = (int)x->variation.allowed_keys,
        .cost_of_loss = cost,
        /* On a short level a hurt is seldom the death that it would lead to on a whole one. */
        .cost_of_hurt = (1 - r->share) * cost * price_of_a_hurt,
        .cost_of_node = x->node_price / 1e6,
        /* On fixed levels no gain is luck. */
        .least_gain = x->level_seeds.count > 0 ? 0 : cost * least_gain,
    };
}

static int trace_count(const race *r)
{
    return r->settings.loss_traces + r->settings.safe_traces;
}

static int screening_tasks(const race *r)
{
    return (r->x->lambda + MV_EDITS_OF_A_TASK - 1) / MV_EDITS_OF_A_TASK;
}

static int most_candidates(const race *r)
{
    return r->x->lambda + blind_count(r->x);
}

static bool allocate(race *r, size_t lineages)
{
    const size_t rules = lineages * (size_t)r->task.rows, edits = lineages * most_candidates(r);
    return (r->rng = mv_random_alloc()) && (r->lineages = malloc(lineages * sizeof *r->lineages)) &&
           (r->tasks = calloc(lineages, sizeof *r->tasks)) &&
           (r->rules = malloc(rules * sizeof *r->rules)) &&
           (r->sent_rules = malloc(rules * sizeof *r->rules)) &&
           (r->candidates = malloc(edits * sizeof *r->candidates)) &&
           (r->edits = malloc(edits * sizeof *r->edits)) &&
           (r->sums = malloc((MV_STEP_SUMS + 2 * edits) * sizeof *r->sums)) &&
           (r->traces =
                malloc(lineages * trace_count(r) * mv_episode_trace_size(r->task.encoding))) &&
           (r->screened = malloc(lineages * screening_tasks(r) * sizeof *r->screened));
}

static void release(race *r)
{
    void *all[] = {r->rng,        r->lineages, r->tasks, r->rules,  r->sent_rules,
                   r->candidates, r->edits,    r->sums,  r->traces, r->screened};
    for (int i = 0; i < MV_COUNT(all); i++)
        free(all[i]);
}

static mv_genome genome_of(const race *r, const lineage *l)
{
    return mv_batch_genome(&(mv_batch){r->task, .genes = r->improvement->next->population},
                           l->individual);
}

/* For one use of chance by one lineage. */
static uint64_t stream_of(const race *r, const lineage *l, int use)
{
    const uint64_t generation =
        mv_random_derive((uint64_t)r->x->seed, r->improvement->generation, MV_FOR_RACES);
    return mv_hash_word(mv_hash_word(generation, (uint64_t)l->individual), (uint64_t)use);
}

static void restart(race *r, lineage *l)
{
    const mv_genome genome = genome_of(r, l);
    mv_random_start_stream(r->rng, stream_of(r, l, -3), 0, MV_FOR_RACES, 0);
    mv_operators_of(genome.encoding)->randomise(&genome, &r->x->variation, r->rng);
    mv_race_simplify(&genome);
    r->improvement->next->bred_from[l->individual] = MV_NO_PARENT;
    l->doublings = l->idle = 0;
}

static void enter(race *r, int place, int individual)
{
    lineage *l = &r->lineages[place];
    const mv_generation *latest = r->improvement->latest;
    const int parent = latest->parent_index[r->improvement->next->bred_from[individual]];
    *l = (lineage){individual, .doublings = ((int32_t *)latest->state[MV_DOUBLINGS])[parent],
                   .idle = ((int32_t *)latest->state[MV_IDLE])[parent]};
    const mv_genome genome = genome_of(r, l);
    mv_rule all[MV_MAX_RULES];
    if (l->idle >= IDLE_TO_RESTART +
                       mv_rules_of(&genome, all, NULL) * (r->x->counts_steps ? 1 : IDLE_OF_A_RULE))
        restart(r, l);
    l->round_size = FIRST_ROUND << l->doublings;
    if (r->settings.listed_count > 0)
        l->next_listed = (int)(stream_of(r, l, -1) % (uint64_t)r->settings.listed_count);
    mv_rule *rules = r->rules + (ptrdiff_t)place * r->task.rows;
    l->standings = (mv_standings){{r->task.encoding, r->task.rows, r->x->variation.allowed_keys,
                                   r->rng, mv_rules_of(&genome, rules, NULL), rules},
                                  rules,
                                  r->settings.cost_of_loss,
                                  .of = r->candidates + (ptrdiff_t)place * most_candidates(r)};
}

/* `own` has the function, the material and the results. The tasks of each lineage are counted by
 * its `groups` and `episodes`. */
static mv_status run_map(race *r, const mv_map *own, mv_error *error)
{
    mv_sent_task sent;
    mv_map map = mv_map_of_task(&r->task, &sent);
    int rules = 0;
    for (int i = 0; i < r->settings.lineage_count; i++) {
        const lineage *l = &r->lineages[i];
        mv_lineage_tasks *t = &r->tasks[i];
        t->stream = stream_of(r, l, r->maps);
        t->first_task = map.count;
        t->first_rule = rules;
        t->rule_count = l->standings.incumbent.count;
        t->first_listed = l->next_listed;
        memcpy(r->sent_rules + rules, l->standings.rules, (size_t)t->rule_count * sizeof *r->rules);
        rules += t->rule_count;
        map.count += t->groups * t->episodes;
    }
    r->maps++;
    const mv_seed_list *list = &r->x->level_seeds;
    map.inputs[MV_RACE_SETTINGS] = (mv_input){&r->settings, sizeof r->settings};
    map.inputs[MV_RACE_SEEDS] = (mv_input){
        list->count ? list->seeds : NULL, (size_t)list->count * sizeof *list->seeds, r->seeds_hash};
    map.inputs[MV_RACE_LINEAGES] =
        (mv_input){r->tasks, r->settings.lineage_count * sizeof *r->tasks};
    map.inputs[MV_RACE_RULES] = (mv_input){r->sent_rules, (size_t)rules * sizeof *r->rules};
    map.inputs[MV_RACE_MATERIAL] = own->inputs[MV_RACE_MATERIAL];
    map.function = own->function;
    map.result_size = own->result_size;
    map.results = own->results;
    map.sum_count += own->sum_count;
    map.sums = memset(r->sums, 0, (size_t)map.sum_count * sizeof *r->sums);
    MV_TRY(mv_map_run(r->improvement->evaluator, &map, error));
    for (int i = 0; i < MV_STEP_SUMS; i++)
        r->steps[i] += r->sums[i];
    return MV_OK;
}

static void give_each(race *r, int tasks)
{
    for (int i = 0; i < r->settings.lineage_count; i++)
        r->tasks[i] = (mv_lineage_tasks){.groups = 1, .episodes = tasks};
}

static mv_status find_candidates(race *r, mv_error *error)
{
    const int count = r->settings.lineage_count;
    const size_t trace_size = mv_episode_trace_size(r->task.encoding);
    give_each(r, trace_count(r));
    MV_TRY(run_map(r, &(mv_map){mv_race_scout, .result_size = trace_size, .results = r->traces},
                   error));
    give_each(r, screening_tasks(r));
    const mv_map screening = {
        mv_race_screen,
        .inputs[MV_RACE_MATERIAL] = {r->traces, trace_size * trace_count(r) * count},
        .result_size = sizeof *r->screened, .results = r->screened};
    MV_TRY(run_map(r, &screening, error));

    const mv_screened *screened = r->screened;
    for (lineage *l = r->lineages; l < r->lineages + count; l++) {
        mv_standings *s = &l->standings;
        for (int task = 0; task < screening_tasks(r); task++, screened++)
            for (int i = 0; i < screened->count; i++)
                s->of[s->count++] = (mv_candidate){screened->edits[i]};
        mv_random_start_stream(r->rng, stream_of(r, l, -2), 0, MV_FOR_RACES, 0);
        for (int i = blind_count(r->x); i > 0 && s->incumbent.count > 0; i--)
            s->of[s->count++] = (mv_candidate){mv_edit_blindly(&s->incumbent)};
        mv_standings_tidy(s);
    }
    return MV_OK;
}

/* All candidates, on every level of enough new seeds. Returns the number of their edits. */
static int plan_round(race *r)
{
    const int levels = mv_suite_level_count(&r->task.suite), listed = r->settings.listed_count;
    int edits = 0;
    double plays = 0;
    for (int i = 0; i < r->settings.lineage_count; i++) {
        lineage *l = &r->lineages[i];
        const mv_standings *s = &l->standings;
        l->seed_count = mv_clamp(l->round_size / levels, 1, listed ? listed : INT32_MAX);
        r->tasks[i] = (mv_lineage_tasks){
            .first_edit = edits, .edit_count = s->count, .episodes = l->seed_count * levels};
        for (int c = 0; c < s->count; c++)
            r->edits[edits++] = s->of[c].edit;
        plays += (double)s->count * r->tasks[i].episodes;
    }
    /* Each group plays the incumbent again, so they are no smaller than the threads need. */
    const mv_evaluator *e = r->improvement->evaluator;
    const int threads = e->ranks * e->threads;
    const double size =
        fmax(plays / (threads > 1 ? threads * TASKS_OF_A_THREAD : 1), SMALLEST_GROUP);
    for (mv_lineage_tasks *t = r->tasks; t < r->tasks + r->settings.lineage_count; t++)
        t->groups = (int)ceil(t->edit_count / size);
    return edits;
}

static void judge(race *r, lineage *l, const int64_t *sums)
{
    mv_standings *s = &l->standings;
    const int listed = r->settings.listed_count;
    const mv_round_kind kind = l->seed_count == listed                       ? MV_EXACT_ROUND
                               : l->round_size == LAST_ROUND << l->doublings ? MV_LAST_ROUND
                                                                             : MV_EARLY_ROUND;
    const double unit = s->cost_of_loss / MV_UNITS_OF_A_LOSS;
    for (mv_candidate *c = s->of; c < s->of + s->count; c++, sums += 2) {
        if (kind == MV_EXACT_ROUND)
            c->sum = c->squares = 0; /* or some levels would count twice */
        c->sum += (double)sums[0] * unit;
        c->squares += (double)sums[1] * unit * unit;
    }
    const mv_verdict verdict =
        mv_standings_judge(s, kind, r->x->size_price * r->share * l->seed_count);
    l->has_gained |= verdict == MV_GAIN;
    if (verdict == MV_NO_WINNER)
        l->round_size = mv_min(2 * l->round_size, LAST_ROUND << l->doublings);
    l->next_listed = listed ? (l->next_listed + l->seed_count) % listed : 0;
    if (++l->rounds == MOST_ROUNDS)
        s->count = 0;
}

static void conclude(const race *r, const lineage *l)
{
    const int idle = l->has_gained ? 0 : l->idle + 1;
    void *const *state = r->improvement->next->state;
    ((int32_t *)state[MV_IDLE])[l->individual] = idle;
    ((int32_t *)state[MV_DOUBLINGS])[l->individual] =
        l->doublings + (r->x->counts_steps && idle > 0 && idle % IDLE_TO_DOUBLE == 0 &&
                        l->doublings < MOST_DOUBLINGS);
    const mv_editor *incumbent = &l->standings.incumbent;
    int count = incumbent->count;
    /* No rule after `otherwise` can fire. */
    for (int i = 0; !mv_most_conditions_win(incumbent->encoding) && i < count; i++)
        if (incumbent->rules[i].condition_count == 0)
            count = i + 1;
    const mv_genome genome = genome_of(r, l);
    const size_t size = mv_experiment_genome_size(r->x);
    const uint64_t before = mv_hash_bytes(0, genome.genes, size);
    genome.encoding->rule_format->write(&genome, incumbent->rules, count);
    if (mv_hash_bytes(0, genome.genes, size) != before)
        r->improvement->next->operators[l->individual] |= MV_BY_RACE;
}

static mv_status race_some(race *r, int first, int count, mv_error *error)
{
    r->settings.lineage_count = count;
    r->maps = 0;
    for (int i = 0; i < count; i++)
        enter(r, i, first + i);
    MV_TRY(find_candidates(r, error));
    for (int edits; (edits = plan_round(r)) > 0;) {
        const mv_map round = {mv_race_match,
                              .inputs[MV_RACE_MATERIAL] = {r->edits, edits * sizeof *r->edits},
                              .sum_count = 2 * edits};
        MV_TRY(run_map(r, &round, error));
        for (int i = 0; i < count; i++)
            if (r->tasks[i].edit_count > 0)
                judge(r, &r->lineages[i],
                      r->sums + MV_STEP_SUMS + (ptrdiff_t)2 * r->tasks[i].first_edit);
    }
    for (int i = 0; i < count; i++)
        conclude(r, &r->lineages[i]);
    return MV_OK;
}

mv_status mv_race(const mv_improvement *improvement, mv_error *error)
{
    const mv_experiment *x = improvement->experiment;
    if (improvement->generation == 0)
        return MV_OK;
    race r = {improvement, x};
    r.seeds_hash = mv_hash_bytes(1, x->level_seeds.seeds, x->level_seeds.count * sizeof(int32_t));
    settle(&r);
    const int all = mv_experiment_sizes(x).individuals;
    const int at_once = mv_min(all, mv_clamp(MOST_EDITS / x->lambda, 1, MOST_LINEAGES));
    mv_status status = allocate(&r, (size_t)at_once) ? MV_OK : MV_NO_MEMORY(error);
    for (int first = 0; status == MV_OK && first < all; first += at_once)
        status = race_some(&r, first, mv_min(at_once, all - first), error);
    improvement->effort->steps_simulated += r.steps[MV_STEPS_SIMULATED];
    improvement->effort->steps_skipped += r.steps[MV_STEPS_SKIPPED];
    release(&r);
    return status;
}

void mv_race_simplify(const mv_genome *genome)
{
    mv_rule first;
    genome->encoding->rule_format->read(genome, 0, &first);
    genome->encoding->rule_format->write(genome, &first, 1);
}
