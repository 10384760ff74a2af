// The snapshot's section for custom frames. It has a record for each slot that is flagged as having
// one, in order: a stored_custom, and then each of the actor's own parts. A part is a
// stored_own_part, its points, and for a mask a stored_own_mask and its strips.
#include "world/snapshot.h"

enum { STORED_TURNS = 1, STORED_OWN_PARTS = 2 };

typedef struct stored_custom {
    uint32_t slot, flags;
    hb_vec2 stretch;
    float from_angle;
    int32_t part_count;
} stored_custom;

typedef struct stored_own_part {
    uint32_t role, type;
    int32_t point_count;
    float radius;
} stored_own_part;

typedef struct stored_own_mask {
    int32_t width, height;
    hb_pixel_box tight;
} stored_own_mask;

static bool has_custom_frames(const hb_world *world)
{
    return world->posing.frames.custom_count;
}

static void write_own_part(hb_state_sink *sink, const hb_shape *shape, uint8_t role)
{
    const stored_own_part part = {role, shape->type, shape->count, shape->radius};
    hb_sink_words(sink, &part, HB_WORDS_IN(part));
    hb_sink_words(sink, shape->points, 2 * (size_t)shape->count);
    if (!shape->mask)
        return;
    const stored_own_mask mask = {shape->mask->width, shape->mask->height,
                                  hb_mask_bounds(shape->mask)};
    hb_sink_words(sink, &mask, HB_WORDS_IN(mask));
    hb_sink_words(sink, shape->mask->words, (size_t)shape->mask->word_count);
}

static void write_custom_frames(hb_state_sink *sink, const hb_world *world)
{
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        const hb_posed_frame *posed = world->slots.items[slot].posed;
        if (!posed || !posed->is_custom)
            continue;
        const hb_own_parts *own = posed->own;
        const stored_custom custom = {
            slot, (posed->turns ? STORED_TURNS : 0U) | (own ? STORED_OWN_PARTS : 0U),
            posed->stretch, posed->from_angle, own ? own->frame.part_count : 0};
        hb_sink_words(sink, &custom, HB_WORDS_IN(custom));
        for (int i = 0; own && i < custom.part_count; i++)
            write_own_part(sink, &own->parts[i].shape, own->part_roles[i]);
    }
}

// With no `own`, it only skips the mask. Adds the room that it takes to `bytes`.
static bool read_own_mask(hb_reader *reader, hb_own_parts *own, hb_shape *shape, uint64_t *bytes)
{
    stored_own_mask stored;
    hb_read_words(reader, &stored, HB_WORDS_IN(stored));
    const hb_pixel_box box = stored.tight;
    if (hb_min(stored.width, stored.height) < 1 ||
        hb_max(stored.width, stored.height) > HB_MAX_EXTENT || box.x0 < 0 || box.y0 < 0 ||
        box.x0 > box.x1 || box.y0 > box.y1 || box.x1 > stored.width || box.y1 > stored.height)
        return false;
    const int32_t columns = box.x1 - box.x0, rows = box.y1 - box.y0;
    const size_t words = (size_t)((columns + HB_STRIP_WIDTH - 1) / HB_STRIP_WIDTH) * (size_t)rows;
    const unsigned char *strips = hb_read_bytes(reader, words * sizeof(uint32_t));
    *bytes += hb_own_mask_bytes(columns, rows);
    if (!strips || !own)
        return strips;
    hb_mask *mask = hb_own_parts_add_mask(own, columns, rows);
    hb_mask_init(mask, box, stored.width, stored.height);
    hb_load_words(mask->words, strips, words);
    shape->mask = mask;
    if (!hb_mask_box_is_tight(mask))
        return false;
    hb_mask_measure(mask);
    return true;
}

// With no `own`, it only finds the room that the masks take.
static bool read_own_parts(const hb_table *table, hb_reader *reader, int count, hb_own_parts *own,
                           uint64_t *mask_bytes)
{
    for (int i = 0; i < count; i++) {
        stored_own_part part;
        hb_read_words(reader, &part, HB_WORDS_IN(part));
        if (part.role >= (uint32_t)hb_table_role_count(table) || part.type > HB_SHAPE_MASK ||
            part.point_count < 1 || part.point_count > HB_MAX_VERTICES)
            return false;
        hb_shape shape = {(hb_shape_type)part.type, part.point_count, .radius = part.radius};
        hb_read_words(reader, shape.points, 2 * (size_t)part.point_count);
        if (shape.type == HB_SHAPE_MASK && !read_own_mask(reader, own, &shape, mask_bytes))
            return false;
        if (!own)
            continue;
        own->part_roles[i] = (uint8_t)part.role;
        own->parts[i].role = hb_table_role(table, (int)part.role);
        if (hb_shape_checked(&shape, &own->parts[i].shape, NULL))
            return false;
    }
    return !reader->overrun;
}

static hb_status prepare_custom_frame(hb_restore *restore, hb_reader *reader,
                                      const stored_custom *custom, hb_error *error)
{
    hb_world *world = restore->world;
    hb_pool *pool = &world->posing.frames.pool;
    const hb_stored_slot stored = hb_restored_slot(restore, custom->slot);
    hb_frame_pose wanted = hb_stored_frame_pose(&stored);
    wanted.stretch = custom->stretch;
    wanted.turns = custom->flags & STORED_TURNS;
    wanted.from_angle = custom->from_angle;
    bool sound =
        stored.flags & HB_STORED_CUSTOM && (!wanted.turns || stored.flags & HB_SLOT_SWEEPS);
    if (sound && custom->flags & STORED_OWN_PARTS) {
        hb_reader ahead = *reader;
        uint64_t mask_bytes = 0;
        sound = read_own_parts(world->table, &ahead, custom->part_count, NULL, &mask_bytes);
        wanted.own = sound ? hb_own_parts_allocate(pool, custom->part_count, mask_bytes) : NULL;
        if (sound && !wanted.own)
            return hb_world_no_memory(error, "an actor's parts");
        sound = sound &&
                read_own_parts(world->table, reader, custom->part_count, wanted.own, &mask_bytes);
    }
    const hb_status status = sound ? hb_restore_pose(restore, custom->slot, wanted, error)
                                   : hb_snapshot_damaged(error, "slot", custom->slot);
    hb_own_parts_release(pool, wanted.own);
    return status;
}

static hb_status prepare_custom_frames(hb_restore *restore, hb_reader *contents, hb_error *error)
{
    hb_status status = HB_OK;
    for (uint32_t i = 0, least = 0; !status && i < restore->custom_slots; i++) {
        stored_custom custom;
        hb_read_words(contents, &custom, HB_WORDS_IN(custom));
        if (contents->overrun || custom.slot < least || custom.slot >= restore->head.slot_count ||
            custom.flags > (STORED_TURNS | STORED_OWN_PARTS) || custom.part_count < 0 ||
            custom.part_count > HB_MAX_FRAME_PARTS)
            return hb_snapshot_damaged(error, "custom frame", i);
        least = custom.slot + 1;
        status = prepare_custom_frame(restore, contents, &custom, error);
    }
    return status;
}

// The frames are committed, or abandoned, with those of all the other slots.
static void commit_custom_frames(hb_restore *restore, hb_reader *contents)
{
    (void)restore, (void)contents;
}

const hb_section hb_posing_section = {.tag = "POSE",
                                      .is_needed = has_custom_frames,
                                      .write = write_custom_frames,
                                      .prepare = prepare_custom_frames,
                                      .commit = commit_custom_frames};
