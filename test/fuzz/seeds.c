#include "config/seeds.h"
#include "fuzz.h"

/* What is accepted is printed in a form that reads back as the same. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *written = NULL;
    mv_seed_list list = {0}, again = {0};
    mv_error error;
    if (mv_seeds_read(text, "input", &list, &error) == MV_OK && list.count > 0) {
        FILE *file = open_memstream(&written, &size);
        mv_seeds_print(&list, file);
        fclose(file);
        require(mv_seeds_parse(written, &again, &error) == MV_OK && again.count == list.count &&
                memcmp(again.seeds, list.seeds, (size_t)list.count * sizeof *list.seeds) == 0);
    }
    free(again.seeds);
    free(list.seeds);
    free(written);
    free(text);
    return 0;
}
