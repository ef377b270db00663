#include "genome/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/csv.h"
#include "base/text.h"
#include "base/util.h"
#include "genome/decision.h"
#include "genome/keys.h"
#include "genome/operators.h"

enum { ENTRIES_PER_LINE = 16 };

typedef struct table {
    mv_gene keys[MV_TABLE_ENTRIES];
    int latest;
} table;

static const struct {
    int dx, dy;
} neighbours[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {1, 1}};

const char *const mv_table_bit_names[MV_TABLE_BITS] = {
    "up_left", "up", "up_right", "left", "right", "down_left", "down_right", "ground", "jump",
};

static mv_situation sense(void *workspace, void *memory, const mv_observation *seen)
{
    (void)workspace;
    (void)memory;
    /* Where the merged view is not 0, in the three columns round Mario. */
    uint32_t occupied[3];
    for (int dx = -1; dx <= 1; dx++)
        occupied[dx + 1] = mv_see_scene_column(seen, dx);
    mv_sighting actors[MV_MAX_ACTORS];
    for (int i = mv_see_nearby(seen, 1, actors) - 1; i >= 0; i--)
        occupied[actors[i].dx + 1] |= 1U << (MV_VIEW_CENTRE + actors[i].dy);

    unsigned entry = 0;
    for (int i = 0; i < MV_COUNT(neighbours); i++)
        entry = entry << 1 |
                (occupied[neighbours[i].dx + 1] >> (MV_VIEW_CENTRE + neighbours[i].dy) & 1);
    const mv_seen_mario mario = mv_see_mario(seen);
    return entry << 2 | mario.on_ground << 1 | mario.may_jump;
}

static mv_keys decide(void *self, void *memory, const mv_observation *seen)
{
    table *t = self;
    t->latest = (int)sense(NULL, memory, seen);
    return (mv_keys)t->keys[t->latest];
}

static void compile(const mv_genome *genome, void *compiled)
{
    memcpy(compiled, genome->genes, MV_TABLE_ENTRIES);
}

static int choose(const void *compiled, mv_situation entry)
{
    return ((const mv_gene *)compiled)[entry];
}

static mv_keys act(void *workspace, void *memory, const mv_observation *seen, int keys)
{
    (void)workspace;
    (void)memory;
    (void)seen;
    return (mv_keys)keys;
}

static mv_decision_parts parts(const mv_encoding *encoding, int rows)
{
    (void)encoding;
    return (mv_decision_parts){0, 0, (size_t)rows, compile, sense, choose, act};
}

static mv_status make(const mv_genome *genome, mv_agent *agent, mv_error *error)
{
    table *t = malloc(sizeof *t);
    if (!t)
        return MV_NO_MEMORY(error);
    memcpy(t->keys, genome->genes, sizeof t->keys);
    *agent = (mv_agent){.decide = decide, .self = t, .timeless = true};
    return MV_OK;
}

static void explain(const void *self, const void *memory, mv_decision_trace *trace)
{
    (void)memory;
    const table *t = self;
    trace->condition_count = MV_TABLE_BITS;
    for (int i = 0; i < MV_TABLE_BITS; i++)
        trace->readings.of[i] = (uint8_t)(t->latest >> (MV_TABLE_BITS - 1 - i) & 1);
    trace->rule = t->latest;
    trace->action = t->keys[t->latest];
}

static mv_status add_entry(mv_genome *genome, mv_keys keys, mv_error *error)
{
    if (genome->rows == MV_TABLE_ENTRIES)
        return MV_REFUSE(error, "a table has only %d entries", MV_TABLE_ENTRIES);
    genome->genes[genome->rows++] = (mv_gene)keys;
    return MV_OK;
}

static mv_status read_masks(mv_lines *lines, mv_genome *genome, mv_error *error)
{
    for (char *line; (line = mv_lines_next(lines));) {
        for (const char *word; (word = mv_text_word(&line, " \t,;\""));) {
            double keys; /* NumPy writes 8 as 8.000000000000000000e+00 */
            if (!mv_text_real(word, &keys) || keys < 0 || keys > MV_ALL_KEYS || keys != (int)keys)
                return MV_REFUSE(error, "'%s' is not a key mask, from 0 to %d%s", word, MV_ALL_KEYS,
                                 genome->rows ? "" : MV_TITLE_HINT);
            MV_TRY(add_entry(genome, (mv_keys)keys, error));
        }
    }
    return MV_OK;
}

