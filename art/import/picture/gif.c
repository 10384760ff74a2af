// GIF, through giflib. Frames are put together as browsers show them.
#include "base/bytes.h"
#include "base/integer.h"
#include "import/picture/codec.h"

#include <gif_lib.h>

// Browsers show a frame that asks for less than the least delay for the usual one.
enum { LEAST_DELAY = 2, USUAL_DELAY = 10, MS_A_DELAY = 10 };
// More repeats than this are a way of saying "for ever".
enum { MOST_REPEATS = 100 };

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

typedef struct gif_player {
    art_decoding *picture;
    hb_error *error;
    hb_reader in;
    GifFileType *gif;
    GraphicsControlBlock control; // For the next frame.
    art_image canvas;             // What the next frame is drawn over.
    int picture_count;
    bool is_padded; // It has been given one byte past its end.
} gif_player;

static int read_gif_bytes(GifFileType *gif, GifByteType *into, int size)
{
    gif_player *player = gif->UserData;
    // A file may lack the zero that ends its last frame. giflib still notices if pixels are
    // missing.
    if (player->picture_count && size == 1 && player->in.at == player->in.size &&
        !player->is_padded) {
        player->is_padded = true;
        *into = 0;
        return 1;
    }
    const unsigned char *bytes = hb_read_bytes(&player->in, (uint64_t)size);
    if (bytes)
        memcpy(into, bytes, (size_t)size);
    return bytes ? size : 0;
}

static hb_status gif_damaged(const gif_player *player, const char *cause)
{
    if (player->in.overrun || player->is_padded)
        return hb_fail(player->error, HB_ERR_FORMAT, "byte %zu: the GIF is truncated",
                       player->in.size);
    return hb_fail(player->error, HB_ERR_FORMAT, "the GIF is damaged before byte %zu: %s",
                   player->in.at, cause ? cause : "its data makes no sense");
}

static hb_status gif_failure(const gif_player *player, int code)
{
    // giflib says that there is no screen when it has no room for the screen's colours.
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM || (code == D_GIF_ERR_NO_SCRN_DSCR && !player->in.overrun))
        return art_no_memory(player->error);
    // giflib blames the reading for some bad values too.
    return gif_damaged(player, code == D_GIF_ERR_READ_FAILED ? NULL : GifErrorString(code));
}

static hb_status read_extension(gif_player *player)
{
    int code;
    GifByteType *block; // Its length, then its bytes.
    if (DGifGetExtension(player->gif, &code, &block) == GIF_ERROR)
        return gif_failure(player, player->gif->Error);
    if (block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &player->control) == GIF_ERROR)
        return gif_damaged(player, "a frame's control block is the wrong size");
    const bool about_loops = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                             memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block) {
        if (DGifGetExtensionNext(player->gif, &block) == GIF_ERROR)
            return gif_failure(player, player->gif->Error);
        if (about_loops && block && block[0] >= 3 && block[1] == 1) {
            const int repeats = block[2] | block[3] << 8;
            player->picture->passes = repeats && repeats <= MOST_REPEATS ? repeats + 1 : 0;
        }
    }
    return HB_OK;
}

