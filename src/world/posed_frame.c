#include "world/posed_frame.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/transform.h"
#include "mask/mask.h"
#include "table/table.h"

void hb_posed_frames_init(hb_posed_frames *frames, const hb_allocator *allocator, size_t budget)
{
    *frames = (hb_posed_frames){.pool = {.source = *allocator, .budget = budget / 4},
                                .budget = budget - budget / 4};
}

static void free_posed_frame(hb_posed_frames *frames, hb_posed_frame *posed)
{
    const hb_allocator allocator = hb_pool_allocator(&frames->pool);
    for (int32_t i = 0; i < posed->piece_count; i++)
        hb_mask_destroy(posed->pieces[i].owned);
    hb_release(&allocator, posed, 1, posed->block_bytes);
}

static bool pose_is_upright(hb_pose pose)
{
    return pose.angle == 0 && pose.scale == 1;
}

static hb_status add_piece(hb_posed_frame *posed, const hb_transform *transform, int32_t part,
                           const hb_allocator *allocator, hb_error *error)
{
    hb_shape shape = posed->source->parts[part].shape;
    hb_piece *piece = &posed->pieces[posed->piece_count];
    piece->part = part;
    piece->owned = NULL;
    if (!pose_is_upright(posed->pose) || posed->pose.flip_x || posed->pose.flip_y) {
        const hb_status status = hb_transform_shape(transform, &posed->source->parts[part].shape,
                                                    allocator, &shape, &piece->owned, error);
        if (status)
            return status;
    }
    hb_form_from_shape(&shape, &piece->form);
    if (piece->form.type == HB_FORM_EMPTY) {
        hb_mask_destroy(piece->owned);
        return HB_OK;
    }
    posed->mask_bytes += piece->owned ? hb_mask_bytes(piece->owned) : 0;
    posed->piece_count++;
    return HB_OK;
}

// Makes a group of the pieces from `first` on, if there are any.
static void close_group(hb_posed_frame *posed, int role, int32_t first)
{
    if (first == posed->piece_count)
        return;
    const hb_piece *pieces = posed->pieces + first;
    hb_group group = {.bounds = hb_form_loose_bounds(&pieces->form),
                      .first = (uint16_t)first,
                      .count = (uint16_t)(posed->piece_count - first),
                      .role = (uint8_t)role,
                      .only_part = (uint16_t)pieces->part};
    group.is_box = group.count == 1 && pieces->form.type == HB_FORM_BOX;
    for (int32_t i = 1; i < group.count; i++)
        group.bounds = hb_ibox_union(group.bounds, hb_form_loose_bounds(&pieces[i].form));
    group.level = (uint8_t)hb_size_level(group.bounds.x1 - group.bounds.x0,
                                         group.bounds.y1 - group.bounds.y0);
    posed->roles |= UINT32_C(1) << role;
    posed->group_of[role] = (uint8_t)posed->group_count;
    posed->groups[posed->group_count++] = group;
}

static hb_status make_posed_frame(hb_posed_frames *frames, const hb_table *table,
                                  hb_frame_pose frame_pose, hb_posed_frame **out, hb_error *error)
{
    hb_transform transform;
    hb_status status = hb_transform_from_pose(frame_pose.pose, &transform, error);
    if (status)
        return status;
    const hb_frame *source = &table->kinds[frame_pose.kind].frames[frame_pose.frame];
    const uint8_t *part_roles = table->part_roles + (source->parts - table->parts);
    uint32_t roles = 0;
    for (int i = 0; i < source->part_count; i++)
        roles |= UINT32_C(1) << part_roles[i];

    const hb_allocator allocator = hb_pool_allocator(&frames->pool);
    hb_layout layout = {.size = sizeof(hb_posed_frame) +
                                (size_t)hb_count_bits(roles) * sizeof(hb_group)};
    hb_layout_add(&layout, (size_t)source->part_count, sizeof(hb_piece));
    const size_t bytes = (size_t)layout.size;
    const size_t head = bytes - (size_t)source->part_count * sizeof(hb_piece);
    hb_posed_frame *posed = hb_allocate(&allocator, 1, bytes);
    if (!posed)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for its shapes");
    *posed = (hb_posed_frame){.source = source,
                              .pose = frame_pose.pose,
                              .kind = frame_pose.kind,
                              .frame = frame_pose.frame,
                              .block_bytes = bytes,
                              .pieces = (hb_piece *)(void *)((unsigned char *)posed + head)};
    for (; roles && !status; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        const int32_t first = posed->piece_count;
        for (int32_t part = 0; !status && part < source->part_count; part++)
            if (part_roles[part] == role)
                status = add_piece(posed, &transform, part, &allocator, error);
        close_group(posed, role, first);
    }
    if (status)
        free_posed_frame(frames, posed);
    else
        *out = posed;
    return status;
}

static hb_posed_frame **posed_frame_bucket(const hb_posed_frames *frames, hb_frame_pose frame_pose)
{
    uint32_t angle, scale;
    memcpy(&angle, &frame_pose.pose.angle, sizeof angle);
    memcpy(&scale, &frame_pose.pose.scale, sizeof scale);
    const uint64_t which = (uint64_t)frame_pose.kind << 32 | (uint64_t)frame_pose.frame << 2 |
                           (uint64_t)frame_pose.pose.flip_x << 1 | frame_pose.pose.flip_y;
    const uint64_t hash = hb_hash_step(hb_hash_step(0, which), (uint64_t)scale << 32 | angle);
    return &frames->buckets[hb_hash_step(hash, 0) & (frames->bucket_count - 1)];
}

