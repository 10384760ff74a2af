// Moving actors, one at a time or from arrays.
#include "kernels/position_kernels.h"
#include "world/world.h"

#include <string.h>

enum {
    MOVE_BLOCK = 128,
    LEAST_UNLISTED_MOVES = 64,
};

// An actor that is put where it already is may stay asleep.
static inline void move_slot(hb_world *world, uint32_t number, hb_ivec to)
{
    if (hb_ivec_equal(world->positions.items[number], to))
        return;
    world->positions.items[number] = to;
    if (HB_UNLIKELY(hb_is_asleep(&world->index, number)))
        hb_slot_changed(world, number);
    else
        hb_index_stamp(&world->index, number);
}

void hb_slot_place(hb_world *world, uint32_t number, hb_ivec to)
{
    move_slot(world, number, to);
}

static inline bool is_in_family(const hb_world *world, uint32_t number)
{
    return world->extras.count && hb_family_of(world, number);
}

void hb_slot_move(hb_world *world, uint32_t number, hb_ivec to)
{
    if (HB_UNLIKELY(is_in_family(world, number)))
        hb_family_move(world, number, to);
    else
        move_slot(world, number, to);
}

void hb_slots_move(hb_world *world, const hb_slot_end *ends, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hb_slot_move(world, ends[i].slot, ends[i].at);
}

// `at` is as the game gives it.
static inline void set_slot_position(hb_world *world, uint32_t number, hb_ivec at)
{
    if (HB_UNLIKELY(is_in_family(world, number)))
        hb_family_set_position(world, number, at);
    else
        move_slot(world, number, at);
}

static hb_status check_move(const hb_world *world, hb_actor actor, hb_vec2 at, hb_error *error)
{
    hb_slot *slot;
    const hb_status status = hb_find_slot(world, actor, &slot, error);
    if (status)
        return status;
    return hb_has_parent(world, HB_ACTOR_SLOT(actor)) ? hb_check_offset(at, error)
                                                      : hb_check_position(at, error);
}

HB_NO_INLINE static hb_status check_and_move(hb_world *world, hb_actor actor, hb_vec2 at,
                                             hb_error *error)
{
    const hb_status status = check_move(world, actor, at, error);
    if (!status)
        set_slot_position(world, HB_ACTOR_SLOT(actor), hb_snap(at));
    return status;
}

hb_status hb_actor_set_position(hb_world *world, hb_actor actor, hb_vec2 at, hb_error *error)
{
    hb_ivec snapped[2];
    if (HB_UNLIKELY(!world || !hb_handle_is_live(world, actor) ||
                    is_in_family(world, HB_ACTOR_SLOT(actor)) ||
                    !hb_snap_two(at, at, HB_MAX_POSITION, snapped)))
        return check_and_move(world, actor, at, error);
    move_slot(world, HB_ACTOR_SLOT(actor), snapped[0]);
    return HB_OK;
}

void hb_end_paths(hb_world *world, uint32_t top)
{
    for (uint32_t number = top; number != HB_NO_SLOT;
         number = hb_next_in_family(world, number, top)) {
        hb_slot *slot = &world->slots.items[number];
        slot->from = hb_slot_position(world, number);
        hb_posed_frame_settle(slot->posed);
    }
}

hb_status hb_actor_teleport(hb_world *world, hb_actor actor, hb_vec2 at, hb_error *error)
{
    const hb_status status = hb_actor_set_position(world, actor, at, error);
    if (!status)
        hb_end_paths(world, HB_ACTOR_SLOT(actor));
    return status;
}

typedef struct move_batch {
    const hb_actor *actors;
    const float *x, *y;
    size_t stride, count;
} move_batch;

// Copied, as a field of a packed struct need not be aligned.
static inline float number_at(const float *numbers, size_t stride, size_t i)
{
    float number;
    memcpy(&number, (const char *)numbers + i * stride, sizeof number);
    return number;
}

