#include "replay/replay.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "play/suite.h"
#include "replay/recorder.h"
#include "replay/rulebook.h"

/* Made from page/ by cmake/replay.cmake. */
extern const unsigned char mv_page_before_recording[], mv_page_after_recording[];

mv_status mv_replay_check_ending(const char *path, mv_error *error)
{
    /* What follows the dot in "seed-0.5", or in a name from mktemp, is no format. */
    enum { LONGEST_ENDING = 5 };
    const char *dot = strrchr(path, '.'), *ending = dot ? dot + 1 : "";
    if (!isalpha((unsigned char)*ending) || strchr(ending, '/') ||
        strlen(ending) > LONGEST_ENDING || !strcasecmp(ending, "html") ||
        !strcasecmp(ending, "htm"))
        return MV_OK;
    return MV_REFUSE(error,
                     "--out: a replay is a web page, so end its name in .html, not .%s; the page "
                     "itself saves pictures and videos",
                     ending);
}

static const char *shown_name(const mv_replay *replay, const char *name)
{
    const char *names[MV_MAX_REPLAY_AGENTS];
    for (int i = 0; i < replay->agent_count; i++)
        names[i] = replay->agents[i].name;
    return mv_text_short_path(name, names, replay->agent_count);
}

static void write_agent(const mv_replay *replay, int index, const bool *used, FILE *file)
{
    const mv_replay_agent *agent = &replay->agents[index];
    fputs("\n{\"name\":", file);
    mv_json_string(shown_name(replay, agent->name), file);
    fputs(",\"kind\":", file);
    mv_json_string(agent->genome->encoding->name, file);
    fprintf(file, ",\"generation\":%d,", agent->generation);
    mv_rulebook_write(agent->genome, used, file);
    fputc('}', file);
}

static int level_count(const mv_replay *replay)
{
    return replay->task->levels ? replay->listed_count : mv_suite_level_count(&replay->task->suite);
}

static int rows_of(const mv_replay *replay)
{
    int rows = MV_ROWS;
    for (int i = 0; replay->task->levels && i < replay->listed_count; i++) {
        const mv_level level = mv_level_list_at(replay->task->levels, replay->listed[i]);
        rows = mv_max(rows, mv_level_text_rows(&level.shape));
    }
    return rows;
}

/* Levels from several folders keep as much of their paths as tells them apart. */
static const char *level_name(const mv_replay *replay, int index)
{
    const char *names[MV_MAX_REPLAY_TEXT_LEVELS];
    for (int i = 0; i < replay->listed_count; i++)
        names[i] = mv_level_list_at(replay->task->levels, replay->listed[i]).name;
    return mv_text_short_path(names[index], names, replay->listed_count);
}

static mv_status write_recording(const mv_replay *replay, FILE *file, mv_error *error)
{
    const mv_task *task = replay->task;

    mv_used_rows used[MV_MAX_REPLAY_AGENTS] = {0};
    fprintf(file, "{\"edition\":%d,\"rows\":%d,", task->suite.edition, rows_of(replay));
    if (!task->levels)
        fprintf(file, "\"levelSeed\":%d,", replay->level_seed);
    fputs("\"levels\":[", file);
    for (int i = 0; i < level_count(replay); i++) {
        const int32_t seed = task->levels ? replay->listed[i] : replay->level_seed;
        const mv_episode_spec spec = mv_task_episode(task, task->levels ? 0 : i, seed);
        fprintf(file, "%s\n{", mv_json_comma_before(i));
        if (task->levels) {
            fputs("\"name\":", file);
            mv_json_string(level_name(replay, i), file);
            fputc(',', file);
        }
        MV_TRY(mv_record_level(replay, &spec, rows_of(replay), used, file, error));
        fputc('}', file);
    }
    fputs("],\n\"agents\":[", file);
    for (int i = 0; i < replay->agent_count; i++) {
        fputs(mv_json_comma_before(i), file);
        write_agent(replay, i, used[i], file);
    }
    fputs("]}", file);
    return MV_OK;
}

mv_status mv_replay_write(const mv_replay *replay, FILE *file, mv_error *error)
{
    MV_REQUIRE_RANGE(replay->agent_count, 1, MV_MAX_REPLAY_AGENTS);
    if (replay->task->levels && replay->listed_count > MV_MAX_REPLAY_TEXT_LEVELS)
        return MV_REFUSE(error,
                         "--levels: there are %d, and a replay holds %d; name fewer, or pick one "
                         "by --level-seed",
                         replay->listed_count, MV_MAX_REPLAY_TEXT_LEVELS);
    const int episodes = replay->agent_count * level_count(replay);
    const mv_suite *suite = &replay->task->suite;
    const long long steps = (long long)episodes * (suite->edition == MV_EDITION_2019
                                                       ? mv_framework_timer(suite->time_limit)
                                                       : suite->time_limit * MV_STEPS_PER_SECOND);
    if (steps > MV_MAX_REPLAY_STEPS)
        return MV_REFUSE(error,
                         "these levels could last %lld steps, and a replay holds %d; choose fewer "
                         "%s or a shorter time limit",
                         steps, MV_MAX_REPLAY_STEPS,
                         replay->agent_count > 1 ? "agents, fewer levels" : "levels");

    fputs((const char *)mv_page_before_recording, file);
    const mv_status status = write_recording(replay, file, error);
    fputs((const char *)mv_page_after_recording, file);
    return status;
}
