// The readers of plain pictures.
#include "import/claim.h"
#include "import/picture/picture.h"
#include "import/picture/sheet.h"
#include "import/timeline.h"

enum { SNIFFED_BYTES = 32 };

// Engines go by the content, so a picture with this reader's extension may be in any format.
static bool recognises(const art_source *source, const art_reader *reader, const art_codec *codec)
{
    const art_codec *found = art_find_codec(source->input->path, source->data, source->size);
    if (source->input->claim && source->input->claimant == reader)
        return true;
    if (source->options->reader == reader)
        return codec->recognises(source->data, source->size);
    return found == codec || (found && art_has_extension(source->input->path, reader->extensions) &&
                              (reader->is_recent || found != &art_gif_codec));
}

typedef struct frame_taker {
    const art_source *source;
    art_sprite *sprite;
    int count;
} frame_taker;

static hb_status take_frame(void *user, const art_image *image, int ms, hb_error *error)
{
    frame_taker *taker = user;
    const art_source *source = taker->source;
    art_kind *kind = taker->sprite->kinds;
    const int first = kind->frame_count;
    const hb_status status =
        art_add_picture(source->input, source->options, taker->sprite, kind, *image, error);
    for (int i = first; i < kind->frame_count; i++)
        kind->frames[i].ms = (float)ms;
    taker->count++;
    return status;
}

static hb_status read_picture(const art_source *source, art_sprite *sprite, hb_error *error)
{
    if (source->input->claim)
        return art_read_sequence(source, sprite, error);
    const art_codec *codec = art_find_codec(source->input->path, source->data, source->size);
    frame_taker taker = {source, sprite, 0};
    art_decoding picture = {source->data,        source->size,           sprite,
                            source->input->path, .on_frame = take_frame, .user = &taker};
    art_kind *kind;
    hb_status status = art_add_kind(sprite, source->input->name, &kind, error);
    if (!status)
        status = art_decode_picture(codec ? codec : &art_tga_codec, &picture,
                                    source->options->context, error);
    if (!status && !taker.count)
        status = take_frame(&taker, &picture.image, 0, error);
    if (status || taker.count > 1)
        return status ? status
                      : art_add_whole_clip(sprite, kind, ART_DEFAULT_CLIP, picture.passes, error);
    // A still GIF reads as the same PNG would.
    for (int i = 0; i < kind->frame_count; i++)
        kind->frames[i].ms = 0;
    art_check_grid(source, &picture.image);
    return art_time_sheet(sprite, kind, source->options, error);
}

// A PNG or a GIF under another extension has always been read, and keeps its place.
static bool is_not_older(const art_source *source)
{
    return !art_png_codec.recognises(source->data, source->size) &&
           !art_gif_codec.recognises(source->data, source->size);
}

static hb_status claim(art_inputs *inputs, const art_options *options, const art_reader *reader,
                       hb_error *error)
{
    hb_status status = reader->is_recent
                           ? art_claim_recent(inputs, options, reader, reader->extensions,
                                              SNIFFED_BYTES, is_not_older, error)
                           : HB_OK;
    if (!status)
        status = art_claim_role_pictures(inputs, options, reader, error);
    return status ? status : art_claim_sequences(inputs, options, reader, error);
}

#define PICTURE_READER(format, title, recent)                                                      \
    static bool recognises_##format(const art_source *source)                                      \
    {                                                                                              \
        return recognises(source, &art_##format##_reader, &art_##format##_codec);                  \
    }                                                                                              \
    static hb_status claim_##format(art_inputs *inputs, const art_options *options,                \
                                    hb_error *error)                                               \
    {                                                                                              \
        return claim(inputs, options, &art_##format##_reader, error);                              \
    }                                                                                              \
    const art_reader art_##format##_reader = {.name = #format,                                     \
                                              .summary = "a " title " picture",                    \
                                              .extensions = "." #format,                           \
                                              .is_recent = (recent),                               \
                                              .recognises = recognises_##format,                   \
                                              .read = read_picture,                                \
                                              .claim = claim_##format}

PICTURE_READER(png, "PNG", false);
PICTURE_READER(webp, "WebP", true);
PICTURE_READER(bmp, "BMP", true);
PICTURE_READER(tga, "TGA", true);

static bool recognises_gif(const art_source *source)
{
    return recognises(source, &art_gif_reader, &art_gif_codec);
}

const art_reader art_gif_reader = {
    .name = "gif",
    .summary = "a GIF picture or animation",
    .extensions = ".gif",
    .recognises = recognises_gif,
    .read = read_picture,
};
