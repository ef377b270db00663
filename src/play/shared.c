#include "play/shared.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "play/loop.h"

enum { CHOICE_BITS = 9 };

/* Bit a + 1 for each action a. */
typedef uint64_t action_set;

/* What a branch's members do in a situation. An episode meets few, and again and again. */
typedef struct choices {
    uint64_t key; /* the branch's stamp and the situation */
    action_set actions;
} choices;

/* The members that share an episode. The largest subgroup keeps it, so each fork is half as large
 * at most, and few are under way at once. */
typedef struct branch {
    mv_group *group;
    uint16_t *members;
    int count;
    uint64_t stamp; /* new whenever the members change */
    mv_episode episode;
    char *memories; /* one for each subgroup */
} branch;

/* The members whose actions come to the same. */
typedef struct subgroup {
    action_set actions;
    mv_keys keys;
    int64_t nodes;
    char *memory;
    int count;
} subgroup;

struct mv_group {
    const mv_encoding *encoding;
    int rows;
    mv_decision_parts parts;
    size_t memory_room;
    void *workspace;

    int count, capacity;
    char *compiled;

    mv_group_setting setting;
    mv_episode_results results;
    mv_status status;
    mv_error *error;

    uint32_t stamps;
    choices known[1 << CHOICE_BITS];
    uint16_t members[MV_LARGEST_GROUP];
    uint8_t chosen[MV_LARGEST_GROUP]; /* by member: its action's bit, while a branch parts */
    branch branches[MV_GROUP_DEPTH + 1];
};

