#include "baking.h"

#include <gif_lib.h>

typedef struct gif_frame {
    int x, y, disposal, delay;
    const char *rows; // '#' is white, 'm' is magenta and '.' is transparent.
} gif_frame;

// With `repeats` below zero there is no loop block.
static void write_gif(int width, int height, bool interlaced, int repeats, const gif_frame *frames,
                      int count)
{
    static const GifColorType colours[4] = {{0, 0, 0}, {255, 255, 255}, {255, 0, 255}};
    ColorMapObject *map = GifMakeMapObject(4, colours);
    GifFileType *gif = EGifOpenFileName(scratch_path("a.gif"), false, NULL);
    CHECK(gif && map, "cannot write a GIF");
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, width, height, 8, 1, map);
    GifFreeMapObject(map);
    if (repeats >= 0) {
        EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(gif, 3, (uint8_t[]){1, (uint8_t)repeats, 0});
        EGifPutExtensionTrailer(gif);
    }
    for (const gif_frame *frame = frames; frame < frames + count; frame++) {
        GifByteType control[4];
        EGifGCBToExtension(&(GraphicsControlBlock){frame->disposal, false, frame->delay, 0},
                           control);
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, control);
        const int columns = (int)strcspn(frame->rows, " ");
        const int rows = (int)(strlen(frame->rows) + 1) / (columns + 1);
        EGifPutImageDesc(gif, frame->x, frame->y, columns, rows, interlaced, NULL);
        for (int pass = 0; pass < 4; pass++)
            for (int y = 0; y < rows; y++) {
                if (pass != (!interlaced || y % 8 == 0 ? 0 : y % 4 == 0 ? 1 : y % 2 == 0 ? 2 : 3))
                    continue;
                for (const char *at = frame->rows + y * (columns + 1); *at && *at != ' '; at++)
                    EGifPutPixel(gif, *at == '.' ? 0 : *at == '#' ? 1 : 2);
            }
    }
    CHECK(EGifCloseFile(gif, NULL) == GIF_OK, "cannot write a GIF");
}

static const gif_frame story[] = {
    {0, 0, DISPOSE_DO_NOT, 5, "##.."},
    {3, 0, DISPOSE_PREVIOUS, 0, "### ###"},
    {1, 0, DISPOSE_BACKGROUND, 1, ".#"},
    {9, 9, DISPOSAL_UNSPECIFIED, 2, "#"},
};

TEST(frames_are_laid_over_each_other)
{
    write_gif(4, 1, false, 0, story, 4);
    check_baked("a.gif",
                "a: body@0,0:## | body@0,0:##.# | body@0,0:### | body@0,0:# ; default=0,1,2,3@0",
                NULL);
    static const float ms[] = {50, 100, 100, 20};
    for (int i = 0; i < 4; i++)
        CHECK(baked_frame(i)->ms == ms[i], "frame %d lasts %g", i, (double)baked_frame(i)->ms);
    check_damaged_copies("a.gif", 71); // All that follows the first frame.
    check_without_memory("a.gif");
}

TEST(loops)
{
    write_gif(4, 1, false, -1, story, 2);
    check_baked("a.gif", "a: body@0,0:## | body@0,0:##.# ; default=0,1", NULL);
    write_gif(4, 1, false, 1, story, 2);
    check_baked("a.gif", "a: body@0,0:## | body@0,0:##.# ; default=0,1,0,1", NULL);
}

TEST(interlacing)
{
    const gif_frame frame = {.rows = "#... .#.. ..#. ...# ##.. .##. ..## ###. .### ####"};
    write_gif(4, 10, true, -1, &frame, 1);
    check_baked("a.gif", "a: body@0,0:#.../.#../..#./...#/##../.##./..##/###./.###/####", NULL);
}

TEST(a_still_takes_the_options_of_a_sheet)
{
    write_gif(4, 1, false, -1, &(gif_frame){.rows = "m##m"}, 1);
    check_baked("a.gif", "a: body@0,0:####", "--key ff00ff");
    check_baked("a.gif --key=corner --grid=2x1", "a: body@1,0:# | body@0,0:#", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_laid_over_each_other),
        cmocka_unit_test(loops),
        cmocka_unit_test(interlacing),
        cmocka_unit_test(a_still_takes_the_options_of_a_sheet),
    };
    return RUN_TESTS(tests);
}
