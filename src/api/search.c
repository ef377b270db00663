/* Ask and tell, for a caller who may get the order or the outcomes wrong. */
#include "marevo/search.h"

#include <math.h>
#include <stdlib.h>

#include "config/config.h"
#include "search/evolution.h"

struct mv_search {
    mv_config *config;
    mv_settings settings;
    mv_evolution evolution;
    mv_batch batch, question;
    bool asked;

    /* A round of a race is asked seed by seed, and on the race's own levels. */
    mv_config *race_config;
    int first_heat, end_heat; /* of the question */
    mv_outcome *heat_outcomes;
};

static mv_status set_number(mv_config *config, const char *name, int64_t number, mv_error *error)
{
    char text[24];
    snprintf(text, sizeof text, "%lld", (long long)number);
    return mv_config_set(config, name, text, error);
}

static mv_status settle_seed(mv_config *config, mv_error *error)
{
    if (config->settings.is_set[OPT_SEED])
        return MV_OK;
    int64_t seed;
    MV_TRY(mv_draw_seed(&seed, error));
    return set_number(config, "seed", seed, error);
}

static mv_status prepare_for_races(mv_search *s, mv_error *error)
{
    const mv_suite suite = mv_race_suite(&s->settings.experiment);
    MV_TRY(mv_config_copy(s->config, &s->race_config, error));
    MV_TRY(set_number(s->race_config, "length", suite.length, error));
    MV_TRY(set_number(s->race_config, "time-limit", suite.time_limit, error));
    s->heat_outcomes =
        calloc((size_t)mv_race_most_outcomes(&s->settings.experiment), sizeof *s->heat_outcomes);
    return s->heat_outcomes ? MV_OK : MV_NO_MEMORY(error);
}

static mv_status start(mv_search *s, const mv_config *config, mv_error *error)
{
    MV_TRY(mv_config_copy(config, &s->config, error));
    MV_TRY(settle_seed(s->config, error));
    MV_TRY(mv_config_experiment(s->config, &s->settings, error));
    if (s->settings.experiment.strategy->races)
        MV_TRY(prepare_for_races(s, error));
    return mv_evolution_init(&s->evolution, &s->settings.experiment, error);
}

mv_status mv_search_new(const mv_config *config, mv_search **search, mv_error *error)
{
    MV_REQUIRE(config);
    MV_REQUIRE(search);
    mv_search *s = calloc(1, sizeof *s);
    const mv_status status = s ? start(s, config, error) : MV_NO_MEMORY(error);
    if (status != MV_OK)
        mv_search_free(s);
    *search = status == MV_OK ? s : NULL;
    return status;
}

void mv_search_free(mv_search *search)
{
    if (!search)
        return;
    mv_evolution_free(&search->evolution);
    mv_settings_free(&search->settings);
    mv_config_free(search->config);
    mv_config_free(search->race_config);
    free(search->heat_outcomes);
    free(search);
}

const mv_config *mv_search_config(const mv_search *search)
{
    return !search                                         ? NULL
           : search->asked && search->batch.heat_count > 0 ? search->race_config
                                                           : search->config;
}

/* The next heats that have the same genomes and seed. */
static mv_batch ask_about_heats(mv_search *s)
{
    const mv_heat *heats = s->batch.heats, *first = &heats[s->first_heat];
    s->end_heat = s->first_heat;
    while (s->end_heat < s->batch.heat_count && heats[s->end_heat].first == first->first &&
           heats[s->end_heat].level_seed == first->level_seed)
        s->end_heat++;
    return (mv_batch){s->batch.task, 1, first->count, &first->level_seed,
                      mv_batch_genome(&s->batch, first->first).genes};
}

