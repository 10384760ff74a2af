// Making a rig, and asking it for names.
#include "skeleton/rig.h"

#include "base/error.h"
#include "base/memory.h"

enum { RIG_NUMBER_BYTES = sizeof "4095" };

static const char *zone_or_default(const hb_rig_part *part)
{
    return part->zone ? part->zone : "body";
}

static const char *role_or_default(const hb_rig_part *part)
{
    return part->role ? part->role : "hurt";
}

static hb_status check_solid_point(hb_vec3 point, const char *what, hb_error *error)
{
    if (!hb_vec3_within(point, HB_MAX_RIG_EXTENT))
        return hb_fail(error, HB_ERR_ARGUMENT, "the %s is %g,%g,%g; it must be within %d", what,
                       (double)point.x, (double)point.y, (double)point.z, HB_MAX_RIG_EXTENT);
    return HB_OK;
}

static hb_status check_solid_size(float size, const char *what, hb_error *error)
{
    if (!(size > 0 && size <= HB_MAX_RIG_EXTENT))
        return hb_fail(error, HB_ERR_ARGUMENT, "%s is %g; it must be above 0 and at most %d", what,
                       (double)size, HB_MAX_RIG_EXTENT);
    return HB_OK;
}

static hb_status check_solid_box(const hb_solid *box, hb_error *error)
{
    const float sides[] = {box->half_size.x, box->half_size.y, box->half_size.z};
    const hb_quat q = box->rotation;
    if (!hb_vec3_within((hb_vec3){q.x, q.y, q.z}, HB_MAX_RIG_EXTENT) ||
        !(hb_real_abs(q.w) <= HB_MAX_RIG_EXTENT))
        return hb_fail(error, HB_ERR_ARGUMENT, "the rotation %g,%g,%g,%g is not a quaternion",
                       (double)q.x, (double)q.y, (double)q.z, (double)q.w);
    hb_status status = check_solid_point(box->a, "centre", error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(sides); i++)
        status = check_solid_size(sides[i], "a half size", error);
    return status;
}

static hb_status check_solid(const hb_solid *solid, hb_error *error)
{
    hb_status status;
    switch (solid->type) {
    case HB_SOLID_BOX:
        return check_solid_box(solid, error);
    case HB_SOLID_SPHERE:
        status = check_solid_point(solid->a, "centre", error);
        break;
    case HB_SOLID_CAPSULE:
        status = check_solid_point(solid->a, "first end", error);
        if (!status)
            status = check_solid_point(solid->b, "second end", error);
        break;
    default:
        return hb_fail(error, HB_ERR_ARGUMENT, "%d is not a type of solid", (int)solid->type);
    }
    return status ? status : check_solid_size(solid->radius, "the radius", error);
}

static hb_status check_rig_name(const char *name, const char *what, size_t *bytes, hb_error *error)
{
    const hb_status status = hb_check_name(name, what, error);
    if (!status)
        *bytes += strlen(name) + 1;
    return status;
}

static hb_status check_rig_part(const hb_rig_part *part, int bone_count, size_t *name_bytes,
                                hb_error *error)
{
    if (part->bone < 0 || part->bone >= bone_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "it is on bone %d, but the last bone is %d",
                       part->bone, bone_count - 1);
    hb_status status = hb_check_reserved(&part->reserved, 1, error);
    if (!status)
        status = check_rig_name(zone_or_default(part), "zone", name_bytes, error);
    if (!status)
        status = check_rig_name(role_or_default(part), "role", name_bytes, error);
    return status ? status : check_solid(&part->solid, error);
}

static hb_status check_rig_count(int count, int least, int most, const char *what, hb_error *error)
{
    if (count < least || count > most)
        return hb_fail(error, count < least ? HB_ERR_ARGUMENT : HB_ERR_LIMIT,
                       "there are %d %s; a rig has from %d to %d", count, what, least, most);
    return HB_OK;
}

static hb_status check_rig_names(const char *const *names, int count, const char *what,
                                 size_t *bytes, hb_error *error)
{
    for (int i = 0; i < count; i++) {
        const hb_status status = check_rig_name(names[i], what, bytes, error);
        if (status) {
            hb_error_locate(error, "%s %d", what, i);
            return status;
        }
    }
    return HB_OK;
}

