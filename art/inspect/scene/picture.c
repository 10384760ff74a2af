// One step of a scene as a picture: every part, the actors' names and paths, and where they
// touched.
#include "base/integer.h"
#include "inspect/draw/canvas.h"
#include "inspect/draw/still.h"
#include "inspect/scene/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COLOUR_CONTACT 0xffffffffU

enum {
    PADDING = 16,
    TEXT_SIZE = 2,
    LINE = ART_GLYPH_HEIGHT * TEXT_SIZE + 4,
    MAP_MARGIN = 96, // How far past the actors a map is shown.
    MOST_NAMES = 200,
};

typedef struct scene_picture {
    const art_scene *scene;
    hb_pixel_box actors, map;
    const char *roles[2 * HB_MAX_ROLES + 1]; // The table's, the map's, and a fill's.
    art_colour colours[2 * HB_MAX_ROLES + 1];
    int role_count;
    art_image canvas;
    art_view view;
} scene_picture;

// `role_count` if it has not been met.
static int find_role(const scene_picture *picture, const char *role)
{
    int number = 0;
    while (number < picture->role_count && strcmp(picture->roles[number], role) != 0)
        number++;
    return number;
}

static void measure_part(void *context, const hb_drawn *part)
{
    scene_picture *picture = context;
    hb_pixel_box *extent = part->actor == HB_MAP_ACTOR ? &picture->map : &picture->actors;
    *extent = art_box_union(*extent, art_shape_extent(&part->shape, part->at));
    if (find_role(picture, part->role) == picture->role_count)
        picture->roles[picture->role_count++] = part->role;
}

static void draw_part(void *context, const hb_drawn *part)
{
    const scene_picture *picture = context;
    art_draw_shape(&picture->canvas, picture->view, &part->shape, part->at,
                   picture->colours[find_role(picture, part->role)]);
}

// The part of an actor's sweep that is in the picture, which need not hold its start.
static void draw_path(const scene_picture *picture, hb_vec2 from, hb_vec2 to)
{
    const art_view view = picture->view;
    const double x = view.left + to.x * view.scale, y = view.top + to.y * view.scale;
    const double dx = ((double)from.x - to.x) * view.scale,
                 dy = ((double)from.y - to.y) * view.scale;
    const double length = fmax(fabs(dx), fabs(dy));
    const double shown = fmin(length, picture->canvas.width + picture->canvas.height);
    if (length > 0)
        art_draw_line(&picture->canvas, (int)x, (int)y, (int)(x + dx * shown / length),
                      (int)(y + dy * shown / length), ART_FAINT_INK);
}

static void draw_actors(const scene_picture *picture)
{
    const art_scene *scene = picture->scene;
    const art_view view = picture->view;
    const char *name;
    const json_t *handle;
    json_object_foreach (scene_names(scene, "actors"), name, handle) {
        hb_vec2 at;
        if (hb_actor_point(scene->world, (hb_actor)json_integer_value(handle), NULL, &at, NULL))
            continue;
        const scene_path path = scene->paths[HB_ACTOR_SLOT(json_integer_value(handle))];
        if (path.swept_until == scene->step + 1)
            draw_path(picture, path.from, at);
        art_draw_cross(&picture->canvas, view, at, ART_FAINT_INK);
        art_draw_text(&picture->canvas, (int)(view.left + at.x * view.scale) + 5,
                      (int)(view.top + at.y * view.scale) + 5, TEXT_SIZE, name, ART_INK);
    }
}

// A diagonal cross, to tell it from an origin.
static void draw_contact(const scene_picture *picture, hb_vec2 point)
{
    const int x = (int)(picture->view.left + point.x * picture->view.scale);
    const int y = (int)(picture->view.top + point.y * picture->view.scale);
    for (int i = 0; i < 2; i++) {
        art_draw_line(&picture->canvas, x - 5 + i, y - 5, x + 5 + i, y + 5, COLOUR_CONTACT);
        art_draw_line(&picture->canvas, x - 5 + i, y + 5, x + 5 + i, y - 5, COLOUR_CONTACT);
    }
}

// Returns the width that it takes. With no canvas it only measures.
static int draw_heading(const scene_picture *picture, const char *title)
{
    int x = PADDING;
    for (int i = -1; i < picture->role_count; i++) {
        const char *text = i < 0 ? title : picture->roles[i];
        if (picture->canvas.rgba)
            art_draw_text(&picture->canvas, x, PADDING, TEXT_SIZE, text,
                          i < 0 ? ART_INK : picture->colours[i] | 0xff);
        x += art_text_width(text, TEXT_SIZE) + PADDING;
    }
    return x;
}

static hb_pixel_box shown_extent(const scene_picture *picture, const hb_events *events)
{
    hb_pixel_box near = picture->actors;
    const hb_shape dot = hb_point(0, 0);
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].type != HB_END)
            near = art_box_union(near, art_shape_extent(&dot, events->items[i].point));
    if (art_box_is_empty(near))
        return picture->map;
    const hb_pixel_box around = {near.x0 - MAP_MARGIN, near.y0 - MAP_MARGIN, near.x1 + MAP_MARGIN,
                                 near.y1 + MAP_MARGIN};
    return art_box_union(near, art_box_common(around, picture->map));
}

hb_status art_draw_scene(const art_scene *scene, const hb_events *events, int scale, art_image *out,
                         hb_error *error)
{
    scene_picture picture = {.scene = scene};
    hb_draw_options drawing = {.shape = measure_part, .context = &picture};
    hb_status status = hb_world_draw(scene->world, &drawing, error);
    if (status)
        return status;
    art_colour_roles(picture.roles, picture.role_count, picture.colours);
    char title[32];
    snprintf(title, sizeof title, "step %zu", scene->step);
    const hb_pixel_box extent = shown_extent(&picture, events);
    const int columns = extent.x1 - extent.x0, rows = extent.y1 - extent.y0;
    const double zoom = scale ? scale : art_choose_scale(hb_max(columns, rows), 900);
    const int top = 2 * PADDING + LINE;
    const int64_t width = (int64_t)ceil(columns * zoom) + 3 * PADDING;
    status =
        art_canvas_create(hb_max64(width, draw_heading(&picture, title)),
                          top + (int64_t)ceil(rows * zoom) + 2 * PADDING, &picture.canvas, error);
    if (status)
        return status;

    picture.view = (art_view){PADDING - extent.x0 * zoom, top - extent.y0 * zoom, zoom};
    drawing.shape = draw_part;
    status = hb_world_draw(scene->world, &drawing, error);
    if (json_object_size(scene_names(scene, "actors")) <= MOST_NAMES)
        draw_actors(&picture);
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].type != HB_END)
            draw_contact(&picture, events->items[i].point);
    art_fill(&picture.canvas, (hb_pixel_box){0, 0, picture.canvas.width, top - PADDING / 2},
             ART_BACKGROUND);
    draw_heading(&picture, title);
    *out = picture.canvas;
    return status;
}
