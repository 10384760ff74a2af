// Debug drawing, through the game's own callbacks.
#include "geometry/pixels.h"
#include "geometry/pose.h"
#include "geometry/root.h"
#include "mask/mask.h"
#include "tiles/search.h"
#include "world/query.h"

enum { HALF_CIRCLE_LINES = 16 };

typedef struct world_pen {
    const hb_world *world;
    const hb_draw_options *options;
    hb_ibox view;
    hb_drawn part;
    hb_ivec at;
    // Nothing may fail once drawing has begun, so a first pass only finds how much room it needs.
    bool is_measuring;
    size_t mask_bytes;
    void *mask_room; // For the copy of one view.
    hb_posed_frame
        *bullet_room; // For one turned bullet. It is not the swarm's, as threads may draw.
} world_pen;

static void pen_line(const world_pen *pen, hb_ivec from, hb_ivec to)
{
    pen->options->line(pen->options->context, &pen->part, hb_unsnap(hb_ivec_add(pen->at, from)),
                       hb_unsnap(hb_ivec_add(pen->at, to)));
}

// A half circle about each end, joined by the sides.
static void outline_round(const world_pen *pen, const hb_form *form)
{
    const hb_ivec ends[] = {form->points[0], form->points[form->count - 1]};
    const hb_ivec axis = hb_ivec_sub(ends[1], ends[0]);
    const hb_ivec side = hb_unit_times(hb_unit_of(-axis.y, axis.x), form->radius);
    hb_ivec last = hb_ivec_add(ends[1], side);
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i <= HALF_CIRCLE_LINES; i++) {
            const hb_pose turn = {.angle = 180.0F * ((float)half + (float)i / HALF_CIRCLE_LINES)};
            hb_transform transform;
            hb_ivec spoke = side;
            if (!hb_transform_from_pose(turn, &transform, NULL))
                hb_transform_point(&transform, side, &spoke);
            const hb_ivec next = hb_ivec_add(ends[half], spoke);
            if (!hb_ivec_equal(last, next))
                pen_line(pen, last, next);
            last = next;
        }
    }
}

static hb_ivec mask_corner(const hb_form *form, bool upright, int32_t across, int32_t along)
{
    return (hb_ivec){form->bounds.x0 + (upright ? across : along) * HB_GRID,
                     form->bounds.y0 + (upright ? along : across) * HB_GRID};
}

// The edges between set and clear pixels that run one way, each as long as it can be.
static void outline_mask(const world_pen *pen, const hb_form *form, bool upright)
{
    const hb_mask *mask = form->mask;
    const int32_t lines = upright ? mask->columns : mask->rows;
    const int32_t length = upright ? mask->rows : mask->columns;
    for (int32_t line = 0; line <= lines; line++) {
        for (int32_t i = 0, start = 0; i <= length; i++) {
            if (upright ? hb_mask_bit(mask, line - 1, i) != hb_mask_bit(mask, line, i)
                        : hb_mask_bit(mask, i, line - 1) != hb_mask_bit(mask, i, line))
                continue;
            if (start < i)
                pen_line(pen, mask_corner(form, upright, line, start),
                         mask_corner(form, upright, line, i));
            start = i + 1;
        }
    }
}

static void draw_form(world_pen *pen, const hb_form *form, hb_ivec at)
{
    pen->at = hb_form_place(form, at);
    if (!hb_ibox_overlap(pen->view, hb_ibox_move(form->bounds, pen->at)))
        return;
    pen->part.shape = hb_shape_from_form(form);
    pen->part.at = hb_unsnap(pen->at);
    if (pen->options->shape)
        pen->options->shape(pen->options->context, &pen->part);
    if (!pen->options->line)
        return;
    if (form->type == HB_FORM_MASK) {
        outline_mask(pen, form, false);
        outline_mask(pen, form, true);
    } else if (form->type == HB_FORM_ROUND) {
        outline_round(pen, form);
    } else {
        for (int32_t i = 0; i < form->count; i++)
            pen_line(pen, form->points[i], form->points[(i + 1) % form->count]);
    }
}

static void *lend_room(void *room, size_t size)
{
    (void)size;
    return room;
}

static void keep_room(void *room, void *memory, size_t size)
{
    (void)room, (void)memory, (void)size;
}

// The game is given a mask to read, so a view that shows is copied.
static void draw_piece(world_pen *pen, const hb_posed_frame *posed, const hb_piece *piece,
                       hb_ivec at)
{
    hb_form form = piece->form;
    if (!hb_ibox_overlap(pen->view, hb_ibox_move(form.bounds, hb_form_place(&form, at))))
        return;
    if (pen->is_measuring) {
        const size_t bytes =
            form.is_view ? hb_mask_bytes_for(hb_form_columns(&form), hb_form_rows(&form)) : 0;
        pen->mask_bytes = bytes > pen->mask_bytes ? bytes : pen->mask_bytes;
        return;
    }
    hb_shape shape;
    hb_mask *copy;
    if (form.is_view) {
        if (hb_transform_shape(&posed->transform, &posed->source->parts[piece->part].shape,
                               &(hb_allocator){lend_room, keep_room, pen->mask_room}, &shape, &copy,
                               NULL))
            return;
        copy->allocator = pen->world->allocator; // For any mask that the game makes from it.
        hb_form_from_shape(&shape, &form);
    }
    if (form.type != HB_FORM_EMPTY)
        draw_form(pen, &form, at);
}

