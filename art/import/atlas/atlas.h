// What the parts of the atlas reader share.
#ifndef ART_IMPORT_ATLAS_ATLAS_H
#define ART_IMPORT_ATLAS_ATLAS_H

#include "import/timeline.h"

// One picture, and the frames in it.
typedef struct atlas_page {
    const char *path;    // Of the JSON file.
    const json_t *about; // The object that gives the picture's name, size and scale, or NULL.
    int first, count;    // Its entries.
} atlas_page;

typedef struct atlas_entry {
    const char *key;  // As the file has it.
    const char *name; // Less any picture extension.
    const json_t *json;
    int kind, frame; // Where it has been put in the sprite.
} atlas_entry;

// It borrows from the JSON that it was listed from.
typedef struct atlas_listing {
    atlas_page *pages;
    atlas_entry *entries;
    int page_count, entry_count;
} atlas_listing;

// What the claim leaves on an atlas's input.
typedef struct atlas_claim {
    const char **packs; // The other files of a multipack, which this one reads.
    int pack_count;
    bool from_aseprite;
    bool prefixed; // Another atlas has a kind of the same name, so ours start with the file's.
} atlas_claim;

bool atlas_recognises(const json_t *root);
bool atlas_is_from_aseprite(const json_t *root);

// Adds a file's pages and entries.
hb_status atlas_list(const json_t *root, const char *path, art_arena *arena, atlas_listing *listing,
                     hb_error *error);

// The path of a page's picture: the one that it names, or else a likely one beside the file, which
// gets a warning.
hb_status atlas_find_picture(const atlas_page *page, const art_context *context, art_arena *arena,
                             const char **out, hb_error *error);

// Fills in a frame from its entry. Its image is a view of `sheet`, or a new one of the sprite's.
hb_status atlas_cut_frame(const json_t *entry, const art_image *sheet, art_sprite *sprite,
                          art_frame *frame, hb_error *error);

// Reads an object of whole numbers, such as "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, whose keys
// are the letters of `letters`. Leaves `out` alone if the object is absent and not `required`.
hb_status atlas_read_numbers(const json_t *parent, const char *key, bool required,
                             const char *letters, int low, int *out, hb_error *error);

hb_status atlas_read_timeline(const json_t *meta, art_arena *arena, art_timeline *out,
                              hb_error *error);

hb_status atlas_claim_inputs(art_inputs *inputs, const art_options *options, hb_error *error);

// All zero for an input that is not an atlas.
const atlas_claim *atlas_claim_of(const art_input *input);

#endif
