// What belongs with an atlas among the inputs: its pictures, and the rest of its multipack.
#include "files/file.h"
#include "files/path.h"
#include "import/atlas/atlas.h"
#include "import/foreign.h"
#include "import/numbered.h"
#include "import/picture/picture.h"
#include "support/json.h"

#include <string.h>

#define ONE_KIND_EXTENSIONS ".png .gif .ase .aseprite .air"

typedef struct atlas_finder {
    art_inputs *inputs;
    const art_options *options;
    art_options quiet; // Faults and doubts are left for the reading to report.
    json_t *by_file;   // From a file's identity to its index in the inputs. Empty until needed.
    json_t *by_kind;   // From a kind's name to the index of the first atlas that gives it.
    int *leaders;      // For each atlas, the index of the one that reads it.
} atlas_finder;

// False unless it is a regular file.
static bool identify(const atlas_finder *finder, const char *path, art_identity out)
{
    const hb_file_info info = art_examine(path, finder->options->context);
    art_identify(&info, out);
    return info.type == HB_FILE_REGULAR;
}

static art_input *find_input(const atlas_finder *finder, const char *path)
{
    art_identity identity;
    const json_t *index =
        identify(finder, path, identity) ? json_object_get(finder->by_file, identity) : NULL;
    return index ? &finder->inputs->items[json_integer_value(index)] : NULL;
}

// From here on, false means that memory ran out.
static bool index_files(atlas_finder *finder)
{
    art_identity identity;
    for (int i = finder->inputs->count - 1; i >= 0; i--)
        if (identify(finder, finder->inputs->items[i].path, identity) &&
            json_object_set_new(finder->by_file, identity, json_integer(i)) != 0)
            return false;
    return true;
}

// An atlas whose picture is in a format that we do not read is no worse than that picture alone.
static bool claim_pictures(const atlas_finder *finder, art_input *input, const art_atlas *atlas)
{
    const art_context *context = finder->quiet.context;
    for (int i = 0; i < atlas->page_count; i++) {
        const char *path;
        art_buffer start;
        if (atlas_find_picture(&atlas->pages[i], context, atlas->arena, &path, NULL) ||
            art_peek_file(path, context, ART_FOREIGN_BYTES, &start, NULL) == HB_ERR_MEMORY)
            return false;
        const uint8_t *data = (const uint8_t *)start.data;
        input->is_optional |= data && !art_find_codec(path, data, start.size) &&
                              art_name_foreign(path, data, start.size);
        art_buffer_free(&start);
        art_input *picture = find_input(finder, path);
        if (picture && picture != input && !art_has_extension(picture->path, ".json"))
            picture->claimed = true;
    }
    return true;
}

