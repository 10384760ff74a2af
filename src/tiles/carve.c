// Carving and filling. The shape is drawn once, as a stencil. A first pass then opens each patch
// that it lies over, which can fail, and a second changes them, which cannot.
#include "base/error.h"
#include "base/memory.h"
#include "tiles/map.h"
#include "tiles/raster.h"

typedef struct stencil_job {
    hb_map *map;
    hb_ibox pixels; // Of the stencil. Empty if the shape has no area.
    bool fills, carves_objects;
    bool commits; // This is the second pass.
    hb_status status;
    hb_error *error;
} stencil_job;

static hb_status draw_stencil(stencil_job *job, const hb_shape *shape, hb_vec2 place)
{
    hb_map *map = job->map;
    hb_form form;
    if (!map || !hb_form_from_shape(shape, &form))
        return hb_fail(job->error, HB_ERR_ARGUMENT, "a map and a valid shape are required");
    if (!hb_position_is_valid(place))
        return hb_fail(job->error, HB_ERR_ARGUMENT, "the position (%g, %g) is not within %d px",
                       (double)place.x, (double)place.y, HB_MAX_POSITION);
    if (form.type == HB_FORM_EMPTY)
        return HB_OK;
    const hb_ibox box = form.bounds;
    if (hb_max(box.x1 - box.x0, box.y1 - box.y0) > HB_MAX_CARVE * HB_GRID)
        return hb_fail(job->error, HB_ERR_LIMIT, "the shape is %gx%g px; the limit is %d",
                       (double)hb_pixels_of(box.x1 - box.x0), (double)hb_pixels_of(box.y1 - box.y0),
                       HB_MAX_CARVE);
    const hb_ivec at = hb_form_place(&form, hb_snap(place));
    const hb_ibox pixels = hb_ibox_pixels(hb_ibox_move(box, at));
    const int32_t columns = pixels.x1 - pixels.x0, rows = pixels.y1 - pixels.y0;
    // With a pixel to spare, the same shape fits wherever it lies.
    if (hb_mask_bytes_for(columns, rows) > map->stencil_bytes) {
        const size_t bytes = hb_mask_bytes_for(columns + 1, rows + 1);
        hb_mask *larger = hb_allocate(&map->allocator, 1, bytes);
        if (!larger)
            return hb_fail(job->error, HB_ERR_MEMORY, "no memory to change a map's pixels");
        hb_release(&map->allocator, map->stencil, 1, map->stencil_bytes);
        map->stencil = larger;
        map->stencil_bytes = bytes;
    }
    hb_mask_init(map->stencil, (hb_pixel_box){0, 0, columns, rows}, columns, rows);
    memset(map->stencil->words, 0, (size_t)map->stencil->word_count * sizeof(uint32_t));
    hb_rasterise(&form, at, pixels, map->stencil->words);
    job->pixels = pixels;
    return HB_OK;
}

static void stamp_patch(const stencil_job *job, hb_patch *patch)
{
    const hb_ibox box = hb_patch_pixels(patch), both = hb_ibox_common(box, job->pixels);
    for (int32_t strip = (both.x0 - box.x0) / HB_STRIP_WIDTH;
         box.x0 + strip * HB_STRIP_WIDTH < both.x1; strip++) {
        const int32_t left = box.x0 + strip * HB_STRIP_WIDTH - job->pixels.x0;
        for (int32_t y = both.y0; y < both.y1; y++) {
            const uint32_t under = hb_mask_word(job->map->stencil, left, y - job->pixels.y0);
            const uint32_t word = hb_mask_strip(patch->mask, strip)[y - box.y0];
            hb_patch_store(job->map, patch, strip, y - box.y0,
                           job->fills ? word | under : word & ~under);
        }
    }
}

// `pixels` holds the part.
static void stencil_part(stencil_job *job, const hb_map_part *part, hb_ibox pixels)
{
    const hb_ibox under = hb_ibox_move(pixels, (hb_ivec){-job->pixels.x0, -job->pixels.y0});
    if (!hb_mask_any_in_box(job->map->stencil,
                            (hb_pixel_box){under.x0, under.y0, under.x1, under.y1}))
        return;
    hb_patch *patch;
    job->status = hb_patch_open(job->map, part, &patch, job->error);
    if (!job->status && job->commits)
        stamp_patch(job, patch);
}

static void carve_piece(hb_map_search *search, const hb_map_piece *piece)
{
    stencil_job *job = search->context;
    if (job->status || (piece->part.layer < 0 && !job->carves_objects))
        return;
    stencil_part(job, &piece->part, hb_ibox_pixels(hb_ibox_move(piece->form->bounds, piece->at)));
    search->done = job->status != HB_OK;
}

static bool has_stencil(const stencil_job *job)
{
    return !job->status && job->pixels.x0 < job->pixels.x1;
}

hb_status hb_map_carve(hb_map *map, const hb_shape *shape, float x, float y,
                       const hb_carve_options *options, hb_error *error)
{
    static const hb_carve_options defaults = {0};
    if (!options)
        options = &defaults;
    stencil_job job = {.map = map, .carves_objects = options->objects, .error = error};
    job.status = hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
    if (!job.status)
        job.status = draw_stencil(&job, shape, (hb_vec2){x, y});
    const hb_ivec corner = {job.pixels.x0 * HB_GRID, job.pixels.y0 * HB_GRID};
    const hb_ibox bounds = {0, 0, (job.pixels.x1 - job.pixels.x0) * HB_GRID,
                            (job.pixels.y1 - job.pixels.y0) * HB_GRID};
    for (int pass = 0; pass < 2 && has_stencil(&job); pass++) {
        job.commits = pass;
        hb_map_visit(map, &(hb_map_search){bounds, corner, corner,
                                           options->roles ? options->roles : UINT32_MAX,
                                           carve_piece, &job, .until = HB_TIME_NEVER});
    }
    return job.status;
}

hb_status hb_map_fill(hb_map *map, const hb_shape *shape, float x, float y, const char *role,
                      hb_error *error)
{
    role = role ? role : HB_SOLID_ROLE;
    const int number = hb_map_possible_role(map, role);
    if (map && number < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "the map has no role \"%.64s\" to fill with", role);
    stencil_job job = {.map = map, .fills = true, .error = error};
    job.status = draw_stencil(&job, shape, (hb_vec2){x, y});
    const hb_ibox all = job.pixels;
    for (int pass = 0; pass < 2 && has_stencil(&job); pass++) {
        job.commits = pass;
        for (int32_t top = all.y0 & -HB_FILL_SIDE; top < all.y1; top += HB_FILL_SIDE)
            for (int32_t left = all.x0 & -HB_FILL_SIDE; left < all.x1 && !job.status;
                 left += HB_FILL_SIDE)
                stencil_part(&job,
                             &(hb_map_part){HB_FILL_LAYER, left / HB_FILL_SIDE, top / HB_FILL_SIDE,
                                            .part = number},
                             (hb_ibox){left, top, left + HB_FILL_SIDE, top + HB_FILL_SIDE});
    }
    return job.status;
}
