// Atlases from TexturePacker, Aseprite and their kin: from named frames to kinds and clips.
#include "import/atlas/atlas.h"

#include "files/file.h"
#include "files/path.h"
#include "import/picture/numbered.h"
#include "import/picture/picture.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct atlas_reader {
    const art_source *source;
    art_sprite *sprite;
    hb_error *error;
    json_t *roots; // The JSON of each file of a multipack.
    atlas_listing listing;
    art_numbered *sorted;    // The entries, in their groups.
    json_t *kinds, *entries; // From names to indices.
} atlas_reader;

static hb_status add_pack(atlas_reader *reader, const char *path)
{
    art_buffer content;
    json_t *root = NULL;
    hb_status status =
        art_load_companion(path, reader->source->options->context, &content, reader->error);
    if (!status)
        status = art_json_parse(content.data, content.size, &root, reader->error);
    art_buffer_free(&content);
    if (!status && json_array_append_new(reader->roots, root) != 0)
        status = art_no_memory(reader->error);
    if (!status)
        status = atlas_list(root, path, &reader->sprite->arena, &reader->listing, reader->error);
    if (status)
        hb_error_locate(reader->error, "%s", path);
    return status;
}

// Finds or adds the kind that the first `length` bytes of `name` stand for. With none, it is the
// one named after the file.
static hb_status find_kind(atlas_reader *reader, const char *name, size_t length, int *out)
{
    const json_t *known = json_object_getn(reader->kinds, name, length);
    *out = known ? (int)json_integer_value(known) : reader->sprite->kind_count;
    if (known)
        return HB_OK;
    const art_input *input = reader->source->input;
    const bool prefixed = atlas_claim_of(input)->prefixed;
    const int prefix = prefixed || !length ? (int)strlen(input->name)
                                           : (int)(art_base_name(input->name) - input->name);
    const char *full = art_format(&reader->sprite->arena, "%.*s%s%.*s", prefix, input->name,
                                  prefixed && length ? "/" : "", (int)length, name);
    if (!full || json_object_setn_new_nocheck(reader->kinds, name, length, json_integer(*out)))
        return art_no_memory(reader->error);
    art_kind *kind;
    return art_add_kind(reader->sprite, full, &kind, reader->error);
}

// How much of a name that Aseprite made, such as "ship (layer) #tag 3", tells sprites apart.
static size_t title_length(const atlas_entry *entry)
{
    if (!art_has_extension(entry->key, ".ase .aseprite"))
        return 0;
    const char *tag = strstr(entry->name, " #"), *last = strrchr(entry->name, ' ');
    const bool numbered = last && !last[1 + strspn(last + 1, "0123456789")];
    return tag ? (size_t)(tag - entry->name)
               : (numbered ? (size_t)(last - entry->name) : strlen(entry->name));
}

// Sets how much of each entry's name is its kind's.
static void measure_titles(const atlas_listing *listing, size_t *lengths)
{
    bool all_alike = true;
    for (int i = 0; i < listing->entry_count; i++) {
        lengths[i] = title_length(&listing->entries[i]);
        all_alike &= lengths[i] == lengths[0] &&
                     memcmp(listing->entries[i].name, listing->entries[0].name, lengths[i]) == 0;
    }
    if (all_alike)
        memset(lengths, 0, (size_t)listing->entry_count * sizeof *lengths);
}

static void measure_stems(const atlas_reader *reader, size_t *lengths)
{
    const int count = reader->listing.entry_count;
    for (int i = 0; i < count; i++)
        reader->sorted[i] = art_split_number(reader->listing.entries[i].name, i);
    art_group_numbered(reader->sorted, count);
    for (int i = 0; i < count; i++) {
        art_numbered *item = &reader->sorted[i];
        if (reader->source->options->separate)
            item->run = 1;
        lengths[item->index] = item->run == 1 ? strlen(item->name) : item->stem_length;
    }
}

