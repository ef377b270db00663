/* A record lock on a file beside the run: NFS and Lustre honour it across hosts, and it ends with
 * its process, however that ends. It belongs to the open file, so it holds within a process too. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

bool mv_locks_are_off(void)
{
    const char *setting = getenv("MAREVO_LOCKS");
    return setting && mv_text_same(setting, "off");
}

static bool name_lock(const char *path, char lock_path[PATH_MAX])
{
    return snprintf(lock_path, PATH_MAX, "%s.lock", path) < PATH_MAX;
}

/* A writer that was just ending may have removed the file between our open and our lock. */
static bool is_still_in_place(const mv_lock *lock)
{
    struct stat opened, named;
    return fstat(lock->descriptor, &opened) == 0 && stat(lock->path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static mv_status explain_refusal(mv_lock *lock, const char *path, int cause, mv_error *error)
{
    lock->taken_by_another = cause == EACCES || cause == EAGAIN;
    if (lock->taken_by_another)
        return MV_REFUSE(error, "%s: another process is writing this run, or this one has it open",
                         path);
    return MV_REFUSE(error,
                     "%s: this file system gives no locks (%s), so a second writer could not be "
                     "kept out. Write elsewhere, have it mounted with locks (on Lustre, -o flock), "
                     "or set MAREVO_LOCKS=off and see to it that no two jobs write one run",
                     path, strerror(cause));
}

mv_status mv_lock_take(mv_lock *lock, const char *path, mv_error *error)
{
    lock->taken_by_another = false;
    if (!name_lock(path, lock->path))
        return MV_REFUSE(error, "%.100s...: the path is too long", path);
    while (!lock->held) {
        lock->descriptor = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0 && errno == EACCES && access(lock->path, F_OK) == 0)
            return mv_lock_is_taken(path) ? explain_refusal(lock, path, EAGAIN, error)
                                          : MV_REFUSE(error,
                                                      "%s was left by another user, and nobody is "
                                                      "writing the run; remove it",
                                                      lock->path);
        if (lock->descriptor < 0)
            return MV_REFUSE(error, "%s: cannot write there: %s", path, strerror(errno));
        struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        const int cause =
            mv_locks_are_off() || fcntl(lock->descriptor, F_OFD_SETLK, &whole) == 0 ? 0 : errno;
        lock->held = cause == 0 && is_still_in_place(lock);
        if (!lock->held)
            close(lock->descriptor);
        if (cause != 0 && cause != ESTALE && cause != EINTR)
            return explain_refusal(lock, path, cause, error);
    }
    return MV_OK;
}

void mv_lock_release(mv_lock *lock)
{
    if (!lock->held)
        return;
    struct stat file; /* one with content is a user's, which happens to have the name */
    if (fstat(lock->descriptor, &file) == 0 && file.st_size == 0)
        unlink(lock->path);
    close(lock->descriptor);
    lock->held = false;
}

bool mv_lock_is_taken(const char *path)
{
    char lock_path[PATH_MAX];
    const int descriptor = name_lock(path, lock_path) ? open(lock_path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    /* Where there are no locks, the file alone has to tell. */
    const bool taken = mv_locks_are_off() || fcntl(descriptor, F_OFD_GETLK, &whole) != 0 ||
                       whole.l_type != F_UNLCK;
    close(descriptor);
    return taken;
}
