/// Hitboxes on skeletons, in 3D: spheres, capsules and boxes fixed to bones, with rewind.
///
/// A rig says which solids sit on which bones. A stage holds bodies, each a rig in a pose, and a
/// ring of their past poses. Units, handedness and the up axis are the game's own. Every kernel set
/// gives the same bits. hitbox.h does not include this header.
#ifndef HITBOX_SKELETON_H
#define HITBOX_SKELETON_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_RIG_PARTS = 64, ///< Parts in a rig, and zones too.
    HB_MAX_RIG_BONES = 4096,
    HB_MAX_RIG_EXTENT = 1000000,        ///< The largest offset or size in a rig, and bone scale.
    HB_MAX_STAGE_POSITION = 1000000000, ///< The largest coordinate or radius on a stage.
    HB_MAX_STAGE_BODIES = 65536,
    HB_MAX_STAGE_TICKS = 4096,
};

typedef struct hb_vec3 {
    float x, y, z;
} hb_vec3;

typedef struct hb_quat {
    float x, y, z, w;
} hb_quat;

// Rigs. A rig never changes once it is made, so stages and threads may share it.

typedef struct hb_rig hb_rig;

typedef enum hb_solid_type {
    HB_SOLID_SPHERE = 0,
    HB_SOLID_CAPSULE = 1,
    HB_SOLID_BOX = 2,
} hb_solid_type;

/// Fields that a type does not use are ignored, and read back as zero.
typedef struct hb_solid {
    hb_solid_type type;
    hb_vec3 a;         ///< The centre of a sphere or box, or one end of a capsule's axis.
    hb_vec3 b;         ///< The other end of a capsule's axis. It may equal `a`.
    float radius;      ///< Of a sphere or capsule. Above zero.
    hb_vec3 half_size; ///< Of a box. Each is above zero.
    hb_quat rotation;  ///< Of a box. It need not have length 1, and all zero means none.
} hb_solid;

typedef struct hb_rig_part {
    int bone;         ///< Which of the pose's matrices carries it.
    const char *zone; ///< Where on the body it is: "head", "leg". NULL means "body".
    const char *role; ///< What it is for: "hurt", "block". NULL means "hurt".
    hb_solid solid;   ///< In the bone's own space.
    uint64_t reserved;
} hb_rig_part;

typedef struct hb_rig_desc {
    const hb_rig_part *parts;
    int part_count;           ///< At least one.
    const char *const *bones; ///< Names, all different. NULL names them "0", "1" and so on.
    int bone_count;           ///< How many matrices a pose has, counting bones with no part.
    const char *const *zones; ///< Best first. Those left out follow, in the order of their parts.
    int zone_count;
    uint64_t reserved[2];
} hb_rig_desc;

typedef struct hb_rig_options {
    hb_allocator allocator;
    uint64_t reserved[4];
} hb_rig_options;

/// Makes a rig from a copy of `desc`. Names are UTF-8, of 1 to 255 bytes. An error names the part.
/// The caller destroys `*out`, which is NULL on failure.
HB_API hb_status hb_rig_create(const hb_rig_desc *desc, const hb_rig_options *options, hb_rig **out,
                               hb_error *error);

/// Makes a rig from the bytes of an .hbr file, which are checked in full and not kept.
/// @return HB_ERR_FORMAT if the bytes are damaged, or come from a later version.
HB_API hb_status hb_rig_load(const void *data, size_t size, const hb_rig_options *options,
                             hb_rig **out, hb_error *error);

/// Writes a rig as .hbr: the same bytes on every machine. `*size` becomes the size needed, and a
/// NULL `buffer` asks for only that. Never allocates.
/// @return HB_ERR_LIMIT if `capacity` is too small. The buffer is then left alone.
HB_API hb_status hb_rig_save(const hb_rig *rig, void *buffer, size_t capacity, size_t *size,
                             hb_error *error);

/// Accepts NULL. No stage may still use the rig, in the present or in its history.
HB_API void hb_rig_destroy(hb_rig *rig);

/// The rig's contents, with every name filled in and every zone listed. The rig owns them.
/// NULL if `rig` is.
HB_API const hb_rig_desc *hb_rig_describe(const hb_rig *rig);

/// The number of a bone or zone. -1 when there is none of that name, or either pointer is NULL.
HB_API int hb_rig_find_bone(const hb_rig *rig, const char *name);
HB_API int hb_rig_find_zone(const hb_rig *rig, const char *name);

// Stages and bodies. A call that takes a body returns HB_ERR_STALE if it has been removed. One
// that changes a stage must not run beside any other call on it, even for a different body.

typedef struct hb_stage hb_stage;

/// A body on one stage. All zero is no body.
typedef struct hb_body {
    uint32_t index;      ///< Below the most bodies that the stage has held at once. It is reused.
    uint32_t generation; ///< Tells apart the bodies of one index. It repeats after 2^32 - 1.
} hb_body;

