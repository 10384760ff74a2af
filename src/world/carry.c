// Moving a solid actor, and those that ride it or are in its way.
//
// Nothing in the world moves until every passenger's place is known, so a failed allocation changes
// nothing, and each search of the index sees everyone where they started.
#include "sweep/carry.h"
#include "base/sort.h"
#include "sweep/move.h"
#include "world/walk.h"

typedef struct carry_job {
    hb_world *world;
    hb_world_obstacles obstacles; // `walker` is the passenger in hand.
    const hb_move_options *options;
    int role;
    uint32_t first;       // The slot of the actor that was asked to move,
    hb_ivec first_to;     // and where it ends.
    bool first_blocks;    // The passenger in hand has been moved clear of it.
    uint32_t pusher;      // The slot of the solid whose turn it is,
    hb_ivec from, to;     // and its path.
    size_t earlier_count; // Passengers from before this pusher's turn.
    bool out_of_memory;
} carry_job;

static uint32_t blocking_roles(const carry_job *job, uint32_t slot)
{
    return hb_slot_roles(&job->world->slots.items[slot]) & job->obstacles.roles;
}

static void gather_solid(const carry_job *job, uint32_t slot, hb_ivec at,
                         hb_obstacle_search *search)
{
    for (uint32_t roles = blocking_roles(job, slot); roles; roles &= roles - 1)
        hb_gather_actor(&job->obstacles, slot, hb_lowest_bit(roles), at, search);
}

static void gather_pusher(const void *source, hb_ivec at, hb_obstacle_search *search)
{
    const carry_job *job = source;
    gather_solid(job, job->pusher, at, search);
}

static void gather_bystanders(const void *source, hb_obstacle_search *search)
{
    const carry_job *job = source;
    hb_world_gather(&job->obstacles, search);
    if (job->first_blocks)
        gather_solid(job, job->first, job->first_to, search);
}

// NULL unless it is among the first `count`.
static hb_moving_passenger *find_passenger(const carry_job *job, uint32_t slot, size_t count)
{
    hb_moving_passenger *items = job->world->walking.moving.items;
    for (size_t i = 0; i < count; i++)
        if (items[i].slot == slot)
            return &items[i];
    return NULL;
}

// An attached actor goes where its parent does.
static bool may_ride(const carry_job *job, uint32_t slot)
{
    return hb_has_role(hb_slot_roles(&job->world->slots.items[slot]), job->role) &&
           !hb_has_parent(job->world, slot);
}

static bool moves_with_first(const carry_job *job, uint32_t slot)
{
    while (slot != job->first && hb_has_parent(job->world, slot))
        slot = hb_family_of(job->world, slot)->parent;
    return slot == job->first;
}

// Solid passengers make way for each other by pushing, in their turns. For one that pushes nothing,
// only those that are on the move already are out of the way. A child goes with its root.
static bool is_out_of_the_way(const void *context, uint32_t slot)
{
    const carry_job *job = context;
    if (moves_with_first(job, slot) || slot == job->pusher)
        return true;
    const hb_moving_passenger *root =
        find_passenger(job, hb_family_root(job->world, slot), job->world->walking.moving.count);
    return (root && root->touched) ||
           (may_ride(job, slot) && blocking_roles(job, job->obstacles.walker));
}

// Puts a passenger, or someone who may become one, to the pusher, which stays within `path`.
static void carry_passenger(carry_job *job, hb_moving_passenger *passenger, hb_ibox path)
{
    const hb_form *body = hb_slot_body(job->world, passenger->slot, job->role);
    const hb_ivec from = hb_slot_position(job->world, passenger->slot);
    if (!hb_ibox_overlap(path, hb_path_bounds(body->bounds, from, passenger->at)) ||
        hb_same_family(job->world, passenger->slot, job->pusher))
        return;
    job->obstacles.walker = passenger->slot;
    job->first_blocks = job->pusher != job->first && !passenger->crushed;
    hb_form copy;
    hb_carry carry = {.gather_solid = gather_pusher,
                      .gather_others = gather_bystanders,
                      .source = job,
                      .solid_from = job->from,
                      .solid_to = job->to,
                      .form = hb_form_tightened(body, &copy),
                      .from = from,
                      .carried_already = passenger->riding,
                      .options = job->options,
                      .at = passenger->at};
    if (!hb_carry_body(&carry))
        return;
    passenger->at = carry.at;
    passenger->touched = true;
    passenger->riding |= carry.riding;
    passenger->crushed |= carry.crushed;
}

