#include "search/race/standings.h"

#include <math.h>
#include <stdlib.h>

#include "base/util.h"

enum { FEWEST_KEPT = 8 };
/* Leads, in standard errors. A false winner is mostly harmless, and is soon deleted for its size.
 */
static const double lead_to_win_early = 3.5, lead_to_win = 1.8, lead_to_win_by_shrinking = 0.5;
static const double lead_to_stay = -0.5, lead_to_outlast_a_winner = 0.5;

static int by_edit(const void *left, const void *right)
{
    const mv_edit *a = &((const mv_candidate *)left)->edit,
                  *b = &((const mv_candidate *)right)->edit;
    if (a->removes != b->removes)
        return a->removes - b->removes;
    return a->inserts_at != b->inserts_at ? a->inserts_at - b->inserts_at
                                          : memcmp(&a->rule, &b->rule, sizeof a->rule);
}

static bool changes_nothing(const mv_editor *incumbent, const mv_edit *edit)
{
    return edit->removes != MV_NOWHERE &&
           (edit->inserts_at == edit->removes || edit->inserts_at == edit->removes + 1) &&
           mv_rule_equals(&edit->rule, &incumbent->rules[edit->removes]);
}

void mv_standings_tidy(mv_standings *standings)
{
    mv_standings *s = standings;
    qsort(s->of, (size_t)s->count, sizeof *s->of, by_edit);
    const mv_candidate *end = s->of + s->count;
    s->count = 0;
    for (const mv_candidate *c = s->of; c < end; c++)
        if (mv_edit_fits(&s->incumbent, &c->edit) && !changes_nothing(&s->incumbent, &c->edit) &&
            (s->count == 0 || by_edit(c, &s->of[s->count - 1]) != 0))
            s->of[s->count++] = *c;
}

/* One loss's worth of doubt keeps a few lucky episodes from counting as proof. */
static double lead_of(const mv_standings *s, const mv_candidate *c)
{
    const double doubt = c->squares + s->cost_of_loss * s->cost_of_loss;
    return doubt > 0 ? c->sum / sqrt(doubt) : c->sum;
}

/* Among equal leads, one that has made a difference has more to offer than one that never acts. */
static double hope_of(const mv_standings *s, const mv_candidate *c)
{
    return sqrt(c->squares / (c->squares + 4 * s->cost_of_loss * s->cost_of_loss + 1)) / 2;
}

static int by_rank(const void *left, const void *right)
{
    const mv_candidate *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank ? -1 : 1) : a->number - b->number;
}

/* Of those that are far enough ahead, the one that has gained most. */
static const mv_candidate *find_winner(const mv_standings *s, mv_round_kind kind)
{
    const mv_candidate *winner = NULL;
    for (const mv_candidate *c = s->of; c < s->of + s->count; c++) {
        const double needed = kind == MV_EXACT_ROUND   ? 0
                              : kind == MV_EARLY_ROUND ? lead_to_win_early
                              : mv_edit_growth(&s->incumbent, &c->edit) < 0
                                  ? lead_to_win_by_shrinking
                                  : lead_to_win;
        if (lead_of(s, c) > needed && (!winner || c->sum > winner->sum))
            winner = c;
    }
    return winner;
}

/* The others may mend the same fault, so they must prove themselves anew. */
static void adopt(mv_standings *s, const mv_candidate *winner)
{
    const mv_edit made = winner->edit;
    s->incumbent.count = mv_edit_apply(&made, s->rules, s->incumbent.count, s->rules);
    const mv_candidate *end = s->of + s->count;
    s->count = 0;
    for (const mv_candidate *c = s->of; c < end; c++) {
        mv_candidate anew = {c->edit, .credit = c->rank / 2, .rank = c->rank};
        if (c != winner && c->rank > lead_to_outlast_a_winner &&
            mv_edit_follow(&anew.edit, &made) && mv_edit_fits(&s->incumbent, &anew.edit))
            s->of[s->count++] = anew;
    }
}

mv_verdict mv_standings_judge(mv_standings *standings, mv_round_kind kind, double size_price)
{
    mv_standings *s = standings;
    for (int i = 0; i < s->count; i++) {
        mv_candidate *c = &s->of[i];
        c->sum -= size_price * mv_edit_growth(&s->incumbent, &c->edit);
        c->rank = lead_of(s, c) + c->credit + hope_of(s, c);
        c->number = i;
    }
    qsort(s->of, (size_t)s->count, sizeof *s->of, by_rank);
    const int room = mv_max(s->count / 2, FEWEST_KEPT);
    const mv_candidate *winner = find_winner(s, kind);
    const mv_verdict verdict =
        !winner ? MV_NO_WINNER
        : mv_edit_growth(&s->incumbent, &winner->edit) < 0 && lead_of(s, winner) < lead_to_win
            ? MV_TIDIER
            : MV_GAIN;
    if (winner)
        adopt(s, winner);
    s->count = winner || kind == MV_EARLY_ROUND ? mv_min(s->count, room) : 0;
    while (s->count > 0 && s->of[s->count - 1].rank < lead_to_stay)
        s->count--;
    return verdict;
}
