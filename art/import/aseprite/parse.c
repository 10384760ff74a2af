// The chunks of an Aseprite file, after docs/ase-file-specs.md in aseprite/aseprite.
#include "base/bytes.h"
#include "files/file.h"
#include "import/aseprite/aseprite.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { HEADER_BYTES = 128, FRAME_HEADER_BYTES = 16, CHUNK_HEADER_BYTES = 6, FRAME_MAGIC = 0xf1fa };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_HAVE_OPACITY = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { SLICE_NINE_PATCH = 1, SLICE_PIVOT = 2 };
enum { TILESET_LINKED = 1, TILESET_EMBEDDED = 2, TILESET_ZERO_IS_EMPTY = 4 };
enum { MOST_DEFLATE_RATIO = 1032, MOST_TILESETS = 4096 };

typedef struct ase_parser {
    const art_source *source;
    art_sprite *sprite;
    ase_file *file;
    hb_error *error;
    struct libdeflate_decompressor *inflater;
    uint32_t flags;
    int default_ms;
    int groups[ART_MAX_NESTING], group_depth; // The groups that the next layer may be in.
    ase_frame *frame;
    ase_palette *frame_palette; // The frame's own, once it has changed the one before.
    // User data belongs to what came before it, and after a tags chunk to each tag in turn.
    hb_data *owner;
    int tags_waiting;
    bool has_new_palette, warned_of_chunk;
} ase_parser;

#define damaged(parser, ...) hb_fail((parser)->error, HB_ERR_FORMAT, __VA_ARGS__)

static uint8_t read_u8(hb_reader *in)
{
    return (uint8_t)hb_read_number(in, 1);
}

static int read_u16(hb_reader *in)
{
    return (int)hb_read_number(in, 2);
}

static int read_i16(hb_reader *in)
{
    return (int16_t)hb_read_number(in, 2);
}

static uint32_t read_u32(hb_reader *in)
{
    return (uint32_t)hb_read_number(in, 4);
}

static void skip_text(hb_reader *in)
{
    hb_read_bytes(in, hb_read_number(in, 2));
}

static hb_status read_text(ase_parser *parser, hb_reader *in, const char **out)
{
    const int length = read_u16(in);
    const char *text = (const char *)hb_read_bytes(in, (uint64_t)length);
    *out = art_format(&parser->sprite->arena, "%.*s", length, text ? text : "");
    return *out ? HB_OK : art_no_memory(parser->error);
}

// The rest of a chunk is a zlib stream of exactly `size` bytes.
static hb_status inflate_rest(ase_parser *parser, hb_reader *in, uint64_t size, const uint8_t **out)
{
    const size_t packed = in->size - in->at;
    if (size / MOST_DEFLATE_RATIO > packed)
        return damaged(parser, "there is too little data for its size");
    const hb_status status = art_count_decoded(parser->sprite, size, parser->error);
    if (status)
        return status;
    uint8_t *data = art_allocate(&parser->sprite->arena, (size_t)size, 1);
    if (!data)
        return art_no_memory(parser->error);
    *out = data;
    if (size && libdeflate_zlib_decompress(parser->inflater, in->data + in->at, packed, data,
                                           (size_t)size, NULL) != LIBDEFLATE_SUCCESS)
        return damaged(parser, "its compressed data is damaged");
    return HB_OK;
}

static hb_status find_tileset(ase_parser *parser, uint32_t id, int *out)
{
    for (*out = 0; *out < parser->file->tileset_count; ++*out)
        if (parser->file->tilesets[*out].id == id)
            return HB_OK;
    return damaged(parser, "there is no tileset %lu", (unsigned long)id);
}

