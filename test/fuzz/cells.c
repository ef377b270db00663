#include "fuzz.h"
#include "sweep/cells_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    mv_axis axis = {0};
    mv_error error;
    /* A column of level seeds would name files, so nothing with its v is read. */
    if (!strpbrk(text, "vV") && mv_cells_parse(text, "input", &axis, &error) == MV_OK)
        require(axis.count > 0);
    mv_axis_free(&axis);
    free(text);
    return 0;
}
