#include "agent/legend.h"

#include "agent/keys.h"
#include "agent/table.h"

enum { TABLE_NEIGHBOURS = 7 };

static const char *const table_phrases[MV_TABLE_BITS][2] = {
    {"nothing is up left", "something is up left"},
    {"nothing is above", "something is above"},
    {"nothing is up right", "something is up right"},
    {"nothing is left", "something is left"},
    {"nothing is right", "something is right"},
    {"nothing is down left", "something is down left"},
    {"nothing is down right", "something is down right"},
    {"he is in the air", "he is on the ground"},
    {"he may not jump", "he may jump"},
};

int mv_legend_condition_count(const mv_agent_kind *kind)
{
    if (kind->vocabulary)
        return kind->vocabulary->condition_count;
    return kind == &mv_agent_table ? MV_TABLE_BITS : 0;
}

mv_condition mv_legend_condition(const mv_agent_kind *kind, int condition)
{
    if (kind->vocabulary)
        return kind->vocabulary->conditions[condition];
    const char *const *phrases = table_phrases[condition];
    return (mv_condition){mv_table_bit_names[condition], {phrases[0], phrases[1]}};
}

int mv_legend_number(const mv_agent_kind *kind, int row)
{
    return kind->vocabulary ? row + 1 : row;
}

const char *mv_legend_noun(const mv_agent_kind *kind)
{
    return kind->vocabulary ? "rule" : "entry";
}

int mv_legend_value(const mv_genome *genome, int row, int condition)
{
    if (!genome->kind->vocabulary)
        return row >> (MV_TABLE_BITS - 1 - condition) & 1;
    return genome->genes[mv_genome_size(genome->kind, row) + (size_t)condition];
}

int mv_legend_action(const mv_genome *genome, int row)
{
    return genome->genes[mv_genome_size(genome->kind, row + 1) - 1];
}

static void write_list(const char *const *items, int count, FILE *file)
{
    for (int i = 0; i < count; i++)
        fprintf(file, "%s%s", i == 0 ? "" : i == count - 1 ? " and " : ", ", items[i]);
}

static void write_keys(mv_keys keys, FILE *file)
{
    const char *names[MV_KEY_COUNT];
    int count = 0;
    for (int key = 0; key < MV_KEY_COUNT; key++)
        if (keys >> key & 1)
            names[count++] = mv_keys_name(1U << key);
    fputs(count ? "hold " : "hold no key", file);
    write_list(names, count, file);
}

static void write_action(const mv_agent_kind *kind, int action, FILE *file)
{
    if (action == MV_DONT_CARE)
        fputs("keep the same keys", file);
    else if (kind->vocabulary && kind->vocabulary->actions)
        fputs(kind->vocabulary->actions[action].phrase, file);
    else
        write_keys((mv_keys)action, file);
    fputc('.', file);
}

void mv_legend_write_rule(const mv_genome *genome, int row, FILE *file)
{
    /* A table names all its neighbours every time, so one phrase stands for the empty ones. */
    const int neighbours = genome->kind->vocabulary ? 0 : TABLE_NEIGHBOURS;
    const char *phrases[MV_MAX_CONDITIONS];
    int count = 0;
    for (int i = 0; i < mv_legend_condition_count(genome->kind); i++) {
        if (i == neighbours && count < neighbours) {
            phrases[count] = count ? "nothing else is next to him" : "nothing is next to him";
            count++;
        }
        const int value = mv_legend_value(genome, row, i);
        if (value != MV_DONT_CARE && (value == 1 || i >= neighbours))
            phrases[count++] = mv_legend_condition(genome->kind, i).phrases[value];
    }
    fputs(count ? "If " : "If nothing else applies", file);
    write_list(phrases, count, file);
    fputs(", ", file);
    write_action(genome->kind, mv_legend_action(genome, row), file);
}

void mv_legend_write_default(const mv_agent_kind *kind, FILE *file)
{
    fputs("If no rule matches, ", file);
    write_action(kind, kind->vocabulary->default_action, file);
}
