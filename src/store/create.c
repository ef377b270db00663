#include "store/create.h"

#include <hdf5_hl.h>
#include <stdlib.h>

#include "base/util.h"
#include "play/suite.h"
#include "store/levels.h"
#include "store/replace.h"

typedef struct new_file {
    hid_t file;
    const mv_run_plan *plan;
    mv_sizes sizes;
    hid_t scales[MV_DIMENSIONS];
    int chunk_rows;
} new_file;

mv_sizes mv_run_plan_sizes(const mv_run_plan *plan)
{
    const mv_encoding *encoding = plan->experiment->task.encoding;
    const mv_shape shape = mv_experiment_shape(plan->experiment);
    mv_sizes sizes = {
        {
            [MV_D_GENERATION] = plan->generations,
            [MV_D_SEED] = shape.seeds,
            [MV_D_INDIVIDUAL] = shape.individuals,
            [MV_D_PARENT] = shape.parents,
            [MV_D_RULE] = shape.rows,
            [MV_D_COLUMN] = shape.columns,
            [MV_D_ACTION] = encoding->operations->value_count(encoding, encoding->columns - 1),
            [MV_D_LEVEL] = shape.levels,
            [MV_D_ENDING] = MV_ENDINGS,
            [MV_D_TEST_SEED] = mv_max(mv_test_seeds(plan->experiment->task.levels).count, 1),
            [MV_D_INITIAL_GENOME] = plan->experiment->initial_count,
            [MV_D_START] = plan->start_count,
            [MV_D_MEASURE] = shape.measures,
        },
        shape.parts | MV_HAS_BIRTHS | MV_HAS_CHAMPION_SO_FAR |
            (plan->save_population ? MV_HAS_POPULATION : 0) | MV_HAS_SEARCH_VERSION |
            (encoding->operations->is_stored_as_text ? MV_HAS_CHAMPION_TEXT : 0) |
            (shape.strategy->uses & MV_USES_OBJECTIVES ? MV_HAS_VALIDATED_MEMBERS : 0)};
    sizes.parts |= mv_sizes_name_rows(&sizes, shape.strategy);
    return sizes;
}

static size_t row_size_of(const mv_sizes *sizes)
{
    size_t size = 2 * sizeof(int64_t) + sizeof(int32_t); /* the checksums, and the row's number */
    for (int i = 0; i < MV_ROW_FIELDS; i++)
        if (mv_field_is_present(&sizes->rows[i], sizes))
            size += mv_field_row_size(&sizes->rows[i], sizes);
    return size;
}

int mv_run_plan_room(const mv_run_plan *plan, int rows_done)
{
    enum { FIRST_ROOM = 32 << 20, GROWTH = 4 };
    const mv_sizes sizes = mv_run_plan_sizes(plan);
    const int first = mv_max((int)(FIRST_ROOM / row_size_of(&sizes)), 2);
    return mv_min(mv_max(first, GROWTH * rows_done), plan->generations);
}

double mv_run_plan_bytes(const mv_run_plan *plan)
{
    enum { STRUCTURE_BYTES = 70000 };
    const mv_sizes sizes = mv_run_plan_sizes(plan);
    const size_t row = row_size_of(&sizes);
    const mv_level_list *list = plan->experiment->task.levels;
    const double levels =
        list ? (double)list->sizes.columns * sizeof *list->columns + list->sizes.letters : 0;
    return STRUCTURE_BYTES + levels + (double)row * plan->generations +
           (double)mv_experiment_genome_size(plan->experiment) *
               (1 + plan->experiment->initial_count);
}

/* NULL for a dimension that is only numbered. */
static const char *label_of(const mv_experiment *x, mv_dimension dimension, int index)
{
    const mv_encoding *encoding = x->task.encoding;
    switch (dimension) {
    case MV_D_MEASURE:
        return x->measures.of[index].kind->name;
    case MV_D_COLUMN:
        return encoding->operations->column_name(encoding, index);
    case MV_D_ACTION:
        return encoding->operations->action_name(encoding, index);
    case MV_D_ENDING:
        return mv_ending_name(index);
    default:
        return NULL;
    }
}

