#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/disk.h"
#include "store/create.h"
#include "store/rows.h"

static const double seconds_between_commits = 0.9;

struct mv_run_writer {
    char path[PATH_MAX], draft[PATH_MAX], folder[PATH_MAX];
    bool published;
    hid_t file;
    hid_t counter; /* of the rows that are complete */
    mv_sizes sizes;
    int room;
    const mv_task *task;
    mv_rows pending;
    double committed_at;
};

/* HDF5 clears its own record at each call, but errno outlives the clean-up in between. */
static mv_status write_failure(const mv_run_writer *w, mv_error *error)
{
    return MV_FAIL(error, "%s: cannot write: %s", w->path, errno ? strerror(errno) : "HDF5 failed");
}

static mv_status open_draft(mv_run_writer *w, bool is_new, mv_error *error)
{
    enum { CHUNK_TREE_K = 4 }; /* the default's nodes would outweigh a short run's rows */
    const hid_t access = mv_h5_file_access(), creation = H5Pcreate(H5P_FILE_CREATE);
    /* The first format with checksums on its structure, and the last with no "in use" flag. What
     * users added may be of a later one. */
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, is_new ? H5F_LIBVER_V18 : H5F_LIBVER_LATEST);
    H5Pset_istore_k(creation, CHUNK_TREE_K);
    errno = 0;
    w->file = is_new ? H5Fcreate(w->draft, H5F_ACC_EXCL, creation, access)
                     : H5Fopen(w->draft, H5F_ACC_RDWR, access);
    H5Pclose(access);
    H5Pclose(creation);
    H5F_info2_t info;
    if (w->file < 0 || H5Fget_info2(w->file, &info) < 0)
        return write_failure(w, error);
    if (info.super.version > 2)
        return MV_REFUSE(error,
                         "%s was rewritten in HDF5's latest format, which a kill would leave "
                         "unreadable; 'h5repack --low=1 --high=1' makes a copy that can go on",
                         w->path);
    errno = 0;
    return MV_OK;
}

static mv_status open_rows(mv_run_writer *w, mv_error *error)
{
    const int first = w->pending.first;
    mv_rows_free(&w->pending);
    w->pending.first = first;
    w->counter = H5Dopen2(w->file, mv_single_fields[MV_F_GENERATIONS_DONE].name, H5P_DEFAULT);
    return mv_rows_open(&w->pending, w->file, &w->sizes, error);
}

static mv_status check_names_are_free(const mv_run_writer *w, const mv_sizes *earlier,
                                      mv_error *error)
{
    for (int i = 0; i < MV_ROW_FIELDS + MV_SINGLE_FIELDS; i++) {
        const mv_field *f =
            i < MV_ROW_FIELDS ? &w->sizes.rows[i] : &mv_single_fields[i - MV_ROW_FIELDS];
        if (mv_field_is_present(f, &w->sizes) && !mv_field_is_present(f, earlier) &&
            H5Lexists(w->file, f->name, H5P_DEFAULT) > 0)
            return MV_REFUSE(error,
                             "%s holds a '%s' of your own, and marevo now needs that name; "
                             "rename it, and resume again",
                             w->path, f->name);
    }
    return MV_OK;
}

static mv_status lay_out(mv_run_writer *w, const char *path, const mv_run_plan *plan,
                         mv_error *error)
{
    char copy[PATH_MAX];
    snprintf(w->path, sizeof w->path, "%s", path);
    snprintf(w->folder, sizeof w->folder, "%s", dirname(memcpy(copy, w->path, sizeof copy)));
    if (snprintf(w->draft, sizeof w->draft, "%s.marevo-draft", path) >= (int)sizeof w->draft) {
        w->draft[0] = '\0';
        return MV_REFUSE(error, "the run file's path is too long");
    }
    unlink(w->draft); /* left by a writer that was killed */
    MV_TRY(mv_disk_check_room(w->folder, mv_run_plan_bytes(plan), w->path, error));
    w->task = &plan->experiment->task;
    w->sizes = mv_run_plan_sizes(plan);
    w->room = mv_run_plan_room(
        plan, plan->earlier ? mv_run_reader_facts(plan->earlier)->generations_done : 0);

    if (plan->earlier)
        MV_TRY(mv_disk_copy_bytes(path, w->draft, error));
    MV_TRY(open_draft(w, !plan->earlier, error));
    if (plan->earlier)
        MV_TRY(check_names_are_free(w, mv_run_reader_sizes(plan->earlier), error));
    if (mv_run_file_lay_out(w->file, plan) && open_rows(w, NULL) == MV_OK &&
        mv_rows_reserve(&w->pending, w->room))
        return MV_OK;
    /* Reading a run visits only the parts of its file that are in use. */
    return plan->earlier && errno == 0
               ? MV_REFUSE(error, "%s is damaged: its datasets cannot be extended", path)
               : write_failure(w, error);
}