static hb_status check_rig(const hb_rig_desc *desc, size_t *name_bytes, hb_error *error)
{
    hb_status status = hb_check_reserved(desc->reserved, HB_COUNT_OF(desc->reserved), error);
    if (!status)
        status = check_rig_count(desc->part_count, 1, HB_MAX_RIG_PARTS, "parts", error);
    if (!status)
        status = check_rig_count(desc->bone_count, 1, HB_MAX_RIG_BONES, "bones", error);
    if (!status)
        status = check_rig_count(desc->zone_count, 0, HB_MAX_RIG_PARTS, "zones", error);
    if (status)
        return status;
    if (!desc->parts || (desc->zone_count && !desc->zones))
        return hb_fail(error, HB_ERR_ARGUMENT, "the array of %s is missing",
                       desc->parts ? "zones" : "parts");

    *name_bytes = desc->bones ? 0 : (size_t)desc->bone_count * RIG_NUMBER_BYTES;
    if (desc->bones)
        status = check_rig_names(desc->bones, desc->bone_count, "bone", name_bytes, error);
    if (!status)
        status = check_rig_names(desc->zones, desc->zone_count, "zone", name_bytes, error);
    for (int i = 0; !status && i < desc->part_count; i++) {
        status = check_rig_part(&desc->parts[i], desc->bone_count, name_bytes, error);
        if (status)
            hb_error_locate(error, "part %d", i);
    }
    return status;
}

static const char *keep_rig_name(char **spare, const char *name)
{
    const size_t size = strlen(name) + 1;
    const char *kept = memcpy(*spare, name, size);
    *spare += size;
    return kept;
}

static const char *keep_rig_number(char **spare, int number)
{
    char digits[RIG_NUMBER_BYTES] = {0}, *first = &digits[RIG_NUMBER_BYTES - 1];
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return keep_rig_name(spare, first);
}

static hb_status copy_rig_bones(hb_rig *rig, const hb_rig_desc *desc, const char **names,
                                char **spare, hb_error *error)
{
    for (int i = 0; i < desc->bone_count; i++) {
        names[i] = desc->bones ? keep_rig_name(spare, desc->bones[i]) : keep_rig_number(spare, i);
        rig->bone_index[i] = (hb_name_entry){names[i], i};
    }
    rig->desc.bones = names;
    rig->desc.bone_count = desc->bone_count;
    const char *twice = hb_sort_names(rig->bone_index, (size_t)desc->bone_count);
    return twice ? hb_fail(error, HB_ERR_ARGUMENT, "two bones are named \"%s\"", twice) : HB_OK;
}

static hb_status copy_rig_zones(hb_rig *rig, const hb_rig_desc *desc, char **spare, hb_error *error)
{
    rig->desc.zones = rig->zone_names;
    for (int i = 0; i < desc->zone_count + desc->part_count; i++) {
        const bool listed = i < desc->zone_count;
        const char *name =
            listed ? desc->zones[i] : zone_or_default(&desc->parts[i - desc->zone_count]);
        if (hb_rig_find_zone(rig, name) >= 0) {
            if (listed)
                return hb_fail(error, HB_ERR_ARGUMENT, "two zones are named \"%s\"", name);
        } else if (rig->desc.zone_count == HB_MAX_RIG_PARTS) {
            return hb_fail(error, HB_ERR_LIMIT, "there are more than %d zones", HB_MAX_RIG_PARTS);
        } else {
            rig->zone_names[rig->desc.zone_count++] = keep_rig_name(spare, name);
        }
    }
    return HB_OK;
}

static hb_solid solid_without_unused_fields(const hb_solid *solid)
{
    hb_solid clean = {.type = solid->type, .a = solid->a};
    if (solid->type == HB_SOLID_CAPSULE)
        clean.b = solid->b;
    if (solid->type == HB_SOLID_BOX) {
        clean.half_size = solid->half_size;
        clean.rotation = solid->rotation;
    } else {
        clean.radius = solid->radius;
    }
    return clean;
}

static hb_centered_capsule capsule_round_solid(const hb_solid *solid)
{
    hb_centered_capsule capsule = {solid->a, {1, 0, 0}, 0, solid->radius};
    if (solid->type == HB_SOLID_BOX) {
        // A little over, so that rounding cannot cut off a corner.
        capsule.radius = hb_vec3_length(solid->half_size) * 1.05F;
    } else if (solid->type == HB_SOLID_CAPSULE) {
        const hb_vec3 half = hb_vec3_scale(hb_vec3_sub(solid->b, solid->a), 0.5F);
        capsule.center = hb_vec3_add(solid->a, half);
        capsule.axis = hb_vec3_unit(half, capsule.axis);
        capsule.half_length = hb_vec3_length(half);
    }
    return capsule;
}

