#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "base/util.h"
#include "genome/reflex/load.h"
#include "genome/registry.h"
#include "genome/rule_set.h"
#include "store/levels.h"
#include "store/rows.h"

enum { MOST_STARTS = 1000000, SUPERBLOCK_BYTES = 48 };

/* A string that was read, kept until the reader closes. */
typedef struct lent_text {
    struct lent_text *next;
    char *text;
} lent_text;

struct mv_run_reader {
    char *path;
    hid_t file;
    mv_sizes sizes;
    mv_run_facts facts;
    mv_rows rows;
    lent_text *texts;
};

static mv_status damaged(const mv_run_reader *r, const char *part, mv_error *error)
{
    return MV_REFUSE(error, "%s: the run file is damaged: cannot read '%s'", r->path, part);
}

static bool keep_text(mv_run_reader *r, const char *text)
{
    lent_text *entry = text ? malloc(sizeof *entry) : NULL;
    if (!entry) {
        free((char *)text);
        return false;
    }
    *entry = (lent_text){r->texts, (char *)text};
    r->texts = entry;
    return true;
}

static bool read_attribute(mv_run_reader *reader, const char *name, mv_attribute *attribute)
{
    return mv_h5_read_attribute(reader->file, name, attribute) &&
           (attribute->type != MV_TEXT || keep_text(reader, attribute->text));
}

bool mv_run_reader_attribute(mv_run_reader *reader, const char *name, mv_attribute *attribute)
{
    bool found;
    MV_H5_IN_TURN(found, read_attribute(reader, name, attribute));
    return found;
}

static mv_status open_file(mv_run_reader *r, mv_error *error)
{
    struct stat file_status;
    if (stat(r->path, &file_status) != 0 || access(r->path, R_OK) != 0)
        return MV_REFUSE(error, "%s: %s", r->path, strerror(errno));
    if (S_ISREG(file_status.st_mode) && file_status.st_size < 8)
        return MV_REFUSE(error, "%s: the run file is empty or cut off", r->path);
    if (!mv_has_hdf5_signature(r->path))
        return MV_REFUSE(error, "%s: not a marevo run file: it is not HDF5", r->path);

    const hid_t access_list = mv_h5_file_access();
    mv_error cause;
    bool truncated = false;
    r->file = H5Fopen(r->path, H5F_ACC_RDONLY, access_list);
    if (r->file < 0)
        mv_h5_cause(&cause, &truncated);
    H5Pclose(access_list);
    if (r->file >= 0)
        return MV_OK;
    if (truncated || file_status.st_size < SUPERBLOCK_BYTES)
        return MV_REFUSE(error, "%s: the run file is cut off, as by a broken copy", r->path);
    return MV_REFUSE(error, "%s: the run file is damaged: %s", r->path, cause.message);
}

static mv_status read_identity(mv_run_reader *r, mv_error *error)
{
    mv_attribute creator, format, genome, version, vocabulary;
    if (H5Aexists(r->file, "creator") < 0)
        return damaged(r, "creator", error);
    if (!read_attribute(r, "creator", &creator) || creator.type != MV_TEXT ||
        strcmp(creator.text, MV_CREATOR) != 0)
        return H5Aexists(r->file, "agent_version") > 0
                   ? damaged(r, "creator", error)
                   : MV_REFUSE(error, "%s: not a marevo run file, though it is HDF5", r->path);
    if (!read_attribute(r, "format_version", &format) || format.integer < 1)
        return damaged(r, "format_version", error);
    if (format.integer > MV_FORMAT_VERSION)
        return MV_REFUSE(error,
                         "%s: format version %lld is too new for this marevo, which reads up to %d",
                         r->path, (long long)format.integer, MV_FORMAT_VERSION);
    if (!read_attribute(r, "genome", &genome) || genome.type != MV_TEXT)
        return damaged(r, "genome", error);
    if (!read_attribute(r, "agent_version", &version) || version.type != MV_INTEGER)
        return damaged(r, "agent_version", error);

    r->facts.format = (int)format.integer;
    r->facts.agent_version = (int)version.integer;
    if (format.integer >= 2 && read_attribute(r, "vocabulary", &vocabulary) &&
        vocabulary.type == MV_TEXT) {
        const mv_status status = mv_vocabulary_load(
            &(mv_vocabulary_request){.stored = vocabulary.text}, &r->facts.encoding, error);
        if (status != MV_OK)
            mv_error_prefix(error, "%s", r->path);
        return status;
    }
    r->facts.encoding = mv_encoding_named(genome.text);
    if (r->facts.encoding && mv_operators_of(r->facts.encoding) &&
        (mv_operators_use(r->facts.encoding) & MV_USES_SENSORS))
        return damaged(r, "vocabulary", error);
    if (!r->facts.encoding)
        return MV_REFUSE(error, "%s: its genome '%s' is too new for this marevo", r->path,
                         genome.text);
    return MV_OK;
}