static bool list_candidate(void *context, uint32_t slot, int role)
{
    carry_job *job = context;
    hb_world *world = job->world;
    hb_moving_passengers *moving = &world->walking.moving;
    (void)role;
    if (hb_same_family(world, slot, job->first) || !may_ride(job, slot) ||
        !hb_obstacles_admit(&job->obstacles, slot) || find_passenger(job, slot, job->earlier_count))
        return true;
    job->out_of_memory = !HB_RESERVE(&world->allocator, *moving, moving->count + 1);
    if (job->out_of_memory)
        return false;
    const hb_ivec at = hb_slot_position(world, slot), way = hb_ivec_sub(job->to, job->from);
    moving->items[moving->count++] =
        (hb_moving_passenger){.slot = slot, .at = at, .lead = hb_dot(at, way)};
    return true;
}

// Those in front go first, so that one which a wall has stopped pushes back on those behind it.
static bool passenger_leads(const void *first, const void *second)
{
    const hb_moving_passenger *a = first, *b = second;
    return a->lead != b->lead ? a->lead > b->lead : a->slot < b->slot;
}

// Around the pusher's blocking parts, with room for rounding and for a rider's gap.
static hb_ibox pusher_bounds(const carry_job *job)
{
    enum { MARGIN = 3 * HB_GRID };
    const hb_posed_frame *posed = job->world->slots.items[job->pusher].posed;
    uint32_t roles = blocking_roles(job, job->pusher);
    hb_ibox box = hb_posed_frame_group(posed, hb_lowest_bit(roles))->bounds;
    for (; roles; roles &= roles - 1)
        box = hb_ibox_union(box, hb_posed_frame_group(posed, hb_lowest_bit(roles))->bounds);
    return (hb_ibox){box.x0 - MARGIN, box.y0 - MARGIN, box.x1 + MARGIN, box.y1 + MARGIN};
}

// Gives a solid its turn: it moves whoever is near its path, but not those that have had theirs.
static void push_passengers(carry_job *job, uint32_t pusher, hb_ivec to, size_t turns_taken)
{
    hb_moving_passengers *moving = &job->world->walking.moving;
    if (!blocking_roles(job, pusher))
        return;
    job->pusher = pusher;
    job->from = hb_slot_position(job->world, pusher);
    job->to = to;
    job->earlier_count = moving->count;
    const hb_ibox bounds = pusher_bounds(job);
    hb_index_search(job->world, hb_role_bit(job->role), job->obstacles.team, bounds, job->from, to,
                    list_candidate, job);
    if (job->out_of_memory || !moving->count)
        return;
    hb_heapsort(moving->items + job->earlier_count, moving->count - job->earlier_count,
                sizeof *moving->items, passenger_leads);

    const hb_ibox path = hb_path_bounds(bounds, job->from, to);
    // Solid ones first, so that the others know which of those stay where they are.
    for (size_t i = turns_taken; i < moving->count; i++)
        if (blocking_roles(job, moving->items[i].slot))
            carry_passenger(job, &moving->items[i], path);
    for (size_t i = 0; i < moving->count; i++)
        if (!blocking_roles(job, moving->items[i].slot))
            carry_passenger(job, &moving->items[i], path);
    size_t kept = job->earlier_count;
    for (size_t i = kept; i < moving->count; i++)
        if (moving->items[i].touched)
            moving->items[kept++] = moving->items[i];
    moving->count = kept;
}

// An actor has its turn, and then whatever is attached to it.
static void move_family(carry_job *job, uint32_t top, hb_ivec to, size_t turns_taken)
{
    const hb_world *world = job->world;
    const hb_ivec way = hb_ivec_sub(to, hb_slot_position(world, top));
    for (uint32_t slot = top; slot != HB_NO_SLOT && !job->out_of_memory;
         slot = hb_next_in_family(world, slot, top))
        push_passengers(job, slot, hb_ivec_add(hb_slot_position(world, slot), way), turns_taken);
}

