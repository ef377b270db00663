#include "study/variants.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"
#include "genome/reflex/vocabulary.h"
#include "marevo/statistics.h"
#include "play/play.h"

mv_status mv_score_rules(const mv_study *study, const mv_rule *rules, int count, double *scores,
                         mv_error *error)
{
    enum { SEEDS_AT_ONCE = 500 };
    const mv_encoding *encoding = study->genome->encoding;
    const mv_task task = {*study->suite, encoding, mv_max(count, 1), MV_ALL_SHORTCUTS,
                          study->levels};
    const size_t levels = (size_t)mv_suite_level_count(study->suite);
    mv_gene *genes = malloc(mv_genome_size(encoding, task.rows));
    mv_outcome *outcomes = calloc(SEEDS_AT_ONCE * levels, sizeof *outcomes);
    mv_status status = genes && outcomes ? MV_OK : MV_NO_MEMORY(error);
    if (status == MV_OK)
        encoding->rule_format->write(&(mv_genome){encoding, task.rows, genes}, rules, count);
    for (int first = 0; status == MV_OK && first < study->seeds->count; first += SEEDS_AT_ONCE) {
        const mv_batch batch = {task, mv_min(SEEDS_AT_ONCE, study->seeds->count - first), 1,
                                study->seeds->seeds + first, genes};
        status = mv_play(study->evaluator, &batch, outcomes, &(mv_effort){0}, error);
        for (int i = 0; i < batch.seed_count; i++)
            scores[first + i] = mv_suite_fitness(study->suite, outcomes + (size_t)i * levels);
    }
    free(genes);
    free(outcomes);
    return status;
}

/* Rewrites the rules to act as if the sensor always gave one reading. Returns how many ask about
 * it. */
static int blind(const mv_encoding *encoding, int sensor, int reading, mv_rule *rules, int *count)
{
    int askers = 0;
    for (int i = *count - 1; i >= 0; i--) {
        const mv_interval *c = mv_rule_condition(&rules[i], sensor);
        if (!c)
            continue;
        askers++;
        if (reading < c->least || reading > c->most)
            mv_rules_remove(rules, count, i);
        else
            mv_rule_set_condition(
                &rules[i],
                (mv_interval){(uint8_t)sensor, 0, (uint8_t)mv_sensor_span(encoding, sensor)});
    }
    return askers;
}

static mv_status print_sensor(const mv_study *study, int index, const int64_t *readings,
                              const double *scores, double *losses, FILE *file, mv_error *error)
{
    int usual = 0;
    for (int value = 1; value < MV_MAX_SENSOR_VALUES; value++)
        usual = readings[value] > readings[usual] ? value : usual;
    mv_rule rules[MV_MAX_RULES];
    int count = mv_rules_of(study->genome, rules, NULL);
    const int askers = blind(study->genome->encoding, index, usual, rules, &count);
    if (askers == 0)
        return MV_OK;
    MV_TRY(mv_score_rules(study, rules, count, losses, error));
    for (int i = 0; i < study->seeds->count; i++)
        losses[i] = scores[i] - losses[i];
    const mv_estimate loss = mv_estimate_mean(losses, study->seeds->count);
    const mv_sensor *sensor = &mv_encoding_senses(study->genome->encoding)->sensors[index];
    fprintf(file, "%-23s %5d %6d %10.1f ", sensor->name, askers, sensor->least + usual,
            fabs(loss.mean) < 0.05 ? 0 : loss.mean);
    if (isnan(loss.margin))
        fprintf(file, "%8s  %s\n", "-", sensor->sentence);
    else
        fprintf(file, "%8.1f  %s\n", loss.margin, sensor->sentence);
    return MV_OK;
}

mv_status mv_print_sensor_worth(const mv_study *study,
                                const int64_t (*readings)[MV_MAX_SENSOR_VALUES],
                                const double *scores, FILE *file, mv_error *error)
{
    double *losses = calloc((size_t)study->seeds->count, sizeof *losses);
    mv_status status = losses ? MV_OK : MV_NO_MEMORY(error);
    fprintf(file, "\n%-23s %5s %6s %10s %8s\n", "sensor", "rules", "usual", "loss", "+/-");
    for (int i = 0; status == MV_OK && i < mv_sensor_count(study->genome->encoding); i++)
        status = print_sensor(study, i, readings[i], scores, losses, file, error);
    if (status == MV_OK)
        fputs("\nLoss: the fall in mean fitness if that sensor always gave its usual reading.\n",
              file);
    free(losses);
    return status;
}
