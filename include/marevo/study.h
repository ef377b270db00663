/* Understanding an agent, as `marevo rules` and `marevo replay` do. The caller releases each text
 * with mv_text_free(). */
#ifndef MAREVO_STUDY_H
#define MAREVO_STUDY_H

#include "marevo/genome.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These two play the config's "level-seeds", or else the validation seeds, on its "threads". */
mv_status mv_genome_explain(const mv_genome *genome, const mv_config *config, char **report,
                            mv_error *error);
/* Within the config's "tolerance" if it has one, and else with the same keys throughout. */
mv_status mv_genome_prune(const mv_genome *genome, const mv_config *config, mv_genome **pruned,
                          mv_error *error);

/* Why any agent loses, in the config's "format", on its "level-seeds" or else 250 seeds from the
 * first validation seed. */
mv_status mv_genome_losses(const mv_genome *genome, const mv_config *config, char **report,
                           mv_error *error);
/* CSV with a row for each decision of an episode: where Mario is, the keys, the rule that is
 * obeyed, and what is sensed. `level` counts through the suite. */
mv_status mv_genome_steps(const mv_genome *genome, const mv_config *config, int level,
                          int32_t level_seed, char **table, mv_error *error);

/* A web page that plays back the config's levels of its "level-seed", under any name. The page
 * leaves out the folders of a name that is a path. */
mv_status mv_genome_replay(const mv_genome *genome, const char *name, const mv_config *config,
                           char **page, mv_error *error);
/* The same for the keys that any agent pressed: a byte for each step but the first, level after
 * level. */
mv_status mv_keys_replay(const uint8_t *keys, size_t count, const char *name,
                         const mv_config *config, char **page, mv_error *error);

#ifdef __cplusplus
}
#endif

#endif
