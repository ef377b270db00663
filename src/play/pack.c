#include "play/pack.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "play/loop.h"

enum { POLL_BITS = 9 };

/* Bit a + 1 for each action a. */
typedef uint64_t action_set;

/* What a branch's members do in a situation. An episode meets few, and again and again. */
typedef struct poll {
    uint64_t key; /* the branch's stamp and the situation */
    action_set actions;
} poll;

/* The members that share an episode. The largest party keeps it, so each fork is half as large at
 * most, and few are under way at once. */
typedef struct branch {
    mv_pack *pack;
    uint16_t *members;
    int count;
    uint64_t stamp; /* new whenever the members change */
    mv_episode episode;
    char *memories; /* one for each party */
} branch;

/* The members whose actions come to the same. */
typedef struct party {
    action_set actions;
    mv_keys keys;
    int64_t nodes;
    char *memory;
    int count;
} party;

struct mv_pack {
    const mv_encoding *encoding;
    int rows;
    mv_decision_parts parts;
    size_t memory_room;
    void *workspace;

    const mv_batch *batch;
    int count, capacity;
    char *compiled;

    int first_episode;
    mv_watch *watch;
    mv_outcome *outcomes;
    mv_effort *effort;
    mv_status status;
    mv_error *error;

    uint32_t stamps;
    poll polls[1 << POLL_BITS];
    uint16_t members[MV_LARGEST_PACK];
    uint8_t chosen[MV_LARGEST_PACK]; /* by member: its action's bit, while a branch parts */
    branch branches[MV_PACK_DEPTH + 1];
};

