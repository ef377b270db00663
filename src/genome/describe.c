#include "genome/describe.h"

#include "genome/keys.h"
#include "genome/reflex/text.h"
#include "genome/reflex/vocabulary.h"
#include "genome/registry.h"
#include "genome/table.h"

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

int mv_describe_condition_count(const mv_encoding *encoding)
{
    if (encoding->rule_format)
        return mv_sensor_count(encoding);
    const mv_reflex_vocabulary *senses = mv_encoding_senses(encoding);
    return senses ? senses->sensor_count : encoding == &mv_table_encoding ? MV_TABLE_BITS : 0;
}

mv_condition mv_describe_condition(const mv_encoding *encoding, int condition)
{
    const mv_reflex_vocabulary *senses = mv_encoding_senses(encoding);
    if (senses)
        return (mv_condition){senses->sensors[condition].name};
    if (encoding->vocabulary)
        return encoding->vocabulary->conditions[condition];
    const char *const *phrases = table_phrases[condition];
    return (mv_condition){mv_table_bit_names[condition], {phrases[0], phrases[1]}};
}

int mv_describe_reading(const mv_encoding *encoding, int condition, int reading)
{
    const mv_reflex_vocabulary *senses = mv_encoding_senses(encoding);
    return reading + (senses ? senses->sensors[condition].least : 0);
}

int mv_describe_number(const mv_encoding *encoding, int row)
{
    return encoding->rule_format ? row + 1 : row;
}

const char *mv_describe_noun(const mv_encoding *encoding)
{
    return encoding->rule_format ? "rule" : "entry";
}

int mv_describe_value(const mv_genome *genome, int row, int condition)
{
    if (!genome->encoding->vocabulary)
        return row >> (MV_TABLE_BITS - 1 - condition) & 1;
    return genome->genes[mv_genome_size(genome->encoding, row) + (size_t)condition];
}

int mv_describe_action(const mv_genome *genome, int row)
{
    return genome->genes[mv_genome_size(genome->encoding, row + 1) - 1];
}

static void write_list(const char *const *items, int count, FILE *file)
{
    for (int i = 0; i < count; i++)
        fprintf(file, "%s%s", i == 0 ? "" : i == count - 1 ? " and " : ", ", items[i]);
}

static void write_keys(mv_keys keys, FILE *file)
{
    const char *names[MV_KEY_COUNT];
    const char *shooting = keys & MV_SHOOT ? ", and shoot" : "";
    int count = 0;
    for (int key = 0; key < MV_KEY_COUNT; key++)
        if (keys >> key & 1)
            names[count++] = mv_keys_name(1U << key);
    fputs(count ? "hold " : "hold no key", file);
    write_list(names, count, file);
    fputs(shooting, file);
}

static void write_action(const mv_encoding *encoding, int action, FILE *file)
{
    if (action == MV_DONT_CARE)
        fputs(encoding->reflex ? "run right, and see a jump through" : "keep the same keys", file);
    else if (encoding->vocabulary && encoding->vocabulary->actions)
        fputs(encoding->vocabulary->actions[action].phrase, file);
    else if (encoding->plans && mv_action_plans(action))
        fprintf(file, "search up to %d nodes to %s", mv_action_budget(action),
                mv_encoding_named("v3")->vocabulary->actions[mv_action_aim(action)].phrase);
    else
        write_keys((mv_keys)action, file);
}

static void describe_reflex(const mv_genome *genome, int row, FILE *file)
{
    mv_rule rule;
    genome->encoding->rule_format->read(genome, row, &rule);
    fputs(rule.condition_count ? "If " : "Otherwise", file);
    mv_reflex_write_conditions(genome->encoding, &rule, true, file);
    fputs(", ", file);
    if (rule.move.count == 0)
        write_action(genome->encoding, rule.action, file);
    for (int i = 0; i < rule.move.count; i++) {
        fputs(i ? "; then " : "", file);
        write_action(genome->encoding, rule.move.phases[i].action, file);
        mv_reflex_write_end(genome->encoding, &rule.move.phases[i], true, file);
    }
    fputc('.', file);
}

void mv_describe_rule(const mv_genome *genome, int row, FILE *file)
{
    if (genome->encoding->reflex) {
        describe_reflex(genome, row, file);
        return;
    }
    /* A table names all its neighbours every time, so one phrase stands for the empty ones. */
    const int neighbours = genome->encoding->vocabulary ? 0 : TABLE_NEIGHBOURS;
    const char *phrases[MV_MAX_CONDITIONS];
    int count = 0;
    for (int i = 0; i < mv_describe_condition_count(genome->encoding); i++) {
        if (i == neighbours && count < neighbours) {
            phrases[count] = count ? "nothing else is next to him" : "nothing is next to him";
            count++;
        }
        const int value = mv_describe_value(genome, row, i);
        if (value != MV_DONT_CARE && (value == 1 || i >= neighbours))
            phrases[count++] = mv_describe_condition(genome->encoding, i).phrases[value];
    }
    fputs(count ? "If " : "If nothing else applies", file);
    write_list(phrases, count, file);
    fputs(", ", file);
    write_action(genome->encoding, mv_describe_action(genome, row), file);
    fputc('.', file);
}

void mv_describe_default(const mv_encoding *encoding, FILE *file)
{
    fputs("If no rule matches, ", file);
    write_action(encoding, mv_default_action(encoding), file);
    fputc('.', file);
}

const char *mv_describe_default_action(const mv_encoding *encoding)
{
    const int action = mv_default_action(encoding);
    if (action != MV_DONT_CARE)
        return encoding->operations->action_name(encoding, action);
    return encoding->reflex ? "run on" : "same keys";
}
