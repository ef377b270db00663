#include "run/baseline.h"

#include <math.h>

#include "config/stored_options.h"
#include "genome/text.h"
#include "marevo/statistics.h"
#include "run/validation.h"

static mv_status read_experiment(const char *path, mv_stored_options *stored, mv_settings *settings,
                                 mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    const mv_status status = mv_stored_options_read(reader, path, STORED, stored, error);
    mv_run_reader_close(reader);
    MV_TRY(status);
    MV_TRY(mv_stored_options_point_to_run(stored, path, error));
    stored->values.skip_vocabulary = true;
    return mv_settings_resolve(&stored->values, settings, error);
}

static mv_status score(mv_experiment x, const mv_genome *genome, mv_champion *scores,
                       double *validation, bool is_tested, mv_error *error)
{
    x.task.encoding = genome->encoding;
    x.task.rows = genome->rows;
    x.measures.count = 0;
    const int32_t only = mv_experiment_listed(&x, 0);
    mv_evaluator *evaluator;
    MV_TRY(mv_evaluator_new(0, &evaluator, error));
    mv_status status =
        mv_validate_members(evaluator, &x, genome->genes, 1, mv_has_one_level(&x) ? &only : NULL,
                            &scores->members, error);
    if (status == MV_OK) {
        *validation = scores->members.validation[0];
        memcpy(scores->genes, genome->genes, mv_experiment_genome_size(&x));
        status = is_tested ? mv_test_champion(evaluator, &x, scores, error) : MV_OK;
    }
    mv_evaluator_free(evaluator);
    return status;
}

mv_status mv_score_baseline(const char *run_path, const char *agent, double *validation,
                            double *test, mv_error *error)
{
    mv_stored_options stored = {0};
    mv_settings settings = {0};
    mv_genome genome = {0};
    mv_champion scores = {0};
    mv_status status = read_experiment(run_path, &stored, &settings, error);
    if (status == MV_OK)
        status = mv_genome_read(agent, NULL, &genome, error);
    if (status == MV_OK) {
        scores = mv_champion_vacant(mv_genome_size(genome.encoding, genome.rows),
                                    mv_test_seeds(settings.experiment.task.levels).count);
        status = scores.genes
                     ? score(settings.experiment, &genome, &scores, validation, test != NULL, error)
                     : MV_NO_MEMORY(error);
    }
    if (test)
        *test = status == MV_OK ? mv_estimate_mean(scores.test, scores.test_count).mean : NAN;
    mv_champion_free(&scores);
    mv_genome_clear(&genome);
    mv_settings_free(&settings);
    mv_stored_options_free(&stored);
    return status;
}
