#include "world/figure.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/transform.h"
#include "mask/mask.h"
#include "table/table.h"

void hb_figures_init(hb_figures *figures, const hb_allocator *allocator, size_t budget)
{
    *figures = (hb_figures){.pool = {.source = *allocator, .budget = budget / 4},
                            .budget = budget - budget / 4};
}

static void free_figure(hb_figures *figures, hb_figure *figure)
{
    const hb_allocator allocator = hb_pool_allocator(&figures->pool);
    for (int32_t i = 0; i < figure->piece_count; i++)
        hb_mask_destroy(figure->pieces[i].owned);
    hb_release(&allocator, figure, 1, figure->block_bytes);
}

static bool pose_is_upright(hb_pose pose)
{
    return pose.angle == 0 && pose.scale == 1;
}

static hb_status add_piece(hb_figure *figure, const hb_transform *transform, int32_t part,
                           const hb_allocator *allocator, hb_error *error)
{
    hb_shape shape = figure->source->parts[part].shape;
    hb_piece *piece = &figure->pieces[figure->piece_count];
    piece->part = part;
    piece->owned = NULL;
    if (!pose_is_upright(figure->pose) || figure->pose.flip_x || figure->pose.flip_y) {
        const hb_status status = hb_transform_shape(transform, &figure->source->parts[part].shape,
                                                    allocator, &shape, &piece->owned, error);
        if (status)
            return status;
    }
    hb_form_from_shape(&shape, &piece->form);
    if (piece->form.type == HB_FORM_EMPTY) {
        hb_mask_destroy(piece->owned);
        return HB_OK;
    }
    figure->mask_bytes += piece->owned ? hb_mask_bytes(piece->owned) : 0;
    figure->piece_count++;
    return HB_OK;
}

// Makes a group of the pieces from `first` on, if there are any.
static void close_group(hb_figure *figure, int role, int32_t first)
{
    if (first == figure->piece_count)
        return;
    const hb_piece *pieces = figure->pieces + first;
    hb_group group = {.bounds = hb_form_loose_bounds(&pieces->form),
                      .first = (uint16_t)first,
                      .count = (uint16_t)(figure->piece_count - first),
                      .role = (uint8_t)role,
                      .only_part = (uint16_t)pieces->part};
    group.is_box = group.count == 1 && pieces->form.type == HB_FORM_BOX;
    for (int32_t i = 1; i < group.count; i++)
        group.bounds = hb_ibox_union(group.bounds, hb_form_loose_bounds(&pieces[i].form));
    group.level = (uint8_t)hb_size_level(group.bounds.x1 - group.bounds.x0,
                                         group.bounds.y1 - group.bounds.y0);
    figure->roles |= UINT32_C(1) << role;
    figure->group_of[role] = (uint8_t)figure->group_count;
    figure->groups[figure->group_count++] = group;
}

static hb_status make_figure(hb_figures *figures, const hb_table *table, hb_look look,
                             hb_figure **out, hb_error *error)
{
    hb_transform transform;
    hb_status status = hb_transform_from_pose(look.pose, &transform, error);
    if (status)
        return status;
    const hb_frame *source = &table->kinds[look.kind].frames[look.frame];
    const uint8_t *part_roles = table->part_roles + (source->parts - table->parts);
    uint32_t roles = 0;
    for (int i = 0; i < source->part_count; i++)
        roles |= UINT32_C(1) << part_roles[i];

    const hb_allocator allocator = hb_pool_allocator(&figures->pool);
    hb_layout layout = {.size =
                            sizeof(hb_figure) + (size_t)hb_count_bits(roles) * sizeof(hb_group)};
    hb_layout_add(&layout, (size_t)source->part_count, sizeof(hb_piece));
    const size_t bytes = (size_t)layout.size;
    const size_t head = bytes - (size_t)source->part_count * sizeof(hb_piece);
    hb_figure *figure = hb_allocate(&allocator, 1, bytes);
    if (!figure)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for its shapes");
    *figure = (hb_figure){.source = source,
                          .pose = look.pose,
                          .kind = look.kind,
                          .frame = look.frame,
                          .block_bytes = bytes,
                          .pieces = (hb_piece *)(void *)((unsigned char *)figure + head)};
    for (; roles && !status; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        const int32_t first = figure->piece_count;
        for (int32_t part = 0; !status && part < source->part_count; part++)
            if (part_roles[part] == role)
                status = add_piece(figure, &transform, part, &allocator, error);
        close_group(figure, role, first);
    }
    if (status)
        free_figure(figures, figure);
    else
        *out = figure;
    return status;
}

static hb_figure **figure_bucket(const hb_figures *figures, hb_look look)
{
    uint32_t angle, scale;
    memcpy(&angle, &look.pose.angle, sizeof angle);
    memcpy(&scale, &look.pose.scale, sizeof scale);
    const uint64_t which = (uint64_t)look.kind << 32 | (uint64_t)look.frame << 2 |
                           (uint64_t)look.pose.flip_x << 1 | look.pose.flip_y;
    const uint64_t hash = hb_hash_step(hb_hash_step(0, which), (uint64_t)scale << 32 | angle);
    return &figures->buckets[hb_hash_step(hash, 0) & (figures->bucket_count - 1)];
}

