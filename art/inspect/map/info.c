#include "inspect/info.h"
#include "export/emit.h"

typedef const char *map_names(const hb_map *map, int number);

// Quoted in text too, since Tiled's names often hold spaces and commas.
static void emit_names(art_emitter *json, const hb_map *map, map_names *name_of)
{
    for (int i = 0; name_of(map, i); i++)
        art_emit_text(json, NULL, name_of(map, i));
}

static void emit_map(art_emitter *json, const hb_map *map, hb_map_info info)
{
    const hb_pixel_box box = info.bounds;
    art_emit_open(json, NULL, "{");
    art_emit_ints(json, "cell", (int[]){info.cell_width, info.cell_height}, 2);
    art_emit_ints(json, "bounds", (int[]){box.x0, box.y0, box.x1, box.y1}, 4);
    art_emit_int(json, "tiles", info.tile_count);
    art_emit_int(json, "objects", info.object_count);
    art_emit_open(json, "layers", "[");
    emit_names(json, map, hb_map_layer_name);
    art_emit_close(json, "]");
    art_emit_open(json, "roles", "[");
    emit_names(json, map, hb_map_role);
    art_emit_close(json, "]");
    art_emit_close(json, "}\n");
}

void art_describe_map(const hb_map *map, bool json, art_buffer *out)
{
    const hb_map_info info = hb_map_get_info(map);
    if (json) {
        emit_map(&(art_emitter){.out = out}, map, info);
        return;
    }
    art_print(out, "a map with cells of %dx%d px, from %d,%d to %d,%d\n", info.cell_width,
              info.cell_height, info.bounds.x0, info.bounds.y0, info.bounds.x1, info.bounds.y1);
    art_print(out, "%d tile%s, %d free shape%s\n", info.tile_count, info.tile_count == 1 ? "" : "s",
              info.object_count, info.object_count == 1 ? "" : "s");
    art_print(out, "tile layers: %s", info.layer_count ? "" : "none");
    emit_names(&(art_emitter){.out = out, .spaced = true}, map, hb_map_layer_name);
    art_print(out, "\nroles: %s", info.role_count ? "" : "none");
    emit_names(&(art_emitter){.out = out, .spaced = true}, map, hb_map_role);
    art_print(out, "\n");
}
