#include "store/h5.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/util.h"

#define QUOTED(token) #token
#define VERSION_TEXT(major, minor, release) QUOTED(major) "." QUOTED(minor) "." QUOTED(release)

const char *mv_store_library_version(void)
{
    return VERSION_TEXT(H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE);
}

void mv_store_skip_cleanup_at_exit(void)
{
    H5dont_atexit();
}

/* HDF5 is one for the whole process, and most builds of it are not safe for threads. */
static pthread_mutex_t hdf5_mutex = PTHREAD_MUTEX_INITIALIZER;

mv_h5_turn mv_h5_enter(void)
{
    pthread_mutex_lock(&hdf5_mutex);
    mv_h5_turn turn = {0};
    H5Eget_auto2(H5E_DEFAULT, &turn.printer, &turn.printer_data);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    return turn;
}

void mv_h5_leave(mv_h5_turn turn)
{
    H5Eset_auto2(H5E_DEFAULT, turn.printer, turn.printer_data);
    pthread_mutex_unlock(&hdf5_mutex);
}

hid_t mv_h5_file_access(void)
{
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    /* The usual driver by another name, with nothing to log. HDF5 then takes the file for a
     * different one from any that h5py has open in this process, with settings of its own. */
    H5Pset_fapl_log(access, NULL, 0, 0);
/* HDF5's own locks would keep notebooks out. */
#if H5_VERS_MAJOR != 1 || H5_VERS_MINOR != 12 || H5_VERS_RELEASE != 0
    H5Pset_file_locking(access, false, true);
#else
#error "HDF5 1.12.0 cannot turn its file locks off; take 1.10.7, 1.12.1 or later"
#endif

    /* So that a write touches no bytes but its own. */
    H5Pset_sieve_buf_size(access, 0);
    H5Pset_cache(access, 0, 0, 0, 0);
    H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
    return access;
}

typedef struct diagnosis {
    mv_error *cause;
    bool truncated;
} diagnosis;

static herr_t note_error(unsigned depth, const H5E_error2_t *entry, void *context)
{
    diagnosis *d = context;
    if (depth == 0)
        mv_error_set(d->cause, "%s", entry->desc);
    d->truncated |= entry->min_num == H5E_TRUNCATED;
    return 0;
}

void mv_h5_cause(mv_error *cause, bool *truncated)
{
    diagnosis d = {cause, false};
    mv_error_set(cause, "HDF5 gave no reason");
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note_error, &d);
    if (truncated)
        *truncated = d.truncated;
}

bool mv_h5_make_durable(hid_t file)
{
    void *descriptor;
    return H5Fflush(file, H5F_SCOPE_LOCAL) >= 0 &&
           H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor) >= 0 && fsync(*(int *)descriptor) == 0;
}

size_t mv_h5_type_size(mv_h5_type type)
{
    static const size_t sizes[] = {1, 4, 8, 4, 8, sizeof(char *), 1};
    return sizes[type];
}

/* The caller closes it. A string of width 0 has a variable length, as in formats 1 and 2. */
static hid_t type_id(mv_h5_type type, size_t width)
{
    const hid_t ids[] = {H5T_NATIVE_INT8,   H5T_NATIVE_INT32, H5T_NATIVE_INT64, H5T_NATIVE_FLOAT,
                         H5T_NATIVE_DOUBLE, H5T_C_S1,         H5T_NATIVE_UINT8};
    const hid_t id = H5Tcopy(ids[type]);
    if (type == MV_STRING) {
        H5Tset_size(id, width ? width : H5T_VARIABLE);
        H5Tset_cset(id, H5T_CSET_UTF8);
        H5Tset_strpad(id, width ? H5T_STR_NULLPAD : H5T_STR_NULLTERM);
    }
    return id;
}

const void *mv_h5_fill_value(mv_h5_type type)
{
    static const int8_t i8 = INT8_MIN;
    static const int32_t i32 = INT32_MIN;
    static const int64_t i64 = INT64_MIN;
    static const float f32 = NAN;
    static const double f64 = NAN;
    static const void *const fills[] = {&i8, &i32, &i64, &f32, &f64, NULL, NULL};
    return fills[type];
}

