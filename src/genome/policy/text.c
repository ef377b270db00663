/* A genome's file: its name, its vocabulary, a line "genes", and then its floats or its bytes. */
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "genome/extension.h"
#include "genome/reflex/definition.h"
#include "genome/reflex/load.h"

static const char separators[] = " \t,";

/* What follows the word, if the line begins with it. */
static const char *after_word(const char *line, const char *word)
{
    line += strspn(line, " \t");
    const size_t length = strlen(word);
    return strncmp(line, word, length) == 0 &&
                   (!line[length] || isspace((unsigned char)line[length]))
               ? line + length
               : NULL;
}

bool mv_policy_is_text(const char *text)
{
    char *line = mv_lines_of((char *)text).rest;
    while (*(line += strspn(line, " \t\r\n")) == '#')
        line = mv_text_next_line(line);
    return after_word(line, "genome");
}

static mv_status read_gene(const char *word, const mv_genome *genome, int row, mv_error *error)
{
    if (row == genome->rows)
        return MV_REFUSE(error, "there are more genes than the %d of this %s", genome->rows,
                         genome->encoding->name);
    if (genome->encoding->is_floats) {
        double value;
        /* FLT_MAX itself is written with digits that lie just above it. */
        if (!mv_text_real(word, &value) || fabs(value) > FLT_MAX * (1 + 0x1p-26))
            return MV_REFUSE(error, "'%.40s' is not a finite weight", word);
        const float weight = (float)fmax(fmin(value, FLT_MAX), -FLT_MAX);
        memcpy(genome->genes + (size_t)row * sizeof weight, &weight, sizeof weight);
        return MV_OK;
    }
    int64_t value;
    if (!mv_text_integer(word, &value) || value < 0 || value > UINT8_MAX)
        return MV_REFUSE(error, "'%.40s' is not a byte, from 0 to 255", word);
    ((uint8_t *)genome->genes)[row] = (uint8_t)value;
    return MV_OK;
}

static mv_status read_genes(mv_lines lines, const char *source, const mv_genome *genome,
                            mv_error *error)
{
    int count = 0;
    for (char *line; (line = mv_lines_next(&lines));) {
        for (const char *word; (word = mv_text_word(&line, separators));) {
            if (read_gene(word, genome, count++, error) != MV_OK) {
                mv_error_prefix(error, "%s:%d", source, lines.number);
                return MV_BAD_INPUT;
            }
        }
    }
    if (count < genome->rows)
        return MV_REFUSE(error, "%s: %d genes, but this %s has %d", source, count,
                         genome->encoding->name, genome->rows);
    const mv_status status = mv_genome_check(genome, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s", source);
    return status;
}

mv_status mv_policy_read(char *text, const char *source, const char *plugins, mv_genome *genome,
                         mv_error *error)
{
    *genome = (mv_genome){0};
    char *line = text;
    int lines_above = 0;
    for (; *line && !after_word(line, "genes"); lines_above++)
        line = mv_text_next_line(line);
    if (!*line)
        return MV_REFUSE(error, "%s: there is no line 'genes'", source);
    const mv_lines genes = {(char *)after_word(line, "genes"), lines_above};
    *line = '\0';
    MV_TRY(mv_vocabulary_load(
        &(mv_vocabulary_request){.stored = text, .source = source, .plugins = plugins},
        &genome->encoding, error));
    genome->rows = genome->encoding->fixed_rows;
    mv_status status = MV_OK;
    if (!genome->encoding->operations->is_opaque)
        status = MV_REFUSE(error, "%s: it names no genome", source);
    else if (!(genome->genes = malloc(mv_genome_size(genome->encoding, genome->rows))))
        status = MV_NO_MEMORY(error);
    else
        status = read_genes(genes, source, genome, error);
    if (status != MV_OK)
        mv_genome_clear(genome);
    return status;
}

static void write_comments(const mv_policy *p, const mv_gene *genes, FILE *file)
{
    char *text = NULL;
    size_t size;
    FILE *printed = p->type && p->type->print ? open_memstream(&text, &size) : NULL;
    if (!printed)
        return;
    p->type->print(&p->context, genes, printed);
    fclose(printed);
    char *rest = text;
    for (const char *line; text && (line = mv_text_word(&rest, "\r\n"));)
        fprintf(file, "# %s\n", line);
    free(text);
}

static void write_vocabulary(const mv_reflex_vocabulary *v, FILE *file)
{
    enum { TO_A_LINE = 6 };
    for (int i = 0, on_line = 0; i < v->sensor_count; i++) {
        if (v->origins[i].built_in == MV_DEFINED) {
            mv_definition_write(&v->sensors[i], file);
            continue;
        }
        fprintf(file, "%s %s", on_line++ ? "" : "sensors", v->sensors[i].name);
        if (on_line == TO_A_LINE || i + 1 == v->sensor_count ||
            v->origins[i + 1].built_in == MV_DEFINED) {
            fputc('\n', file);
            on_line = 0;
        }
    }
    for (int i = 0; i < v->action_count; i++)
        fprintf(file, "%s %s", i ? "," : "actions", mv_reflex_action_name(v->actions[i]));
}

void mv_policy_write(const mv_genome *genome, FILE *file)
{
    const mv_policy *p = &genome->encoding->extension->policy;
    const locale_t host = mv_text_enter_c_locale();
    write_comments(p, genome->genes, file);
    mv_policy_write_name(p, file);
    write_vocabulary(mv_encoding_senses(genome->encoding), file);
    fputs("\ngenes", file);
    for (int i = 0, to_a_line = p->is_floats ? 8 : 24; i < genome->rows; i++) {
        fputc(i % to_a_line ? ' ' : '\n', file);
        if (p->is_floats) {
            float weight;
            memcpy(&weight, genome->genes + (size_t)i * sizeof weight, sizeof weight);
            fprintf(file, "%.*g", FLT_DECIMAL_DIG, weight);
        } else {
            fprintf(file, "%d", (uint8_t)genome->genes[i]);
        }
    }
    fputc('\n', file);
    mv_text_leave_c_locale(host);
}
