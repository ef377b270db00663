#include "store/levels.h"

#include "base/hash.h"
#include <errno.h>
#include <unistd.h>

enum { COUNTS, RECORDS, CELLS, NAMES, CHECKSUM, DATASETS };

typedef struct dataset {
    const char *name;
    mv_h5_type type;
    mv_h5_extent extent;
    void *values;
} dataset;

static dataset dataset_of(int which, const mv_level_list *list, int64_t *checksum)
{
    const mv_level_list_sizes *s = &list->sizes;
    const dataset all[DATASETS] = {
        {MV_LEVELS_GROUP "/counts", MV_I32, {1, {MV_LEVEL_PARTS}}, (void *)s->of_part},
        {MV_LEVELS_GROUP "/records",
         MV_I32,
         {2, {(hsize_t)mv_level_list_count(s), sizeof *list->records / sizeof(int32_t)}},
         list->records},
        {MV_LEVELS_GROUP "/cells", MV_U8, {3, {(hsize_t)s->columns, 2, MV_ROWS}}, list->columns},
        {MV_LEVELS_GROUP "/names", MV_U8, {1, {(hsize_t)s->letters}}, list->names},
        {MV_LEVELS_GROUP "/checksum", MV_I64, {0}, checksum},
    };
    return all[which];
}

static int64_t checksum_of(const mv_level_list *list)
{
    uint64_t hash = mv_hash_bytes(list->hash, list->names, (size_t)list->sizes.letters);
    for (int i = 0; i < mv_level_list_count(&list->sizes); i++)
        hash = mv_hash_word(hash, (uint64_t)list->records[i].first_letter);
    return (int64_t)hash;
}

bool mv_h5_write_levels(hid_t file, const mv_level_list *list)
{
    int64_t checksum = checksum_of(list);
    bool sound =
        H5Gclose(H5Gcreate2(file, MV_LEVELS_GROUP, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)) >= 0;
    for (int i = 0; sound && i < DATASETS; i++) {
        const dataset d = dataset_of(i, list, &checksum);
        const hid_t id = mv_h5_create(file, d.name, d.type, &d.extent);
        sound = mv_h5_write(id, d.type, d.values);
        H5Dclose(id);
    }
    return sound;
}

static bool read_dataset(hid_t file, dataset d)
{
    const hid_t id = mv_h5_open(file, d.name, &d.extent);
    const bool read = mv_h5_read(id, d.type, d.values);
    H5Dclose(id);
    return read;
}

bool mv_h5_read_level_counts(hid_t file, int32_t counts[MV_LEVEL_PARTS])
{
    dataset d = dataset_of(COUNTS, &(mv_level_list){0}, NULL);
    d.values = counts;
    bool sound = read_dataset(file, d);
    for (int part = 0; sound && part < MV_LEVEL_PARTS; part++)
        sound = counts[part] >= 0 && counts[part] <= MV_MAX_LISTED_LEVELS;
    return sound;
}

/* Of a dataset's first dimension; 0 if that is past `most`, or cannot be read. */
static int32_t length_of(hid_t file, int which, int32_t most)
{
    const hid_t id = H5Dopen2(file, dataset_of(which, &(mv_level_list){0}, NULL).name, H5P_DEFAULT);
    const hid_t space = H5Dget_space(id);
    hsize_t sizes[H5S_MAX_RANK] = {0};
    H5Sget_simple_extent_dims(space, sizes, NULL);
    H5Sclose(space);
    H5Dclose(id);
    return sizes[0] <= (hsize_t)most ? (int32_t)sizes[0] : 0;
}

static mv_status read_levels(hid_t file, const char *path, mv_level_list **list, mv_error *error)
{
    if (H5Lexists(file, MV_LEVELS_GROUP, H5P_DEFAULT) <= 0)
        return MV_REFUSE(
            error, "%s holds no levels: a run on generated levels has only their seeds", path);
    mv_level_list_sizes sizes = {.columns = length_of(file, CELLS, MV_MAX_LISTED_COLUMNS),
                                 .letters =
                                     length_of(file, NAMES, MV_MAX_LISTED_LEVELS * PATH_MAX)};
    bool sound =
        mv_h5_read_level_counts(file, sizes.of_part) && sizes.columns > 0 && sizes.letters > 0;
    if (sound && !(*list = mv_level_list_new(&sizes)))
        return MV_NO_MEMORY(error);
    int64_t checksum = 0;
    for (int i = RECORDS; sound && i < DATASETS; i++)
        sound = read_dataset(file, dataset_of(i, *list, &checksum));
    if (sound && mv_level_list_seal(*list) && checksum == checksum_of(*list))
        return MV_OK;
    return MV_REFUSE(error, "%s: the run file is damaged: its levels fail their checksum", path);
}

mv_status mv_levels_load_stored(const char *path, const mv_level_list **list, mv_error *error)
{
    *list = NULL;
    if (access(path, R_OK) != 0)
        return MV_REFUSE(error, "%s: %s", path, strerror(errno));
    mv_level_list *read = NULL;
    const mv_h5_turn turn = mv_h5_enter();
    const hid_t access_list = mv_h5_file_access(),
                file = H5Fopen(path, H5F_ACC_RDONLY, access_list);
    const mv_status status = file < 0
                                 ? MV_REFUSE(error, "%s: not a run file, or a damaged one", path)
                                 : read_levels(file, path, &read, error);
    H5Fclose(file);
    H5Pclose(access_list);
    mv_h5_leave(turn);
    if (status == MV_OK)
        *list = read;
    else
        mv_level_list_release(read);
    return status;
}

mv_status mv_levels_store(const char *path, const mv_level_list *list, mv_error *error)
{
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.marevo-draft", path, (long)getpid());
    const mv_h5_turn turn = mv_h5_enter();
    const hid_t access_list = mv_h5_file_access();
    H5Pset_libver_bounds(access_list, H5F_LIBVER_V18, H5F_LIBVER_V18);
    const hid_t file = H5Fcreate(draft, H5F_ACC_TRUNC, H5P_DEFAULT, access_list);
    bool written = file >= 0 && mv_h5_write_levels(file, list) && mv_h5_make_durable(file);
    written &= H5Fclose(file) >= 0;
    H5Pclose(access_list);
    mv_h5_leave(turn);
    if (written && rename(draft, path) == 0)
        return MV_OK;
    const mv_status status = MV_FAIL(error, "%s: cannot write: %s", path, strerror(errno));
    unlink(draft);
    return status;
}
