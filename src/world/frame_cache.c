#include "world/frame_cache.h"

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
    frames->custom_count -= posed->is_custom;
    hb_own_parts_release(&frames->pool, posed->own);
    hb_release(&allocator, posed, 1, posed->block_bytes);
}

// A frame has few such poses, so they are worth sharing and keeping.
static bool pose_is_square(hb_pose pose)
{
    const float size = pose.angle < 0 ? -pose.angle : pose.angle;
    return pose.scale == 1 && (size == 0 || size == 90 || size == 180 || size == 270);
}

// Writes a frame, and keeps the counts that depend on what it shows.
static inline bool write_counted(hb_posed_frames *frames, hb_posed_frame *posed,
                                 const hb_frame_plan *plan)
{
    hb_own_parts *old_parts = posed->own;
    frames->custom_count -= posed->is_custom;
    const bool fits = hb_posed_frame_write(posed, plan);
    frames->custom_count += posed->is_custom;
    if (HB_UNLIKELY(posed->own != old_parts)) {
        if (posed->own)
            posed->own->users++;
        hb_own_parts_release(&frames->pool, old_parts);
    }
    return fits;
}

// The new frame has one user, and is in no list.
static hb_status make_posed_frame(hb_posed_frames *frames, const hb_table *table,
                                  const hb_frame_plan *plan, hb_posed_frame **out, hb_error *error)
{
    const hb_allocator allocator = hb_pool_allocator(&frames->pool);
    const size_t bytes = hb_pool_block_size(plan->bytes);
    hb_posed_frame *posed = hb_allocate(&allocator, 1, bytes);
    if (!posed)
        return hb_fail(error, HB_ERR_MEMORY, "no memory for an actor's shapes");
    *posed = (hb_posed_frame){.users = 1, .block_bytes = bytes};
    if (!write_counted(frames, posed, plan)) {
        free_posed_frame(frames, posed);
        return hb_fail(error, HB_ERR_LIMIT,
                       "kind \"%s\": frame %d: the posed shape reaches past %d px",
                       table->kinds[plan->wanted.kind].name, plan->wanted.frame, HB_MAX_EXTENT);
    }
    *out = posed;
    return HB_OK;
}

static hb_posed_frame **posed_frame_bucket(const hb_posed_frames *frames, int32_t kind,
                                           int32_t frame, hb_pose pose)
{
    uint32_t angle, scale;
    memcpy(&angle, &pose.angle, sizeof angle);
    memcpy(&scale, &pose.scale, sizeof scale);
    const uint64_t which =
        (uint64_t)kind << 32 | (uint64_t)frame << 2 | (uint64_t)pose.flip_x << 1 | pose.flip_y;
    const uint64_t hash = hb_hash_step(hb_hash_step(0, which), (uint64_t)scale << 32 | angle);
    return &frames->buckets[hb_hash_step(hash, 0) & (frames->bucket_count - 1)];
}