mv_pack *mv_pack_new(const mv_encoding *encoding, int rows)
{
    mv_pack *pack = calloc(1, sizeof *pack);
    if (!pack)
        return NULL;
    pack->encoding = encoding;
    pack->rows = rows;
    pack->parts = encoding->operations->parts(encoding, rows);
    pack->memory_room = (pack->parts.memory_size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    bool has_room = (pack->workspace = calloc(1, pack->parts.workspace_size + 1));
    for (branch *b = pack->branches; b <= pack->branches + MV_PACK_DEPTH; b++) {
        b->pack = pack;
        has_room &= (b->memories = malloc(MV_MOST_SHARED_ACTIONS * pack->memory_room)) != NULL;
    }
    if (has_room)
        return pack;
    mv_pack_free(pack);
    return NULL;
}

bool mv_pack_suits(const mv_pack *pack, const mv_encoding *encoding, int rows)
{
    return pack && pack->encoding == encoding && pack->rows == rows;
}

void mv_pack_free(mv_pack *pack)
{
    if (!pack)
        return;
    for (branch *b = pack->branches; b <= pack->branches + MV_PACK_DEPTH; b++) {
        mv_episode_free(&b->episode);
        free(b->memories);
    }
    free(pack->workspace);
    free(pack->compiled);
    free(pack);
}

static char *compiled_of(const mv_pack *pack, int member)
{
    return pack->compiled + (size_t)member * pack->parts.compiled_size;
}

mv_status mv_pack_enter(mv_pack *pack, const mv_batch *batch, int first, int count, mv_error *error)
{
    if (count > pack->capacity) {
        free(pack->compiled);
        pack->compiled = malloc((size_t)count * pack->parts.compiled_size);
        pack->capacity = pack->compiled ? count : 0;
    }
    if (!pack->compiled)
        return MV_NO_MEMORY(error);
    pack->batch = batch;
    pack->count = count;
    for (int member = 0; member < count; member++) {
        const mv_genome genome = mv_batch_genome(batch, first + member);
        pack->parts.compile(&genome, compiled_of(pack, member));
    }
    return MV_OK;
}

static void set_members(branch *b, uint16_t *members, int count)
{
    mv_pack *pack = b->pack;
    if (++pack->stamps == 0) {
        memset(pack->polls, 0, sizeof pack->polls);
        pack->stamps = 1;
    }
    b->members = members;
    b->count = count;
    b->stamp = (uint64_t)pack->stamps << 32;
}

MV_APART static action_set take_poll(const branch *b, mv_situation situation)
{
    mv_pack *pack = b->pack;
    action_set actions = 0;
    for (const uint16_t *member = b->members; member < b->members + b->count; member++) {
        pack->chosen[*member] =
            (uint8_t)(pack->parts.choose(compiled_of(pack, *member), situation) + 1);
        actions |= (action_set)1 << pack->chosen[*member];
    }
    return actions;
}

static int lowest_action(action_set actions)
{
    return __builtin_ctzll(actions) - 1;
}

/* Tries each action on a copy of the memory. Returns how many different things they come to. */
static int form_parties(const branch *b, action_set actions, party *parties)
{
    const mv_pack *pack = b->pack;
    const size_t size = pack->parts.memory_size;
    int count = 0;
    for (; actions; actions &= actions - 1) {
        party *tried = &parties[count], *alike = parties;
        *tried = (party){.nodes = b->episode.tally.nodes,
                         .memory = b->memories + (size_t)count * pack->memory_room};
        memcpy(tried->memory, b->episode.memory, size);
        const mv_observation seen = {b->episode.world, NULL, &tried->nodes, b->episode.memo};
        tried->keys =
            pack->parts.act(pack->workspace, tried->memory, &seen, lowest_action(actions));
        while (alike < tried && (alike->keys != tried->keys || alike->nodes != tried->nodes ||
                                 memcmp(alike->memory, tried->memory, size) != 0))
            alike++;
        alike->actions |= actions & -actions;
        count += alike == tried;
    }
    return count;
}

/* Moves the party's members to the front, and returns how many they are. */
static int gather(const mv_pack *pack, const party *p, uint16_t *members, int count)
{
    int gathered = 0;
    for (int i = 0; i < count; i++) {
        const uint16_t member = members[i];
        if (p->actions >> pack->chosen[member] & 1) {
            members[i] = members[gathered];
            members[gathered++] = member;
        }
    }
    return gathered;
}

static bool play_on(branch *b);

static mv_status finish(branch *b, int steps_shared)
{
    const mv_pack *pack = b->pack;
    mv_episode *episode = &b->episode;
    if (!play_on(b))
        return MV_STOP(pack->error, "stopped");
    MV_TRY(pack->status);
    mv_outcome outcome;
    MV_TRY(mv_episode_outcome(episode, &outcome, pack->error));
    for (const uint16_t *member = b->members; member < b->members + b->count; member++) {
        const size_t index = mv_batch_outcome_index(pack->batch, pack->first_episode + *member);
        pack->outcomes[index] = outcome;
        if (episode->is_tallied)
            pack->effort->behaviours[index] = mv_episode_behaviour(episode);
    }
    const int simulated = episode->steps - episode->steps_skipped - steps_shared;
    pack->effort->steps_simulated += simulated;
    pack->effort->steps_skipped += (int64_t)b->count * episode->steps - simulated;
    return MV_OK;
}

static mv_status play_apart(branch *shared, const party *p, uint16_t *members)
{
    branch *own = shared + 1;

    set_members(own, members, p->count);
    MV_TRY(mv_episode_fork(&own->episode, &shared->episode, &shared->episode.agent, p->memory,
                           p->nodes, own->pack->error));
    mv_episode_advance(&own->episode, p->keys);
    return finish(own, shared->episode.steps);
}

/* All parties but the largest play their episodes out. Returns that one. */
static const party *part_ways(branch *b, mv_situation situation, party *parties, int count)
{
    mv_pack *pack = b->pack;
    take_poll(b, situation);
    const party *largest = parties;
    for (int i = 0, gathered = 0; i < count; gathered += parties[i++].count) {
        parties[i].count = gather(pack, &parties[i], b->members + gathered, b->count - gathered);
        largest = parties[i].count > largest->count ? &parties[i] : largest;
    }
    uint16_t *members = b->members, *staying = members;
    for (const party *p = parties; p < parties + count; members += p++->count) {
        if (p == largest)
            staying = members;
        else if (pack->status == MV_OK)
            pack->status = play_apart(b, p, members);
    }
    set_members(b, staying, largest->count);
    return largest;
}

MV_APART static mv_keys settle(branch *b, mv_situation situation, action_set actions)
{
    party parties[MV_MOST_SHARED_ACTIONS];
    const int count = form_parties(b, actions, parties);
    const party *staying = count > 1 ? part_ways(b, situation, parties, count) : parties;
    memcpy(b->episode.memory, staying->memory, b->pack->parts.memory_size);
    b->episode.tally.nodes = staying->nodes;
    return staying->keys;
}

MV_INLINE mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    branch *b = self;
    mv_pack *pack = b->pack;
    const mv_situation situation = pack->parts.sense(pack->workspace, memory, seen);
    poll *known = &pack->polls[situation * 0x9E3779B1U >> (32 - POLL_BITS)];
    if (MV_RARELY(known->key != (b->stamp | situation)))
        *known = (poll){b->stamp | situation, take_poll(b, situation)};
    if (MV_RARELY(known->actions & (known->actions - 1)))
        return settle(b, situation, known->actions);
    return pack->parts.act(pack->workspace, memory, seen, lowest_action(known->actions));
}

MV_FLAT static bool play_on(branch *b)
{
    return mv_episode_loop(&b->episode, decide, b, b->pack->batch->task.shortcuts & MV_SKIP_CYCLES,
                           b->pack->watch, NULL, NULL);
}

mv_status mv_pack_play(mv_pack *pack, const mv_world *start, int first_episode, mv_memo *memo,
                       mv_watch *watch, mv_outcome *outcomes, mv_effort *effort, mv_error *error)
{
    pack->first_episode = first_episode;
    pack->watch = watch;
    pack->outcomes = outcomes;
    pack->effort = effort;
    pack->status = MV_OK;
    pack->error = error;
    for (int member = 0; member < pack->count; member++)
        pack->members[member] = (uint16_t)member;

    branch *root = pack->branches;
    const mv_agent agent = {.memory_size = pack->parts.memory_size, .timeless = true};
    const int together = pack->batch->task.shortcuts & MV_SKIP_DUPLICATES ? pack->count : 1;
    for (int first = 0; first < pack->count; first += together) {
        set_members(root, pack->members + first, together);
        MV_TRY(mv_episode_begin(&root->episode, start, &agent, error));
        root->episode.is_tallied = effort->behaviours;
        root->episode.memo = memo;
        MV_TRY(finish(root, 0));
    }
    return MV_OK;
}
