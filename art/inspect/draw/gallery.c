// The sheet is planned whole before any of it is drawn, so that its scale can be chosen to fit.
#include "inspect/draw/gallery.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MARGIN = 16,
    GAP = 8, // Between frames. Groups have a margin between them.
    SWATCH = 8,
    TEXT_SIZE = 2,
    LINE = (ART_GLYPH_HEIGHT + 1) * TEXT_SIZE,
    LEAST_WIDTH = 1300,
    MOST_ROLES = 4 * HB_MAX_ROLES, // Kinds that make no table may have more between them.
    // A scale that is ours to choose magnifies only a sheet below the first size, and shrinks one
    // above the second.
    ROOMY_PIXELS = 1 << 23,
    CROWDED_PIXELS = 1 << 25,
};

// A clip's frames, or a kind's. They share one extent, so that motion between them shows.
typedef struct group {
    const art_baked *kind;
    const char *title;
    int *frames, frame_count;
    hb_pixel_box extent;
    int64_t x, y, cell_width, cell_height, columns; // On the sheet.
} group;

typedef struct sheet {
    const hb_show_options *options;
    group *groups;
    int group_count;
    const char *roles[MOST_ROLES];
    art_colour colours[MOST_ROLES];
    bool role_is_shown[MOST_ROLES];
    int role_count;
    double scale;
    int64_t width, height;
    art_arena arena;
} sheet;

// Choosing the frames

static int role_number(const sheet *plan, const char *role)
{
    int number = 0;
    while (number < plan->role_count && strcmp(plan->roles[number], role) != 0)
        number++;
    return number;
}

static bool is_shown(const sheet *plan, const hb_part *part)
{
    return !plan->options->role || strcmp(part->role, plan->options->role) == 0;
}

// These return false when memory runs out.
static bool add_group(sheet *plan, group *added, const char *clip)
{
    if (!added->frame_count)
        return true;
    for (int i = 0; i < added->frame_count; i++) {
        art_still still = art_still_of(added->kind, added->frames[i]);
        const hb_frame frame = still.frame;
        still.frame.part_count = 0;
        added->extent = art_box_union(added->extent, art_still_extent(&still));
        for (const hb_part *part = frame.parts; part && part < frame.parts + frame.part_count;
             part++) {
            const int role = role_number(plan, part->role);
            if (role == plan->role_count && role < MOST_ROLES)
                plan->roles[plan->role_count++] = part->role;
            if (!is_shown(plan, part))
                continue;
            plan->role_is_shown[role % MOST_ROLES] = true;
            added->extent =
                art_box_union(added->extent, art_shape_extent(&part->shape, (hb_vec2){0, 0}));
        }
    }
    added->title = art_format(&plan->arena, "%s%s%s", added->kind->baked->name, clip ? ": " : "",
                              clip ? clip : "");
    group *slot = added->title ? ART_APPEND(&plan->arena, plan->groups, plan->group_count) : NULL;
    if (slot)
        *slot = *added;
    return slot != NULL;
}

static bool add_frame(sheet *plan, group *to, int frame)
{
    int *slot = ART_APPEND(&plan->arena, to->frames, to->frame_count);
    if (slot)
        *slot = frame;
    return slot != NULL;
}

// A frame is drawn once in each of its clips, unless that would multiply the sheet.
static bool repeats_frames(const hb_kind *kind)
{
    int64_t most = 0;
    for (int i = 0; i < kind->clip_count; i++)
        most += hb_min(kind->clips[i].frame_count, kind->frame_count);
    return most <= 4 * (int64_t)kind->frame_count + 64;
}

static bool add_kind(sheet *plan, const art_baked *art)
{
    const hb_show_options *options = plan->options;
    const hb_kind *kind = art->baked;
    int *last_clip = art_allocate(&plan->arena, (size_t)kind->frame_count, sizeof *last_clip);
    const bool repeats = repeats_frames(kind) && (options->clip || !options->one_frame);
    bool done = last_clip != NULL;
    for (int c = 0; done && c < kind->clip_count; c++) {
        const hb_clip *clip = &kind->clips[c];
        if (options->clip && strcmp(clip->name, options->clip) != 0)
            continue;
        group own = {.kind = art};
        for (int i = 0; done && i < clip->frame_count; i++) {
            const int frame = clip->frames[i];
            if ((options->one_frame && options->frame != (options->clip ? i : frame)) ||
                (repeats ? last_clip[frame] == c + 1 : last_clip[frame] != 0))
                continue;
            last_clip[frame] = c + 1;
            done = add_frame(plan, &own, frame);
        }
        done = done && add_group(plan, &own, clip->name);
    }
    group rest = {.kind = art};
    for (int i = 0; done && !options->clip && i < kind->frame_count; i++)
        if (!last_clip[i] && (!options->one_frame || options->frame == i))
            done = add_frame(plan, &rest, i);
    return done && add_group(plan, &rest, kind->clip_count ? "(in no clip)" : NULL);
}