/* `values` is needed only for strings. Negative on failure. */
static hid_t require(const new_file *s, const mv_field *field, const void *values)
{
    enum { STARTS_IN_A_CHUNK = 4, WIDTH_STEP = 16, LONGEST_RULE = 1024 };
    mv_h5_extent extent = mv_field_extent(field, &s->sizes);
    extent.chunk_rows = field->dimensions[0] == MV_D_GENERATION ? s->chunk_rows
                        : field->dimensions[0] == MV_D_START    ? STARTS_IN_A_CHUNK
                                                                : 0;
    const char *const *texts = field->type == MV_STRING ? values : NULL;
    for (size_t i = 0; texts && i < extent.sizes[0]; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): there is a text for each
        while (extent.width <= strlen(texts[i]))
            extent.width += extent.width ? extent.width : WIDTH_STEP;
    if (field->part == MV_HAS_CHAMPION_TEXT)
        extent.width = (size_t)(s->sizes.of[MV_D_RULE] + 1) * LONGEST_RULE;
    const hid_t dataset = mv_h5_require(s->file, field->name, field->type, &extent);
    /* By this xarray knows that the bytes are text. */
    if (field->type == MV_STRING)
        mv_h5_write_attribute(dataset, &(mv_attribute){"_Encoding", MV_TEXT, .text = "utf-8"});
    return dataset;
}

/* xarray takes a dataset's dimensions from the scales attached to it. */
static bool write_scale(new_file *s, mv_dimension dimension)
{
    const mv_experiment *x = s->plan->experiment;
    const int size = s->sizes.of[dimension];
    if (size == 0)
        return true;
    const mv_h5_type type = label_of(x, dimension, 0) ? MV_STRING : MV_I32;
    void *values = calloc((size_t)size, mv_h5_type_size(type));
    if (!values)
        return false;
    for (int i = 0; i < size; i++) {
        if (type == MV_STRING)
            ((const char **)values)[i] = label_of(x, dimension, i);
        else
            ((int32_t *)values)[i] = dimension == MV_D_TEST_SEED ? MV_FIRST_TEST_SEED + i : i;
    }
    const char *name = mv_dimension_names[dimension], *slash = strrchr(name, '/');
    const hid_t scale = require(s, &(mv_field){name, type, {dimension}}, values);
    const bool written =
        mv_h5_write(scale, type, values) &&
        (H5DSis_scale(scale) > 0 || H5DSset_scale(scale, slash ? slash + 1 : name) >= 0);
    s->scales[dimension] = scale;
    free(values);
    return written;
}

/* Rows are left to the writer. Any other field gets the values, or else the fill value. Negative on
 * failure. */
static hid_t create_field(const new_file *s, const mv_field *field, const void *values)
{
    const hid_t dataset = require(s, field, values);
    bool sound =
        (H5Aexists(dataset, "long_name") > 0 ||
         mv_h5_write_attribute(
             dataset, &(mv_attribute){"long_name", MV_TEXT, .text = field->description})) &&
        (field->dimensions[0] == MV_D_GENERATION || mv_h5_write(dataset, field->type, values));
    for (unsigned i = 0; sound && i < MV_H5_MAX_RANK && field->dimensions[i]; i++)
        sound = H5DSget_num_scales(dataset, i) > 0 ||
                H5DSattach_scale(dataset, s->scales[field->dimensions[i]], i) >= 0;
    return sound ? dataset : H5I_INVALID_HID;
}

static bool write_attributes(const new_file *s)
{
    const mv_attribute own[] = {
        {"creator", MV_TEXT, .text = MV_CREATOR},
        {"format_version", MV_INTEGER, .integer = MV_FORMAT_VERSION},
        {"agent_version", MV_INTEGER, .integer = s->plan->experiment->task.encoding->version},
    };
    /* A resume may exchange this budget for one in generations. */
    bool sound = H5Aexists(s->file, "evaluations") == 0 || H5Adelete(s->file, "evaluations") >= 0;
    for (int i = 0; sound && i < MV_COUNT(own); i++)
        sound = mv_h5_write_attribute(s->file, &own[i]);
    for (int i = 0; sound && i < s->plan->attribute_count; i++)
        sound = mv_h5_write_attribute(s->file, &s->plan->attributes[i]);
    return sound;
}