hid_t mv_h5_create(hid_t file, const char *name, mv_h5_type type, const mv_h5_extent *extent)
{
    mv_h5_extent most = *extent, chunk = *extent;
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE), id = type_id(type, extent->width);
    H5Pset_obj_track_times(creation, false);
    if (extent->chunk_rows > 0) {
        most.sizes[0] = H5S_UNLIMITED;
        chunk.sizes[0] = (hsize_t)extent->chunk_rows;
        H5Pset_chunk(creation, chunk.rank, chunk.sizes);
    }
    if (mv_h5_fill_value(type))
        H5Pset_fill_value(creation, id, mv_h5_fill_value(type));
    const hid_t space = H5Screate_simple(extent->rank, extent->sizes, most.sizes);
    const hid_t dataset = H5Dcreate2(file, name, id, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    H5Pclose(creation);
    H5Sclose(space);
    H5Tclose(id);
    return dataset;
}

/* Of a dataset's or an attribute's strings; closes the type. */
static size_t width_of(hid_t stored_type)
{
    const size_t width = H5Tis_variable_str(stored_type) == 0 ? H5Tget_size(stored_type) : 0;
    H5Tclose(stored_type);
    return width;
}

static bool extent_of(hid_t dataset, mv_h5_extent *extent)
{
    const hid_t space = H5Dget_space(dataset);
    *extent = (mv_h5_extent){.rank = H5Sget_simple_extent_ndims(space)};
    const bool known = extent->rank >= 0 && extent->rank <= MV_H5_MAX_RANK &&
                       H5Sget_simple_extent_dims(space, extent->sizes, NULL) >= 0;
    H5Sclose(space);
    return known;
}

hid_t mv_h5_open(hid_t file, const char *name, const mv_h5_extent *extent)
{
    const hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT);
    mv_h5_extent found;
    if (extent_of(dataset, &found) && found.rank == extent->rank &&
        memcmp(found.sizes, extent->sizes, sizeof found.sizes) == 0)
        return dataset;
    H5Dclose(dataset);
    return H5I_INVALID_HID;
}

bool mv_h5_refit(hid_t dataset, const mv_h5_extent *extent)
{
    const hid_t creation = H5Dget_create_plist(dataset);
    /* A compressed chunk would move whenever it was written to. */
    const bool is_plain = H5Pget_nfilters(creation) == 0;
    H5Pclose(creation);
    mv_h5_extent found;
    return is_plain && width_of(H5Dget_type(dataset)) >= extent->width &&
           extent_of(dataset, &found) && found.rank == extent->rank &&
           (memcmp(found.sizes, extent->sizes, sizeof found.sizes) == 0 ||
            H5Dset_extent(dataset, extent->sizes) >= 0);
}

int64_t mv_h5_length(hid_t file, const char *name)
{
    const hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT);
    mv_h5_extent found;
    const bool known = extent_of(dataset, &found) && found.rank == 1;
    H5Dclose(dataset);
    return known ? (int64_t)found.sizes[0] : -1;
}

static size_t count_of(hid_t space)
{
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    H5Sclose(space);
    return count < 0 ? 0 : (size_t)count;
}

bool mv_h5_write(hid_t dataset, mv_h5_type type, const void *values)
{
    const size_t width = type == MV_STRING ? width_of(H5Dget_type(dataset)) : 0;
    const size_t count = count_of(H5Dget_space(dataset)), size = mv_h5_type_size(type);
    char *made = width || !values ? calloc(count + 1, width ? width : size) : NULL;
    for (size_t i = 0; made && i < count; i++) {
        if (width)
            strncpy(made + i * width, ((const char *const *)values)[i], width);
        else
            memcpy(made + i * size, mv_h5_fill_value(type), size);
    }
    const hid_t id = type_id(type, width);
    const herr_t result =
        H5Dwrite(dataset, id, H5S_ALL, H5S_ALL, H5P_DEFAULT, width || !values ? made : values);
    H5Tclose(id);
    free(made);
    return result >= 0;
}

