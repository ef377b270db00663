#include "study/losses.h"

#include <math.h>
#include <stdlib.h>

#include "genome/describe.h"
#include "study/situations.h"

enum { WON = -1, STEPS_OF_BLAME = 12, SHOWN = 3, GROUPS_SHOWN = 6 };

typedef struct moments {
    int64_t count, sums[MV_MAX_SENSORS], squares[MV_MAX_SENSORS];
} moments;

/* The map's sums. */
typedef struct tallies {
    int64_t steps[MV_STEP_SUMS];
    moments lost[MV_SITUATIONS], passed[MV_HAZARDS];
    int64_t firings[MV_SITUATIONS][MV_MAX_RULES + 1]; /* the first is of no rule */
} tallies;

typedef struct episode {
    int situation;                    /* or WON */
    double fitness, fitness_of_a_win; /* the second is with no time left, and as small Mario */
} episode;

typedef struct survey {
    const mv_study *study;
    const mv_encoding *observer;
    int levels, count;
    tallies *tallies;
    episode *episodes;
    double costs[MV_SITUATIONS];
} survey;

static void add_moment(moments *m, const mv_step_record *step)
{
    m->count++;
    for (int i = 0; i < MV_MAX_SENSORS; i++) {
        m->sums[i] += step->readings.of[i];
        m->squares[i] += (int64_t)step->readings.of[i] * step->readings.of[i];
    }
}

static int tally(tallies *t, const mv_step_list *steps)
{
    for (int step = 0, hazard; step < steps->count; step++)
        if ((hazard = mv_hazard_passed_at(steps, step)) >= 0)
            add_moment(&t->passed[hazard], &steps->of[step]);
    if (steps->outcome.ending == MV_WON || steps->count == 0)
        return WON;
    const mv_moment moment = mv_moment_of_loss(steps);
    add_moment(&t->lost[moment.situation], &steps->of[moment.step]);
    const int first = mv_max(moment.step - STEPS_OF_BLAME / 2, 0);
    for (int step = first; step < mv_min(first + STEPS_OF_BLAME, steps->count); step++)
        t->firings[moment.situation][steps->of[step].rule + 1]++;
    return moment.situation;
}

static mv_status play(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                      mv_error *error)
{
    const survey *s = map->context;
    const mv_weights *weights = &s->study->suite->weights;
    mv_step_list steps = {s->study->genome, mv_encoding_senses(s->observer)};
    mv_player *player;
    mv_status status = mv_player_of(map, worker, &player, error);
    for (int i = 0; status == MV_OK && i < block.count; i++) {
        const int index = block.first + i;
        status = mv_steps_record(&steps, player, index % s->levels,
                                 s->study->seeds->seeds[index / s->levels], error);
        if (status != MV_OK)
            break;
        const mv_outcome win = {(float)(player->episode.world->state.exit_x * MV_CELL),
                                .ending = MV_WON};
        ((episode *)results)[i] = (episode){tally((tallies *)worker->sums, &steps),
                                            mv_outcome_fitness(&steps.outcome, weights),
                                            mv_outcome_fitness(&win, weights)};
    }
    free(steps.of);
    return status;
}

static void report(void *context, int done)
{
    const survey *s = context;
    if (s->study->progress)
        s->study->progress(s->study->context, &(mv_progress){"episode", done, s->count, 0, ""});
}

static mv_status run(survey *s, mv_map own, mv_error *error)
{
    const mv_study *study = s->study;
    const mv_task task = {*study->suite, study->genome->encoding, study->genome->rows, 0,
                          study->levels};
    mv_sent_task sent;
    memcpy(own.inputs, mv_map_of_task(&task, &sent).inputs, sizeof own.inputs);
    own.context = s;
    MV_TRY(mv_observer_load(&s->observer, error));
    return mv_map_run(study->evaluator, &own, error);
}

