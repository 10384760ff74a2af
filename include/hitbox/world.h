/// The world: who hit whom, step by step.
///
///     const hb_rule rules[] = {{.a = "hit", .b = "hurt"}};
///     hb_world_create(table, rules, 1, NULL, &world, &error);
///     hb_actor_create(world, &(hb_actor_options){.kind = "ship", .at = {10, 20}}, &ship, &error);
///
///     hb_actor_set_position(world, ship, at, &error);
///     hb_events events;
///     hb_world_step(world, &events, &error);
///     for (size_t i = 0; i < events.count; i++)
///         if (events.items[i].type == HB_BEGIN)
///             damage(events.items[i].b.user);
///
/// One thread uses a world at a time, but see hb_world_share. A step allocates only when it has
/// more actors or contacts than those before it had room for.
#ifndef HITBOX_WORLD_H
#define HITBOX_WORLD_H

#include "actor.h"
#include "swarm.h"
#include "table.h"
#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HB_MAX_RULES = 64, HB_MAX_WORKERS = 64, HB_MAX_AGAIN = 1 << 24 };

/// The bit of rule number `number`, for `yields_to`.
#define HB_RULE(number) (UINT64_C(1) << (number))

/// Parts of role `a` meet other actors' parts of role `b`. If the two roles are the same, each pair
/// is reported once, with the lower slot as `a`.
typedef struct hb_rule {
    const char *a, *b;
    /// A pair reports only its first contact, until its `a` is re-armed: a sword, or a graze.
    bool once;
    bool friendly; ///< Teammates meet too.
    bool no_stay;  ///< Report only HB_BEGIN and HB_END.
    /// `a` does not pierce. It stops at its earliest contact under such rules, and whatever it
    /// would touch later in the step is left out, under every rule. The roles must differ. Nothing
    /// is moved, and the map never stops.
    bool stops;
    bool wants_point; ///< Fill in events' `point`, and `normal` for a swept hit.
    bool wants_push;  ///< That, and `normal` and `push` for an overlap. See hb_penetrate.
    /// Its roles need not be in the table or the map, as when the art has no `block` yet. The rule
    /// is idle until they are. Otherwise an unknown role is taken for a misspelling.
    bool optional;
    /// HB_RULE bits. A pair that touches under one of those rules has no contact under this one,
    /// and has used up its `once`: a hit is no graze, and a block beats a hurt.
    uint64_t yields_to;
    /// As `once`, but a pair that touches this many steps or more after its last HB_BEGIN begins
    /// again: an aura that hits twice a second. If it still touches, an HB_END comes first.
    /// At most HB_MAX_AGAIN. Zero: never.
    int again;
    /// The map's objects and cells are met one by one, each with its own events and its own `once`.
    /// Otherwise the whole map is one thing.
    bool each;
    /// As `wants_push`, but the push is the shortest one left or right, and left in a tie.
    bool horizontal_push;
    uint64_t reserved[1];
} hb_rule;

/// Hands work to the game's own job system. Results are the same for any number of workers.
typedef struct hb_tasks {
    /// Calls `task(data, i)` for each `i` below `count`, in any order and on any threads, and
    /// returns when all have finished. Tasks never allocate or wait. NULL: no threads.
    void (*run)(void *context, void (*task)(void *data, int index), void *data, int count);
    void *context;
    int workers; ///< How many tasks can run at once, up to HB_MAX_WORKERS.
} hb_tasks;

typedef struct hb_world_options {
    /// Room for pair tables and for posed shapes that no actor now shows. It changes the speed,
    /// never an answer. Zero: 2 MiB.
    size_t cache_bytes;
    hb_map *map; ///< As for hb_world_set_map. Rules may name its roles.
    hb_tasks tasks;
    hb_allocator allocator;
    uint64_t reserved[4];
} hb_world_options;

typedef enum hb_event_type {
    HB_BEGIN = 1,
    HB_STAY = 2,
    HB_END = 3, ///< Follows every HB_BEGIN, in the first step without contact, whatever the cause.
} hb_event_type;

#define HB_NO_BULLET UINT32_MAX

/// What stands for the map in events and answers. Its slot is HB_MAX_ACTORS, and its user zero.
#define HB_MAP_ACTOR (UINT64_C(1) << 32 | HB_MAX_ACTORS)

/// One side of an event: an actor, a bullet of a swarm, or the map.
typedef struct hb_side {
    hb_actor actor; ///< Zero for a bullet. In an HB_END it may have been removed.
    uint64_t user;  ///< The actor's, or the swarm's.
    /// Which part of the frame touched: the earliest, and of those the lowest. In an HB_END, the
    /// one that touched last.
    int part;
    /// An index into the arrays of this step. HB_NO_BULLET for an actor, and in the HB_END of a
    /// bullet that is gone.
    uint32_t bullet;
} hb_side;

