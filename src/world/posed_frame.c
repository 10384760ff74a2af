#include "world/posed_frame.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/pose.h"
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

// A frame has few such poses, so they are worth sharing and keeping.
static bool pose_is_square(hb_pose pose)
{
    const float size = pose.angle < 0 ? -pose.angle : pose.angle;
    return pose.scale == 1 && (size == 0 || size == 90 || size == 180 || size == 270);
}

// Makes a group of the pieces from `first` on, if there are any.
static inline void close_group(hb_posed_frame *posed, int role, int32_t first)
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
    if (group.count == 1 && pieces->form.type == HB_FORM_MASK && !pieces->form.is_view)
        group.mask = pieces->form.mask;
    for (int32_t i = 1; i < group.count; i++)
        group.bounds = hb_ibox_union(group.bounds, hb_form_loose_bounds(&pieces[i].form));
    group.level = (uint8_t)hb_size_level(group.bounds.x1 - group.bounds.x0,
                                         group.bounds.y1 - group.bounds.y0);
    posed->roles |= UINT32_C(1) << role;
    posed->group_of[role] = (uint8_t)posed->group_count;
    posed->groups[posed->group_count++] = group;
}

// A frame of the table.
typedef struct frame_source {
    const hb_frame *frame;
    const uint8_t *part_roles;
    uint32_t roles;
} frame_source;

static inline frame_source source_of(const hb_frame *frame, const uint8_t *part_roles)
{
    frame_source source = {frame, part_roles, 0};
    for (int i = 0; i < frame->part_count; i++)
        source.roles |= UINT32_C(1) << part_roles[i];
    return source;
}

static inline hb_status find_source(const hb_table *table, hb_frame_pose frame_pose,
                                    frame_source *source, hb_error *error)
{
    if (frame_pose.kind < 0 || (size_t)frame_pose.kind >= table->counts.kinds)
        return hb_fail(error, HB_ERR_ARGUMENT, "the table has no kind number %d", frame_pose.kind);
    const hb_kind *kind = &table->kinds[frame_pose.kind];
    if (frame_pose.frame < 0 || frame_pose.frame >= kind->frame_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "kind \"%s\" has no frame %d; its last is %d",
                       kind->name, frame_pose.frame, kind->frame_count - 1);
    const hb_frame *frame = &kind->frames[frame_pose.frame];
    *source = source_of(frame, table->part_roles + (frame->parts - table->parts));
    return HB_OK;
}

static inline size_t bytes_before_pieces(frame_source source)
{
    return sizeof(hb_posed_frame) + (size_t)hb_count_bits(source.roles) * sizeof(hb_group);
}

static inline size_t bytes_for_source(frame_source source)
{
    return bytes_before_pieces(source) + (size_t)source.frame->part_count * sizeof(hb_piece);
}

// Writes the pieces and groups of a frame that has room for them, and owns no masks. False if a
// shape would reach too far.
static bool fill_posed_frame(hb_posed_frame *posed, frame_source source,
                             const hb_transform *transform)
{
    posed->source = source.frame;
    posed->part_roles = source.part_roles;
    posed->pieces = (hb_piece *)(void *)((unsigned char *)posed + bytes_before_pieces(source));
    posed->piece_count = posed->group_count = 0;
    posed->roles = 0;
    for (uint32_t roles = source.roles; roles; roles &= roles - 1) {
        const int role = hb_lowest_bit(roles);
        const int32_t first = posed->piece_count;
        for (int32_t part = 0; part < source.frame->part_count; part++) {
            if (source.part_roles[part] != role)
                continue;
            hb_piece *piece = &posed->pieces[posed->piece_count];
            if (!hb_form_from_posed_shape(&source.frame->parts[part].shape, transform,
                                          &piece->form))
                return false;
            piece->part = part;
            piece->owned = NULL;
            posed->piece_count += piece->form.type != HB_FORM_EMPTY;
        }
        close_group(posed, role, first);
    }
    return true;
}

static void label_posed_frame(hb_posed_frame *posed, hb_frame_pose frame_pose)
{
    posed->kind = frame_pose.kind;
    posed->frame = frame_pose.frame;
    posed->pose = frame_pose.pose;
}

