#include "replay/champions.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "store/run_file.h"

/* Lists the generations before `end` whose best took the title. Until a run has validated one, the
 * title passes on every time, and there only a record fitness counts. */
static mv_status list_holders(mv_run_reader *reader, int end, int *holders, int *count,
                              mv_error *error)
{
    mv_generation row;
    mv_status status = mv_generation_init(&row, &mv_run_reader_facts(reader)->shape, error);
    mv_champion holder = {.validation = NAN};
    double record = -HUGE_VAL;
    for (int i = 0; status == MV_OK && i < end; i++) {
        status = mv_run_reader_generation(reader, i, &row, error);
        if (status != MV_OK || !mv_champion_yields_to(&holder, row.validation) ||
            (isnan(row.validation) && row.best <= record))
            continue;
        holder.validation = row.validation;
        record = row.best;
        holders[(*count)++] = i;
    }
    mv_generation_free(&row);
    return status;
}

static mv_status pick(mv_run_reader *reader, int last, int most, mv_champions *picked,
                      mv_error *error)
{
    int count = 0, *holders = calloc((size_t)last + 1, sizeof *holders);
    if (!holders)
        return MV_NO_MEMORY(error);
    const mv_status status = list_holders(reader, last, holders, &count, error);
    holders[count++] = last;
    picked->count = mv_min(most, count);
    const int64_t gaps = mv_max(picked->count - 1, 1);
    for (int i = 0; i < picked->count; i++)
        picked->generations[i] = holders[count - 1 - (int64_t)i * (count - 1) / gaps];
    free(holders);
    return status;
}

mv_status mv_champions_pick(const char *run_path, int most, mv_champions *picked, mv_error *error)
{
    MV_REQUIRE_RANGE(most, 1, MV_MAX_REPLAY_AGENTS);
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(run_path, &reader, error));
    mv_champion champion;
    mv_status status = mv_run_reader_champion(reader, &champion, error);
    mv_champion_free(&champion);
    if (status == MV_OK)
        status = pick(reader, champion.generation, most, picked, error);
    mv_run_reader_close(reader);
    return status;
}