/* The later datasets go by the list on their checksum, since a user may have added their namesakes.
 */
static void find_parts(mv_run_reader *r, const mv_strategy *strategy)
{
    mv_sizes_name_rows(&r->sizes, strategy);
    const hid_t checksum =
        H5Dopen2(r->file, mv_single_fields[MV_F_SECOND_CHECKSUM].name, H5P_DEFAULT);
    mv_attribute covers = {.text = ""};
    if (checksum >= 0 && !(mv_h5_read_attribute(checksum, MV_COVERED_NAMES, &covers) &&
                           covers.type == MV_TEXT && keep_text(r, covers.text)))
        covers.text = "";
    H5Dclose(checksum);
    for (int i = 0; i < MV_ROW_FIELDS; i++) {
        const mv_field *field = &r->sizes.rows[i];
        if (field->name && (mv_field_has_second_checksum(field)
                                ? strstr(covers.text, field->name) != NULL
                                : H5Lexists(r->file, field->name, H5P_DEFAULT) > 0))
            r->sizes.parts |= field->part;
    }
    if (r->facts.format >= 3)
        r->sizes.parts |=
            MV_HAS_SEARCH_VERSION |
            (r->facts.encoding->operations->is_stored_as_text ? MV_HAS_CHAMPION_TEXT : 0) |
            (strategy->uses & MV_USES_OBJECTIVES ? MV_HAS_VALIDATED_MEMBERS : 0);
}

/* The limits keep a damaged size from becoming a huge allocation. */
static mv_status read_sizes(mv_run_reader *r, mv_error *error)
{
    const int columns = r->facts.encoding->columns, rows = r->facts.encoding->fixed_rows;
    int32_t *counts = r->facts.level_counts;
    /* A user may have added an attribute or a group of that name to a run on generated levels. */
    const bool has_levels = H5Aexists(r->file, "levels") > 0 && H5Aexists(r->file, "length") == 0;
    if (has_levels && !mv_h5_read_level_counts(r->file, counts))
        return damaged(r, MV_LEVELS_GROUP, error);
    const int tests = has_levels ? mv_max(counts[MV_TEST], 1) : MV_TEST_SEEDS;
    const int ranges[MV_DIMENSIONS][2] = {
        [MV_D_GENERATION] = {1, MV_MAX_GENERATIONS},
        [MV_D_SEED] = {1, MV_MAX_SEEDS},
        [MV_D_INDIVIDUAL] = {1, MV_MAX_POPULATION},
        [MV_D_PARENT] = {1, MV_MAX_POPULATION},
        [MV_D_RULE] = {mv_max(rows, 1), rows ? rows : MV_MAX_RULES},
        [MV_D_COLUMN] = {mv_max(columns, 1), columns},
        [MV_D_ACTION] = {1, INT8_MAX},
        [MV_D_LEVEL] = {1, MV_MAX_LEVELS},
        [MV_D_ENDING] = {MV_ENDINGS, MV_ENDINGS},
        [MV_D_TEST_SEED] = {tests, tests},
        [MV_D_INITIAL_GENOME] = {0, MV_MAX_POPULATION},
        [MV_D_START] = {1, MOST_STARTS},
        [MV_D_MEASURE] = {1, MV_MOST_MEASURES + 1},
    };
    mv_attribute named;
    if (!read_attribute(r, "strategy", &named) || named.type != MV_TEXT)
        return damaged(r, "strategy", error);
    const mv_strategy *strategy = mv_strategy_named(named.text);
    if (!strategy)
        return MV_REFUSE(error, "%s: its strategy '%s' is too new for this marevo", r->path,
                         named.text);
    find_parts(r, strategy);
    int *of = r->sizes.of;
    for (int i = MV_D_GENERATION; i < MV_DIMENSIONS; i++) {
        if (i == MV_D_MEASURE && !(r->sizes.parts & MV_HAS_MEASURES))
            continue;
        const char *name = mv_dimension_names[i];
        const int64_t size =
            H5Lexists(r->file, name, H5P_DEFAULT) ? mv_h5_length(r->file, name) : 0;
        if (size < ranges[i][0] || size > ranges[i][1])
            return damaged(r, name, error);
        of[i] = (int)size;
    }

    r->facts.shape = (mv_shape){of[MV_D_INDIVIDUAL],
                                of[MV_D_PARENT],
                                of[MV_D_RULE],
                                of[MV_D_COLUMN],
                                of[MV_D_SEED],
                                of[MV_D_LEVEL],
                                of[MV_D_MEASURE],
                                r->sizes.parts & MV_OPTIONAL_PARTS,
                                strategy};
    r->facts.generations = of[MV_D_GENERATION];
    r->facts.initial_count = of[MV_D_INITIAL_GENOME];
    r->facts.start_count = of[MV_D_START];
    r->facts.has_population = r->sizes.parts & MV_HAS_POPULATION;
    return MV_OK;
}