static bool write_starts(const new_file *s)
{
    const size_t count = (size_t)s->plan->start_count;
    void *values = calloc(count, sizeof(int64_t)); /* no field is wider */
    bool sound = values;
    for (const mv_field *f = mv_start_fields; sound && f < mv_start_fields + MV_START_FIELDS; f++) {
        const size_t size = mv_h5_type_size(f->type);
        for (size_t start = 0; start < count; start++)
            memcpy((char *)values + start * size, (const char *)&s->plan->starts[start] + f->offset,
                   size);
        sound = create_field(s, f, values) >= 0;
    }
    free(values);
    return sound;
}

static bool write_singles(const new_file *s)
{
    const mv_experiment *experiment = s->plan->experiment;
    int32_t difficulties[MV_MAX_LEVELS], types[MV_MAX_LEVELS];
    for (int level = 0; level < s->sizes.of[MV_D_LEVEL]; level++) {
        const mv_level_spec spec = mv_suite_episode(&experiment->task.suite, level, 0).level;
        difficulties[level] = spec.difficulty;
        types[level] = (int32_t)spec.type;
    }
    const void *const values[MV_SINGLE_FIELDS] = {
        [MV_F_DIFFICULTY] = difficulties,
        [MV_F_TYPE] = types,
        [MV_F_GENERATIONS_DONE] = &(int32_t){0},
        [MV_F_FINISHED] = &(int8_t){0},
        [MV_F_OPTIONS_CHECKSUM] = &s->plan->options_checksum,
        [MV_F_CHAMPION_TEXT] = &(const char *){""},
        [MV_F_INITIAL_GENOMES] = experiment->initial_genomes,
    };
    hid_t datasets[MV_SINGLE_FIELDS] = {0};
    for (int i = 0; i < MV_SINGLE_FIELDS; i++)
        if (mv_field_is_present(&mv_single_fields[i], &s->sizes) &&
            (datasets[i] = create_field(s, &mv_single_fields[i], values[i])) < 0)
            return false;

    char covered[MV_ROW_FIELDS * 32] = "";
    for (const mv_field *field = s->sizes.rows; field < s->sizes.rows + MV_ROW_FIELDS; field++)
        if (mv_field_is_present(field, &s->sizes) && mv_field_has_second_checksum(field))
            sprintf(strchr(covered, '\0'), "%s%s", *covered ? " " : "", field->name);
    return mv_h5_write_attribute(datasets[MV_F_SECOND_CHECKSUM],
                                 &(mv_attribute){MV_COVERED_NAMES, MV_TEXT, .text = covered});
}

bool mv_run_file_lay_out(hid_t file, const mv_run_plan *plan)
{
    enum { CHUNK_BYTES = 1 << 18, FEWEST_ROWS = 16 }; /* of all datasets together */
    new_file s = {file, plan, mv_run_plan_sizes(plan), {0}};
    s.chunk_rows = mv_clamp((int)(CHUNK_BYTES / row_size_of(&s.sizes)), 1,
                            mv_max(plan->generations, FEWEST_ROWS));
    const hid_t provenance = plan->earlier ? H5Gopen2(file, MV_PROVENANCE_GROUP, H5P_DEFAULT)
                                           : H5Gcreate2(file, MV_PROVENANCE_GROUP, H5P_DEFAULT,
                                                        H5P_DEFAULT, H5P_DEFAULT);
    bool sound = write_attributes(&s) &&
                 mv_h5_write_attribute(provenance, &(mv_attribute){"suite_options", MV_TEXT,
                                                                   .text = plan->suite_options});
    for (int dimension = MV_D_GENERATION; sound && dimension < MV_DIMENSIONS; dimension++)
        sound = write_scale(&s, dimension);
    for (int i = 0; sound && i < MV_ROW_FIELDS; i++)
        sound = !mv_field_is_present(&s.sizes.rows[i], &s.sizes) ||
                create_field(&s, &s.sizes.rows[i], NULL) >= 0;
    const mv_level_list *levels = plan->experiment->task.levels;
    return sound && (!levels || plan->earlier || mv_h5_write_levels(file, levels)) &&
           write_singles(&s) && write_starts(&s);
}
