/* Whether text levels can be won, with proof either way, and their measures (docs/judge.md). */
#ifndef MAREVO_JUDGE_H
#define MAREVO_JUDGE_H

#include <stdio.h>

#include "marevo/config.h"
#include "marevo/evaluator.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mv_verdict {
    MV_VERDICT_WON,
    MV_VERDICT_UNWINNABLE,
    MV_VERDICT_UNKNOWN,
    MV_VERDICT_ERROR, /* it could not be read, and has only a name and a note */
    MV_VERDICTS,
} mv_verdict;

/* Of the play that wins, or else of the one that got furthest. */
typedef struct mv_play_measures {
    float completion;   /* Mario's x over the exit's */
    float longest_jump; /* in pixels */
    int32_t longest_jump_steps, jumps;
    int32_t steps, time_left; /* the second in milliseconds */
    int32_t coins, hurts, mode;
    mv_kills kills;
    int32_t column, row; /* where it ends, counted from 1 as in an editor */
} mv_play_measures;

typedef struct mv_level_measures {
    float linearity, density;
    int32_t leniency; /* enemies + gaps - powerups */
    int32_t enemies, gaps, powerups;
    int32_t width, rows;
} mv_level_measures;

/* Lent to a callback. */
typedef struct mv_judgement {
    const char *level;
    const char *keys; /* of that play, as `marevo trace --keys` takes them */
    const char *note; /* why it is not won, or not read; may be empty */
    mv_verdict verdict;
    int32_t nodes;
    int32_t last_column; /* of an unwinnable level: he can get into none beyond it */
    bool starts_on_roof;
    mv_play_measures play;
    mv_level_measures measures;
} mv_judgement;

typedef void mv_judgement_callback(void *context, const mv_judgement *judgement);

/* Judges the "levels" of a config from mv_config_new("judge"). The callback is given each, in
 * order, on the caller's thread. A level that cannot be read does not make the call fail. */
mv_status mv_judge(const mv_config *config, mv_evaluator *evaluator,
                   mv_judgement_callback *callback, void *context, mv_error *error);
/* The same as CSV. Release the text by mv_text_free(). */
mv_status mv_judge_csv(const mv_config *config, mv_evaluator *evaluator, char **text,
                       mv_error *error);

/* A row of that table; for NULL, its header. */
void mv_judgement_print_csv(const mv_judgement *judgement, FILE *file);
/* Such as "won". */
const char *mv_verdict_name(mv_verdict verdict);

#ifdef __cplusplus
}
#endif

#endif
