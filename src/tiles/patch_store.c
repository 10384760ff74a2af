// A patch's changes as a record. A block is 32 rows of one strip:
//
//   record  layer, x, y, cell and part (32 bits each), its blocks that differ, then NO_BLOCK
//   block   its number (24 bits), a bit for each row that differs (32 bits), and for each of those
//           the pixels that differ, in as few bytes as the strip's width needs
#include "tiles/edits.h"

enum { BLOCK_NUMBER_BYTES = 3, NO_BLOCK = 0xffffff, PART_WORDS = 5 };
_Static_assert(offsetof(hb_map_part, role) == 4 * PART_WORDS, "a part's role comes last");

static int32_t strip_columns(const hb_patch *patch, int32_t strip)
{
    return hb_min(patch->mask->columns - strip * HB_STRIP_WIDTH, HB_STRIP_WIDTH);
}

static void write_patch(hb_writer *writer, const hb_patch *patch)
{
    const int32_t bands = hb_patch_bands(patch);
    hb_write_i32(writer, HB_RECORD_PATCH);
    hb_write_words(writer, &patch->part, PART_WORDS);
    for (int32_t block = 0, left = patch->differing_words; left; block++) {
        uint32_t rows = patch->differing_rows[block];
        if (!rows)
            continue;
        const int32_t strip = block / bands, count = hb_count_bits(rows);
        const size_t row_bytes = ((size_t)strip_columns(patch, strip) + 7) / 8;
        left -= count;
        hb_write_number(writer, (uint32_t)block, BLOCK_NUMBER_BYTES);
        hb_write_number(writer, rows, 4);
        unsigned char *room = hb_write_room(writer, (uint64_t)count * row_bytes);
        for (; room && rows; rows &= rows - 1) {
            const int32_t index =
                strip * patch->mask->rows + 32 * (block % bands) + hb_lowest_bit(rows);
            const uint32_t changed = patch->mask->words[index] ^ patch->original[index];
            for (size_t i = 0; i < row_bytes; i++)
                *room++ = (unsigned char)(changed >> 8 * i);
        }
    }
    hb_write_number(writer, NO_BLOCK, BLOCK_NUMBER_BYTES);
}

void hb_write_patches(const hb_map *map, hb_writer *writer)
{
    for (size_t i = 0; i < map->patches.differing.count; i++)
        write_patch(writer, map->patches.differing.items[i].item);
}

// Checks the rest of a block, and with `applies` makes the patch's block the same.
static bool read_patch_block(hb_map *map, hb_reader *reader, hb_patch *patch, int32_t block,
                             bool applies)
{
    const int32_t strip = block / hb_patch_bands(patch), top = 32 * (block % hb_patch_bands(patch));
    const int32_t columns = strip_columns(patch, strip);
    const size_t row_bytes = ((size_t)columns + 7) / 8;
    uint32_t rows = (uint32_t)hb_read_number(reader, 4);
    const unsigned char *bytes = hb_read_bytes(reader, (size_t)hb_count_bits(rows) * row_bytes);
    // NO_BLOCK is still to come, so each row can be read as four bytes.
    if (!bytes || !hb_read_has(reader, BLOCK_NUMBER_BYTES, 1) || !rows ||
        top + hb_highest_bit(rows) >= patch->mask->rows)
        return false;
    if (!applies)
        return true;
    const uint32_t absent = ~rows;
    const size_t first = (size_t)strip * (size_t)patch->mask->rows;
    for (; rows; rows &= rows - 1, bytes += row_bytes) {
        const int32_t row = top + hb_lowest_bit(rows);
        const uint32_t word = patch->original[first + (size_t)row] ^
                              (hb_load_u32(bytes) & UINT32_MAX >> (32 - columns));
        if (word != patch->mask->words[first + (size_t)row])
            hb_patch_store(map, patch, strip, row, word);
    }
    hb_patch_revert_rows(map, patch, block, absent);
    return true;
}

static hb_status read_patch(hb_map *map, hb_reader *reader, bool applies)
{
    hb_map_part part = {0};
    hb_read_words(reader, &part, PART_WORDS);
    hb_patch *patch;
    const hb_status status =
        reader->overrun ? HB_ERR_FORMAT : hb_patch_open(map, &part, &patch, NULL);
    if (status)
        return status;
    // The cells have been restored by now, so only a forged record names another tile.
    applies = applies && hb_map_get(map, part.layer, part.x, part.y) == part.cell;
    if (applies)
        patch->read_in = map->patches.restores;
    const int32_t blocks = hb_patch_blocks(patch);
    for (int32_t next = 0;; next++) {
        const int32_t block = (int32_t)hb_read_number(reader, BLOCK_NUMBER_BYTES);
        for (; applies && next < hb_min(block, blocks); next++)
            hb_patch_revert_rows(map, patch, next, UINT32_MAX);
        if (block == NO_BLOCK)
            return HB_OK;
        if (block < next || block >= blocks ||
            !read_patch_block(map, reader, patch, block, applies))
            return HB_ERR_FORMAT;
        next = block;
    }
}

hb_status hb_prepare_patch(hb_map *map, hb_reader *reader)
{
    return read_patch(map, reader, false);
}

void hb_apply_patch(hb_map *map, hb_reader *reader)
{
    read_patch(map, reader, true);
}
