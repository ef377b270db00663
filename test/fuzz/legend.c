#include "level/legend.h"
#include "fuzz.h"
#include "level/mapping.h"

/* A legend that is accepted maps only to characters that levels may hold. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    mv_mapping mapping;
    mv_error error;
    if (mv_mapping_parse(text, "input", &mapping, &error) == MV_OK)
        for (int i = 0; i < MV_TILE_NUMBERS; i++)
            require(!mapping.of_number[i] || mv_legend[(uint8_t)mapping.of_number[i]].is_known);
    free(text);
    return 0;
}
