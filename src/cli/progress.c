#include "cli/progress.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"

enum { BAR_WIDTH = 20, LOG_LINES = 10 };
static const double seconds_between_bars = 0.1, seconds_between_lines = 1;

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

progress progress_begin(progress_style style, const char *unit, int64_t done, int64_t total)
{
    if (style == PROGRESS_AUTO)
        style = reaches_a_terminal() ? PROGRESS_BAR : PROGRESS_LOG;
    const double now = mv_clock_seconds();
    return (progress){style, unit, done, total, done, now, now, false};
}

void print_duration(double seconds, FILE *file)
{
    const long long whole = (long long)(seconds + 0.5);
    if (whole >= 3600)
        fprintf(file, "%lld:%02lld:%02lld", whole / 3600, whole / 60 % 60, whole % 60);
    else
        fprintf(file, "%lld:%02lld", whole / 60, whole % 60);
}

static bool is_due(const progress *p, int64_t done, double now)
{
    if (p->style == PROGRESS_BAR)
        return now - p->shown_at >= seconds_between_bars || (done == p->total && p->bar_is_open);
    return p->style == PROGRESS_LOG && now - p->shown_at >= seconds_between_lines &&
           done * LOG_LINES / p->total > p->shown * LOG_LINES / p->total;
}

void progress_update(progress *p, int64_t done, const char *note)
{
    const double now = mv_clock_seconds();
    if (done <= p->first || !is_due(p, done, now))
        return;
    p->shown = done;
    p->shown_at = now;

    /* One write for the line, so that a launcher passes it on whole. */
    char line[256] = "";
    FILE *file = fmemopen(line, sizeof line - 1, "w");
    if (!file)
        return;
    p->bar_is_open = p->style == PROGRESS_BAR;
    if (p->bar_is_open) {
        fputs("\r[", file);
        for (int i = 0; i < BAR_WIDTH; i++)
            fputc(i < done * BAR_WIDTH / p->total ? '#' : '.', file);
        fputs("] ", file);
    }
    fprintf(file, "%s %lld/%lld, ", p->unit, (long long)done, (long long)p->total);
    print_duration((now - p->started) * (double)(p->total - done) / (double)(done - p->first),
                   file);
    fprintf(file, " left%s%s%s", *note ? ", " : "", note, p->bar_is_open ? "\033[K" : "\n");
    fclose(file);
    fputs(line, stderr);
}

void progress_end(progress *p)
{
    if (p->bar_is_open)
        fputc('\n', stderr);
    p->bar_is_open = false;
}
