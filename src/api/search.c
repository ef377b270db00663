/* Ask and tell, for a caller who may get the order or the outcomes wrong. */
#include "marevo/search.h"

#include <math.h>
#include <stdlib.h>

#include "config/config.h"
#include "search/assess.h"
#include "search/evolution.h"

struct mv_search {
    mv_config *config;
    mv_settings settings;
    mv_evolution evolution;
    mv_batch batch, question;
    bool asked;

    mv_evaluator *evaluator; /* NULL unless the strategy plays by itself too */

    /* Picked episodes are asked one by one, each on a level of its own. The batch's outcomes are
     * gathered meanwhile. */
    mv_config *question_config;
    int pick;
    mv_outcome *outcomes;
    mv_behaviour *behaviours; /* NULL unless the search needs them */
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

static mv_status set_list(mv_config *config, const char *name, const int *numbers, int count,
                          mv_error *error)
{
    char text[MV_MAX_DIFFICULTIES * 12] = "";
    for (int i = 0; i < count; i++)
        sprintf(strchr(text, '\0'), "%d ", numbers[i]);
    return mv_config_set(config, name, text, error);
}

static mv_status set_levels(mv_config *config, const mv_suite *suite, mv_error *error)
{
    const mv_suite now = config->settings.experiment.task.suite;
    if (suite->difficulty_count != now.difficulty_count ||
        memcmp(suite->difficulties, now.difficulties, (size_t)now.difficulty_count * sizeof(int)) !=
            0)
        MV_TRY(
            set_list(config, "difficulties", suite->difficulties, suite->difficulty_count, error));
    if (suite->type_count != now.type_count || suite->types[0] != now.types[0])
        MV_TRY(set_list(config, "types", suite->types, suite->type_count, error));
    return MV_OK;
}

static mv_status start(mv_search *s, const mv_config *config, mv_error *error)
{
    MV_TRY(mv_config_copy(config, &s->config, error));
    MV_TRY(settle_seed(s->config, error));
    MV_TRY(mv_config_experiment(s->config, &s->settings, error));
    MV_TRY(mv_encoding_check_playable(s->settings.experiment.task.encoding, error));
    MV_TRY(mv_config_copy(s->config, &s->question_config, error));
    mv_config_on_warning(s->question_config, NULL, NULL);
    const size_t most = (size_t)mv_evolution_most_outcomes(&s->settings.experiment);
    if (!(s->outcomes = calloc(most, sizeof *s->outcomes)) ||
        (mv_experiment_needs_behaviours(&s->settings.experiment) &&
         !(s->behaviours = calloc(most, sizeof *s->behaviours))))
        return MV_NO_MEMORY(error);
    if (s->settings.experiment.strategy->improve)
        MV_TRY(mv_evaluator_new(s->settings.threads, &s->evaluator, error));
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
    mv_evaluator_free(search->evaluator);
    mv_settings_free(&search->settings);
    mv_config_free(search->config);
    mv_config_free(search->question_config);
    free(search->outcomes);
    free(search->behaviours);
    free(search);
}

const mv_config *mv_search_config(const mv_search *search)
{
    return !search                                ? NULL
           : search->asked && search->batch.picks ? search->question_config
                                                  : search->config;
}

static mv_batch ask_about_pick(mv_search *s)
{
    mv_batch question = {s->batch.task, 1, s->batch.genome_count, &s->batch.seeds[s->pick],
                         s->batch.genes};
    question.task.suite = mv_batch_suite(&s->batch, s->pick);
    return question;
}

/* The answer to a question: its outcomes, or else its results. */
typedef struct answer {
    const mv_outcome *outcomes;
    const mv_result *results;
} answer;

static const mv_outcome *outcome_of(answer a, int index)
{
    return a.results ? &a.results[index].outcome : &a.outcomes[index];
}

static void file_outcome(mv_search *s, int place, answer a, int index)
{
    s->outcomes[place] = *outcome_of(a, index);
    if (s->behaviours && a.results)
        s->behaviours[place] = a.results[index].behaviour;
}

/* Returns whether the batch is complete. */
static bool file_answer(mv_search *s, answer a, int count)
{
    for (int i = 0; i < count; i++)
        file_outcome(s, s->batch.picks ? i * s->batch.seed_count + s->pick : i, a, i);
    s->pick = s->batch.picks ? (s->pick + 1) % s->batch.seed_count : 0;
    return s->pick == 0;
}

static mv_status tell(mv_search *s, answer a, int count, mv_error *error)
{
    if (!s->asked)
        return MV_REFUSE(error, "mv_search_tell: nothing has been asked");
    if (count != mv_batch_episode_count(&s->question))
        return MV_REFUSE(error, "mv_search_tell: %d outcomes, but %d episodes were asked for",
                         count, mv_batch_episode_count(&s->question));
    if (s->behaviours && !a.results)
        return MV_REFUSE(error,
                         "this search measures behaviour, so it needs mv_search_tell_results()");
    for (int i = 0; i < count; i++)
        if (outcome_of(a, i)->ending >= MV_ENDINGS || !isfinite(outcome_of(a, i)->distance) ||
            (s->behaviours && !isfinite(a.results[i].behaviour.mean_height)))
            return MV_REFUSE(error,
                             "mv_search_tell: outcome %d has no ending or no finite distance", i);
    if (file_answer(s, a, count)) {
        MV_TRY(mv_evolution_tell(&s->evolution, s->outcomes, s->behaviours, error));
        mv_evolution_adopt_next(&s->evolution);
    }
    s->asked = false;
    return MV_OK;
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
    if (search->pick == 0)
        MV_TRY(mv_evolution_ask(&search->evolution, search->evaluator, &search->batch, error));
    search->question = search->batch.picks ? ask_about_pick(search) : search->batch;
    if (search->batch.picks)
        MV_TRY(set_levels(search->question_config, &search->question.task.suite, error));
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
    return tell(search, (answer){outcomes}, outcome_count, error);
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
    return tell(search, (answer){.results = results}, count, error);
}

static mv_status check_finite(const char *what, const double *numbers, int genomes, int each,
                              mv_error *error)
{
    if (each > 0 && !numbers)
        return MV_REFUSE(error, "the %ss are NULL", what);
    for (size_t i = 0; i < (size_t)genomes * (size_t)each; i++)
        if (!isfinite(numbers[i]))
            return MV_REFUSE(error, "genome %zu has a %s that is not finite", i / (size_t)each,
                             what);
    return MV_OK;
}

static mv_status check_needs(const mv_experiment *x, const mv_scores *told, mv_error *error)
{
    const char *name = x->strategy->name;
    const unsigned uses = x->strategy->uses;
    if (x->strategy->improve)
        return MV_REFUSE(error,
                         "strategy %s plays by itself, with the fitness of the options, so it "
                         "needs outcomes and not scores",
                         name);
    if (mv_experiment_picks_episodes(x))
        return MV_REFUSE(error, "curriculum, keep-lost and downsample pick episodes one by one, so "
                                "they need outcomes and not scores");
    const int slots = mv_experiment_slots(x);
    if (!(uses & MV_USES_CASES) && told->case_count != 0)
        return MV_REFUSE(error, "strategy %s has no use for cases", name);
    if ((uses & MV_USES_CASES) && (told->case_count < 1 || told->case_count > slots))
        return MV_REFUSE(error,
                         "strategy %s needs 1 to %d cases for each genome, and got %d; "
                         "seeds-per-generation makes room for more",
                         name, slots, told->case_count);
    const int measures = x->measures.count - (uses & MV_USES_ARCHIVE ? 1 : 0);
    if (measures == 0 && told->measure_count != 0)
        return MV_REFUSE(error, "strategy %s has no use for measures", name);
    if (told->measure_count != measures)
        return MV_REFUSE(
            error,
            "strategy %s needs %d measures for each genome, one for each of its %s, and got %d",
            name, measures, uses & MV_USES_ARCHIVE ? "descriptors" : "objectives",
            told->measure_count);
    return MV_OK;
}

mv_status mv_search_tell_scores(mv_search *search, const mv_scores *scores, mv_error *error)
{
    MV_REQUIRE(search);
    MV_REQUIRE(scores);
    mv_evolution *e = &search->evolution;
    const int count = scores->genome_count;
    if (!search->asked)
        return MV_REFUSE(error, "%s: nothing has been asked", __func__);
    MV_TRY(check_needs(e->experiment, scores, error));
    if (count != search->question.genome_count)
        return MV_REFUSE(error, "%d scores, but %d genomes were asked about", count,
                         search->question.genome_count);
    MV_TRY(check_finite("score", scores->scores, count, 1, error));
    MV_TRY(check_finite("case", scores->cases, count, scores->case_count, error));
    MV_TRY(check_finite("measure", scores->measures, count, scores->measure_count, error));
    MV_TRY(mv_generation_take_scores(&e->next, &e->latest, e->experiment, scores, error));
    mv_evolution_adopt_next(e);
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
    *fitness = search->evolution.latest.fitness[search->evolution.latest.parent_index[0]];
    return MV_OK;
}
