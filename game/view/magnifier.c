// A death, magnified: the pixels that are in both hitboxes.
#include "view/view.h"

#include <string.h>

enum { LENS_PIXELS = 34, LENS_ZOOM = 5, LENS_SIDE = LENS_PIXELS * LENS_ZOOM, LENS_TOP = 30 };
enum { IN_HURT = 1, IN_HIT = 2, IN_BOTH = IN_HURT | IN_HIT };

enum { MOST_MARKED = 48 }; // More than the ship's length.

// Which hitboxes cover each pixel of a square.
typedef struct marks {
    int x, y, side; // In the level.
    uint8_t inside[MOST_MARKED][MOST_MARKED];
} marks;

typedef struct lens {
    marks marks;
    colour picture[LENS_PIXELS][LENS_PIXELS];
} lens;

static void mark_pixels(void *context, const hb_drawn *part)
{
    marks *square = context;
    const uint8_t mark = strcmp(part->role, "hurt") == 0  ? IN_HURT
                         : strcmp(part->role, "hit") == 0 ? IN_HIT
                                                          : 0;
    const hb_shape pixel = hb_box(0, 0, 1, 1);
    for (int y = 0; mark && y < square->side; y++)
        for (int x = 0; x < square->side; x++)
            if (hb_overlap(&part->shape, part->at, &pixel,
                           (hb_vec2){(float)(square->x + x), (float)(square->y + y)}))
                square->inside[y][x] |= mark;
}

static marks mark_square(const stage *run, int x, int y, int side)
{
    marks square = {.x = x, .y = y, .side = side};
    const hb_draw_options options = {.shape = mark_pixels,
                                     .context = &square,
                                     .view_min = {(float)x, (float)y},
                                     .view_max = {(float)(x + side), (float)(y + side)}};
    hb_world_draw(run->world, &options, NULL);
    return square;
}

// Over the whole ship, of which the lens may show only a part.
static int count_shared_pixels(const stage *run)
{
    const hb_vec2 at = to_level(run, run->now.ship.look.at);
    const marks square =
        mark_square(run, (int)at.x - MOST_MARKED / 2, (int)at.y - MOST_MARKED / 2, MOST_MARKED);
    int shared = 0;
    for (int y = 0; y < MOST_MARKED; y++)
        for (int x = 0; x < MOST_MARKED; x++)
            shared += square.inside[y][x] == IN_BOTH;
    return shared;
}

static void fill_lens(lens *glass, const canvas *scene, const stage *run)
{
    const hb_vec2 point = to_screen(run, run->now.death.point);
    const int left = (int)clamp(point.x - LENS_PIXELS / 2.0F, 0, SCREEN_WIDTH - LENS_PIXELS);
    const int top = (int)clamp(point.y - LENS_PIXELS / 2.0F, 0, SCREEN_HEIGHT - LENS_PIXELS);
    glass->marks = mark_square(run, left + run->now.tick, top, LENS_PIXELS);
    for (int y = 0; y < LENS_PIXELS; y++)
        memcpy(glass->picture[y], &scene->pixels[top + y][left], sizeof glass->picture[y]);
}

static bool lens_has(const lens *glass, int x, int y, int mark)
{
    const int column = (int)clamp((float)x / LENS_ZOOM, 0, LENS_PIXELS - 1);
    return glass->marks.inside[(int)clamp((float)y / LENS_ZOOM, 0, LENS_PIXELS - 1)][column] & mark;
}

static bool on_outline(const lens *glass, int x, int y, int mark)
{
    return lens_has(glass, x, y, mark) &&
           !(lens_has(glass, x - 1, y, mark) && lens_has(glass, x + 1, y, mark) &&
             lens_has(glass, x, y - 1, mark) && lens_has(glass, x, y + 1, mark));
}

static colour lens_colour(const lens *glass, int x, int y, bool blink)
{
    if (glass->marks.inside[y / LENS_ZOOM][x / LENS_ZOOM] == IN_BOTH)
        return blink ? WHITE : GOLD;
    if (on_outline(glass, x, y, IN_HURT))
        return GREEN;
    if (on_outline(glass, x, y, IN_HIT))
        return RED;
    const int shade = lens_has(glass, x, y, IN_BOTH) ? 30 : 125;
    const bool on_grid = x % LENS_ZOOM == 0 || y % LENS_ZOOM == 0;
    return mix(glass->picture[y / LENS_ZOOM][x / LENS_ZOOM], INK, shade + 30 * on_grid);
}

int draw_magnifier(canvas *to, const stage *run, const char *prompt)
{
    const death *end = &run->now.death;
    lens glass;
    fill_lens(&glass, to, run);
    const int shared = count_shared_pixels(run);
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
    draw_text(to, middle, y + 22, (text_style){GREY, ALIGN_CENTRE, 1}, "%s", prompt);
    return shared;
}
