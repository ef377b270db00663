/* A POSIX record lock on a file beside the run: NFS and Lustre honour it across hosts, and it ends
 * with its process, however that ends. */
#include "store/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

bool mv_claims_are_off(void)
{
    const char *setting = getenv("MAREVO_LOCKS");
    return setting && mv_text_same(setting, "off");
}

static bool name_lock(const char *path, char lock_path[PATH_MAX])
{
    return snprintf(lock_path, PATH_MAX, "%s.lock", path) < PATH_MAX;
}

/* A writer that was just ending may have removed the file between our open and our lock. */
static bool is_still_in_place(const mv_claim *claim)
{
    struct stat opened, named;
    return fstat(claim->descriptor, &opened) == 0 && stat(claim->path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static mv_status explain_refusal(mv_claim *claim, const char *path, int cause, mv_error *error)
{
    claim->taken_by_another = cause == EACCES || cause == EAGAIN;
    if (claim->taken_by_another)
        return MV_REFUSE(error, "%s: another process is writing this run", path);
    return MV_REFUSE(error,
                     "%s: this file system gives no locks (%s), so a second writer could not be "
                     "kept out. Write elsewhere, have it mounted with locks (on Lustre, -o flock), "
                     "or set MAREVO_LOCKS=off and see to it that no two jobs write one run",
                     path, strerror(cause));
}

mv_status mv_claim_take(mv_claim *claim, const char *path, mv_error *error)
{
    claim->taken_by_another = false;
    if (!name_lock(path, claim->path))
        return MV_REFUSE(error, "%.100s...: the path is too long", path);
    while (!claim->held) {
        claim->descriptor = open(claim->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (claim->descriptor < 0)
            return MV_REFUSE(error, "%s: cannot write there: %s", path, strerror(errno));
        struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        const int cause =
            mv_claims_are_off() || fcntl(claim->descriptor, F_SETLK, &lock) == 0 ? 0 : errno;
        claim->held = cause == 0 && is_still_in_place(claim);
        if (!claim->held)
            close(claim->descriptor);
        if (cause != 0 && cause != ESTALE && cause != EINTR)
            return explain_refusal(claim, path, cause, error);
    }
    return MV_OK;
}

void mv_claim_release(mv_claim *claim)
{
    if (!claim->held)
        return;
    unlink(claim->path);
    close(claim->descriptor);
    claim->held = false;
}

bool mv_claim_is_taken(const char *path)
{
    char lock_path[PATH_MAX];
    const int descriptor = name_lock(path, lock_path) ? open(lock_path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    /* Where there are no locks, the file alone has to tell. */
    const bool taken =
        mv_claims_are_off() || fcntl(descriptor, F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
    close(descriptor);
    return taken;
}