static hb_status make_posed_frame(hb_posed_frames *frames, const hb_table *table,
                                  frame_source source, hb_frame_pose frame_pose,
                                  hb_posed_frame **out, hb_error *error)
{
    const hb_allocator allocator = hb_pool_allocator(&frames->pool);
    const size_t bytes = hb_pool_block_size(bytes_for_source(source));
    hb_transform transform;
    hb_status status = hb_transform_from_pose(frame_pose.pose, &transform, error);
    hb_posed_frame *posed = status ? NULL : hb_allocate(&allocator, 1, bytes);
    if (posed) {
        *posed = (hb_posed_frame){.block_bytes = bytes};
        label_posed_frame(posed, frame_pose);
        if (fill_posed_frame(posed, source, &transform)) {
            *out = posed;
            return HB_OK;
        }
        free_posed_frame(frames, posed);
        status = hb_fail(error, HB_ERR_LIMIT, "the posed shape reaches past %d px", HB_MAX_EXTENT);
    } else if (!status) {
        status = hb_fail(error, HB_ERR_MEMORY, "no memory for its shapes");
    }
    hb_error_locate(error, "kind \"%s\": frame %d", table->kinds[frame_pose.kind].name,
                    frame_pose.frame);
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
    frames->idle_bytes -= posed->block_bytes;
}

static void unfile_posed_frame(hb_posed_frames *frames, hb_posed_frame *posed)
{
    hb_posed_frame **link = posed_frame_bucket(frames, hb_frame_pose_of(posed));
    while (*link != posed)
        link = &(*link)->next_in_bucket;
    *link = posed->next_in_bucket;
    frames->count--;
}

