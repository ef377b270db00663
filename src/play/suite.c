#include "play/suite.h"

#include <math.h>

mv_suite mv_suite_paper(void)
{
    return (mv_suite){
        .edition = MV_EDITION_2010,
        .difficulty_count = 6,
        .difficulties = {1, 3, 5, 12, 16, 20},
        .type_count = 2,
        .types = {MV_OVERGROUND, MV_UNDERGROUND},
        .length = 320,
        .time_limit = 64,
        .mode = MV_FIRE,
        .creatures = true,
        .weights = {.distance = 1, .win = 1024, .mode = 32, .time_left = 8, .death = -0.5},
    };
}

int mv_suite_level_count(const mv_suite *suite)
{
    return suite ? suite->difficulty_count * suite->type_count : 0;
}

static bool has_level(const mv_suite *suite, int level)
{
    return suite && mv_suite_check(suite, NULL) == MV_OK && level >= 0 &&
           level < mv_suite_level_count(suite);
}

int mv_suite_difficulty(const mv_suite *suite, int level)
{
    return has_level(suite, level) ? mv_suite_episode(suite, level, 0).level.difficulty : -1;
}

int mv_suite_type(const mv_suite *suite, int level)
{
    return has_level(suite, level) ? (int)mv_suite_episode(suite, level, 0).level.type : -1;
}

mv_episode_spec mv_suite_episode(const mv_suite *suite, int level, int32_t level_seed)
{
    return (mv_episode_spec){
        .level = {suite->edition, suite->types[level % suite->type_count],
                  suite->difficulties[level / suite->type_count], suite->length, level_seed},
        .time_limit = suite->time_limit,
        .mode = suite->mode,
        .creatures = suite->creatures,
    };
}

static mv_status check_range(const char *what, int value, int least, int most, mv_error *error)
{
    if (value < least || value > most)
        return MV_REFUSE(error, "the suite's %s is %d, not from %d to %d", what, value, least,
                         most);
    return MV_OK;
}

mv_status mv_suite_check(const mv_suite *suite, mv_error *error)
{
    if (!mv_edition_exists(suite->edition))
        return MV_REFUSE(error, "the suite's edition is %d, not 2009, 2010 or 2019",
                         suite->edition);
    MV_TRY(check_range("length", suite->length, MV_MIN_LENGTH, MV_MAX_LENGTH, error));
    MV_TRY(check_range("time_limit", suite->time_limit, 1, MV_MAX_TIME_LIMIT, error));
    MV_TRY(check_range("mode", suite->mode, MV_SMALL, MV_FIRE, error));
    MV_TRY(check_range("type_count", suite->type_count, 1, MV_LEVEL_TYPES, error));
    MV_TRY(check_range("difficulty_count", suite->difficulty_count, 1, MV_MAX_DIFFICULTIES, error));
    for (int i = 0; i < suite->type_count; i++)
        MV_TRY(check_range("type", suite->types[i], MV_OVERGROUND, MV_CASTLE, error));
    for (int i = 0; i < suite->difficulty_count; i++)
        MV_TRY(check_range("difficulty", suite->difficulties[i], 0, MV_MAX_DIFFICULTY, error));
    return MV_OK;
}

double mv_outcome_fitness(const mv_outcome *outcome, const mv_weights *weights)
{
    if (!outcome || !weights)
        return NAN;
    const double distance = outcome->distance;
    const mv_kills *kills = &outcome->kills;
    return weights->distance * distance +
           (outcome->ending == MV_WON ? weights->win : weights->death * distance) +
           weights->mode * outcome->mode + weights->time_left * outcome->time_left +
           weights->kills * kills->total + weights->stomp_kills * kills->stomp +
           weights->fire_kills * kills->fire + weights->shell_kills * kills->shell;
}

double mv_suite_fitness(const mv_suite *suite, const mv_outcome *outcomes)
{
    if (!suite || !outcomes)
        return NAN;
    double sum = 0;
    for (int level = 0; level < mv_suite_level_count(suite); level++)
        sum += mv_outcome_fitness(&outcomes[level], &suite->weights);
    return sum;
}

const char *mv_ending_name(mv_ending ending)
{
    static const char *const names[MV_ENDINGS] = {
        "won", "time", "pit", "goomba", "koopa", "spiky", "plant", "bullet", "shell",
    };
    return (unsigned)ending < MV_ENDINGS ? names[ending] : "unknown";
}

const char *mv_level_type_name(mv_level_type type)
{
    static const char *const names[MV_LEVEL_TYPES] = {"overground", "underground", "castle"};
    return (unsigned)type < MV_LEVEL_TYPES ? names[type] : "unknown";
}