// Kinds and their frames come in the file's order.
static hb_status place_entries(atlas_reader *reader, bool from_aseprite)
{
    art_sprite *sprite = reader->sprite;
    const size_t count = (size_t)reader->listing.entry_count;
    size_t *lengths = art_allocate(&sprite->arena, count, sizeof *lengths);
    reader->sorted = art_allocate(&sprite->arena, count, sizeof *reader->sorted);
    if (!lengths || !reader->sorted)
        return art_no_memory(reader->error);
    if (from_aseprite)
        measure_titles(&reader->listing, lengths);
    else
        measure_stems(reader, lengths);

    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < count; i++) {
        atlas_entry *entry = &reader->listing.entries[i];
        art_frame *frame;
        status = find_kind(reader, entry->name, lengths[i], &entry->kind);
        if (!status)
            status = art_add_frame(sprite, &sprite->kinds[entry->kind], &frame, reader->error);
        if (!status)
            entry->frame = sprite->kinds[entry->kind].frame_count - 1;
        if (!status && json_object_set_new(reader->entries, entry->key, json_integer((int)i)))
            status = art_no_memory(reader->error);
    }
    return status;
}

static hb_status check_page(const atlas_reader *reader, const atlas_page *page, const char *path,
                            const art_image *sheet)
{
    const art_context *context = reader->source->options->context;
    int size[2] = {sheet->width, sheet->height};
    const hb_status status =
        atlas_read_numbers(page->about, "size", false, "wh", 0, size, reader->error);
    if (!status && (size[0] != sheet->width || size[1] != sheet->height))
        art_warn(context, page->path, "it was made for a picture of %dx%d, but %s is %dx%d",
                 size[0], size[1], path, sheet->width, sheet->height);
    const json_t *json = json_object_get(page->about, "scale");
    const double scale =
        json_is_string(json) ? strtod(json_string_value(json), NULL) : json_number_value(json);
    if (scale > 0 && scale != 1)
        art_warn(context, page->path,
                 "its scale is %g, and the shapes are in its own pixels; if the game draws it at "
                 "full size, pose them with a scale of %g",
                 scale, 1 / scale);
    return status;
}

static hb_status cut_page(atlas_reader *reader, const atlas_page *page)
{
    const art_options *options = reader->source->options;
    art_sprite *sprite = reader->sprite, passing = {.decoded_bytes = sprite->decoded_bytes};
    const bool reduces = options->masks_only && reader->listing.page_count > 1;
    art_sprite *pixels = reduces ? &passing : sprite;
    const char *path;
    art_image sheet;
    hb_status status =
        atlas_find_picture(page, options->context, &sprite->arena, &path, reader->error);
    if (!status)
        status = art_load_png(path, options, pixels, &sheet, reader->error);
    if (!status)
        status = check_page(reader, page, path, &sheet);
    if (!status)
        art_key_images(pixels, options);
    for (int i = 0; !status && i < page->count; i++) {
        const atlas_entry *entry = &reader->listing.entries[page->first + i];
        art_frame *frame = &sprite->kinds[entry->kind].frames[entry->frame];
        status = atlas_cut_frame(entry->json, &sheet, pixels, frame, reader->error);
        if (!status && reduces)
            status = art_reduce_to_masks(sprite, frame, reader->error);
        if (status)
            hb_error_locate(reader->error, "frame %d, \"%.80s\"", i, entry->key);
    }
    if (passing.decoded_bytes > sprite->decoded_bytes)
        sprite->decoded_bytes = passing.decoded_bytes;
    art_sprite_free(&passing);
    if (status && page->path != reader->source->input->path)
        hb_error_locate(reader->error, "%s", page->path);
    return status;
}

static const atlas_entry *find_entry(const atlas_reader *reader, const json_t *key)
{
    const json_t *index =
        json_is_string(key) ? json_object_get(reader->entries, json_string_value(key)) : NULL;
    return index ? &reader->listing.entries[json_integer_value(index)] : NULL;
}

