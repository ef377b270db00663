#include "genome/rule_set.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "genome/decision.h"
#include "genome/keys.h"
#include "genome/operators.h"
#include "genome/rule_text.h"

/* A matching rule's rank is its specificity, earliness and action, a field each. The highest wins.
 */
enum { ACTION_BITS = 8, ROW_BITS = 10, LAST_ROW = (1 << ROW_BITS) - 1, LANES = 4 };
_Static_assert(MV_MAX_RULES < (int)LAST_ROW, "a rank has room for any row, and for none");

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/* Matching takes no branch, and a few rules at once. */
typedef struct compiled_rules {
    int32_t block_count, default_rank;
    struct {
        lanes named, values, ranks;
    } blocks[];
} compiled_rules;

typedef struct rule_set {
    const mv_vocabulary *vocabulary;
    void *workspace; /* after the rules */
    mv_situation situation;
    int32_t rank;
    alignas(max_align_t) char rules[];
} rule_set;

static int32_t rank_of(int specificity, int row, int action)
{
    return (specificity << ROW_BITS | (LAST_ROW - row)) << ACTION_BITS | (action + 1);
}

static int action_of(int32_t rank)
{
    return (rank & ((1 << ACTION_BITS) - 1)) - 1;
}

static int row_of(int32_t rank)
{
    const int row = LAST_ROW - (rank >> ACTION_BITS & LAST_ROW);
    return row == LAST_ROW ? MV_NO_RULE : row;
}

static size_t compiled_size(int rows)
{
    return offsetof(compiled_rules, blocks) +
           (size_t)((rows + LANES - 1) / LANES) * 3 * sizeof(lanes);
}

static void compile(const mv_genome *genome, void *compiled)
{
    const mv_vocabulary *vocabulary = genome->encoding->vocabulary;
    compiled_rules *rules = memset(compiled, 0, compiled_size(genome->rows));
    rules->block_count = (genome->rows + LANES - 1) / LANES;
    rules->default_rank = rank_of(0, LAST_ROW, vocabulary->default_action);
    for (int row = 0; row < genome->rows; row++) {
        const mv_gene *rule = genome->genes + mv_genome_size(genome->encoding, row);
        const mv_pattern pattern = mv_pattern_of(rule, vocabulary->condition_count);
        rules->blocks[row / LANES].named[row % LANES] = (int32_t)pattern.named;
        rules->blocks[row / LANES].values[row % LANES] = (int32_t)pattern.values;
        rules->blocks[row / LANES].ranks[row % LANES] =
            rank_of(pattern.specificity, row, rule[vocabulary->condition_count]);
    }
}

static int32_t best_rank(const compiled_rules *rules, mv_situation situation)
{
    lanes best = {0};
    for (int i = 0; i < rules->block_count; i++) {
        const lanes ranks =
            rules->blocks[i].ranks &
            ((rules->blocks[i].named & (int32_t)situation) == rules->blocks[i].values);
        best ^= (best ^ ranks) & (ranks > best);
    }
    int32_t rank = rules->default_rank;
    for (int i = 0; i < LANES; i++)
        rank = mv_max(rank, best[i]);
    return rank;
}

static int choose(const void *compiled, mv_situation situation)
{
    return action_of(best_rank(compiled, situation));
}

static mv_decision_parts parts(const mv_encoding *encoding, int rows)
{
    const mv_vocabulary *v = encoding->vocabulary;
    return (mv_decision_parts){
        v->memory_size, v->workspace_size, compiled_size(rows), compile, v->sense, choose, v->act};
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    rule_set *set = self;
    set->situation = set->vocabulary->sense(set->workspace, memory, seen);
    set->rank = best_rank((const compiled_rules *)set->rules, set->situation);
    return set->vocabulary->act(set->workspace, memory, seen, action_of(set->rank));
}

mv_pattern mv_pattern_of(const mv_gene *rule, int condition_count)
{
    mv_pattern pattern = {0};
    for (int i = 0; i < condition_count; i++) {
        const unsigned is_named = rule[i] != MV_DONT_CARE; /* no branch, as it is a toss-up */
        pattern.named |= mv_sensed(i, -is_named & (MV_MAX_VALUES - 1));
        pattern.values |= mv_sensed(i, -is_named & (unsigned)rule[i]);
        pattern.specificity += (int)is_named;
    }
    return pattern;
}

