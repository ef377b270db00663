#include "sweep/axis.h"

#include <stdlib.h>

mv_status mv_axis_add(mv_axis *axis, mv_option_texts *row, mv_error *error)
{
    uint64_t hash = 0;
    for (int id = 0; id < OPTION_COUNT; id++)
        hash = mv_hash_text(hash, row->of[id]);
    if (!axis->rows)
        axis->rows = calloc(SWEEP_MOST_RUNS, sizeof *axis->rows);
    int *number = mv_hash_index_at(&axis->seen, hash);
    mv_status status = number && axis->rows ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK && *number < 0 && axis->count == SWEEP_MOST_RUNS)
        status = MV_REFUSE(error, "more cells than the limit of %d runs", SWEEP_MOST_RUNS);
    if (status == MV_OK && *number < 0) {
        *number = axis->count++;
        axis->rows[*number] = *row;
        *row = (mv_option_texts){0};
    }
    mv_option_texts_free(row);
    return status;
}

void mv_axis_free(mv_axis *axis)
{
    for (int i = 0; i < axis->count; i++)
        mv_option_texts_free(&axis->rows[i]);
    free(axis->rows);
    mv_hash_index_free(&axis->seen);
}