typedef struct hb_stage_options {
    int history_ticks; ///< How many recorded ticks to keep. Zero: none, and no rewind.
    /// A body that moves further than this from one recorded tick to the next has teleported.
    /// Zero: 8 times the body's own size, and at least 10. INFINITY: only when its pose says so.
    float teleport_distance;
    hb_allocator allocator;
    uint64_t reserved[4];
} hb_stage_options;

/// How the floats of a matrix lie in memory. Go by where the translation is.
typedef enum hb_matrix_layout {
    HB_MATRIX_COLUMNS_4X4 = 0, ///< 16 floats, translation at 12, 13 and 14.
    HB_MATRIX_COLUMNS_3X4 = 1, ///< 12 floats, translation at 9, 10 and 11.
    HB_MATRIX_ROWS_4X4 = 2,    ///< 16 floats, translation at 3, 7 and 11.
    HB_MATRIX_ROWS_3X4 = 3,    ///< 12 floats, translation at 3, 7 and 11.
} hb_matrix_layout;

typedef struct hb_bone_pose {
    const void *matrices; ///< From each bone's space to the world's. Any alignment will do.
    int count;            ///< Must equal the rig's `bone_count`.
    hb_matrix_layout layout;
    size_t stride; ///< Bytes from one matrix to the next. Zero: they are packed.
    bool teleport; ///< The body jumped here, so rewind must not blend from where it was.
    uint64_t reserved[2];
} hb_bone_pose;

/// Makes an empty stage. The caller destroys `*out`, which is NULL on failure.
HB_API hb_status hb_stage_create(const hb_stage_options *options, hb_stage **out, hb_error *error);

/// Frees a stage and its bodies, but not their rigs. Accepts NULL.
HB_API void hb_stage_destroy(hb_stage *stage);

/// Adds a living body. Nothing hits it until it has a pose. `rig` is borrowed. Team 0 is no team.
/// This call and hb_body_set_rig are the only ones that allocate.
HB_API hb_status hb_body_create(hb_stage *stage, const hb_rig *rig, int team, hb_body *out,
                                hb_error *error);

/// Removes a body from the present. The history keeps it, under the same handle.
HB_API hb_status hb_body_remove(hb_stage *stage, hb_body body, hb_error *error);

/// Puts a body's parts where its bones are. Queries of the present see the change at once.
///
/// Each matrix is split into a translation, a rotation and a scale on each axis. Mirroring is kept
/// and shear is dropped. Centres and ends follow the scale, a radius grows by the largest of the
/// three, and a box's sides each grow by the scale along them. Only the matrices of bones that have
/// parts are read. One is refused if it has NaN, is flat, scales by less than 1 /
/// HB_MAX_RIG_EXTENT, or is 4x4 and not affine, which is how a wrong layout shows.
HB_API hb_status hb_body_pose(hb_stage *stage, hb_body body, const hb_bone_pose *pose,
                              hb_error *error);

/// Gives a body another rig. Nothing hits it until its next pose. The same rig changes nothing.
HB_API hb_status hb_body_set_rig(hb_stage *stage, hb_body body, const hb_rig *rig, hb_error *error);

HB_API hb_status hb_body_set_team(hb_stage *stage, hb_body body, int team, hb_error *error);

/// Nothing hits a dead body, though it may be posed. Coming back to life counts as a teleport, and
/// so does the next pose.
HB_API hb_status hb_body_set_alive(hb_stage *stage, hb_body body, bool alive, hb_error *error);

typedef struct hb_body_info {
    const hb_rig *rig;
    int team;
    bool alive;
    bool posed;       ///< Since it was made, or given another rig. Nothing hits it otherwise.
    hb_vec3 min, max; ///< A box around its parts, not always tight. Zero unless it is posed.
    uint64_t reserved[2];
} hb_body_info;

/// A body's present state. It only reads the stage, as queries do. `*out` is left alone on failure.
HB_API hb_status hb_body_get(const hb_stage *stage, hb_body body, hb_body_info *out,
                             hb_error *error);

/// Adds the present to the history, and drops the oldest tick if the ring is full. `time` is in
/// any unit, such as ticks or seconds, and must be later than the last one. Never allocates.
HB_API hb_status hb_stage_record(hb_stage *stage, double time, hb_error *error);

/// The times that a query may rewind to, both included. False, writing nothing, if no tick has been
/// recorded. Any pointer may be NULL.
HB_API bool hb_stage_history(const hb_stage *stage, double *oldest, double *newest);

// Queries. They never allocate or change the stage, so threads may run them at once. `query` may be
// NULL. They return HB_ERR_LIMIT only for a time outside the history, and HB_ERR_ARGUMENT for
// anything else, and then write no answer. Ties go to the lower body index, then to the lower part.

