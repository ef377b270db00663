/* The three kinds of task of a race. A map of them serves all lineages at once. */
#ifndef MV_SEARCH_RACE_TASKS_H
#define MV_SEARCH_RACE_TASKS_H

#include "search/race/edit.h"

enum {
    MV_RACE_SETTINGS = MV_TASK_INPUTS,
    MV_RACE_SEEDS,    /* the experiment's list, if it has one */
    MV_RACE_LINEAGES, /* an mv_lineage_tasks for each */
    MV_RACE_RULES,    /* the incumbents, end to end */
    MV_RACE_MATERIAL, /* traces for screening, and edits for matches */
};

enum { MV_EDITS_OF_A_TASK = 8 };
/* Differences in score are summed as whole numbers, of which a loss costs so many. */
enum { MV_UNITS_OF_A_LOSS = 1 << 16 };

typedef struct mv_race_settings {
    int lineage_count;
    int listed_count;                     /* level seeds, or 0 if they are drawn without end */
    int loss_traces, safe_traces, lambda; /* for each lineage */
    int allowed_keys;
    double cost_of_loss, cost_of_hurt, cost_of_node;
    double least_gain; /* that gets an edit through screening */
} mv_race_settings;

/* One lineage's part of a map. */
typedef struct mv_lineage_tasks {
    uint64_t stream; /* all its chance in this map derives from it */
    int first_task;
    int first_rule, rule_count;
    int first_listed; /* its episodes begin at this place in the list of seeds */
    /* Its matches: each of so many groups of its edits plays each episode. */
    int first_edit, edit_count, groups, episodes;
} mv_lineage_tasks;

/* Scouting: the incumbent plays new episodes. The result is a trace. */
mv_task_function mv_race_scout;

/* Screening: edits are made for a loss, and tried on its level. */
typedef struct mv_screened {
    int count;
    mv_edit edits[MV_EDITS_OF_A_TASK]; /* those that did better */
} mv_screened;
mv_task_function mv_race_screen;

/* A match. After the steps, the sums are two for each edit: its differences from the incumbent's
 * score, and their squares. */
mv_task_function mv_race_match;

#endif
