#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/scores.h"

/* Following counts in pauses of half a second. */
enum { PAUSES_FOR_A_START = 10, PAUSES_WITHOUT_WRITER = 4, PAUSES_BETWEEN_LOGS = 20 };

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
}

static bool is_folder(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static mv_status print_json(const char *path, mv_error *error)
{
    return (is_folder(path) ? mv_sweep_print_json : mv_run_print_json)(path, stdout, error);
}

static mv_status print_text(const char *path, bool in_full, mv_error *error)
{
    if (is_folder(path))
        return mv_sweep_report(path, stdout, error);
    mv_run_summary summary;
    const mv_status status = mv_run_summarise(path, &summary, error);
    if (status != MV_OK)
        return status;
    printf("run file     %s\n", path);
    print_run_summary(&summary);
    return in_full ? mv_run_print_info(path, stdout, error) : MV_OK;
}

/* On a terminal, the lines replace those of the last look. `lines` counts them. */
static mv_status show(mv_monitor *monitor, mv_monitor_state *state, int *lines, mv_error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file) {
        *error = (mv_error){"out of memory"};
        return MV_FAILED;
    }
    const mv_status status = mv_monitor_look(monitor, state, file, error);
    fclose(file);
    if (status == MV_OK && isatty(STDOUT_FILENO)) {
        if (*lines > 0)
            printf("\033[%dA\033[J", *lines);
        printf("\033[?7l%s\033[?7h", text); /* a line that wrapped would spoil the count */
        *lines = 0;
        for (size_t i = 0; i < size; i++)
            *lines += text[i] == '\n';
    } else if (status == MV_OK) {
        printf("%s\n", text);
    }
    free(text);
    return status;
}

static mv_status follow(mv_monitor *monitor, const char *path, bool as_json, mv_error *error)
{
    mv_monitor_state state;
    /* The job may have been started only a moment ago. */
    const bool may_yet_start = access(path, F_OK) != 0 || is_folder(path);
    mv_status status = mv_monitor_look(monitor, &state, NULL, error);
    for (int i = 0; status != MV_OK && may_yet_start && i < PAUSES_FOR_A_START; i++) {
        pause_briefly();
        status = mv_monitor_look(monitor, &state, NULL, error);
    }
    int lines = 0, idle = 0, since_shown = PAUSES_BETWEEN_LOGS;
    int64_t shown = -1;
    while (status == MV_OK && !state.has_ended && idle < PAUSES_WITHOUT_WRITER) {
        const bool is_due = as_json || isatty(STDOUT_FILENO) || since_shown >= PAUSES_BETWEEN_LOGS;
        if (is_due && state.generations != shown) {
            status = as_json ? print_json(path, error) : show(monitor, &state, &lines, error);
            shown = state.generations;
            since_shown = 0;
        }
        if (fflush(stdout) != 0 || status != MV_OK)
            return status;
        pause_briefly();
        since_shown++;
        status = mv_monitor_look(monitor, &state, NULL, error);
        idle = state.has_writer ? 0 : idle + 1;
    }
    if (status == MV_OK && !as_json)
        status = show(monitor, &state, &lines, error);
    if (status == MV_OK && lines > 0)
        putchar('\n');
    if (status == MV_OK)
        status = as_json ? print_json(path, error) : print_text(path, false, error);
    if (status != MV_OK || state.has_ended)
        return status;
    *error = (mv_error){"it is not finished, and no process is at work on it"};
    return MV_STOPPED;
}

static mv_status run(const invocation *call, mv_error *error)
{
    const char *path = call->operands[0];
    const bool as_json = strcmp(option_text(call->config, "format"), "json") == 0;
    if (strcmp(option_text(call->config, "follow"), "on") != 0)
        return as_json ? print_json(path, error) : print_text(path, true, error);
    mv_monitor *monitor;
    mv_status status = mv_monitor_new(path, &monitor, error);
    if (status == MV_OK)
        status = follow(monitor, path, as_json, error);
    mv_monitor_free(monitor);
    return status;
}

const command command_info = {
    .name = "info",
    .usage = "RUN.h5 | DIR [OPTIONS]",
    .summary = "a run's options, progress and command; or a sweep's progress and best cells",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
