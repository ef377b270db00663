#include "agent/v2/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOVE_COST = 10, STRIDE = 16, NODES = MV_VIEW_SIZE * STRIDE, NODE_BITS = 9, HIGHEST = 6 };

typedef struct search {
    const mv_cells *cells;
    const mv_penalties *penalties;
    mv_spot goal;
    int ahead[MV_VIEW_SIZE]; /* the least that the columns between here and the goal can cost */
    uint16_t cost[NODES], previous[NODES];
    /* The open cells, dearest first. An entry holds the estimate, what is left of it, and the
     * cell. New entries are mostly the cheapest, so a sorted array beats a heap. */
    int open_count;
    uint64_t open[4 * NODES];
} search;

static int node_of(mv_spot spot)
{
    return spot.column * STRIDE + spot.row;
}

static mv_spot spot_of(int node)
{
    return (mv_spot){node / STRIDE, node % STRIDE};
}

MV_INLINE int scene_penalty(const search *s, mv_spot spot, bool descending)
{
    const mv_cells *cells = s->cells;
    const mv_penalties *p = s->penalties;
    const unsigned solid = cells->solid[spot.column], bit = 1U << spot.row;
    const unsigned blocked = solid | solid << (cells->mario.mode != MV_SMALL);
    int penalty = blocked & bit ? p->solid : 0;
    penalty += descending && (cells->floor[spot.column] & ~solid & bit) ? p->ledge : 0;
    const unsigned below = cells->floor[spot.column] >> (spot.row + 1);
    return penalty + (cells->over_pit[spot.column] & bit
                          ? p->pit
                          : p->mid_air * __builtin_ctz(below | 1U << HIGHEST));
}

static int estimate(const search *s, mv_spot spot)
{
    return s->ahead[spot.column] + MOVE_COST * abs(spot.row - s->goal.row);
}

MV_INLINE void reach(search *s, int from, mv_spot spot, bool descending)
{
    const int node = node_of(spot);
    const int cost = s->cost[from] + MOVE_COST + scene_penalty(s, spot, descending) +
                     (mv_cells_have(s->cells->enemies, spot) ? s->penalties->enemy : 0);
    if (cost >= s->cost[node])
        return;
    s->cost[node] = (uint16_t)cost;
    s->previous[node] = (uint16_t)from;

    const int left = estimate(s, spot);
    const uint64_t entry =
        (uint64_t)(cost + left) << 32 | (uint64_t)left << NODE_BITS | (uint64_t)node;
    int slot = s->open_count++;
    for (; slot > 0 && s->open[slot - 1] < entry; slot--)
        s->open[slot] = s->open[slot - 1];
    s->open[slot] = entry;
}

/* A pit cannot be gone round. Counting it in keeps the search from trying every cell first. */
static void estimate_columns(search *s)
{
    s->ahead[s->goal.column] = 0;
    for (int side = -1; side <= 1; side += 2) {
        for (int column = s->goal.column + side; column >= 0 && column < MV_VIEW_SIZE;
             column += side) {
            const bool pit = mv_cells_is_pit(s->cells, column - side);
            s->ahead[column] = s->ahead[column - side] + MOVE_COST + (pit ? s->penalties->pit : 0);
        }
    }
}

static void trace_back(const search *s, int start, mv_path *path)
{
    int length = 1;
    for (int node = node_of(s->goal); node != start; node = s->previous[node])
        length++;
    path->length = mv_min(length, MV_MAX_PATH);
    for (int node = node_of(s->goal); length-- > 0; node = s->previous[node])
        if (length < MV_MAX_PATH)
            path->spots[length] = spot_of(node);
}

void mv_path_find(const mv_cells *cells, const mv_penalties *penalties, mv_spot goal, mv_path *path)
{
    search s;
    s.cells = cells;
    s.penalties = penalties;
    s.goal = goal;
    s.open_count = 0;
    estimate_columns(&s);
    memset(s.cost, 0xFF, sizeof s.cost);

    const int start = node_of(cells->here);
    s.cost[start] = 0;
    s.previous[start] = (uint16_t)start;
    for (int node = start; node != node_of(goal);
         node = (int)(s.open[--s.open_count] & ((1 << NODE_BITS) - 1))) {
        const mv_spot spot = spot_of(node);
        if (spot.column > 0)
            reach(&s, node, (mv_spot){spot.column - 1, spot.row}, false);
        if (spot.row > 0)
            reach(&s, node, (mv_spot){spot.column, spot.row - 1}, false);
        if (spot.row < MV_ROWS - 1)
            reach(&s, node, (mv_spot){spot.column, spot.row + 1}, true);
        if (spot.column < MV_VIEW_SIZE - 1)
            reach(&s, node, (mv_spot){spot.column + 1, spot.row}, false);
    }
    trace_back(&s, start, path);
}
