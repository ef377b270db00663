#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/disk.h"
#include "store/additions.h"
#include "store/create.h"
#include "store/rows.h"

static const double seconds_between_commits = 0.9;

struct mv_run_writer {
    char path[PATH_MAX], draft[PATH_MAX], folder[PATH_MAX];
    bool published;
    hid_t file;
    hid_t singles[MV_SINGLE_FIELDS];
    size_t genome_size;
    mv_rows pending;
    double committed_at;
};

/* HDF5 clears its own record at each call, but errno outlives the clean-up in between. */
static mv_status write_failure(const mv_run_writer *w, mv_error *error)
{
    return MV_FAIL(error, "%s: cannot write: %s", w->path, errno ? strerror(errno) : "HDF5 failed");
}

static mv_status lay_out(mv_run_writer *w, const char *path, const mv_run_plan *plan,
                         mv_error *error)
{
    if (snprintf(w->draft, sizeof w->draft, "%s.tmp", path) >= (int)sizeof w->draft) {
        w->draft[0] = '\0';
        return MV_REFUSE(error, "the run file's path is too long");
    }
    snprintf(w->path, sizeof w->path, "%s", path);
    char copy[PATH_MAX];
    snprintf(w->folder, sizeof w->folder, "%s", dirname(memcpy(copy, w->path, sizeof copy)));
    unlink(w->draft); /* left by a writer that was killed */
    MV_TRY(mv_disk_check_room(w->folder, mv_run_plan_bytes(plan), w->path, error));

    const hid_t access = mv_h5_file_access();
    /* The first format with checksums on its structure, and the last with no "in use" flag. */
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    errno = 0;
    w->file = H5Fcreate(w->draft, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    H5Pclose(access);
    if (w->file < 0)
        return write_failure(w, error);
    errno = 0;
    if (!mv_run_file_create(w->file, plan, w->singles) ||
        (plan->earlier && !mv_h5_copy_additions(mv_run_reader_file(plan->earlier), w->file)))
        return write_failure(w, error);
    w->genome_size = mv_experiment_genome_size(plan->experiment);
    const mv_sizes sizes = mv_run_plan_sizes(plan);
    return mv_rows_open(&w->pending, w->file, &sizes, error);
}

mv_status mv_run_writer_create(const char *path, const mv_run_plan *plan, mv_run_writer **writer,
                               mv_error *error)
{
    *writer = calloc(1, sizeof **writer);
    if (!*writer)
        return MV_NO_MEMORY(error);
    (*writer)->committed_at = mv_clock_seconds();
    mv_status status;
    MV_H5_IN_TURN(status, lay_out(*writer, path, plan, error));
    if (status != MV_OK) {
        mv_run_writer_close(*writer);
        *writer = NULL;
    }
    return status;
}

static mv_status commit(mv_run_writer *writer, mv_error *error)
{
    mv_rows *rows = &writer->pending;
    const int32_t done = rows->first + rows->count;
    errno = 0;
    if (rows->count > 0 && !(mv_rows_transfer(rows, true) && mv_h5_make_durable(writer->file) &&
                             mv_h5_write(writer->singles[MV_F_GENERATIONS_DONE], MV_I32, &done) &&
                             mv_h5_make_durable(writer->file)))
        return write_failure(writer, error);
    rows->first = done;
    rows->count = 0;
    writer->committed_at = mv_clock_seconds();
    return MV_OK;
}

mv_status mv_run_writer_commit(mv_run_writer *writer, mv_error *error)
{
    mv_status status;
    MV_H5_IN_TURN(status, commit(writer, error));
    return status;
}

static mv_status publish(mv_run_writer *writer, mv_error *error)
{
    MV_TRY(commit(writer, error));
    struct stat replaced;
    if (stat(writer->path, &replaced) == 0)
        chmod(writer->draft, replaced.st_mode & 0777);
    if (!mv_h5_make_durable(writer->file) || rename(writer->draft, writer->path) != 0)
        return write_failure(writer, error);
    writer->published = true;
    /* Not every file system can sync a folder, and the run is sound without. */
    const int folder = open(writer->folder, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return MV_OK;
}

mv_status mv_run_writer_publish(mv_run_writer *writer, mv_error *error)
{
    mv_status status;
    MV_H5_IN_TURN(status, publish(writer, error));
    return status;
}

mv_status mv_run_writer_append(mv_run_writer *writer, const mv_generation *generation,
                               mv_error *error)
{
    mv_rows_push(&writer->pending, generation);
    /* Now, if the next generation is likely to end too late. */
    const double at_risk = mv_clock_seconds() - writer->committed_at + generation->seconds;
    if (writer->pending.count == writer->pending.capacity ||
        (writer->published && at_risk >= seconds_between_commits))
        return mv_run_writer_commit(writer, error);
    return MV_OK;
}

static mv_status finish(mv_run_writer *writer, const mv_champion *champion, mv_error *error)
{
    MV_TRY(commit(writer, error));
    const hid_t *singles = writer->singles;
    const int64_t checksum = mv_champion_checksum(champion, writer->genome_size);
    if (mv_h5_write(singles[MV_F_CHAMPION], MV_I8, champion->genes) &&
        mv_h5_write(singles[MV_F_CHAMPION_CHECKSUM], MV_I64, &checksum) &&
        mv_h5_write(singles[MV_F_CHAMPION_GENERATION], MV_I32, &champion->generation) &&
        mv_h5_write(singles[MV_F_CHAMPION_VALIDATION], MV_F64, &champion->validation) &&
        mv_h5_write(singles[MV_F_CHAMPION_TEST], MV_F64, champion->test) &&
        mv_h5_make_durable(writer->file) &&
        mv_h5_write(singles[MV_F_FINISHED], MV_I8, &(int8_t){1}) &&
        mv_h5_make_durable(writer->file))
        return MV_OK;
    return write_failure(writer, error);
}

mv_status mv_run_writer_finish(mv_run_writer *writer, const mv_champion *champion, mv_error *error)
{
    mv_status status;
    MV_H5_IN_TURN(status, finish(writer, champion, error));
    return status;
}

void mv_run_writer_close(mv_run_writer *writer)
{
    if (!writer)
        return;
    const mv_h5_turn turn = mv_h5_enter();
    if (writer->file > 0)
        H5Fclose(writer->file);
    mv_h5_leave(turn);
    if (!writer->published)
        unlink(writer->draft);
    mv_rows_free(&writer->pending);
    free(writer);
}