static bool claim_packs(const atlas_finder *finder, int index, const art_atlas *atlas,
                        atlas_claim *claim)
{
    art_inputs *inputs = finder->inputs;
    const art_input *input = &inputs->items[index];
    for (int i = 0; !input->claimed && i < atlas->pack_count; i++) {
        const char *path =
            art_path_beside(atlas->arena, input->path, atlas->packs[i] ? atlas->packs[i] : "");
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

static void prefix_kinds(const art_options *options, const art_input *input, const art_input *rival)
{
    atlas_claim *claim = (atlas_claim *)input->claim;
    if (!claim->prefixed)
        art_warn(options->context, input->path,
                 "%s has %s of the same name, so the kinds in this one start with \"%s/\"",
                 art_base_name(rival->path),
                 art_has_extension(rival->path, ONE_KIND_EXTENSIONS) ? "a kind" : "frames",
                 input->name);
    claim->prefixed = true;
}

// Atlases of one age that share a kind's name both take a prefix. A recent one gives way to an
// older one instead, as it does to itself in another dialect.
static bool note_kinds(const atlas_finder *finder, int leader, const art_atlas *atlas)
{
    const art_input *input = &finder->inputs->items[leader];
    art_numbered *items = art_allocate(atlas->arena, (size_t)atlas->region_count, sizeof *items);
    if (!items)
        return false;
    for (int i = 0; i < atlas->region_count; i++)
        items[i] = art_split_number(atlas->regions[i].bare_name, i);
    art_group_numbered(items, atlas->region_count);

    const int folder = (int)(art_base_name(input->name) - input->name);
    const bool gives_way = input->in_folder && input->claimant->is_recent;
    for (const art_numbered *item = items; item < items + atlas->region_count; item++) {
        const bool grouped = item->run != 1 && !finder->options->separate;
        if (!item->stem_length)
            continue;
        const char *key = art_format(atlas->arena, "%d%.*s%.*s", gives_way, folder, input->name,
                                     grouped ? (int)item->stem_length : INT32_MAX, item->name);
        const json_t *first = key ? json_object_get(finder->by_kind, key) : NULL;
        if (!first &&
            (!key || json_object_set_new_nocheck(finder->by_kind, key, json_integer(leader))))
            return false;
        atlas_claim *claim = (atlas_claim *)input->claim;
        art_arena *lasting = &finder->inputs->arena;
        const char **name = first ? &key : ART_APPEND(lasting, claim->kinds, claim->kind_count);
        if (!name || (!first && !(*name = art_format(lasting, "%s", key + 1))))
            return false;
        const art_input *rival = first ? &finder->inputs->items[json_integer_value(first)] : input;
        if (rival != input && !(gives_way && strcmp(rival->name, input->name) == 0)) {
            prefix_kinds(finder->options, rival, input);
            prefix_kinds(finder->options, input, rival);
        }
    }
    return true;
}

static bool claim_for_atlas(atlas_finder *finder, int index, const atlas_dialect *dialect,
                            const art_source *source)
{
    art_input *input = &finder->inputs->items[index];
    art_arena arena = {0};
    art_atlas atlas = {.arena = &arena};
    const hb_status status = dialect->parse(source, &atlas, NULL);
    atlas_claim *claim = art_allocate(&finder->inputs->arena, 1, sizeof *claim);
    // JSON that does not parse may be something else.
    if (source->json || dialect->reader->is_recent || atlas.page_count) {
        input->claimant = dialect->reader;
        input->claim = claim;
    }
    input->is_export = atlas.aseprite_meta != NULL;
    if (!input->claimed)
        finder->leaders[index] = index;
    const int leader = finder->leaders[index];
    bool done = claim && status != HB_ERR_MEMORY;
    // A recent one that is passed over leaves its picture to be read as it was before.
    if (done && input->claim && !(dialect->reader->is_recent && (status || !atlas.region_count)))
        done = (json_object_size(finder->by_file) || index_files(finder)) &&
               claim_pictures(finder, input, &atlas) && claim_packs(finder, index, &atlas, claim) &&
               (input->is_export || leader < 0 || note_kinds(finder, leader, &atlas));
    json_decref(atlas.aseprite_meta);
    art_arena_free(&arena);
    return done;
}

static bool claim_for_input(atlas_finder *finder, int index, const atlas_dialect *dialect)
{
    const art_input *input = &finder->inputs->items[index];
    const art_reader *asked = finder->options->reader;
    const bool is_json = !dialect->reader->is_recent;
    if ((asked && asked != dialect->reader) || input->claimant ||
        !(art_has_extension(input->path, dialect->extensions) ||
          (!is_json && !*art_extension(input->path))))
        return true;
    art_buffer content;
    hb_status status = art_peek_file(input->path, finder->quiet.context, SIZE_MAX, &content, NULL);
    art_source source = {input, &finder->quiet, (const uint8_t *)content.data, content.size, NULL};
    // Tables and maps can be large, and need not be parsed twice.
    const bool is_likely = !status && (!is_json || strstr(content.data, "\"frame\""));
    if (is_likely && is_json)
        status = art_json_parse(content.data, content.size, &source.json, NULL);
    const bool done =
        status != HB_ERR_MEMORY && (!is_likely || !dialect->reader->recognises(&source) ||
                                    claim_for_atlas(finder, index, dialect, &source));
    json_decref(source.json);
    art_buffer_free(&content);
    return done;
}

hb_status atlas_claim_inputs(art_inputs *inputs, const art_options *options,
                             const atlas_dialect *dialects, int count, hb_error *error)
{
    const art_context quiet = art_quiet(options->context);
    atlas_finder finder = {
        inputs,        options,
        *options,      json_object(),
        json_object(), art_allocate(&inputs->arena, (size_t)inputs->count, sizeof(int))};
    finder.quiet.context = &quiet;
    bool done = finder.by_file && finder.by_kind && finder.leaders;
    for (int i = 0; done && i < inputs->count; i++)
        finder.leaders[i] = -1;
    for (int i = 0; done && i < inputs->count; i++)
        for (int dialect = 0; done && dialect < count; dialect++)
            done = claim_for_input(&finder, i, &dialects[dialect]);
    json_decref(finder.by_file);
    json_decref(finder.by_kind);
    return done ? HB_OK : art_no_memory(error);
}

hb_status atlas_avoid_other_names(art_inputs *inputs, const art_options *options, hb_error *error)
{
    json_t *names = json_object();
    bool done = names != NULL;
    for (int i = 0; done && i < inputs->count; i++) {
        const art_input *input = &inputs->items[i];
        if (input->in_folder && !input->claimed &&
            art_has_extension(input->path, ONE_KIND_EXTENSIONS))
            done = json_object_set_new_nocheck(names, input->name, json_integer(i)) == 0;
    }
    for (int i = 0; done && i < inputs->count; i++) {
        const art_input *input = &inputs->items[i];
        const bool is_atlas = input->claim && input->in_folder && !input->claimed &&
                              art_has_extension(input->path, ".json");
        const atlas_claim *claim = is_atlas ? input->claim : NULL;
        for (int kind = 0; claim && kind < claim->kind_count; kind++) {
            const json_t *rival = json_object_get(names, claim->kinds[kind]);
            if (rival)
                prefix_kinds(options, input, &inputs->items[json_integer_value(rival)]);
        }
    }
    json_decref(names);
    return done ? HB_OK : art_no_memory(error);
}
