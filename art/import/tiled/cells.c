// A layer's data: an array, CSV, or base64 that may be compressed. Nothing is ever unpacked past
// the size that the layer declares.
#include "base/bytes.h"
#include "import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define BLANKS " \t\r\n"

static hb_status too_much_data(size_t count, hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "the data holds more than the %zu cells declared", count);
}

static hb_status check_count(size_t found, size_t count, hb_error *error)
{
    if (found < count)
        return hb_fail(error, HB_ERR_FORMAT, "the data ends after %zu of %zu cells", found, count);
    return found > count ? too_much_data(count, error) : HB_OK;
}

static hb_status not_a_gid(size_t index, hb_error *error)
{
    return hb_fail(error, HB_ERR_FORMAT, "value %zu of the data is not a gid", index + 1);
}

static hb_status decode_array(const json_t *data, hb_cell *cells, size_t count, hb_error *error)
{
    const hb_status status = check_count(json_array_size(data), count, error);
    for (size_t i = 0; !status && i < count; i++)
        if (!tiled_is_gid(json_array_get(data, i), &cells[i]))
            return not_a_gid(i, error);
    return status;
}

static const char *skip_blanks(const char *text)
{
    return *text > ' ' ? text : text + strspn(text, BLANKS);
}

static hb_status decode_csv(const char *text, hb_cell *cells, size_t count, hb_error *error)
{
    size_t found = 0;
    for (text = skip_blanks(text); *text; found++) {
        char *end;
        const long long gid = strtoll(text, &end, 10);
        if (end == text || gid < INT32_MIN || gid > UINT32_MAX || !strchr("," BLANKS, *end))
            return not_a_gid(found, error);
        if (found == count)
            return too_much_data(count, error);
        cells[found] = (hb_cell)gid;
        text = skip_blanks(end);
        text = skip_blanks(text + (*text == ','));
    }
    return check_count(found, count, error);
}

// `bytes` has room for as many as the text has.
static hb_status decode_base64(const char *text, uint8_t *bytes, size_t *size, hb_error *error)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int bit_count = 0;
    for (*size = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr(BLANKS, *text))
            break;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    if (text[strspn(text, "=" BLANKS)])
        return hb_fail(error, HB_ERR_FORMAT, "the base64 is damaged after %zu bytes", *size);
    return HB_OK;
}

static hb_status unpack_deflate(const uint8_t *bytes, size_t *size, hb_cell *cells, size_t count,
                                hb_error *error)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)*size,
                       .next_out = (Bytef *)cells,
                       .avail_out = (uInt)(count * sizeof *cells)};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return art_no_memory(error);
    const int code = inflate(&stream, Z_FINISH);
    *size = stream.total_out;
    inflateEnd(&stream);
    if (code == Z_MEM_ERROR)
        return art_no_memory(error);
    if (code == Z_BUF_ERROR && stream.avail_in)
        return too_much_data(count, error);
    if (code != Z_STREAM_END)
        return hb_fail(error, HB_ERR_FORMAT, "the compressed data is damaged or cut short");
    return HB_OK;
}

static hb_status unpack_zstd(const uint8_t *bytes, size_t *size, hb_cell *cells, size_t count,
                             hb_error *error)
{
    *size = ZSTD_decompress(cells, count * sizeof *cells, bytes, *size);
    if (ZSTD_getErrorCode(*size) == ZSTD_error_memory_allocation)
        return art_no_memory(error);
    if (ZSTD_getErrorCode(*size) == ZSTD_error_dstSize_tooSmall)
        return too_much_data(count, error);
    if (ZSTD_isError(*size))
        return hb_fail(error, HB_ERR_FORMAT, "the compressed data is damaged or cut short");
    return HB_OK;
}

static hb_status unpack(const char *compression, const uint8_t *bytes, size_t size, hb_cell *cells,
                        size_t count, hb_error *error)
{
    hb_status status = HB_OK;
    if (!compression && size > count * sizeof *cells)
        status = too_much_data(count, error);
    else if (!compression)
        memcpy(cells, bytes, size);
    else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        status = unpack_deflate(bytes, &size, cells, count, error);
    else if (strcmp(compression, "zstd") == 0)
        status = unpack_zstd(bytes, &size, cells, count, error);
    else
        status = hb_fail(error, HB_ERR_FORMAT,
                         "unknown compression \"%.32s\"; expected zlib, gzip or zstd", compression);
    if (!status)
        status = check_count(size / sizeof *cells, count, error);
    for (size_t i = 0; !status && i < count; i++)
        cells[i] = hb_load_u32((const unsigned char *)&cells[i]);
    return status;
}

hb_status tiled_decode_cells(const json_t *layer, const json_t *data, hb_cell *cells, size_t count,
                             hb_error *error)
{
    const char *text = json_string_value(data), *encoding = tiled_text(layer, "encoding");
    if (!text)
        return decode_array(data, cells, count, error);
    if (!encoding || strcmp(encoding, "csv") == 0)
        return decode_csv(text, cells, count, error);
    if (strcmp(encoding, "base64") != 0)
        return hb_fail(error, HB_ERR_FORMAT, "unknown encoding \"%.32s\"; expected csv or base64",
                       encoding);
    size_t size;
    uint8_t *bytes = malloc(json_string_length(data) + 1);
    hb_status status = bytes ? decode_base64(text, bytes, &size, error) : art_no_memory(error);
    if (!status)
        status = unpack(tiled_text(layer, "compression"), bytes, size, cells, count, error);
    free(bytes);
    return status;
}
