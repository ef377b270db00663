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
    mv_batch question;
    bool asked;
};

static mv_status settle_seed(mv_config *config, mv_error *error)
{
    if (config->settings.is_set[OPT_SEED])
        return MV_OK;
    int64_t seed;
    char text[24];
    MV_TRY(mv_draw_seed(&seed, error));
    snprintf(text, sizeof text, "%lld", (long long)seed);
    return mv_config_set(config, "seed", text, error);
}

static mv_status start(mv_search *s, const mv_config *config, mv_error *error)
{
    MV_TRY(mv_config_copy(config, &s->config, error));
    MV_TRY(settle_seed(s->config, error));
    MV_TRY(mv_config_experiment(s->config, &s->settings, error));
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
    free(search);
}

const mv_config *mv_search_config(const mv_search *search)
{
    return search ? search->config : NULL;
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
    MV_TRY(mv_evolution_ask(&search->evolution, &search->question, error));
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
    MV_TRY(mv_evolution_tell(&search->evolution, outcomes, error));
    mv_evolution_adopt_next(&search->evolution);
    search->asked = false;
    return MV_OK;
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
