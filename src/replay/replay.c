#include "replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "genome/describe.h"
#include "genome/reflex/text.h"
#include "genome/reflex/vocabulary.h"
#include "play/suite.h"
#include "replay/recorder.h"

/* Made from page/ by cmake/replay.cmake. */
extern const unsigned char mv_page_before_recording[], mv_page_after_recording[];

/* With no '<' in it, a string cannot end the script element that it stands in. */
static void write_string(const char *text, FILE *file)
{
    fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(file, *c < ' ' || strchr("\"\\<>&", *c) ? "\\u%04x" : "%c", *c);
    fputc('"', file);
}

static const char *comma_before(int index)
{
    return index ? "," : "";
}

static void write_sensor(const mv_sensor *sensor, FILE *file)
{
    fprintf(file, ",\"least\":%d,\"most\":%d,\"unit\":\"%s\",\"sentence\":", sensor->least,
            sensor->most, sensor->unit ? sensor->unit : "");
    write_string(sensor->sentence, file);
}

static void write_intervals(const mv_genome *genome, int row, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    mv_rule rule;
    encoding->rule_format->read(genome, row, &rule);
    fputs("],\"intervals\":[", file);
    for (int i = 0; i < rule.condition_count; i++) {
        const mv_interval c = rule.conditions[i];
        fprintf(file, "%s{\"sensor\":%d,\"least\":%d,\"most\":%d,\"text\":\"", comma_before(i),
                c.sensor, mv_describe_reading(encoding, c.sensor, c.least),
                mv_describe_reading(encoding, c.sensor, c.most));
        mv_reflex_write_conditions(encoding, &(mv_rule){1, 0, {c}}, false, file);
        fputs("\"}", file);
    }
}

static void write_conditions(const mv_encoding *encoding, FILE *file)
{
    fputs("\"conditions\":[", file);
    for (int i = 0; i < mv_describe_condition_count(encoding); i++) {
        const mv_condition condition = mv_describe_condition(encoding, i);
        fprintf(file, "%s\n{\"name\":\"%s\",\"phrases\":[", comma_before(i), condition.name);
        for (int value = 0; value < mv_condition_value_count(&condition); value++) {
            fputs(comma_before(value), file);
            write_string(condition.phrases[value], file);
        }
        fputc(']', file);
        if (encoding->reflex)
            write_sensor(&encoding->reflex->sensors[i], file);
        fputc('}', file);
    }
    fputs("],\n", file);
}

static void write_rule(const mv_genome *genome, int row, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    fprintf(file, "\n{\"number\":%d,\"values\":[", mv_describe_number(encoding, row));
    for (int i = 0; !encoding->reflex && i < mv_describe_condition_count(encoding); i++)
        fprintf(file, "%s%d", comma_before(i), mv_describe_value(genome, row, i));
    if (encoding->reflex)
        write_intervals(genome, row, file);
    fprintf(file, "],\"action\":\"%s\",\"words\":\"",
            encoding->operations->action_name(encoding, mv_describe_action(genome, row)));
    mv_describe_rule(genome, row, file);
    fputs("\"}", file);
}

/* What happens when no rule matches, as one more rule. */
static void write_default(const mv_encoding *encoding, FILE *file)
{
    const int action = mv_default_action(encoding);
    fprintf(file, ",\n{\"number\":%d,\"values\":[],\"action\":\"%s\",\"words\":\"", MV_NO_RULE,
            encoding->reflex         ? "run on"
            : action == MV_DONT_CARE ? "same keys"
                                     : encoding->operations->action_name(encoding, action));
    mv_describe_default(encoding, file);
    fputs("\"}", file);
}

/* Of a table, only the entries that were used. */
static void write_rules(const mv_genome *genome, const bool *fired, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    fprintf(file, "\"noun\":\"%s\",\"rules\":[", mv_describe_noun(encoding));
    for (int row = 0, written = 0; row < genome->rows; row++) {
        if (encoding->rule_format || fired[row]) {
            fputs(comma_before(written++), file);
            write_rule(genome, row, file);
        }
    }
    if (encoding->rule_format)
        write_default(encoding, file);
    fputc(']', file);
}

static mv_status write_recording(const mv_replay *replay, bool *fired, FILE *file, mv_error *error)
{
    fputs("{\"agent\":", file);
    write_string(replay->name, file);
    fputs(",\"kind\":", file);
    write_string(replay->genome->encoding->name, file);
    fprintf(file, ",\"generation\":%d,\"edition\":%d,\"levelSeed\":%d,\"levels\":[",
            replay->generation, replay->suite->edition, replay->level_seed);
    for (int level = 0; level < mv_suite_level_count(replay->suite); level++) {
        const mv_episode_spec spec = mv_suite_episode(replay->suite, level, replay->level_seed);
        fprintf(file, "%s\n", comma_before(level));
        MV_TRY(mv_record_episode(replay->genome, replay->agent, &replay->suite->weights, &spec,
                                 fired, file, error));
    }
    fputs("],\n", file);
    write_conditions(replay->genome->encoding, file);
    write_rules(replay->genome, fired, file);
    fputc('}', file);
    return MV_OK;
}

mv_status mv_replay_write(const mv_replay *replay, FILE *file, mv_error *error)
{
    const int levels = mv_suite_level_count(replay->suite);
    const long long steps = (long long)levels * replay->suite->time_limit * MV_STEPS_PER_SECOND;
    if (steps > MV_MAX_REPLAY_STEPS)
        return MV_REFUSE(error,
                         "these levels could last %lld steps, and a replay holds %d; choose fewer "
                         "levels or a shorter time limit",
                         steps, MV_MAX_REPLAY_STEPS);

    bool *fired = calloc((size_t)replay->genome->rows + 1, sizeof *fired);
    if (!fired)
        return MV_NO_MEMORY(error);
    fputs((const char *)mv_page_before_recording, file);
    const mv_status status = write_recording(replay, fired, file, error);
    fputs((const char *)mv_page_after_recording, file);
    free(fired);
    return status;
}