// The number of an entry's frame in a kind, which gets a copy if it is another kind's.
static hb_status frame_in_kind(atlas_reader *reader, const atlas_entry *entry, int home, int *out)
{
    art_kind *kinds = reader->sprite->kinds;
    *out = entry->kind == home ? entry->frame : kinds[home].frame_count;
    if (entry->kind == home)
        return HB_OK;
    const art_frame *original = &kinds[entry->kind].frames[entry->frame];
    art_frame *copy;
    hb_status status = art_count_decoded(
        reader->sprite, (uint64_t)original->width * (uint64_t)original->height, reader->error);
    if (!status)
        status = art_add_frame(reader->sprite, &kinds[home], &copy, reader->error);
    if (!status)
        *copy = *original;
    return status;
}

// An animation is a clip of the kind that has its frames. If several have, it is a kind too.
static hb_status add_animation(atlas_reader *reader, const char *name, const json_t *keys,
                               bool is_multipack)
{
    const size_t count = json_array_size(keys);
    if (!count)
        return hb_fail(reader->error, HB_ERR_FORMAT, "expected an array of frames' names");
    int home = -1;
    for (size_t i = 0; i < count; i++) {
        const atlas_entry *entry = find_entry(reader, json_array_get(keys, i));
        if (!entry && !is_multipack)
            return hb_fail(reader->error, HB_ERR_FORMAT, "item %zu is not the name of a frame", i);
        if (!entry) {
            art_warn(reader->source->options->context, reader->source->input->path,
                     "animation \"%s\" is left out: it needs the rest of the multipack", name);
            return HB_OK;
        }
        home = i == 0 || entry->kind == home ? entry->kind : -1;
    }
    int *frames = art_allocate(&reader->sprite->arena, count, sizeof *frames);
    if (!frames)
        return art_no_memory(reader->error);
    hb_status status = home < 0 ? find_kind(reader, name, strlen(name), &home) : HB_OK;
    for (size_t i = 0; !status && i < count; i++)
        status =
            frame_in_kind(reader, find_entry(reader, json_array_get(keys, i)), home, &frames[i]);
    const hb_clip clip = {.name = name, .frames = frames, .frame_count = (int)count, .loops = true};
    return status ? status
                  : art_add_clip(reader->sprite, &reader->sprite->kinds[home], clip, reader->error);
}

static hb_status add_animations(atlas_reader *reader)
{
    // Each file of a multipack may list the same animation.
    json_t *all = json_object();
    hb_status status = all ? HB_OK : art_no_memory(reader->error);
    for (size_t i = 0; !status && i < json_array_size(reader->roots); i++) {
        json_t *listed = NULL;
        status = art_json_get(json_array_get(reader->roots, i), "animations", JSON_OBJECT, &listed,
                              reader->error);
        for (void *at = json_object_iter(listed); !status && at;
             at = json_object_iter_next(listed, at))
            if (!json_object_get(all, json_object_iter_key(at)) &&
                json_object_set(all, json_object_iter_key(at), json_object_iter_value(at)))
                status = art_no_memory(reader->error);
    }
    const json_t *meta = json_object_get(reader->source->json, "meta");
    for (void *at = json_object_iter(all); !status && at; at = json_object_iter_next(all, at)) {
        status = add_animation(reader, json_object_iter_key(at), json_object_iter_value(at),
                               json_object_get(meta, "related_multi_packs") != NULL);
        if (status)
            hb_error_locate(reader->error, "animation \"%.80s\"", json_object_iter_key(at));
    }
    json_decref(all);
    return status;
}

