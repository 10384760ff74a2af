// From an export's regions to kinds: one for each sprite, or for each of its split layers.
#include "import/aseprite/export.h"

#include "base/integer.h"
#include "import/aseprite/aseprite.h"
#include "import/data.h"

#include <stdlib.h>
#include <string.h>

// Inner padding is inside "frame" alone, and is the same on every side of every region.
static void remove_padding(const ase_export *sheet)
{
    atlas_region *regions = sheet->atlas->regions, *end = regions + sheet->atlas->region_count;
    int both_sides = HB_MAX_EXTENT;
    for (const atlas_region *at = regions; at < end; at++)
        both_sides =
            hb_min(both_sides, hb_min(at->width - at->kept_width, at->height - at->kept_height));
    const int padding = hb_max(both_sides, 0) / 2;
    bool warned = false;
    for (atlas_region *at = regions; at < end; at++) {
        at->x += padding;
        at->y += padding;
        at->width -= 2 * padding;
        at->height -= 2 * padding;
        if (warned || (at->width == at->kept_width && at->height == at->kept_height))
            continue;
        export_warn(
            sheet,
            "frame %d, \"%.80s\", takes %dx%d of the sheet but was trimmed to %dx%d, so its "
            "pixels may be wrong; export it again, without merging duplicates",
            (int)(at - regions), at->name, at->width, at->height, at->kept_width, at->kept_height);
        warned = true;
    }
}

// With --split-grid, "sourceSize" is a cell's, and "spriteSourceSize" is the cell's place on the
// canvas.
static void find_cells(ase_export *sheet)
{
    atlas_region *regions = sheet->atlas->regions;
    const int count = sheet->atlas->region_count;
    bool moves = false, is_whole = true;
    for (const atlas_region *at = regions; at < regions + count; at++) {
        moves |= at->trim_x || at->trim_y;
        is_whole &= at->width == at->source_width && at->height == at->source_height &&
                    at->kept_width == at->source_width && at->kept_height == at->source_height;
    }
    sheet->is_grid = moves && is_whole;
    for (int i = 0; sheet->is_grid && i < count; i++) {
        atlas_region *at = &regions[i];
        sheet->samples[i].drawn.cell = (hb_pixel_box){
            at->trim_x, at->trim_y, at->trim_x + at->source_width, at->trim_y + at->source_height};
        at->trim_x = at->trim_y = 0;
    }
}

// As in an Aseprite file, a layer with no role of its own takes its group's.
static const char *role_of(const ase_export *sheet, const char *name)
{
    const char *role = NULL;
    for (int depth = 0; name && !role && depth < ART_MAX_NESTING; depth++) {
        role = ase_role_of(name, sheet->source->options);
        const export_layer *layer = export_find_layer(sheet, name);
        name = layer ? layer->group : NULL;
    }
    return role;
}

static int compare_cel_frames(const void *a, const void *b)
{
    return ((const export_cel *)a)->frame - ((const export_cel *)b)->frame;
}

static hb_status add_cel_data(const ase_export *sheet, const export_layer *layer, int frame,
                              hb_data *data)
{
    const export_cel key = {.frame = frame};
    const export_cel *cel =
        layer && layer->cel_count
            ? bsearch(&key, layer->cels, (size_t)layer->cel_count, sizeof key, compare_cel_frames)
            : NULL;
    return cel ? art_merge_data(sheet->sprite, data, cel->data, sheet->error) : HB_OK;
}

// Whether a sample shows a layer. With several sprites, the file does not say whose a layer is.
static bool shows_layer(const ase_export *sheet, const export_sample *sample,
                        const export_layer *layer)
{
    return sheet->sprite_count == 1 && (!sample->layer || strcmp(sample->layer, layer->name) == 0);
}

static hb_status add_plain_frame(const ase_export *sheet, const export_sample *sample,
                                 const art_frame *cut, art_kind *kind)
{
    art_frame *frame;
    hb_status status = art_add_frame(sheet->sprite, kind, &frame, sheet->error);
    if (!status)
        *frame = *cut;
    for (int i = 0; !status && i < sheet->layer_count; i++) {
        const export_layer *layer = &sheet->layers[i];
        if (!shows_layer(sheet, sample, layer))
            continue;
        status = add_cel_data(sheet, layer, sample->drawn.number, &frame->label.data);
        if (!status && kind->frame_count == 1)
            status = art_merge_data(sheet->sprite, &kind->data, layer->data, sheet->error);
    }
    return status;
}

