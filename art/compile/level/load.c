// From a map file to a map.
#include "compile/level/level.h"
#include "files/file.h"
#include "import/reader.h"

static hb_status load_compiled(const art_level *level, const art_buffer *content, hb_map **out,
                               hb_error *error)
{
    const art_level_options *rules = &level->rules;
    if (rules->solid.count || rules->solid_if.count || rules->layers.count ||
        rules->classes.count || rules->tile_classes || rules->level)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "the map is already compiled, so its layers cannot be changed");
    const hb_map_options options = {.allocator = art_allocator(level->options->context)};
    return hb_map_load(content->data, content->size, &options, out, error);
}

static hb_status import_level(art_level *level, const art_buffer *content, hb_map **out,
                              hb_error *error)
{
    const art_reader *reader = NULL;
    hb_status status = art_sniff(level->path, level->options, &reader, error);
    if (!status)
        status = (reader && reader->read_level ? reader : &art_tiled_reader)
                     ->read_level(content, level, error);
    if (status || level->is_unchosen)
        return status;
    status = art_check_layer_rules(level, error);
    return status ? status : art_compile_level(level, out, error);
}

hb_status art_open_level(const char *path, const art_options *options, art_level *level,
                         hb_map **out, hb_error *error)
{
    *level = (art_level){.path = path,
                         .options = options,
                         .rules = art_find_level_options(options),
                         .label.name = ""};
    *out = NULL;
    art_buffer content;
    hb_status status = art_load_file(path, options->context, &content, error);
    const art_source source = {.data = (const uint8_t *)content.data, .size = content.size};
    if (!status)
        status = (art_hbm_reader.recognises(&source) ? load_compiled(level, &content, out, error)
                                                     : import_level(level, &content, out, error));
    if (status)
        hb_error_locate(error, "%s", path);
    art_buffer_free(&content);
    return status;
}

hb_status art_load_map(const char *path, const art_options *options, hb_map **out, hb_error *error)
{
    const art_options defaults = {0};
    art_level level;
    hb_status status = art_open_level(path, options ? options : &defaults, &level, out, error);
    if (!status && !*out) {
        status = art_refuse_level_name(&level, 0, error);
        hb_error_locate(error, "%s", path);
    }
    art_sprite_free(&level.store);
    return status;
}
