/* The terrain as an agent knows it: what it has seen, and past that a guess. Its tiles block as
 * the real ones do, but hide nothing and never break. */
#ifndef MV_AGENT_FORESIGHT_CHART_H
#define MV_AGENT_FORESIGHT_CHART_H

#include "game/state.h"

enum { MV_CHART_COLUMNS = 64, MV_WIDEST_PIT = 10 };

/* Starts as {0}. It slides along with Mario. */
typedef struct mv_chart {
    int first;   /* the level's column in columns[0] */
    int seen_to; /* the last column ever seen */
    mv_column columns[MV_CHART_COLUMNS];
} mv_chart;

void mv_chart_update(mv_chart *chart, const mv_observation *seen);
/* Ground goes on as it is. A pit is as wide as pits get, and its far side `rise` rows higher. */
void mv_chart_guess(mv_chart *chart, int rise);

static inline mv_terrain mv_chart_terrain(mv_chart *chart)
{
    return (mv_terrain){chart->columns, chart->first, chart->first + MV_CHART_COLUMNS - 1};
}

static inline const mv_column *mv_chart_column(const mv_chart *chart, int x)
{
    return &chart->columns[mv_clamp(x - chart->first, 0, MV_CHART_COLUMNS - 1)];
}

static inline bool mv_chart_is_pit(const mv_chart *chart, int x)
{
    return !(mv_chart_column(chart, x)->solid >> (MV_ROWS - 1));
}

/* The top row of what is solid from the bottom up: MV_ROWS in a pit. */
static inline int mv_chart_surface(const mv_chart *chart, int x)
{
    const uint32_t open = ~(uint32_t)mv_chart_column(chart, x)->solid << (32 - MV_ROWS);
    return MV_ROWS - __builtin_clz(open | 1U << (31 - MV_ROWS));
}

/* The first column from `x` on, in the given direction, that is no pit. */
int mv_chart_bank(const mv_chart *chart, int x, int direction);

#endif