static hb_status parse_layer(ase_parser *parser, hb_reader *in)
{
    ase_file *file = parser->file;
    const int flags = read_u16(in), type = read_u16(in), depth = read_u16(in);
    hb_read_bytes(in, 6); // A size that is unused, and the blend mode, which leaves alpha alone.
    const uint8_t opacity = read_u8(in);
    hb_read_bytes(in, 3);
    if (type > LAYER_TILEMAP)
        return damaged(parser, "its type, %d, is unknown", type);
    if (depth > parser->group_depth)
        return damaged(parser, "it is inside a group that is not there");
    if (type == LAYER_GROUP && depth == ART_MAX_NESTING)
        return hb_fail(parser->error, HB_ERR_LIMIT, "groups are nested more than %d deep",
                       ART_MAX_NESTING);
    if (file->layer_count > UINT16_MAX)
        return damaged(parser, "there are more layers than a cel can name");

    ase_layer *layer = ART_APPEND(&parser->sprite->arena, file->layers, file->layer_count);
    if (!layer)
        return art_no_memory(parser->error);
    const uint32_t needed = type == LAYER_GROUP ? GROUPS_HAVE_OPACITY : LAYERS_HAVE_OPACITY;
    *layer = (ase_layer){.parent = depth ? parser->groups[depth - 1] : -1,
                         .visible = flags & LAYER_VISIBLE,
                         .background = flags & LAYER_BACKGROUND,
                         .reference = flags & LAYER_REFERENCE,
                         .group = type == LAYER_GROUP,
                         .opacity = parser->flags & needed ? opacity : 255,
                         .tileset = -1};
    parser->owner = &layer->data;
    parser->group_depth = depth;
    if (layer->background)
        layer->opacity = 255;
    if (layer->group)
        parser->groups[parser->group_depth++] = file->layer_count - 1;
    const hb_status status = read_text(parser, in, &layer->name);
    return status || type != LAYER_TILEMAP ? status
                                           : find_tileset(parser, read_u32(in), &layer->tileset);
}

static int compare_cel_layers(const void *a, const void *b)
{
    return ((const ase_cel *)a)->layer - ((const ase_cel *)b)->layer;
}

static hb_status link_cel(ase_parser *parser, int frame_number, ase_cel *cel)
{
    const ase_cel *original = NULL;
    if (frame_number < parser->file->frame_count - 1) {
        const ase_frame *frame = &parser->file->frames[frame_number];
        if (frame->cel_count)
            original = bsearch(cel, frame->cels, (size_t)frame->cel_count, sizeof *cel,
                               compare_cel_layers);
    }
    if (!original)
        return damaged(parser, "it links to frame %d, which has no such cel", frame_number);
    const ase_cel own = *cel;
    *cel = *original;
    cel->x = own.x;
    cel->y = own.y;
    cel->z = own.z;
    cel->opacity = own.opacity;
    return HB_OK;
}

static hb_status parse_cel_data(ase_parser *parser, hb_reader *in, int type, ase_cel *cel)
{
    if (type > CEL_TILEMAP)
        return damaged(parser, "its type, %d, is unknown", type);
    const ase_layer *layer = &parser->file->layers[cel->layer];
    if (layer->group || (type == CEL_TILEMAP) != (layer->tileset >= 0))
        return damaged(parser, "it is of the wrong type for its layer");
    cel->width = read_u16(in);
    cel->height = read_u16(in);
    int item_bytes = parser->file->pixel_bytes;
    if (type == CEL_TILEMAP) {
        const int bits = read_u16(in);
        if (bits != 8 && bits != 16 && bits != 32)
            return damaged(parser, "its tiles are %d bits each", bits);
        item_bytes = cel->tile_bytes = bits / 8;
        cel->id_bits = read_u32(in);
        cel->flip_x_bit = read_u32(in);
        cel->flip_y_bit = read_u32(in);
        cel->diagonal_bit = read_u32(in);
        hb_read_bytes(in, 10);
    }
    const uint64_t size = (uint64_t)cel->width * (uint64_t)cel->height * (uint64_t)item_bytes;
    if (type != CEL_RAW)
        return inflate_rest(parser, in, size, &cel->data);
    cel->data = hb_read_bytes(in, size);
    return HB_OK;
}

static hb_status parse_cel(ase_parser *parser, hb_reader *in)
{
    ase_cel *cel =
        ART_APPEND(&parser->sprite->arena, parser->frame->cels, parser->frame->cel_count);
    if (!cel)
        return art_no_memory(parser->error);
    parser->owner = &cel->user_data;
    cel->layer = read_u16(in);
    cel->x = read_i16(in);
    cel->y = read_i16(in);
    cel->opacity = read_u8(in);
    const int type = read_u16(in);
    cel->z = read_i16(in);
    hb_read_bytes(in, 5);
    if (cel->layer >= parser->file->layer_count)
        return damaged(parser, "there is no layer %d", cel->layer);
    return type == CEL_LINKED ? link_cel(parser, read_u16(in), cel)
                              : parse_cel_data(parser, in, type, cel);
}

