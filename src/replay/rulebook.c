#include "replay/rulebook.h"

#include "base/json.h"
#include "genome/describe.h"
#include "genome/reflex/text.h"
#include "genome/reflex/vocabulary.h"

bool mv_rulebook_adds_sensor(const mv_encoding *encoding, int built_in)
{
    const mv_reflex_vocabulary *vocabulary = mv_encoding_senses(encoding);
    for (int i = 0; vocabulary && i < vocabulary->sensor_count; i++)
        if (vocabulary->origins[i].built_in == built_in)
            return false;
    return vocabulary != NULL;
}

static void write_sensor(const mv_sensor *sensor, FILE *file)
{
    fprintf(file, "\n{\"name\":\"%s\",\"least\":%d,\"most\":%d,\"unit\":\"%s\",\"sentence\":",
            sensor->name, sensor->least, sensor->most, sensor->unit ? sensor->unit : "");
    mv_json_string(sensor->sentence, file);
    fputc('}', file);
}

static void write_condition(mv_condition condition, FILE *file)
{
    fprintf(file, "\n{\"name\":\"%s\",\"phrases\":[", condition.name);
    for (int value = 0; value < mv_condition_value_count(&condition); value++) {
        fputs(mv_json_comma_before(value), file);
        mv_json_string(condition.phrases[value], file);
    }
    fputs("]}", file);
}

static void write_conditions(const mv_encoding *encoding, FILE *file)
{
    for (int i = 0; i < mv_describe_condition_count(encoding); i++) {
        fputs(mv_json_comma_before(i), file);
        if (mv_encoding_senses(encoding))
            write_sensor(&mv_encoding_senses(encoding)->sensors[i], file);
        else
            write_condition(mv_describe_condition(encoding, i), file);
    }
    for (int i = 0; i < MV_BUILT_IN_SENSORS; i++) {
        if (mv_rulebook_adds_sensor(encoding, i)) {
            fputc(',', file);
            write_sensor(&mv_built_in_sensors[i], file);
        }
    }
}

static void write_intervals(const mv_genome *genome, int row, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    mv_rule rule;
    encoding->rule_format->read(genome, row, &rule);
    fputs("],\"intervals\":[", file);
    for (int i = 0; i < rule.condition_count; i++) {
        const mv_interval c = rule.conditions[i];
        fprintf(file, "%s{\"sensor\":%d,\"least\":%d,\"most\":%d,\"text\":\"",
                mv_json_comma_before(i), c.sensor, mv_describe_reading(encoding, c.sensor, c.least),
                mv_describe_reading(encoding, c.sensor, c.most));
        mv_reflex_write_conditions(encoding, &(mv_rule){1, 0, {c}}, false, file);
        fputs("\"}", file);
    }
}

static void write_rule(const mv_genome *genome, int row, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    fprintf(file, "\n{\"number\":%d,\"values\":[", mv_describe_number(encoding, row));
    for (int i = 0; !mv_has_intervals(encoding) && i < mv_describe_condition_count(encoding); i++)
        fprintf(file, "%s%d", mv_json_comma_before(i), mv_describe_value(genome, row, i));
    if (mv_has_intervals(encoding))
        write_intervals(genome, row, file);
    fprintf(file, "],\"action\":\"%s\",\"words\":\"",
            encoding->operations->action_name(encoding, mv_describe_action(genome, row)));
    mv_describe_rule(genome, row, file);
    fputs("\"}", file);
}

/* What happens when no rule matches, as one more rule. */
static void write_default(const mv_encoding *encoding, FILE *file)
{
    fprintf(file, ",\n{\"number\":%d,\"values\":[],\"action\":\"%s\",\"words\":\"", MV_NO_RULE,
            mv_describe_default_action(encoding));
    mv_describe_default(encoding, file);
    fputs("\"}", file);
}

void mv_rulebook_write(const mv_genome *genome, const bool *used, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    fprintf(file, "\"isNumeric\":%s,\"conditions\":[",
            mv_encoding_senses(encoding) ? "true" : "false");
    write_conditions(encoding, file);
    fprintf(file, "],\n\"noun\":\"%s\",\"rules\":[", mv_describe_noun(encoding));
    for (int row = 0, written = 0; row < mv_genome_rule_count(genome); row++) {
        if (encoding->rule_format || used[row]) {
            fputs(mv_json_comma_before(written++), file);
            write_rule(genome, row, file);
        }
    }
    if (encoding->rule_format)
        write_default(encoding, file);
    fputc(']', file);
}