// Parts with the same role share one copy of its name.
static const char *keep_rig_role(hb_rig *rig, size_t part, const char *name, char **spare)
{
    size_t first = 0;
    while (first < part && strcmp(rig->parts[first].role, name) != 0)
        first++;
    rig->role_parts[first] |= UINT64_C(1) << part;
    return first < part ? rig->parts[first].role : keep_rig_name(spare, name);
}

static void copy_rig_parts(hb_rig *rig, const hb_rig_desc *desc, char **spare)
{
    rig->part_count = (size_t)desc->part_count;
    rig->desc.parts = rig->parts;
    rig->desc.part_count = desc->part_count;
    for (size_t i = 0; i < rig->part_count; i++) {
        const hb_rig_part *part = &desc->parts[i];
        rig->zones[i] = (uint8_t)hb_rig_find_zone(rig, zone_or_default(part));
        rig->boxes |= (uint64_t)(part->solid.type == HB_SOLID_BOX) << i;
        rig->parts[i] = (hb_rig_part){.bone = part->bone,
                                      .zone = rig->zone_names[rig->zones[i]],
                                      .role = keep_rig_role(rig, i, role_or_default(part), spare),
                                      .solid = solid_without_unused_fields(&part->solid)};
    }
    for (size_t i = 0; i < HB_MAX_RIG_PARTS; i++) {
        const hb_rig_part *part = &rig->parts[hb_min_size(i, rig->part_count - 1)];
        const hb_centered_capsule capsule = capsule_round_solid(&part->solid);
        hb_capsule_block_set(rig->capsules, i, capsule);
        rig->bones[i] = (uint16_t)part->bone;
        if (i < rig->part_count)
            rig->reach[i] = hb_vec3_length(capsule.center) + capsule.half_length + capsule.radius;
    }
}

hb_status hb_rig_create(const hb_rig_desc *desc, const hb_rig_options *options, hb_rig **out,
                        hb_error *error)
{
    if (out)
        *out = NULL;
    if (!desc || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "desc and out are required");
    const hb_rig_options chosen = options ? *options : (hb_rig_options){0};
    size_t name_bytes = 0;
    hb_status status = HB_CHECK_OPTIONS(&chosen, error);
    if (!status)
        status = check_rig(desc, &name_bytes, error);
    if (status)
        return status;

    const size_t bones = (size_t)desc->bone_count;
    const size_t size =
        sizeof(hb_rig) + bones * (sizeof(hb_name_entry) + sizeof(char *)) + name_bytes;
    hb_rig *rig = hb_allocate_zeroed(&chosen.allocator, size, 1);
    if (!rig)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a rig of %zu bytes", size);
    rig->allocator = chosen.allocator;
    rig->size = size;
    rig->bone_index = (hb_name_entry *)(rig + 1);
    const char **bone_names = (const char **)(rig->bone_index + bones);
    char *spare = (char *)(bone_names + bones);

    status = copy_rig_bones(rig, desc, bone_names, &spare, error);
    if (!status)
        status = copy_rig_zones(rig, desc, &spare, error);
    if (status) {
        hb_rig_destroy(rig);
        return status;
    }
    copy_rig_parts(rig, desc, &spare);
    *out = rig;
    return HB_OK;
}

void hb_rig_destroy(hb_rig *rig)
{
    if (!rig)
        return;
    const hb_allocator allocator = rig->allocator;
    hb_release(&allocator, rig, rig->size, 1);
}

const hb_rig_desc *hb_rig_describe(const hb_rig *rig)
{
    return rig ? &rig->desc : NULL;
}

int hb_rig_find_bone(const hb_rig *rig, const char *name)
{
    return rig ? hb_find_name(rig->bone_index, (size_t)rig->desc.bone_count, name) : -1;
}

int hb_rig_find_zone(const hb_rig *rig, const char *name)
{
    for (int i = 0; rig && name && i < rig->desc.zone_count; i++)
        if (strcmp(rig->zone_names[i], name) == 0)
            return i;
    return -1;
}

uint64_t hb_rig_parts_in_role(const hb_rig *rig, const char *role)
{
    for (size_t i = 0; i < rig->part_count; i++)
        if (rig->role_parts[i] && strcmp(rig->parts[i].role, role) == 0)
            return rig->role_parts[i];
    return 0;
}
