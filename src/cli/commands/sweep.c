#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/founders.h"
#include "cli/stop.h"
#include "cli/sweep/folder.h"
#include "cli/sweep/forecast.h"
#include "cli/sweep/launch.h"
#include "cli/sweep/plan.h"
#include "cli/values.h"
#include "store/claim.h"
#include "store/disk.h"

typedef struct request {
    const arguments *arguments;
    settings own; /* the options of the sweep itself, which no run stores */
    grid grid;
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
    option_values own = r->arguments->values;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (options[id].flags & STORED)
            own.of[id].text = NULL;
    MV_TRY(settings_resolve(&own, &r->own, error));
    for (int i = 0; i < r->arguments->assignment_count; i++) {
        const assignment *each = &r->arguments->assignments[i];
        if (each->id == OPT_CELLS && each->value.file == own.of[OPT_CELLS].file &&
            strcmp(each->value.text, r->own.cells) != 0)
            return MV_REFUSE(error, "--cells is given twice; run the sweep once for each file");
    }
    struct stat folder;
    if (!r->own.out || !*r->own.out)
        return MV_REFUSE(error, "--out is needed, to name the sweep's folder");
    if (stat(r->own.out, &folder) == 0 && !S_ISDIR(folder.st_mode))
        return MV_REFUSE(error, "--out: %s is not a folder", r->own.out);
    MV_TRY(parse_share(r->own.share ? r->own.share : "1/1", r, error));
    return grid_read(r->arguments, &r->grid, error);
}

static mv_status plan(const request *r, sweep *s, mv_error *error)
{
    MV_TRY(plan_sweep(&r->grid, r->own.is_set[OPT_REPEATS] ? r->own.repeats : 0, s, error));
    plan_keep_share(s, r->share, r->shares);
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
static mv_status wait_for_claim(const sweep *s, mv_claim *claim, mv_error *error)
{
    char manifest[PATH_MAX];
    sweep_path(s, SWEEP_MANIFEST, "", manifest);
    while (!stop_requested()) {
        const mv_status status = mv_claim_take(claim, manifest, error);
        if (!claim->taken_by_another)
            return status;
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    mv_error_set(error, "stopped before any run began; the same command goes on");
    return MV_STOPPED;
}

static mv_status keep_agents(const sweep *s, mv_error *error)
{
    char kept[PATH_MAX];
    sweep_path(s, SWEEP_KEPT_AGENTS, "", kept);
    for (int cell = 0; cell < (s->is_swept[OPT_START_FROM] ? s->cell_count : 1); cell++) {
        const char *agents = sweep_cell_options(s, cell).of[OPT_START_FROM].text;
        if (agents) {
            MV_TRY(make_folder(kept, error));
            MV_TRY(founders_keep(agents, kept, error));
        }
    }
    return MV_OK;
}

static mv_status prepare_folder(const request *r, sweep *s, mv_claim *claim, mv_error *error)
{
    char shared[PATH_MAX];
    sweep_path(s, SWEEP_OPTIONS, "", shared);
    if (mv_claims_are_off() && r->shares > 1 && !r->arguments->values.of[OPT_SEED].text &&
        access(shared, F_OK) != 0)
        return MV_REFUSE(error,
                         "with MAREVO_LOCKS=off the tasks cannot agree on a seed; give --seed");
    MV_TRY(make_folder(s->folder, error));
    MV_TRY(wait_for_claim(s, claim, error));
    /* Anew, as another task may have been here since the options were checked. */
    sweep_free(s);
    MV_TRY(plan(r, s, error));
    MV_TRY(mv_disk_check_room(s->folder, forecast_bytes(s), s->folder, error));
    MV_TRY(keep_agents(s, error));
    return folder_write(s, error);
}

static mv_status carry_out(const request *r, sweep *s, mv_cluster *cluster, mv_error *error)
{
    MV_TRY(plan(r, s, error));
    if (r->own.dry_run)
        return forecast_print(s, cluster, stdout, error);
    stop_after(r->own.max_time);
    mv_claim claim = {0};
    const mv_status status = prepare_folder(r, s, &claim, error);
    mv_claim_release(&claim);
    MV_TRY(status);
    MV_TRY(launch_runs(s, r->arguments, r->own.progress, cluster, error));
    fputs("To compare the cells: marevo info ", stdout);
    print_shell_word(s->folder, stdout);
    putchar('\n');
    return MV_OK;
}

static mv_status run(const arguments *a, mv_cluster *cluster, mv_error *error)
{
    request r = {.arguments = a};
    mv_status status = read_request(&r, error);
    sweep s = {.folder = r.own.out};
    if (status == MV_OK)
        status = carry_out(&r, &s, cluster, error);
    sweep_free(&s);
    grid_free(&r.grid);
    settings_free(&r.own);
    return status;
}

const command command_sweep = {
    .name = "sweep",
    .usage = "--out DIR [OPTIONS]\n\n"
             "Any option of a run may be a comma list, and every combination is a cell. An option\n"
             "that is itself a list is swept by giving it several times. Run again, a sweep does\n"
             "only what is missing, and takes the options that are left out from its folder.",
    .summary = "many runs: a grid of options, times repeats",
    .bit = FOR_SWEEP,
    .spreads = true,
    .resumable = true,
    .run = run,
    .work = launch_work,
};