static hb_status parse_tileset(ase_parser *parser, hb_reader *in)
{
    ase_file *file = parser->file;
    if (file->tileset_count == MOST_TILESETS)
        return hb_fail(parser->error, HB_ERR_LIMIT, "the limit is %d tilesets", MOST_TILESETS);
    ase_tileset *set = ART_APPEND(&parser->sprite->arena, file->tilesets, file->tileset_count);
    if (!set)
        return art_no_memory(parser->error);
    parser->owner = NULL;
    set->id = read_u32(in);
    const uint32_t flags = read_u32(in);
    set->zero_is_empty = flags & TILESET_ZERO_IS_EMPTY;
    set->count = read_u32(in);
    set->width = read_u16(in);
    set->height = read_u16(in);
    hb_read_bytes(in, 16);
    skip_text(in);
    hb_read_bytes(in, flags & TILESET_LINKED ? 8 : 0);
    if (!set->width || !set->height || set->width > HB_MAX_EXTENT || set->height > HB_MAX_EXTENT)
        return damaged(parser, "its tiles are %dx%d", set->width, set->height);
    if (!(flags & TILESET_EMBEDDED))
        return HB_OK;
    hb_read_bytes(in, 4);
    const int tile_bytes = set->width * set->height * file->pixel_bytes;
    return inflate_rest(parser, in, (uint64_t)tile_bytes * set->count, &set->pixels);
}

static hb_status own_palette(ase_parser *parser)
{
    if (parser->frame_palette)
        return HB_OK;
    parser->frame_palette = art_allocate(&parser->sprite->arena, 1, sizeof(ase_palette));
    if (!parser->frame_palette)
        return art_no_memory(parser->error);
    *parser->frame_palette = *parser->frame->palette;
    parser->frame->palette = parser->frame_palette;
    return HB_OK;
}

static hb_status parse_palette(ase_parser *parser, hb_reader *in)
{
    const hb_status status = own_palette(parser);
    parser->has_new_palette = true;
    hb_read_bytes(in, 4);
    const uint32_t first = read_u32(in), last = read_u32(in);
    hb_read_bytes(in, 8);
    for (uint64_t index = first; !status && !in->overrun && index <= last; index++) {
        const bool named = read_u16(in) & 1;
        const uint8_t *rgba = hb_read_bytes(in, 4);
        if (rgba && index < 256)
            memcpy(parser->frame_palette->rgba[index], rgba, 4);
        if (named)
            skip_text(in);
    }
    return status;
}

static hb_status parse_old_palette_to(ase_parser *parser, hb_reader *in, int brightest)
{
    if (parser->has_new_palette)
        return HB_OK;
    const hb_status status = own_palette(parser);
    int index = 0;
    for (int packets = read_u16(in); !status && !in->overrun && packets > 0; packets--) {
        index += read_u8(in);
        const int count = read_u8(in);
        for (const int end = index + (count ? count : 256); index < end; index++) {
            uint8_t rgba[4] = {0, 0, 0, 255};
            for (int i = 0; i < 3; i++)
                rgba[i] = (uint8_t)(read_u8(in) * 255 / brightest);
            if (index < 256)
                memcpy(parser->frame_palette->rgba[index], rgba, 4);
        }
    }
    return status;
}

static hb_status parse_old_palette(ase_parser *parser, hb_reader *in)
{
    return parse_old_palette_to(parser, in, 255);
}

static hb_status parse_six_bit_palette(ase_parser *parser, hb_reader *in)
{
    return parse_old_palette_to(parser, in, 63);
}

static hb_status parse_tags(ase_parser *parser, hb_reader *in)
{
    art_timeline *timeline = &parser->file->timeline;
    hb_status status = HB_OK;
    int count = read_u16(in);
    for (hb_read_bytes(in, 8); !status && !in->overrun && count > 0; count--) {
        art_tag *tag = ART_APPEND(&parser->sprite->arena, timeline->tags, timeline->tag_count);
        if (!tag)
            return art_no_memory(parser->error);
        parser->tags_waiting++;
        tag->from = read_u16(in);
        tag->to = read_u16(in);
        const int direction = read_u8(in);
        tag->passes = read_u16(in);
        hb_read_bytes(in, 10);
        if (direction >= ART_DIRECTION_COUNT)
            return damaged(parser, "a tag's direction, %d, is unknown", direction);
        if (tag->from > tag->to)
            return damaged(parser, "a tag ends before it starts");
        tag->direction = (art_direction)direction;
        status = read_text(parser, in, &tag->name);
    }
    return status;
}

