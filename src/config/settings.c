#include "config/settings.h"

#include <math.h>
#include <stdlib.h>

#include "config/measures.h"
#include "play/suite.h"

#define DEFAULT_OF(id, uses, name, argument, value, ...) value,

mv_settings mv_settings_default(void)
{
    return (mv_settings){
        .experiment =
            {
                .task = {.suite = mv_suite_paper(), .rows = 20, .shortcuts = MV_ALL_SHORTCUTS},
                .variation = {.dont_care = 0.4,
                              .mutation = 0.1,
                              .crossover = 0.1,
                              .reorder = 0.2,
                              .swap_share = 0.3,
                              .swaps = 153,
                              .allowed_keys = MV_ALL_KEYS},
                .mu = 5,
                .lambda = 45,
                .race_length = 112,
                .size_price = 3,
                .node_price = 500,
                .tournament_size = 7,
                .epsilon = -1,
                .downsample = 1,
                .bins = 6,
                .islands = 1,
                .migration_interval = 10,
                .migrants = 1,
                .curriculum.score = INFINITY,
                .seeds_per_generation = 1,
                .parameters = {MV_FOR_EACH_PARAMETER(DEFAULT_OF)},
            },
        .objectives = mv_measures_named("score", "size"),
        .descriptors = mv_measures_named("air", "speed"),
        .genome = "v1",
        .layer_count = 1,
        .layers = {16},
        .generations = 1000,
        .generation = -1,
        .nodes = 500000,
        .repeats = 1,
        .host = "127.0.0.1",
        .port = 4242,
        .idle_time = 600,
    };
}

void mv_settings_free(mv_settings *s)
{
    free(s->experiment.level_seeds.seeds);
    free(s->experiment.initial_genomes);
    mv_encoding_release(s->experiment.task.encoding);
    mv_level_list_release(s->experiment.task.levels);
    *s = mv_settings_default();
}

mv_status mv_settings_episode(const mv_settings *s, mv_episode_spec *spec, mv_error *error)
{
    const mv_level_list *list = s->experiment.task.levels;
    MV_TRY(mv_edition_check(s->experiment.task.suite.edition, list, error));
    if (list && mv_level_list_count(&list->sizes) > 1 && !s->is_set[OPT_LEVEL_SEED])
        return MV_REFUSE(
            error,
            "--levels: there are several; name one file, or pick one by --level-seed 0 to %d",
            list->sizes.of_part[MV_TRAINING] - 1);
    *spec = mv_task_episode(&s->experiment.task, 0, s->level_seed);
    spec->level.difficulty = s->difficulty;
    spec->level.type = s->type;
    return MV_OK;
}
