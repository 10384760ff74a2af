// Showing hitboxes. All of it comes from hb_world_draw, so it is what the world really tests.
#include "view/view.h"

#include <string.h>

typedef struct pen {
    canvas *to;
    hb_vec2 camera;
    int fill; // How strongly the inside of a shape is coloured.
} pen;

static colour role_colour(const char *role)
{
    static const struct {
        const char *role;
        colour ink;
    } colours[] = {{"hurt", GREEN}, {"hit", RED},    {"target", GOLD}, {"armour", WHITE},
                   {"shot", WHITE}, {"graze", CYAN}, {"prize", CYAN}};
    for (int i = 0; i < COUNT_OF(colours); i++)
        if (strcmp(role, colours[i].role) == 0)
            return colours[i].ink;
    return GREY;
}

// A line between pixels cannot be drawn at this size. So a mask, box or point is shown by the
// pixels that it covers, with those on its edge brighter.
static bool is_drawn_as_pixels(const hb_drawn *part)
{
    return part->shape.type == HB_SHAPE_MASK || part->shape.type == HB_SHAPE_BOX ||
           part->shape.type == HB_SHAPE_POINT;
}

static void draw_pixels(void *context, const hb_drawn *part)
{
    const pen *tool = context;
    hb_vec2 min, max;
    if (!is_drawn_as_pixels(part) || !hb_shape_bounds(&part->shape, &min, &max))
        return;
    const bool is_mask = part->shape.type == HB_SHAPE_MASK, is_rock = part->actor == HB_MAP_ACTOR;
    const colour ink = role_colour(part->role);
    const hb_pixel_box box = {round_down(part->at.x + min.x), round_down(part->at.y + min.y),
                              -round_down(-part->at.x - max.x), -round_down(-part->at.y - max.y)};
    const hb_vec2 corner = vec_add(part->at, part->shape.points[0]);
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            bool edge = x == box.x0 || y == box.y0 || x == box.x1 - 1 || y == box.y1 - 1;
            if (is_mask) {
                const hb_mask *mask = part->shape.mask;
                const int u = x - (int)corner.x, v = y - (int)corner.y;
                if (!hb_mask_get(mask, u, v))
                    continue;
                edge = !hb_mask_get(mask, u - 1, v) || !hb_mask_get(mask, u + 1, v) ||
                       !hb_mask_get(mask, u, v - 1) || !hb_mask_get(mask, u, v + 1);
            }
            plot(tool->to, x - (int)tool->camera.x, y - (int)tool->camera.y, ink,
                 is_rock ? edge * 110
                 : edge  ? OPAQUE
                         : tool->fill);
        }
    }
}

static void draw_edge(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 end)
{
    const pen *tool = context;
    if (!is_drawn_as_pixels(part))
        draw_line(tool->to, vec_sub(from, tool->camera), vec_sub(end, tool->camera),
                  role_colour(part->role), part->actor == HB_MAP_ACTOR ? 110 : OPAQUE);
}

static void draw_if_hurt(void *context, const hb_drawn *part)
{
    if (strcmp(part->role, "hurt") == 0)
        draw_pixels(context, part);
}

void draw_hitboxes(canvas *to, const hb_world *world, hb_vec2 camera)
{
    hb_draw_options options = {
        .shape = draw_pixels,
        .line = draw_edge,
        .context = &(pen){to, camera, 40},
        .view_min = vec_add(camera, (hb_vec2){(float)to->clip.x0, (float)to->clip.y0}),
        .view_max = vec_add(camera, (hb_vec2){(float)to->clip.x1, (float)to->clip.y1})};
    hb_world_draw(world, &options, NULL);
    // Bullets come last, and would bury the one shape that the player is looking for.
    options.shape = draw_if_hurt;
    options.line = NULL;
    hb_world_draw(world, &options, NULL);
}

void draw_hurt_shape(canvas *to, const stage *run)
{
    const hb_vec2 at = to_level(run, run->now.ship.look.at);
    const hb_draw_options options = {.shape = draw_if_hurt,
                                     .context = &(pen){to, to_level(run, (hb_vec2){0, 0}), 150},
                                     .view_min = at,
                                     .view_max = vec_add(at, (hb_vec2){1, 1})};
    hb_world_draw(run->world, &options, NULL);
}

void draw_legend(canvas *to)
{
    static const char *const entries[][2] = {{"hurt", "YOU"},           {"hit", "DEADLY"},
                                             {"graze", "GRAZE, GEMS"},  {"target", "TARGET"},
                                             {"shot", "SHOTS, ARMOUR"}, {"solid", "ROCK"}};
    enum { TOP = SCREEN_HEIGHT - 22 };
    fill_box(to, (hb_pixel_box){0, TOP, SCREEN_WIDTH, TOP + 11}, INK, 200);
    for (int i = 0, x = 4; i < COUNT_OF(entries); i++) {
        const colour ink = role_colour(entries[i][0]);
        fill_box(to, (hb_pixel_box){x, TOP + 3, x + 5, TOP + 8}, ink, OPAQUE);
        draw_text(to, x + 8, TOP + 2, (text_style){.ink = ink}, "%s", entries[i][1]);
        x += 22 + GLYPH_WIDTH * (int)strlen(entries[i][1]);
    }
}
