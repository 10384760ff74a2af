/// Questions to a world. They see every change at once, and take each actor where it now stands.
///
///     hb_found first;
///     size_t total;
///     hb_world_ray(world, muzzle, far, &(hb_filter){.roles = {"hurt", "solid"}, .first = true},
///                  &first, 1, &total, NULL);
///
/// Those that list what they find write the first `capacity` in order: by time, then slot, then
/// part. `*total` counts them all, so a larger total means that the list was cut short. `found` may
/// be NULL if `capacity` is zero.
///
/// A question may sort the world's actors for later ones, so like any other call it needs the world
/// to itself, except after hb_world_share. It never fails for lack of memory.
#ifndef HITBOX_QUERY_H
#define HITBOX_QUERY_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HB_MAX_FILTER_ROLES = 8 };

typedef struct hb_filter {
    const char *roles[HB_MAX_FILTER_ROLES]; ///< Only parts with these roles. None: all parts.
    int team;                               ///< Passes over this team. Zero: over none.
    hb_actor ignore;                        ///< Passes over this actor, or HB_MAP_ACTOR.
    /// Stop at anything at all, which is quicker. Nothing is listed, and `*total` is 0 or 1.
    bool any;
    uint64_t reserved[1];
    /// Find only what would be listed first, so that a ray or cast costs no more than the way to
    /// its hit. `*total` is 0 or 1.
    bool first;
    /// Its roles need not be in the table or the map, as in a room without ice. Otherwise an
    /// unknown role is taken for a misspelling.
    bool optional;
} hb_filter;

/// There is one for each actor and role, however many of its parts are touched. The map counts as
/// one actor: to list its cells, ask it directly.
typedef struct hb_found {
    hb_actor actor;
    uint64_t user;
    const char *role;          ///< Belongs to the table, or the map.
    int part;                  ///< The earliest that is touched, and of those the lowest.
    int layer, cell_x, cell_y; ///< For HB_MAP_ACTOR, as in hb_map_part. Otherwise zero.
    // The rest is for rays and casts, and otherwise zero.
    float time;
    hb_vec2 point;
    hb_vec2 normal; ///< Out of what was found. Zero if the cast started inside it.
} hb_found;

/// Sorts the actors now, so that any number of threads may ask questions at once, until the world
/// or its map next changes. hb_actor_move is a change. From then on steps sort every role, and not
/// only those that rules pair.
HB_API hb_status hb_world_share(hb_world *world, hb_error *error);

/// What does this shape overlap? For what is at a point, give hb_point(0, 0).
/// @return HB_ERR_ARGUMENT for an invalid shape, NaN, or a role that the world does not know.
HB_API hb_status hb_world_overlap(hb_world *world, const hb_shape *shape, hb_vec2 at,
                                  const hb_filter *filter, hb_found *found, size_t capacity,
                                  size_t *total, hb_error *error);

/// What does this shape hit on its way? For the first hit alone, set the filter's `first`. See
/// hb_sweep.
HB_API hb_status hb_world_sweep(hb_world *world, const hb_shape *shape, hb_vec2 from, hb_vec2 to,
                                const hb_filter *filter, hb_found *found, size_t capacity,
                                size_t *total, hb_error *error);

/// hb_world_sweep of hb_point(0, 0).
HB_API hb_status hb_world_ray(hb_world *world, hb_vec2 from, hb_vec2 to, const hb_filter *filter,
                              hb_found *found, size_t capacity, size_t *total, hb_error *error);

/// What would this actor touch if it stood there, on either side of any rule? Roles, switches,
/// teams and families count; `once`, `stops` and `yields_to` do not.
HB_API hb_status hb_actor_overlap(hb_world *world, hb_actor actor, hb_vec2 at,
                                  const hb_filter *filter, hb_found *found, size_t capacity,
                                  size_t *total, hb_error *error);

/// hb_actor_walk (see walk.h) with the role by name, and without saying what was touched.
HB_API hb_status hb_actor_move(hb_world *world, hb_actor actor, const char *role, hb_vec2 motion,
                               const hb_filter *solid, const hb_move_options *options,
                               hb_moved *moved, hb_error *error);

/// Whether any part of role `a` overlaps one of role `b` of another actor, of neither its team
/// nor its family. It needs no rule, and stops at the first. False for a role that the world does
/// not know.
HB_API bool hb_world_roles_touch(hb_world *world, const char *a, const char *b);

/// Which actors touched anything under any rule in the last step, whether or not it made an event.
/// For each it sets bit HB_ACTOR_SLOT % 64 of word HB_ACTOR_SLOT / 64, and clears the other bits.
/// Slots past `word_count` words are left out. Returns the words that would hold every slot.
HB_API size_t hb_world_touching(const hb_world *world, uint64_t *words, size_t word_count);

/// One part, as it collides: posed, and for a mask placed on whole pixels.
typedef struct hb_drawn {
    hb_actor actor;  ///< Zero for a bullet.
    int swarm;       ///< A bullet's swarm. Otherwise -1.
    uint32_t bullet; ///< An index into that swarm's arrays. Otherwise HB_NO_BULLET.
    const char *role;
    int part;
    hb_shape shape; ///< Its mask lasts only for the call.
    hb_vec2 at;
    bool touching; ///< Its actor touched something in the last step.
} hb_drawn;

/// Give either function, or both. Neither may change the world.
typedef struct hb_draw_options {
    void (*shape)(void *context, const hb_drawn *part);
    /// The part's outline, for renderers that draw only lines. A mask's follows its pixels' edges.
    void (*line)(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 to);
    void *context;
    hb_vec2 view_min, view_max; ///< Parts wholly outside are left out. All zero: none is.
    uint64_t reserved[4];
} hb_draw_options;

/// Draws every part that is switched on: the map's, then actors by slot, then each swarm's bullets.
/// It takes scratch space from the world's allocator. If it fails, it has drawn nothing.
HB_API hb_status hb_world_draw(const hb_world *world, const hb_draw_options *options,
                               hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
