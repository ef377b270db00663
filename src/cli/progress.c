#include "cli/progress.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/print.h"

enum { BAR_WIDTH = 20, LOG_LINES = 10 };
static const double seconds_between_bars = 0.1, seconds_between_lines = 1;

static enum { NONE, BAR, LOG } style;
static int64_t shown;
static double started, shown_at;
static bool bar_is_open, bar_was_asked_for;

/* mpirun gives its ranks pipes, so what counts is where mpirun's own standard error goes. */
static bool reaches_a_terminal(void)
{
    if (!getenv("OMPI_COMM_WORLD_SIZE"))
        return isatty(STDERR_FILENO);
    char link[64], target[16] = "";
    snprintf(link, sizeof link, "/proc/%d/fd/2", (int)getppid());
    return readlink(link, target, sizeof target - 1) > 0 &&
           (strncmp(target, "/dev/pts/", 9) == 0 || strncmp(target, "/dev/tty", 8) == 0);
}

void progress_set_style(const char *name)
{
    const bool is_auto = strcmp(name, "auto") == 0;
    bar_was_asked_for = strcmp(name, "bar") == 0;
    if (bar_was_asked_for || (is_auto && reaches_a_terminal()))
        style = BAR;
    else
        style = is_auto || strcmp(name, "log") == 0 ? LOG : NONE;
}

static bool is_due(const mv_progress *p, double now)
{
    if (style == BAR)
        return now - shown_at >= seconds_between_bars ||
               (p->done == p->total && (bar_is_open || bar_was_asked_for));
    return style == LOG && now - shown_at >= seconds_between_lines &&
           p->done * LOG_LINES / p->total > shown * LOG_LINES / p->total;
}

static void print_line(const mv_progress *p, double now, FILE *file)
{
    if (style == BAR) {
        fputs("\r[", file);
        for (int i = 0; i < BAR_WIDTH; i++)
            fputc(i < p->done * BAR_WIDTH / p->total ? '#' : '.', file);
        fputs("] ", file);
    }
    fprintf(file, "%s %lld/%lld, ", p->unit, (long long)p->done, (long long)p->total);
    mv_print_duration(
        (now - started) * (double)(p->total - p->done) / (double)(p->done - p->done_before), file);
    fprintf(file, " left%s%s%s", *p->note ? ", " : "", p->note, style == BAR ? "\033[K" : "\n");
}

void progress_show(void *context, const mv_progress *progress)
{
    (void)context;
    const double now = mv_clock_seconds();
    if (progress->done == progress->done_before) {
        progress_end();
        shown = progress->done;
        started = shown_at = now;
    } else if (shown < progress->total && is_due(progress, now)) {
        shown = progress->done;
        shown_at = now;
        bar_is_open = style == BAR;
        /* One write for the line, so that a launcher passes it on whole. */
        char line[256] = "";
        FILE *file = fmemopen(line, sizeof line - 1, "w");
        if (file) {
            print_line(progress, now, file);
            fclose(file);
        }
        fputs(line, stderr);
    }
    if (progress->done == progress->total)
        progress_end();
}

void progress_end(void)
{
    if (bar_is_open)
        fputc('\n', stderr);
    bar_is_open = false;
}

void print_failure(const char *message)
{
    progress_end();
    fprintf(stderr, "marevo: %s\n", message);
}

void print_warning(void *context, const char *message)
{
    (void)context;
    progress_end();
    fprintf(stderr, "marevo: warning: %s\n", message);
}
