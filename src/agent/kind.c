#include "agent/kind.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "agent/rule_text.h"
#include "agent/table.h"
#include "base/text.h"

extern const mv_agent_kind mv_agent_v1, mv_agent_v2, mv_agent_v3, mv_agent_astar;

const mv_agent_kind *const mv_agent_kinds[] = {&mv_agent_v1,    &mv_agent_v2,    &mv_agent_v3,
                                               &mv_agent_table, &mv_agent_astar, NULL};

const mv_agent_kind *mv_agent_kind_named(const char *name)
{
    const mv_agent_kind *const *kind = mv_agent_kinds;
    while (*kind && !mv_text_same((*kind)->name, name))
        kind++;
    return *kind;
}

bool mv_genome_is_valid(const mv_genome *genome)
{
    const mv_agent_kind *kind = genome->kind;
    if (kind->fixed_rows && genome->rows != kind->fixed_rows)
        return false;
    for (int column = 0; column < kind->columns; column++) {
        const int least = column == kind->columns - 1 ? 0 : MV_DONT_CARE;
        const int count = kind->operations->value_count(kind, column);
        for (int row = 0; row < genome->rows; row++) {
            const mv_gene gene = genome->genes[row * kind->columns + column];
            if (gene < least || gene >= count)
                return false;
        }
    }
    return true;
}

void mv_genome_free(mv_genome *genome)
{
    free(genome->genes);
    genome->genes = NULL;
}

static const mv_agent_kind *built_in_kind(const char *name)
{
    static const char prefix[] = "hand-";
    const bool hand_coded = strncasecmp(name, prefix, strlen(prefix)) == 0;
    const mv_agent_kind *kind = mv_agent_kind_named(hand_coded ? name + strlen(prefix) : name);
    return kind && (hand_coded ? kind->vocabulary != NULL : kind->columns == 0) ? kind : NULL;
}

bool mv_genome_is_built_in(const char *name)
{
    return built_in_kind(name) != NULL;
}

mv_status mv_genome_built_in(const char *name, mv_genome *genome, mv_error *error)
{
    *genome = (mv_genome){.kind = built_in_kind(name)};
    if (!genome->kind)
        return MV_REFUSE(error, "no built-in agent is called '%s'", name);
    if (!genome->kind->vocabulary)
        return MV_OK;
    char *text = strdup(genome->kind->vocabulary->hand_coded);
    const mv_status status = text ? mv_rules_read(text, name, genome, error) : MV_NO_MEMORY(error);
    free(text);
    return status;
}

mv_status mv_genome_load(const char *path, mv_genome *genome, mv_error *error)
{
    char *text;
    MV_TRY(mv_text_load(path, &text, error));
    const mv_status status = mv_text_ends_with(path, ".table")
                                 ? mv_table_read(text, path, genome, error)
                                 : mv_rules_read(text, path, genome, error);
    free(text);
    return status;
}

mv_status mv_agent_make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    return genome->kind->operations->make(genome, agent, error);
}

void mv_agent_free(mv_agent *agent)
{
    free(agent->self);
    agent->self = NULL;
}

void mv_agent_explain(const mv_agent_kind *kind, const mv_agent *agent, const void *memory,
                      mv_insight *insight)
{
    *insight = (mv_insight){.rule = MV_NO_RULE, .action = MV_DONT_CARE};
    kind->operations->explain(agent->self, memory, insight);
}