static mv_status make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    const mv_vocabulary *vocabulary = genome->encoding->vocabulary;
    rule_set *set =
        calloc(1, sizeof *set + compiled_size(genome->rows) + vocabulary->workspace_size);
    if (!set)
        return MV_NO_MEMORY(error);
    set->vocabulary = vocabulary;
    set->workspace = set->rules + compiled_size(genome->rows);
    compile(genome, set->rules);
    *agent = (mv_agent){decide, set, vocabulary->memory_size, .timeless = true};
    return MV_OK;
}

static void explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    const rule_set *set = self;
    trace->condition_count = set->vocabulary->condition_count;
    for (int i = 0; i < trace->condition_count; i++)
        trace->readings.of[i] = set->situation >> (2 * i) & (MV_MAX_VALUES - 1);
    trace->rule = row_of(set->rank);
    trace->action = action_of(set->rank);
    if (set->vocabulary->explain)
        set->vocabulary->explain(set->workspace, memory, &trace->route);
}

static const char *column_name(const mv_encoding *encoding, int column)
{
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    return column < vocabulary->condition_count ? vocabulary->conditions[column].name : "action";
}

static int value_count(const mv_encoding *encoding, int column)
{
    const mv_vocabulary *vocabulary = encoding->vocabulary;
    return column < vocabulary->condition_count
               ? mv_condition_value_count(&vocabulary->conditions[column])
               : vocabulary->action_count;
}

static const char *action_name(const mv_encoding *encoding, int action)
{
    const mv_action *actions = encoding->vocabulary->actions;
    return actions ? actions[action].name : mv_keys_name((mv_keys)action);
}

static unsigned uses(const mv_encoding *encoding)
{
    return MV_USES_RULES | MV_USES_DONT_CARE | (encoding->vocabulary->actions ? 0 : MV_USES_KEYS);
}

const mv_encoding_operations mv_rule_set_operations = {
    make, explain,        column_name, value_count, action_name, .parts = parts, &mv_rule_operators,
    uses, mv_rules_write, ".rules",
};

static bool read_rule(const mv_genome *genome, int row, mv_rule *rule)
{
    const int conditions = genome->encoding->vocabulary->condition_count;
    const mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, row);
    *rule = (mv_rule){.action = (uint8_t)genes[conditions]};
    for (int i = 0; i < conditions; i++)
        if (genes[i] != MV_DONT_CARE)
            rule->conditions[rule->condition_count++] =
                (mv_interval){(uint8_t)i, (uint8_t)genes[i], (uint8_t)genes[i]};
    return true;
}

/* The last rule is repeated to length, which changes nothing. */
static void write_rules(const mv_genome *genome, const mv_rule *rules, int count)
{
    const int conditions = genome->encoding->vocabulary->condition_count;
    memset(genome->genes, MV_DONT_CARE, mv_genome_size(genome->encoding, genome->rows));
    for (int row = 0; row < genome->rows; row++) {
        const mv_rule *rule = &rules[row < count ? row : count - 1];
        mv_gene *genes = genome->genes + mv_genome_size(genome->encoding, row);
        for (int i = 0; i < rule->condition_count; i++)
            genes[rule->conditions[i].sensor] = (mv_gene)rule->conditions[i].least;
        genes[conditions] = (mv_gene)rule->action;
    }
}

/* A set of keys mostly changes in one key. */
static int draw_action(const mv_encoding *encoding, int present, mv_keys allowed_keys,
                       const gsl_rng *rng)
{
    const mv_vocabulary *v = encoding->vocabulary;
    const bool changes_one_key =
        !v->actions && present != MV_DONT_CARE && mv_random_below(rng, 3) > 0;
    const int action = changes_one_key ? present ^ 1 << mv_random_below(rng, MV_KEY_COUNT)
                                       : mv_random_below(rng, v->action_count);
    return v->actions ? action : action & (int)allowed_keys;
}

const mv_rule_format mv_rule_set_format = {MV_MAX_CONDITIONS, read_rule, write_rules,
                                           .draw_action = draw_action};
