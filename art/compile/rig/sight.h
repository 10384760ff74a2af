// A square grid of parallel rays, and what they meet of a mesh or a rig.
#ifndef ART_COMPILE_RIG_SIGHT_H
#define ART_COMPILE_RIG_SIGHT_H

#include "document/model.h"

// The ray of cell (x, y) starts at corner + right * (x + 0.5) * cell + down * (y + 0.5) * cell.
typedef struct art_sight {
    hb_vec3 corner, right, down, forward;
    float cell;
    int side;
} art_sight;

// Sees all of a box. +y is up, or -z when looking straight down.
art_sight art_sight_of(hb_vec3 low, hb_vec3 high, hb_vec3 forward, int side);

// x and y in cells, and z in world units along the rays.
hb_vec3 art_sight_project(const art_sight *sight, hb_vec3 point);

typedef struct art_mesh_hit {
    int triangle; // -1 for a miss.
    float distance;
} art_mesh_hit;

// Writes side * side hits, row by row.
void art_sight_mesh(const art_sight *sight, const art_model *model, art_mesh_hit *hits);

// A rig on a model's bones, which are matched by name.
typedef struct art_puppet {
    art_model *model;
    const hb_rig *rig;
    hb_stage *stage;
    hb_body body;
    int *nodes; // The model's node for each of the rig's bones, or -1.
    art_matrix *matrices;
    hb_vec3 low, high; // The box round the posed mesh and rig.
} art_puppet;

// The caller closes the puppet, even on failure.
hb_status art_puppet_open(art_puppet *puppet, art_model *model, const hb_rig *rig, hb_error *error);
void art_puppet_close(art_puppet *puppet);

// Poses both, as art_pose_model does.
hb_status art_puppet_pose(art_puppet *puppet, const art_animation *animation, double seconds,
                          hb_error *error);

// Writes side * side hits, row by row. `query` may be NULL.
hb_status art_sight_rig(const art_sight *sight, const art_puppet *puppet,
                        const hb_stage_query *query, hb_stage_hit *hits, hb_error *error);

#endif
