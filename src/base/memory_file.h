/* A text for the caller, written as a file. */
#ifndef MV_BASE_MEMORY_FILE_H
#define MV_BASE_MEMORY_FILE_H

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

/* Opened before the call that writes to it, and closed with that call's status. */
typedef struct memory_file {
    FILE *file;
    char *text;
    size_t size;
} memory_file;

static inline mv_status open_file(memory_file *m, char **text, mv_error *error)
{
    MV_REQUIRE(text);
    *text = NULL;
    m->file = open_memstream(&m->text, &m->size);
    return m->file ? MV_OK : MV_NO_MEMORY(error);
}

static inline mv_status close_file(memory_file *m, mv_status status, char **text, mv_error *error)
{
    if (fclose(m->file) != 0 && status == MV_OK)
        status = MV_NO_MEMORY(error);
    if (status == MV_OK)
        *text = m->text;
    else
        free(m->text);
    return status;
}

#endif
