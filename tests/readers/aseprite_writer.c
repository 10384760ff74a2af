#include "aseprite_writer.h"

#include "support/command.h"

#include <zlib.h>

static struct {
    uint8_t bytes[1 << 17];
    size_t size, frame_start, chunk_start;
    int frames, chunks, depth;
} file;

static void patch(size_t at, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file.bytes[at + i] = (uint8_t)(i < 8 ? (uint64_t)value >> 8 * i : 0);
}

// Keeps the sizes of the file, frame and chunk up to date.
static void put(int64_t value, size_t size)
{
    patch(file.size, value, size);
    file.size += size;
    patch(0, (int64_t)file.size, 4);
    patch(file.frame_start, (int64_t)(file.size - file.frame_start), 4);
    patch(file.chunk_start, (int64_t)(file.size - file.chunk_start), 4);
}

static void put_text(const char *text)
{
    put((int64_t)strlen(text), 2);
    for (; *text; text++)
        put(*text, 1);
}

static void put_packed(const uint8_t *bytes, size_t size)
{
    uint8_t packed[1024];
    uLongf packed_size = sizeof packed;
    CHECK(compress(packed, &packed_size, bytes, size) == Z_OK, "too much data");
    for (size_t i = 0; i < packed_size; i++)
        put(packed[i], 1);
}

static void put_pixels(const char *rows)
{
    uint8_t bytes[1024], *at = bytes;
    for (; *rows; rows++) {
        if (*rows == ' ')
            continue;
        const uint8_t alpha = *rows == '.' ? 0 : *rows == '+' ? 100 : 255;
        const uint8_t rgba[] = {255, *rows == 'm' ? 0 : 255, 255, alpha};
        if (file.depth == 8)
            *at = (uint8_t)(*rows - '0');
        else
            memcpy(at, rgba + (file.depth == 16 ? 2 : 0), (size_t)file.depth / 8);
        at += file.depth / 8;
    }
    put_packed(bytes, (size_t)(at - bytes));
}

static void put_size(const char *rows, int pieces)
{
    const size_t width = strcspn(rows, " ");
    put((int64_t)width, 2);
    put((int64_t)((strlen(rows) + 1) / (width + 1)) / pieces, 2);
}

void ase_begin(int width, int height, int depth)
{
    memset(&file, 0, sizeof file);
    file.depth = depth;
    put(0, 128);
    patch(4, 0xa5e0, 2);
    patch(8, width, 2);
    patch(10, height, 2);
    patch(12, depth, 2);
    patch(14, 3, 4); // Layers and groups have opacity.
    patch(18, 70, 2);
    patch(28, 1, 1);
    ase_frame(0);
}

void ase_frame(int ms)
{
    file.frame_start = file.chunk_start = file.size;
    file.chunks = 0;
    patch(6, ++file.frames, 2);
    put(0, 4);
    put(0xf1fa, 4);
    put(ms, 8);
}

void ase_save(const char *name)
{
    scratch_bytes(name, file.bytes, file.size);
}

void ase_chunk(int type)
{
    file.chunk_start = file.size;
    patch(file.frame_start + 6, ++file.chunks, 2);
    put(0, 4);
    put(type, 2);
}

void ase_layer(const char *name, int flags, int type, int level, int opacity)
{
    ase_chunk(0x2004);
    put(flags, 2);
    put(type, 2);
    put(level, 8);
    put(opacity, 4);
    put_text(name);
    put(0, type == TILEMAP ? 4 : 0);
}

static void start_cel(int layer, int x, int y, int opacity, int type)
{
    ase_chunk(0x2005);
    put(layer, 2);
    put(x, 2);
    put(y, 2);
    put(opacity, 1);
    put(type, 9);
}

void ase_cel(int layer, int x, int y, int opacity, const char *rows)
{
    start_cel(layer, x, y, opacity, 2);
    put_size(rows, 1);
    put_pixels(rows);
}

void ase_link(int layer, int x, int y, int frame)
{
    start_cel(layer, x, y, 255, 1);
    put(frame, 2);
}

void ase_tileset(int count, const char *rows)
{
    ase_chunk(0x2023);
    put(0, 4);
    put(6, 4); // The tiles are here, and tile 0 is empty.
    put(count, 4);
    put_size(rows, count);
    put(1, 16);
    put_text("tiles");
    const size_t length_at = file.size;
    put(0, 4);
    put_pixels(rows);
    patch(length_at, (int64_t)(file.size - length_at - 4), 4);
}

void ase_tilemap(int layer, int width, int height, const uint32_t *tiles)
{
    start_cel(layer, 0, 0, 255, 3);
    put(width, 2);
    put(height, 2);
    put(32, 2);
    put(0x1fffffff, 4);
    put(0x80000000, 4);
    put(0x40000000, 4);
    put(0x20000000, 14);
    uint8_t bytes[256];
    for (int i = 0; i < width * height * 4; i++)
        bytes[i] = (uint8_t)(tiles[i / 4] >> i % 4 * 8);
    put_packed(bytes, (size_t)width * (size_t)height * 4);
}

void ase_palette(int count, const uint8_t *alphas)
{
    ase_chunk(0x2019);
    put(count, 8);
    put(count - 1, 12);
    for (int i = 0; i < count; i++) {
        put(0, 5);
        put(alphas[i], 1);
    }
}

void ase_tag(const char *name, int from, int to, int direction, int repeats)
{
    ase_chunk(0x2018);
    put(1, 10);
    put(from, 2);
    put(to, 2);
    put(direction, 1);
    put(repeats, 12);
    put_text(name);
}

void ase_slice(const char *name, int count, const int (*keys)[7])
{
    ase_chunk(0x2022);
    put(count, 4);
    put(2, 8); // It has a pivot.
    put_text(name);
    for (int i = 0; i < count * 7; i++)
        put(keys[i / 7][i % 7], 4);
}

void ase_user_data(const char *text, int count, const char *properties, size_t size)
{
    enum { HAS_TEXT = 1, HAS_PROPERTIES = 4 };
    ase_chunk(0x2020);
    put((text ? HAS_TEXT : 0) | HAS_PROPERTIES, 4);
    if (text)
        put_text(text);
    put((int64_t)size + 16, 4);
    put(1, 4);
    put(0, 4);
    put(count, 4);
    for (size_t i = 0; i < size; i++)
        put(properties[i], 1);
}
