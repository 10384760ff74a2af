// A skinned, animated model, as far as fitting a rig to it needs.
#ifndef ART_DOCUMENT_MODEL_H
#define ART_DOCUMENT_MODEL_H

#include "base/vec3.h"
#include "files/context.h"
#include "support/arena.h"

enum { ART_MAX_MODEL_ITEMS = 1 << 24 }; // Nodes, vertices, triangles and weights, each in all.

// As HB_MATRIX_COLUMNS_3X4.
typedef struct art_matrix {
    hb_vec3 axes[3], at;
} art_matrix;

typedef struct art_node {
    const char *name;
    int parent; // An earlier node, or -1.
    int bone;   // Its number among the bones, or -1.
    art_matrix rest;
} art_node;

// One bone's pull on one vertex. A vertex's weights add up to 1.
typedef struct art_weight {
    int vertex, bone;
    float share;
    hb_vec3 at; // The vertex, in the bone's space.
} art_weight;

typedef struct art_key {
    double seconds;
    float value[4];
} art_key;

typedef struct art_track {
    art_key *keys;
    int count;
    bool steps; // Each key is held until the next, and not blended into it.
} art_track;

typedef struct art_channel {
    int node;
    art_track position, rotation, scale;
} art_channel;

typedef struct art_animation {
    const char *name;
    double seconds;
    art_channel *channels;
    int channel_count;
} art_animation;

// A zeroed model is empty. Its arena owns everything.
typedef struct art_model {
    art_arena arena;
    art_node *nodes;
    int *bone_nodes; // In the order that the file's skins list them.
    art_weight *weights;
    int (*triangles)[3];
    art_animation *animations;
    int node_count, bone_count, vertex_count, weight_count, triangle_count, animation_count;

    // The pose that art_pose_model last gave it, in world space.
    art_matrix *node_poses;
    hb_vec3 *vertices;
} art_model;

// A NULL animation is the rest pose. Refuses a pose that has NaN in it or is out of range.
hb_status art_pose_model(art_model *model, const art_animation *animation, double seconds,
                         hb_error *error);

// The box round the posed triangles.
void art_model_bounds(const art_model *model, hb_vec3 *low, hb_vec3 *high);
void art_bounds_include(hb_vec3 *low, hb_vec3 *high, hb_vec3 center, float radius);

hb_vec3 art_matrix_apply(const art_matrix *matrix, hb_vec3 point);

// Applies `second` after `first`.
art_matrix art_matrix_product(const art_matrix *second, const art_matrix *first);

// The point that the matrix sends to `point`.
hb_vec3 art_matrix_undo(const art_matrix *matrix, hb_vec3 point);

// What a radius grows by.
float art_matrix_scale(const art_matrix *matrix);

#endif