// Paints a region's frame over a layer's pixels, which grow to hold it.
static hb_status paint_over(const ase_export *sheet, const art_frame *cut, art_layer *under)
{
    const art_layer layers[] = {*under, {.image = cut->image, .x = cut->trim_x, .y = cut->trim_y}};
    if (!cut->image.rgba)
        return HB_OK;
    under->image = cut->image;
    under->x = cut->trim_x;
    under->y = cut->trim_y;
    if (!layers[0].image.rgba)
        return HB_OK;
    under->x = hb_min(layers[0].x, layers[1].x);
    under->y = hb_min(layers[0].y, layers[1].y);
    const int right =
        hb_max(layers[0].x + layers[0].image.width, layers[1].x + layers[1].image.width);
    const int bottom =
        hb_max(layers[0].y + layers[0].image.height, layers[1].y + layers[1].image.height);
    const hb_status status = art_add_keyed_image(sheet->sprite, right - under->x, bottom - under->y,
                                                 &under->image, sheet->error);
    for (const art_layer *at = layers; !status && at < layers + 2; at++)
        for (int y = 0; y < at->image.height; y++)
            for (int x = 0; x < at->image.width; x++)
                ase_blend_pixel(
                    art_pixel(&under->image, at->x - under->x + x, at->y - under->y + y),
                    art_pixel(&at->image, x, y), 255);
    return status;
}

// Lays one layer's region on the frame that it was drawn in.
static hb_status add_to_frame(const ase_export *sheet, const export_sample *sample,
                              const art_frame *cut, const char *role, art_kind *kind)
{
    art_frame *frame = &kind->frames[kind->frame_count - 1];
    art_layer picture = {.image = frame->image, .x = frame->trim_x, .y = frame->trim_y};
    art_layer *target = &picture;
    for (int i = 0; role && i < frame->layer_count; i++)
        if (strcmp(frame->layers[i].role, role) == 0)
            target = &frame->layers[i];
    const export_layer *layer =
        sheet->sprite_count == 1 ? export_find_layer(sheet, sample->layer) : NULL;
    hb_status status = paint_over(sheet, cut, target);
    if (!status && layer)
        status = art_merge_data(sheet->sprite, role ? &target->data : &kind->data, layer->data,
                                sheet->error);
    if (!status)
        status = add_cel_data(sheet, layer, sample->drawn.number,
                              role ? &target->data : &frame->label.data);
    frame->image = picture.image;
    frame->trim_x = picture.x;
    frame->trim_y = picture.y;
    return status;
}

typedef struct kind_plan {
    const export_sample **samples; // In the order of its frames.
    int count;
    const char **track_roles; // For split layers that are put together again. Otherwise NULL.
    int first_track, track_count;
} kind_plan;

// Every frame gets every role's layer, in the order of the layers: an empty @body must not give way
// to the picture.
static hb_status add_layered_frame(const ase_export *sheet, const kind_plan *plan,
                                   const art_frame *cut, art_kind *kind)
{
    art_frame *frame;
    hb_status status = art_add_frame(sheet->sprite, kind, &frame, sheet->error);
    if (!status)
        *frame = (art_frame){
            .label = cut->label, .width = cut->width, .height = cut->height, .ms = cut->ms};
    for (int track = plan->first_track; !status && track < plan->first_track + plan->track_count;
         track++) {
        const char *role = plan->track_roles[track];
        bool is_new = role && *role;
        for (int i = 0; is_new && i < frame->layer_count; i++)
            is_new = strcmp(frame->layers[i].role, role) != 0;
        if (is_new && frame->layer_count == HB_MAX_ROLES)
            return hb_fail(sheet->error, HB_ERR_LIMIT, "the layers have more than %d roles",
                           HB_MAX_ROLES);
        if (is_new)
            status = art_add_layer(sheet->sprite, frame, (art_layer){.role = role}, sheet->error);
    }
    return status;
}