static bool passenger_slot_precedes(const void *a, const void *b)
{
    return HB_ACTOR_SLOT(((const hb_passenger *)a)->actor) <
           HB_ACTOR_SLOT(((const hb_passenger *)b)->actor);
}

// Where several solids have had a turn, one may have pushed a passenger into another.
static bool ends_inside_solid(const carry_job *job, uint32_t slot)
{
    hb_world_obstacles of_world = job->obstacles;
    of_world.walker = slot;
    of_world.ignores = NULL;
    hb_obstacles obstacles;
    hb_obstacles_init(&obstacles, hb_world_gather, &of_world);
    return hb_overlaps_solid(&obstacles, hb_slot_body(job->world, slot, job->role),
                             hb_slot_position(job->world, slot));
}

static void commit_carry(const carry_job *job)
{
    hb_world *world = job->world;
    hb_walking *walking = &world->walking;
    bool any_solid = hb_next_in_family(world, job->first, job->first) != HB_NO_SLOT;
    hb_slot_move(world, job->first, job->first_to);
    for (size_t i = 0; i < walking->moving.count; i++) {
        const hb_moving_passenger *it = &walking->moving.items[i];
        hb_slot_move(world, it->slot, it->at);
        any_solid |= blocking_roles(job, it->slot) || hb_family_of(world, it->slot);
    }
    walking->passengers.count = walking->moving.count;
    for (size_t i = 0; i < walking->moving.count; i++) {
        const hb_moving_passenger *it = &walking->moving.items[i];
        walking->passengers.items[i] = (hb_passenger){
            hb_slot_handle(world, it->slot), world->slots.items[it->slot].user, hb_unsnap(it->at),
            it->riding, it->crushed || (any_solid && ends_inside_solid(job, it->slot))};
    }
    hb_heapsort(walking->passengers.items, walking->passengers.count, sizeof(hb_passenger),
                passenger_slot_precedes);
}

// Where a motion takes an actor, at a place that a float can hold.
static hb_status carry_end(hb_ivec from, hb_vec2 motion, hb_ivec *to, hb_error *error)
{
    const hb_vec2 end = hb_unsnap(hb_ivec_add(from, hb_snap(motion)));
    const hb_status status = hb_check_position(end, error);
    if (!status)
        *to = hb_snap(end);
    return status;
}

hb_status hb_actor_carry(hb_world *world, hb_actor actor, int riders, float dx, float dy,
                         const hb_filter *solid, const hb_move_options *options,
                         hb_passengers *passengers, hb_error *error)
{
    static const hb_move_options defaults = {0};
    if (passengers)
        *passengers = (hb_passengers){0};
    carry_job job = {.world = world,
                     .options = options ? options : &defaults,
                     .role = riders,
                     .first = HB_ACTOR_SLOT(actor)};
    hb_slot *slot;
    hb_status status = hb_find_slot(world, actor, &slot, error);
    if (!status && !hb_table_role(world->table, riders))
        status = hb_fail(error, HB_ERR_ARGUMENT, "the table has no role %d", riders);
    if (!status)
        status = hb_choose_obstacles(world, solid, options, &job.obstacles, error);
    if (!status)
        status = hb_check_move((hb_vec2){0, 0}, (hb_vec2){dx, dy}, options, error);
    if (!status)
        status =
            carry_end(hb_slot_position(world, job.first), (hb_vec2){dx, dy}, &job.first_to, error);
    if (status)
        return status;

    hb_walking *walking = &world->walking;
    job.obstacles.ignores = is_out_of_the_way;
    job.obstacles.context = &job;
    walking->moving.count = 0;
    move_family(&job, job.first, job.first_to, 0);
    for (size_t i = 0; i < walking->moving.count && !job.out_of_memory; i++)
        move_family(&job, walking->moving.items[i].slot, walking->moving.items[i].at, i + 1);
    if (job.out_of_memory ||
        !HB_RESERVE(&world->allocator, walking->passengers, walking->moving.count))
        return hb_world_no_memory(error, "passengers");
    commit_carry(&job);
    if (passengers)
        *passengers = (hb_passengers){walking->passengers.items, walking->passengers.count};
    return HB_OK;
}
