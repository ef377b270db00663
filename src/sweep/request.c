#include "sweep/request.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/lock.h"
#include "base/print.h"
#include "base/util.h"
#include "config/initial_genomes.h"
#include "sweep/cost.h"
#include "sweep/folder.h"
#include "sweep/levels.h"
#include "sweep/plan.h"
#include "sweep/vocabularies.h"

typedef struct request {
    const mv_sweep_context *context;
    const mv_arguments *arguments;
    const mv_settings *own; /* the options of the sweep itself, which no run stores */
    mv_sweep_grid grid;
    int share, shares;
} request;

static mv_status parse_share(const char *text, request *r, mv_error *error)
{
    char *end;
    const long share = strtol(text, &end, 10), shares = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || share < 1 || share > shares || shares > INT_MAX)
        return MV_REFUSE(error, "--share: '%s' is not K/N, with K from 1 to N", text);
    r->share = (int)share - 1;
    r->shares = (int)shares;
    return MV_OK;
}

static mv_status read_request(request *r, mv_error *error)
{

    for (int i = 0; i < r->arguments->assignment_count; i++) {
        const mv_assignment *each = &r->arguments->assignments[i];
        if (each->id == OPT_CELLS &&
            mv_same_source(&each->value, &r->arguments->values.of[OPT_CELLS]) &&
            strcmp(each->value.text, r->own->cells) != 0)
            return MV_REFUSE(error, "--cells is given twice; run the sweep once for each file");
    }
    struct stat folder;
    if (!r->own->out || !*r->own->out)
        return MV_REFUSE(error, "--out is needed, to name the sweep's folder");
    if (stat(r->own->out, &folder) == 0 && !S_ISDIR(folder.st_mode))
        return MV_REFUSE(error, "--out: %s is not a folder", r->own->out);
    MV_TRY(parse_share(r->own->share ? r->own->share : "1/1", r, error));
    return mv_grid_read(r->arguments, &r->grid, error);
}

static mv_status plan(const request *r, mv_sweep *s, mv_error *error)
{
    MV_TRY(mv_sweep_plan(&r->grid, r->own->is_set[OPT_REPEATS] ? r->own->repeats : 0, s, error));
    mv_sweep_keep_share(s, r->share, r->shares);
    return MV_OK;
}

static mv_status make_folder(const char *path, mv_error *error)
{
    char part[PATH_MAX];
    for (size_t end = 1; end <= strlen(path); end++) {
        snprintf(part, sizeof part, "%.*s", (int)end, path);
        if ((path[end] == '/' || !path[end]) && access(part, F_OK) != 0 && mkdir(part, 0777) != 0 &&
            errno != EEXIST)
            return MV_REFUSE(error, "%s: cannot write there: %s", path, strerror(errno));
    }
    return MV_OK;
}

/* The tasks of an array take turns, and all but the first find the seed drawn. */
static mv_status wait_for_lock(const request *r, const mv_sweep *s, mv_lock *lock, mv_error *error)
{
    char manifest[PATH_MAX];
    mv_sweep_path(s, SWEEP_MANIFEST, "", manifest);
    while (!mv_stop_is_requested(&r->context->evaluator->stop)) {
        const mv_status status = mv_lock_take(lock, manifest, error);
        if (!lock->taken_by_another)
            return status;
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    mv_error_set(error, "stopped before any run began; the same command goes on");
    return MV_STOPPED;
}

static mv_status keep_agents(const mv_sweep *s, mv_error *error)
{
    char kept[PATH_MAX];
    mv_sweep_path(s, SWEEP_KEPT_AGENTS, "", kept);
    for (int cell = 0; cell < (s->is_swept[OPT_START_FROM] ? s->cell_count : 1); cell++) {
        const char *agents = mv_sweep_cell_options(s, cell).of[OPT_START_FROM].text;
        if (agents) {
            MV_TRY(make_folder(kept, error));
            MV_TRY(mv_initial_genomes_keep(agents, kept, error));
        }
    }
    return MV_OK;
}

static mv_status prepare_folder(const request *r, mv_sweep *s, mv_lock *lock, mv_error *error)
{
    char shared[PATH_MAX];
    mv_sweep_path(s, SWEEP_OPTIONS, "", shared);
    if (mv_locks_are_off() && r->shares > 1 && !r->arguments->values.of[OPT_SEED].text &&
        access(shared, F_OK) != 0)
        return MV_REFUSE(error,
                         "with MAREVO_LOCKS=off the tasks cannot agree on a seed; give --seed");
    MV_TRY(make_folder(s->folder, error));
    MV_TRY(wait_for_lock(r, s, lock, error));
    /* Anew, as another task may have been here since the options were checked. */
    mv_sweep_free(s);
    MV_TRY(plan(r, s, error));
    MV_TRY(mv_disk_check_room(s->folder, mv_sweep_bytes(s), s->folder, error));
    MV_TRY(keep_agents(s, error));
    MV_TRY(mv_sweep_keep_vocabularies(s, error));
    MV_TRY(mv_sweep_read_levels(s, NULL, error));
    return mv_sweep_write_folder(s, error);
}

static mv_status carry_out(const request *r, mv_sweep *s, mv_error *error)
{
    FILE *file = r->context->file;
    MV_TRY(plan(r, s, error));
    MV_TRY(mv_sweep_read_levels(s, &r->context->config->listeners, error));
    if (r->own->dry_run)
        return mv_sweep_print_cost(s, r->context->evaluator, file, error);

    mv_lock lock = {0};
    const mv_status status = prepare_folder(r, s, &lock, error);
    mv_lock_release(&lock);
    MV_TRY(status);
    MV_TRY(mv_sweep_launch(s, r->context, error));
    fputs("To compare the cells: marevo info ", file);
    mv_print_shell_word(s->folder, file);
    fputc('\n', file);
    return MV_OK;
}

mv_status mv_sweep_carry_out(const mv_sweep_context *context, mv_error *error)
{
    request r = {context, &context->config->given, &context->config->settings};
    mv_status status = read_request(&r, error);
    mv_sweep s = {.folder = r.own->out, .plugins = r.own->plugin};
    if (status == MV_OK)
        status = carry_out(&r, &s, error);
    mv_sweep_free(&s);
    mv_grid_free(&r.grid);

    return status;
}