int mv_run_writer_room(const mv_run_writer *writer)
{
    return writer->room;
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
    if (rows->count > 0 &&
        !(mv_rows_transfer(rows, true) && mv_h5_make_durable(writer->file) &&
          mv_h5_write(writer->counter, MV_I32, &done) && mv_h5_make_durable(writer->file)))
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

static mv_status close_draft(mv_run_writer *writer, mv_error *error)
{
    MV_TRY(commit(writer, error));
    const herr_t result = H5Fclose(writer->file);
    writer->file = 0;
    return result < 0 ? write_failure(writer, error) : MV_OK;
}

static mv_status publish(mv_run_writer *writer, mv_error *error)
{
    MV_TRY(open_draft(writer, false, error));
    MV_TRY(open_rows(writer, error));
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
    MV_H5_IN_TURN(status, close_draft(writer, error));
    MV_TRY(status);
    mv_error cause;
    if (mv_run_file_verify(writer->draft, &cause) != MV_OK)
        return MV_FAIL(error, "%s is left as it was, since its draft does not read back: %s",
                       writer->path, cause.message);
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

static bool write_single(const mv_run_writer *writer, mv_single which, const void *values)
{
    const mv_field *field = &mv_single_fields[which];
    return !mv_field_is_present(field, &writer->sizes) ||
           mv_h5_write(H5Dopen2(writer->file, field->name, H5P_DEFAULT), field->type, values);
}

static mv_status finish(mv_run_writer *writer, const mv_champion *champion, const char *text,
                        mv_error *error)
{
    MV_TRY(commit(writer, error));
    const int64_t checksum =
        mv_champion_checksum(champion, mv_genome_size(writer->task->encoding, writer->task->rows));
    if (write_single(writer, MV_F_CHAMPION, champion->genes) &&
        write_single(writer, MV_F_CHAMPION_TEXT, &text) &&
        write_single(writer, MV_F_CHAMPION_CHECKSUM, &checksum) &&
        write_single(writer, MV_F_CHAMPION_GENERATION, &champion->generation) &&
        write_single(writer, MV_F_CHAMPION_VALIDATION, &champion->validation) &&
        write_single(writer, MV_F_CHAMPION_TEST, champion->test) &&
        write_single(writer, MV_F_MEMBER_VALIDATION, champion->members.validation) &&
        write_single(writer, MV_F_MEMBER_MEASURES, champion->members.measures) &&
        write_single(writer, MV_F_MEMBER_IS_ON_FRONT, champion->members.is_on_front) &&
        mv_h5_make_durable(writer->file) && write_single(writer, MV_F_FINISHED, &(int8_t){1}) &&
        mv_h5_make_durable(writer->file))
        return MV_OK;
    return write_failure(writer, error);
}

mv_status mv_run_writer_finish(mv_run_writer *writer, const mv_champion *champion, mv_error *error)
{
    char *text = "", *made = NULL;
    const mv_genome genome = {writer->task->encoding, writer->task->rows, champion->genes};
    if (writer->sizes.parts & MV_HAS_CHAMPION_TEXT) {
        MV_TRY(mv_genome_text(&genome, &made, error));
        text = made;
    }
    mv_status status;
    MV_H5_IN_TURN(status, finish(writer, champion, text, error));
    free(made);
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