// A numbered kind that no animation plays gets a clip in the order of its numbers.
static hb_status add_numbered_clips(atlas_reader *reader)
{
    const atlas_entry *entries = reader->listing.entries;
    const int count = reader->listing.entry_count;
    int *frames = art_allocate(&reader->sprite->arena, (size_t)count, sizeof *frames);
    hb_status status = frames ? HB_OK : art_no_memory(reader->error);
    for (int first = 0; !status && first < count; first += reader->sorted[first].run) {
        const art_numbered *group = &reader->sorted[first];
        art_kind *kind = &reader->sprite->kinds[entries[group->index].kind];
        if (group->run == 1 || kind->clip_count)
            continue;
        for (int i = 0; i < group->run; i++)
            frames[i] = entries[group[i].index].frame;
        const hb_clip clip = {.name = art_clip_name(kind->name),
                              .frames = frames,
                              .frame_count = group->run,
                              .loops = true};
        status = art_add_clip(reader->sprite, kind, clip, reader->error);
    }
    return status;
}

static hb_status add_timelines(atlas_reader *reader)
{
    const art_source *source = reader->source;
    art_sprite *sprite = reader->sprite;
    art_timeline timeline;
    hb_status status = atlas_read_timeline(json_object_get(source->json, "meta"), &sprite->arena,
                                           &timeline, reader->error);
    if (!status && sprite->kind_count > 1 && (timeline.tag_count || timeline.slice_count)) {
        art_warn(source->options->context, source->input->path,
                 "its tags and slices are left out: it holds several sprites or layers, and does "
                 "not say whose they are; bake the .aseprite files instead");
        timeline = (art_timeline){0};
    }
    for (int i = 0; !status && i < sprite->kind_count; i++)
        status = art_apply_timeline(source, &timeline, sprite, &sprite->kinds[i], reader->error);
    return status;
}

static hb_status read_packs(atlas_reader *reader)
{
    const art_source *source = reader->source;
    const atlas_claim *claim = atlas_claim_of(source->input);
    hb_status status = atlas_list(source->json, source->input->path, &reader->sprite->arena,
                                  &reader->listing, reader->error);
    for (int i = 0; !status && i < claim->pack_count; i++)
        status = add_pack(reader, claim->packs[i]);
    if (!status && !reader->listing.entry_count)
        return hb_fail(reader->error, HB_ERR_FORMAT, "\"frames\" is empty");

    const bool from_aseprite = atlas_is_from_aseprite(source->json);
    if (!status)
        status = place_entries(reader, from_aseprite);
    for (int i = 0; !status && i < reader->listing.page_count; i++)
        status = cut_page(reader, &reader->listing.pages[i]);
    if (!status && from_aseprite)
        status = add_timelines(reader);
    if (!status)
        status = add_animations(reader);
    if (!status && !from_aseprite)
        status = add_numbered_clips(reader);
    for (int i = 0; !status && i < reader->sprite->kind_count; i++)
        if (reader->sprite->kinds[i].clip_count)
            art_time_frames(&reader->sprite->kinds[i], source->options);
    return status;
}

static hb_status read_atlas(const art_source *source, art_sprite *sprite, hb_error *error)
{
    if (!source->json) {
        // It did not parse. This gives the line.
        json_t *root;
        const hb_status status = art_json_parse(source->data, source->size, &root, error);
        json_decref(root);
        return status ? status : art_no_memory(error);
    }
    art_warn_of_grid(source);
    atlas_reader reader = {.source = source,
                           .sprite = sprite,
                           .error = error,
                           .roots = json_array(),
                           .kinds = json_object(),
                           .entries = json_object()};
    const bool ready =
        reader.kinds && reader.entries && json_array_append(reader.roots, source->json) == 0;
    const hb_status status = ready ? read_packs(&reader) : art_no_memory(error);
    json_decref(reader.roots);
    json_decref(reader.kinds);
    json_decref(reader.entries);
    return status;
}

static bool recognises_atlas(const art_source *source)
{
    const char *text = (const char *)source->data;
    return source->json ? atlas_recognises(source->json)
                        : art_looks_like_json(text, source->size) && strstr(text, "\"frames\"") &&
                              strstr(text, "\"frame\"");
}

const art_reader art_atlas_reader = {
    .name = "atlas",
    .summary = "a texture atlas in JSON",
    .recognises = recognises_atlas,
    .read = read_atlas,
    .claim = atlas_claim_inputs,
};