mv_group *mv_group_new(const mv_encoding *encoding, int rows)
{
    mv_group *group = calloc(1, sizeof *group);
    if (!group)
        return NULL;
    group->encoding = encoding;
    group->rows = rows;
    group->parts = encoding->operations->parts(encoding, rows);
    group->memory_room = (group->parts.memory_size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    bool has_room = (group->workspace = calloc(1, group->parts.workspace_size + 1));
    for (branch *b = group->branches; b <= group->branches + MV_GROUP_DEPTH; b++) {
        b->group = group;
        has_room &= (b->memories = malloc(MV_MOST_SHARED_ACTIONS * group->memory_room)) != NULL;
    }
    if (has_room)
        return group;
    mv_group_free(group);
    return NULL;
}

bool mv_group_suits(const mv_group *group, const mv_encoding *encoding, int rows)
{
    return group && group->encoding == encoding && group->rows == rows;
}

void mv_group_free(mv_group *group)
{
    if (!group)
        return;
    for (branch *b = group->branches; b <= group->branches + MV_GROUP_DEPTH; b++) {
        mv_episode_free(&b->episode);
        free(b->memories);
    }
    free(group->workspace);
    free(group->compiled);
    free(group);
}

static char *compiled_of(const mv_group *group, int member)
{
    return group->compiled + (size_t)member * group->parts.compiled_size;
}

mv_status mv_group_enter(mv_group *group, const mv_batch *batch, int first, int count,
                         mv_error *error)
{
    if (count > group->capacity) {
        free(group->compiled);
        group->compiled = malloc((size_t)count * group->parts.compiled_size);
        group->capacity = group->compiled ? count : 0;
    }
    if (!group->compiled)
        return MV_NO_MEMORY(error);
    group->count = count;
    for (int member = 0; member < count; member++) {
        const mv_genome genome = mv_batch_genome(batch, first + member);
        group->parts.compile(&genome, compiled_of(group, member));
    }
    return MV_OK;
}

static void set_members(branch *b, uint16_t *members, int count)
{
    mv_group *group = b->group;
    if (++group->stamps == 0) {
        memset(group->known, 0, sizeof group->known);
        group->stamps = 1;
    }
    b->members = members;
    b->count = count;
    b->stamp = (uint64_t)group->stamps << 32;
}

MV_APART static action_set choose_actions(const branch *b, mv_situation situation)
{
    mv_group *group = b->group;
    action_set actions = 0;
    for (const uint16_t *member = b->members; member < b->members + b->count; member++) {
        group->chosen[*member] =
            (uint8_t)(group->parts.choose(compiled_of(group, *member), situation) + 1);
        actions |= (action_set)1 << group->chosen[*member];
    }
    return actions;
}

static int lowest_action(action_set actions)
{
    return __builtin_ctzll(actions) - 1;
}

/* Tries each action on a copy of the memory. Returns how many different things they come to. */
static int form_subgroups(const branch *b, action_set actions, subgroup *subgroups)
{
    const mv_group *group = b->group;
    const size_t size = group->parts.memory_size;
    int count = 0;
    for (; actions; actions &= actions - 1) {
        subgroup *tried = &subgroups[count], *alike = subgroups;
        *tried = (subgroup){.nodes = b->episode.tally.nodes,
                            .memory = b->memories + (size_t)count * group->memory_room};
        memcpy(tried->memory, b->episode.memory, size);
        const mv_observation seen = {b->episode.world, NULL, &tried->nodes, b->episode.memo};
        tried->keys =
            group->parts.act(group->workspace, tried->memory, &seen, lowest_action(actions));
        while (alike < tried && (alike->keys != tried->keys || alike->nodes != tried->nodes ||
                                 memcmp(alike->memory, tried->memory, size) != 0))
            alike++;
        alike->actions |= actions & -actions;
        count += alike == tried;
    }
    return count;
}

/* Moves the subgroup's members to the front, and returns how many they are. */
static int gather(const mv_group *group, const subgroup *p, uint16_t *members, int count)
{
    int gathered = 0;
    for (int i = 0; i < count; i++) {
        const uint16_t member = members[i];
        if (p->actions >> group->chosen[member] & 1) {
            members[i] = members[gathered];
            members[gathered++] = member;
        }
    }
    return gathered;
}

static bool play_on(branch *b);

static mv_status finish(branch *b, int steps_shared)
{
    const mv_group *group = b->group;
    mv_episode *episode = &b->episode;
    if (!play_on(b))
        return MV_STOP(group->error, "stopped");
    MV_TRY(group->status);
    mv_outcome outcome;
    MV_TRY(mv_episode_outcome(episode, &outcome, group->error));
    for (const uint16_t *member = b->members; member < b->members + b->count; member++) {
        group->results.outcomes[*member] = outcome;
        if (episode->is_tallied)
            group->results.behaviours[*member] = mv_episode_behaviour(episode);
    }
    const int simulated = episode->steps - episode->steps_skipped - steps_shared;
    group->setting.sums[MV_STEPS_SIMULATED] += simulated;
    group->setting.sums[MV_STEPS_SKIPPED] += (int64_t)b->count * episode->steps - simulated;
    return MV_OK;
}

static mv_status play_apart(branch *shared, const subgroup *p, uint16_t *members)
{
    branch *own = shared + 1;

    set_members(own, members, p->count);
    MV_TRY(mv_episode_fork(&own->episode, &shared->episode, &shared->episode.agent, p->memory,
                           p->nodes, own->group->error));
    mv_episode_advance(&own->episode, p->keys);
    return finish(own, shared->episode.steps);
}

/* All subgroups but the largest play their episodes out. Returns that one. */
static const subgroup *part_ways(branch *b, mv_situation situation, subgroup *subgroups, int count)
{
    mv_group *group = b->group;
    choose_actions(b, situation);
    const subgroup *largest = subgroups;
    for (int i = 0, gathered = 0; i < count; gathered += subgroups[i++].count) {
        subgroups[i].count =
            gather(group, &subgroups[i], b->members + gathered, b->count - gathered);
        largest = subgroups[i].count > largest->count ? &subgroups[i] : largest;
    }
    uint16_t *members = b->members, *staying = members;
    for (const subgroup *p = subgroups; p < subgroups + count; members += p++->count) {
        if (p == largest)
            staying = members;
        else if (group->status == MV_OK)
            group->status = play_apart(b, p, members);
    }
    set_members(b, staying, largest->count);
    return largest;
}

MV_APART static mv_keys settle(branch *b, mv_situation situation, action_set actions)
{
    subgroup subgroups[MV_MOST_SHARED_ACTIONS];
    const int count = form_subgroups(b, actions, subgroups);
    const subgroup *staying = count > 1 ? part_ways(b, situation, subgroups, count) : subgroups;
    memcpy(b->episode.memory, staying->memory, b->group->parts.memory_size);
    b->episode.tally.nodes = staying->nodes;
    return staying->keys;
}

MV_INLINE mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    branch *b = self;
    mv_group *group = b->group;
    const mv_situation situation = group->parts.sense(group->workspace, memory, seen);
    choices *known = &group->known[situation * 0x9E3779B1U >> (32 - CHOICE_BITS)];
    if (MV_RARELY(known->key != (b->stamp | situation)))
        *known = (choices){b->stamp | situation, choose_actions(b, situation)};
    if (MV_RARELY(known->actions & (known->actions - 1)))
        return settle(b, situation, known->actions);
    return group->parts.act(group->workspace, memory, seen, lowest_action(known->actions));
}

MV_FLAT static bool play_on(branch *b)
{
    return mv_episode_loop(&b->episode, decide, b, b->group->setting.shortcuts & MV_SKIP_CYCLES,
                           b->group->setting.watch, NULL, NULL);
}

mv_status mv_group_play(mv_group *group, mv_group_setting setting, const mv_world *start,
                        mv_episode_results results, mv_error *error)
{
    group->setting = setting;
    group->results = results;
    group->status = MV_OK;
    group->error = error;
    for (int member = 0; member < group->count; member++)
        group->members[member] = (uint16_t)member;

    branch *root = group->branches;
    const mv_agent agent = {.memory_size = group->parts.memory_size, .timeless = true};
    const int together = setting.shortcuts & MV_SKIP_DUPLICATES ? group->count : 1;
    for (int first = 0; first < group->count; first += together) {
        set_members(root, group->members + first, together);
        MV_TRY(mv_episode_begin(&root->episode, start, &agent, error));
        root->episode.is_tallied = results.behaviours;
        root->episode.memo = setting.memo;
        MV_TRY(finish(root, 0));
    }
    return MV_OK;
}
