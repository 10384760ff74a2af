#include "base/bytes.h"

#include "base/error.h"
#include "base/integer.h"

enum { ENVELOPE_HEAD = 16, ENVELOPE_TAIL = 8 };

const char *hb_read_text(hb_reader *reader)
{
    const unsigned char *start = reader->data + reader->at;
    const unsigned char *end = memchr(start, 0, reader->size - reader->at);
    const unsigned char *text = hb_read_bytes(reader, end ? (size_t)(end - start) + 1 : UINT64_MAX);
    return text ? (const char *)text : "";
}

void hb_write_words(hb_writer *writer, const void *words, size_t count)
{
    if (hb_is_little_endian() || !writer->data) {
        hb_write_bytes(writer, words, 4 * count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const unsigned char *)words + 4 * i, 4);
        hb_write_number(writer, word, 4);
    }
}

uint64_t hb_checksum(const unsigned char *bytes, size_t size)
{
    // Independent lanes keep the multiplier busy.
    enum { LANES = 8 };
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8}, hash = size;
    size_t at = 0;
    for (; size - at >= sizeof lanes; at += sizeof lanes)
        for (size_t i = 0; i < LANES; i++)
            lanes[i] = hb_hash_step(lanes[i], hb_load_u64(bytes + at + 8 * i));
    for (size_t i = 0; i < LANES; i++)
        hash = hb_hash_step(hash, lanes[i]);
    for (; at < size; at++)
        hash = hb_hash_step(hash, bytes[at]);
    return hash;
}

hb_status hb_envelope_save(const hb_envelope *envelope,
                           void (*write_contents)(hb_writer *writer, const void *object),
                           const void *object, void *buffer, size_t capacity, size_t *size,
                           hb_error *error)
{
    if (!object || !size)
        return hb_fail(error, HB_ERR_ARGUMENT, "saving a %s needs the object and size",
                       envelope->name);
    hb_writer measure = {.size = ENVELOPE_HEAD + ENVELOPE_TAIL};
    write_contents(&measure, object);
    if (measure.size > PTRDIFF_MAX)
        return hb_fail(error, HB_ERR_LIMIT, "the %s is too large to save", envelope->name);
    *size = (size_t)measure.size;
    if (!buffer)
        return HB_OK;
    if (capacity < *size)
        return hb_fail(error, HB_ERR_LIMIT, "the %s needs %zu bytes, but the buffer has %zu",
                       envelope->name, *size, capacity);

    hb_writer writer = {buffer, capacity, 0};
    hb_write_bytes(&writer, envelope->magic, 4);
    hb_write_number(&writer, envelope->version, 4);
    hb_write_number(&writer, measure.size, 8);
    write_contents(&writer, object);
    hb_write_number(&writer, hb_checksum(buffer, *size - ENVELOPE_TAIL), 8);
    return HB_OK;
}

hb_status hb_envelope_open(const hb_envelope *envelope, const void *data, size_t size,
                           hb_reader *contents, hb_error *error)
{
    const unsigned char *bytes = data;
    const char *name = envelope->name;
    if (!data && size)
        return hb_fail(error, HB_ERR_ARGUMENT, "the %s's data is NULL", name);
    if (size < 4 || memcmp(bytes, envelope->magic, 4) != 0)
        return hb_fail(error, HB_ERR_FORMAT, "this is not a hitbox %s: it does not start with %s",
                       name, envelope->magic);
    if (size < ENVELOPE_HEAD + ENVELOPE_TAIL)
        return hb_fail(error, HB_ERR_FORMAT, "the %s is cut short, at %zu bytes", name, size);
    const uint32_t version = hb_load_u32(bytes + 4);
    if (version < 1 || version > envelope->version)
        return hb_fail(error, HB_ERR_FORMAT, "the %s has version %lu; this hitbox reads %s%lu",
                       name, (unsigned long)version, envelope->version > 1 ? "1 to " : "",
                       (unsigned long)envelope->version);
    if (hb_load_u64(bytes + 8) != size)
        return hb_fail(error, HB_ERR_FORMAT, "the %s has %zu bytes, but was saved with %llu", name,
                       size, (unsigned long long)hb_load_u64(bytes + 8));
    const size_t end = size - ENVELOPE_TAIL;
    if (hb_load_u64(bytes + end) != hb_checksum(bytes, end))
        return hb_fail(error, HB_ERR_FORMAT, "the %s is damaged: its checksum is wrong", name);
    *contents = (hb_reader){.data = bytes, .size = end, .at = ENVELOPE_HEAD};
    return HB_OK;
}

hb_status hb_envelope_close(const hb_envelope *envelope, const hb_reader *contents, hb_error *error)
{
    if (contents->overrun)
        return hb_fail(error, HB_ERR_FORMAT, "the %s is damaged: its contents end early",
                       envelope->name);
    if (contents->at != contents->size)
        return hb_fail(error, HB_ERR_FORMAT, "the %s is damaged: %zu bytes are left over",
                       envelope->name, contents->size - contents->at);
    return HB_OK;
}
