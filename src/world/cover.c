#include "world/cover.h"

#include "world/world.h"

enum {
    MOST_COVERING_LEGS = 256,
    LEAST_COVERING_LEGS = 3,
    LEAST_BEAM_SLENDERNESS = 8,
    NEIGHBOURS_WORTH_A_LEG = 16,
    NEIGHBOURS_WORTH_A_TEST = 3,
    FIRST_COVER_SIDE = 4,
    LAST_COVER_SIDE = 32,
};

static hb_ivec point_along(hb_ivec from, hb_ivec motion, int64_t leg, int64_t legs)
{
    return (hb_ivec){from.x + (int32_t)hb_floor_divide(motion.x * leg, legs),
                     from.y + (int32_t)hb_floor_divide(motion.y * leg, legs)};
}

hb_ibox hb_leg_bounds(hb_ibox bounds, hb_ivec from, hb_ivec to, int64_t leg, int64_t legs)
{
    if (legs == 1)
        return hb_path_bounds(bounds, from, to);
    bounds.x1++, bounds.y1++; // For the rounding of each leg's ends.
    const hb_ivec motion = hb_ivec_sub(to, from);
    return hb_path_bounds(bounds, point_along(from, motion, leg, legs),
                          point_along(from, motion, leg + 1, legs));
}

// A box cut into `side` by `side` patches, with a bit for each that the actor may touch.
typedef struct patch_grid {
    hb_ibox whole;
    int32_t side, touched;
    uint32_t rows[LAST_COVER_SIDE];
} patch_grid;

static hb_ibox patches_box(const patch_grid *grid, int32_t row, int32_t column, int32_t end)
{
    const hb_ibox whole = grid->whole;
    const int64_t width = whole.x1 - whole.x0, height = whole.y1 - whole.y0;
    return (hb_ibox){whole.x0 + (int32_t)(width * column / grid->side),
                     whole.y0 + (int32_t)(height * row / grid->side),
                     whole.x0 + (int32_t)(width * end / grid->side),
                     whole.y0 + (int32_t)(height * (row + 1) / grid->side)};
}

static bool patch_is_touched(const hb_piece_set *pieces, hb_ibox patch)
{
    hb_form form;
    hb_form_from_box(hb_ibox_move(patch, (hb_ivec){-pieces->to.x, -pieces->to.y}), &form);
    for (int32_t i = 0; i < pieces->count; i++)
        if (hb_forms_overlap(&form, pieces->to, &pieces->items[i].form, pieces->to))
            return true;
    return false;
}

// Tests the patches of a finer grid that lie in touched ones.
static patch_grid refine_patches(const patch_grid *coarse, int32_t side, const hb_piece_set *pieces)
{
    patch_grid fine = {coarse->whole, side, 0, {0}};
    const int32_t ratio = side / coarse->side;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            if (coarse->rows[row / ratio] >> column / ratio & 1 &&
                patch_is_touched(pieces, patches_box(&fine, row, column, column + 1))) {
                fine.rows[row] |= UINT32_C(1) << column;
                fine.touched++;
            }
        }
    }
    return fine;
}

static void cover_with_patches(const hb_piece_set *pieces, size_t neighbours, hb_box_visitor *visit,
                               void *context)
{
    patch_grid grid = {hb_ibox_move(pieces->bounds, pieces->to), 1, 1, {1}};
    const int32_t shorter = hb_min(grid.whole.x1 - grid.whole.x0, grid.whole.y1 - grid.whole.y0);
    for (int32_t side = FIRST_COVER_SIDE; side <= hb_min(LAST_COVER_SIDE, shorter); side *= 2) {
        // The test of a patch must save a few pairs' tests.
        if (neighbours < NEIGHBOURS_WORTH_A_TEST * (size_t)side * (size_t)side)
            break;
        const int32_t tests = grid.touched * (side / grid.side) * (side / grid.side);
        const patch_grid fine = refine_patches(&grid, side, pieces);
        if (4 * fine.touched > 3 * tests)
            break;
        grid = fine;
    }
    for (int32_t row = 0; row < grid.side; row++) {
        for (uint64_t bits = grid.rows[row]; bits;) {
            const uint64_t past_run = bits + (bits & (0 - bits));
            visit(context, patches_box(&grid, row, hb_lowest_bit(bits), hb_lowest_bit(past_run)));
            bits &= past_run;
        }
    }
}

// Covers a box that goes along a path. False, with nothing visited, if legs would gain little.
static bool cover_with_legs(hb_ibox bounds, hb_ivec from, hb_ivec to, size_t neighbours,
                            hb_box_visitor *visit, void *context)
{
    const int64_t slant =
        hb_min64(hb_abs64((int64_t)to.x - from.x), hb_abs64((int64_t)to.y - from.y));
    const int64_t useful = slant / hb_max(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
    const int64_t legs = hb_min64(hb_min64(useful, MOST_COVERING_LEGS),
                                  (int64_t)(neighbours / NEIGHBOURS_WORTH_A_LEG));
    for (int64_t leg = 0; legs >= LEAST_COVERING_LEGS && leg < legs; leg++)
        visit(context, hb_leg_bounds(bounds, from, to, leg, legs));
    return legs >= LEAST_COVERING_LEGS;
}

// A beam of convex pieces lies along a diagonal of its box, so an upright line that goes along that
// diagonal covers it. False if it is no beam.
static bool cover_beam(const hb_piece_set *pieces, bool falls, size_t neighbours,
                       hb_box_visitor *visit, void *context)
{
    const hb_ibox box = pieces->bounds;
    const hb_ivec start = {box.x0, falls ? box.y0 : box.y1},
                  end = {box.x1, falls ? box.y1 : box.y0};
    const hb_ivec diagonal = hb_ivec_sub(end, start);
    int64_t above = 0, below = 0; // How far it reaches from the diagonal, times the box's width.
    for (const hb_piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        if (piece->form.type == HB_FORM_MASK)
            return false;
        const int64_t radius = piece->form.radius * (diagonal.x + hb_abs64(diagonal.y));
        for (int32_t i = 0; i < piece->form.count; i++) {
            const int64_t side = hb_cross(diagonal, hb_ivec_sub(piece->form.points[i], start));
            above = hb_max64(above, radius - side);
            below = hb_max64(below, radius + side);
        }
    }
    if ((above + below) / diagonal.x > (box.y1 - box.y0) / LEAST_BEAM_SLENDERNESS)
        return false;
    const hb_ibox line = {0, -(int32_t)(above / diagonal.x) - 1, 1,
                          (int32_t)(below / diagonal.x) + 1};
    return cover_with_legs(line, hb_ivec_add(start, pieces->to), hb_ivec_add(end, pieces->to),
                           neighbours, visit, context);
}

void hb_cover_actor(const hb_world *world, uint32_t slot, int role, hb_ibox whole,
                    size_t neighbours, hb_box_visitor *visit, void *context)
{
    const hb_mover mover = hb_slot_mover(world, slot);
    const hb_piece_set pieces = hb_mover_pieces(&mover, role);
    if (!hb_ivec_equal(mover.from, mover.to) || pieces.turning ||
        hb_posed_frame_group(mover.posed, role)->is_box) {
        if (!cover_with_legs(pieces.bounds, mover.from, mover.to, neighbours, visit, context))
            visit(context, whole);
    } else if (!cover_beam(&pieces, true, neighbours, visit, context) &&
               !cover_beam(&pieces, false, neighbours, visit, context)) {
        cover_with_patches(&pieces, neighbours, visit, context);
    }
}
