/* What rules sensed and did just before things went wrong, and while all went well. */
#ifndef MV_PLAY_TRACE_H
#define MV_PLAY_TRACE_H

#include "genome/rule.h"
#include "play/player.h"

enum { MV_TRACE_STEPS = 32 };

/* Consecutive decisions, the latest first. */
typedef struct mv_episode_trace {
    int32_t level_seed, level;
    int32_t count, kind; /* the kind is the caller's */
    int16_t rows[MV_TRACE_STEPS];
    int8_t actions[MV_TRACE_STEPS];     /* both as in an mv_decision_trace */
    uint8_t readings[][MV_TRACE_STEPS]; /* by sensor */
} mv_episode_trace;

static inline size_t mv_episode_trace_size(const mv_encoding *encoding)
{
    return sizeof(mv_episode_trace) + (size_t)mv_sensor_count(encoding) * MV_TRACE_STEPS;
}

/* Where in an episode a trace might end, in decisions; 0 for nowhere. */
typedef struct mv_trace_ends {
    int loss; /* at a death, a hurt or a stall */
    int safe; /* well clear of any */
    int last;
} mv_trace_ends;

/* Plays an episode, and draws one place of each kind. */
mv_status mv_trace_find(mv_player *player, const mv_agent *agent, int level, int32_t level_seed,
                        const gsl_rng *rng, mv_trace_ends *ends, mv_error *error);
/* Plays the trace's level as far as `end`, and fills in its steps. */
mv_status mv_trace_record(mv_player *player, const mv_agent *agent, int end,
                          mv_episode_trace *trace, mv_error *error);

#endif
