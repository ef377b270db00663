/* The datasets of a run file, as tables that both the writer and the reader follow. */
#ifndef MV_STORE_LAYOUT_H
#define MV_STORE_LAYOUT_H

#include "store/h5.h"

#define MV_CREATOR "marevo"
#define MV_COVERED_NAMES "covers" /* an attribute of the second checksum */
#define MV_PROVENANCE_GROUP "provenance"

typedef enum mv_dimension {
    MV_NO_DIMENSION,
    MV_D_GENERATION,
    MV_D_SEED,
    MV_D_INDIVIDUAL,
    MV_D_PARENT,
    MV_D_RULE,
    MV_D_COLUMN,
    MV_D_ACTION,
    MV_D_LEVEL,
    MV_D_ENDING,
    MV_D_TEST_SEED,
    MV_D_INITIAL_GENOME,
    MV_D_START,
    MV_D_MEASURE,
    MV_DIMENSIONS,
} mv_dimension;

extern const char *const mv_dimension_names[MV_DIMENSIONS];

typedef struct mv_field {
    const char *name;
    mv_h5_type type;
    mv_dimension dimensions[MV_H5_MAX_RANK];
    size_t offset; /* of the value, or of the pointer to the values, in the table's struct */
    const char *description;
    unsigned part; /* the MV_HAS_ bit of one that a file may lack */
} mv_field;

enum { MV_ROW_FIELDS = 30 + MV_MOST_STATE_ARRAYS };

/* The size of each dimension. A dataset over an empty dimension is left out of the file. */
typedef struct mv_sizes {
    int of[MV_DIMENSIONS];
    unsigned parts;               /* MV_HAS_ bits */
    mv_field rows[MV_ROW_FIELDS]; /* members of mv_generation, in the order of the checksums */
} mv_sizes;

/* Fills in `rows`, and returns the MV_HAS_ bits of the strategy's arrays. */
unsigned mv_sizes_name_rows(mv_sizes *sizes, const mv_strategy *strategy);

/* Members of mv_provenance. */
enum { MV_START_FIELDS = 11 };
extern const mv_field mv_start_fields[MV_START_FIELDS];

typedef enum mv_single {
    MV_F_CHECKSUM,
    MV_F_SECOND_CHECKSUM,
    MV_F_GENERATIONS_DONE,
    MV_F_FINISHED,
    MV_F_CHAMPION,
    MV_F_CHAMPION_GENERATION,
    MV_F_CHAMPION_VALIDATION,
    MV_F_CHAMPION_TEST,
    MV_F_DIFFICULTY,
    MV_F_TYPE,
    MV_F_INITIAL_GENOMES,
    MV_F_OPTIONS_CHECKSUM,
    MV_F_CHAMPION_CHECKSUM,
    MV_F_MEMBER_VALIDATION,
    MV_F_MEMBER_MEASURES,
    MV_F_MEMBER_IS_ON_FRONT,
    MV_F_CHAMPION_TEXT,
    MV_SINGLE_FIELDS,
} mv_single;
/* The rest, which belong to no struct. */
extern const mv_field mv_single_fields[MV_SINGLE_FIELDS];

const mv_sizes *mv_run_reader_sizes(const mv_run_reader *reader);

int64_t mv_champion_checksum(const mv_champion *champion, size_t genome_size);

mv_h5_extent mv_field_extent(const mv_field *field, const mv_sizes *sizes);
/* Of one generation's values, for a field whose first dimension is the generation. */
size_t mv_field_row_size(const mv_field *field, const mv_sizes *sizes);
/* A dataset over an empty dimension is not. */
bool mv_field_is_present(const mv_field *field, const mv_sizes *sizes);
bool mv_field_is_provenance(const mv_field *field);
/* Of a row's field. The first checksum covers what format 1 had. */
bool mv_field_has_second_checksum(const mv_field *field);

#endif
