/* Levels that are drawn as text (docs/levels.md), in place of generated ones.
 *
 * A config with "levels" has a suite of one level, and a level seed says which: 0 is the first of
 * "levels", MV_FIRST_VALIDATION_SEED the first of "validation-levels", and MV_FIRST_TEST_SEED the
 * first of "test-levels". Evaluators, searches, runs and mv_env_of_config() take it as any other.
 */
#ifndef MAREVO_LEVELS_H
#define MAREVO_LEVELS_H

#include "marevo/genome.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MV_MAX_LISTED_LEVELS = 100000, MV_MAX_LISTED_COLUMNS = 20000000 };

typedef struct mv_level_text {
    const char *name; /* NULL numbers it */
    const char
        *cells; /* the text of a level file; or, if `rows` is not 0, an array of characters */
    int rows, columns;
} mv_level_text;

/* Sets "levels", "validation-levels" or "test-levels" from memory. It keeps a copy. */
mv_status mv_config_set_levels(mv_config *config, const char *option, const mv_level_text *levels,
                               int count, mv_error *error);

/* How many levels one of those options holds; 0 if the levels are generated. */
int mv_config_level_count(const mv_config *config, const char *option);
/* NULL if the seed names no level of a list. It lasts until the config changes. */
const char *mv_config_level_name(const mv_config *config, int32_t level_seed);

/* Any level, generated or not, as the text of a level file. `level` counts through the suite.
 * Release this and the next by mv_text_free(). */
mv_status mv_config_level_text(const mv_config *config, int level, int32_t level_seed, char **text,
                               mv_error *error);
/* An SVG picture of whole levels, with the path that each agent takes and where it dies. It shows
 * the listed levels, or the one of "level-seed". `count` may be 0. */
mv_status mv_genomes_picture(mv_genome *const *genomes, const char *const *names, int count,
                             const mv_config *config, char **svg, mv_error *error);
/* A row for each of the seeds to score on, which says for each agent whether it wins, and else how
 * far it gets and what ends it. `outcomes` is indexed [agent][seed]. */
mv_status mv_levels_print_table(const mv_config *config, const char *const *names, int count,
                                const mv_outcome *outcomes, FILE *file, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
