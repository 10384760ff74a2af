#include "support/shapes.h"

#include "support/test.h"

#include <math.h>

hb_mask *mask_from_bytes(const uint8_t *pixels, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *rgba = calloc(count, 4);
    CHECK(rgba, "no memory");
    for (size_t i = 0; i < count; i++)
        rgba[4 * i + 3] = pixels[i];
    hb_mask *mask;
    CHECK_OK(hb_mask_from_rgba(rgba, width, height, NULL, &mask, NULL));
    free(rgba);
    return mask;
}

hb_mask *mask_from_text(const char *rows)
{
    uint8_t *pixels = calloc(strlen(rows) + 1, 1);
    CHECK(pixels, "no memory");
    const int width = (int)strcspn(rows, " ");
    int count = 0;
    for (; *rows; rows++)
        if (*rows != ' ')
            pixels[count++] = *rows == '#';
    CHECK(width > 0 && count % width == 0, "the rows differ in length");
    hb_mask *mask = mask_from_bytes(pixels, width, count / width);
    free(pixels);
    return mask;
}

hb_mask *mask_with_one_pixel(int width, int height, int x, int y)
{
    uint8_t *pixels = calloc((size_t)width, (size_t)height);
    CHECK(pixels, "no memory");
    pixels[y * width + x] = 1;
    hb_mask *mask = mask_from_bytes(pixels, width, height);
    free(pixels);
    return mask;
}

void random_pixels(rng *random, uint8_t *pixels, int width, int height)
{
    static const int per_thousand[] = {0, 3, 20, 100, 500, 900, 1000};
    const int density = per_thousand[rng_int(random, 0, (int)HB_COUNT_OF(per_thousand) - 1)];
    const bool blob = rng_one_in(random, 3);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const double u = (2.0 * x + 1) / width - 1, v = (2.0 * y + 1) / height - 1;
            const bool speck = rng_int(random, 0, 999) < (blob ? 4 : density);
            pixels[y * width + x] = speck != (blob && u * u + v * v < 0.8);
        }
    }
    for (int specks = rng_int(random, 0, 4); specks > 0; specks--)
        pixels[rng_int(random, 0, width * height - 1)] = 1;
}

hb_mask *random_mask(rng *random, int width, int height)
{
    uint8_t *pixels = calloc((size_t)width, (size_t)height);
    CHECK(pixels, "no memory");
    random_pixels(random, pixels, width, height);
    hb_mask *mask = mask_from_bytes(pixels, width, height);
    free(pixels);
    return mask;
}

float random_coordinate(rng *random, int reach)
{
    if (rng_one_in(random, 2))
        return (float)rng_int(random, -reach, reach);
    return (float)rng_int(random, -reach * HB_GRID, reach * HB_GRID) / HB_GRID;
}

// Points around an ellipse. Those that rounding leaves concave are drawn again.
static hb_shape random_polygon(rng *random, int reach)
{
    for (;;) {
        const int count = rng_int(random, 3, rng_one_in(random, 2) ? 5 : HB_MAX_VERTICES);
        const bool whole = rng_one_in(random, 2);
        const float half_width = rng_float(random, 0, (float)reach);
        const float half_height = rng_float(random, 0, (float)reach);
        hb_vec2 vertices[HB_MAX_VERTICES];
        for (int i = 0; i < count; i++) {
            const float angle = rng_float(random, 0, 6.2832F);
            const hb_vec2 vertex = {half_width * cosf(angle), half_height * sinf(angle)};
            vertices[i] = whole ? (hb_vec2){truncf(vertex.x), truncf(vertex.y)} : vertex;
        }
        const hb_shape shape = hb_polygon(vertices, count);
        if (shape.type == HB_SHAPE_POLYGON)
            return shape;
    }
}

hb_shape random_shape(rng *random, hb_shape_type type, int reach)
{
    float numbers[5];
    for (size_t i = 0; i < HB_COUNT_OF(numbers); i++)
        numbers[i] = random_coordinate(random, reach);
    const int most_side = reach < 80 ? reach + 1 : 80;
    const int width = rng_int(random, 1, most_side), height = rng_int(random, 1, most_side);

    switch (type) {
    case HB_SHAPE_POINT:
        return hb_point(numbers[0], numbers[1]);
    case HB_SHAPE_BOX:
        return hb_box(numbers[0], numbers[1], numbers[2], numbers[3]);
    case HB_SHAPE_CIRCLE:
        return hb_circle(numbers[0], numbers[1], fabsf(numbers[4]));
    case HB_SHAPE_CAPSULE:
        return hb_capsule(numbers[0], numbers[1], numbers[2], numbers[3],
                          fabsf(numbers[4]) / (float)rng_int(random, 1, 8));
    case HB_SHAPE_POLYGON:
        return random_polygon(random, reach);
    default:
        return hb_pixels(random_mask(random, width, height), (int)numbers[0], (int)numbers[1]);
    }
}

hb_shape_type random_shape_type(rng *random)
{
    return (hb_shape_type)rng_int(random, HB_SHAPE_POINT, HB_SHAPE_MASK);
}

void free_shape(hb_shape *shape)
{
    hb_mask_destroy((hb_mask *)shape->mask);
    shape->mask = NULL;
}
