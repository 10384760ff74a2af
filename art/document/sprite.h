// What every reader yields: the kinds in one file, with their pixels and authored shapes.
//
// A zeroed sprite is empty. It owns everything that it points to, and the art_add calls copy names.
// A pointer to a kind or frame lasts until the next one is added beside it.
#ifndef ART_DOCUMENT_SPRITE_H
#define ART_DOCUMENT_SPRITE_H

#include "document/pixels.h"

#include <hitbox/table.h>

#define ART_BODY_ROLE "body"

// Pixels that collide under a role of their own, and are not drawn.
typedef struct art_layer {
    const char *role;
    art_image image;
    int x, y; // Where `image` lies in the untrimmed picture.
    hb_data data;
} art_layer;

typedef struct art_frame {
    art_image image;    // What is drawn. It becomes the body, unless a part or layer has that role.
    int trim_x, trim_y; // Where `image` lies in the untrimmed picture.
    int width, height;  // The untrimmed picture's size. Zero when there is none.
    hb_vec2 origin;     // In the untrimmed picture.
    float ms;
    hb_part *parts;        // Authored shapes, as offsets from `origin`.
    hb_label *part_labels; // One for each of `parts`, or NULL.
    art_layer *layers;
    int part_count, layer_count;
    const hb_shape *silhouette; // The mask of an image that was let go, unless a part has it.
    hb_label label; // Its name is there whenever the art gives one, as recipes go by it.
} art_frame;

typedef struct art_kind {
    const char *name;
    art_frame *frames;
    hb_clip *clips;
    int frame_count, clip_count;
    hb_data data;
    hb_data *clip_data; // One for each clip, or NULL.
    bool keeps_labels;  // Names and data go into the table.
} art_kind;

typedef struct art_owned_image {
    art_image image;
    const char *path; // The file that it is the whole of, or NULL.
} art_owned_image;

typedef struct art_sprite {
    art_kind *kinds;
    int kind_count;
    art_arena arena; // Readers may use it too, and must hand it the masks of their parts.
    art_owned_image *images;
    int image_count;
    int keyed_count;        // How many of `images` have had --alpha and --key applied.
    uint64_t decoded_bytes; // Held to ART_MAX_DECODED_BYTES.
} art_sprite;

// Counts bytes that a reader is about to decode, and refuses them past the limit for one file.
hb_status art_count_decoded(art_sprite *sprite, uint64_t bytes, hb_error *error);

// A transparent image, within the limits on sides and decoded size. --alpha and --key are later
// applied to each as a whole. Give `path` when it is all of a picture file, so that one with no
// transparent pixel gets a warning.
hb_status art_add_image(art_sprite *sprite, int64_t width, int64_t height, const char *path,
                        art_image *out, hb_error *error);

// The same, for pixels that are copied from images that have had --alpha and --key applied.
hb_status art_add_keyed_image(art_sprite *sprite, int width, int height, art_image *out,
                              hb_error *error);

hb_status art_add_kind(art_sprite *sprite, const char *name, art_kind **out, hb_error *error);
hb_status art_add_frame(art_sprite *sprite, art_kind *kind, art_frame **out, hb_error *error);

// Refuses an invalid shape. A mask is borrowed. The part gets an empty label.
hb_status art_add_part(art_sprite *sprite, art_frame *frame, const char *role, hb_shape shape,
                       hb_error *error);
// Rebuilds a shape through its constructor, after its numbers were changed by hand.
hb_shape art_rebuild_shape(const hb_shape *shape);

hb_status art_add_layer(art_sprite *sprite, art_frame *frame, art_layer layer, hb_error *error);

// Copies the clip's frame numbers too. It gets empty data.
hb_status art_add_clip(art_sprite *sprite, art_kind *kind, hb_clip clip, hb_error *error);

// Copies a clip's name and frame numbers into an arena.
hb_status art_copy_clip(art_arena *arena, hb_clip *clip, hb_error *error);

void art_sprite_free(art_sprite *sprite);

#endif
