/* What a genome meets on a list of level seeds, and which of its rules answer.
 *
 * An agent acts on its situation alone. So the few situations that it meets tell, with no more
 * play, which subsets of its rules would act just as it does. A subset is a flag for each row.
 * A table's entry that is left out holds no key. */
#ifndef MV_EVOLVE_SURVEY_H
#define MV_EVOLVE_SURVEY_H

#include "agent/rule_set.h"
#include "evolve/episode.h"
#include "evolve/experiment.h"

typedef struct mv_encounter {
    mv_situation situation;
    int rule, action;
    int first_episode, last_episode;
    bool changes_keys; /* at some step, from those of the step before */
} mv_encounter;

typedef struct mv_usage {
    int64_t steps;
    int episodes, last_episode;
} mv_usage;

/* Borrows the genome, the suite and the seeds. Episodes are numbered by seed, then level. */
typedef struct mv_survey {
    const mv_genome *genome;
    const mv_suite *suite;
    const mv_seed_list *seeds;
    int episode_count;

    int64_t steps;                /* at which it decided */
    mv_usage rules[MV_MAX_RULES]; /* by row */
    mv_usage unmatched;
    int encounter_count;
    mv_encounter *encounters; /* in order of situation */

    mv_pattern patterns[MV_MAX_RULES];
    mv_agent agent;
    mv_episode episode;
    mv_world *start; /* of the episode last begun */
} mv_survey;

/* Call mv_survey_free() whether or not this fails. */
mv_status mv_survey_init(mv_survey *survey, const mv_genome *genome, const mv_suite *suite,
                         const mv_seed_list *seeds, mv_error *error);
void mv_survey_free(mv_survey *survey);

/* Begins an episode for the whole genome. */
mv_status mv_survey_begin(mv_survey *survey, int episode, mv_error *error);
/* Plays an episode and adds it to the tallies. Call it once for each, in order. */
mv_status mv_survey_play(mv_survey *survey, int episode, mv_outcome *outcome, mv_error *error);

/* The row of the subset that would fire, or MV_NO_RULE. */
int mv_survey_match(const mv_survey *survey, const bool *subset, mv_situation situation);
/* Whether the agent would surely act as it did, if this row, or MV_NO_RULE, fired instead. */
bool mv_survey_acts_alike(const mv_survey *survey, const mv_encounter *encounter, int row);

/* Release the new genome with mv_genome_free(). */
mv_status mv_genome_subset(const mv_genome *genome, const bool *subset, mv_genome *made,
                           mv_error *error);
mv_status mv_agent_of_subset(const mv_genome *genome, const bool *subset, mv_agent *agent,
                             mv_error *error);

#endif