typedef struct hb_ray3 {
    hb_vec3 origin;
    hb_vec3 direction; ///< Of any length from 1e-15 to 1e15. Distances do not depend on it.
    float length;      ///< How far the ray reaches. Above zero; INFINITY is allowed.
    float radius;      ///< Above zero for a thick ray, which is a moving sphere.
} hb_ray3;

/// A sphere when `a` equals `b`. The radius may be zero.
typedef struct hb_capsule3 {
    hb_vec3 a, b;
    float radius;
} hb_capsule3;

typedef struct hb_stage_query {
    /// Ask about `time`, not the present. At a recorded time the answer is, bit for bit, what the
    /// present gave then. Between two ticks, bones are blended, and rigs, teams and who is alive
    /// are as in the earlier one. A body that is about to teleport, die or change rig holds its
    /// pose.
    bool rewind;
    double time;
    hb_body ignore;   ///< Passes through this body: the shooter.
    int ignore_team;  ///< Passes through this team, unless it is 0.
    const char *role; ///< Hits only parts with this role. NULL: all of them.
    /// Of the parts that it meets in one body, report the one in the best zone, so that an arm does
    /// not shield the head. Bodies are still ordered by where they are first met.
    bool best_zone;
    bool every_part; ///< Lists give a hit for each part, not each body. Overrides `best_zone`.
    uint64_t reserved[4];
} hb_stage_query;

/// A miss is all zero, but for a `part` and `zone` of -1.
typedef struct hb_stage_hit {
    hb_body body;
    const hb_rig *rig; ///< The rig that the body had at the time.
    int part, zone;    ///< Numbers in that rig's `parts` and `zones`.
    float distance;    ///< Each query says what this measures.
    hb_vec3 point;     ///< On the part's surface.
    hb_vec3 normal;    ///< Out of the part, with length 1.
} hb_stage_hit;

/// The first hit along a ray, or a miss. `distance` is how far the ray got. One that starts in a
/// part hits it at distance 0, with its origin as `point`, and a `normal` against its direction.
HB_API hb_status hb_stage_ray_first(const hb_stage *stage, const hb_ray3 *ray,
                                    const hb_stage_query *query, hb_stage_hit *hit,
                                    hb_error *error);

/// Whether a ray hits anything.
HB_API hb_status hb_stage_ray_any(const hb_stage *stage, const hb_ray3 *ray,
                                  const hb_stage_query *query, bool *any, hb_error *error);

/// Every hit along a ray, nearest first, for a shot that pierces. Writes the first `capacity`.
/// `*total` counts them all, so a larger total means that the list was cut short. `hits` may be
/// NULL if `capacity` is 0.
HB_API hb_status hb_stage_ray_all(const hb_stage *stage, const hb_ray3 *ray,
                                  const hb_stage_query *query, hb_stage_hit *hits, size_t capacity,
                                  size_t *total, hb_error *error);

/// hb_stage_ray_first for each of `count` rays: faster, unless it rewinds or uses `best_zone`. A
/// ray that it would refuse gets a miss, and is counted in `*skipped`. `skipped` may be NULL.
HB_API hb_status hb_stage_ray_batch(const hb_stage *stage, const hb_ray3 *rays, size_t count,
                                    const hb_stage_query *query, hb_stage_hit *hits,
                                    size_t *skipped, hb_error *error);

/// What a sphere or capsule overlaps, listed as hb_stage_ray_all does. `distance` is from its
/// centre or axis to the part's surface, and 0 if that is inside the part.
HB_API hb_status hb_stage_overlap(const hb_stage *stage, const hb_capsule3 *capsule,
                                  const hb_stage_query *query, hb_stage_hit *hits, size_t capacity,
                                  size_t *total, hb_error *error);

/// What a weapon meets on its way between two poses, listed as hb_stage_ray_all does. Its `a` end,
/// the hilt, moves in a straight line while the blade turns about it by the shorter arc, so a half
/// turn is refused. Length and radius change evenly. `distance` is the share of the swing, from 0
/// to 1, at first touch. A graze shallower than 1/2000 of the tip's travel may be missed.
HB_API hb_status hb_stage_swing(const hb_stage *stage, const hb_capsule3 *from,
                                const hb_capsule3 *to, const hb_stage_query *query,
                                hb_stage_hit *hits, size_t capacity, size_t *total,
                                hb_error *error);

/// A body's parts in world space, in the rig's order, for drawing. `solids` has room for
/// HB_MAX_RIG_PARTS. `*count` is 0 if nothing could hit the body at the query's time, as when it
/// was dead or not there. The query's filters are not used.
HB_API hb_status hb_body_solids(const hb_stage *stage, hb_body body, const hb_stage_query *query,
                                hb_solid *solids, int *count, hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
