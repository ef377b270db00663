#include "search/race/evidence.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

bool mv_evidence_init(mv_evidence *evidence, const mv_encoding *encoding)
{
    evidence->encoding = encoding;
    memset(evidence->below, 0, sizeof evidence->below);
    for (int sensor = 0; sensor < mv_sensor_count(encoding); sensor++)
        if (!(evidence->below[sensor] =
                  calloc((size_t)mv_sensor_span(encoding, sensor) + 2, sizeof(mv_steps))))
            return false;
    return true;
}

void mv_evidence_free(mv_evidence *evidence)
{
    for (int sensor = 0; sensor < MV_MAX_SENSORS; sensor++)
        free(evidence->below[sensor]);
}

static void mark(mv_steps *below, int sensor, const mv_stretch *stretches, int count,
                 int first_word)
{
    for (int i = 0; i < count; i++)
        for (int step = 0; step < stretches[i].count; step++)
            below[stretches[i].moments[step].readings.of[sensor] + 1].of[first_word + i] |= 1U
                                                                                            << step;
}

void mv_evidence_index(mv_evidence *evidence)
{
    const mv_experience *e = &evidence->experience;
    for (int sensor = 0; sensor < mv_sensor_count(evidence->encoding); sensor++) {
        const int values = mv_sensor_span(evidence->encoding, sensor) + 1;
        mv_steps *below = evidence->below[sensor];
        memset(below + 1, 0, (size_t)values * sizeof *below);
        mark(below, sensor, e->losses, e->loss_count, 0);
        mark(below, sensor, e->calm, e->calm_count, MV_MOST_LOSSES);
        for (int value = 1; value < values; value++)
            for (int i = 0; i < MV_STRETCHES; i++)
                below[value + 1].of[i] |= below[value].of[i];
    }
}

mv_steps mv_steps_like(int steps_before_loss)
{
    enum { NEARBY = 4 };
    const int first = mv_max(steps_before_loss - NEARBY, 0),
              end = mv_min(steps_before_loss + NEARBY + 1, MV_STRETCH_STEPS);
    mv_steps steps;
    for (int i = 0; i < MV_STRETCHES; i++)
        steps.of[i] = i < MV_MOST_LOSSES ? (uint32_t)((UINT64_C(1) << end) - (UINT64_C(1) << first))
                                         : UINT32_MAX;
    return steps;
}

void mv_steps_narrow(const mv_evidence *evidence, mv_steps *steps, mv_interval condition)
{
    const mv_steps *below = evidence->below[condition.sensor];
    for (int i = 0; i < MV_STRETCHES; i++)
        steps->of[i] &= below[condition.most + 1].of[i] & ~below[condition.least].of[i];
}

static int count_met(const mv_steps *steps, const mv_steps *from, const mv_steps *to, int first,
                     int end)
{
    int count = 0;
    for (int i = first; i < end; i++)
        count += (steps->of[i] & to->of[i] & ~from->of[i]) != 0;
    return count;
}

double mv_evidence_for(const mv_evidence *evidence, const mv_steps *steps, mv_interval condition)
{
    const mv_steps *from = &evidence->below[condition.sensor][condition.least],
                   *to = &evidence->below[condition.sensor][condition.most + 1];
    const double losses = count_met(steps, from, to, 0, MV_MOST_LOSSES),
                 calm = count_met(steps, from, to, MV_MOST_LOSSES, MV_STRETCHES);
    /* Precision, with a little credit for breadth. Calm stretches are a sample of many more, and
     * the last term keeps one or two losses from looking like a pattern. */
    return losses * sqrt(sqrt(losses)) / (losses + 4 * calm + 8);
}
