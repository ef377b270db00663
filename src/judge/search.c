#include "judge/search.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "judge/branching.h"

enum {
    L = MV_KEY_LEFT,
    R = MV_KEY_RIGHT,
    D = MV_KEY_DOWN,
    J = MV_KEY_JUMP,
    S = MV_KEY_SPEED,
    COST_OF_STEP = 16,
    COST_OF_JUMP = 24,   /* so that he seldom jumps for nothing */
    ACTORS_PER_NODE = 6, /* that take as long to move as Mario and the search do */
    BYTES_PER_NODE = 64, /* of the budget: the room for the states that are kept */
    NEAR = 64,           /* pixels */
    RUNNING_MOVES = 2,
    COST_OF_BRAKING = 96, /* by which the moves after the running ones wait */
    LEAD_BITS = 20,
    CROWD_SLOTS = 1 << 15,
};

static const uint8_t moves[] = {R | S, R | S | J, L | S, L | S | J, 0, J, R, R | J, D, D | J};

typedef struct pass_plan {
    int share;        /* of what is left of the budget, in percent */
    int steps;        /* for which a move is held */
    int move_count;   /* the first so many */
    float grain;      /* pixels within which places count as one */
    float least_lead; /* pixels by which a state must be ahead of those that it merges with */
    int crowding;  /* the cost of each earlier node in the same cell, which drives him out of dead
                      ends */
    bool is_timed; /* near an actor, states at different times stay apart, so that he can wait */
} pass_plan;

static const pass_plan passes[MV_SEARCH_PASSES] = {
    {10, 2, 6, 8, 1000, 2, false},
    {30, 2, 6, 8, 1, 16, false},
    {60, 2, MV_COUNT(moves), 4, 4, 16, true},
    {100, 1, MV_COUNT(moves), 4, 1, 4, false},
};

/* In the pool, each is followed by as much of its state as is in use. */
typedef struct node {
    uint32_t parent; /* its place in the pool, in words */
    int32_t version; /* of the terrain */
    int32_t cost, key_count;
    uint16_t keys; /* held since the parent */
    bool has_run;  /* the running moves have been tried from it */
} node;

typedef struct searcher {
    const pass_plan *pass;
    mv_attempt *attempt;
    mv_branching *terrain;
    uint32_t *pool;
    size_t pool_used, pool_room;
    uint64_t *queue; /* a heap of priorities, each with a node's place in its low half */
    size_t queued;
    uint64_t *seen; /* a hash table of the merged states, in which 0 is a free slot */
    size_t seen_count, seen_room;
    uint32_t best;
    bool has_best;
    uint16_t crowds[CROWD_SLOTS];
} searcher;

static node *node_at(const searcher *s, size_t place)
{
    return (node *)(s->pool + place);
}

static mv_state *state_of(node *n)
{
    return (mv_state *)(n + 1);
}

static void push(searcher *s, uint64_t entry)
{
    size_t i = s->queued++;
    for (; i > 0 && s->queue[(i - 1) / 2] > entry; i = (i - 1) / 2)
        s->queue[i] = s->queue[(i - 1) / 2];
    s->queue[i] = entry;
}

static uint64_t pop(searcher *s)
{
    const uint64_t first = s->queue[0], last = s->queue[--s->queued];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < s->queued; i = child) {
        child += child + 1 < s->queued && s->queue[child + 1] < s->queue[child];
        if (last <= s->queue[child])
            break;
        s->queue[i] = s->queue[child];
    }
    s->queue[i] = last;
    return first;
}

static uint64_t *slot_for(uint64_t *table, size_t room, uint64_t key)
{
    size_t i = (key >> LEAD_BITS) & (room - 1);
    while (table[i] && (table[i] ^ key) >> LEAD_BITS)
        i = (i + 1) & (room - 1);
    return &table[i];
}

/* For the children of one more node. The queue holds no more than have been seen. */
static bool make_room(searcher *s)
{
    if (2 * (s->seen_count + MV_COUNT(moves)) <= s->seen_room)
        return true;
    const size_t room = s->seen_room ? 4 * s->seen_room : 4096;
    uint64_t *seen = calloc(room, sizeof *seen),
             *queue = realloc(s->queue, room / 2 * sizeof *queue);
    s->queue = queue ? queue : s->queue;
    for (size_t i = 0; seen && i < s->seen_room; i++)
        if (s->seen[i])
            *slot_for(seen, room, s->seen[i]) = s->seen[i];
    free(s->seen);
    s->seen = seen;
    s->seen_room = room;
    return seen && queue;
}