/* Of "entry,action", as Python's Run.rules() has them, or of "action" alone. */
static int likeness(mv_csv_row *row)
{
    return mv_csv_column(row, "action") >= 0 &&
           (row->count == 1 || mv_csv_column(row, "entry") >= 0);
}

bool mv_table_is_csv(char *text)
{
    return mv_csv_find_header(text, likeness, &(mv_csv_reader){0});
}

static mv_status read_rows(mv_csv_reader *reader, mv_csv_row *row, mv_genome *genome,
                           mv_error *error)
{
    MV_TRY(mv_csv_read_header(reader, row, error));
    const int action = mv_csv_column(row, "action");
    if (row->count > 2 || action < 0)
        return MV_REFUSE(error, "the columns must be entry and action, and no others");
    for (const int width = row->count;;) {
        MV_TRY(mv_csv_read_under(reader, width, row, error));
        if (row->count == 0)
            return MV_OK;
        double entry;
        if (width > 1 && (!mv_text_real(row->fields[!action], &entry) || entry != genome->rows))
            return MV_REFUSE(error, "entry %d should come here, and not '%s'", genome->rows,
                             row->fields[!action]);
        mv_keys keys;
        MV_TRY(mv_keys_read(row->fields[action], &keys, error));
        MV_TRY(add_entry(genome, keys, error));
    }
}

mv_status mv_table_read(char *text, const char *name, mv_genome *genome, mv_error *error)
{
    *genome = (mv_genome){.encoding = &mv_table_encoding, .genes = malloc(MV_TABLE_ENTRIES)};
    if (!genome->genes)
        return MV_NO_MEMORY(error);

    mv_csv_reader reader;
    mv_csv_row row = {0};
    mv_lines lines = mv_lines_of(text);
    const bool is_csv = mv_csv_find_header(text, likeness, &reader);
    mv_status status =
        is_csv ? read_rows(&reader, &row, genome, error) : read_masks(&lines, genome, error);
    if (status != MV_OK)
        mv_error_prefix(error, "%s:%d", name, is_csv ? row.line : lines.number);
    else if (genome->rows < MV_TABLE_ENTRIES)
        status = MV_REFUSE(error, "%s: holds %d entries, but a table needs %d", name, genome->rows,
                           MV_TABLE_ENTRIES);
    if (status != MV_OK)
        mv_genome_clear(genome);
    return status;
}

void mv_table_write(const mv_genome *genome, FILE *file)
{
    fprintf(file, "# %d key masks: left 1, right 2, down 4, jump 8, speed 16\n", MV_TABLE_ENTRIES);
    for (int i = 0; i < MV_TABLE_ENTRIES; i++)
        fprintf(file, "%2d%c", genome->genes[i], (i + 1) % ENTRIES_PER_LINE ? ' ' : '\n');
}

static const char *column_name(const mv_encoding *encoding, int column)
{
    (void)encoding;
    (void)column;
    return "action";
}

static int value_count(const mv_encoding *encoding, int column)
{
    (void)encoding;
    (void)column;
    return MV_KEY_SETS;
}

static const char *action_name(const mv_encoding *encoding, int action)
{
    (void)encoding;
    return mv_keys_name((mv_keys)action);
}

static unsigned uses(const mv_encoding *encoding)
{
    (void)encoding;
    return MV_USES_SWAPS | MV_USES_KEYS;
}

static const mv_encoding_operations operations = {
    make,           explain,        column_name,         value_count,
    action_name,    .parts = parts, &mv_table_operators, uses,
    mv_table_write, ".table",
};

const mv_encoding mv_table_encoding = {
    .name = "table",
    .version = 1,
    .columns = 1,
    .fixed_rows = MV_TABLE_ENTRIES,
    .operations = &operations,
};
