/// Actors: "this is a `ship`, showing frame 3, here". Their hitboxes follow the frame and the pose.
///
/// A change takes effect at once: the next question or step sees it. Every call that names an actor
/// returns HB_ERR_STALE once that actor has been removed.
#ifndef HITBOX_ACTOR_H
#define HITBOX_ACTOR_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HB_MAX_ACTORS = 1 << 24, HB_MAX_ANCESTORS = 64 };

typedef struct hb_world hb_world;

/// A handle. Zero is no actor. The same calls give the same handles on every machine.
typedef uint64_t hb_actor;

/// An actor's slot: its low 32 bits. Slots count from zero, and the lowest free one is used first,
/// so they suit the game's own arrays. That of a removed actor is free again after the next step.
/// A slot is retired after 2^32 - 1 actors, so no handle is ever given out twice.
#define HB_ACTOR_SLOT(actor) ((uint32_t)(actor))

typedef struct hb_actor_options {
    const char *kind; ///< The name of a kind in the world's table. Required.
    int frame;
    hb_vec2 at;
    hb_pose pose;
    /// Actors of the same team, other than zero, ignore each other unless a rule is `friendly`.
    int team;
    uint64_t user; ///< The game's own number, which is copied into events.
    /// Test it along its path from one step to the next, so that it cannot jump over anything.
    /// An actor that does not sweep counts as having been at its new place for the whole step.
    bool sweep;
    bool disabled; ///< It hits nothing, and no question finds it.
    uint64_t reserved[2];
    /// Scales x and y apart, after the pose's flip and before its scale. Zero on an axis is 1.
    /// A stretched circle or capsule becomes polygons, at most 1/4 px inside its curve.
    hb_vec2 stretch;
    /// Sweep, and also turn on the way, from the angle that the last step left it at to the new
    /// one, the shorter way round. It never misses an overlap deeper than 1 px, nor reports a gap
    /// wider than that. The new frame, flips and scale hold for the whole step. Its origin still
    /// goes straight, so give a child that swings about its parent no offset.
    bool turn;
    uint8_t reserved_bytes[7];
} hb_actor_options;

/// Adds an actor. `*out` is zero on failure.
/// @return HB_ERR_ARGUMENT for an unknown kind, a frame out of range or NaN; HB_ERR_LIMIT for a
/// position past HB_MAX_POSITION, a pose that takes a shape past HB_MAX_EXTENT, or a full world.
HB_API hb_status hb_actor_create(hb_world *world, const hb_actor_options *options, hb_actor *out,
                                 hb_error *error);

/// Removes an actor. Each of its contacts gets its HB_END in the next step. Its children are
/// detached, and stay where they are.
HB_API hb_status hb_actor_remove(hb_world *world, hb_actor actor, hb_error *error);

/// Whether a handle names an actor that has not been removed.
HB_API bool hb_actor_exists(const hb_world *world, hb_actor actor);

/// Reads an actor back, with its position on the grid. The kind's name belongs to the table.
/// A child's `at` and `pose` are from its parent's.
HB_API hb_status hb_actor_get(const hb_world *world, hb_actor actor, hb_actor_options *out,
                              hb_error *error);

/// Changes everything that hb_actor_get reads, at once. A new position counts as a move.
/// Parts from hb_actor_set_parts are kept.
HB_API hb_status hb_actor_set(hb_world *world, hb_actor actor, const hb_actor_options *options,
                              hb_error *error);

/// Moves an actor. If it sweeps, its path runs straight from where the last step left it, or from
/// where it has since been created or teleported. Never allocates.
HB_API hb_status hb_actor_set_position(hb_world *world, hb_actor actor, hb_vec2 at,
                                       hb_error *error);

/// Moves `count` actors, or none if any handle or position is bad. `stride` is the bytes from one
/// x, or y, to the next; zero means plain arrays of float. Never allocates.
HB_API hb_status hb_actor_set_positions(hb_world *world, const hb_actor *actors, const float *x,
                                        const float *y, size_t stride, size_t count,
                                        hb_error *error);

