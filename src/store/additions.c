#include "store/additions.h"

#include <hdf5_hl.h>
#include <limits.h>
#include <stdlib.h>

static herr_t copy_attribute(hid_t from, const char *name, const H5A_info_t *info, void *context)
{
    (void)info;
    const hid_t to = *(const hid_t *)context;
    /* These two point into the old file, and are made anew. A resume may drop the third. */
    if (strcmp(name, "DIMENSION_LIST") == 0 || strcmp(name, "REFERENCE_LIST") == 0 ||
        (strcmp(name, "evaluations") == 0 && H5Aexists(from, "creator") > 0) ||
        H5Aexists(to, name) > 0)
        return 0;
    const hid_t source = H5Aopen(from, name, H5P_DEFAULT), stored_type = H5Aget_type(source);
    const hid_t type = H5Tcopy(stored_type), space = H5Aget_space(source);
    const hid_t copy = H5Acreate2(to, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    void *values = calloc((size_t)H5Sget_simple_extent_npoints(space) + 1, H5Tget_size(type) + 1);
    const bool copied =
        values && H5Aread(source, type, values) >= 0 && H5Awrite(copy, type, values) >= 0;
    if (values)
        H5Dvlen_reclaim(type, space, H5P_DEFAULT, values);
    free(values);
    H5Aclose(copy);
    H5Sclose(space);
    H5Tclose(type);
    H5Tclose(stored_type);
    H5Aclose(source);
    return copied ? 0 : -1;
}

static bool copy_attributes(hid_t from, hid_t to, const char *name)
{
    hid_t copy = H5Oopen(to, name, H5P_DEFAULT);
    const herr_t result = H5Aiterate_by_name(from, name, H5_INDEX_NAME, H5_ITER_NATIVE, NULL,
                                             copy_attribute, &copy, H5P_DEFAULT);
    H5Oclose(copy);
    return result >= 0;
}

static bool copy_link(hid_t from, hid_t to, const char *name, const H5L_info_t *link)
{
    char *target = malloc(link->u.val_size);
    const char *file, *object;
    bool copied = target && H5Lget_val(from, name, target, link->u.val_size, H5P_DEFAULT) >= 0;
    if (link->type == H5L_TYPE_SOFT)
        copied = copied && H5Lcreate_soft(target, to, name, H5P_DEFAULT, H5P_DEFAULT) >= 0;
    else
        copied = copied &&
                 H5Lunpack_elink_val(target, link->u.val_size, NULL, &file, &object) >= 0 &&
                 H5Lcreate_external(file, object, to, name, H5P_DEFAULT, H5P_DEFAULT) >= 0;
    free(target);
    return copied;
}

static bool copy_without_attributes(hid_t from, hid_t to, const char *name)
{
    const hid_t how = H5Pcreate(H5P_OBJECT_COPY);
    H5Pset_copy_object(how, H5O_COPY_WITHOUT_ATTR_FLAG);
    const herr_t result = H5Ocopy(from, name, to, name, how, H5P_DEFAULT);
    H5Pclose(how);
    return result >= 0;
}

static herr_t copy_member(hid_t from, const char *name, const H5L_info_t *link, void *context)
{
    const hid_t to = *(const hid_t *)context;
    const bool is_there = H5Lexists(to, name, H5P_DEFAULT) > 0;
    if (link->type != H5L_TYPE_HARD)
        return is_there || copy_link(from, to, name, link) ? 0 : -1;
    return (is_there || copy_without_attributes(from, to, name)) && copy_attributes(from, to, name)
               ? 0
               : -1;
}

/* A scale that has grown with the run no longer fits, and is left off. */
static herr_t attach_scale(hid_t source, unsigned axis, hid_t old_scale, void *context)
{
    (void)source;
    const hid_t copy = *(const hid_t *)context;
    char name[PATH_MAX] = "";
    H5Iget_name(old_scale, name, sizeof name);
    if (mv_h5_length(copy, name) == mv_h5_length(old_scale, name)) {
        const hid_t scale = H5Dopen2(copy, name, H5P_DEFAULT);
        H5DSattach_scale(copy, scale, axis);
        H5Dclose(scale);
    }
    return 0;
}

static herr_t attach_scales(hid_t from, const char *name, const H5L_info_t *link, void *context)
{
    const hid_t to = *(const hid_t *)context;
    if (link->type != H5L_TYPE_HARD ||
        H5Aexists_by_name(from, name, "DIMENSION_LIST", H5P_DEFAULT) <= 0 ||
        H5Aexists_by_name(to, name, "DIMENSION_LIST", H5P_DEFAULT) > 0)
        return 0;
    const hid_t source = H5Dopen2(from, name, H5P_DEFAULT), space = H5Dget_space(source);
    hid_t copy = H5Dopen2(to, name, H5P_DEFAULT);
    for (int axis = 0; axis < H5Sget_simple_extent_ndims(space); axis++)
        H5DSiterate_scales(source, (unsigned)axis, NULL, attach_scale, &copy);
    H5Dclose(copy);
    H5Sclose(space);
    H5Dclose(source);
    return 0;
}

bool mv_h5_copy_additions(hid_t from, hid_t to)
{
    return copy_attributes(from, to, "/") &&
           H5Lvisit(from, H5_INDEX_NAME, H5_ITER_NATIVE, copy_member, &to) >= 0 &&
           H5Lvisit(from, H5_INDEX_NAME, H5_ITER_NATIVE, attach_scales, &to) >= 0;
}
