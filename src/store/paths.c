/* Telling run files, and their members, by their names. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "store/run_file.h"

bool mv_has_hdf5_signature(const char *path)
{
    static const char signature[8] = {'\211', 'H', 'D', 'F', '\r', '\n', '\032', '\n'};
    char start[sizeof signature] = "";
    struct stat file_status;
    /* Looking into a pipe would use it up. */
    FILE *file =
        stat(path, &file_status) == 0 && S_ISREG(file_status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    const bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && memcmp(start, signature, sizeof start) == 0;
}

bool mv_is_run_path(const char *path)
{
    return mv_text_ends_with(path, ".h5") || mv_has_hdf5_signature(path);
}

int mv_run_member_of(const char *agent, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s", agent);
    char *colon = strrchr(path, ':');
    int64_t member;
    if (!colon || access(agent, F_OK) == 0 || !mv_text_integer(colon + 1, &member) || member < 0)
        return -1;
    *colon = '\0';
    if (mv_is_run_path(path))
        return member < INT_MAX ? (int)member : INT_MAX;
    *colon = ':';
    return -1;
}