static void file_figure(hb_figures *figures, hb_figure *figure)
{
    hb_figure **bucket = figure_bucket(figures, hb_figure_look(figure));
    figure->next_in_bucket = *bucket;
    *bucket = figure;
}

static bool grow_buckets(hb_figures *figures)
{
    hb_figure **old = figures->buckets;
    const size_t old_count = figures->bucket_count, count = old_count ? 2 * old_count : 16;
    hb_figure **buckets = hb_allocate_zeroed(&figures->pool.source, count, sizeof(void *));
    if (!buckets)
        return false;
    figures->buckets = buckets;
    figures->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (hb_figure *figure = old[i], *next; figure; figure = next) {
            next = figure->next_in_bucket;
            file_figure(figures, figure);
        }
    }
    hb_release(&figures->pool.source, old, old_count, sizeof(void *));
    return true;
}

static void leave_idle_list(hb_figures *figures, hb_figure *figure)
{
    *(figure == figures->oldest ? &figures->oldest : &figure->older->newer) = figure->newer;
    *(figure == figures->newest ? &figures->newest : &figure->newer->older) = figure->older;
    figures->idle_bytes -= figure->block_bytes + figure->mask_bytes;
}

static void forget_figure(hb_figures *figures, hb_figure *figure)
{
    hb_figure **link = figure_bucket(figures, hb_figure_look(figure));
    while (*link != figure)
        link = &(*link)->next_in_bucket;
    *link = figure->next_in_bucket;
    figures->count--;
    free_figure(figures, figure);
}

static void trim_idle_figures(hb_figures *figures, size_t budget)
{
    while (figures->idle_bytes > budget) {
        hb_figure *oldest = figures->oldest;
        leave_idle_list(figures, oldest);
        forget_figure(figures, oldest);
    }
}

hb_figure *hb_figure_find(const hb_figures *figures, const hb_table *table, hb_look look)
{
    const hb_frame *source = &table->kinds[look.kind].frames[look.frame];
    look.pose = hb_pose_plain(look.pose);
    hb_figure *figure = figures->count ? *figure_bucket(figures, look) : NULL;
    while (figure && !(figure->source == source && hb_pose_equal(figure->pose, look.pose)))
        figure = figure->next_in_bucket;
    return figure;
}

hb_status hb_figure_acquire(hb_figures *figures, const hb_table *table, hb_look look,
                            hb_figure **out, hb_error *error)
{
    const hb_kind *kind = hb_table_kind(table, look.kind);
    if (!kind)
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no kind number %d", look.kind);
    if (look.frame < 0 || look.frame >= kind->frame_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "kind \"%s\" has no frame %d; its last is %d",
                       kind->name, look.frame, kind->frame_count - 1);
    look.pose = hb_pose_plain(look.pose);
    hb_figure *figure = hb_figure_find(figures, table, look);
    if (!figure) {
        if (figures->count == figures->bucket_count && !grow_buckets(figures))
            return hb_fail(error, HB_ERR_MEMORY, "no memory for an actor's shapes");
        const hb_status status = make_figure(figures, table, look, &figure, error);
        if (status) {
            hb_error_locate(error, "kind \"%s\": frame %d", kind->name, look.frame);
            return status;
        }
        file_figure(figures, figure);
        figures->count++;
    } else if (!figure->users) {
        leave_idle_list(figures, figure);
    }
    figure->users++;
    *out = figure;
    return HB_OK;
}

void hb_figure_release(hb_figures *figures, hb_figure *figure)
{
    if (!figure || --figure->users)
        return;
    // Turning a few vertices again is cheaper than crowding out a mask.
    if (!figure->mask_bytes && !pose_is_upright(figure->pose)) {
        forget_figure(figures, figure);
        return;
    }
    figure->older = figures->newest;
    figure->newer = NULL;
    *(figures->newest ? &figures->newest->newer : &figures->oldest) = figure;
    figures->newest = figure;
    figures->idle_bytes += figure->block_bytes + figure->mask_bytes;
    trim_idle_figures(figures, figures->budget);
}

void hb_figures_flush(hb_figures *figures)
{
    trim_idle_figures(figures, 0);
}

void hb_figures_destroy(hb_figures *figures)
{
    for (size_t i = 0; i < figures->bucket_count; i++) {
        for (hb_figure *figure = figures->buckets[i], *next; figure; figure = next) {
            next = figure->next_in_bucket;
            free_figure(figures, figure);
        }
    }
    hb_release(&figures->pool.source, figures->buckets, figures->bucket_count, sizeof(void *));
    hb_pool_drain(&figures->pool);
}

hb_ibox hb_figure_bounds(const hb_figure *figure)
{
    hb_ibox bounds = figure->group_count ? figure->groups->bounds : (hb_ibox){0};
    for (int32_t i = 1; i < figure->group_count; i++)
        bounds = hb_ibox_union(bounds, figure->groups[i].bounds);
    return bounds;
}
