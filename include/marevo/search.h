/* marevo's strategies, by ask and tell: the caller does the playing. With the same options, a
 * search breeds just what a run does. It keeps no file, and does no validation. */
#ifndef MAREVO_SEARCH_H
#define MAREVO_SEARCH_H

#include "marevo/evaluator.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mv_search mv_search;

/* Copies the config, and draws a seed if it has none. */
mv_status mv_search_new(const mv_config *config, mv_search **search, mv_error *error);
void mv_search_free(mv_search *search);

/* The copy, with its seed. Between an ask and its tell, it is what to play the question with: a
 * curriculum or down-sampling asks about one level at a time. */
const mv_config *mv_search_config(const mv_search *search);

/* What to play next, as mv_evaluator_play() takes it. The arrays last until mv_search_tell().
 * A race or es is run in this call, on the config's "threads", and asks only about what came of it.
 */
mv_status mv_search_ask(mv_search *search, const mv_gene **genes, int *genome_count,
                        const int32_t **level_seeds, int *seed_count, mv_error *error);
/* The outcomes of all that was asked, indexed [genome][seed][level]. If they are refused, the
 * question still stands. */
mv_status mv_search_tell(mv_search *search, const mv_outcome *outcomes, int outcome_count,
                         mv_error *error);

/* The same from results. One whose fitness is not what the search's weights give is refused. A
 * search that measures behaviour, such as map-elites by default, must be told so. */
mv_status mv_search_tell_results(mv_search *search, const mv_result *results, int count,
                                 mv_error *error);

/* A fitness of your own, in place of outcomes. Every number must be finite. */
typedef struct mv_scores {
    int genome_count;
    const double *scores; /* one for each genome; more is better */
    /* For lexicase: [genome][case]. There may be as many cases as episodes were asked for. */
    int case_count;
    const double *cases;
    /* For nsga2, [genome][objective]; for map-elites, [genome][descriptor]. They stand in for those
     * of the options, whose directions and ranges still hold. */
    int measure_count;
    const double *measures;
} mv_scores;

/* A race and es play by themselves, and a curriculum goes by who wins, so those refuse this. */
mv_status mv_search_tell_scores(mv_search *search, const mv_scores *scores, mv_error *error);

/* 0 for NULL. */
int mv_search_generations_done(const mv_search *search);
/* The best of the latest generation, and its fitness there. The genes last until the next tell. */
mv_status mv_search_best(const mv_search *search, const mv_gene **genes, double *fitness,
                         mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
