/* Scoring an agent on a suite of levels. */
#ifndef MAREVO_SUITE_H
#define MAREVO_SUITE_H

#include "marevo/agent.h"
#include "marevo/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mv_edition {
    MV_EDITION_2009 = 2009,
    MV_EDITION_2010 = 2010,
    MV_EDITION_2019 = 2019, /* the Mario AI Framework, which plays text levels only */
} mv_edition;
typedef enum mv_level_type { MV_OVERGROUND, MV_UNDERGROUND, MV_CASTLE } mv_level_type;

enum {
    MV_MIN_LENGTH = 50,
    MV_MAX_LENGTH = 20000,
    MV_MAX_ROWS = 32, /* in edition 2019; the others have 15 */
    MV_MAX_DIFFICULTY = 1000,
    MV_MAX_TIME_LIMIT = 100000,
    MV_MAX_DIFFICULTIES = 32,
    MV_LEVEL_TYPES = 3,
    MV_MAX_LEVELS = MV_MAX_DIFFICULTIES * MV_LEVEL_TYPES,
};

/* fitness = the sum of weight x quantity. `death` multiplies the distance of a lost episode. */
typedef struct mv_weights {
    double distance, win, mode, time_left, death;
    double kills, stomp_kills, fire_kills, shell_kills;
} mv_weights;

/* Each difficulty in turn, in each type. Start from mv_suite_paper(). */
typedef struct mv_suite {
    int edition; /* an mv_edition */
    int difficulty_count, difficulties[MV_MAX_DIFFICULTIES];
    int type_count, types[MV_LEVEL_TYPES]; /* each an mv_level_type */
    int length;                            /* in cells */
    int time_limit;                        /* in game seconds */
    int mode;                              /* an mv_mode */
    bool creatures;
    mv_weights weights;
} mv_suite;

typedef enum mv_ending {
    MV_WON,
    MV_OUT_OF_TIME,
    MV_FELL,
    MV_BY_GOOMBA,
    MV_BY_KOOPA,
    MV_BY_SPIKY,
    MV_BY_PLANT,
    MV_BY_BULLET,
    MV_BY_SHELL,
    MV_ENDINGS,
} mv_ending;

/* How one episode ended. */
typedef struct mv_outcome {
    float distance; /* Mario's last x, in pixels */
    int32_t time_left, steps, coins;
    mv_kills kills;
    uint8_t ending; /* an mv_ending */
    uint8_t mode;   /* an mv_mode */
    float furthest; /* his greatest x */
} mv_outcome;

/* The 12 levels and the fitness of the REALM paper. */
mv_suite mv_suite_paper(void);
int mv_suite_level_count(const mv_suite *suite);

/* Plays every level once. `outcomes` has room for mv_suite_level_count() entries. */
mv_status mv_suite_play(const mv_suite *suite, const mv_agent *agent, int32_t level_seed,
                        mv_outcome *outcomes, mv_error *error);

double mv_outcome_fitness(const mv_outcome *outcome, const mv_weights *weights);
/* The sum over one outcome for each level. */
double mv_suite_fitness(const mv_suite *suite, const mv_outcome *outcomes);

/* Of a level of the suite, counted from 0; -1 if it has no such level. */
int mv_suite_difficulty(const mv_suite *suite, int level);
int mv_suite_type(const mv_suite *suite, int level);

/* One lower-case word, such as "won" or "pit". */
const char *mv_ending_name(mv_ending ending);
const char *mv_level_type_name(mv_level_type type);

#ifdef __cplusplus
}
#endif

#endif
