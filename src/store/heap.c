#include "store/heap.h"

#include <stdlib.h>
#include <unistd.h>

/* As in the HDF5 file format specification, "Global Heap". */
enum { ID_BYTES = 16, HEADER_BYTES = 16, INDICES = 1 << 16 };
static const char id_tag[] = "marevo heap id";

typedef struct inspection {
    int descriptor;
    hsize_t file_size;
    hid_t id_type;
    uint64_t heap_address; /* of the heap that `sizes` describes, or 0 */
    uint64_t *sizes;       /* by index: the object's size plus 1, or 0 */
    uint64_t indices_used;
} inspection;

static uint64_t little_endian(const unsigned char *bytes, int count)
{
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

static bool walk_objects(inspection *in, const unsigned char *heap, uint64_t size)
{
    memset(in->sizes, 0, in->indices_used * sizeof *in->sizes);
    in->indices_used = 0;
    for (uint64_t at = HEADER_BYTES; at + HEADER_BYTES <= size;) {
        const uint64_t index = little_endian(heap + at, 2), own = little_endian(heap + at + 8, 8);
        if (index == 0) /* the free space, which comes last */
            return own == size - at;
        if (own > size - at - HEADER_BYTES || in->sizes[index])
            return false;
        in->sizes[index] = own + 1;
        in->indices_used = index < in->indices_used ? in->indices_used : index + 1;
        at += HEADER_BYTES + (own + 7) / 8 * 8;
    }
    return true;
}

static bool load_heap(inspection *in, uint64_t address)
{
    unsigned char header[HEADER_BYTES];
    if (address == in->heap_address)
        return true;
    if (address > in->file_size ||
        pread(in->descriptor, header, sizeof header, (off_t)address) != sizeof header ||
        memcmp(header, "GCOL\1", 5) != 0)
        return false;
    const uint64_t size = little_endian(header + 8, 8);
    unsigned char *heap = size >= HEADER_BYTES && size <= in->file_size ? malloc(size) : NULL;
    const bool sound = heap && pread(in->descriptor, heap, size, (off_t)address) == (ssize_t)size &&
                       walk_objects(in, heap, size);
    free(heap);
    in->heap_address = address;
    return sound;
}

static bool is_sound_id(inspection *in, const unsigned char *id, size_t element_size)
{
    const uint64_t length = little_endian(id, 4), address = little_endian(id + 4, 8);
    const uint64_t index = little_endian(id + 12, 4);
    return address == 0 ? length == 0
                        : index < INDICES && load_heap(in, address) &&
                              in->sizes[index] == length * element_size + 1;
}

/* 0 for a type that has no part in a heap. */
static size_t element_size_of(hid_t type)
{
    if (H5Tget_class(type) != H5T_VLEN)
        return H5Tis_variable_str(type) > 0;
    const hid_t element = H5Tget_super(type);
    const size_t size = H5Tdetect_class(element, H5T_VLEN) > 0 ? 0 : H5Tget_size(element);
    H5Tclose(element);
    return size;
}

/* Of an attribute or a dataset. */
static bool has_sound_values(inspection *in, hid_t object)
{
    const bool is_attribute = H5Iget_type(object) == H5I_ATTR;
    const hid_t type = is_attribute ? H5Aget_type(object) : H5Dget_type(object);
    const size_t element_size = element_size_of(type);
    H5Tclose(type);
    if (element_size == 0)
        return true;
    const hid_t space = is_attribute ? H5Aget_space(object) : H5Dget_space(object);
    const size_t count = (size_t)H5Sget_simple_extent_npoints(space);
    H5Sclose(space);
    unsigned char *ids = calloc(count + 1, ID_BYTES);
    bool sound = ids && (is_attribute ? H5Aread(object, in->id_type, ids)
                                      : H5Dread(object, in->id_type, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                                                ids)) >= 0;
    for (size_t i = 0; sound && i < count; i++)
        sound = is_sound_id(in, ids + i * ID_BYTES, element_size);
    free(ids);
    return sound;
}

static herr_t inspect_attribute(hid_t object, const char *name, const H5A_info_t *info, void *in)
{
    (void)info;
    const hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    const bool sound = attribute >= 0 && has_sound_values(in, attribute);
    H5Aclose(attribute);
    return sound ? 0 : -1;
}

static herr_t inspect_object(hid_t file, const char *name, const H5L_info_t *link, void *in)
{
    if (link->type != H5L_TYPE_HARD)
        return 0;
    const hid_t object = H5Oopen(file, name, H5P_DEFAULT);
    const bool sound =
        H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, inspect_attribute, in) >= 0 &&
        (H5Iget_type(object) != H5I_DATASET || has_sound_values(in, object));
    H5Oclose(object);
    return sound ? 0 : -1;
}

/* A conversion that does nothing, and so gives a value's place in its heap for the value. */
static herr_t leave_as_id(hid_t from, hid_t to, H5T_cdata_t *state, size_t count, size_t stride,
                          size_t background_stride, void *values, void *background, hid_t transfer)
{
    (void)count, (void)stride, (void)background_stride, (void)values, (void)background;
    (void)transfer;
    if (state->command != H5T_CONV_INIT)
        return 0;
    char *tag = H5Tget_tag(to);
    const bool is_ours = tag && strcmp(tag, id_tag) == 0 && H5Tget_size(from) == ID_BYTES;
    H5free_memory(tag);
    return is_ours ? 0 : -1;
}

bool mv_h5_heaps_are_sound(hid_t file)
{
    inspection in = {.id_type = H5Tcreate(H5T_OPAQUE, ID_BYTES),
                     .sizes = calloc(INDICES, sizeof *in.sizes)};
    H5Tset_tag(in.id_type, id_tag);
    const hid_t any_list = H5Tvlen_create(H5T_NATIVE_CHAR);
    void *descriptor = NULL;
    bool sound = in.sizes && H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor) >= 0 &&
                 H5Fget_filesize(file, &in.file_size) >= 0 &&
                 H5Tregister(H5T_PERS_SOFT, id_tag, any_list, in.id_type, leave_as_id) >= 0;
    if (sound) {
        in.descriptor = *(int *)descriptor;
        sound = inspect_object(file, "/", &(H5L_info_t){.type = H5L_TYPE_HARD}, &in) >= 0 &&
                H5Lvisit(file, H5_INDEX_NAME, H5_ITER_NATIVE, inspect_object, &in) >= 0;
        H5Tunregister(H5T_PERS_SOFT, id_tag, H5I_INVALID_HID, H5I_INVALID_HID, leave_as_id);
    }
    H5Tclose(any_list);
    H5Tclose(in.id_type);
    free(in.sizes);
    return sound;
}
