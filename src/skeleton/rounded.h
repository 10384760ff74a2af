// One part at a time. Every solid is a box with rounded edges: a capsule's box is its axis, and a
// real box has no rounding. So one routine of each kind serves them all.
#ifndef HB_SKELETON_ROUNDED_H
#define HB_SKELETON_ROUNDED_H

#include "skeleton/view.h"

typedef struct hb_rounded_box {
    hb_vec3 center, axes[3];
    float half[3], radius;
} hb_rounded_box;

hb_rounded_box hb_rounded_box_of(const hb_posed_body *body, size_t part);

// How far a ray gets before it hits a box with no rounding, or HB_STAGE_FAR.
float hb_rounded_box_cast(const hb_rounded_box *box, const hb_ray_space *ray);

// The distance from a segment to the surface, which is 0 or less if it reaches inside. `nearest`
// gets the segment's nearest point, as an offset from the centre.
float hb_rounded_box_gap(const hb_rounded_box *box, hb_vec3 a, hb_vec3 b, hb_vec3 *nearest);

// Fills in the point and normal of the surface nearest to an offset from the centre.
// `on_a_face` takes the nearest face's normal even if rounding has put the offset past an edge.
void hb_rounded_box_surface(const hb_rounded_box *box, hb_vec3 offset, bool on_a_face,
                            hb_stage_hit *hit);

#endif
