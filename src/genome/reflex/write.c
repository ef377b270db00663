/* Reflex rules as a rule file has them. */
#include "genome/reflex/definition.h"
#include "genome/reflex/text.h"
#include "sensor/plugins.h"

static void write_condition(const mv_sensor *sensor, mv_interval interval, bool with_units,
                            FILE *file)
{
    const int least = sensor->least + interval.least, most = sensor->least + interval.most;
    if (least == most && mv_sensor_is_flag(sensor))
        fprintf(file, "%s%s", least ? "" : "not ", sensor->name);
    else if (least == most)
        fprintf(file, "%s = %d", sensor->name, least);
    else if (least == sensor->least)
        fprintf(file, "%s <= %d", sensor->name, most);
    else if (most == sensor->most)
        fprintf(file, "%s >= %d", sensor->name, least);
    else
        fprintf(file, "%d <= %s <= %d", least, sensor->name, most);
    if (with_units && sensor->unit)
        fprintf(file, " %s", sensor->unit);
}

void mv_reflex_write_conditions(const mv_encoding *encoding, const mv_rule *rule, bool with_units,
                                FILE *file)
{
    for (int i = 0; i < rule->condition_count; i++) {
        fputs(i ? " and " : "", file);
        write_condition(&encoding->reflex->sensors[rule->conditions[i].sensor], rule->conditions[i],
                        with_units, file);
    }
}

void mv_reflex_write_end(const mv_encoding *encoding, const mv_move_phase *phase, bool with_units,
                         FILE *file)
{
    if (phase->steps > 0)
        fprintf(file, " for %d step%s", phase->steps, phase->steps == 1 ? "" : "s");
    if (!phase->has_until)
        return;
    fputs(phase->steps > 0 ? " or until " : " until ", file);
    write_condition(&encoding->reflex->sensors[phase->until.sensor], phase->until, with_units,
                    file);
}

static void write_action(const mv_encoding *encoding, const mv_rule *rule, FILE *file)
{
    if (rule->move.count == 0)
        fputs(mv_reflex_action_name(rule->action), file);
    for (int i = 0; i < rule->move.count; i++) {
        fprintf(file, "%s%s", i ? ", then " : "",
                mv_reflex_action_name(rule->move.phases[i].action));
        mv_reflex_write_end(encoding, &rule->move.phases[i], false, file);
    }
    fputc('\n', file);
}

void mv_reflex_write(const mv_genome *genome, FILE *file)
{
    const mv_encoding *encoding = genome->encoding;
    if (encoding->reflex->most_conditions_win)
        fputs("order most-conditions\n", file);
    for (int i = 0; i < encoding->reflex->sensor_count; i++)
        if (encoding->reflex->origins[i].built_in == MV_DEFINED)
            mv_definition_write(&encoding->reflex->sensors[i], file);
    mv_rule rule;
    int written = 0;
    for (int row = 0; row < genome->rows; row++) {
        if (!encoding->rule_format->read(genome, row, &rule))
            continue;
        fputs(rule.condition_count ? "if " : "otherwise", file);
        mv_reflex_write_conditions(encoding, &rule, false, file);
        fputs(rule.condition_count ? " then " : " ", file);
        write_action(encoding, &rule, file);
        written++;
    }
    if (written == 0) /* which plays the same, since he never jumps */
        fputs("otherwise right speed\n", file);
}
