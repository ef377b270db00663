#include "search/race/evidence.h"

#include <math.h>

static void add_traces(mv_evidence *evidence, const char *traces, size_t size, int count, int kind)
{
    for (size_t i = 0; i < (size_t)count; i++) {
        const mv_episode_trace *trace = (const mv_episode_trace *)(traces + i * size);
        if (trace->kind == kind && trace->count > 0)
            evidence->traces[evidence->count++] = trace;
    }
}

void mv_evidence_init(mv_evidence *evidence, const mv_encoding *encoding, const void *traces,
                      int count)
{
    const size_t size = mv_episode_trace_size(encoding);
    evidence->count = 0;
    add_traces(evidence, traces, size, count, MV_LOSS_TRACE);
    if (evidence->count == 0)
        add_traces(evidence, traces, size, 1, MV_STAND_IN_TRACE);
    evidence->loss_count = evidence->count;
    add_traces(evidence, traces, size, count, MV_SAFE_TRACE);
}

int mv_evidence_firings(const mv_evidence *evidence, int row)
{
    int firings = 0;
    for (int i = 0; i < evidence->count; i++)
        for (int step = 0; step < evidence->traces[i]->count; step++)
            firings += evidence->traces[i]->rows[step] == row;
    return firings;
}

void mv_steps_like(const mv_evidence *evidence, int steps_before_loss, mv_steps *steps)
{
    enum { NEARBY = 4, LANES = sizeof(mv_lanes) };
    static const mv_lanes numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    steps->loss_count = evidence->loss_count;
    steps->count = evidence->count;
    for (int i = 0; i < evidence->count; i++) {
        const bool is_loss = i < evidence->loss_count;
        const mv_episode_trace *trace = steps->traces[i] = evidence->traces[i];
        const uint8_t first = (uint8_t)(is_loss ? mv_max(steps_before_loss - NEARBY, 0) : 0);
        const uint8_t end = (uint8_t)(is_loss ? mv_min(steps_before_loss + NEARBY + 1, trace->count)
                                              : trace->count);
        steps->of[i][0] = (mv_lanes)((numbers >= first) & (numbers < end));
        steps->of[i][1] = (mv_lanes)((numbers + LANES >= first) & (numbers + LANES < end));
    }
}

/* Which of a trace's steps in the set meet the condition. Returns whether any does. */
MV_INLINE bool meet(const mv_steps *steps, int trace, mv_interval condition, mv_lanes met[2])
{
    const uint8_t width = (uint8_t)(condition.most - condition.least);
    mv_lanes readings[2];
    memcpy(readings, steps->traces[trace]->readings[condition.sensor], sizeof readings);
    for (int i = 0; i < 2; i++)
        met[i] =
            steps->of[trace][i] & (mv_lanes)((mv_lanes)(readings[i] - condition.least) <= width);
    const mv_lanes either = met[0] | met[1];
    uint64_t halves[2];
    memcpy(halves, &either, sizeof halves);
    return halves[0] | halves[1];
}

void mv_steps_narrow(mv_steps *steps, mv_interval condition)
{
    const int losses = steps->loss_count, count = steps->count;
    steps->loss_count = steps->count = 0;
    for (int i = 0; i < count; i++) {
        const bool is_kept = meet(steps, i, condition, steps->of[steps->count]);
        steps->traces[steps->count] = steps->traces[i];
        steps->loss_count += is_kept && i < losses;
        steps->count += is_kept;
    }
}

static int count_met(const mv_steps *steps, mv_interval condition, int first, int end)
{
    int count = 0;
    mv_lanes met[2];
    for (int i = first; i < end; i++)
        count += meet(steps, i, condition, met);
    return count;
}

double mv_evidence_for(const mv_steps *steps, mv_interval condition)
{
    const double losses = count_met(steps, condition, 0, steps->loss_count),
                 safe = count_met(steps, condition, steps->loss_count, steps->count);
    /* Precision, with a little credit for breadth. Safe traces are a sample of many more, and the
     * last term keeps one or two losses from looking like a pattern. */
    return losses * sqrt(sqrt(losses)) / (losses + 4 * safe + 8);
}
