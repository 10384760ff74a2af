// The mesh in grey, with the rig over it in a colour for each zone.
#include "base/integer.h"
#include "compile/rig/fit.h"
#include "inspect/draw/canvas.h"
#include "inspect/rig/review.h"

#include <math.h>
#include <stdlib.h>

enum { MARGIN = 12, LINE = 2 * ART_GLYPH_HEIGHT + 6 };

typedef struct panel {
    art_sight sight;
    const char *role; // NULL: all.
    art_mesh_hit *mesh;
    hb_stage_hit *rig;
    art_colour colours[HB_MAX_RIG_PARTS]; // Of each zone.
} panel;

// Each zone that `hitbox rig` can guess has the same colour in every picture. Any others take the
// colours that are left, and then repeat them.
static art_colour zone_colour(const hb_rig *rig, int zone)
{
    static const art_colour colours[] = {0xff4f5e00, 0xffa63d00, 0xf2e15000, 0x5fd96b00,
                                         0x3fd0e000, 0x5c8dff00, 0xc678ff00, 0xff80c000};
    art_colour spare[HB_COUNT_OF(colours)];
    int spare_count = 0, others_before = zone;
    for (size_t i = 0; i < HB_COUNT_OF(colours) && art_guessed_zones[i]; i++) {
        const int number = hb_rig_find_zone(rig, art_guessed_zones[i]);
        if (number == zone)
            return colours[i];
        if (number < 0)
            spare[spare_count++] = colours[i];
        else
            others_before -= number < zone;
    }
    return spare_count ? spare[others_before % spare_count] : 0xffffff00;
}

static art_colour mesh_colour(const art_model *model, int triangle, hb_vec3 forward)
{
    const int *corners = model->triangles[triangle];
    const hb_vec3 a = model->vertices[corners[0]];
    const hb_vec3 normal = hb_vec3_cross(hb_vec3_sub(model->vertices[corners[1]], a),
                                         hb_vec3_sub(model->vertices[corners[2]], a));
    const float facing = fabsf(hb_vec3_dot(hb_vec3_unit(normal, forward), forward));
    return (art_colour)(90 + 140 * hb_real_min(facing, 1)) * 0x01010100U | 0xff;
}

static bool is_on_an_edge(const panel *seen, int x, int y)
{
    const int side = seen->sight.side;
    const hb_stage_hit *hit = &seen->rig[y * side + x];
    const hb_stage_hit *around[] = {hit - (x > 0), hit + (x < side - 1), hit - (y > 0) * side,
                                    hit + (y < side - 1) * side};
    for (size_t i = 0; i < HB_COUNT_OF(around); i++)
        if (around[i]->part < 0 ||
            (around[i]->part != hit->part && around[i]->distance >= hit->distance))
            return true;
    return false;
}

static void draw_panel(const art_image *canvas, int left, int top, const art_model *model,
                       const panel *seen)
{
    const art_sight *sight = &seen->sight;
    for (int y = 0; y < sight->side; y++) {
        for (int x = 0; x < sight->side; x++) {
            const hb_pixel_box pixel = {left + x, top + y, left + x + 1, top + y + 1};
            const int triangle = seen->mesh[y * sight->side + x].triangle;
            const hb_stage_hit *hit = &seen->rig[y * sight->side + x];
            if (triangle >= 0)
                art_fill(canvas, pixel, mesh_colour(model, triangle, sight->forward));
            if (hit->part >= 0)
                art_fill(canvas, pixel,
                         seen->colours[hit->zone] | (is_on_an_edge(seen, x, y) ? 0xff : 0x58));
        }
    }
}

static void draw_legend(const art_image *canvas, int left, const hb_rig_desc *rig,
                        const panel *seen)
{
    for (int i = 0; i < rig->zone_count; i++)
        art_draw_text(canvas, left, MARGIN + (i + 2) * LINE, 2, rig->zones[i],
                      seen->colours[i] | 0xff);
}

static hb_status draw_panels(const art_image *canvas, const art_puppet *puppet, panel *seen,
                             hb_error *error)
{
    static const struct {
        const char *name;
        hb_vec3 forward;
    } views[] = {{"front, from +z", {0, 0, -1}}, {"side, from +x", {-1, 0, 0}}};
    const int side = seen->sight.side;
    // Seeing a cube gives both views the same scale.
    const hb_vec3 size = hb_vec3_sub(puppet->high, puppet->low);
    hb_vec3 low = puppet->low, high = puppet->high;
    art_bounds_include(&low, &high, hb_vec3_mix(low, high, 0.5F),
                       fmaxf(size.x, fmaxf(size.y, size.z)) / 2);
    for (int i = 0; i < 2; i++) {
        seen->sight = art_sight_of(low, high, views[i].forward, side);
        art_sight_mesh(&seen->sight, puppet->model, seen->mesh);
        const hb_status status = art_sight_rig(
            &seen->sight, puppet, &(hb_stage_query){.role = seen->role}, seen->rig, error);
        if (status)
            return status;
        const int left = MARGIN + i * (side + MARGIN);
        art_draw_text(canvas, left, MARGIN + LINE, 2, views[i].name, ART_FAINT_INK);
        draw_panel(canvas, left, MARGIN + 2 * LINE, puppet->model, seen);
    }
    return HB_OK;
}

hb_status art_save_rig_picture(const art_puppet *puppet, const char *role, const char *caption,
                               int side, const char *path, const art_context *context,
                               hb_error *error)
{
    const hb_rig_desc *rig = hb_rig_describe(puppet->rig);
    const int legend_left = 3 * MARGIN + 2 * side;
    int legend_width = 0;
    for (int i = 0; i < rig->zone_count; i++)
        legend_width = hb_max(legend_width, art_text_width(rig->zones[i], 2));
    const size_t pixels = (size_t)side * (size_t)side;
    panel seen = {.sight.side = side,
                  .role = role,
                  .mesh = calloc(pixels, sizeof *seen.mesh),
                  .rig = calloc(pixels, sizeof *seen.rig)};
    for (int i = 0; i < rig->zone_count; i++)
        seen.colours[i] = zone_colour(puppet->rig, i);
    art_image canvas = {0};
    hb_status status = seen.mesh && seen.rig ? HB_OK : art_no_memory(error);
    if (!status)
        status = art_canvas_create(legend_left + legend_width + MARGIN,
                                   2 * MARGIN + 2 * LINE + hb_max(side, rig->zone_count * LINE),
                                   &canvas, error);
    if (!status)
        status = draw_panels(&canvas, puppet, &seen, error);
    if (!status) {
        art_draw_text(&canvas, MARGIN, MARGIN, 2, caption, ART_INK);
        draw_legend(&canvas, legend_left, rig, &seen);
        status = art_save_png(&canvas, path, context, error);
    }
    art_canvas_free(&canvas);
    free(seen.mesh);
    free(seen.rig);
    return status;
}
