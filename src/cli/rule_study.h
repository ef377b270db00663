/* `rules --explain` and `rules --prune`, on the settings' suite and level seeds. */
#ifndef CLI_RULE_STUDY_H
#define CLI_RULE_STUDY_H

#include "cli/settings.h"

/* Prints each rule in words, with how often it fires and what is lost without it. */
mv_status rule_study_explain(const mv_genome *genome, const settings *s, mv_error *error);

/* Sets a flag in `kept` for each row. */
mv_status rule_study_prune(const mv_genome *genome, const settings *s, bool *kept, mv_error *error);

#endif