// Up to MOVE_BLOCK numbers from `first` on, side by side. They are copied to `room` if need be.
static const float *packed_numbers(const move_batch *batch, const float *numbers, size_t first,
                                   float *room)
{
    if (batch->stride == sizeof(float) && (uintptr_t)numbers % _Alignof(float) == 0)
        return numbers + first;
    for (size_t i = first; i < hb_min_size(batch->count, first + MOVE_BLOCK); i++)
        room[i - first] = number_at(numbers, batch->stride, i);
    return room;
}

static hb_status check_moves(hb_world *world, const move_batch *batch, hb_error *error)
{
    const hb_position_kernels *kernels = HB_KERNELS(hb_position_kernels);
    bool valid = kernels->handles_are_live(world->living.items, world->living.count, batch->actors,
                                           batch->count);
    float x[MOVE_BLOCK], y[MOVE_BLOCK];
    for (size_t first = 0; valid && first < batch->count; first += MOVE_BLOCK)
        valid = kernels->are_valid(packed_numbers(batch, batch->x, first, x),
                                   packed_numbers(batch, batch->y, first, y),
                                   hb_min_size(MOVE_BLOCK, batch->count - first));
    // Children have a limit of their own.
    for (size_t i = 0; (!valid || world->extras.count) && i < batch->count; i++) {
        if (valid && !hb_family_of(world, HB_ACTOR_SLOT(batch->actors[i])))
            continue;
        const hb_vec2 at = {number_at(batch->x, batch->stride, i),
                            number_at(batch->y, batch->stride, i)};
        const hb_status status = check_move(world, batch->actors[i], at, error);
        if (status) {
            hb_error_locate(error, "element %zu", i);
            return status;
        }
    }
    return HB_OK;
}

// As move_slot, but it does not list the actors as loose, so the index must then be sorted.
static bool move_unlisted(hb_world *world, const hb_actor *actors, const hb_ivec *to, size_t count)
{
    hb_ivec *positions = world->positions.items;
    uint32_t *stamps = world->index.stamps.items;
    const uint32_t clock = world->index.clock;
    bool any = false;
    if (HB_KERNELS(hb_position_kernels)
            ->move_run(actors, to, count, positions, stamps, clock, &any))
        return any;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = HB_ACTOR_SLOT(actors[i]);
        if (!memcmp(&positions[number], &to[i], sizeof *to))
            continue;
        any = true;
        positions[number] = to[i];
        if (HB_UNLIKELY(stamps[number] == HB_ASLEEP))
            hb_slot_changed(world, number);
        stamps[number] = clock;
    }
    return any;
}

hb_status hb_actor_set_positions(hb_world *world, const hb_actor *actors, const float *x,
                                 const float *y, size_t stride, size_t count, hb_error *error)
{
    if (!world || (count && (!actors || !x || !y)))
        return hb_fail(error, HB_ERR_ARGUMENT, "a world, actors, x and y are required");
    const move_batch batch = {actors, x, y, stride ? stride : sizeof(float), count};
    const hb_status status = check_moves(world, &batch, error);
    if (status)
        return status;
    // When most of the awake actors move, no question would gain from a list of them.
    const bool most =
        !world->extras.count && count >= LEAST_UNLISTED_MOVES + world->index.awake.count / 2;
    float x_room[MOVE_BLOCK], y_room[MOVE_BLOCK];
    hb_ivec to[MOVE_BLOCK];
    for (size_t first = 0; first < count; first += MOVE_BLOCK) {
        const size_t size = hb_min_size(MOVE_BLOCK, count - first);
        HB_KERNELS(hb_position_kernels)
            ->snap(packed_numbers(&batch, x, first, x_room),
                   packed_numbers(&batch, y, first, y_room), size, to);
        if (most && move_unlisted(world, actors + first, to, size))
            world->index.must_sort = true;
        for (size_t i = 0; !most && i < size; i++)
            set_slot_position(world, HB_ACTOR_SLOT(actors[first + i]), to[i]);
    }
    return HB_OK;
}
