/* What a genome meets on a list of level seeds, and which of its rules answer.
 *
 * An agent acts on its situation alone. So the few situations that it meets tell, with no more
 * play, which subsets of its rules would act just as it does. A subset is a flag for each row.
 * A table's entry that is left out holds no key. */
#ifndef MV_STUDY_USAGE_H
#define MV_STUDY_USAGE_H

#include "genome/rule_set.h"
#include "play/batch.h"
#include "play/episode.h"
#include "study/subject.h"

typedef struct mv_situation_record {
    mv_situation situation;
    int rule, action;
    int first_episode, last_episode;
    bool changes_keys; /* at some step, from those of the step before */
} mv_situation_record;

typedef struct mv_firings {
    int64_t steps;
    int episodes, last_episode;
} mv_firings;

/* The steps at which a rule was obeyed, which is what people are shown. */
typedef struct mv_service {
    mv_firings firings;
    int64_t seen_through, fallen_back; /* of those steps */
} mv_service;

/* Borrows the genome, the suite and the seeds. Episodes are numbered by seed, then level. */
typedef struct mv_rule_usage {
    const mv_genome *genome;
    const mv_suite *suite;
    const mv_level_list *levels;
    const mv_seed_list *seeds;
    int episode_count;

    int64_t steps;                  /* at which it decided */
    mv_firings rules[MV_MAX_RULES]; /* that matched, by row */
    mv_firings unmatched;
    mv_service obeyed[MV_MAX_RULES], by_default;
    int64_t readings[MV_MAX_SENSORS][MV_MAX_SENSOR_VALUES]; /* steps with each */
    int situation_count;             /* 0 for reflex rules, which hardly meet one twice */
    mv_situation_record *situations; /* in order of situation */

    mv_pattern patterns[MV_MAX_RULES];
    mv_agent agent;
    mv_episode episode;
    mv_world *start; /* of the episode last begun */
} mv_rule_usage;

/* Call mv_rule_usage_free() whether or not this fails. */
mv_status mv_rule_usage_init(mv_rule_usage *usage, const mv_study *study, mv_error *error);
void mv_rule_usage_free(mv_rule_usage *usage);

/* Begins an episode for the whole genome. */
mv_status mv_rule_usage_begin(mv_rule_usage *usage, int episode, mv_error *error);
/* Plays an episode and adds it to the tallies. Call it at most once for each, in rising order. */
mv_status mv_rule_usage_play(mv_rule_usage *usage, int episode, mv_outcome *outcome,
                             mv_error *error);

/* Adds the tallies of other episodes, as of another thread. */
mv_status mv_rule_usage_merge(mv_rule_usage *usage, const mv_rule_usage *other, mv_error *error);

/* The row of the subset that would fire, or MV_NO_RULE. */
int mv_rule_usage_match(const mv_rule_usage *usage, const bool *subset, mv_situation situation);
/* Whether the agent would surely act as it did, if this row, or MV_NO_RULE, fired instead. */
bool mv_rule_usage_acts_alike(const mv_rule_usage *usage, const mv_situation_record *met, int row);

/* Release the new genome with mv_genome_clear(). */
mv_status mv_genome_subset(const mv_genome *genome, const bool *subset, mv_genome *made,
                           mv_error *error);
mv_status mv_agent_of_subset(const mv_genome *genome, const bool *subset, mv_agent *agent,
                             mv_error *error);

#endif
