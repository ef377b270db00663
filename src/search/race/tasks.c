#include "search/race/tasks.h"

#include <math.h>
#include <stdlib.h>

#include "marevo/run.h"
#include "play/match.h"

/* A good list loses few episodes, so a task that looks for a loss may play several. */
enum { TRIES_FOR_A_LOSS = 4 };

/* The tasks of a block that belong to one lineage. */
typedef struct part {
    const mv_map *map;
    const mv_race_settings *settings;
    mv_player *player;
    gsl_rng *rng;
    int lineage;
    const mv_lineage_tasks *own;
    const mv_rule *rules;
    mv_block tasks; /* counted from the lineage's first */
    char *results;  /* of the whole block; NULL in a map that has only sums */
    size_t offset;  /* of this part's */
} part;

static mv_status run_parts(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                           mv_status (*run)(const part *p, mv_error *error), mv_error *error)
{
    const mv_lineage_tasks *all = map->inputs[MV_RACE_LINEAGES].bytes;
    part p = {map, map->inputs[MV_RACE_SETTINGS].bytes, .results = results};
    MV_TRY(mv_player_of(map, worker, &p.player, error));
    mv_status status = (p.rng = mv_random_alloc()) ? MV_OK : MV_NO_MEMORY(error);
    for (; status == MV_OK && p.lineage < p.settings->lineage_count; p.lineage++) {
        p.own = &all[p.lineage];
        const int end =
            p.lineage + 1 < p.settings->lineage_count ? p.own[1].first_task : map->count;
        const int first = mv_max(block.first, p.own->first_task);
        p.tasks =
            (mv_block){first - p.own->first_task, mv_min(block.first + block.count, end) - first};
        if (p.tasks.count <= 0)
            continue;
        p.rules = (const mv_rule *)map->inputs[MV_RACE_RULES].bytes + p.own->first_rule;
        p.offset = (size_t)(first - block.first) * map->result_size;
        status = run(&p, error);
    }
    free(p.rng);
    return status;
}

static int level_count(const part *p)
{
    return mv_suite_level_count(&p->player->task.suite);
}

/* Episodes are numbered by seed, and then by level. */
static int32_t seed_of(const part *p, int episode)
{
    const int index = episode / level_count(p), listed = p->settings->listed_count;
    const int32_t *seeds = p->map->inputs[MV_RACE_SEEDS].bytes;
    if (listed == 0)
        return (int32_t)(mv_hash_word(p->own->stream, (uint64_t)index) % MV_FIRST_VALIDATION_SEED);
    const int place = (p->own->first_listed + index) % listed;
    return seeds ? seeds[place] : place;
}

static void start_chance(const part *p, int task)
{
    mv_random_start_stream(p->rng, p->own->stream, 0, MV_FOR_RACES, task);
}

static mv_status scout_one(const part *p, const mv_agent *agent, int task, mv_episode_trace *trace,
                           mv_error *error)
{
    const mv_race_settings *s = p->settings;
    const bool wants_loss = task < s->loss_traces;
    const int64_t listed = (int64_t)s->listed_count * level_count(p);
    mv_trace_ends ends = {0};
    memset(trace, 0, p->map->result_size);
    start_chance(p, task);
    for (int tries = 0, episode = task; tries < (wants_loss ? TRIES_FOR_A_LOSS : 1) && !ends.loss &&
                                        (tries == 0 || !listed || episode < listed);
         tries++, episode += s->loss_traces) {
        trace->level = episode % level_count(p);
        trace->level_seed = seed_of(p, episode);
        MV_TRY(
            mv_trace_find(p->player, agent, trace->level, trace->level_seed, p->rng, &ends, error));
    }
    trace->kind = !wants_loss ? MV_SAFE_TRACE : ends.loss ? MV_LOSS_TRACE : MV_STAND_IN_TRACE;
    const int end = !wants_loss ? ends.safe : ends.loss || task > 0 ? ends.loss : ends.last;
    return mv_trace_record(p->player, agent, end, trace, error);
}

static mv_status scout(const part *p, mv_error *error)
{
    mv_agent agent;
    MV_TRY(
        mv_agent_of_rules(p->player->task.encoding, p->rules, p->own->rule_count, &agent, error));
    mv_status status = MV_OK;
    for (int i = 0; status == MV_OK && i < p->tasks.count; i++)
        status = scout_one(
            p, &agent, p->tasks.first + i,
            (mv_episode_trace *)(p->results + p->offset + (size_t)i * p->map->result_size), error);
    free(agent.self);
    return status;
}

mv_status mv_race_scout(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                        mv_error *error)
{
    return run_parts(map, block, worker, results, scout, error);
}

static double score(const part *p, const mv_match_result *result)
{
    const mv_suite *suite = &p->player->task.suite;
    const mv_outcome *outcome = &result->outcome;
    const int hurts = outcome->ending == MV_WON ? suite->mode - outcome->mode : 0;
    return mv_outcome_fitness(outcome, &suite->weights) - hurts * p->settings->cost_of_hurt -
           (double)result->nodes * p->settings->cost_of_node;
}

