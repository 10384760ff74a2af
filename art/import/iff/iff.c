// The chunks of an IFF picture. iff_pixels.c decodes its body.
#include "import/iff/iff.h"

#include "files/path.h"
#include "import/picture/sheet.h"

#include <string.h>

enum { FORM_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, BMHD_BYTES = 20 };
enum { CAMG_HALF_BRIGHT = 0x80, CAMG_HOLD_AND_MODIFY = 0x800 };

typedef struct chunk {
    const uint8_t *data; // NULL when the file has none.
    size_t size;
} chunk;

typedef struct chunks {
    chunk bmhd, cmap, camg, grab, body;
} chunks;

static const art_option options_of_iff[] = {
    {"clear-colour", "N", "The transparent colour number in IFF pictures", .high = 255,
     .expects = "a colour number from 0 to 255", .alias = "clear-color"},
    {0},
};

static int word_at(const uint8_t *data)
{
    return data[0] << 8 | data[1];
}

static bool is_id(const uint8_t *data, const char *id)
{
    return memcmp(data, id, 4) == 0;
}

static const char *printable_id(const uint8_t *data, char text[5])
{
    for (int i = 0; i < 4; i++)
        text[i] = (char)(data[i] >= ' ' && data[i] <= '~' ? data[i] : '?');
    text[4] = '\0';
    return text;
}

// Stops at the body, and does not trust the FORM's own size: painters often get that wrong.
static hb_status find_chunks(const art_source *source, chunks *out, hb_error *error)
{
    *out = (chunks){0};
    for (size_t at = FORM_HEADER_BYTES; !out->body.data;) {
        if (at + CHUNK_HEADER_BYTES > source->size)
            return hb_fail(error, HB_ERR_FORMAT,
                           "byte %zu: the IFF file is truncated, or has no BODY chunk",
                           source->size);
        const uint8_t *id = source->data + at;
        const chunk found = {id + CHUNK_HEADER_BYTES,
                             (size_t)word_at(id + 4) << 16 | (size_t)word_at(id + 6)};
        char text[5];
        if (found.size > source->size - at - CHUNK_HEADER_BYTES)
            return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the %s chunk is truncated", at,
                           printable_id(id, text));
        if (is_id(id, "BMHD"))
            out->bmhd = found;
        else if (is_id(id, "CMAP"))
            out->cmap = found;
        else if (is_id(id, "CAMG"))
            out->camg = found;
        else if (is_id(id, "GRAB"))
            out->grab = found;
        else if (is_id(id, "BODY"))
            out->body = found;
        at += CHUNK_HEADER_BYTES + found.size + found.size % 2;
    }
    return HB_OK;
}

static hb_status describe(const chunks *found, bool chunky, art_iff *out, hb_error *error)
{
    if (found->bmhd.size < BMHD_BYTES)
        return hb_fail(error, HB_ERR_FORMAT, "there is no whole BMHD chunk before the BODY");
    const uint8_t *header = found->bmhd.data;
    const int planes = header[8], masking = header[9], compression = header[10];
    const bool deep = !chunky && (planes == 24 || planes == 32);
    if (!deep && (planes < 1 || planes > ART_IFF_MOST_INDEXED_PLANES))
        return hb_fail(error, HB_ERR_FORMAT,
                       "BMHD: it has %d planes; hitbox reads 1 to 8, and ILBM with 24 or 32",
                       planes);
    if (masking > ART_IFF_LASSO)
        return hb_fail(error, HB_ERR_FORMAT, "BMHD: masking %d is unknown", masking);
    if (compression > 1)
        return hb_fail(error, HB_ERR_FORMAT,
                       "BMHD: compression %d is unknown; hitbox reads none and ByteRun1",
                       compression);
    if (chunky && masking == ART_IFF_MASK_PLANE)
        return hb_fail(error, HB_ERR_FORMAT, "BMHD: a PBM picture cannot have a mask plane");

    const int mode = found->camg.size >= 4 && !chunky ? word_at(found->camg.data + 2) : 0;
    *out = (art_iff){
        .width = word_at(header),
        .height = word_at(header + 2),
        .planes = chunky ? 8 : planes,
        .chunky = chunky,
        .compressed = compression == 1,
        .hold_and_modify = mode & CAMG_HOLD_AND_MODIFY && planes >= 5,
        .half_bright = mode & CAMG_HALF_BRIGHT && planes == 6,
        .masking = (art_iff_masking)masking,
        .clear_colour = word_at(header + 12),
        .palette = found->cmap.data,
        .palette_size = found->cmap.size,
        .body = found->body.data,
        .body_size = found->body.size,
    };
    return HB_OK;
}