// Where the rows of a frame go, in the order that they are stored.
static int row_at(const GifImageDesc *place, int stored)
{
    static const int starts[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    for (int pass = 0; place->Interlace && pass < 4; pass++) {
        const int rows = (place->Height - starts[pass] + steps[pass] - 1) / steps[pass];
        if (stored < rows)
            return starts[pass] + stored * steps[pass];
        stored -= rows;
    }
    return stored;
}

static hb_status draw_frame(gif_player *player, const art_image *image)
{
    const GifImageDesc *place = &player->gif->Image;
    const ColorMapObject *colours = place->ColorMap ? place->ColorMap : player->gif->SColorMap;
    if (!colours)
        return gif_damaged(player, "a frame has no colour table");
    if (place->Width < 1 || place->Height < 1 || place->Width > HB_MAX_EXTENT)
        return gif_damaged(player, "a frame has an impossible size");
    const hb_status status = art_count_decoded(
        player->picture->sprite, (uint64_t)place->Width * (uint64_t)place->Height, player->error);
    for (int stored = 0; !status && stored < place->Height; stored++) {
        GifPixelType row[HB_MAX_EXTENT];
        if (DGifGetLine(player->gif, row, place->Width) == GIF_ERROR)
            return gif_failure(player, player->gif->Error);
        const int y = place->Top + row_at(place, stored);
        const int width = y < image->height ? hb_min(place->Width, image->width - place->Left) : 0;
        for (int x = 0; x < width; x++) {
            if (row[x] == player->control.TransparentColor)
                continue;
            const GifColorType colour =
                row[x] < colours->ColorCount ? colours->Colors[row[x]] : (GifColorType){0};
            memcpy(art_pixel(image, place->Left + x, y),
                   (const uint8_t[]){colour.Red, colour.Green, colour.Blue, 255}, 4);
        }
    }
    return status;
}

// Leaves on the canvas what the frame just drawn asks to have left.
static void dispose_frame(gif_player *player, const art_image *drawn)
{
    const GifImageDesc *place = &player->gif->Image;
    if (player->control.DisposalMode == DISPOSE_PREVIOUS)
        return;
    memcpy(player->canvas.rgba, drawn->rgba, drawn->stride * (size_t)drawn->height);
    const int width = hb_min(place->Width, drawn->width - place->Left);
    if (player->control.DisposalMode != DISPOSE_BACKGROUND || width <= 0)
        return;
    for (int y = place->Top; y < hb_min(place->Top + place->Height, drawn->height); y++)
        memset(art_pixel(&player->canvas, place->Left, y), 0, (size_t)width * 4);
}

// Skips ahead from the data of one frame. Any damage is left for giflib to report.
static uint64_t count_frames_left(hb_reader in)
{
    enum { PLACE_SIZE = 8, HAS_COLOURS = 0x80 };
    for (uint64_t count = 1;;) {
        while (hb_read_has(&in, 1, 1) && in.data[in.at])
            hb_read_bytes(&in, 1U + in.data[in.at]);
        hb_read_bytes(&in, 1);
        const uint64_t type = hb_read_number(&in, 1);
        if (type != ',' && type != '!')
            return count;
        if (type == ',') {
            count++;
            hb_read_bytes(&in, PLACE_SIZE);
            const uint64_t flags = hb_read_number(&in, 1);
            hb_read_bytes(&in, flags & HAS_COLOURS ? 6U << (flags & 7) : 0);
        }
        hb_read_bytes(&in, 1); // The size of its codes, or the extension's label.
    }
}

// A frame costs a few bytes in the file and a whole screen here, so add them up before any is made.
static hb_status check_all_frames_fit(const gif_player *player, int width, int height)
{
    art_sprite trial = {.decoded_bytes = player->picture->sprite->decoded_bytes};
    const bool has_own_error = width > HB_MAX_EXTENT || height > HB_MAX_EXTENT;
    const uint64_t screen = has_own_error ? 0 : 4 * (uint64_t)width * (uint64_t)height;
    return art_count_decoded(&trial, screen * count_frames_left(player->in), player->error);
}

static hb_status read_frame(gif_player *player)
{
    GifFileType *gif = player->gif;
    art_decoding *picture = player->picture;
    if (DGifGetImageDesc(gif) == GIF_ERROR)
        return gif_failure(player, gif->Error);
    // giflib would keep a record of every frame.
    GifFreeSavedImages(gif);
    gif->ImageCount = 0;
    // The first frame may be larger than the screen that the header gives.
    const bool first = player->picture_count++ == 0;
    const int width = hb_max(gif->SWidth, gif->Image.Left + gif->Image.Width);
    const int height = hb_max(gif->SHeight, gif->Image.Top + gif->Image.Height);
    art_image image;
    hb_status status =
        first && picture->on_frame ? check_all_frames_fit(player, width, height) : HB_OK;
    if (!status)
        status = art_add_image(player->picture->sprite, first ? width : player->canvas.width,
                               first ? height : player->canvas.height, first ? picture->path : NULL,
                               &image, player->error);
    if (status)
        return status;
    if (first) {
        player->canvas = image;
        player->canvas.rgba =
            art_allocate(&player->picture->sprite->arena, (size_t)image.height, image.stride);
        if (!player->canvas.rgba)
            return art_no_memory(player->error);
    }
    memcpy(image.rgba, player->canvas.rgba, image.stride * (size_t)image.height);
    status = draw_frame(player, &image);
    if (status)
        return status;
    dispose_frame(player, &image);

    const int delay =
        player->control.DelayTime < LEAST_DELAY ? USUAL_DELAY : player->control.DelayTime;
    player->control = no_control;
    picture->image = image;
    return picture->on_frame
               ? picture->on_frame(picture->user, &image, delay * MS_A_DELAY, player->error)
               : HB_OK;
}

// Whether a record follows. Browsers end an animation at the first byte that starts none.
static bool has_record(gif_player *player)
{
    hb_reader *in = &player->in;
    for (; in->at < in->size && !in->data[in->at]; in->at++)
        player->picture->flaw = "it has stray zeros between its blocks";
    if (!player->picture_count || (in->at < in->size && strchr(",!;", in->data[in->at])))
        return true;
    player->picture->flaw = "it has no proper end, so frames may be missing";
    return false;
}

static hb_status play_gif(gif_player *player)
{
    hb_status status = HB_OK;
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (!status && type != TERMINATE_RECORD_TYPE &&
           (player->picture->on_frame || !player->picture_count) && has_record(player)) {
        if (DGifGetRecordType(player->gif, &type) == GIF_ERROR)
            status = gif_failure(player, player->gif->Error);
        else if (type == IMAGE_DESC_RECORD_TYPE)
            status = read_frame(player);
        else if (type == EXTENSION_RECORD_TYPE)
            status = read_extension(player);
    }
    return status || player->picture_count ? status : gif_damaged(player, "it holds no picture");
}

static hb_status decode_gif(art_decoding *picture, hb_error *error)
{
    gif_player player = {.picture = picture,
                         .error = error,
                         .in = {.data = picture->data, .size = picture->size},
                         .control = no_control};
    picture->passes = 1;
    int code = 0;
    player.gif = DGifOpen(&player, read_gif_bytes, &code);
    if (!player.gif)
        return gif_failure(&player, code);
    const hb_status status = play_gif(&player);
    DGifCloseFile(player.gif, &code);
    return status;
}

static bool recognises_gif(const uint8_t *data, size_t size)
{
    return size >= 4 && memcmp(data, "GIF8", 4) == 0;
}

const art_codec art_gif_codec = {recognises_gif, decode_gif};