/* A loss costs what it lacks to a win, with the bonus that the agent's own wins have on average. */
static int count_costs(survey *s)
{
    int wins = 0;
    double bonus = 0;
    for (const episode *e = s->episodes; e < s->episodes + s->count; e++) {
        wins += e->situation == WON;
        bonus += e->situation == WON ? e->fitness - e->fitness_of_a_win : 0;
    }
    for (const episode *e = s->episodes; e < s->episodes + s->count; e++)
        if (e->situation != WON)
            s->costs[e->situation] += (e->fitness_of_a_win + bonus / mv_max(wins, 1) - e->fitness) /
                                      s->study->seeds->count;
    return wins;
}

/* The place of the largest value above 0, which is then cleared; or -1. */
static int take_largest(double *values, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        best = values[i] > values[best] ? i : best;
    const bool has_any = values[best] > 0;
    values[best] = 0;
    return has_any ? best : -1;
}

static void write_rules(const survey *s, int situation, FILE *file)
{
    double firings[MV_MAX_RULES + 1], all = 0;
    for (int i = 0; i <= MV_MAX_RULES; i++)
        all += firings[i] = (double)s->tallies->firings[situation][i];
    for (int shown = 0, i; shown < SHOWN && (i = take_largest(firings, MV_MAX_RULES + 1)) >= 0;
         shown++) {
        const mv_encoding *encoding = s->study->genome->encoding;
        fputs(shown ? "; " : "", file);
        if (i == 0)
            fputs("no rule", file);
        else
            fprintf(file, "%s %d", mv_describe_noun(encoding), mv_describe_number(encoding, i - 1));
        fprintf(file, " %.0f%%", 100 * (double)s->tallies->firings[situation][i] / all);
    }
}

static double mean_of(const moments *m, int sensor)
{
    return (double)m->sums[sensor] / (double)m->count;
}

static double variance_of(const moments *m, int sensor)
{
    return (double)m->squares[sensor] / (double)m->count - mean_of(m, sensor) * mean_of(m, sensor);
}

/* Those that differ most, in standard deviations. */
static void write_readings(const survey *s, int situation, const char *separator, FILE *file)
{
    const moments *lost = &s->tallies->lost[situation],
                  *passed = &s->tallies->passed[mv_hazard_of(situation)];
    const mv_reflex_vocabulary *v = mv_encoding_senses(s->observer);
    double effects[MV_MAX_SENSORS] = {0};
    for (int i = 0; passed->count > 0 && i < v->sensor_count; i++)
        effects[i] = fabs(mean_of(lost, i) - mean_of(passed, i)) /
                     sqrt(variance_of(lost, i) + variance_of(passed, i) + 0.1);
    for (int shown = 0, i; shown < 2 * SHOWN && (i = take_largest(effects, v->sensor_count)) >= 0;
         shown++)
        fprintf(file, "%s%s %.1f against %.1f", shown ? separator : "", v->sensors[i].name,
                v->sensors[i].least + mean_of(lost, i), v->sensors[i].least + mean_of(passed, i));
}

static void write_examples(const survey *s, int situation, const char *separator, FILE *file)
{
    const mv_study *study = s->study;
    for (int i = 0, shown = 0; i < s->count && shown < SHOWN; i++) {
        if (s->episodes[i].situation != situation)
            continue;
        fprintf(file, "%s--level-seed %d", shown++ ? separator : "",
                study->seeds->seeds[i / s->levels]);
        if (!study->levels)
            fprintf(file, " --difficulties %d --types %d",
                    mv_suite_difficulty(study->suite, i % s->levels),
                    mv_suite_type(study->suite, i % s->levels));
    }
}

