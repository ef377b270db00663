#include <math.h>
#include <stdlib.h>

#include "store/run_file.h"

static mv_status add_up_rows(mv_run_reader *reader, mv_run_summary *summary, mv_error *error)
{
    const int done = summary->generations_done;
    mv_generation row;
    mv_status status = mv_generation_init(&row, &mv_run_reader_facts(reader)->shape, error);
    for (int i = 0; status == MV_OK && i < done; i++) {
        status = mv_run_reader_generation(reader, i, &row, error);
        summary->mean_best += row.best / done;
        summary->seconds += row.seconds;
        summary->steps += row.steps;
        summary->steps_skipped += row.steps_skipped;
    }
    mv_generation_free(&row);
    return status;
}

mv_status mv_run_summarise(const char *path, mv_run_summary *summary, mv_error *error)
{
    MV_REQUIRE(path);
    MV_REQUIRE(summary);
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_run_facts *facts = mv_run_reader_facts(reader);
    *summary = (mv_run_summary){facts->generations, facts->generations_done, facts->finished,
                                .mean_best = facts->generations_done ? 0 : NAN};
    mv_attribute budget;
    if (mv_run_reader_attribute(reader, "steps", &budget))
        summary->step_budget = budget.integer;
    mv_champion champion = {.validation = NAN};
    mv_status status = add_up_rows(reader, summary, error);
    if (status == MV_OK && facts->generations_done > 0)
        status = mv_run_reader_champion(reader, &champion, error);
    snprintf(summary->first_slurm_job, sizeof summary->first_slurm_job, "%s",
             facts->starts->slurm_job);
    mv_attribute length;
    summary->has_unseen_levels = facts->level_counts[MV_TRAINING] > 0
                                     ? facts->level_counts[MV_TEST] > 0
                                     : mv_run_reader_attribute(reader, "length", &length) &&
                                           length.integer > MV_LONGEST_EMPTY_LEVEL;
    mv_level_list list = {0};
    memcpy(list.sizes.of_part, facts->level_counts, sizeof facts->level_counts);
    summary->validated_on = mv_validation_count(facts->level_counts[MV_TRAINING] ? &list : NULL);
    summary->champion_generation = champion.generation;
    summary->validation = champion.validation;
    for (int i = 0; i < MV_TEST_SEEDS; i++)
        summary->test[i] = i < champion.test_count ? champion.test[i] : NAN;
    summary->test_mean = mv_estimate_mean(champion.test, champion.test_count);
    summary->levels = facts->level_counts[MV_TRAINING];
    summary->validation_levels = facts->level_counts[MV_VALIDATION];
    summary->test_levels = facts->level_counts[MV_TEST];
    mv_champion_free(&champion);
    mv_run_reader_close(reader);
    return status;
}
