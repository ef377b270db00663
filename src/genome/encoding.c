#include "genome/encoding.h"

#include <stdlib.h>

mv_status mv_genome_check(const mv_genome *genome, mv_error *error)
{
    const mv_encoding *encoding = genome->encoding;
    if (encoding->fixed_rows && genome->rows != encoding->fixed_rows)
        return MV_REFUSE(error, "%d rows, but %s has %d", genome->rows, encoding->name,
                         encoding->fixed_rows);
    if (encoding->operations->check)
        return encoding->operations->check(genome, error);
    for (int column = 0; column < encoding->columns; column++) {
        const int least = column == encoding->columns - 1 ? 0 : MV_DONT_CARE;
        const int count = encoding->operations->value_count(encoding, column);
        for (int row = 0; row < genome->rows; row++) {
            const mv_gene gene = genome->genes[row * encoding->columns + column];
            if (gene < least || gene >= count)
                return MV_REFUSE(error, "row %d has %d for %s, not %d to %d", row, gene,
                                 encoding->operations->column_name(encoding, column), least,
                                 count - 1);
        }
    }
    return MV_OK;
}

mv_status mv_genome_convert(const mv_genome *from, const mv_genome *to, mv_error *error)
{
    const mv_encoding *encoding = to->encoding;
    if (from->encoding->operations == encoding->operations && encoding->operations->fit)
        return encoding->operations->fit(from, to, error);
    if (from->encoding != encoding)
        return MV_REFUSE(error, "it is %s, but --genome is %s", from->encoding->name,
                         encoding->name);
    if (from->rows > to->rows)
        return MV_REFUSE(error, "it has %d rules, but --rules is %d", from->rows, to->rows);
    /* A short set is repeated to length. It plays the same, since the earliest rule wins a tie. */
    const size_t size = mv_genome_size(encoding, to->rows),
                 own = mv_genome_size(encoding, from->rows);
    for (size_t i = 0; i < size; i++)
        to->genes[i] = from->genes[i % own];
    return MV_OK;
}

void mv_genome_clear(mv_genome *genome)
{
    free(genome->genes);
    mv_encoding_release(genome->encoding);
    *genome = (mv_genome){0};
}

void mv_genome_free(mv_genome *genome)
{
    if (genome)
        mv_genome_clear(genome);
    free(genome);
}

const char *mv_genome_encoding(const mv_genome *genome)
{
    return genome ? genome->encoding->name : "";
}

/* A public agent outlives its genome, so it holds the encoding. */
typedef struct holder {
    mv_agent agent;
    const mv_encoding *encoding;
} holder;

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    const holder *h = self;
    return h->agent.decide(h->agent.self, memory, seen);
}

mv_status mv_agent_make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    MV_REQUIRE(genome);
    MV_REQUIRE(agent);
    holder *h = malloc(sizeof *h);
    const mv_status status = h ? mv_agent_borrow(genome, &h->agent, error) : MV_NO_MEMORY(error);
    if (status != MV_OK) {
        free(h);
        return status;
    }
    h->encoding = mv_encoding_hold(genome->encoding);
    *agent = (mv_agent){decide, h, h->agent.memory_size, h->agent.timeless};
    return MV_OK;
}

void mv_agent_free(mv_agent *agent)
{
    if (!agent || !agent->self)
        return;
    holder *h = agent->self;
    free(h->agent.self);
    mv_encoding_release(h->encoding);
    free(h);
    agent->self = NULL;
}

void mv_agent_explain(const mv_encoding *encoding, const mv_agent *agent, const void *memory,
                      mv_decision_trace *trace)
{
    *trace = (mv_decision_trace){.rule = MV_NO_RULE, .action = MV_DONT_CARE};
    if (encoding->operations->explain)
        encoding->operations->explain(agent->self, memory, trace);
}