static void trim_idle_posed_frames(hb_posed_frames *frames, size_t budget)
{
    while (frames->idle_bytes > budget) {
        hb_posed_frame *oldest = frames->oldest;
        leave_idle_list(frames, oldest);
        unfile_posed_frame(frames, oldest);
        free_posed_frame(frames, oldest);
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
    frame_source source;
    hb_status status = find_source(table, frame_pose, &source, error);
    if (status)
        return status;
    frame_pose.pose = hb_pose_plain(frame_pose.pose);
    hb_posed_frame *posed = hb_posed_frame_find(frames, table, frame_pose);
    if (!posed) {
        if (frames->count == frames->bucket_count && !grow_buckets(frames))
            return hb_fail(error, HB_ERR_MEMORY, "no memory for an actor's shapes");
        status = make_posed_frame(frames, table, source, frame_pose, &posed, error);
        if (status)
            return status;
        file_posed_frame(frames, posed);
        frames->count++;
    } else if (!posed->users) {
        leave_idle_list(frames, posed);
    }
    posed->users++;
    *out = posed;
    return HB_OK;
}

static void list_as_private(hb_posed_frames *frames, hb_posed_frame *posed)
{
    posed->is_private = true;
    posed->users = 1;
    posed->older = frames->newest_private;
    posed->newer = NULL;
    if (posed->older)
        posed->older->newer = posed;
    frames->newest_private = posed;
}

static bool owns_masks(const hb_posed_frame *posed)
{
    for (int32_t i = 0; i < posed->piece_count; i++)
        if (posed->pieces[i].owned)
            return true;
    return false;
}

// Rewrites a private frame. False, with nothing changed, if the pose is refused or there is no
// room.
static bool repose_in_place(hb_posed_frame *posed, frame_source source, hb_frame_pose frame_pose)
{
    hb_transform transform;
    if (bytes_for_source(source) > posed->block_bytes ||
        hb_transform_from_pose(frame_pose.pose, &transform, NULL))
        return false;
    const hb_frame *old_frame = posed->source;
    const uint8_t *old_roles = posed->part_roles;
    if (HB_LIKELY(fill_posed_frame(posed, source, &transform))) {
        label_posed_frame(posed, frame_pose);
        return true;
    }
    hb_transform_from_pose(posed->pose, &transform, NULL);
    fill_posed_frame(posed, source_of(old_frame, old_roles), &transform);
    return false;
}

hb_status hb_posed_frame_change(hb_posed_frames *frames, const hb_table *table,
                                hb_posed_frame **posed, hb_frame_pose frame_pose, hb_error *error)
{
    hb_posed_frame *old = *posed, *made;
    frame_source source;
    hb_status status = find_source(table, frame_pose, &source, error);
    if (status)
        return status;
    frame_pose.pose = hb_pose_plain(frame_pose.pose);
    if (old->is_private && repose_in_place(old, source, frame_pose))
        return HB_OK;

    // One turn may be the last, as when a shot is aimed. A second shows that more will follow.
    const bool keeps_turning =
        old->is_private ||
        (!pose_is_square(old->pose) && !pose_is_square(frame_pose.pose) &&
         (old->pose.angle != frame_pose.pose.angle || old->pose.scale != frame_pose.pose.scale));
    if (keeps_turning && !old->is_private && old->users == 1 && !owns_masks(old)) {
        unfile_posed_frame(frames, old);
        list_as_private(frames, old);
        if (repose_in_place(old, source, frame_pose))
            return HB_OK;
    }
    status = keeps_turning ? make_posed_frame(frames, table, source, frame_pose, &made, error)
                           : hb_posed_frame_acquire(frames, table, frame_pose, &made, error);
    if (status)
        return status;
    if (keeps_turning)
        list_as_private(frames, made);
    hb_posed_frame_release(frames, old);
    *posed = made;
    return HB_OK;
}

bool hb_posed_frame_can_become(const hb_posed_frame *posed, const hb_table *table,
                               hb_frame_pose frame_pose)
{
    frame_source source;
    hb_transform transform;
    if (!posed || !posed->is_private || find_source(table, frame_pose, &source, NULL) ||
        bytes_for_source(source) > posed->block_bytes ||
        hb_transform_from_pose(frame_pose.pose, &transform, NULL))
        return false;
    hb_form form;
    for (int i = 0; i < source.frame->part_count; i++)
        if (!hb_form_from_posed_shape(&source.frame->parts[i].shape, &transform, &form))
            return false;
    return true;
}

hb_status hb_posed_frame_copy_views(hb_posed_frames *frames, hb_posed_frame *posed, hb_error *error)
{
    const hb_allocator allocator = hb_pool_allocator(&frames->pool);
    hb_transform transform;
    hb_status status = hb_transform_from_pose(posed->pose, &transform, error);
    for (int32_t i = 0; !status && i < posed->piece_count; i++) {
        hb_piece *piece = &posed->pieces[i];
        if (piece->form.type != HB_FORM_MASK || !piece->form.is_view || piece->owned)
            continue;
        hb_shape copy;
        status = hb_transform_shape(&transform, &posed->source->parts[piece->part].shape,
                                    &allocator, &copy, &piece->owned, error);
        if (!status && piece->owned->area)
            hb_form_from_shape(&copy, &piece->form);
    }
    return status;
}

void hb_posed_frame_release(hb_posed_frames *frames, hb_posed_frame *posed)
{
    if (!posed || --posed->users)
        return;
    if (posed->is_private) {
        *(posed->newer ? &posed->newer->older : &frames->newest_private) = posed->older;
        if (posed->older)
            posed->older->newer = posed->newer;
        free_posed_frame(frames, posed);
        return;
    }
    if (!pose_is_square(posed->pose) || owns_masks(posed)) {
        unfile_posed_frame(frames, posed);
        free_posed_frame(frames, posed);
        return;
    }
    posed->older = frames->newest;
    posed->newer = NULL;
    *(frames->newest ? &frames->newest->newer : &frames->oldest) = posed;
    frames->newest = posed;
    frames->idle_bytes += posed->block_bytes;
    trim_idle_posed_frames(frames, frames->budget);
}

void hb_posed_frames_flush(hb_posed_frames *frames)
{
    trim_idle_posed_frames(frames, 0);
}

void hb_posed_frames_destroy(hb_posed_frames *frames)
{
    while (frames->newest_private)
        hb_posed_frame_release(frames, frames->newest_private);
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
