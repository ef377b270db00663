#include "level/source.h"
#include "fuzz.h"
#include "level/read.h"

static mv_status read_level(void *context, const char *text, size_t size, const char *name,
                            mv_error *error)
{
    (void)context;
    mv_level_list *list = mv_level_list_new(NULL);
    if (mv_level_read(text, size, name, true, list, MV_TRAINING, &(unsigned){0}, error) == MV_OK)
        require(mv_level_list_seal(list));
    mv_level_list_release(list);
    return MV_OK;
}

/* Text, JSON or NumPy, through a legend: each level that comes out is refused or sound. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mv_mapping mapping;
    mv_error error;
    require(mv_mapping_parse("0=X,3=S,4=-,5=?,6=k,10=B", NULL, &mapping, &error) == MV_OK);
    const mv_level_sink sink = {read_level};
    require(mv_source_read((const char *)data, size, "input", &mapping, sink, &error) != MV_FAILED);
    return 0;
}
