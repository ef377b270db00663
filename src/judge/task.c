#include "judge/task.h"

#include <stdlib.h>

#include "judge/bound.h"
#include "judge/measures.h"
#include "judge/search.h"
#include "level/framework.h"
#include "level/read.h"
#include "level/start.h"

/* The longest play that is looked for: the time limit's steps, and room for pauses. */
static int most_keys(const mv_judge_terms *terms)
{
    enum { LONGEST_PLAY = 60000, PAUSES = 256 };
    return mv_min(mv_framework_timer(terms->time_limit), LONGEST_PLAY) + PAUSES;
}

size_t mv_judge_result_size(const mv_judge_terms *terms)
{
    return sizeof(mv_judge_result) + ((size_t)most_keys(terms) / 8 + 1) * 8;
}

/* The quick pass settles most levels. Only the rest are worth a proof, and then the other passes.
 */
static mv_status decide(const mv_world *start, const mv_judge_terms *terms, mv_attempt *attempt,
                        mv_judgement *j, mv_watch *watch, mv_error *error)
{
    MV_TRY(mv_search_pass(start, 0, terms->nodes, attempt, watch, error));
    int last = start->state.exit_x;
    if (!attempt->is_won && terms->edition == MV_EDITION_2019)
        MV_TRY(mv_bound_reach(start, &last, NULL, error));
    if (last < start->state.exit_x) {
        j->verdict = MV_VERDICT_UNWINNABLE;
        j->last_column = last + 1;
        return MV_OK;
    }
    for (int pass = 1; pass < MV_SEARCH_PASSES && !attempt->is_won; pass++)
        MV_TRY(mv_search_pass(start, pass, terms->nodes, attempt, watch, error));
    j->verdict = attempt->is_won ? MV_VERDICT_WON : MV_VERDICT_UNKNOWN;
    return MV_OK;
}

static bool has_start_mark(const mv_level *level)
{
    return memchr(level->columns, 'M',
                  (size_t)level->shape.width * (size_t)mv_level_text_rows(&level->shape));
}

static void write_note(const mv_judgement *j, int exit_x, mv_error *note)
{
    enum { LAST_MOMENT_MS = 200 };
    const char *roof =
        j->starts_on_roof ? "there is no M, and the framework's rule starts Mario on a roof" : "";
    const char *between = j->starts_on_roof ? "; " : "";
    if (j->verdict == MV_VERDICT_UNWINNABLE)
        mv_error_set(note, "he cannot get past column %d, and the exit is in column %d%s%s",
                     j->last_column, exit_x + 1, between, roof);
    else if (j->verdict == MV_VERDICT_UNKNOWN)
        mv_error_set(note, "the search got no further than column %d%s%s%s", j->play.column,
                     j->play.time_left < LAST_MOMENT_MS ? ", where the time runs out"
                     : j->play.row > j->measures.rows   ? ", where he falls"
                                                        : "",
                     between, roof);
    else
        mv_error_set(note, "%s", roof);
}

static mv_status judge_world(mv_world *world, const mv_level *level, const mv_judge_terms *terms,
                             mv_judge_result *result, mv_watch *watch, mv_error *error)
{
    mv_judgement *j = &result->judgement;
    j->measures = mv_measure_level(world);
    j->starts_on_roof =
        terms->edition == MV_EDITION_2019 && !has_start_mark(level) && mv_starts_on_roof(world);
    mv_attempt attempt = {(uint8_t *)result->keys, most_keys(terms), .furthest = -1};
    MV_TRY(decide(world, terms, &attempt, j, watch, error));
    j->nodes = attempt.nodes;

    /* The search took short cuts with the terrain, so the game itself has the last word. */
    j->play = mv_measure_play(world, attempt.keys, attempt.key_count);
    if (attempt.is_won && (world->state.phase != MV_ENDED || world->state.ending != MV_WON))
        return MV_FAIL(error, "%s: the keys that the search found do not win", level->name);
    for (int i = 0; i < attempt.key_count; i++)
        result->keys[i] = "0123456789abcdefghijklmnopqrstuv"[attempt.keys[i]];
    result->keys[attempt.key_count] = '\0';
    write_note(j, world->state.exit_x, &result->note);
    return MV_OK;
}

static mv_status judge_first(const mv_level_list *list, const mv_judge_terms *terms,
                             mv_judge_result *result, mv_watch *watch, mv_error *error)
{
    const mv_episode_spec spec = mv_episode_spec_listed(
        (mv_episode_spec){{terms->edition}, terms->time_limit, terms->mode, terms->creatures},
        list);
    mv_world *world = mv_world_alloc(spec.level.length);
    if (!world)
        return MV_NO_MEMORY(error);
    mv_world_start(world, &spec);
    const mv_level level = mv_level_list_at(list, 0);
    const mv_status status = judge_world(world, &level, terms, result, watch, error);
    free(world);
    return status;
}

static mv_status judge_text(const char *name, const mv_judge_terms *terms, mv_judge_result *result,
                            mv_watch *watch, mv_error *error)
{
    const char *text = name + strlen(name) + 1;
    mv_level_list *list = mv_level_list_new(NULL);
    if (!list)
        return MV_NO_MEMORY(error);
    mv_status status = mv_level_read(text, strlen(text), name, terms->edition == MV_EDITION_2019,
                                     list, MV_TRAINING, &(unsigned){0}, &result->note);
    if (status == MV_OK) {
        status = judge_first(list, terms, result, watch, error);
    } else {
        result->judgement.verdict = MV_VERDICT_ERROR;
        status = status == MV_BAD_INPUT ? MV_OK : MV_NO_MEMORY(error);
    }
    mv_level_list_release(list);
    return status;
}

mv_status mv_judge_levels(const mv_map *map, mv_block block, mv_worker *worker, void *results,
                          mv_error *error)
{
    const char *texts = map->inputs[MV_JUDGE_TEXTS].bytes;
    const size_t *places = map->inputs[MV_JUDGE_PLACES].bytes;
    memset(results, 0, (size_t)block.count * map->result_size);
    for (int i = 0; i < block.count; i++)
        MV_TRY(judge_text(texts + places[block.first + i], map->inputs[MV_JUDGE_TERMS].bytes,
                          (mv_judge_result *)((char *)results + (size_t)i * map->result_size),
                          &worker->watch, error));
    return MV_OK;
}
