#include "inspect/info.h"
#include "export/emit.h"

#include <string.h>

static int parts_in_zone(const hb_rig_desc *rig, int zone)
{
    int count = 0;
    for (int i = 0; i < rig->part_count; i++)
        count += strcmp(rig->parts[i].zone, rig->zones[zone]) == 0;
    return count;
}

static void emit_rig(art_emitter *json, const hb_rig_desc *rig, const art_model *model)
{
    art_emit_open(json, NULL, "{");
    art_emit_int(json, "bones", rig->bone_count);
    art_emit_int(json, "parts", rig->part_count);
    art_emit_open(json, "zones", "[");
    for (int i = 0; i < rig->zone_count; i++) {
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "name", rig->zones[i]);
        art_emit_int(json, "parts", parts_in_zone(rig, i));
        art_emit_close(json, "}");
    }
    if (model->triangle_count) {
        art_emit_close(json, "]");
        art_emit_int(json, "triangles", model->triangle_count);
        art_emit_open(json, "clips", "[");
    }
    for (int i = 0; i < model->animation_count; i++) {
        art_emit_open(json, NULL, "{");
        art_emit_text(json, "name", model->animations[i].name);
        art_print(art_emit_key(json, "seconds"), "%.6g", model->animations[i].seconds);
        art_emit_close(json, "}");
    }
    art_emit_close(json, "]");
    art_emit_close(json, "}\n");
}

void art_describe_rig(const hb_rig *baked, const art_model *model, bool json, art_buffer *out)
{
    const hb_rig_desc *rig = hb_rig_describe(baked);
    if (json) {
        emit_rig(&(art_emitter){.out = out}, rig, model);
        return;
    }
    art_print(out, "bones: %d\nparts: %d\nzones:", rig->bone_count, rig->part_count);
    for (int i = 0; i < rig->zone_count; i++)
        art_print_plain(out, "%s %s (%d)", i ? "," : "", rig->zones[i], parts_in_zone(rig, i));
    if (model->triangle_count)
        art_print(out, "\ntriangles: %d", model->triangle_count);
    for (int i = 0; i < model->animation_count; i++) {
        art_print(out, "\n");
        art_print_plain(out, "clip %d: %s, %.2f s", i, model->animations[i].name,
                        model->animations[i].seconds);
    }
    art_print(out, "\n");
}
