// What readers of plain pictures share: transparency, sheets and role pictures.
#ifndef ART_IMPORT_PICTURE_PICTURE_H
#define ART_IMPORT_PICTURE_PICTURE_H

#include "import/reader.h"

// Applies --alpha and --key to the images added since the last call, by zeroing alpha.
void art_key_images(art_sprite *sprite, const art_options *options);

// Adds a picture to a kind as one frame, or as the cells of --grid, along with the input's role
// pictures.
hb_status art_add_picture(const art_input *input, const art_options *options, art_sprite *sprite,
                          art_kind *kind, art_image image, hb_error *error);

// With --ms, makes the cells of a sheet into a clip.
hb_status art_time_sheet(art_sprite *sprite, art_kind *kind, const art_options *options,
                         hb_error *error);

// For formats that have frames of their own.
void art_warn_of_grid(const art_source *source);

// Replaces a frame's picture and layers with masks that `sprite` owns, so that their pixels can be
// freed. The frame's origin is whole.
hb_status art_reduce_to_masks(art_sprite *sprite, art_frame *frame, hb_error *error);

// Finds the role pictures beside each PNG, and claims those that are inputs too.
hb_status art_claim_role_pictures(art_inputs *inputs, const art_options *options, hb_error *error);

// Decodes a PNG of any colour type and depth into a new image of the sprite's. The error names
// `path`.
hb_status art_load_png(const char *path, const art_options *options, art_sprite *sprite,
                       art_image *out, hb_error *error);

// Tries to decode a PNG whose header has been checked, and says 8-bit RGBA and not interlaced, into
// a transparent image of its size. False if it is large, unusual or damaged.
bool art_decode_rgba_png(const uint8_t *png, size_t size, const art_image *image);

#endif