static mv_status screen_one(const part *p, const mv_editor *editor, int task, mv_screened *passed,
                            mv_error *error)
{
    const mv_episode_trace *loss = editor->evidence->traces[task % editor->evidence->loss_count];
    const int wanted = mv_min(MV_EDITS_OF_A_TASK, p->settings->lambda - task * MV_EDITS_OF_A_TASK);
    mv_edit edits[MV_EDITS_OF_A_TASK];
    start_chance(p, task);
    for (int i = 0; i < wanted; i++)
        edits[i] = mv_edit_for_loss(editor, loss);
    mv_match *match;
    mv_match_results results = {0};
    mv_status status =
        mv_match_new(p->player, p->rules, editor->count, edits, wanted, &match, error);
    if (status == MV_OK)
        status = mv_match_play(match, loss->level, loss->level_seed, false, &results, error);
    for (int i = 0; status == MV_OK && i < results.count; i++)
        if (score(p, &results.of[i]) > score(p, &results.incumbent) + p->settings->least_gain)
            passed->edits[passed->count++] = edits[results.of[i].candidate];
    mv_match_free(match);
    return status;
}

static mv_status screen(const part *p, mv_error *error)
{
    const mv_task *task = &p->player->task;
    const int traces = p->settings->loss_traces + p->settings->safe_traces;
    const size_t size = (size_t)traces * mv_episode_trace_size(task->encoding);
    mv_evidence evidence;
    mv_evidence_init(&evidence, task->encoding,
                     (const char *)p->map->inputs[MV_RACE_MATERIAL].bytes + p->lineage * size,
                     traces);
    const mv_editor editor = {
        task->encoding, task->rows, (mv_keys)p->settings->allowed_keys, p->rng, p->own->rule_count,
        p->rules,       &evidence};
    mv_screened *results =
        memset(p->results + p->offset, 0, (size_t)p->tasks.count * sizeof *results);
    for (int i = 0; evidence.loss_count > 0 && i < p->tasks.count; i++)
        MV_TRY(screen_one(p, &editor, p->tasks.first + i, &results[i], error));
    return MV_OK;
}

mv_status mv_race_screen(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                         mv_error *error)
{
    return run_parts(map, block, worker, results, screen, error);
}

/* Neighbours in the standings cost alike, so they are dealt to the groups in turn. */
static ptrdiff_t edit_of(const part *p, int group, int place)
{
    return p->own->first_edit + group + place * p->own->groups;
}

static void add_differences(const part *p, const mv_match_results *results, int group)
{
    const double most = 64 * MV_UNITS_OF_A_LOSS; /* so that no sum of squares can overflow */
    const double incumbent = score(p, &results->incumbent);
    for (const mv_match_result *r = results->of; r < results->of + results->count; r++) {
        const double losses = (score(p, r) - incumbent) / p->settings->cost_of_loss;
        const int64_t units = llround(fmin(fmax(losses * MV_UNITS_OF_A_LOSS, -most), most));
        int64_t *sums = p->player->sums + MV_STEP_SUMS + 2 * edit_of(p, group, r->candidate);
        sums[0] += units;
        sums[1] += units * units;
    }
}

static mv_status play_group(const part *p, int group, mv_block episodes, mv_error *error)
{
    const mv_lineage_tasks *own = p->own;
    const mv_edit *all = p->map->inputs[MV_RACE_MATERIAL].bytes;
    const int count = (own->edit_count - group + own->groups - 1) / own->groups;
    mv_edit *edits = malloc((size_t)count * sizeof *edits);
    if (!edits)
        return MV_NO_MEMORY(error);
    for (int i = 0; i < count; i++)
        edits[i] = all[edit_of(p, group, i)];
    mv_match *match;
    mv_status status =
        mv_match_new(p->player, p->rules, own->rule_count, edits, count, &match, error);
    for (int i = episodes.first; status == MV_OK && i < episodes.first + episodes.count; i++) {
        mv_match_results results;
        status =
            mv_match_play(match, i % level_count(p), seed_of(p, i), group > 0, &results, error);
        if (status == MV_OK)
            add_differences(p, &results, group);
    }
    mv_match_free(match);
    free(edits);
    return status;
}

static mv_status play_matches(const part *p, mv_error *error)
{
    const int episodes = p->own->episodes, end = p->tasks.first + p->tasks.count;
    for (int task = p->tasks.first; task < end;) {
        const mv_block some = {task % episodes, mv_min(end - task, episodes - task % episodes)};
        MV_TRY(play_group(p, task / episodes, some, error));
        task += some.count;
    }
    return MV_OK;
}

mv_status mv_race_match(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                        mv_error *error)
{
    return run_parts(map, block, worker, results, play_matches, error);
}