static uint64_t rounded(float value, float grain)
{
    return (uint64_t)(int64_t)(value / grain + 4096.5F);
}

/* Where the nearest actor is, roughly; 0 if none is near. */
static uint64_t company_of(const mv_state *state)
{
    const mv_actor *nearest = NULL;
    float least = NEAR;
    for (const mv_actor *a = state->actors; a < state->actors + state->actor_count; a++) {
        const float distance = fabsf(a->body.x - state->mario.body.x);
        if (distance < least) {
            least = distance;
            nearest = a;
        }
    }
    if (!nearest)
        return 0;
    const uint64_t wait = nearest->kind == MV_PLANT ? nearest->counter / 2 : 0;
    return rounded(nearest->body.x, 4) << 32 | rounded(nearest->body.y, 4) << 16 | wait << 8 |
           (uint64_t)nearest->kind << 1 | (nearest->facing > 0);
}

/* Speed is worth the way that he would coast. */
static float lead_of(const mv_body *body)
{
    return body->x + 6 * body->vx;
}

/* Its low bits tell how far ahead it is. Of states that merge, one that is ahead of the others is
 * still kept, since the longest jumps need the best of them. */
static uint64_t merged_key(const searcher *s, node *n)
{
    const mv_state *state = state_of(n);
    const mv_mario *m = &state->mario;
    const float grain = s->pass->grain;
    const uint64_t motion = rounded(m->body.x, grain) << 44 ^ rounded(m->body.y, grain) << 30 ^
                            rounded(m->body.vx, grain / 4) << 15 ^
                            (m->on_ground ? 0 : rounded(m->body.vy, grain));
    const uint64_t posture = (uint64_t)mv_branching_shape(s->terrain, n->version) << 32 |
                             (uint64_t)(uint8_t)m->jump << 8 | (uint64_t)m->mode << 4 |
                             (uint64_t)m->ducking << 3 | (uint64_t)m->sliding << 2 |
                             (uint64_t)m->may_jump << 1 | m->on_ground;
    const uint64_t key = mv_hash_word(mv_hash_word(0, motion), posture);
    const uint64_t lead = rounded(lead_of(&m->body), s->pass->least_lead) & ((1U << LEAD_BITS) - 1);
    const uint64_t hash = s->pass->is_timed ? mv_hash_word(key, company_of(state)) : key;
    return UINT64_C(1) << 63 | hash << LEAD_BITS | lead;
}

/* The steps so far, and twice those that are left at top speed. */
static uint64_t priority_of(searcher *s, node *n)
{
    const mv_state *state = state_of(n);
    const mv_body *body = &state->mario.body;
    const float left = (float)((state->exit_x + 8) * MV_CELL) - lead_of(body);
    const uint64_t cell = (uint64_t)mv_cell_of(body->x) << 16 | rounded(body->y, MV_CELL);
    uint16_t *crowd = &s->crowds[mv_hash_word(state->mario.mode, cell) % CROWD_SLOTS];
    *crowd += *crowd < UINT16_MAX;
    const int estimate = (int)(left * (2 * COST_OF_STEP / 10.9F));
    return (uint64_t)mv_max(n->cost + estimate + *crowd * s->pass->crowding, 0);
}

/* Keeps the node at the end of the pool, unless he has lost or has been in such a state. */
static void consider(searcher *s, node *n)
{
    const mv_state *state = state_of(n);
    mv_attempt *attempt = s->attempt;
    const bool wins = state->phase == MV_ENDED && state->ending == MV_WON;
    if (!wins && state->phase != MV_RUNNING)
        return;
    const uint64_t key = merged_key(s, n);
    uint64_t *slot = slot_for(s->seen, s->seen_room, key);
    if (*slot >= key && !wins)
        return;
    *slot = key;
    s->seen_count++;
    if (wins || state->mario.body.x > attempt->furthest) {
        attempt->furthest = state->mario.body.x;
        attempt->is_won = wins;
        s->best = (uint32_t)s->pool_used;
        s->has_best = true;
    }
    push(s, priority_of(s, n) << 32 | s->pool_used);
    s->pool_used += (sizeof *n + mv_state_size(state)) / sizeof *s->pool;
}