/* Of a dataset or an attribute. */
static bool read_raw(hid_t object, mv_h5_type type, size_t width, void *values)
{
    const hid_t id = type_id(type, width);
    const herr_t result = H5Iget_type(object) == H5I_ATTR
                              ? H5Aread(object, id, values)
                              : H5Dread(object, id, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    H5Tclose(id);
    return result >= 0;
}

static bool read_strings(hid_t object, size_t width, size_t count, char **strings)
{
    char *raw = calloc(count + 1, width ? width : sizeof(char *));
    const bool read = raw && read_raw(object, MV_STRING, width, raw);
    for (size_t i = 0; read && i < count; i++) {
        char *own = width ? NULL : ((char **)raw)[i];
        strings[i] = width ? strndup(raw + i * width, width) : own ? strdup(own) : NULL;
        H5free_memory(own);
    }
    free(raw);
    return read;
}

bool mv_h5_read(hid_t dataset, mv_h5_type type, void *values)
{
    return type == MV_STRING ? read_strings(dataset, width_of(H5Dget_type(dataset)),
                                            count_of(H5Dget_space(dataset)), values)
                             : read_raw(dataset, type, 0, values);
}

bool mv_h5_transfer_rows(hid_t dataset, mv_h5_type type, int first, int count, void *values,
                         bool writing)
{
    mv_h5_extent block;
    if (!extent_of(dataset, &block))
        return false;
    block.sizes[0] = (hsize_t)count;
    const hsize_t start[MV_H5_MAX_RANK] = {(hsize_t)first};
    const hid_t id = type_id(type, 0), stored = H5Dget_space(dataset);
    const hid_t held = H5Screate_simple(block.rank, block.sizes, NULL);
    herr_t result = H5Sselect_hyperslab(stored, H5S_SELECT_SET, start, NULL, block.sizes, NULL);
    if (result >= 0)
        result = writing ? H5Dwrite(dataset, id, held, stored, H5P_DEFAULT, values)
                         : H5Dread(dataset, id, held, stored, H5P_DEFAULT, values);
    H5Sclose(held);
    H5Sclose(stored);
    H5Tclose(id);
    return result >= 0;
}

static const mv_h5_type attribute_types[] = {
    [MV_INTEGER] = MV_I64, [MV_REAL] = MV_F64, [MV_TEXT] = MV_STRING};

bool mv_h5_write_attribute(hid_t object, const mv_attribute *attribute)
{
    const void *const values[] = {&attribute->integer, &attribute->real, attribute->text};
    const int width = attribute->type == MV_TEXT ? mv_max((int)strlen(attribute->text), 1) : 0;
    if (H5Aexists(object, attribute->name) > 0)
        H5Adelete(object, attribute->name);
    const hid_t id = type_id(attribute_types[attribute->type], (size_t)width);
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t stored = H5Acreate2(object, attribute->name, id, space, H5P_DEFAULT, H5P_DEFAULT);
    const herr_t result = H5Awrite(stored, id, values[attribute->type]);
    H5Aclose(stored);
    H5Sclose(space);
    H5Tclose(id);
    return result >= 0;
}

bool mv_h5_read_attribute(hid_t object, const char *name, mv_attribute *attribute)
{
    const hid_t stored = H5Aopen(object, name, H5P_DEFAULT);
    if (stored < 0)
        return false;
    const hid_t stored_type = H5Aget_type(stored);
    const H5T_class_t class = H5Tget_class(stored_type);
    const size_t width = width_of(stored_type);
    *attribute = (mv_attribute){name, class == H5T_INTEGER ? MV_INTEGER
                                      : class == H5T_FLOAT ? MV_REAL
                                                           : MV_TEXT};
    char *text = NULL;
    const bool read =
        count_of(H5Aget_space(stored)) == 1 &&
        (attribute->type == MV_TEXT
             ? read_strings(stored, width, 1, &text) && text
             : read_raw(stored, attribute_types[attribute->type], 0,
                        class == H5T_FLOAT ? (void *)&attribute->real : &attribute->integer));
    attribute->text = text;
    H5Aclose(stored);
    return read;
}
