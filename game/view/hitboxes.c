// Showing hitboxes. All of it comes from hb_world_draw, so it is what the world really tests.
#include "view/view.h"

#include <string.h>

enum { LENS_PIXELS = 34, LENS_ZOOM = 5, LENS_SIDE = LENS_PIXELS * LENS_ZOOM, LENS_TOP = 30 };
enum { IN_HURT = 1, IN_HIT = 2, IN_BOTH = IN_HURT | IN_HIT };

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

static bool covers_pixel(const hb_drawn *part, int x, int y)
{
    const hb_shape pixel = hb_box(0, 0, 1, 1);
    return hb_overlap(&part->shape, part->at, &pixel, (hb_vec2){(float)x, (float)y});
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

typedef struct lens {
    int x, y; // Its top-left pixel, in the level.
    colour picture[LENS_PIXELS][LENS_PIXELS];
    uint8_t inside[LENS_PIXELS][LENS_PIXELS];
} lens;

static void mark_pixels(void *context, const hb_drawn *part)
{
    lens *glass = context;
    const uint8_t mark = strcmp(part->role, "hurt") == 0  ? IN_HURT
                         : strcmp(part->role, "hit") == 0 ? IN_HIT
                                                          : 0;
    for (int y = 0; mark && y < LENS_PIXELS; y++)
        for (int x = 0; x < LENS_PIXELS; x++)
            if (covers_pixel(part, glass->x + x, glass->y + y))
                glass->inside[y][x] |= mark;
}

// Returns how many pixels are in both hitboxes.
static int fill_lens(lens *glass, const canvas *scene, const stage *run)
{
    const hb_vec2 point = to_screen(run, run->now.death.point);
    const int left = (int)clamp(point.x - LENS_PIXELS / 2.0F, 0, SCREEN_WIDTH - LENS_PIXELS);
    const int top = (int)clamp(point.y - LENS_PIXELS / 2.0F, 0, SCREEN_HEIGHT - LENS_PIXELS);
    *glass = (lens){.x = left + run->now.tick, .y = top};
    const hb_vec2 corner = {(float)glass->x, (float)glass->y};
    const hb_draw_options options = {.shape = mark_pixels,
                                     .context = glass,
                                     .view_min = corner,
                                     .view_max =
                                         vec_add(corner, (hb_vec2){LENS_PIXELS, LENS_PIXELS})};
    hb_world_draw(run->world, &options, NULL);
    int shared = 0;
    for (int y = 0; y < LENS_PIXELS; y++) {
        for (int x = 0; x < LENS_PIXELS; x++) {
            glass->picture[y][x] = scene->pixels[top + y][left + x];
            shared += glass->inside[y][x] == IN_BOTH;
        }
    }
    return shared;
}

static bool lens_has(const lens *glass, int x, int y, int mark)
{
    const int column = (int)clamp((float)x / LENS_ZOOM, 0, LENS_PIXELS - 1);
    return glass->inside[(int)clamp((float)y / LENS_ZOOM, 0, LENS_PIXELS - 1)][column] & mark;
}

static bool on_outline(const lens *glass, int x, int y, int mark)
{
    return lens_has(glass, x, y, mark) &&
           !(lens_has(glass, x - 1, y, mark) && lens_has(glass, x + 1, y, mark) &&
             lens_has(glass, x, y - 1, mark) && lens_has(glass, x, y + 1, mark));
}

static colour lens_colour(const lens *glass, int x, int y, bool blink)
{
    if (glass->inside[y / LENS_ZOOM][x / LENS_ZOOM] == IN_BOTH)
        return blink ? WHITE : GOLD;
    if (on_outline(glass, x, y, IN_HURT))
        return GREEN;
    if (on_outline(glass, x, y, IN_HIT))
        return RED;
    const int shade = lens_has(glass, x, y, IN_BOTH) ? 30 : 125;
    const bool on_grid = x % LENS_ZOOM == 0 || y % LENS_ZOOM == 0;
    return mix(glass->picture[y / LENS_ZOOM][x / LENS_ZOOM], INK, shade + 30 * on_grid);
}

void draw_magnifier(canvas *to, const stage *run)
{
    const death *end = &run->now.death;
    lens glass;
    const int shared = fill_lens(&glass, to, run);
    const hb_vec2 point = to_screen(run, end->point);
    const bool on_right = point.x < SCREEN_WIDTH / 2.0F;
    const int left = on_right ? SCREEN_WIDTH - LENS_SIDE - 36 : 36, middle = left + LENS_SIDE / 2;
    const float near_side = (float)(on_right ? left - 4 : left + LENS_SIDE + 4);

    fill_box(to, whole_screen, INK, 70);
    draw_ring(to, point, 20, WHITE, OPAQUE);
    draw_line(to, vec_add(point, (hb_vec2){0, -20}), (hb_vec2){near_side, LENS_TOP - 4}, WHITE,
              110);
    draw_line(to, vec_add(point, (hb_vec2){0, 20}), (hb_vec2){near_side, LENS_TOP + LENS_SIDE + 38},
              WHITE, 110);
    draw_panel(
        to, (hb_pixel_box){left - 3, LENS_TOP - 3, left + LENS_SIDE + 3, LENS_TOP + LENS_SIDE + 38},
        WHITE);
    for (int y = 0; y < LENS_SIDE; y++)
        for (int x = 0; x < LENS_SIDE; x++)
            plot(to, left + x, LENS_TOP + y, lens_colour(&glass, x, y, end->freeze / 12 % 2),
                 OPAQUE);

    const int y = LENS_TOP + LENS_SIDE + 5;
    draw_text(to, middle, y, (text_style){GOLD, ALIGN_CENTRE, 1}, "HITBOXES MEET ON %d PIXEL%s",
              shared, shared == 1 ? "" : "S");
    draw_text(to, middle, y + 11, (text_style){end->phantom ? PINK : GREEN, ALIGN_CENTRE, 1}, "%s",
              end->phantom ? "THE PICTURES DID NOT TOUCH!" : "THE PICTURES TOUCHED");
    draw_text(to, middle, y + 22, (text_style){GREY, ALIGN_CENTRE, 1}, "R: REWIND   M: COMPARE");
}