static hb_status parse_slice(ase_parser *parser, hb_reader *in)
{
    art_arena *arena = &parser->sprite->arena;
    art_timeline *timeline = &parser->file->timeline;
    art_slice *slice = ART_APPEND(arena, timeline->slices, timeline->slice_count);
    if (!slice)
        return art_no_memory(parser->error);
    parser->owner = &slice->data;
    const uint32_t count = read_u32(in), flags = read_u32(in);
    hb_read_bytes(in, 4);
    const hb_status status = read_text(parser, in, &slice->name);
    for (uint32_t i = 0; !status && !in->overrun && i < count; i++) {
        art_slice_key *key = ART_APPEND(arena, slice->keys, slice->key_count);
        if (!key)
            return art_no_memory(parser->error);
        key->frame = read_u32(in);
        key->x = hb_read_i32(in);
        key->y = hb_read_i32(in);
        key->width = hb_read_i32(in);
        key->height = hb_read_i32(in);
        hb_read_bytes(in, flags & SLICE_NINE_PATCH ? 16 : 0);
        if (flags & SLICE_PIVOT) {
            key->has_pivot = true;
            key->pivot_x = hb_read_i32(in);
            key->pivot_y = hb_read_i32(in);
        }
    }
    return status;
}

static hb_status parse_user_data(ase_parser *parser, hb_reader *in)
{
    const art_timeline *timeline = &parser->file->timeline;
    hb_data *owner = parser->tags_waiting
                         ? &timeline->tags[timeline->tag_count - parser->tags_waiting--].data
                         : parser->owner;
    parser->owner = NULL;
    return owner && art_keeps_data(parser->source->options)
               ? ase_parse_user_data(in, &parser->sprite->arena, owner, parser->error)
               : HB_OK;
}

static const struct chunk_type {
    int code;
    const char *name;
    hb_status (*parse)(ase_parser *parser, hb_reader *in); // NULL: it has no bearing on shapes.
} chunk_types[] = {
    {0x0004, "palette", parse_old_palette},
    {0x0011, "palette", parse_six_bit_palette},
    {0x2004, "layer", parse_layer},
    {0x2005, "cel", parse_cel},
    {0x2006, "reference bounds", NULL},
    {0x2007, "colour profile", NULL},
    {0x2008, "external files", NULL},
    {0x2016, "selection", NULL},
    {0x2017, "path", NULL},
    {0x2018, "tags", parse_tags},
    {0x2019, "palette", parse_palette},
    {0x2020, "user data", parse_user_data},
    {0x2022, "slice", parse_slice},
    {0x2023, "tileset", parse_tileset},
};

// Every reader spans the file from its start, so that `at` is an offset in the file.
static hb_status parse_chunk(ase_parser *parser, hb_reader *frame)
{
    const size_t start = frame->at;
    const uint32_t size = read_u32(frame);
    const int code = read_u16(frame);
    if (size < CHUNK_HEADER_BYTES || !hb_read_bytes(frame, size - CHUNK_HEADER_BYTES) ||
        frame->overrun)
        return damaged(parser, "byte %zu: a chunk does not fit in its frame", start);
    hb_reader in = {frame->data, frame->at, start + CHUNK_HEADER_BYTES, false};

    for (const struct chunk_type *type = chunk_types; type < chunk_types + HB_COUNT_OF(chunk_types);
         type++) {
        if (type->code != code)
            continue;
        if (type->parse != parse_user_data)
            parser->tags_waiting = 0;
        hb_status status = type->parse ? type->parse(parser, &in) : HB_OK;
        if (in.overrun)
            status = damaged(parser, "it ends too soon");
        if (status)
            hb_error_locate(parser->error, "byte %zu: %s chunk", start, type->name);
        return status;
    }
    if (!parser->warned_of_chunk)
        art_warn(parser->source->options->context, parser->source->input->path,
                 "byte %zu: passed over a chunk of unknown type 0x%04x, and any later ones", start,
                 (unsigned)code);
    parser->warned_of_chunk = true;
    return HB_OK;
}