static mv_status read_field(const mv_run_reader *r, const mv_field *field, void *values,
                            mv_error *error)
{
    const mv_h5_extent extent = mv_field_extent(field, &r->sizes);
    const hid_t dataset = mv_h5_open(r->file, field->name, &extent);
    const bool read = mv_h5_read(dataset, field->type, values);
    H5Dclose(dataset);
    return read ? MV_OK : damaged(r, field->name, error);
}

static size_t genome_size(const mv_run_reader *r)
{
    return mv_genome_size(r->facts.encoding, r->facts.shape.rows);
}

static bool are_valid(const mv_run_reader *r, mv_gene *genes, int count)
{
    for (size_t i = 0; i < (size_t)count; i++)
        if (mv_genome_check(
                &(mv_genome){r->facts.encoding, r->facts.shape.rows, genes + i * genome_size(r)},
                NULL) != MV_OK)
            return false;
    return true;
}

static mv_status read_progress(mv_run_reader *r, mv_error *error)
{
    mv_run_facts *facts = &r->facts;
    /* In the reverse of the order written, since the run may be going on. */
    int8_t finished = 0;
    MV_TRY(read_field(r, &mv_single_fields[MV_F_FINISHED], &finished, error));
    MV_TRY(
        read_field(r, &mv_single_fields[MV_F_GENERATIONS_DONE], &facts->generations_done, error));
    facts->finished = finished == 1;
    if (facts->generations_done < (facts->finished ? facts->generations : 0) ||
        facts->generations_done > facts->generations)
        return damaged(r, "generations_done", error);
    return MV_OK;
}

static mv_status read_initial_genomes(mv_run_reader *r, mv_error *error)
{
    mv_run_facts *facts = &r->facts;
    if (facts->initial_count == 0)
        return MV_OK;
    facts->initial_genomes = calloc((size_t)facts->initial_count, genome_size(r));
    if (!facts->initial_genomes)
        return MV_NO_MEMORY(error);
    MV_TRY(read_field(r, &mv_single_fields[MV_F_INITIAL_GENOMES], facts->initial_genomes, error));
    return are_valid(r, facts->initial_genomes, facts->initial_count)
               ? MV_OK
               : damaged(r, "founders", error);
}