static hb_status nothing_to_show(const char *kind, const hb_show_options *options, hb_error *error)
{
    art_buffer text = {0};
    art_print(&text, "there is no kind");
    if (kind)
        art_print(&text, " \"%s\"", kind);
    if (options->one_frame)
        art_print(&text, " with a frame %d", options->frame);
    if (options->clip)
        art_print(&text, " %s a clip \"%s\"; `hitbox info` lists them",
                  options->one_frame ? "in" : "with", options->clip);
    const hb_status status =
        text.failed ? art_no_memory(error) : hb_fail(error, HB_ERR_ARGUMENT, "%s", text.data);
    art_buffer_free(&text);
    return status;
}

// Laying them out

// Gives where the legend ends. With no canvas it only measures.
static hb_ivec draw_legend(const sheet *plan, const art_image *canvas, int64_t row_width)
{
    hb_ivec end = {0, 0};
    for (int i = 0, x = MARGIN, y = MARGIN; i < plan->role_count; i++) {
        const int width = LINE + art_text_width(plan->roles[i], TEXT_SIZE) + MARGIN;
        if (!plan->role_is_shown[i])
            continue;
        if (x > MARGIN && x + width > row_width) {
            x = MARGIN;
            y += LINE;
        }
        if (canvas) {
            art_fill(canvas, (hb_pixel_box){x, y + 1, x + 13, y + 14}, plan->colours[i] | 0xff);
            art_draw_text(canvas, x + LINE, y, TEXT_SIZE, plan->roles[i], plan->colours[i] | 0xff);
        }
        x += width;
        end = (hb_ivec){hb_max(end.x, x), y + LINE};
    }
    return end;
}

// Groups go left to right, in rows. One too long for a row wraps within itself.
static void lay_out(sheet *plan, double scale)
{
    double area = 0;
    for (group *own = plan->groups; own < plan->groups + plan->group_count; own++) {
        const int digits = snprintf(NULL, 0, "%d", own->kind->baked->frame_count - 1);
        own->cell_width = GAP + hb_max64((int64_t)ceil((own->extent.x1 - own->extent.x0) * scale),
                                         digits * ART_GLYPH_WIDTH * TEXT_SIZE);
        own->cell_height = GAP + LINE + (int64_t)ceil((own->extent.y1 - own->extent.y0) * scale);
        area += (double)own->cell_width * (double)(own->cell_height + LINE) * own->frame_count;
    }
    const int64_t row_width = hb_max64((int64_t)(1.3 * sqrt(area)), LEAST_WIDTH);
    const hb_ivec legend = draw_legend(plan, NULL, LEAST_WIDTH);
    plan->scale = scale;
    plan->width = legend.x;
    plan->height = legend.y + MARGIN;
    int64_t x = MARGIN, y = plan->height;
    for (group *own = plan->groups; own < plan->groups + plan->group_count; own++) {
        own->columns = hb_max64(hb_min64(row_width / own->cell_width, own->frame_count), 1);
        const int64_t rows = (own->frame_count + own->columns - 1) / own->columns;
        const int64_t width = MARGIN + hb_max64(own->columns * own->cell_width,
                                                art_text_width(own->title, TEXT_SIZE));
        if (x > MARGIN && x + width > row_width) {
            x = MARGIN;
            y = plan->height;
        }
        own->x = x;
        own->y = y;
        x += width;
        plan->width = hb_max64(plan->width, x);
        plan->height = hb_max64(plan->height, y + LINE + rows * own->cell_height + GAP);
    }
}

static bool is_larger(const sheet *plan, double pixels)
{
    return (double)plan->width * (double)plan->height > pixels;
}

// Suits the typical group, so that one backdrop does not leave every sprite tiny.
static void choose_scale(sheet *plan)
{
    double roots = 0;
    int64_t frames = 0;
    for (const group *own = plan->groups; own < plan->groups + plan->group_count; own++) {
        roots += sqrt(hb_max(own->extent.x1 - own->extent.x0, own->extent.y1 - own->extent.y0));
        frames += own->frame_count;
    }
    const double mean = roots / plan->group_count;
    const int side = (int)(mean * mean + 0.5);
    lay_out(plan, art_choose_scale(side, frames > 64 ? 128 : 288));
    while (plan->scale > 1 && is_larger(plan, ROOMY_PIXELS))
        lay_out(plan, plan->scale - 1);
    while (plan->scale > 1.0 / 64 && is_larger(plan, CROWDED_PIXELS))
        lay_out(plan, plan->scale / 2);
}

