#include "study/prune.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>
#include <string.h>

#include "genome/random.h"
#include "play/loop.h"

/* Which rules can go depends on which went before, so many orders are tried. */
enum { ORDERS = 200 };

int mv_subset_size(const mv_genome *genome, const bool *subset)
{
    int size = 0;
    for (int row = 0; row < genome->rows; row++)
        size += subset[row];
    return size;
}

/* `firing` has the subset's row for each situation. Both change only if the row can go. */
static bool try_to_drop(const mv_rule_usage *usage, bool *subset, int *firing, int row)
{
    subset[row] = false;
    for (int i = 0; i < usage->situation_count && !subset[row]; i++) {
        const mv_situation_record *met = &usage->situations[i];
        if (firing[i] == row)
            subset[row] = !mv_rule_usage_acts_alike(
                usage, met, mv_rule_usage_match(usage, subset, met->situation));
    }
    for (int i = 0; i < usage->situation_count && !subset[row]; i++)
        if (firing[i] == row)
            firing[i] = mv_rule_usage_match(usage, subset, usage->situations[i].situation);
    return !subset[row];
}

/* Drops rows in the given order, round and round until none can go. Returns how many are left. */
static int drop_in_order(const mv_rule_usage *usage, const int *order, bool *subset, int *firing)
{
    const int rows = usage->genome->rows;
    memset(subset, true, (size_t)rows);
    for (int i = 0; i < usage->situation_count; i++)
        firing[i] = usage->situations[i].rule;

    int size = rows;
    for (int before = 0; size != before;) {
        before = size;
        for (int i = 0; i < rows && size > 1; i++)
            size -= subset[order[i]] && try_to_drop(usage, subset, firing, order[i]);
    }
    return size;
}

/* Rules that never fire come first, so that they take no work from those that do. */
static void order_idle_first(const mv_rule_usage *usage, int *order)
{
    int front = 0, back = usage->genome->rows;
    for (int row = 0; row < usage->genome->rows; row++)
        order[usage->rules[row].steps == 0 ? front++ : --back] = row;
}

static void search(const mv_rule_usage *usage, gsl_rng *rng, int *firing, bool *best)
{
    const int rows = usage->genome->rows;
    int order[MV_MAX_RULES] = {0};
    order_idle_first(usage, order);
    int least = drop_in_order(usage, order, best, firing);
    for (int tried = 1; tried < ORDERS; tried++) {
        bool subset[MV_MAX_RULES];
        gsl_ran_shuffle(rng, order, (size_t)rows, sizeof *order);
        const int size = drop_in_order(usage, order, subset, firing);
        if (size < least) {
            least = size;
            memcpy(best, subset, (size_t)rows);
        }
    }
}

mv_status mv_prune_by_action(const mv_rule_usage *usage, bool *subset, mv_error *error)
{
    if (mv_has_intervals(usage->genome->encoding)) {
        for (int row = 0; row < usage->genome->rows; row++)
            subset[row] =
                usage->rules[row].steps > 0 || (row == 0 && usage->unmatched.steps == usage->steps);
        return MV_OK;
    }
    int *firing = calloc((size_t)usage->situation_count + 1, sizeof *firing);
    gsl_rng *rng = mv_random_alloc();
    const mv_status status = firing && rng ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        gsl_rng_set(rng, 1);
        search(usage, rng, firing, subset);
    }
    free(rng);
    free(firing);
    return status;
}

bool mv_prune_needs_play(const mv_genome *genome)
{
    const mv_encoding *encoding = genome->encoding;
    return mv_has_intervals(encoding) || mv_acts_by_goals(encoding);
}

/* The whole genome plays, and the rival is asked at each step what it would press. */
typedef struct rival {
    mv_agent agent;
    void *memory;
} rival;

static bool rival_agrees(void *context, const mv_episode *episode, mv_keys keys)
{
    const rival *r = context;
    const mv_observation seen = {episode->world};
    return keys == (r->agent.decide(r->agent.self, r->memory, &seen) & MV_ALL_KEYS);
}

mv_status mv_subset_plays_alike(mv_rule_usage *usage, const bool *subset, int episode, bool *alike,
                                mv_error *error)
{
    rival r;
    MV_TRY(mv_agent_of_subset(usage->genome, subset, &r.agent, error));
    r.memory = calloc(1, r.agent.memory_size + 1);
    const mv_status status =
        r.memory ? mv_rule_usage_begin(usage, episode, error) : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        mv_episode_show(&usage->episode, false, NULL, rival_agrees, &r);
        *alike = !mv_episode_is_running(&usage->episode);
    }
    free(r.memory);
    free(r.agent.self);
    return status;
}

int mv_first_episode_of(const mv_rule_usage *usage, const bool *subset, int row)
{
    int first = usage->episode_count;
    for (int i = 0; i < usage->situation_count; i++)
        if (mv_rule_usage_match(usage, subset, usage->situations[i].situation) == row)
            first = mv_min(first, usage->situations[i].first_episode);
    return first;
}
