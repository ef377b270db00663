#include "evolve/prune.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>
#include <string.h>

#include "evolve/chance.h"

/* Which rules can go depends on which went before, so many orders are tried. */
enum { ORDERS = 200 };

int mv_subset_size(const mv_genome *genome, const bool *subset)
{
    int size = 0;
    for (int row = 0; row < genome->rows; row++)
        size += subset[row];
    return size;
}

/* `firing` has the subset's row for each encounter. Both change only if the row can go. */
static bool try_to_drop(const mv_survey *survey, bool *subset, int *firing, int row)
{
    subset[row] = false;
    for (int i = 0; i < survey->encounter_count && !subset[row]; i++) {
        const mv_encounter *met = &survey->encounters[i];
        if (firing[i] == row)
            subset[row] =
                !mv_survey_acts_alike(survey, met, mv_survey_match(survey, subset, met->situation));
    }
    for (int i = 0; i < survey->encounter_count && !subset[row]; i++)
        if (firing[i] == row)
            firing[i] = mv_survey_match(survey, subset, survey->encounters[i].situation);
    return !subset[row];
}

/* Drops rows in the given order, round and round until none can go. Returns how many are left. */
static int drop_in_order(const mv_survey *survey, const int *order, bool *subset, int *firing)
{
    const int rows = survey->genome->rows;
    memset(subset, true, (size_t)rows);
    for (int i = 0; i < survey->encounter_count; i++)
        firing[i] = survey->encounters[i].rule;

    int size = rows;
    for (int before = 0; size != before;) {
        before = size;
        for (int i = 0; i < rows && size > 1; i++)
            size -= subset[order[i]] && try_to_drop(survey, subset, firing, order[i]);
    }
    return size;
}

/* Rules that never fire come first, so that they take no work from those that do. */
static void order_idle_first(const mv_survey *survey, int *order)
{
    int front = 0, back = survey->genome->rows;
    for (int row = 0; row < survey->genome->rows; row++)
        order[survey->rules[row].steps == 0 ? front++ : --back] = row;
}

static void search(const mv_survey *survey, gsl_rng *rng, int *firing, bool *best)
{
    const int rows = survey->genome->rows;
    int order[MV_MAX_RULES] = {0};
    order_idle_first(survey, order);
    int least = drop_in_order(survey, order, best, firing);
    for (int tried = 1; tried < ORDERS; tried++) {
        bool subset[MV_MAX_RULES];
        gsl_ran_shuffle(rng, order, (size_t)rows, sizeof *order);
        const int size = drop_in_order(survey, order, subset, firing);
        if (size < least) {
            least = size;
            memcpy(best, subset, (size_t)rows);
        }
    }
}

mv_status mv_prune_by_action(const mv_survey *survey, bool *subset, mv_error *error)
{
    int *firing = calloc((size_t)survey->encounter_count + 1, sizeof *firing);
    gsl_rng *rng = mv_chance_alloc();
    const mv_status status = firing && rng ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK) {
        gsl_rng_set(rng, 1);
        search(survey, rng, firing, subset);
    }
    gsl_rng_free(rng);
    free(firing);
    return status;
}

/* The whole genome plays, and the rival is asked at each step what it would press. */
static mv_status compare_episode(mv_survey *survey, int episode, const mv_agent *rival,
                                 void *memory, bool *alike, mv_error *error)
{
    MV_TRY(mv_survey_begin(survey, episode, error));
    memset(memory, 0, rival->memory_size);
    const mv_observation seen = {survey->episode.world};
    while (*alike && mv_episode_is_running(&survey->episode)) {
        const mv_keys keys = mv_episode_decide(&survey->episode);
        *alike = keys == (rival->decide(rival->self, memory, &seen) & MV_ALL_KEYS);
        mv_episode_step(&survey->episode, keys);
    }
    return MV_OK;
}

static mv_status compare(mv_survey *survey, const bool *subset, int first_episode, bool *alike,
                         mv_error *error)
{
    mv_agent rival;
    MV_TRY(mv_agent_of_subset(survey->genome, subset, &rival, error));
    void *memory = malloc(rival.memory_size + 1);
    mv_status status = memory ? MV_OK : MV_NO_MEMORY(error);
    *alike = true;
    for (int i = 0; status == MV_OK && *alike && i < survey->episode_count; i++)
        status = compare_episode(survey, (first_episode + i) % survey->episode_count, &rival,
                                 memory, alike, error);
    free(memory);
    mv_agent_free(&rival);
    return status;
}

/* Most rows are needed, and that shows soonest where they fire. */
static int first_episode_of(const mv_survey *survey, const bool *subset, int row)
{
    int first = survey->episode_count;
    for (int i = 0; i < survey->encounter_count; i++)
        if (mv_survey_match(survey, subset, survey->encounters[i].situation) == row)
            first = mv_min(first, survey->encounters[i].first_episode);
    return first;
}

mv_status mv_prune_by_play(mv_survey *survey, bool *subset, int row, mv_error *error)
{
    const mv_vocabulary *vocabulary = survey->genome->kind->vocabulary;
    const bool plans = vocabulary && vocabulary->actions;
    if (!plans || !subset[row] || mv_subset_size(survey->genome, subset) == 1)
        return MV_OK;
    const int first_episode = first_episode_of(survey, subset, row);
    bool alike = false;
    subset[row] = false;
    const mv_status status = compare(survey, subset, first_episode, &alike, error);
    subset[row] = !alike;
    return status;
}
