#include "fuzz.h"
#include "judge/task.h"

enum { LONGEST_JUDGED = 1024 };

/* A level of edition 2019 is refused or judged, and never fails the call. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > LONGEST_JUDGED)
        return 0;
    char texts[LONGEST_JUDGED + 2] = "";
    memcpy(texts + 1, data, size);
    const mv_judge_terms terms = {MV_EDITION_2019, 4, (int32_t)(size % 3), true, 300};
    const size_t place = 0;
    const mv_map map = {.inputs = {{&terms}, {texts}, {&place}},
                        .result_size = mv_judge_result_size(&terms)};
    mv_worker worker = {.watch.countdown = INT32_MAX};
    void *result = malloc(map.result_size);
    require(mv_judge_levels(&map, (mv_block){0, 1}, &worker, result, &(mv_error){0}) == MV_OK);
    free(result);
    return 0;
}
