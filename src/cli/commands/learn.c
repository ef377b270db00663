#include "cli/command.h"
#include "cli/founders.h"
#include "cli/progress.h"
#include "evolve/learning.h"
#include "evolve/suite.h"

/* The track's levels, for every genome: a table too is scored as the competition scored. */
static const option_values track = {{
    [OPT_SUITE] = {"paper"},
    [OPT_DIFFICULTIES] = {"1,3,5,12,20"},
    [OPT_TYPES] = {"0"},
}};

/* Passes batches on to the cluster, and shows how many plays they have come to. */
typedef struct meter {
    mv_evaluator cluster;
    progress bar;
    int64_t plays;
} meter;

static mv_status play_and_show(void *self, const mv_batch *batch, mv_outcome *outcomes,
                               mv_effort *effort, mv_error *error)
{
    meter *m = self;
    MV_TRY(m->cluster.play(m->cluster.self, batch, outcomes, effort, error));
    m->plays += mv_batch_episode_count(batch);
    progress_update(&m->bar, m->plays, "");
    return MV_OK;
}

static mv_level_spec level_of(const settings *s, int level)
{
    return mv_suite_episode(&s->experiment.task.suite, level, s->level_seed).level;
}

/* Each level is learnt afresh from the same seed, so none depends on which others are asked for. */
static mv_status learn_level(const settings *s, int level, meter *m, mv_lesson *lesson,
                             mv_error *error)
{
    mv_level_spec spec = level_of(s, level);
    mv_experiment x = s->experiment;
    x.level_seeds = (mv_seed_list){1, &spec.seed};
    x.task.suite.difficulty_count = x.task.suite.type_count = 1;
    x.task.suite.difficulties[0] = spec.difficulty;
    x.task.suite.types[0] = (int)spec.type;
    return mv_learn(&x, MV_LEARNING_PLAYS, &(mv_evaluator){play_and_show, m}, lesson, error);
}

static void print_csv(const settings *s, const mv_lesson *lessons)
{
    const mv_suite *suite = &s->experiment.task.suite;
    puts("level_seed,difficulty,type,won,distance,mode,time_left,steps,fitness,ending,plays,"
         "first_win,best_play,seed");
    for (int level = 0; level < mv_suite_level_count(suite); level++) {
        const mv_level_spec spec = level_of(s, level);
        const mv_lesson *l = &lessons[level];
        const mv_outcome *o = &l->outcome;
        printf("%d,%d,%d,%d,%.9g,%d,%d,%d,%.17g,%s,%d,", spec.seed, spec.difficulty, spec.type,
               o->ending == MV_WON, o->distance, o->mode, o->time_left, o->steps,
               mv_outcome_fitness(o, &suite->weights), mv_ending_name(o->ending), l->plays);
        if (l->first_win > 0)
            printf("%d", l->first_win);
        printf(",%d,%lld\n", l->best_play, (long long)s->experiment.seed);
    }
}

static void print_table(const settings *s, const mv_lesson *lessons)
{
    const mv_experiment *x = &s->experiment;
    const int levels = mv_suite_level_count(&x->task.suite);
    printf("genome %s, strategy %s, seed %lld, level seed %d; the score is that of play %d\n\n",
           x->task.kind->name, x->strategy->name, (long long)x->seed, s->level_seed,
           MV_LEARNING_PLAYS + 1);
    puts("difficulty  type         plays  first win  best play  ending  distance     score");
    double total = 0;
    int wins = 0;
    for (int level = 0; level < levels; level++) {
        const mv_level_spec spec = level_of(s, level);
        const mv_lesson *l = &lessons[level];
        const double score = mv_outcome_fitness(&l->outcome, &x->task.suite.weights);
        char first_win[16] = "-";
        if (l->first_win > 0)
            snprintf(first_win, sizeof first_win, "%d", l->first_win);
        printf("%10d  %-11s %6d %10s %10d  %-6s %9.1f %9.1f\n", spec.difficulty,
               option_value_name(&options[OPT_TYPE], (int)spec.type), l->plays, first_win,
               l->best_play, mv_ending_name(l->outcome.ending), l->outcome.distance, score);
        total += score;
        wins += l->outcome.ending == MV_WON;
    }
    printf("\nwon %d of %d; total score %.1f\n", wins, levels, total);
}

static mv_status learn(const option_values *given, settings *s, mv_cluster *cluster,
                       mv_error *error)
{
    option_values values = *given;
    option_values_fall_back(&values, &track);
    MV_TRY(settings_resolve_experiment(&values, s, error));
    if (s->level_seed >= MV_FIRST_VALIDATION_SEED)
        return MV_REFUSE(error, "--level-seed: seeds from %d up are kept for validation and tests",
                         MV_FIRST_VALIDATION_SEED);
    MV_TRY(founders_load(s, error));

    const int levels = mv_suite_level_count(&s->experiment.task.suite);
    meter m = {mv_cluster_evaluator(cluster),
               progress_begin(s->progress, "play", 0, (int64_t)levels * (MV_LEARNING_PLAYS + 1))};
    mv_lesson lessons[MV_MAX_LEVELS] = {0};
    mv_status status = MV_OK;
    for (int level = 0; status == MV_OK && level < levels; level++)
        status = learn_level(s, level, &m, &lessons[level], error);
    progress_end(&m.bar);
    if (status == MV_OK)
        (s->for_machines ? print_csv : print_table)(s, lessons);
    return status;
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    settings s;
    const mv_status status = learn(&a->values, &s, cluster, error);
    settings_free(&s);
    return status;
}

const command command_learn = {
    .name = "learn",
    .usage = "[OPTIONS]",
    .summary = "the learning track: 10,000 plays of a level, and the score of the next",
    .bit = FOR_LEARN,
    .spreads = true,
    .defaults = &track,
    .run = run,
};
