#include "maps.h"

#include "export/writer.h"
#include "files/depfile.h"
#include "files/file.h"
#include "files/path.h"
#include "import/tiled/map.h"
#include "inspect/draw/canvas.h"
#include "support/json.h"

#include <string.h>

static const char *first_map(const cli_call *call)
{
    for (int i = 0; i < call->file_count; i++)
        if (art_is_map(call->files[i]))
            return call->files[i];
    return NULL;
}

bool cli_has_map_input(const cli_call *call)
{
    return first_map(call) != NULL;
}

static hb_status check_alone(cli_call *call, hb_error *error)
{
    if (call->file_count > 1)
        return cli_misuse(call, error, "%s: a map must be the only input", first_map(call));
    return HB_OK;
}

static hb_status protect_read(cli_call *call, const art_depfile *read, const char *output,
                              hb_error *error)
{
    for (int i = 0; i < read->count; i++)
        if (art_same_file(read->paths[i], output))
            return cli_misuse(call, error, "%s: the output would replace this input",
                              read->paths[i]);
    return read->failed ? art_no_memory(error) : HB_OK;
}

static hb_status check_bake_call(cli_call *call, const char *output, hb_error *error)
{
    const art_writer *writer = call->art.writer;
    for (int i = 0; output && !writer && art_writer_at(i); i++)
        if (art_has_extension(output, art_writer_at(i)->extensions))
            writer = art_writer_at(i);
    if (writer ? writer != &art_hbx_writer : !output)
        return cli_misuse(call, error, "%s: a map has only a compiled form; use -o FILE.hbm",
                          first_map(call));
    if (output && art_has_extension(output, ".tmx .tmj .tsx .tsj .tx .tj .png"))
        return cli_misuse(call, error, "%s: that is a name for art; use -o FILE.hbm", output);
    return check_alone(call, error);
}

static hb_status save_map(const hb_map *map, const char *path, hb_error *error)
{
    size_t size;
    hb_status status = hb_map_save(map, NULL, 0, &size, error);
    if (status)
        return status;
    art_buffer content = {0};
    char *room = art_extend(&content, size);
    status = room ? hb_map_save(map, room, size, &size, error) : art_no_memory(error);
    if (!status)
        status = art_save_file(path, &content, error);
    art_buffer_free(&content);
    return status;
}

hb_status cli_bake_map(cli_call *call, hb_error *error)
{
    const char *output = cli_value(call, "output"), *depfile = cli_value(call, "depfile");
    art_depfile read = {0};
    const art_log log = art_depfile_log(&read, call->art.log);
    art_options options = call->art;
    options.log = &log;
    hb_map *map = NULL;
    hb_status status = check_bake_call(call, output, error);
    if (!status)
        status = art_load_map(call->files[0], &options, &map, error);
    if (!status)
        status = protect_read(call, &read, output, error);
    if (!status)
        status = protect_read(call, &read, depfile, error);
    // The map comes last, so that after a failure it is still out of date.
    if (!status && depfile)
        status = art_save_depfile(&read, output, depfile, error);
    if (!status)
        status = save_map(map, output, error);
    hb_map_destroy(map);
    art_arena_free(&read.arena);
    return status;
}

hb_status cli_show_map(cli_call *call, hb_error *error)
{
    if (cli_value(call, "kind") || cli_value(call, "frame"))
        return cli_misuse(call, error, "%s: a map has no kinds or frames", first_map(call));
    const char *output = cli_value(call, "output");
    art_image picture = {0};
    int scale = 0;
    hb_status status = check_alone(call, error);
    if (!status)
        status = cli_int(call, "scale", 1, ART_MAX_SCALE, &scale, error);
    if (!status)
        status = art_draw_map(call->files[0], &call->art, scale, &picture, error);
    if (!status)
        status = art_save_png(&picture, output, error);
    art_canvas_free(&picture);
    return status;
}

// Quoted in text too, since Tiled's names often hold spaces and commas.
static void print_names(art_buffer *out, const hb_map *map,
                        const char *(*name_of)(const hb_map *map, int number), const char *between)
{
    for (int i = 0; name_of(map, i); i++) {
        art_print(out, "%s", i ? between : "");
        art_print_json_string(out, name_of(map, i));
    }
}

static void print_map_json(art_buffer *out, const hb_map *map, hb_map_info info)
{
    art_print(out, "{\"cell\":[%d,%d],\"bounds\":[%d,%d,%d,%d],\"tiles\":%d,\"objects\":%d,",
              info.cell_width, info.cell_height, info.bounds.x0, info.bounds.y0, info.bounds.x1,
              info.bounds.y1, info.tile_count, info.object_count);
    art_print(out, "\"layers\":[");
    print_names(out, map, hb_map_layer_name, ",");
    art_print(out, "],\"roles\":[");
    print_names(out, map, hb_map_role, ",");
    art_print(out, "]}\n");
}

static void print_map_text(art_buffer *out, const hb_map *map, hb_map_info info)
{
    art_print(out, "a map with cells of %dx%d px, from %d,%d to %d,%d\n", info.cell_width,
              info.cell_height, info.bounds.x0, info.bounds.y0, info.bounds.x1, info.bounds.y1);
    art_print(out, "%d tile%s, %d free shape%s\n", info.tile_count, info.tile_count == 1 ? "" : "s",
              info.object_count, info.object_count == 1 ? "" : "s");
    art_print(out, "tile layers: %s", info.layer_count ? "" : "none");
    print_names(out, map, hb_map_layer_name, ", ");
    art_print(out, "\nroles: %s", info.role_count ? "" : "none");
    print_names(out, map, hb_map_role, ", ");
    art_print(out, "\n");
}

hb_status cli_info_map(cli_call *call, hb_error *error)
{
    hb_map *map = NULL;
    hb_status status = check_alone(call, error);
    if (!status)
        status = art_load_map(call->files[0], &call->art, &map, error);
    if (!status)
        (cli_value(call, "json") ? print_map_json : print_map_text)(&call->out, map,
                                                                    hb_map_get_info(map));
    hb_map_destroy(map);
    return status;
}