static void file_posed_frame(hb_posed_frames *frames, hb_posed_frame *posed)
{
    hb_posed_frame **bucket = posed_frame_bucket(frames, posed->kind, posed->frame, posed->pose);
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
    hb_posed_frame **link = posed_frame_bucket(frames, posed->kind, posed->frame, posed->pose);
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

// The shared frame, with one more user, or else NULL. The numbers need not have been checked.
static inline hb_posed_frame *share_posed_frame(hb_posed_frames *frames, const hb_table *table,
                                                const hb_frame_pose *wanted)
{
    if (!frames->count || (size_t)wanted->kind >= table->counts.kinds ||
        (uint32_t)wanted->frame >= (uint32_t)table->kinds[wanted->kind].frame_count)
        return NULL;
    // While a table is being swapped, the cache holds frames of both.
    const hb_frame *source = &table->kinds[wanted->kind].frames[wanted->frame];
    const hb_pose pose = hb_pose_plain(wanted->pose);
    hb_posed_frame *posed = *posed_frame_bucket(frames, wanted->kind, wanted->frame, pose);
    while (posed && !(posed->source == source && hb_pose_equal(posed->pose, pose)))
        posed = posed->next_in_bucket;
    if (posed && !posed->users++)
        leave_idle_list(frames, posed);
    return posed;
}

// One turn may be the last, as when a shot is aimed. A second shows that more will follow.
static inline bool keeps_turning(const hb_posed_frame *old, hb_pose pose)
{
    return old &&
           (old->is_private || (!pose_is_square(old->pose) && !pose_is_square(pose) &&
                                (old->pose.angle != pose.angle || old->pose.scale != pose.scale)));
}

hb_status hb_posed_frame_prepare(hb_posed_frames *frames, const hb_table *table,
                                 const hb_posed_frame *old, hb_frame_plan *plan,
                                 hb_posed_frame **made, hb_error *error)
{
    const bool is_private = keeps_turning(old, hb_pose_plain(plan->wanted.pose)) ||
                            hb_frame_pose_is_custom(&plan->wanted);
    *made = is_private ? NULL : share_posed_frame(frames, table, &plan->wanted);
    if (*made)
        return HB_OK;
    hb_status status = hb_plan_frame(table, plan, error);
    if (status || (old && old->is_private && plan->surely_fits && plan->bytes <= old->block_bytes))
        return status;
    if (!is_private && frames->count == frames->bucket_count && !grow_buckets(frames))
        return hb_fail(error, HB_ERR_MEMORY, "no memory for an actor's shapes");
    // A private frame never shrinks, so that a rewrite that has been prepared still has room.
    if (old && old->is_private && plan->bytes < old->block_bytes)
        plan->bytes = old->block_bytes;
    hb_posed_frame *posed;
    status = make_posed_frame(frames, table, plan, &posed, error);
    if (status)
        return status;
    *made = posed;
    if (!is_private) {
        file_posed_frame(frames, posed);
        frames->count++;
        return HB_OK;
    }
    posed->is_private = true;
    posed->older = frames->newest_private;
    if (posed->older)
        posed->older->newer = posed;
    frames->newest_private = posed;
    return HB_OK;
}

void hb_posed_frame_rewrite(hb_posed_frames *frames, hb_posed_frame *posed,
                            const hb_frame_plan *plan)
{
    write_counted(frames, posed, plan);
}

hb_status hb_posed_frame_change(hb_posed_frames *frames, const hb_table *table,
                                hb_posed_frame **posed, hb_frame_pose frame_pose, hb_error *error)
{
    hb_frame_plan plan;
    hb_posed_frame *made;
    plan.wanted = frame_pose;
    const hb_status status = hb_posed_frame_prepare(frames, table, *posed, &plan, &made, error);
    if (status)
        return status;
    if (made) {
        hb_posed_frame_release(frames, *posed);
        *posed = made;
    } else {
        write_counted(frames, *posed, &plan);
    }
    return HB_OK;
}

hb_status hb_posed_frame_acquire(hb_posed_frames *frames, const hb_table *table,
                                 hb_frame_pose frame_pose, hb_posed_frame **out, hb_error *error)
{
    *out = NULL;
    return hb_posed_frame_change(frames, table, out, frame_pose, error);
}

static bool owns_masks(const hb_posed_frame *posed)
{
    for (int32_t i = 0; i < posed->piece_count; i++)
        if (posed->pieces[i].owned)
            return true;
    return false;
}

hb_status hb_posed_frame_copy_views(hb_posed_frames *frames, hb_posed_frame *posed, hb_error *error)
{
    const hb_allocator allocator = hb_pool_allocator(&frames->pool);
    hb_status status = HB_OK;
    for (int32_t i = 0; !status && i < posed->piece_count; i++) {
        hb_piece *piece = &posed->pieces[i];
        if (piece->form.type != HB_FORM_MASK || !piece->form.is_view || piece->owned)
            continue;
        hb_shape copy;
        status = hb_transform_shape(&posed->transform, &posed->source->parts[piece->part].shape,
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

static void forget_copies(hb_posed_frame *posed)
{
    for (int32_t i = 0; i < posed->piece_count; i++)
        posed->pieces[i].copy_era = 0;
}

void hb_posed_frames_flush(hb_posed_frames *frames)
{
    trim_idle_posed_frames(frames, 0);
    for (size_t i = 0; i < frames->bucket_count; i++)
        for (hb_posed_frame *posed = frames->buckets[i]; posed; posed = posed->next_in_bucket)
            forget_copies(posed);
    for (hb_posed_frame *posed = frames->newest_private; posed; posed = posed->older)
        forget_copies(posed);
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
