/* Plain files that others may be reading, and the room for them. */
#ifndef MV_BASE_DISK_H
#define MV_BASE_DISK_H

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

/* MV_BAD_INPUT, with a message about `name`, if the folder's disk has fewer bytes free. */
mv_status mv_disk_check_room(const char *folder, double bytes, const char *name, mv_error *error);

/* Readers see the old content or the new, whatever happens. */
mv_status mv_disk_replace(const char *path, const void *bytes, size_t size, mv_error *error);
mv_status mv_disk_copy(const char *from, const char *to, mv_error *error);

/* Where a write to the path would land: links are followed, also to a file that is not there yet.
 */
void mv_disk_follow_links(const char *path, char target[PATH_MAX]);
/* Into a new file that only its owner can read. A failure may leave a part of it. */
mv_status mv_disk_copy_bytes(const char *from, const char *to, mv_error *error);

#endif