/// There is one for each pair and rule, however many parts overlap. It has no padding, so events
/// can be compared as bytes. In an HB_END `time`, `point`, `normal` and `push` are zero.
typedef struct hb_event {
    hb_event_type type;
    int rule;
    hb_side a, b;   ///< The sides with the rule's first and second role.
    float time;     ///< When a sweep first touches, from 0 to 1. Otherwise 0.
    hb_vec2 point;  ///< Where they touch, if the rule asks.
    hb_vec2 normal; ///< Out of b and toward a, if the rule asks.
    /// The shortest move of a that parts the two parts, if the rule asks. With the map, unless the
    /// rule has `each`, it clears all of the role's parts, so a seam between tiles is no way out.
    hb_vec2 push;
    int swarm; ///< The bullet's swarm, or -1. If both sides are bullets, it is a's.
    /// With the map, the first cell that is touched, as in hb_map_part. Otherwise zero.
    int layer, cell_x, cell_y;
    int swarm_b; ///< If both sides are bullets, b's swarm. Otherwise zero.
} hb_event;

/// A step's events. First come those of actors, by a's slot, then b's slot, then rule. Then come
/// those of each swarm: its bullets in the order that they first touched anything, then by the
/// actor's slot, then rule. In both, the map is ordered as if it were side b, and under `each`
/// its cells and entities are in map order. Last come those between bullets: by the lower swarm,
/// the higher, their bullets in that same order, and then rule.
typedef struct hb_events {
    const hb_event *items; ///< The world's. They last until its next step.
    size_t count;
    size_t skipped_bullets; ///< Passed over for a bad position, angle or index.
} hb_events;

/// Makes an empty world. The rules are copied, and numbered as given; the table must outlive its
/// use here. The caller destroys `*out`, which is NULL on failure.
/// @return HB_ERR_ARGUMENT if a rule that is not `optional` names a role, other than "solid", that
/// neither the table nor the map has.
HB_API hb_status hb_world_create(const hb_table *table, const hb_rule *rules, int rule_count,
                                 const hb_world_options *options, hb_world **out, hb_error *error);

/// Frees a world. Accepts NULL. Not from a routine.
HB_API void hb_world_destroy(hb_world *world);

/// Swaps the table under a running world, so that boxes can be retuned live. Kinds and roles are
/// matched by name, and contacts carry on. The old table may then be destroyed.
/// @return HB_ERR_ARGUMENT if an actor or swarm shows a kind or frame that the new table lacks.
HB_API hb_status hb_world_set_table(hb_world *world, const hb_table *table, hb_error *error);

/// Gives the world a tile map, or with NULL none. It acts as one actor of no team, HB_MAP_ACTOR,
/// whose roles are matched to the rules by name. The map must outlive its use here. Change its
/// cells with hb_map_set at any time: snapshots cover that, and a restore writes to the map.
/// Contacts with the old map end in the next step, and `once` forgets it. Giving the map that the
/// world already has changes nothing.
HB_API hb_status hb_world_set_map(hb_world *world, hb_map *map, hb_error *error);

/// The table and the map that the world now uses. NULL for a NULL world, or for no map.
HB_API const hb_table *hb_world_table(const hb_world *world);
HB_API hb_map *hb_world_map(const hb_world *world);

/// The world's copies of its rules, which last as long as it does. A NULL world has none, and a
/// number out of range gives NULL.
HB_API int hb_world_rule_count(const hb_world *world);
HB_API const hb_rule *hb_world_rule(const hb_world *world, int rule);

/// Returns how many actors there are, and writes the first `capacity` of them in order of slot.
/// `actors` may be NULL, and a NULL world has none.
HB_API size_t hb_world_actors(const hb_world *world, hb_actor *actors, size_t capacity);

/// Finds this step's contacts, then calls the routines. `events` may be NULL, and is empty on
/// failure.
HB_API hb_status hb_world_step(hb_world *world, hb_events *events, hb_error *error);

/// What one side of an event is. Its pointers are the table's, or the map's.
typedef struct hb_side_info {
    const char *name;   ///< The part's; or for the map, its entity's or its tile's. "" for none.
    hb_data data;       ///< Likewise.
    int kind, frame;    ///< As they were during the step. -1 for the map.
    int number_in_role; ///< As in hb_part_info. Zero for the map.
    int entity;         ///< The map's entity that was touched, or -1.
    uint64_t reserved[2];
} hb_side_info;

