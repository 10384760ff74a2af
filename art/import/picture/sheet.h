// Plain pictures as frames: whole or cut by --grid, numbered, and with role pictures beside them.
#ifndef ART_IMPORT_PICTURE_SHEET_H
#define ART_IMPORT_PICTURE_SHEET_H

#include "files/path.h"
#include "import/reader.h"

// Adds a picture to a kind as one frame, or as the cells of --grid, along with the input's role
// pictures.
hb_status art_add_picture(const art_input *input, const art_options *options, art_sprite *sprite,
                          art_kind *kind, art_image image, hb_error *error);

// Warns of a sheet with no --grid, and of a grid that cuts through the art.
void art_check_grid(const art_source *source, const art_image *image);

// With --ms, makes the cells of a sheet into a clip.
hb_status art_time_sheet(art_sprite *sprite, art_kind *kind, const art_options *options,
                         hb_error *error);

// For formats that have frames of their own.
void art_warn_of_grid(const art_source *source);

// Whether an input is one that a reader of pictures may group with others.
static inline bool art_is_picture_of(const art_reader *reader, const art_input *input)
{
    return art_has_extension(input->path, reader->extensions) &&
           (!reader->is_recent || !input->in_folder || input->claimant == reader);
}

// Finds the role pictures beside each of a reader's pictures, and claims those that are inputs too.
hb_status art_claim_role_pictures(art_inputs *inputs, const art_options *options,
                                  const art_reader *reader, hb_error *error);

// Leaves each folder's numbered pictures to the first of them, for art_read_sequence.
hb_status art_claim_sequences(art_inputs *inputs, const art_options *options,
                              const art_reader *reader, hb_error *error);
hb_status art_read_sequence(const art_source *source, art_sprite *sprite, hb_error *error);

#endif