static void draw_mover(world_pen *pen, const hb_mover *mover)
{
    for (uint32_t roles = mover->roles; roles; roles &= roles - 1) {
        const hb_piece_set pieces = hb_mover_pieces(mover, hb_lowest_bit(roles));
        pen->part.role = hb_table_role(pen->world->table, hb_lowest_bit(roles));
        for (int32_t i = 0; i < pieces.count; i++) {
            pen->part.part = pieces.items[i].part;
            draw_piece(pen, mover->posed, &pieces.items[i], mover->to);
        }
    }
}

static void draw_actors_and_bullets(world_pen *pen, const uint64_t *touching)
{
    const hb_world *world = pen->world;
    for (uint32_t i = 0; i < world->slots.count; i++) {
        const hb_mover mover = hb_slot_standing(world, i);
        pen->part.actor = hb_slot_handle(world, i);
        pen->part.touching = touching[i / 64] >> i % 64 & 1;
        draw_mover(pen, &mover);
    }
    for (size_t i = 0; i < world->swarms.count; i++) {
        const hb_world_swarm *swarm = &world->swarms.items[i];
        for (size_t bullet = 0; bullet < swarm->bullets.count; bullet++) {
            const hb_mover mover = hb_bullet_mover_in(swarm, bullet, pen->bullet_room);
            pen->part = (hb_drawn){.swarm = (int)i, .bullet = (uint32_t)bullet};
            draw_mover(pen, &mover);
        }
    }
}

static void draw_map_piece(hb_map_search *search, const hb_map_piece *piece)
{
    world_pen *pen = search->context;
    pen->part.role = hb_map_role(pen->world->map, piece->part.role);
    pen->part.part = piece->part.part;
    draw_form(pen, piece->form, piece->at);
}

static hb_status view_of(const hb_draw_options *options, hb_ibox *view, hb_error *error)
{
    hb_status status = hb_check_position(options->view_min, error);
    if (!status)
        status = hb_check_position(options->view_max, error);
    if (status)
        return status;
    const hb_ivec min = hb_snap(options->view_min), max = hb_snap(options->view_max);
    const int32_t edge = (HB_MAX_POSITION + 2 * HB_MAX_EXTENT) * HB_GRID;
    *view = min.x || min.y || max.x || max.y ? (hb_ibox){min.x, min.y, max.x, max.y}
                                             : (hb_ibox){-edge, -edge, edge, edge};
    return hb_check_reserved(options->reserved, HB_COUNT_OF(options->reserved), error);
}

// False, with nothing drawn, if there is no memory.
static bool measure_and_draw(world_pen *pen, const uint64_t *touching)
{
    const hb_world *world = pen->world;
    pen->is_measuring = true;
    draw_actors_and_bullets(pen, touching);
    pen->is_measuring = false;
    pen->mask_room = pen->mask_bytes ? hb_allocate(&world->allocator, 1, pen->mask_bytes) : NULL;
    if (pen->mask_bytes && !pen->mask_room)
        return false;

    pen->part = (hb_drawn){.actor = HB_MAP_ACTOR, .swarm = -1, .bullet = HB_NO_BULLET};
    if (world->map)
        hb_map_visit(world->map, &(hb_map_search){.bounds = pen->view,
                                                  .roles = UINT32_MAX,
                                                  .visit = draw_map_piece,
                                                  .context = pen,
                                                  .until = HB_TIME_NEVER});
    draw_actors_and_bullets(pen, touching);
    hb_release(&world->allocator, pen->mask_room, 1, pen->mask_bytes);
    return true;
}

// The most that a turned bullet of any swarm takes.
static size_t turned_bullet_bytes(const hb_world *world)
{
    size_t most = 0;
    for (size_t i = 0; i < world->swarms.count; i++) {
        const hb_world_swarm *swarm = &world->swarms.items[i];
        if (swarm->bullets.angle && swarm->shapes.turned_bytes > most)
            most = swarm->shapes.turned_bytes;
    }
    return most;
}

hb_status hb_world_draw(const hb_world *world, const hb_draw_options *options, hb_error *error)
{
    if (!world || !options)
        return hb_fail(error, HB_ERR_ARGUMENT, "a world and options are required");
    world_pen pen = {.world = world, .options = options};
    const hb_status status = view_of(options, &pen.view, error);
    if (status)
        return status;
    const size_t word_count = hb_world_touching(world, NULL, 0);
    const size_t bullet_bytes = turned_bullet_bytes(world);
    uint64_t *touching = hb_allocate(&world->allocator, word_count, sizeof *touching);
    pen.bullet_room = bullet_bytes ? hb_allocate_zeroed(&world->allocator, 1, bullet_bytes) : NULL;
    if (touching)
        hb_world_touching(world, touching, word_count);
    const bool drawn =
        touching && (pen.bullet_room || !bullet_bytes) && measure_and_draw(&pen, touching);
    hb_release(&world->allocator, pen.bullet_room, 1, bullet_bytes);
    hb_release(&world->allocator, touching, word_count, sizeof *touching);
    return drawn ? HB_OK : hb_world_no_memory(error, "drawing");
}
