// Reading and writing our stored forms: little-endian numbers, in a checked envelope.
//
// An envelope is four letters, a version (u32), the whole size (u64), the contents, and a checksum
// (u64) of all that comes before it. Neither side ever goes past its buffer, so callers check for
// trouble once, at the end, rather than after every number.
#ifndef HB_BASE_BYTES_H
#define HB_BASE_BYTES_H

#include <hitbox/base.h>

#include <string.h>

// With no `data` it only measures. `size` counts everything written, whether or not it fitted.
typedef struct hb_writer {
    unsigned char *data;
    size_t capacity;
    uint64_t size;
} hb_writer;

// Reading past the end gives zeros, and sets `overrun`.
typedef struct hb_reader {
    const unsigned char *data;
    size_t size, at;
    bool overrun;
} hb_reader;

typedef struct hb_envelope {
    char magic[5];
    uint32_t version; // The one that is written, and the newest that is read.
    const char *name; // For messages: "table", "snapshot".
} hb_envelope;

static inline uint32_t hb_load_u32(const unsigned char *from)
{
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

static inline uint64_t hb_load_u64(const unsigned char *from)
{
    return hb_load_u32(from) | (uint64_t)hb_load_u32(from + 4) << 32;
}

// Room for the next `size` bytes, or NULL when measuring or out of room.
static inline unsigned char *hb_write_room(hb_writer *writer, uint64_t size)
{
    writer->size += size;
    const bool fits = writer->data && writer->size <= writer->capacity;
    return fits ? writer->data + (writer->size - size) : NULL;
}

static inline void hb_write_bytes(hb_writer *writer, const void *bytes, size_t size)
{
    unsigned char *room = hb_write_room(writer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

// The low `size` bytes of `value`: 1, 2, 4 or 8.
static inline void hb_write_number(hb_writer *writer, uint64_t value, size_t size)
{
    unsigned char *room = hb_write_room(writer, size);
    for (size_t i = 0; room && i < size; i++)
        room[i] = (unsigned char)(value >> (8 * i));
}

static inline void hb_write_i32(hb_writer *writer, int32_t value)
{
    hb_write_number(writer, (uint32_t)value, 4);
}

static inline void hb_write_float(hb_writer *writer, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    hb_write_number(writer, bits, 4);
}

// The text and its terminator.
static inline void hb_write_text(hb_writer *writer, const char *text)
{
    hb_write_bytes(writer, text, strlen(text) + 1);
}

// Whether `count` items of at least `item_size` bytes could follow. Ask before allocating for them.
static inline bool hb_read_has(const hb_reader *reader, uint64_t count, size_t item_size)
{
    return count <= (reader->size - reader->at) / item_size;
}

// The next `size` bytes, in place, or NULL if there are not that many.
static inline const unsigned char *hb_read_bytes(hb_reader *reader, uint64_t size)
{
    if (!hb_read_has(reader, size, 1)) {
        reader->at = reader->size;
        reader->overrun = true;
        return NULL;
    }
    reader->at += (size_t)size;
    return reader->data + (reader->at - size);
}

static inline uint64_t hb_read_number(hb_reader *reader, size_t size)
{
    const unsigned char *bytes = hb_read_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    return value;
}

static inline int32_t hb_read_i32(hb_reader *reader)
{
    return (int32_t)(uint32_t)hb_read_number(reader, 4);
}

static inline float hb_read_float(hb_reader *reader)
{
    const uint32_t bits = (uint32_t)hb_read_number(reader, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Terminated text, in place. Empty on an overrun.
const char *hb_read_text(hb_reader *reader);

// Arrays of u32, or of structs made only of them. A plain copy on little-endian machines.
void hb_write_words(hb_writer *writer, const void *words, size_t count);

static inline bool hb_is_little_endian(void)
{
    const uint32_t one = 1;
    return *(const unsigned char *)&one;
}

static inline void hb_load_words(void *words, const unsigned char *bytes, size_t count)
{
    if (hb_is_little_endian()) {
        memcpy(words, bytes, 4 * count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = hb_load_u32(bytes + 4 * i);
        memcpy((unsigned char *)words + 4 * i, &word, 4);
    }
}

static inline void hb_read_words(hb_reader *reader, void *words, size_t count)
{
    const unsigned char *bytes = hb_read_bytes(reader, 4 * (uint64_t)count);
    if (count && bytes)
        hb_load_words(words, bytes, count);
    else if (count)
        memset(words, 0, 4 * count);
}

// Catches damage, not tampering: what is read must still be checked.
uint64_t hb_checksum(const unsigned char *bytes, size_t size);

// Writes an envelope around what `write_contents` writes, with the usual contract of a public save
// call: `*size` becomes the size needed, a NULL `buffer` only measures, and one that is too small
// gives HB_ERR_LIMIT and is left alone.
hb_status hb_envelope_save(const hb_envelope *envelope,
                           void (*write_contents)(hb_writer *writer, const void *object),
                           const void *object, void *buffer, size_t capacity, size_t *size,
                           hb_error *error);

// Checks an envelope that fills `size` bytes, and points `contents` at what is inside it.
hb_status hb_envelope_open(const hb_envelope *envelope, const void *data, size_t size,
                           hb_reader *contents, hb_error *error);

// The version of the envelope that `contents` was opened from.
static inline uint32_t hb_envelope_version(const hb_reader *contents)
{
    return hb_load_u32(contents->data + 4);
}

// Refuses contents that ended early or were not all read.
hb_status hb_envelope_close(const hb_envelope *envelope, const hb_reader *contents,
                            hb_error *error);

#endif
