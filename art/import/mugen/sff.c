// The directory of a sprite file.
#include "import/mugen/sff.h"

#include "base/bytes.h"

#include <stdlib.h>

enum { HEADER_SIZE = 64, V1_SPRITE_SIZE = 32, V2_SPRITE_SIZE = 28, V2_PALETTE_SIZE = 16 };
enum { PCX_HEADER_SIZE = 128, PCX_PALETTE_SIZE = 768, MOST_SPRITES = 1 << 20 };

bool sff_recognises(const uint8_t *data, size_t size)
{
    return size >= 12 && memcmp(data, "ElecbyteSpr", 12) == 0;
}

// Past the end of the file, a number reads as zero.
static uint32_t number_at(const sff_file *file, uint64_t at, size_t size)
{
    hb_reader in = {.data = file->data, .size = file->size};
    hb_read_bytes(&in, at);
    return (uint32_t)hb_read_number(&in, size);
}

static int short_at(const sff_file *file, uint64_t at)
{
    return (int16_t)number_at(file, at, 2);
}

static bool holds(const sff_file *file, uint64_t at, uint64_t size)
{
    return at <= file->size && size <= file->size - at;
}

static hb_status cut_short(const sff_file *file, const char *what, uint32_t index, hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the file ends before %s %lu does", file->size,
                   what, (unsigned long)index);
}

// A sprite with no data shows an earlier one's, about its own axis.
static void link_sprite(sff_file *file, sff_sprite *sprite, uint32_t link, bool takes_palette)
{
    if (link >= (uint32_t)sprite->index)
        return;
    const sff_sprite *shown = &file->sprites[link];
    sprite->width = shown->width;
    sprite->height = shown->height;
    sprite->depth = shown->depth;
    sprite->packing = shown->packing;
    sprite->at = shown->at;
    sprite->size = shown->size;
    if (takes_palette) {
        sprite->palette_at = shown->palette_at;
        sprite->palette_size = shown->palette_size;
    }
}

// A chain of headers, each followed by a PCX. That ends with a palette, or shares the one before.
static hb_status list_version_1(sff_file *file, hb_error *error)
{
    const sff_sprite *before = NULL;
    uint64_t at = number_at(file, 24, 4);
    for (int i = 0; i < file->sprite_count; i++) {
        sff_sprite *sprite = &file->sprites[i];
        const uint64_t next = number_at(file, at, 4), start = at + V1_SPRITE_SIZE;
        uint64_t size = number_at(file, at + 4, 4);
        // Some tools count one sprite too many, and the chain says where they really end.
        if (i && (at == 0 || at == file->size)) {
            file->sprite_count = i;
            break;
        }
        size = size && next > start ? next - start : size;
        if (!holds(file, start, size))
            return cut_short(file, "sprite", (uint32_t)i, error);
        *sprite = (sff_sprite){.group = short_at(file, at + 12),
                               .number = short_at(file, at + 14),
                               .index = i,
                               .axis_x = short_at(file, at + 8),
                               .axis_y = short_at(file, at + 10),
                               .packing = SFF_PCX,
                               .at = (size_t)start,
                               .size = (size_t)size};
        if (!size) {
            link_sprite(file, sprite, number_at(file, at + 16, 2), true);
        } else if (before && (file->data[at + 18] || size < PCX_HEADER_SIZE + PCX_PALETTE_SIZE)) {
            // The engine paints 0,0 in the player's colours, which the first sprite has too. The
            // one before it is often a portrait with colours of its own.
            const sff_sprite *lender = sprite->group || sprite->number ? before : file->sprites;
            sprite->palette_at = lender->palette_at;
            sprite->palette_size = lender->palette_size;
        } else if (size >= PCX_HEADER_SIZE + PCX_PALETTE_SIZE) {
            sprite->palette_at = (size_t)(start + size - PCX_PALETTE_SIZE);
            sprite->palette_size = PCX_PALETTE_SIZE;
        }
        before = size ? sprite : before;
        at = next;
    }
    return HB_OK;
}

