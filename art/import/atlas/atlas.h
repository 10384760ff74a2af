// An atlas, whatever its dialect: named regions of one or more pictures. A dialect only fills this
// in. cut.c then makes a frame of each region, and kinds.c gathers the frames.
#ifndef ART_IMPORT_ATLAS_ATLAS_H
#define ART_IMPORT_ATLAS_ATLAS_H

#include "import/reader.h"

typedef struct atlas_region {
    const char *name;      // As the game asks for it.
    const char *bare_name; // Less any picture extension.
    int line;              // Zero if the dialect cannot tell.

    int x, y;          // In the page.
    int width, height; // Once it is upright.
    art_turn undo;     // What makes it upright.
    hb_vec2 *corners;  // Of triangles in the page, in threes. If there are any, only they count.
    int corner_count;

    int trim_x, trim_y;              // Where it lay in the picture that was packed,
    int source_width, source_height; // and that picture's size.
    int kept_width, kept_height;     // In JSON, the size that trimming left. Padding adds to it.
    hb_vec2 origin;                  // In that picture.
    float ms;
} atlas_region;

#define ATLAS_STORED_CLOCKWISE ((art_turn){.transpose = true, .flip_y = true})

enum { ATLAS_MAX_REGIONS = 1 << 18 };

typedef struct atlas_page {
    const char *path;            // Of the file that describes it.
    const char *picture, *alias; // Two names for its picture. Either may be NULL.
    int width, height;           // Zero if the file does not say.
    double scale;
    int first, count; // Its regions.
} atlas_page;

typedef struct atlas_animation {
    const char *name;
    const char **frames; // NULL for an item that is not a name.
    int frame_count;
} atlas_animation;

typedef struct art_atlas {
    art_arena *arena; // Which holds all of this.
    atlas_page *pages;
    atlas_region *regions;
    atlas_animation *animations;
    const char **packs; // The other files of a multipack, as this one names them.
    int page_count, region_count, animation_count, pack_count;
    bool sorts_frames;     // The engine puts a kind's frames in order of number.
    json_t *aseprite_meta; // If Aseprite exported it. Whoever owns the atlas releases this.
} art_atlas;

typedef struct atlas_dialect {
    const art_reader *reader;
    const char *extensions; // Where to look for one among the inputs, beside files with none.
    // Adds a file's pages and regions. Errors give the place.
    hb_status (*parse)(const art_source *source, art_atlas *atlas, hb_error *error);
    const char *when_empty; // The error for one with no region.
} atlas_dialect;

bool atlas_is_json(const art_source *source);
bool atlas_is_sparrow(const art_source *source);
bool atlas_is_libgdx(const art_source *source);
bool atlas_is_cocos(const art_source *source);

hb_status atlas_parse_json(const art_source *source, art_atlas *atlas, hb_error *error);
hb_status atlas_parse_sparrow(const art_source *source, art_atlas *atlas, hb_error *error);
hb_status atlas_parse_libgdx(const art_source *source, art_atlas *atlas, hb_error *error);
hb_status atlas_parse_cocos(const art_source *source, art_atlas *atlas, hb_error *error);

// These copy their names. A region joins the last page. `*out` lasts until the next is added.
hb_status atlas_add_page(art_atlas *atlas, const char *path, const char *picture, atlas_page **out,
                         hb_error *error);
hb_status atlas_add_region(art_atlas *atlas, const char *name, int line, atlas_region **out,
                           hb_error *error);

// Reads exactly `count` numbers, each within HB_MAX_EXTENT of zero, from text such as "2, 7" or
// "{{2,7},{16,16}}".
bool atlas_parse_numbers(const char *text, int count, double *out);

// A length or place as a whole number of pixels, rounded down.
int atlas_pixels(double value);

// Sets a region's origin from fractions of its source size, from the top-left.
hb_status atlas_set_pivot(atlas_region *region, double x, double y, hb_error *error);

// Puts the region's line or number, and its name, in front of an error.
void atlas_locate(const art_atlas *atlas, const atlas_page *page, int region, hb_error *error);

// The path of a page's picture: the one that it names, or else a likely one beside the file, which
// gets a warning.
hb_status atlas_find_picture(const atlas_page *page, const art_context *context, art_arena *arena,
                             const char **out, hb_error *error);

// Makes a frame of each region, in their order.
hb_status atlas_cut(const art_source *source, const art_atlas *atlas, art_sprite *sprite,
                    art_frame **out, hb_error *error);

// What the claim leaves on an atlas's input.
typedef struct atlas_claim {
    const char **packs; // The other files of a multipack, which this one reads.
    const char **kinds; // Their names, with no prefix.
    int pack_count, kind_count;
    bool prefixed; // Another file has a kind of the same name, so ours start with the file's.
} atlas_claim;

// Claims the pictures and multipacks of the inputs that are in one of these dialects.
hb_status atlas_claim_inputs(art_inputs *inputs, const art_options *options,
                             const atlas_dialect *dialects, int count, hb_error *error);

// Gives a prefix to each JSON atlas in a folder that has a kind with the name of a file there.
hb_status atlas_avoid_other_names(art_inputs *inputs, const art_options *options, hb_error *error);

// The name of a kind: `length` bytes of a region's, or the file's own if that is zero. NULL without
// memory.
const char *atlas_kind_name(art_arena *arena, const art_input *input, const char *name,
                            size_t length);

// Gathers the frames into kinds by their names and numbers, with their clips.
hb_status atlas_add_kinds(const art_source *source, const art_atlas *atlas, const art_frame *frames,
                          art_sprite *sprite, hb_error *error);

#endif