static hb_status add_kind(const ase_export *sheet, const kind_plan *plan, const char *title,
                          const art_frame *cuts)
{
    art_sprite *sprite = sheet->sprite;
    const export_sprite *owner = &sheet->sprites[plan->samples[0]->sprite];
    art_timeline timeline = owner->timeline;
    timeline.is_partial |= owner->track_count > 1 && !plan->track_roles;
    timeline.drawn = art_allocate(&sprite->arena, (size_t)plan->count, sizeof *timeline.drawn);
    const char *name = atlas_kind_name(&sprite->arena, sheet->source->input, title, strlen(title));
    art_kind *kind;
    hb_status status = name && timeline.drawn ? art_add_kind(sprite, name, &kind, sheet->error)
                                              : art_no_memory(sheet->error);
    for (int i = 0; !status && i < plan->count; i++) {
        const export_sample *sample = plan->samples[i], *before = i ? plan->samples[i - 1] : NULL;
        const art_frame *cut = &cuts[sample - sheet->samples];
        const bool is_new =
            !plan->track_roles || !before || before->drawn.number != sample->drawn.number;
        if (is_new) {
            timeline.drawn[kind->frame_count] = sample->drawn;
            timeline.drawn[kind->frame_count].frame = kind->frame_count;
            status = plan->track_roles ? add_layered_frame(sheet, plan, cut, kind)
                                       : add_plain_frame(sheet, sample, cut, kind);
        }
        const char *role = plan->track_roles ? plan->track_roles[sample->track] : "";
        // Overlapping tags that were exported apart repeat a layer's frame.
        if (!status && (!role || *role) && (is_new || before->track != sample->track))
            status = add_to_frame(sheet, sample, cut, role, kind);
    }
    return status ? status
                  : art_apply_timeline(sheet->source, timeline, sprite, kind, sheet->error);
}

static int compare_by_track(const void *first, const void *second)
{
    const export_sample *a = *(const export_sample *const *)first,
                        *b = *(const export_sample *const *)second;
    return a->track != b->track ? a->track - b->track : (a > b) - (a < b);
}

static int compare_by_frame(const void *first, const void *second)
{
    const export_sample *a = *(const export_sample *const *)first,
                        *b = *(const export_sample *const *)second;
    return a->drawn.number != b->drawn.number ? a->drawn.number - b->drawn.number
                                              : compare_by_track(first, second);
}

// Split layers are put together again when one has a role, to give what the Aseprite file gives.
// Otherwise the game draws them apart, and each is a kind.
static hb_status add_kinds(const ase_export *sheet, const art_frame *cuts)
{
    art_arena *arena = &sheet->sprite->arena;
    const int count = sheet->atlas->region_count;
    const export_sample **samples = art_allocate(arena, (size_t)count, sizeof(export_sample *));
    const char **roles = art_allocate(arena, (size_t)sheet->track_count, sizeof *roles);
    if (!samples || !roles)
        return art_no_memory(sheet->error);
    for (int i = 0; i < count; i++)
        samples[i] = &sheet->samples[i];
    qsort(samples, (size_t)count, sizeof(export_sample *), compare_by_track);

    hb_status status = HB_OK;
    for (int first = 0; !status && first < count;) {
        const export_sprite *owner = &sheet->sprites[samples[first]->sprite];
        kind_plan plan = {samples + first, 0, NULL, samples[first]->track, 1};
        const bool starts_sprite = sheet->tracks[plan.first_track].first == owner->first;
        for (int i = 0;
             starts_sprite && owner->track_count > 1 && !sheet->is_grid && i < owner->track_count;
             i++) {
            const int track = plan.first_track + i;
            if ((roles[track] = role_of(sheet, sheet->samples[sheet->tracks[track].first].layer))) {
                plan.track_roles = roles;
                plan.track_count = owner->track_count;
            }
        }
        while (first + plan.count < count &&
               plan.samples[plan.count]->track < plan.first_track + plan.track_count)
            plan.count++;
        if (plan.track_roles)
            qsort(plan.samples, (size_t)plan.count, sizeof(export_sample *), compare_by_frame);
        const char *title = plan.track_roles ? owner->title : sheet->tracks[plan.first_track].name;
        status = add_kind(sheet, &plan, plan.count == count ? "" : title, cuts);
        first += plan.count;
    }
    return status;
}

static void warn_of_flat_roles(const ase_export *sheet)
{
    for (int i = 0; sheet->track_count == sheet->sprite_count && i < sheet->layer_count; i++) {
        const char *name = sheet->layers[i].name, *role = ase_role_of(name, sheet->source->options);
        if (role && strcmp(role, ART_BODY_ROLE) != 0)
            export_warn(
                sheet,
                "layer \"%s\" is part of the body, as the export is flat; split its layers, "
                "or bake the .aseprite file",
                name);
    }
}

hb_status art_read_aseprite_export(const art_source *source, art_atlas *atlas, art_sprite *sprite,
                                   hb_error *error)
{
    ase_export sheet = {.source = source, .atlas = atlas, .sprite = sprite, .error = error};
    hb_status status = export_read_meta(&sheet);
    if (!status)
        status = export_read_names(&sheet);
    if (status)
        return status;
    remove_padding(&sheet);
    find_cells(&sheet);
    warn_of_flat_roles(&sheet);
    art_frame *cuts;
    status = export_number_frames(&sheet);
    if (!status)
        status = atlas_cut(source, atlas, sprite, &cuts, error);
    return status ? status : add_kinds(&sheet, cuts);
}