static hb_status check_form(const art_source *source, hb_error *error)
{
    if (source->size < FORM_HEADER_BYTES)
        return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the IFF file is truncated", source->size);
    char text[5];
    if (!is_id(source->data + 8, "ILBM") && !is_id(source->data + 8, "PBM "))
        return hb_fail(error, HB_ERR_FORMAT,
                       "byte 8: it is an IFF file of type %s; hitbox reads ILBM and PBM",
                       printable_id(source->data + 8, text));
    return HB_OK;
}

static hb_status decode(const art_source *source, art_iff *iff, art_sprite *sprite, art_image *out,
                        hb_error *error)
{
    const art_options *options = source->options;
    const bool indexed = iff->planes <= ART_IFF_MOST_INDEXED_PLANES;
    const int clear_colour = art_option_number(options, "clear-colour", -1);
    if (clear_colour >= 0 && iff->masking != ART_IFF_MASK_PLANE) {
        iff->masking = ART_IFF_CLEAR_COLOUR;
        iff->clear_colour = clear_colour;
    }
    // There is better advice for this than the usual warning about an opaque picture.
    const bool unmasked = indexed && iff->masking == ART_IFF_OPAQUE && !options->key_mode;
    const char *path = source->input->path;
    const hb_status status = art_decode_iff(iff, unmasked ? NULL : path, sprite, out, error);
    if (!status && unmasked)
        art_warn(options->context, path,
                 "it has no mask, so all of it collides; games mostly treat colour 0 as clear, "
                 "and --clear-colour 0 does the same");
    return status;
}

static hb_status read_iff(const art_source *source, art_sprite *sprite, hb_error *error)
{
    chunks found;
    art_iff iff;
    art_image image;
    art_kind *kind;
    hb_status status = check_form(source, error);
    if (!status)
        status = find_chunks(source, &found, error);
    if (!status)
        status = describe(&found, is_id(source->data + 8, "PBM "), &iff, error);
    if (!status)
        status = decode(source, &iff, sprite, &image, error);
    if (!status)
        status = art_add_kind(sprite, source->input->name, &kind, error);
    if (!status)
        status = art_add_picture(source->input, source->options, sprite, kind, image, error);
    // A brush's handle. It says nothing about the cells of a sheet.
    if (!status && found.grab.size >= 4 && !source->options->grid_width)
        kind->frames[0].origin =
            (hb_vec2){(int16_t)word_at(found.grab.data), (int16_t)word_at(found.grab.data + 2)};
    return status ? status : art_time_sheet(sprite, kind, source->options, error);
}

// Sounds are IFF files too, and a folder may hold them: other types count only by their name.
static bool recognises_iff(const art_source *source)
{
    return source->size >= 4 && is_id(source->data, "FORM") &&
           (!source->input->in_folder || check_form(source, NULL) == HB_OK ||
            art_has_extension(source->input->path, art_iff_reader.extensions));
}

const art_reader art_iff_reader = {
    .name = "iff",
    .summary = "an IFF ILBM or PBM picture",
    .extensions = ".iff .ilbm .lbm .bbm",
    .recognises = recognises_iff,
    .options = options_of_iff,
    .read = read_iff,
};