static void try_move(searcher *s, uint32_t place, mv_keys keys)
{
    node *parent = node_at(s, place), *n = node_at(s, s->pool_used);
    mv_state *state = state_of(n);
    memcpy(n, parent, sizeof *n + mv_state_size(state_of(parent)));
    n->parent = place;
    n->keys = keys;
    n->has_run = false;
    n->cost +=
        s->pass->steps * COST_OF_STEP + (state->mario.may_jump && (keys & J) ? COST_OF_JUMP : 0);
    s->attempt->nodes++;
    s->attempt->spent += 1 + state->actor_count / ACTORS_PER_NODE;
    for (int step = 0;
         (step < s->pass->steps || state->framework.pause > 0) && state->phase == MV_RUNNING;
         step++) {
        n->version = mv_branching_step(s->terrain, n->version, state, keys);
        if (n->version == MV_NO_VERSION || n->key_count++ == s->attempt->most_keys)
            return;
    }
    consider(s, n);
}

/* Running on is nearly always best. So the other moves wait in the queue, and most never come up.
 */
static void expand(searcher *s, uint64_t entry, int limit)
{
    const uint32_t place = (uint32_t)entry;
    node *n = node_at(s, place);
    const int first = n->has_run ? RUNNING_MOVES : 0,
              end = n->has_run ? s->pass->move_count : RUNNING_MOVES;
    if (!n->has_run)
        push(s, entry + ((uint64_t)COST_OF_BRAKING << 32));
    n->has_run = true;
    const mv_mario *mario = &state_of(n)->mario;
    /* A jump key that does nothing now would only keep him from jumping when he lands. */
    const mv_keys idle =
        (mario->may_jump || mario->jump > 0 ? 0 : J) | (mario->mode == MV_SMALL ? D : 0);
    for (int i = first; i < end && !s->attempt->is_won && s->attempt->spent < limit; i++)
        if (!(moves[i] & idle))
            try_move(s, place, moves[i]);
}

static void keep_best_keys(const searcher *s)
{
    const node *n = node_at(s, s->best);
    s->attempt->key_count = n->key_count;
    for (const node *parent; n != node_at(s, 0); n = parent) {
        parent = node_at(s, n->parent);
        memset(s->attempt->keys + parent->key_count, n->keys,
               (size_t)(n->key_count - parent->key_count));
    }
}

static mv_status search(searcher *s, const mv_world *start, int limit, mv_watch *watch,
                        mv_error *error)
{
    node *root = node_at(s, 0);
    *root = (node){0};
    memcpy(state_of(root), &start->state, mv_state_size(&start->state));
    root->version = mv_branching_step(s->terrain, MV_FIRST_VERSION, state_of(root), 0);
    consider(s, root);
    while (s->queued > 0 && !s->attempt->is_won && s->attempt->spent < limit &&
           s->pool_used < s->pool_room) {
        if (mv_watch_stops(watch))
            return MV_STOP(error, "stopped");
        if (!make_room(s))
            return MV_NO_MEMORY(error);
        expand(s, pop(s), limit);
    }
    if (s->has_best)
        keep_best_keys(s);
    return MV_OK;
}

mv_status mv_search_pass(const mv_world *start, int pass, int budget, mv_attempt *attempt,
                         mv_watch *watch, mv_error *error)
{
    searcher *s = calloc(1, sizeof *s);
    if (!s)
        return MV_NO_MEMORY(error);
    s->pass = &passes[pass];
    s->attempt = attempt;
    /* With slack for the children of the node that fills it. */
    const size_t slack = (MV_COUNT(moves) + 1) * (sizeof(node) + sizeof(mv_state));
    s->pool_room = ((size_t)budget * BYTES_PER_NODE + slack) / sizeof *s->pool;
    s->pool = malloc(s->pool_room * sizeof *s->pool + slack);
    s->terrain = mv_branching_new(start);
    const int limit =
        attempt->spent + (int)((int64_t)(budget - attempt->spent) * s->pass->share / 100);
    const mv_status status = s->pool && s->terrain && make_room(s)
                                 ? search(s, start, limit, watch, error)
                                 : MV_NO_MEMORY(error);
    mv_branching_free(s->terrain);
    free(s->pool);
    free(s->queue);
    free(s->seen);
    free(s);
    return status;
}