// Drawing

static void draw_frame(const sheet *plan, const art_image *canvas, art_view view,
                       const art_still *still)
{
    art_draw_checks(canvas, view, art_still_picture(still));
    art_draw_image(canvas, view, &still->image, still->x, still->y);
    // The body is the largest, and goes underneath. What hits matters most, and goes on top.
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < still->frame.part_count; i++) {
            const hb_part *part = &still->frame.parts[i];
            const int own = !strcmp(part->role, ART_BODY_ROLE) ? 0
                            : strcmp(part->role, "hit")        ? 1
                                                               : 2;
            if (own == pass && is_shown(plan, part))
                art_draw_shape(canvas, view, &part->shape, (hb_vec2){0, 0},
                               plan->colours[role_number(plan, part->role) % MOST_ROLES]);
        }
    }
    art_draw_cross(canvas, view, (hb_vec2){0, 0}, ART_INK);
}

// Which roles a frame has, as far as there is room, since a small part is easily missed.
static void draw_swatches(const sheet *plan, const art_image *canvas, const hb_frame *frame, int x,
                          int y, int right)
{
    bool present[MOST_ROLES] = {false};
    for (int i = 0; i < frame->part_count; i++)
        present[role_number(plan, frame->parts[i].role) % MOST_ROLES] = true;
    for (int role = 0; role < plan->role_count && x + SWATCH <= right; role++) {
        if (!present[role] || !plan->role_is_shown[role])
            continue;
        art_fill(canvas, (hb_pixel_box){x, y + 3, x + SWATCH, y + 3 + SWATCH},
                 plan->colours[role] | 0xff);
        x += SWATCH + 3;
    }
}

static void draw_group(const sheet *plan, const art_image *canvas, const group *own)
{
    art_draw_text(canvas, (int)own->x, (int)own->y, TEXT_SIZE, own->title, ART_INK);
    for (int i = 0; i < own->frame_count; i++) {
        const int x = (int)(own->x + i % own->columns * own->cell_width);
        const int y = (int)(own->y + LINE + i / own->columns * own->cell_height);
        char number[16] = "";
        if (own->kind->baked->frame_count > 1)
            snprintf(number, sizeof number, "%d", own->frames[i]);
        const art_still still = art_still_of(own->kind, own->frames[i]);
        art_draw_text(canvas, x, y, TEXT_SIZE, number, ART_FAINT_INK);
        draw_swatches(plan, canvas, &still.frame, x + art_text_width(number, TEXT_SIZE) + 2, y,
                      x + (int)own->cell_width - GAP);
        draw_frame(plan, canvas,
                   (art_view){x - own->extent.x0 * plan->scale,
                              y + LINE - own->extent.y0 * plan->scale, plan->scale},
                   &still);
    }
}

static hb_status draw_sheet(sheet *plan, art_image *out, hb_error *error)
{
    const hb_show_options *options = plan->options;
    if (options->role && role_number(plan, options->role) == plan->role_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "no part of those frames has the role \"%s\"",
                       options->role);
    art_colour_roles(plan->roles, plan->role_count, plan->colours);
    if (options->scale)
        lay_out(plan, options->scale);
    else
        choose_scale(plan);
    if (is_larger(plan, ART_MAX_CANVAS_PIXELS))
        return hb_fail(error, HB_ERR_LIMIT,
                       "the picture would be %.0fx%.0f, past its limit; choose less with --kind, "
                       "--clip or --frame%s",
                       (double)plan->width, (double)plan->height,
                       options->scale ? ", or leave --scale out" : "");
    const hb_status status = art_canvas_create(plan->width, plan->height, out, error);
    if (status)
        return status;
    draw_legend(plan, out, LEAST_WIDTH);
    for (int i = 0; i < plan->group_count; i++)
        draw_group(plan, out, &plan->groups[i]);
    return HB_OK;
}

hb_status art_draw_gallery(const art_baked *kinds, int count, const char *only_kind,
                           const hb_show_options *options, art_image *out, hb_error *error)
{
    *out = (art_image){0};
    sheet plan = {.options = options};
    bool done = true;
    for (int i = 0; done && i < count; i++)
        done = add_kind(&plan, &kinds[i]);
    const hb_status status = !done              ? art_no_memory(error)
                             : plan.group_count ? draw_sheet(&plan, out, error)
                                                : nothing_to_show(only_kind, options, error);
    art_arena_free(&plan.arena);
    return status;
}
