#include "level.h"

#include "support/shapes.h"
#include "support/test.h"

const char level_letters[] = "#=/absmo_~\\ABSM<>";

hb_cell level_cell(char letter)
{
    const hb_cell x = HB_CELL_FLIP_X, y = HB_CELL_FLIP_Y;
    const hb_cell cells[] = {1,  2,     3,     4,     5,     6,     7,         8,    9,
                             10, 3 | x, 4 | x, 5 | x, 6 | x, 7 | x, 3 | x | y, 3 | y};
    const char *found = strchr(level_letters, letter);
    return found ? cells[found - level_letters] : 0;
}

static hb_shape slope(float x0, float y0, float y1)
{
    return hb_polygon((hb_vec2[]){{x0, y0}, {16, y1}, {16, 16}, {x0, 16}}, 4);
}

hb_map *level_at(const char *rows, int offset_x, int offset_y, const hb_map_options *options,
                 hb_status *status)
{
    uint8_t pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        pixels[i] = i % 16 + i / 16 >= 15;
    hb_mask *stairs = mask_from_bytes(pixels, 16, 16);
    const hb_part parts[] = {{"solid", hb_box(0, 0, 16, 16)},    {"one_way", hb_box(0, 0, 16, 4)},
                             {"solid", slope(0, 16, 0)},         {"solid", slope(0, 16, 8)},
                             {"solid", slope(0, 8, 0)},          {"solid", slope(8, 16, 0)},
                             {"solid", hb_pixels(stairs, 0, 0)}, {"solid", hb_circle(8, 8, 8)},
                             {"solid", hb_box(0, 12, 16, 16)},   {"one_way", slope(0, 16, 0)}};
    hb_tile tiles[HB_COUNT_OF(parts)];
    for (size_t i = 0; i < HB_COUNT_OF(parts); i++)
        tiles[i] = (hb_tile){.parts = &parts[i], .part_count = 1};

    hb_cell *cells = calloc(strlen(rows), sizeof *cells);
    const int width = (int)strcspn(rows, " ");
    int count = 0;
    CHECK(cells, "no memory");
    for (; *rows; rows++)
        if (*rows != ' ')
            cells[count++] = level_cell(*rows);
    CHECK(width > 0 && count % width == 0, "the rows differ in length");
    const hb_cell_block block = {.width = width, .height = count / width, .cells = cells};
    const hb_tile_layer layer = {"ground", offset_x, offset_y, &block, 1, 0};
    const hb_map_desc desc = {16, 16, tiles, (int)HB_COUNT_OF(tiles), &layer, 1, NULL, 0, {0}};

    hb_map *map;
    *status = hb_map_create(&desc, options, &map, NULL);
    free(cells);
    hb_mask_destroy(stairs);
    return map;
}

hb_map *level_from_text(const char *rows)
{
    hb_status status;
    hb_map *map = level_at(rows, 0, 0, NULL, &status);
    CHECK_OK(status);
    return map;
}