/// Moves an actor without sweeping it from its old place, or turning it from its old angle.
/// Never allocates.
HB_API hb_status hb_actor_teleport(hb_world *world, hb_actor actor, hb_vec2 at, hb_error *error);

/// These two touch no pixels. They allocate only for a frame and pose that the world has not met
/// lately, and once more for an actor that goes on turning or scaling. A pose does so for each of
/// the actor's descendants too.
HB_API hb_status hb_actor_set_frame(hb_world *world, hb_actor actor, int frame, hb_error *error);
HB_API hb_status hb_actor_set_pose(hb_world *world, hb_actor actor, hb_pose pose, hb_error *error);

/// Sets the frames of `count` actors, or their poses, or both: either array may be NULL. It changes
/// none if any element is bad. It also allocates when it has more to change than ever before.
HB_API hb_status hb_actor_set_poses(hb_world *world, const hb_actor *actors, const int *frames,
                                    const hb_pose *poses, size_t count, hb_error *error);

/// Sets the `stretch` of hb_actor_options. It may allocate at an actor's first stretch, and then
/// only for more polygons than the actor has had.
/// @return HB_ERR_ARGUMENT for NaN or a negative number; HB_ERR_LIMIT if a stretch times the scale
/// is not from 1/HB_MAX_EXTENT to HB_MAX_EXTENT, or takes a shape past HB_MAX_EXTENT.
HB_API hb_status hb_actor_set_stretch(hb_world *world, hb_actor actor, float x, float y,
                                      hb_error *error);

/// Switches all of an actor's parts of one role off or on, in whichever frame it shows. A NULL
/// `role` switches the actor itself, as `disabled` does, and leaves its roles' switches alone.
HB_API hb_status hb_actor_enable(hb_world *world, hb_actor actor, const char *role, bool enabled,
                                 hb_error *error);

/// Reads one of those switches. False for an actor that is gone, or a role that the table lacks.
HB_API bool hb_actor_is_enabled(const hb_world *world, hb_actor actor, const char *role);

/// Where a named point of the actor's frame is in the world, in its pose and stretch: a muzzle, or
/// a hand. A NULL `name` gives its origin, which for a child is not its `at`. Parts from
/// hb_actor_set_parts have no names, and do not hide the frame's points.
/// @return HB_ERR_ARGUMENT if the frame's first part of that name is missing or is not a point.
HB_API hb_status hb_actor_point(const hb_world *world, hb_actor actor, const char *name,
                                hb_vec2 *out, hb_error *error);

/// Starts a new attack: the `once` rules forget whom this actor has touched as their side `a`.
/// A victim that it is still touching gets an HB_END and a new HB_BEGIN in the next step.
/// It re-arms the actor's whole family, and ends its waits under `again` too.
HB_API hb_status hb_actor_rearm(hb_world *world, hb_actor actor, hb_error *error);

/// Makes an actor follow another, as a boss's arm does, and teleports it to (x, y) from that
/// parent. From then on its position and pose, as they are set and read, are from the parent's, so
/// it flips, scales and turns with it. Such a position is within HB_MAX_EXTENT, and one that would
/// lead past HB_MAX_POSITION stops there. Teams, switches, `sweep` and stretches are not handed
/// down.
///
/// A family's members never hit or block each other, and count as one for `once` and `again`: of
/// those that touch at once, only the earliest begins.
/// @return HB_ERR_ARGUMENT if the actor would be its own ancestor; HB_ERR_LIMIT if one would have
/// more than HB_MAX_ANCESTORS, or for an offset or a pose past its limit.
HB_API hb_status hb_actor_attach(hb_world *world, hb_actor child, hb_actor parent, float x, float y,
                                 hb_error *error);

/// Takes an actor from its parent, if it has one. It keeps its children, and its place and pose in
/// the world. Never allocates.
HB_API hb_status hb_actor_detach(hb_world *world, hb_actor child, hb_error *error);

/// Zero for an actor that has no parent, or is gone.
HB_API hb_actor hb_actor_parent(const hb_world *world, hb_actor actor);

#ifdef __cplusplus
}
#endif

#endif