static mv_status read_starts(mv_run_reader *r, mv_error *error)
{
    const size_t count = (size_t)r->facts.start_count;
    r->facts.starts = calloc(count, sizeof *r->facts.starts);
    char **values = calloc(count, sizeof *values);
    mv_status status = r->facts.starts && values ? MV_OK : MV_NO_MEMORY(error);
    for (size_t start = 0; status == MV_OK && start < count; start++)
        r->facts.starts[start].search_version = 1;
    for (int i = 0; status == MV_OK && i < MV_START_FIELDS; i++) {
        const mv_field *field = &mv_start_fields[i];
        if (!mv_field_is_present(field, &r->sizes))
            continue;
        const size_t size = mv_h5_type_size(field->type);
        status = read_field(r, field, values, error);
        for (size_t start = 0; status == MV_OK && start < count; start++) {
            memcpy((char *)&r->facts.starts[start] + field->offset, (char *)values + start * size,
                   size);
            if (field->type == MV_STRING && !keep_text(r, values[start]))
                status = damaged(r, field->name, error);
        }
    }
    free(values);
    return status;
}

static mv_status read_all_facts(mv_run_reader *r, mv_error *error)
{
    MV_TRY(open_file(r, error));
    MV_TRY(read_identity(r, error));
    MV_TRY(read_sizes(r, error));
    MV_TRY(read_progress(r, error));
    const mv_status status = mv_rows_open(&r->rows, r->file, &r->sizes, error);
    if (status == MV_BAD_INPUT)
        mv_error_prefix(error, "%s: the run file is damaged", r->path);
    MV_TRY(status);
    MV_TRY(read_initial_genomes(r, error));
    return read_starts(r, error);
}

mv_status mv_run_reader_open(const char *path, mv_run_reader **reader, mv_error *error)
{
    mv_run_reader *r = calloc(1, sizeof *r);
    mv_status status;
    MV_H5_IN_TURN(status,
                  r && (r->path = strdup(path)) ? read_all_facts(r, error) : MV_NO_MEMORY(error));
    if (status != MV_OK)
        mv_run_reader_close(r);
    *reader = status == MV_OK ? r : NULL;
    return status;
}

void mv_run_reader_close(mv_run_reader *reader)
{
    if (!reader)
        return;
    const mv_h5_turn turn = mv_h5_enter();
    if (reader->file > 0)
        H5Fclose(reader->file);
    while (reader->texts) {
        lent_text *entry = reader->texts;
        reader->texts = entry->next;
        free(entry->text);
        free(entry);
    }
    mv_h5_leave(turn);
    mv_rows_free(&reader->rows);
    free(reader->facts.initial_genomes);
    free(reader->facts.starts);
    mv_encoding_release(reader->facts.encoding);
    free(reader->path);
    free(reader);
}

const mv_sizes *mv_run_reader_sizes(const mv_run_reader *reader)
{
    return &reader->sizes;
}

const mv_run_facts *mv_run_reader_facts(const mv_run_reader *reader)
{
    return &reader->facts;
}

mv_status mv_run_reader_options_checksum(mv_run_reader *reader, int64_t *checksum, mv_error *error)
{
    mv_status status;
    MV_H5_IN_TURN(status,
                  read_field(reader, &mv_single_fields[MV_F_OPTIONS_CHECKSUM], checksum, error));
    return status;
}

static bool is_coherent(const mv_run_reader *r, const mv_generation *generation)
{
    const mv_shape *shape = &r->facts.shape;
    for (int i = 0; i < shape->parents; i++)
        if (generation->parent_index[i] < 0 || generation->parent_index[i] >= shape->individuals)
            return false;
    return are_valid(r, generation->parents, shape->parents);
}

mv_status mv_run_reader_generation(mv_run_reader *reader, int index, mv_generation *generation,
                                   mv_error *error)
{
    mv_rows *rows = &reader->rows;
    const int done = reader->facts.generations_done;
    if (index < 0 || index >= done)
        return MV_REFUSE(error, "%s has no generation %d: %d are done, counted from 0",
                         reader->path, index, done);
    if (index < rows->first || index >= rows->first + rows->count) {
        rows->first = index;
        rows->count = mv_min(rows->capacity, done - index);
        bool read;
        MV_H5_IN_TURN(read, mv_rows_transfer(rows, false));
        if (!read)
            rows->count = 0;
    }
    if (rows->count == 0 || !mv_rows_get(rows, index, generation) ||
        !is_coherent(reader, generation))
        return MV_REFUSE(error, "%s: the run file is damaged: generation %d fails its checksum",
                         reader->path, index);
    return MV_OK;
}