static void file_posed_frame(hb_posed_frames *frames, hb_posed_frame *posed)
{
    hb_posed_frame **bucket = posed_frame_bucket(frames, hb_frame_pose_of(posed));
    posed->next_in_bucket = *bucket;
    *bucket = posed;
}

static bool grow_buckets(hb_posed_frames *frames)
{
    hb_posed_frame **old = frames->buckets;
    const size_t old_count = frames->bucket_count, count = old_count ? 2 * old_count : 16;
    hb_posed_frame **buckets = hb_allocate_zeroed(&frames->pool.source, count, sizeof(void *));
    if (!buckets)
        return false;
    frames->buckets = buckets;
    frames->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (hb_posed_frame *posed = old[i], *next; posed; posed = next) {
            next = posed->next_in_bucket;
            file_posed_frame(frames, posed);
        }
    }
    hb_release(&frames->pool.source, old, old_count, sizeof(void *));
    return true;
}

static void leave_idle_list(hb_posed_frames *frames, hb_posed_frame *posed)
{
    *(posed == frames->oldest ? &frames->oldest : &posed->older->newer) = posed->newer;
    *(posed == frames->newest ? &frames->newest : &posed->newer->older) = posed->older;
    frames->idle_bytes -= posed->block_bytes + posed->mask_bytes;
}

static void forget_posed_frame(hb_posed_frames *frames, hb_posed_frame *posed)
{
    hb_posed_frame **link = posed_frame_bucket(frames, hb_frame_pose_of(posed));
    while (*link != posed)
        link = &(*link)->next_in_bucket;
    *link = posed->next_in_bucket;
    frames->count--;
    free_posed_frame(frames, posed);
}

static void trim_idle_posed_frames(hb_posed_frames *frames, size_t budget)
{
    while (frames->idle_bytes > budget) {
        hb_posed_frame *oldest = frames->oldest;
        leave_idle_list(frames, oldest);
        forget_posed_frame(frames, oldest);
    }
}

hb_posed_frame *hb_posed_frame_find(const hb_posed_frames *frames, const hb_table *table,
                                    hb_frame_pose frame_pose)
{
    const hb_frame *source = &table->kinds[frame_pose.kind].frames[frame_pose.frame];
    frame_pose.pose = hb_pose_plain(frame_pose.pose);
    hb_posed_frame *posed = frames->count ? *posed_frame_bucket(frames, frame_pose) : NULL;
    while (posed && !(posed->source == source && hb_pose_equal(posed->pose, frame_pose.pose)))
        posed = posed->next_in_bucket;
    return posed;
}

hb_status hb_posed_frame_acquire(hb_posed_frames *frames, const hb_table *table,
                                 hb_frame_pose frame_pose, hb_posed_frame **out, hb_error *error)
{
    const hb_kind *kind = hb_table_kind(table, frame_pose.kind);
    if (!kind)
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no kind number %d", frame_pose.kind);
    if (frame_pose.frame < 0 || frame_pose.frame >= kind->frame_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "kind \"%s\" has no frame %d; its last is %d",
                       kind->name, frame_pose.frame, kind->frame_count - 1);
    frame_pose.pose = hb_pose_plain(frame_pose.pose);
    hb_posed_frame *posed = hb_posed_frame_find(frames, table, frame_pose);
    if (!posed) {
        if (frames->count == frames->bucket_count && !grow_buckets(frames))
            return hb_fail(error, HB_ERR_MEMORY, "no memory for an actor's shapes");
        const hb_status status = make_posed_frame(frames, table, frame_pose, &posed, error);
        if (status) {
            hb_error_locate(error, "kind \"%s\": frame %d", kind->name, frame_pose.frame);
            return status;
        }
        file_posed_frame(frames, posed);
        frames->count++;
    } else if (!posed->users) {
        leave_idle_list(frames, posed);
    }
    posed->users++;
    *out = posed;
    return HB_OK;
}

void hb_posed_frame_release(hb_posed_frames *frames, hb_posed_frame *posed)
{
    if (!posed || --posed->users)
        return;
    // Turning a few vertices again is cheaper than crowding out a mask.
    if (!posed->mask_bytes && !pose_is_upright(posed->pose)) {
        forget_posed_frame(frames, posed);
        return;
    }
    posed->older = frames->newest;
    posed->newer = NULL;
    *(frames->newest ? &frames->newest->newer : &frames->oldest) = posed;
    frames->newest = posed;
    frames->idle_bytes += posed->block_bytes + posed->mask_bytes;
    trim_idle_posed_frames(frames, frames->budget);
}

void hb_posed_frames_flush(hb_posed_frames *frames)
{
    trim_idle_posed_frames(frames, 0);
}

void hb_posed_frames_destroy(hb_posed_frames *frames)
{
    for (size_t i = 0; i < frames->bucket_count; i++) {
        for (hb_posed_frame *posed = frames->buckets[i], *next; posed; posed = next) {
            next = posed->next_in_bucket;
            free_posed_frame(frames, posed);
        }
    }
    hb_release(&frames->pool.source, frames->buckets, frames->bucket_count, sizeof(void *));
    hb_pool_drain(&frames->pool);
}

hb_ibox hb_posed_frame_bounds(const hb_posed_frame *posed)
{
    hb_ibox bounds = posed->group_count ? posed->groups->bounds : (hb_ibox){0};
    for (int32_t i = 1; i < posed->group_count; i++)
        bounds = hb_ibox_union(bounds, posed->groups[i].bounds);
    return bounds;
}
