#include "base/bytes.h"
#include "fuzz/target.h"

#include <zlib.h>

static void put_number(uint8_t *at, uint64_t value, size_t size, bool big_endian)
{
    for (size_t i = 0; i < size; i++)
        at[big_endian ? size - 1 - i : i] = (uint8_t)(value >> (8 * i));
}

// In a zlib stream of one stored block, each changed byte is a changed pixel or filter.
static void repair_stored_block(uint8_t *stream, size_t size)
{
    enum { HEAD = 7, TAIL = 4, LAST_AND_STORED = 1 };
    if (size < HEAD + TAIL || stream[2] != LAST_AND_STORED)
        return;
    const size_t length = size - HEAD - TAIL;
    put_number(stream + 3, length, 2, false);
    put_number(stream + 5, ~length, 2, false);
    put_number(stream + HEAD + length, adler32_z(1, stream + HEAD, length), 4, true);
}

static void repair_png(uint8_t *data, size_t size)
{
    enum { SIGNATURE = 8, AROUND_DATA = 12 };
    for (size_t at = SIGNATURE; at + AROUND_DATA <= size;) {
        uint8_t *type = data + at + 4;
        const size_t length = __builtin_bswap32(hb_load_u32(data + at));
        if (length > size - at - AROUND_DATA)
            return;
        if (memcmp(type, "IDAT", 4) == 0)
            repair_stored_block(type + 4, length);
        put_number(type + 4 + length, crc32_z(0, type, 4 + length), 4, true);
        at += AROUND_DATA + length;
    }
}

void fuzz_repair_checksums(uint8_t *data, size_t size)
{
    enum { SMALLEST_ENVELOPE = 24 };
    if (size >= 4 && memcmp(data, "\x89PNG", 4) == 0)
        repair_png(data, size);
    if (size >= SMALLEST_ENVELOPE && memcmp(data, "HB", 2) == 0) {
        put_number(data + 8, size, 8, false);
        put_number(data + size - 8, hb_checksum(data, size - 8), 8, false);
    }
}
