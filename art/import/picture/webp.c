// WebP, through libwebp.
#include "base/bytes.h"
#include "import/picture/codec.h"

#include <errno.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

static hb_status webp_status(VP8StatusCode code, const art_decoding *picture, hb_error *error)
{
    if (code == VP8_STATUS_OUT_OF_MEMORY)
        return art_no_memory(error);
    if (code == VP8_STATUS_NOT_ENOUGH_DATA || code == VP8_STATUS_SUSPENDED)
        return hb_fail(error, HB_ERR_FORMAT, "byte %zu: the WebP is truncated", picture->size);
    return code
               ? hb_fail(error, HB_ERR_FORMAT, "the WebP is damaged before byte %zu", picture->size)
               : HB_OK;
}

static VP8StatusCode decode_into(WebPData data, art_image image)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return VP8_STATUS_INVALID_PARAM;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){image.rgba, (int)image.stride,
                         image.stride * (size_t)(image.height - 1) + 4 * (size_t)image.width};
    return WebPDecode(data.bytes, data.size, &config);
}

// It is drawn on a clear canvas, which the demuxer has checked that it fits.
static VP8StatusCode decode_first_frame(WebPData data, const art_image *canvas)
{
    WebPDemuxer *demuxer = WebPDemux(&data);
    WebPIterator frame;
    VP8StatusCode code = VP8_STATUS_BITSTREAM_ERROR;
    if (demuxer && WebPDemuxGetFrame(demuxer, 1, &frame)) {
        code = decode_into(frame.fragment, art_crop(canvas, frame.x_offset, frame.y_offset,
                                                    frame.width, frame.height));
        WebPDemuxReleaseIterator(&frame);
    }
    WebPDemuxDelete(demuxer);
    return code;
}

static hb_status decode_webp(art_decoding *picture, hb_error *error)
{
    const WebPData data = {picture->data, picture->size};
    WebPBitstreamFeatures features;
    hb_status status =
        webp_status(WebPGetFeatures(data.bytes, data.size, &features), picture, error);
    // Before any room is made for it. Its own header counts all but 8 of its bytes.
    if (!status && hb_load_u32(data.bytes + 4) > data.size - 7)
        status = webp_status(VP8_STATUS_NOT_ENOUGH_DATA, picture, error);
    if (!status)
        status = art_add_image(picture->sprite, features.width, features.height, picture->path,
                               &picture->image, error);
    if (status)
        return status;
    errno = 0;
    const VP8StatusCode code = features.has_animation ? decode_first_frame(data, &picture->image)
                                                      : decode_into(data, picture->image);
    if (features.has_animation)
        picture->flaw = "only the first frame of an animated WebP is read";
    // In places libwebp blames the file when it has no memory.
    return webp_status(code && errno == ENOMEM ? VP8_STATUS_OUT_OF_MEMORY : code, picture, error);
}

static bool recognises_webp(const uint8_t *data, size_t size)
{
    return size >= 12 && memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WEBP", 4) == 0;
}

const art_codec art_webp_codec = {recognises_webp, decode_webp};
