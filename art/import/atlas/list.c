// The pages and entries of an atlas, in any of its layouts.
#include "files/file.h"
#include "files/path.h"
#include "import/atlas/atlas.h"
#include "support/json.h"

#include <string.h>

static bool has_frames(const json_t *object)
{
    json_t *frames = json_object_get(object, "frames");
    const json_t *first = json_is_array(frames) ? json_array_get(frames, 0)
                                                : json_object_iter_value(json_object_iter(frames));
    return frames && (json_is_object(json_object_get(first, "frame")) ||
                      json_object_get(json_object_get(object, "meta"), "image"));
}

bool atlas_recognises(const json_t *root)
{
    return has_frames(root) || has_frames(json_array_get(json_object_get(root, "textures"), 0));
}

bool atlas_is_from_aseprite(const json_t *root)
{
    const json_t *meta = json_object_get(root, "meta");
    const char *app = json_string_value(json_object_get(meta, "app"));
    return json_object_get(meta, "frameTags") || json_object_get(meta, "slices") ||
           (app && (strstr(app, "aseprite") || strstr(app, "LibreSprite")));
}

static hb_status list_entry(const char *key, const json_t *json, art_arena *arena,
                            atlas_listing *listing, hb_error *error)
{
    const bool has_extension =
        art_has_extension(key, ".png .gif .jpg .jpeg .webp .bmp .tga .tif .tiff .psd .svg .ase "
                               ".aseprite");
    const char *name =
        has_extension ? art_format(arena, "%.*s", (int)(art_extension(key) - key), key) : key;
    atlas_entry *entry = name ? ART_APPEND(arena, listing->entries, listing->entry_count) : NULL;
    if (!entry)
        return art_no_memory(error);
    *entry = (atlas_entry){.key = key, .name = name, .json = json};
    return HB_OK;
}

static hb_status list_page(json_t *frames, atlas_page page, art_arena *arena,
                           atlas_listing *listing, hb_error *error)
{
    if (!json_is_array(frames) && !json_is_object(frames))
        return hb_fail(error, HB_ERR_FORMAT, "\"frames\" must be an object or an array");
    page.first = listing->entry_count;
    hb_status status = HB_OK;
    for (void *at = json_object_iter(frames); !status && at; at = json_object_iter_next(frames, at))
        status =
            list_entry(json_object_iter_key(at), json_object_iter_value(at), arena, listing, error);
    for (size_t i = 0; !status && i < json_array_size(frames); i++) {
        const json_t *json = json_array_get(frames, i);
        const char *key = "";
        status = art_json_string(json, "filename", &key, error);
        if (status)
            hb_error_locate(error, "frame %zu", i);
        else
            status = list_entry(key, json, arena, listing, error);
    }
    if (status)
        return status;
    page.count = listing->entry_count - page.first;
    atlas_page *added = ART_APPEND(arena, listing->pages, listing->page_count);
    if (!added)
        return art_no_memory(error);
    *added = page;
    return HB_OK;
}

hb_status atlas_list(const json_t *root, const char *path, art_arena *arena, atlas_listing *listing,
                     hb_error *error)
{
    const json_t *textures = json_object_get(root, "textures");
    if (!json_is_array(textures))
        return list_page(json_object_get(root, "frames"),
                         (atlas_page){.path = path, .about = json_object_get(root, "meta")}, arena,
                         listing, error);
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < json_array_size(textures); i++) {
        const json_t *texture = json_array_get(textures, i);
        status = list_page(json_object_get(texture, "frames"),
                           (atlas_page){.path = path, .about = texture}, arena, listing, error);
        if (status)
            hb_error_locate(error, "texture %zu", i);
    }
    return status;
}

hb_status atlas_find_picture(const atlas_page *page, const art_context *context, art_arena *arena,
                             const char **out, hb_error *error)
{
    const char *named = "";
    const hb_status status = art_json_string(page->about, "image", &named, error);
    if (status)
        return status;
    // The name may have Windows' slashes, a web loader's query, or the artist's own folders.
    char *relative = art_format(arena, "%.*s", (int)strcspn(named, "?"), named);
    if (!relative)
        return art_no_memory(error);
    for (char *slash = relative; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *guesses[] = {
        art_path_beside(arena, page->path, relative),
        art_path_beside(arena, page->path, art_base_name(relative)),
        art_format(arena, "%.*s.png", (int)(art_extension(page->path) - page->path), page->path)};
    if (!guesses[0] || !guesses[1] || !guesses[2])
        return art_no_memory(error);

    *out = guesses[*named ? 0 : 2];
    for (size_t i = 1; i < HB_COUNT_OF(guesses) && *named && !art_examine(*out, context).type;
         i++) {
        if (!art_examine(guesses[i], context).type)
            continue;
        *out = guesses[i];
        art_warn(context, page->path, "its picture \"%s\" is not there, so %s is read instead",
                 named, *out);
    }
    return HB_OK;
}
