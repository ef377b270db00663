#include "store/replace.h"

#include <hdf5_hl.h>
#include <stdlib.h>

typedef struct replacement {
    hid_t old, new;
} replacement;

static herr_t copy_attribute(hid_t from, const char *name, const H5A_info_t *info, void *context)
{
    (void)info;
    if (strcmp(name, "DIMENSION_LIST") == 0 || strcmp(name, "REFERENCE_LIST") == 0)
        return 0;
    const hid_t source = H5Aopen(from, name, H5P_DEFAULT);
    const hid_t type = H5Aget_type(source), space = H5Aget_space(source);
    const hid_t copy =
        H5Acreate2(((replacement *)context)->new, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    void *values = calloc((size_t)H5Sget_simple_extent_npoints(space) + 1, H5Tget_size(type) + 1);
    const bool copied =
        values && H5Aread(source, type, values) >= 0 && H5Awrite(copy, type, values) >= 0;
    if (values)
        H5Dvlen_reclaim(type, space, H5P_DEFAULT, values);
    free(values);
    H5Aclose(copy);
    H5Sclose(space);
    H5Tclose(type);
    H5Aclose(source);
    return copied ? 0 : -1;
}

static void move_attachments(hid_t dataset, hid_t scale, hid_t new_dataset, hid_t new_scale)
{
    const hid_t space = H5Dget_space(dataset);
    for (int axis = 0; axis < H5Sget_simple_extent_ndims(space); axis++) {
        if (H5DSis_attached(dataset, scale, (unsigned)axis) > 0) {
            H5DSdetach_scale(dataset, scale, (unsigned)axis);
            H5DSattach_scale(new_dataset, new_scale, (unsigned)axis);
        }
    }
    H5Sclose(space);
}

static herr_t reattach(hid_t file, const char *name, const H5L_info_t *link, void *context)
{
    const replacement *r = context;
    const hid_t other = link->type == H5L_TYPE_HARD ? H5Dopen2(file, name, H5P_DEFAULT) : -1;
    if (other >= 0 && H5Aexists(r->old, "REFERENCE_LIST") > 0)
        move_attachments(other, r->old, other, r->new);
    else if (other >= 0 && H5Aexists(other, "REFERENCE_LIST") > 0)
        move_attachments(r->old, other, r->new, other);
    H5Dclose(other);
    return 0;
}

hid_t mv_h5_require(hid_t file, const char *name, mv_h5_type type, const mv_h5_extent *extent)
{
    if (H5Lexists(file, name, H5P_DEFAULT) <= 0)
        return mv_h5_create(file, name, type, extent);
    replacement r = {H5Dopen2(file, name, H5P_DEFAULT)};
    if (r.old < 0 || mv_h5_refit(r.old, extent))
        return r.old;
    /* The old one stays in the file without a name, since a user's reference may point to it. */
    const bool replaced =
        H5Oincr_refcount(r.old) >= 0 && H5Ldelete(file, name, H5P_DEFAULT) >= 0 &&
        (r.new = mv_h5_create(file, name, type, extent)) >= 0 &&
        H5Aiterate2(r.old, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, copy_attribute, &r) >= 0 &&
        H5Lvisit(file, H5_INDEX_NAME, H5_ITER_NATIVE, reattach, &r) >= 0;
    H5Dclose(r.old);
    return replaced ? r.new : H5I_INVALID_HID;
}