static mv_status tell_about_heats(mv_search *s, const mv_outcome *outcomes, mv_error *error)
{
    const int levels = mv_suite_level_count(&s->batch.task.suite);
    for (; s->first_heat < s->end_heat; s->first_heat++) {
        const mv_heat *heat = &s->batch.heats[s->first_heat];
        for (int i = 0; i < heat->count; i++)
            s->heat_outcomes[heat->first_outcome + i] = outcomes[i * levels + heat->level];
    }
    if (s->first_heat < s->batch.heat_count)
        return MV_OK;
    s->first_heat = 0;
    return mv_evolution_tell(&s->evolution, s->heat_outcomes, 0, error);
}

mv_status mv_search_ask(mv_search *search, const mv_gene **genes, int *genome_count,
                        const int32_t **level_seeds, int *seed_count, mv_error *error)
{
    MV_REQUIRE(search);
    MV_REQUIRE(genes);
    MV_REQUIRE(genome_count);
    MV_REQUIRE(level_seeds);
    MV_REQUIRE(seed_count);
    if (search->asked)
        return MV_REFUSE(error, "%s: the last question has not been answered by a tell", __func__);
    MV_TRY(mv_evolution_ask(&search->evolution, &search->batch, error));
    search->question = search->batch.heat_count > 0 ? ask_about_heats(search) : search->batch;
    search->asked = true;
    *genes = search->question.genes;
    *genome_count = search->question.genome_count;
    *level_seeds = search->question.seeds;
    *seed_count = search->question.seed_count;
    return MV_OK;
}

mv_status mv_search_tell(mv_search *search, const mv_outcome *outcomes, int outcome_count,
                         mv_error *error)
{
    MV_REQUIRE(search);
    MV_REQUIRE(outcomes);
    if (!search->asked)
        return MV_REFUSE(error, "%s: nothing has been asked", __func__);
    if (outcome_count != mv_batch_episode_count(&search->question))
        return MV_REFUSE(error, "%s: %d outcomes, but %d episodes were asked for", __func__,
                         outcome_count, mv_batch_episode_count(&search->question));
    for (int i = 0; i < outcome_count; i++)
        if (outcomes[i].ending >= MV_ENDINGS || !isfinite(outcomes[i].distance))
            return MV_REFUSE(error, "%s: outcome %d has no ending or no finite distance", __func__,
                             i);
    if (search->batch.heat_count > 0) {
        MV_TRY(tell_about_heats(search, outcomes, error));
    } else {
        MV_TRY(mv_evolution_tell(&search->evolution, outcomes, 0, error));
        mv_evolution_adopt_next(&search->evolution);
    }
    search->asked = false;
    return MV_OK;
}

mv_status mv_search_tell_results(mv_search *search, const mv_result *results, int count,
                                 mv_error *error)
{
    MV_REQUIRE(search);
    MV_REQUIRE(results);
    MV_REQUIRE_RANGE(count, 1, MV_MAX_BATCH_EPISODES);
    for (int i = 0; i < count; i++)
        if (results[i].fitness !=
            mv_outcome_fitness(&results[i].outcome,
                               &search->settings.experiment.task.suite.weights))
            return MV_REFUSE(error,
                             "the fitness of outcome %d is not what the search's weights give: it "
                             "was changed, or played with other options",
                             i);
    mv_outcome *outcomes = calloc((size_t)count, sizeof *outcomes);
    for (int i = 0; outcomes && i < count; i++)
        outcomes[i] = results[i].outcome;
    const mv_status status =
        outcomes ? mv_search_tell(search, outcomes, count, error) : MV_NO_MEMORY(error);
    free(outcomes);
    return status;
}

int mv_search_generations_done(const mv_search *search)
{
    return search ? search->evolution.generations_done : 0;
}

mv_status mv_search_best(const mv_search *search, const mv_gene **genes, double *fitness,
                         mv_error *error)
{
    MV_REQUIRE(search);
    MV_REQUIRE(genes);
    MV_REQUIRE(fitness);
    if (search->evolution.generations_done == 0)
        return MV_REFUSE(error, "%s: no generation is done yet", __func__);
    *genes = search->evolution.latest.parents;
    *fitness = search->evolution.latest.best;
    return MV_OK;
}
