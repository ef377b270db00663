#include "planner/v2/path.h"

#include <string.h>

enum { MOVE_COST = 10, STRIDE = 16, NODES = MV_VIEW_SIZE * STRIDE, NODE_BITS = 9, HIGHEST = 6 };

typedef struct search {
    const mv_path_question *question;
    int goal;
    /* Of the columns from here to the goal: the least that they cost, and the row that he must
     * rise to at some point. */
    int ahead[MV_VIEW_SIZE], peak[MV_VIEW_SIZE];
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

MV_INLINE int penalty_of(const mv_path_question *q, mv_spot spot, bool descending)
{
    const mv_penalties *p = &q->penalties;
    const unsigned floor = q->floor[spot.column] >> spot.row;
    const int blocked = q->blocked[spot.column] >> spot.row & 1;
    const int scene = blocked * p->solid + (descending & !blocked & (int)floor) * p->ledge +
                      (q->over_pit[spot.column] >> spot.row & 1
                           ? p->pit
                           : p->mid_air * __builtin_ctz(floor >> 1 | 1U << HIGHEST));
    return scene + (q->enemies[spot.column] >> spot.row & 1) * p->enemy;
}

MV_INLINE void reach(search *s, int from, mv_spot spot, bool descending)
{
    const int node = node_of(spot);
    int cost = s->cost[from] + MOVE_COST;
    if (cost >= s->cost[node])
        return;
    /* Every path pays the goal's own penalty, and counting it would only widen the search. */
    cost += node == s->goal ? 0 : penalty_of(s->question, spot, descending);
    if (cost >= s->cost[node])
        return;
    s->cost[node] = (uint16_t)cost;
    s->previous[node] = (uint16_t)from;

    const int top = mv_min(spot.row, s->peak[spot.column]);
    const int left =
        s->ahead[spot.column] + MOVE_COST * (spot.row + s->question->goal.row - 2 * top);
    const uint64_t entry =
        (uint64_t)(cost + left) << 32 | (uint64_t)left << NODE_BITS | (uint64_t)node;
    int slot = s->open_count++;
    for (; slot > 0 && s->open[slot - 1] < entry; slot--)
        s->open[slot] = s->open[slot - 1];
    s->open[slot] = entry;
}

static int take_cheapest(search *s)
{
    /* No cell is barred, so the goal comes up before the list runs out. */
    return s->open_count > 0 ? (int)(s->open[--s->open_count] & ((1 << NODE_BITS) - 1)) : s->goal;
}

/* Pits and walls cannot be gone round. Counting them keeps the search from trying every way to. */
static void estimate_columns(search *s)
{
    const mv_path_question *q = s->question;
    for (int side = -1; side <= 1; side += 2) {
        int ahead = 0, peak = q->goal.row;
        for (int column = q->goal.column; column >= 0 && column < MV_VIEW_SIZE; column += side) {
            s->ahead[column] = ahead;
            s->peak[column] = peak;
            ahead += MOVE_COST;
            if (column == q->goal.column)
                continue;
            ahead += (q->over_pit[column] & 1) * q->penalties.pit;
            peak = mv_min(peak, 31 - __builtin_clz((~q->blocked[column] & MV_ALL_ROWS) | 1));
        }
    }
}

static void trace_back(const search *s, int start, mv_path *path)
{
    int length = 1;
    for (int node = s->goal; node != start; node = s->previous[node])
        length++;
    path->length = mv_min(length, MV_MAX_PATH);
    for (int node = s->goal; length-- > 0; node = s->previous[node])
        if (length < MV_MAX_PATH)
            path->spots[length] = spot_of(node);
}

static void answer(mv_path *path)
{
    search s;
    s.question = &path->question;
    s.goal = node_of(s.question->goal);
    s.open_count = 0;
    estimate_columns(&s);
    memset(s.cost, 0xFF, sizeof s.cost);

    const int start = node_of(s.question->start);
    s.cost[start] = 0;
    s.previous[start] = (uint16_t)start;
    for (int node = start; node != s.goal; node = take_cheapest(&s)) {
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

static void recall_or_answer(mv_path *path, mv_memo *memo)
{
    struct {
        uint8_t length;
        int8_t moves[MV_MAX_PATH]; /* from node to node */
    } noted;
    _Static_assert(sizeof noted <= MV_LARGEST_ANSWER, "it fits a memo");
    mv_fingerprint question = {0};
    mv_fingerprint_add(&question, &path->question, sizeof path->question);
    if (mv_memo_recall(memo, question, &noted, sizeof noted)) {
        path->length = noted.length;
        path->spots[0] = path->question.start;
        for (int i = 1, node = node_of(path->spots[0]); i < path->length; i++)
            path->spots[i] = spot_of(node += noted.moves[i]);
        return;
    }
    answer(path);
    memset(&noted, 0, sizeof noted);
    noted.length = (uint8_t)path->length;
    for (int i = 1; i < path->length; i++)
        noted.moves[i] = (int8_t)(node_of(path->spots[i]) - node_of(path->spots[i - 1]));
    mv_memo_note(memo, question, &noted, sizeof noted);
}

void mv_path_find(const mv_cells *cells, const mv_penalties *penalties, mv_spot goal, mv_path *path)
{
    mv_path_question question = {cells->here, goal, *penalties};
    const bool tall = cells->mario.mode != MV_SMALL;
    for (int column = 0; column < MV_VIEW_SIZE; column++)
        question.blocked[column] = (uint16_t)(cells->solid[column] | cells->solid[column] << tall);
    memcpy(question.floor, cells->floor, sizeof question.floor);
    memcpy(question.over_pit, cells->over_pit, sizeof question.over_pit);
    memcpy(question.enemies, cells->enemies, sizeof question.enemies);
    if (path->length > 0 && memcmp(&question, &path->question, sizeof question) == 0)
        return;
    path->question = question;
    if (cells->memo)
        recall_or_answer(path, cells->memo);
    else
        answer(path);
}