static void write_group(const survey *s, int situation, bool as_csv, FILE *file)
{
    const long long losses = s->tallies->lost[situation].count,
                    passes = s->tallies->passed[mv_hazard_of(situation)].count;
    const char *separator = as_csv ? "; " : "\n    ";
    mv_situation_write(situation, file);
    if (as_csv)
        fprintf(file, ",%lld,%lld,%.2f,", losses, passes, s->costs[situation]);
    else
        fprintf(file, ": %lld lost, which costs %.0f points\n  obeyed around then: ", losses,
                s->costs[situation]);
    write_rules(s, situation, file);
    if (as_csv)
        fputc(',', file);
    else
        fprintf(file, "\n  mean readings %s, against %lld such moments that went well:%s",
                mv_moment_name(situation), passes, passes ? separator : "");
    write_readings(s, situation, separator, file);
    fputs(as_csv ? "," : "\n  to replay:\n    ", file);
    write_examples(s, situation, separator, file);
    fputs(as_csv ? "\n" : "\n\n", file);
}

static void write_report(survey *s, bool as_csv, FILE *file)
{
    const int wins = count_costs(s);
    if (as_csv)
        fputs("situation,losses,passed,cost,rules,readings,replay\n", file);
    else
        fprintf(file,
                "%d of %d episodes lost, on %d level seeds. Costs are in points of the score.\n\n",
                s->count - wins, s->count, s->study->seeds->count);
    double order[MV_SITUATIONS];
    for (int i = 0; i < MV_SITUATIONS; i++)
        order[i] = s->tallies->lost[i].count > 0 ? 1 + fmax(s->costs[i], 0) : 0;
    for (int shown = 0, situation; (situation = take_largest(order, MV_SITUATIONS)) >= 0; shown++) {
        if (as_csv || shown < GROUPS_SHOWN) {
            write_group(s, situation, as_csv, file);
            continue;
        }
        mv_situation_write(situation, file);
        fprintf(file, ": %lld lost, which costs %.0f points\n",
                (long long)s->tallies->lost[situation].count, s->costs[situation]);
    }
}

mv_status mv_study_losses(const mv_study *study, bool as_csv, FILE *file, mv_error *error)
{
    const int levels = mv_suite_level_count(study->suite);
    if ((int64_t)levels * study->seeds->count > MV_MAX_BATCH_EPISODES)
        return MV_REFUSE(error, "more than the limit of %d episodes", MV_MAX_BATCH_EPISODES);
    survey s = {study, NULL, levels, levels * study->seeds->count, calloc(1, sizeof *s.tallies)};
    s.episodes = calloc((size_t)s.count, sizeof *s.episodes);
    const mv_map map = {play,
                        s.count,
                        .largest_block = levels,
                        .result_size = sizeof *s.episodes,
                        .sum_count = sizeof(tallies) / sizeof(int64_t),
                        .sums = (int64_t *)s.tallies,
                        .results = s.episodes,
                        .progress = report};
    report(&s, 0);
    const mv_status status = s.tallies && s.episodes ? run(&s, map, error) : MV_NO_MEMORY(error);
    if (status == MV_OK && s.tallies && s.episodes)
        write_report(&s, as_csv, file);
    mv_encoding_release(s.observer);
    free(s.tallies);
    free(s.episodes);
    return status;
}

typedef struct one_episode {
    survey survey;
    int level;
    int32_t level_seed;
    FILE *file;
} one_episode;

static mv_status write_steps(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                             mv_error *error)
{
    (void)block;
    (void)results;
    const one_episode *e = map->context;
    mv_step_list steps = {e->survey.study->genome, mv_encoding_senses(e->survey.observer)};
    mv_player *player;
    MV_TRY(mv_player_of(map, worker, &player, error));
    const mv_status status = mv_steps_record(&steps, player, e->level, e->level_seed, error);
    if (status == MV_OK)
        mv_steps_write_csv(&steps, e->file);
    free(steps.of);
    return status;
}

mv_status mv_study_steps(const mv_study *study, int level, int32_t level_seed, FILE *file,
                         mv_error *error)
{
    one_episode e = {{study}, level, level_seed, file};
    const mv_status status = run(&e.survey, (mv_map){write_steps, 1}, error);
    mv_encoding_release(e.survey.observer);
    return status;
}