/// Describes `side`, which is `a` or `b` of one of the last step's events, in constant time. The
/// answer holds even if the actor has since changed frame or been removed. A bullet's type and a
/// cell's tile are read as they are now, so ask before changing those.
/// False, with nothing written, for an actor or bullet in an HB_END, for an actor's own parts, for
/// a map that has been swapped, and after a restore or a new table.
HB_API bool hb_world_get_side(const hb_world *world, const hb_event *event, const hb_side *side,
                              hb_side_info *out);

/// Called at the end of a step for each event of an actor, in the events' order, a's before b's.
/// `self` and `other` point into `event`. It may ask questions, and create, change or remove
/// actors; it may not step, restore, or set the table or the map. No routine runs for a removed
/// actor, but `other` may be one, so that both sides of a hit learn of it.
typedef void hb_routine(void *context, hb_world *world, const hb_event *event, const hb_side *self,
                        const hb_side *other);

/// Gives a kind its contact routine. NULL takes it away.
HB_API hb_status hb_world_set_routine(hb_world *world, const char *kind, hb_routine *routine,
                                      void *context, hb_error *error);

// Swarms: the game's bullet arrays meet the actors under the same rules, without becoming actors.
// Bullets have no routines, and are not found by questions.

typedef struct hb_bullet_type {
    const char *kind;
    int frame;
    hb_pose pose; ///< A bullet's own angle, if it has one, is added to this one's.
} hb_bullet_type;

typedef struct hb_world_swarm_options {
    const hb_bullet_type *types; ///< What hb_bullets.shape indexes. They are copied.
    size_t type_count;           ///< From 1 to HB_MAX_SWARM_SHAPES.
    int team;
    uint64_t user;
    /// Its bullets meet those of every other swarm too, under the same rules. If the two roles of a
    /// rule are the same, the lower swarm is side a. A swarm's bullets never meet each other.
    bool meets_bullets;
    uint64_t reserved[3];
} hb_world_swarm_options;

/// Adds a swarm, with no bullets yet. Swarms are numbered from zero, and no number is used twice.
/// `out` may be NULL.
HB_API hb_status hb_world_add_swarm(hb_world *world, const hb_world_swarm_options *options,
                                    int *out, hb_error *error);

/// Removes a swarm, and frees all of it but a few hundred bytes and the list of its types. Its
/// arrays are no longer read, and its contacts end in the next step. Restoring an earlier snapshot
/// brings it back, with no bullets until hb_world_set_bullets. It may be called from a routine.
/// @return HB_ERR_ARGUMENT if there is no such swarm, or it has been removed.
HB_API hb_status hb_world_remove_swarm(hb_world *world, int swarm, hb_error *error);

/// Says where a swarm's bullets are. The view is copied, and the arrays are borrowed until it is
/// replaced. NULL means no bullets. Use a rule's `stops` in place of `first_hit_only`.
///
/// `tags` is one number for each bullet, with the stride of x, by which the world knows it again.
/// Set it to zero for a new bullet, move it with the bullet, and save it with the game's state.
/// Steps write to it. Without tags every bullet is new in each step, so `once` rules need them.
/// Before a swarm runs out of its 2^32 tags, a step numbers all of those in the array afresh. So a
/// bullet that is kept outside the array should come back with a tag of zero.
HB_API hb_status hb_world_set_bullets(hb_world *world, int swarm, const hb_bullets *bullets,
                                      uint32_t *tags, hb_error *error);

// Rollback.

/// Saves the actors, their contacts, the memory of `once` and the map's changed cells. The bytes
/// hold no pointers, and are the same on every machine. `*size` becomes the size needed, and a NULL
/// `buffer` asks for only that. Never allocates.
/// @return HB_ERR_LIMIT if `capacity` is too small. The buffer is then left alone.
HB_API hb_status hb_world_snapshot(const hb_world *world, void *buffer, size_t capacity,
                                   size_t *size, hb_error *error);

/// Goes back to a snapshot, after which the same calls give the same handles and events. The world
/// need not be the one that was saved, but must have the same rules, map, number of swarms ever
/// added, and names of kinds and roles in the same order. Shapes may differ.
/// @return HB_ERR_FORMAT if the bytes are damaged, or do not suit this world.
HB_API hb_status hb_world_restore(hb_world *world, const void *snapshot, size_t size,
                                  hb_error *error);

/// A hash of all that a snapshot holds, the same on every machine. Zero for NULL.
HB_API uint64_t hb_world_hash(const hb_world *world);

#ifdef __cplusplus
}
#endif

#endif
