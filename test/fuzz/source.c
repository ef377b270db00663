#include "level/source.h"
#include "fuzz.h"
#include "judge/task.h"

enum { LONGEST_JUDGED = 1024 };

static mv_status judge(void *context, const char *text, size_t size, const char *name,
                       mv_error *error)
{
    (void)context;
    (void)name;
    if (size > LONGEST_JUDGED)
        return MV_OK;
    char texts[LONGEST_JUDGED + 2] = "";
    memcpy(texts + 1, text, size);
    const mv_judge_terms terms = {MV_EDITION_2019, 4, (int32_t)(size % 3), true, 300};
    const size_t place = 0;
    const mv_map map = {.inputs = {{&terms}, {texts}, {&place}},
                        .result_size = mv_judge_result_size(&terms)};
    mv_worker worker = {.watch.countdown = INT32_MAX};
    void *result = malloc(map.result_size);
    require(mv_judge_levels(&map, (mv_block){0, 1}, &worker, result, error) == MV_OK);
    free(result);
    return MV_OK;
}

/* Text, JSON or NumPy: each level that comes out is refused or judged, and never fails the call. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    mv_mapping mapping;
    mv_error error;
    require(mv_mapping_parse("0=X,3=S,4=-,5=?,6=k,10=B", NULL, &mapping, &error) == MV_OK);
    mv_source_read((const char *)data, size, "input", &mapping, (mv_level_sink){judge}, &error);
    return 0;
}
