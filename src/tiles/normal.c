// A smoothed normal points away from the weighted middle of the ground's pixels in a disc. Weights
// fall to nothing at the rim, so the pixels that happen to lie on it do not tilt the answer.
#include "tiles/map.h"
#include "tiles/raster.h"

enum { NORMAL_SIDE = 2 * HB_MAX_NORMAL_RADIUS };

typedef struct ground_patch {
    hb_ibox window;
    uint32_t words[NORMAL_SIDE * NORMAL_SIDE / HB_STRIP_WIDTH];
} ground_patch;

static void draw_ground(hb_map_search *search, const hb_map_piece *piece)
{
    ground_patch *ground = search->context;
    hb_rasterise(piece->form, piece->at, ground->window, ground->words);
}

bool hb_map_normal(const hb_map *map, float x, float y, int radius, uint32_t roles, hb_vec2 *normal)
{
    if (!map || !normal || !hb_position_is_valid((hb_vec2){x, y}) || radius < 1 ||
        radius > HB_MAX_NORMAL_RADIUS)
        return false;
    // About the nearest corner of a pixel, the disc is symmetrical, so level ground is exactly so.
    const hb_ivec middle = {(hb_units(x) + HB_GRID / 2) >> HB_GRID_SHIFT,
                            (hb_units(y) + HB_GRID / 2) >> HB_GRID_SHIFT};
    const hb_ibox around = {-radius, -radius, radius, radius};
    const hb_ivec at = {middle.x * HB_GRID, middle.y * HB_GRID};
    ground_patch ground = {.window = hb_ibox_move(around, middle)};
    hb_map_visit(map,
                 &(hb_map_search){hb_ibox_of_pixels(around), at, at, roles ? roles : UINT32_MAX,
                                  draw_ground, &ground, .until = HB_TIME_NEVER});

    const int32_t side = 2 * radius;
    int64_t away_x = 0, away_y = 0;
    for (int32_t i = 0; i < side * ((side + HB_STRIP_WIDTH - 1) / HB_STRIP_WIDTH); i++) {
        for (uint32_t bits = ground.words[i]; bits; bits &= bits - 1) {
            // In half pixels, to a pixel's centre.
            const int32_t dx = 2 * (i / side * HB_STRIP_WIDTH + hb_lowest_bit(bits)) + 1 - side;
            const int32_t dy = 2 * (i % side) + 1 - side;
            const int64_t weight = hb_max(side * side - dx * dx - dy * dy, 0);
            away_x -= weight * dx;
            away_y -= weight * dy;
        }
    }
    if (!away_x && !away_y)
        return false;
    *normal = hb_unit_to_float(hb_unit_of(away_x, away_y));
    return true;
}
