// Rig JSON, with one line for a part or a bone.
#include "document/solid.h"
#include "export/writer.h"

static void emit_rig_part(art_emitter *json, const hb_rig_desc *desc, hb_rig_part part)
{
    art_emit_line(json, 4);
    art_emit_open(json, NULL, "{ ");
    art_emit_text(json, "bone", desc->bones[part.bone]);
    art_emit_text(json, "zone", part.zone);
    art_emit_text(json, "role", part.role);
    const art_solid_form form = art_solid_form_of(&part.solid);
    art_emit_open(json, form.name, "[");
    for (int i = 0; i < form.count; i++)
        art_emit_float(json, NULL, *form.numbers[i]);
    art_emit_close(json, "]");
    const hb_quat q = part.solid.rotation;
    if (q.x != 0 || q.y != 0 || q.z != 0 || q.w != 0)
        art_emit_floats(json, "rotation", (float[]){q.x, q.y, q.z, q.w}, 4);
    art_emit_close(json, " }");
}

void art_write_rig_json(const hb_rig *rig, art_buffer *out)
{
    const hb_rig_desc *desc = hb_rig_describe(rig);
    art_emitter *json = &(art_emitter){.out = out, .spaced = true};
    art_emit_open(json, NULL, "{ ");
    art_emit_int(json, "version", ART_RIG_VERSION);
    art_emit_line(json, 2);
    art_emit_open(json, "zones", "[");
    for (int i = 0; i < desc->zone_count; i++)
        art_emit_text(json, NULL, desc->zones[i]);
    art_emit_close(json, "]");
    art_emit_line(json, 2);
    art_emit_open(json, "parts", "[");
    for (int i = 0; i < desc->part_count; i++)
        emit_rig_part(json, desc, desc->parts[i]);
    art_emit_close(json, " ]");
    art_emit_line(json, 2);
    art_emit_open(json, "bones", "[");
    for (int i = 0; i < desc->bone_count; i++) {
        art_emit_line(json, 4);
        art_emit_text(json, NULL, desc->bones[i]);
    }
    art_emit_close(json, " ]");
    art_emit_close(json, " }\n");
}