static hb_status parse_frame(ase_parser *parser, hb_reader *whole)
{
    static const ase_palette no_palette;
    ase_file *file = parser->file;
    const size_t start = whole->at;
    const uint32_t size = read_u32(whole);
    const int magic = read_u16(whole), old_count = read_u16(whole), ms = read_u16(whole);
    hb_read_bytes(whole, 2);
    const uint32_t count = read_u32(whole);
    if (!whole->overrun && (magic != FRAME_MAGIC || size < FRAME_HEADER_BYTES))
        return damaged(parser, "byte %zu: frame %d has a damaged header", start, file->frame_count);
    if (whole->overrun || !hb_read_bytes(whole, size - FRAME_HEADER_BYTES))
        return damaged(parser, "byte %zu: the file is truncated, in frame %d", whole->size,
                       file->frame_count);

    ase_frame *frame = ART_APPEND(&parser->sprite->arena, file->frames, file->frame_count);
    if (!frame)
        return art_no_memory(parser->error);
    frame->ms = ms ? ms : parser->default_ms;
    frame->palette = file->frame_count > 1 ? frame[-1].palette : &no_palette;
    parser->frame = frame;
    parser->frame_palette = NULL;
    parser->owner = file->frame_count == 1 ? &file->data : NULL;

    hb_reader in = {whole->data, whole->at, start + FRAME_HEADER_BYTES, false};
    hb_status status = HB_OK;
    for (uint32_t left = count ? count : (uint32_t)old_count; !status && left; left--)
        status = parse_chunk(parser, &in);
    if (!status && in.at < in.size)
        art_warn(parser->source->options->context, parser->source->input->path,
                 "byte %zu: passed over what follows the frame's last chunk", in.at);
    if (!status && frame->cel_count)
        qsort(frame->cels, (size_t)frame->cel_count, sizeof *frame->cels, compare_cel_layers);
    for (int i = 1; !status && i < frame->cel_count; i++)
        if (frame->cels[i].layer == frame->cels[i - 1].layer)
            return damaged(parser, "byte %zu: frame %d has two cels on one layer", start,
                           file->frame_count - 1);
    return status;
}

static hb_status parse_file(ase_parser *parser, hb_reader *in)
{
    ase_file *file = parser->file;
    hb_read_bytes(in, 6);
    const int frame_count = read_u16(in);
    file->width = read_u16(in);
    file->height = read_u16(in);
    const int depth = read_u16(in);
    file->pixel_bytes = depth / 8;
    parser->flags = read_u32(in);
    parser->default_ms = read_u16(in);
    hb_read_bytes(in, 8);
    file->clear_index = read_u8(in);
    if (!hb_read_bytes(in, HEADER_BYTES - in->at))
        return damaged(parser, "byte %zu: the file is truncated, in its header", in->size);
    if (!frame_count)
        return damaged(parser, "byte 6: there are no frames");
    if (!file->width || !file->height || file->width > HB_MAX_EXTENT ||
        file->height > HB_MAX_EXTENT)
        return hb_fail(parser->error, HB_ERR_LIMIT,
                       "byte 8: the canvas is %dx%d; the limit is 1 to %d pixels a side",
                       file->width, file->height, HB_MAX_EXTENT);
    if (depth != 8 && depth != 16 && depth != 32)
        return damaged(parser, "byte 12: the colour depth is %d; expected 8, 16 or 32", depth);

    hb_status status = HB_OK;
    while (!status && file->frame_count < frame_count)
        status = parse_frame(parser, in);
    if (!status && in->at < in->size)
        art_warn(parser->source->options->context, parser->source->input->path,
                 "byte %zu: passed over what follows the last frame", in->at);
    return status;
}

hb_status ase_parse(const art_source *source, art_sprite *sprite, ase_file *out, hb_error *error)
{
    *out = (ase_file){0};
    ase_parser parser = {.source = source,
                         .sprite = sprite,
                         .file = out,
                         .error = error,
                         .inflater = libdeflate_alloc_decompressor()};
    if (!parser.inflater)
        return art_no_memory(error);
    hb_reader in = {source->data, source->size, 0, false};
    const hb_status status = parse_file(&parser, &in);
    libdeflate_free_decompressor(parser.inflater);
    return status;
}
