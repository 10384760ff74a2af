#include "pictures.h"

#include "import/picture/picture.h"
#include "inspect/draw/canvas.h"

void scratch_png(const char *name, const char *rows)
{
    const int width = (int)strcspn(rows, " ");
    art_image image;
    CHECK_OK(art_canvas_create(width, (int)(strlen(rows) + 1) / (width + 1), &image, NULL));
    for (uint8_t *pixel = image.rgba; *rows; rows++) {
        if (*rows == ' ')
            continue;
        pixel[0] = pixel[2] = *rows == '#' || *rows == 'm' ? 255 : 0;
        pixel[1] = *rows == '#' ? 255 : 0;
        pixel[3] = *rows == '.' ? 0 : 255;
        pixel += 4;
    }
    CHECK_OK(art_save_png(&image, scratch_path(name), NULL, NULL));
    art_canvas_free(&image);
}

int count_colour(const char *name, uint32_t colour)
{
    art_sprite sprite = {0};
    art_image image;
    CHECK_OK(art_load_picture(scratch_path(name), &(art_options){0}, &sprite, &image, NULL));
    int count = 0;
    for (const uint8_t *pixel = image.rgba; pixel < art_pixel(&image, 0, image.height); pixel += 4)
        count += (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == colour;
    art_sprite_free(&sprite);
    return count;
}
