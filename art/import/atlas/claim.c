// What belongs with an atlas among the inputs: its pictures, and the rest of its multipack.
#include "files/file.h"
#include "files/path.h"
#include "import/atlas/atlas.h"
#include "import/picture/numbered.h"
#include "support/json.h"

#include <string.h>

typedef struct atlas_finder {
    art_inputs *inputs;
    const art_options *options;
    json_t *by_file; // From a file's identity to its index in the inputs. Empty until needed.
    json_t *by_kind; // From a kind's name to the index of the first atlas that gives it.
    int *leaders;    // For each atlas, the index of the one that reads it.
} atlas_finder;

// Two paths to one file have the same identity. False unless it is a regular file.
static bool identify(const atlas_finder *finder, const char *path, art_identity out)
{
    const hb_file_info info = art_examine(path, finder->options->context);
    art_identify(&info, out);
    return info.type == HB_FILE_REGULAR;
}

static bool index_files(atlas_finder *finder)
{
    art_identity identity;
    for (int i = finder->inputs->count - 1; i >= 0; i--)
        if (identify(finder, finder->inputs->items[i].path, identity) &&
            json_object_set_new(finder->by_file, identity, json_integer(i)) != 0)
            return false;
    return true;
}

static art_input *find_input(const atlas_finder *finder, const char *path)
{
    art_identity identity;
    const json_t *index =
        identify(finder, path, identity) ? json_object_get(finder->by_file, identity) : NULL;
    return index ? &finder->inputs->items[json_integer_value(index)] : NULL;
}

// These return false when memory runs out. Any other fault is left for the reading to report.
static bool claim_pictures(const atlas_finder *finder, const atlas_listing *listing,
                           art_arena *arena)
{
    const art_context quiet = art_quiet(finder->options->context);
    for (int i = 0; i < listing->page_count; i++) {
        const char *path;
        const hb_status status = atlas_find_picture(&listing->pages[i], &quiet, arena, &path, NULL);
        if (status == HB_ERR_MEMORY)
            return false;
        art_input *picture = status ? NULL : find_input(finder, path);
        if (picture && !art_has_extension(picture->path, ".json"))
            picture->claimed = true;
    }
    return true;
}

static bool claim_packs(const atlas_finder *finder, int index, const json_t *root,
                        atlas_claim *claim)
{
    art_inputs *inputs = finder->inputs;
    const art_input *input = &inputs->items[index];
    const json_t *packs = json_object_get(json_object_get(root, "meta"), "related_multi_packs");
    for (size_t i = 0; !input->claimed && i < json_array_size(packs); i++) {
        const char *name = json_string_value(json_array_get(packs, i));
        const char *path = art_path_beside(&inputs->arena, input->path, name ? name : "");
        if (!path)
            return false;
        art_input *pack = find_input(finder, path);
        if (!pack)
            art_warn(finder->options->context, input->path,
                     "%s is part of the same multipack, and is not among the files given", path);
        // An earlier one that did not claim this one is read alone.
        if (!pack || pack <= input || pack->claimed)
            continue;
        const char **added = ART_APPEND(&inputs->arena, claim->packs, claim->pack_count);
        if (!added)
            return false;
        *added = pack->path;
        pack->claimed = true;
        finder->leaders[pack - inputs->items] = index;
    }
    return true;
}

static void prefix_kinds(const atlas_finder *finder, int index, int rival)
{
    const art_input *input = &finder->inputs->items[index];
    atlas_claim *claim = (atlas_claim *)input->claim;
    if (!claim->prefixed)
        art_warn(finder->options->context, input->path,
                 "%s has frames of the same name, so the kinds in this one start with \"%s/\"",
                 art_base_name(finder->inputs->items[rival].path), input->name);
    claim->prefixed = true;
}

static bool note_kinds(const atlas_finder *finder, int leader, const atlas_listing *listing,
                       art_arena *arena)
{
    art_numbered *items = art_allocate(arena, (size_t)listing->entry_count, sizeof *items);
    if (!items)
        return false;
    for (int i = 0; i < listing->entry_count; i++)
        items[i] = art_split_number(listing->entries[i].name, i);
    art_group_numbered(items, listing->entry_count);

    for (const art_numbered *item = items; item < items + listing->entry_count; item++) {
        const bool grouped = item->run != 1 && !finder->options->separate;
        if (!item->stem_length)
            continue;
        const char *name =
            art_format(arena, "%.*s", grouped ? (int)item->stem_length : INT32_MAX, item->name);
        name = name ? art_path_beside(arena, finder->inputs->items[leader].name, name) : NULL;
        const json_t *first = name ? json_object_get(finder->by_kind, name) : NULL;
        if (!first &&
            (!name || json_object_set_new_nocheck(finder->by_kind, name, json_integer(leader))))
            return false;
        const int rival = first ? (int)json_integer_value(first) : leader;
        if (rival != leader) {
            prefix_kinds(finder, rival, leader);
            prefix_kinds(finder, leader, rival);
        }
    }
    return true;
}

static bool claim_for_atlas(atlas_finder *finder, int index, const json_t *root)
{
    art_input *input = &finder->inputs->items[index];
    atlas_claim *claim = art_allocate(&finder->inputs->arena, 1, sizeof *claim);
    if (!claim || (!json_object_size(finder->by_file) && !index_files(finder)))
        return false;
    claim->from_aseprite = atlas_is_from_aseprite(root);
    input->claimant = &art_atlas_reader;
    input->claim = claim;
    if (!input->claimed)
        finder->leaders[index] = index;

    art_arena arena = {0};
    atlas_listing listing = {0};
    const int leader = finder->leaders[index];
    const bool done =
        atlas_list(root, input->path, &arena, &listing, NULL) != HB_ERR_MEMORY &&
        claim_pictures(finder, &listing, &arena) && claim_packs(finder, index, root, claim) &&
        (claim->from_aseprite || leader < 0 || note_kinds(finder, leader, &listing, &arena));
    art_arena_free(&arena);
    return done;
}

static bool claim_for_input(atlas_finder *finder, int index)
{
    const char *path = finder->inputs->items[index].path;
    art_identity identity;
    if (!art_has_extension(path, ".json") || !identify(finder, path, identity))
        return true;
    art_buffer content;
    json_t *root = NULL;
    hb_status status = art_peek_file(path, finder->options->context, SIZE_MAX, &content, NULL);
    // Tables and maps can be large, and need not be parsed twice.
    if (!status && strstr(content.data, "\"frame\""))
        status = art_json_parse(content.data, content.size, &root, NULL);
    art_buffer_free(&content);
    const bool done = status != HB_ERR_MEMORY &&
                      (!atlas_recognises(root) || claim_for_atlas(finder, index, root));
    json_decref(root);
    return done;
}

hb_status atlas_claim_inputs(art_inputs *inputs, const art_options *options, hb_error *error)
{
    atlas_finder finder = {inputs, options, json_object(), json_object(),
                           art_allocate(&inputs->arena, (size_t)inputs->count, sizeof(int))};
    bool done = finder.by_file && finder.by_kind && finder.leaders;
    for (int i = 0; done && i < inputs->count; i++)
        finder.leaders[i] = -1;
    for (int i = 0; done && i < inputs->count; i++)
        done = claim_for_input(&finder, i);
    json_decref(finder.by_file);
    json_decref(finder.by_kind);
    return done ? HB_OK : art_no_memory(error);
}

const atlas_claim *atlas_claim_of(const art_input *input)
{
    static const atlas_claim none;
    return input->claimant == &art_atlas_reader ? input->claim : &none;
}
