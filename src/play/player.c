#include "play/player.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "genome/extension.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"
#include "play/loop.h"
#include "play/suite.h"

enum { TASK, RECIPE, RECORDS, COLUMNS, NAMES };

mv_map mv_map_of_task(const mv_task *task, mv_sent_task *sent)
{
    memset(sent, 0, sizeof *sent);
    sent->task = *task;
    mv_map map = {.inputs[TASK] = {sent, sizeof *sent}, .sum_count = MV_STEP_SUMS};
    const mv_extension *extension = task->encoding->extension;
    if (extension)
        map.inputs[RECIPE] =
            (mv_input){extension->recipe, extension->recipe_size,
                       mv_hash_bytes(0, extension->recipe, extension->recipe_size)};
    while (!extension && mv_encodings[sent->encoding] != task->encoding)
        sent->encoding++;
    const mv_level_list *list = task->levels;
    if (list) {
        const mv_level_list_sizes sizes = sent->level_sizes = list->sizes;
        /* The list's hash leaves out the names, on which the records' places depend. */
        const uint64_t hash = list->hash + list->names_hash;
        map.inputs[RECORDS] = (mv_input){
            list->records, (size_t)mv_level_list_count(&sizes) * sizeof *list->records, hash};
        map.inputs[COLUMNS] =
            (mv_input){list->columns, (size_t)sizes.columns * sizeof *list->columns, list->hash};
        map.inputs[NAMES] = (mv_input){list->names, (size_t)sizes.letters, hash};
    }
    return map;
}

static void clear(mv_player *player)
{
    for (int level = 0; level < MV_MAX_LEVELS; level++)
        free(player->levels[level].start);
    mv_episode_free(&player->episode);
    mv_episode_free(&player->fork);
    mv_group_free(player->group);
    free(player->kept_memo);
    mv_encoding_release(player->encoding);
}

static void free_player(void *player)
{
    clear(player);
    free(player);
}

/* The task's pointers are those of another process. */
static mv_status rebuild_task(mv_player *p, const mv_map *map, mv_error *error)
{
    const mv_sent_task *sent = map->inputs[TASK].bytes;
    const mv_input *in = map->inputs, *recipe = &in[RECIPE];
    if (recipe->size && (!p->encoding || p->encoding_hash != recipe->hash)) {
        mv_encoding_release(p->encoding);
        p->encoding_hash = recipe->hash;
        const mv_status status =
            mv_encoding_from_recipe(recipe->bytes, recipe->size, &p->encoding, error);
        if (status != MV_OK)
            mv_error_prefix(error, "rank %d", map->rank);
        MV_TRY(status);
    }
    p->task.encoding = recipe->size ? p->encoding : mv_encodings[sent->encoding];
    p->list = (mv_level_list){1,
                              sent->level_sizes,
                              (void *)in[RECORDS].bytes,
                              (void *)in[COLUMNS].bytes,
                              (void *)in[NAMES].bytes,
                              in[COLUMNS].hash};
    p->task.levels = p->task.levels ? &p->list : NULL;
    return MV_OK;
}

mv_status mv_player_of(const mv_map *map, mv_worker *worker, mv_player **player, mv_error *error)
{
    if (!worker->cache && !(worker->cache = calloc(1, sizeof **player)))
        return MV_NO_MEMORY(error);
    worker->free_cache = free_player;
    mv_player *p = *player = worker->cache;
    p->task = ((const mv_sent_task *)map->inputs[TASK].bytes)->task;
    p->watch = &worker->watch;
    p->sums = worker->sums;
    const bool shares = p->task.shortcuts & MV_SKIP_DUPLICATES;
    if (shares && !p->kept_memo && !(p->kept_memo = mv_memo_new()))
        return MV_NO_MEMORY(error);
    p->memo = shares ? p->kept_memo : NULL;
    return map->rank == 0 ? MV_OK : rebuild_task(p, map, error);
}

static bool same_spec(const mv_episode_spec *a, const mv_episode_spec *b)
{
    return a->level.seed == b->level.seed && a->level.edition == b->level.edition &&
           a->level.type == b->level.type && a->level.difficulty == b->level.difficulty &&
           a->level.length == b->level.length && a->time_limit == b->time_limit &&
           a->mode == b->mode && a->creatures == b->creatures;
}

const mv_world *mv_player_level(mv_player *player, int level, int32_t level_seed)
{
    const mv_episode_spec spec = mv_task_episode(&player->task, level, level_seed);
    const uint64_t list_hash = spec.list ? spec.list->hash : 0;
    mv_world **start = &player->levels[level].start;
    const mv_episode_spec before = player->levels[level].spec;
    player->levels[level].spec = spec;
    if (*start && same_spec(&before, &spec) && player->levels[level].list_hash == list_hash) {
        mv_world_finish(*start); /* it may be played many more times */
        return *start;
    }
    if (!*start || before.level.length != spec.level.length) {
        free(*start);
        *start = mv_world_alloc(spec.level.length);
    }
    if (*start)
        mv_world_start_lazily(*start, &spec);
    player->levels[level].list_hash = list_hash;
    return *start;
}

mv_status mv_player_begin(mv_player *player, int level, int32_t level_seed, const mv_agent *agent,
                          mv_error *error)
{
    const mv_world *start = mv_player_level(player, level, level_seed);
    if (!start)
        return MV_NO_MEMORY(error);
    MV_TRY(mv_episode_begin(&player->episode, start, agent, error));
    player->episode.memo = player->memo;
    return MV_OK;
}

mv_status mv_player_blame(const mv_player *player, int level, mv_status status, mv_error *error)
{
    if (status == MV_FAILED)
        mv_episode_spec_blame(&player->levels[level].spec, error);
    return status;
}

static mv_status play_level(mv_player *player, int level, int32_t level_seed, const mv_agent *agent,
                            mv_outcome *outcome, mv_error *error)
{
    MV_TRY(mv_player_begin(player, level, level_seed, agent, error));
    MV_TRY(mv_episode_finish(&player->episode, true, NULL, error));
    return mv_player_blame(player, level, mv_episode_outcome(&player->episode, outcome, error),
                           error);
}

mv_status mv_suite_play(const mv_suite *suite, const mv_agent *agent, int32_t level_seed,
                        mv_outcome *outcomes, mv_error *error)
{
    MV_REQUIRE(suite);
    MV_REQUIRE(agent);
    MV_REQUIRE(agent->decide);
    MV_REQUIRE(outcomes);
    MV_TRY(mv_suite_check(suite, error));
    mv_player player = {.task.suite = *suite};
    mv_status status = MV_OK;
    for (int level = 0; status == MV_OK && level < mv_suite_level_count(suite); level++)
        status = play_level(&player, level, level_seed, agent, &outcomes[level], error);
    clear(&player);
    return status;
}