mv_status mv_run_file_verify(const char *path, mv_error *error)
{
    mv_run_reader *reader;
    MV_TRY(mv_run_reader_open(path, &reader, error));
    mv_generation row;
    mv_status status = mv_generation_init(&row, &reader->facts.shape, error);
    for (int i = 0; status == MV_OK && i < reader->facts.generations_done; i++)
        status = mv_run_reader_generation(reader, i, &row, error);
    mv_generation_free(&row);
    mv_run_reader_close(reader);
    return status;
}

static mv_status read_final_champion(const mv_run_reader *r, mv_champion *champion, mv_error *error)
{
    const mv_field *fields = mv_single_fields;
    MV_TRY(read_field(r, &fields[MV_F_CHAMPION], champion->genes, error));
    MV_TRY(read_field(r, &fields[MV_F_CHAMPION_GENERATION], &champion->generation, error));
    MV_TRY(read_field(r, &fields[MV_F_CHAMPION_VALIDATION], &champion->validation, error));
    MV_TRY(read_field(r, &fields[MV_F_CHAMPION_TEST], champion->test, error));
    mv_members *m = &champion->members;
    if (r->sizes.parts & MV_HAS_VALIDATED_MEMBERS) {
        MV_TRY(mv_members_init(m, r->facts.shape.parents, r->facts.shape.measures, error));
        MV_TRY(read_field(r, &fields[MV_F_MEMBER_VALIDATION], m->validation, error));
        MV_TRY(read_field(r, &fields[MV_F_MEMBER_MEASURES], m->measures, error));
        MV_TRY(read_field(r, &fields[MV_F_MEMBER_IS_ON_FRONT], m->is_on_front, error));
    }
    const int64_t computed = mv_champion_checksum(champion, genome_size(r));
    int64_t stored = 0;
    MV_TRY(read_field(r, &fields[MV_F_CHAMPION_CHECKSUM], &stored, error));
    return stored == computed && are_valid(r, champion->genes, 1) ? MV_OK
                                                                  : damaged(r, "champion", error);
}

mv_status mv_run_reader_champion(mv_run_reader *reader, mv_champion *champion, mv_error *error)
{
    *champion = mv_champion_vacant(genome_size(reader), reader->sizes.of[MV_D_TEST_SEED]);
    if (!champion->genes)
        return MV_NO_MEMORY(error);
    if (reader->facts.finished) {
        mv_status status;
        MV_H5_IN_TURN(status, read_final_champion(reader, champion, error));
        return status;
    }
    if (reader->facts.generations_done == 0)
        return MV_REFUSE(error, "%s: no generation is done yet", reader->path);

    mv_generation row;
    mv_status status = mv_generation_init(&row, &reader->facts.shape, error);
    for (int i = 0; status == MV_OK && i < reader->facts.generations_done; i++) {
        status = mv_run_reader_generation(reader, i, &row, error);
        if (status == MV_OK &&
            (row.champion == MV_UNKNOWN ? mv_champion_yields_to(champion, row.validation)
                                        : row.champion == i))
            mv_champion_crown(champion, i, row.validation, row.parents, genome_size(reader));
    }
    mv_generation_free(&row);
    return status;
}

mv_status mv_run_reader_member(mv_run_reader *reader, int generation, int member, mv_gene **genes,
                               mv_error *error)
{
    const mv_run_facts *facts = &reader->facts;
    *genes = NULL;
    if (member >= facts->shape.parents)
        return MV_REFUSE(error, "%s has no member %d: it keeps %d, counted from 0", reader->path,
                         member, facts->shape.parents);
    MV_TRY(mv_run_reader_parents(
        reader, generation < 0 ? mv_max(facts->generations_done - 1, 0) : generation, genes,
        error));
    memmove(*genes, *genes + (size_t)member * genome_size(reader), genome_size(reader));
    return MV_OK;
}

mv_status mv_run_reader_parents(mv_run_reader *reader, int generation, mv_gene **genes,
                                mv_error *error)
{
    mv_generation row;
    mv_status status = mv_generation_init(&row, &mv_run_reader_facts(reader)->shape, error);
    if (status == MV_OK)
        status = mv_run_reader_generation(reader, generation, &row, error);
    *genes = row.parents;
    row.parents = NULL;
    mv_generation_free(&row);
    return status;
}
