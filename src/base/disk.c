#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"

mv_status mv_disk_check_room(const char *folder, double bytes, const char *name, mv_error *error)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return MV_OK; /* filling the file will tell */
    const double available = (double)disk.f_bavail * (double)disk.f_frsize;
    if (bytes > available)
        return MV_REFUSE(error, "%s needs %.1f MB of space, but the disk has only %.1f MB free",
                         name, bytes / 1e6, available / 1e6);
    return MV_OK;
}

mv_status mv_disk_replace(const char *path, const void *bytes, size_t size, mv_error *error)
{
    /* A name of its own, since with locks off two hosts may write the same file at once. */
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.%llx.tmp", path,
                 (unsigned long long)mv_clock_nanoseconds()) >= (int)sizeof draft)
        return MV_REFUSE(error, "%s: the path is too long", path);
    FILE *file = fopen(draft, "wbx");
    if (!file)
        return MV_REFUSE(error, "%s: cannot write there: %s", path, strerror(errno));
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && written && rename(draft, path) == 0)
        return MV_OK;
    mv_error_set(error, "%s: cannot write: %s", path, strerror(errno));
    unlink(draft);
    return MV_FAILED;
}

mv_status mv_disk_copy(const char *from, const char *to, mv_error *error)
{
    struct stat file;
    if (stat(from, &file) == 0 && !S_ISREG(file.st_mode))
        return MV_REFUSE(error, "%s: not a plain file, so no copy can be kept", from);
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return MV_REFUSE(error, "%s: %s", from, strerror(errno));
    void *bytes = fstat(source, &file) == 0
                      ? mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, source, 0)
                      : MAP_FAILED;
    const mv_status status = bytes == MAP_FAILED
                                 ? MV_FAIL(error, "%s: %s", from, strerror(errno))
                                 : mv_disk_replace(to, bytes, (size_t)file.st_size, error);
    if (bytes != MAP_FAILED)
        munmap(bytes, (size_t)file.st_size);
    close(source);
    return status;
}

mv_status mv_disk_copy_bytes(const char *from, const char *to, mv_error *error)
{
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    const int copy = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    ssize_t sent = copy < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(copy, source, NULL, 1 << 30);
    if (copy >= 0 && close(copy) != 0)
        sent = -1;
    const mv_status status =
        sent < 0 ? MV_FAIL(error, "%s: cannot write a copy: %s", from, strerror(errno)) : MV_OK;
    if (source >= 0)
        close(source);
    return status;
}

void mv_disk_follow_links(const char *path, char target[PATH_MAX])
{
    enum { MOST_LINKS = 40 };
    if (realpath(path, target))
        return;
    snprintf(target, PATH_MAX, "%s", path);
    char link[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(target, link, sizeof link)) > 0; i++) {
        const char *slash = strrchr(target, '/');
        const size_t kept = link[0] == '/' || !slash ? 0 : (size_t)(slash + 1 - target);
        snprintf(target + kept, PATH_MAX - kept, "%.*s", (int)length, link);
    }
}
