/* A POSIX record lock on a file beside the run: NFS and Lustre honour it across hosts, and it ends
 * with its process, however that ends. */
#include "store/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A writer that was just ending may have removed the file between our open and our lock. */
static bool is_still_in_place(const mv_claim *claim)
{
    struct stat opened, named;
    return fstat(claim->descriptor, &opened) == 0 && stat(claim->path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

mv_status mv_claim_take(mv_claim *claim, const char *run_path, mv_error *error)
{
    if (snprintf(claim->path, sizeof claim->path, "%s.lock", run_path) >= (int)sizeof claim->path)
        return MV_REFUSE(error, "the run file's path is too long");
    while (!claim->held) {
        claim->descriptor = open(claim->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (claim->descriptor < 0)
            return MV_REFUSE(error, "%s: cannot write there: %s", run_path, strerror(errno));
        struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        if (fcntl(claim->descriptor, F_SETLK, &lock) != 0) {
            const int cause = errno;
            close(claim->descriptor);
            if (cause == EACCES || cause == EAGAIN)
                return MV_REFUSE(error, "%s: another process is writing this run", run_path);
            return MV_FAIL(error, "%s: cannot lock: %s", claim->path, strerror(cause));
        }
        claim->held = is_still_in_place(claim);
        if (!claim->held)
            close(claim->descriptor);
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
