// The compiled form of a rig. Inside the envelope:
//
//   i32 bones, zones, parts
//   text for each bone, then for each zone
//   for each part: i32 bone, text zone, text role, i32 type, then its solid's 14 floats in order
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "skeleton/rig.h"

static const hb_envelope hbr_envelope = {"HBXR", 1, "rig"};

enum { HBR_SOLID_FLOATS = 14 };

static float *hbr_solid_float(hb_solid *s, size_t number)
{
    float *const floats[HBR_SOLID_FLOATS] = {
        &s->a.x,        &s->a.y,        &s->a.z,         &s->b.x,         &s->b.y,
        &s->b.z,        &s->radius,     &s->half_size.x, &s->half_size.y, &s->half_size.z,
        &s->rotation.x, &s->rotation.y, &s->rotation.z,  &s->rotation.w};
    return floats[number];
}

static void write_hbr(hb_writer *writer, const void *object)
{
    const hb_rig_desc *desc = object;
    hb_write_i32(writer, desc->bone_count);
    hb_write_i32(writer, desc->zone_count);
    hb_write_i32(writer, desc->part_count);
    for (int i = 0; i < desc->bone_count; i++)
        hb_write_text(writer, desc->bones[i]);
    for (int i = 0; i < desc->zone_count; i++)
        hb_write_text(writer, desc->zones[i]);
    for (int i = 0; i < desc->part_count; i++) {
        hb_rig_part part = desc->parts[i];
        hb_write_i32(writer, part.bone);
        hb_write_text(writer, part.zone);
        hb_write_text(writer, part.role);
        hb_write_i32(writer, (int32_t)part.solid.type);
        for (size_t k = 0; k < HBR_SOLID_FLOATS; k++)
            hb_write_float(writer, *hbr_solid_float(&part.solid, k));
    }
}

hb_status hb_rig_save(const hb_rig *rig, void *buffer, size_t capacity, size_t *size,
                      hb_error *error)
{
    if (!rig)
        return hb_fail(error, HB_ERR_ARGUMENT, "rig is required");
    return hb_envelope_save(&hbr_envelope, write_hbr, &rig->desc, buffer, capacity, size, error);
}

static void read_hbr_part(hb_reader *reader, hb_rig_part *part)
{
    *part = (hb_rig_part){.bone = hb_read_i32(reader)};
    part->zone = hb_read_text(reader);
    part->role = hb_read_text(reader);
    part->solid.type = (hb_solid_type)hb_read_i32(reader);
    for (size_t k = 0; k < HBR_SOLID_FLOATS; k++)
        *hbr_solid_float(&part->solid, k) = hb_read_float(reader);
}

static hb_status read_hbr(hb_reader *reader, const hb_rig_options *options, hb_rig **out,
                          hb_error *error)
{
    const int32_t bones = hb_read_i32(reader), zones = hb_read_i32(reader);
    const int32_t part_count = hb_read_i32(reader);
    if ((uint32_t)bones > HB_MAX_RIG_BONES || (uint32_t)zones > HB_MAX_RIG_PARTS ||
        (uint32_t)part_count > HB_MAX_RIG_PARTS)
        return hb_fail(error, HB_ERR_FORMAT, "the rig claims %ld bones, %ld zones and %ld parts",
                       (long)bones, (long)zones, (long)part_count);
    const size_t name_count = (size_t)bones + (size_t)zones;
    const char **names = hb_allocate(&options->allocator, name_count, sizeof *names);
    if (!names)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for %zu names", name_count);

    hb_rig_part parts[HB_MAX_RIG_PARTS];
    for (size_t i = 0; i < name_count; i++)
        names[i] = hb_read_text(reader);
    for (int32_t i = 0; i < part_count; i++)
        read_hbr_part(reader, &parts[i]);
    const hb_rig_desc desc = {parts, part_count, names, bones, names + bones, zones, {0}};
    hb_status status = hb_envelope_close(&hbr_envelope, reader, error);
    if (!status)
        status = hb_rig_create(&desc, options, out, error);
    hb_release(&options->allocator, names, name_count, sizeof *names);
    if (status == HB_OK || status == HB_ERR_MEMORY)
        return status;
    if (error)
        error->status = HB_ERR_FORMAT;
    return HB_ERR_FORMAT;
}

hb_status hb_rig_load(const void *data, size_t size, const hb_rig_options *options, hb_rig **out,
                      hb_error *error)
{
    if (!out)
        return hb_fail(error, HB_ERR_ARGUMENT, "out is required");
    *out = NULL;
    const hb_rig_options chosen = options ? *options : (hb_rig_options){0};
    hb_reader reader;
    hb_status status = HB_CHECK_OPTIONS(&chosen, error);
    if (!status)
        status = hb_envelope_open(&hbr_envelope, data, size, &reader, error);
    return status ? status : read_hbr(&reader, &chosen, out, error);
}
