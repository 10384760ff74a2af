/// Ground that can be blown away, or built up, a pixel at a time.
///
///     const hb_shape crater = hb_circle(0, 0, 20);
///     hb_map_carve(map, &crater, shell.x, shell.y, NULL, &error);
///
///     hb_vec2 normal;
///     if (hb_map_normal(map, hit.impact.point.x, hit.impact.point.y, 6, 0, &normal))
///         grenade.speed = reflect(grenade.speed, normal);
///
/// A shape's pixels are those that it shares area with. Every query, walker, bullet and rule sees a
/// change at once. A world's snapshots and hash cover it, and hb_map_save keeps it. Carving and
/// filling need the map to themselves, as hb_map_set does, and change the masks that hb_map_shape
/// has given out.
#ifndef HITBOX_CARVE_H
#define HITBOX_CARVE_H

#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_CARVE = 4096,       ///< The widest or tallest shape to carve or fill with, in pixels.
    HB_MAX_NORMAL_RADIUS = 32, ///< In pixels.
    /// The `layer` of filled pixels, which come after the other layers in map order. They are masks
    /// on a grid of HB_FILL_SIDE px: `x` and `y` give the square, `part` is the role, and `cell` is
    /// zero.
    HB_FILL_LAYER = HB_MAX_MAP_LAYERS,
    HB_FILL_SIDE = 32,
};

typedef struct hb_carve_options {
    /// What is carved, as a bit for each role's number: leave out bedrock or water. Zero: all.
    uint32_t roles;
    bool objects; ///< Carve the objects that are switched on too, and not only tiles and fills.
    uint64_t reserved[4];
} hb_carve_options;

/// Takes a shape's pixels out of the map. A part that loses any becomes a mask of the pixels that
/// it covered, less those, and keeps its cell, number and role. Other cells with the same tile are
/// not changed, and hb_map_set makes a cell whole again. Allocates only for a part that no carve
/// has come near before, and for the largest shape so far.
/// @return HB_ERR_ARGUMENT for an invalid shape or position; HB_ERR_LIMIT for a shape past
/// HB_MAX_CARVE, or if it meets a part that is more than HB_MAX_EXTENT across.
HB_API hb_status hb_map_carve(hb_map *map, const hb_shape *shape, float x, float y,
                              const hb_carve_options *options, hb_error *error);

/// Adds a shape's pixels to the map, anywhere. `role` is one of the map's, or NULL for "solid". A
/// map that lacks "solid" gains it, as its last role, while it has such pixels. Allocates only for
/// a square that has never been filled, and for the largest shape so far.
/// @return HB_ERR_ARGUMENT for an invalid shape, position or role; HB_ERR_LIMIT for a shape past
/// HB_MAX_CARVE.
HB_API hb_status hb_map_fill(hb_map *map, const hb_shape *shape, float x, float y, const char *role,
                             hb_error *error);

/// Which way the ground faces near a point, as it looks: away from the pixels of these roles within
/// `radius`. A hit's own normal is that of one pixel's side. A radius of 4 to 8 suits most art; on
/// a straight slope, 6 is right to within 10 degrees and 16 to within 4. Zero `roles` means all.
/// False, with nothing written, in the open, deep inside, or for a bad position or radius. It never
/// allocates, and is safe from many threads.
HB_API bool hb_map_normal(const hb_map *map, float x, float y, int radius, uint32_t roles,
                          hb_vec2 *normal);

#ifdef __cplusplus
}
#endif

#endif
