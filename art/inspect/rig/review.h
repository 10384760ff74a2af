// Judging a rig against its model: by eye, and by counting rays.
#ifndef ART_INSPECT_RIG_REVIEW_H
#define ART_INSPECT_RIG_REVIEW_H

#include "compile/rig/sight.h"
#include "support/buffer.h"

// Draws the posed rig over its mesh, from the front and the side, each `side` pixels square. Writes
// a PNG as art_save_file does. `role` may be NULL, for all parts.
hb_status art_save_rig_picture(const art_puppet *puppet, const char *role, const char *caption,
                               int side, const char *path, const art_context *context,
                               hb_error *error);

// Rays that hit both the mesh and the rig, only the rig, and only the mesh.
typedef struct art_ray_tally {
    int64_t both, phantom, missed;
} art_ray_tally;

// Fires a grid of rays at the pose from each of five directions, and adds them to `tally`. Only
// parts with `role` count.
hb_status art_audit_pose(const art_puppet *puppet, const char *role, art_ray_tally *tally,
                         hb_error *error);

// Refuses a role that no part has. Accepts NULL.
hb_status art_check_rig_role(const hb_rig *rig, const char *role, hb_error *error);

// Audits every clip, prints the report, and then checks the limits, which are shares.
hb_status art_audit_rig(art_puppet *puppet, const hb_audit_options *options,
                        const art_context *context, art_buffer *out, hb_error *error);

#endif