// A palette with no colours stands for an earlier one.
static hb_status find_palette(const sff_file *file, uint32_t index, sff_sprite *sprite,
                              hb_error *error)
{
    const uint64_t table = number_at(file, 44, 4);
    for (int hops = 0; index < number_at(file, 48, 4) && hops < 16; hops++) {
        const uint64_t at = table + (uint64_t)index * V2_PALETTE_SIZE;
        const uint64_t start = (uint64_t)number_at(file, 52, 4) + number_at(file, at + 8, 4);
        const uint32_t size = number_at(file, at + 12, 4);
        if (!holds(file, at, V2_PALETTE_SIZE) || (size && !holds(file, start, size)))
            return cut_short(file, "palette", index, error);
        if (size) {
            sprite->palette_at = (size_t)start;
            sprite->palette_size = size;
            break;
        }
        index = number_at(file, at + 6, 2);
    }
    return HB_OK;
}

// Tables of sprites and of palettes, which point into two blocks of data.
static hb_status list_version_2(sff_file *file, hb_error *error)
{
    hb_status status = HB_OK;
    uint64_t at = number_at(file, 36, 4);
    for (int i = 0; !status && i < file->sprite_count; i++, at += V2_SPRITE_SIZE) {
        const uint64_t block = number_at(file, number_at(file, at + 26, 2) & 1 ? 60 : 52, 4);
        const uint64_t start = block + number_at(file, at + 16, 4),
                       size = number_at(file, at + 20, 4);
        if (!holds(file, at, V2_SPRITE_SIZE) || (size && !holds(file, start, size)))
            return cut_short(file, "sprite", (uint32_t)i, error);
        sff_sprite *sprite = &file->sprites[i];
        *sprite = (sff_sprite){.group = short_at(file, at),
                               .number = short_at(file, at + 2),
                               .index = i,
                               .width = (int)number_at(file, at + 4, 2),
                               .height = (int)number_at(file, at + 6, 2),
                               .axis_x = short_at(file, at + 8),
                               .axis_y = short_at(file, at + 10),
                               .packing = file->data[at + 14],
                               .depth = file->data[at + 15],
                               .at = (size_t)start,
                               .size = (size_t)size};
        if (!size)
            link_sprite(file, sprite, number_at(file, at + 12, 2), false);
        status = find_palette(file, number_at(file, at + 24, 2), sprite, error);
    }
    return status;
}

static int compare_sprites(const void *first, const void *second)
{
    const sff_sprite *a = first, *b = second;
    return a->group != b->group     ? a->group - b->group
           : a->number != b->number ? a->number - b->number
                                    : a->index - b->index;
}

hb_status sff_open(const uint8_t *data, size_t size, art_arena *arena, sff_file *out,
                   hb_error *error)
{
    *out = (sff_file){.data = data, .size = size};
    if (!sff_recognises(data, size))
        return hb_fail(error, HB_ERR_FORMAT, "the content is not a MUGEN sprite file");
    if (size < HEADER_SIZE)
        return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the file ends in its header", size);
    const int version = data[15];
    if (version != 1 && version != 2)
        return hb_fail(error, HB_ERR_FORMAT, "byte 15: its version is %d; 1 and 2 are read",
                       version);
    const size_t count_at = version == 1 ? 20 : 40;
    const uint32_t count = number_at(out, count_at, 4);
    if (count > MOST_SPRITES || count > size / V2_SPRITE_SIZE)
        return hb_fail(
            error, count > MOST_SPRITES ? HB_ERR_LIMIT : HB_ERR_FORMAT,
            "byte %zu: %lu sprites are more than the file can hold, or than the limit of %d",
            count_at, (unsigned long)count, MOST_SPRITES);
    out->colour_size = version == 1 ? 3 : 4;
    out->has_alpha = version == 2 && data[13];
    out->sprite_count = (int)count;
    out->sprites = art_allocate(arena, count, sizeof *out->sprites);
    if (!out->sprites)
        return art_no_memory(error);
    const hb_status status = version == 1 ? list_version_1(out, error) : list_version_2(out, error);
    qsort(out->sprites, (size_t)out->sprite_count, sizeof *out->sprites, compare_sprites);
    return status;
}

const sff_sprite *sff_find(const sff_file *file, int group, int number)
{
    // The engine keeps these in 16 bits, so 40000 and -25536 are one group.
    const sff_sprite key = {.group = (int16_t)group, .number = (int16_t)number, .index = -1};
    int low = 0;
    for (int high = file->sprite_count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (compare_sprites(&file->sprites[middle], &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const sff_sprite *found = file->sprites + low;
    return low < file->sprite_count && found->group == key.group && found->number == key.number
               ? found
               : NULL;
}
