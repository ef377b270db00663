#include "base/output_file.h"
#include "base/disk.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool starts_with(const char *path, const char *signature)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    while (*signature && fgetc(file) == *signature)
        signature++;
    fclose(file);
    return !*signature;
}

static mv_status refuse_path(const char *path, mv_error *error)
{
    return MV_REFUSE(error, "--out: cannot write %s: %s", path, strerror(errno));
}

mv_status mv_output_file_check(const char *path, bool force, const char *signature, mv_error *error)
{
    struct stat facts;
    if (stat(path, &facts) != 0) {
        char copy[PATH_MAX];
        snprintf(copy, sizeof copy, "%s", path);
        const bool can_create = *path && errno == ENOENT && access(dirname(copy), W_OK) == 0;
        return can_create ? MV_OK : refuse_path(path, error);
    }
    if (S_ISDIR(facts.st_mode))
        return MV_REFUSE(error, "--out: %s is a folder", path);
    if (access(path, W_OK) != 0)
        return refuse_path(path, error);
    const bool holds_something = S_ISREG(facts.st_mode) && facts.st_size > 0;
    if (holds_something && !force && !(signature && starts_with(path, signature)))
        return MV_REFUSE(error, "%s is already there; --force overwrites it", path);
    return MV_OK;
}

static mv_status write_and_close(FILE *file, const char *path, mv_output_writer *writer,
                                 const void *content, mv_error *error)
{
    if (!file)
        return refuse_path(path, error);
    const mv_status status = writer(content, file, error);
    const bool failed = ferror(file);
    if ((fclose(file) != 0 || failed) && status == MV_OK)
        return MV_FAIL(error, "cannot write %s: %s", path, strerror(errno));
    return status;
}

mv_status mv_output_file_write(const char *path, mv_output_writer *writer, const void *content,
                               mv_error *error)
{
    /* A pipe or a device must stay what it is, and so must a link. */
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return write_and_close(fopen(path, "w"), path, writer, content, error);
    /* In memory first, so that a writer that is interrupted leaves nothing behind. */
    char *text = NULL, target[PATH_MAX];
    size_t size;
    mv_status status = write_and_close(open_memstream(&text, &size), path, writer, content, error);
    mv_disk_follow_links(path, target);
    if (status == MV_OK)
        status = mv_disk_replace(target, text, size, error);
    free(text);
    return status;
}
