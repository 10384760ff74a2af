// Random crowds, and a slow reference in doubles. It knows only the distance from a point to a
// solid, and searches for everything else.
#ifndef TEST_SKELETON_REFERENCE_H
#define TEST_SKELETON_REFERENCE_H

#include "support/random.h"
#include "support/test.h"

#include <hitbox/skeleton.h>

#include <math.h>

enum { CROWD_MOST_BODIES = 80, CROWD_RIGS = 4, CROWD_BONES = 6 };

typedef struct point {
    double x, y, z;
} point;

// As HB_MATRIX_COLUMNS_3X4.
typedef struct matrix {
    hb_vec3 x, y, z, at;
} matrix;

typedef struct plain_solid {
    bool is_box;
    point a, b, axes[3];
    double radius, half[3];
} plain_solid;

typedef struct crowd {
    hb_stage *stage;
    hb_rig *rigs[CROWD_RIGS];
    int count;
    hb_body bodies[CROWD_MOST_BODIES]; // Body i has rig i % CROWD_RIGS, and team i % 3.
    plain_solid solids[CROWD_MOST_BODIES][HB_MAX_RIG_PARTS];
} crowd;

point point_of(hb_vec3 v);
hb_vec3 vec3_of(point p);
point point_step(point from, point way, double count);
double point_dot(point a, point b);
double point_distance(point a, point b);
point point_unit(point p);

// Negative inside.
double solid_distance(const plain_solid *solid, point p);

// The least of that along a segment, and how far along it that is, from 0 to 1. `share` may be
// NULL.
double segment_distance(const plain_solid *solid, point a, point b, double *share);

hb_vec3 random_vec3(rng *random, float size);

// With no scale.
matrix matrix_at(float x, float y, float z);
matrix matrix_turned_about_z(double degrees, hb_vec3 at);

// Bodies within `size` of the origin, with every type of solid, and scaled and mirrored bones.
// Uses only arithmetic that is the same on every machine.
void crowd_open(crowd *made, rng *random, int count, float size, int history_ticks);
void crowd_pose(crowd *posed, rng *random, float size);
void crowd_close(crowd *made);
int crowd_part_count(const crowd *in, int body);

// From about `range` away, towards a part.
hb_ray3 crowd_aim(const crowd *at, rng *random, float range);

hb_rig *rig_of_parts(const hb_rig_part *parts, int count, int bone_count);
hb_stage *stage_with_history(int ticks);
hb_body add_body(hb_stage *stage, const hb_rig *rig, int team, const matrix *bones);
void pose_body(hb_stage *stage, hb_body body, const matrix *bones, int count, bool teleport);
hb_stage_hit first_hit(const hb_stage *stage, hb_ray3 ray, const hb_stage_query *query);

// Bit for bit.
bool hits_are_equal(const hb_stage_hit *a, const hb_stage_hit *b);

#define CHECK_NEAR(value, expected, margin)                                                        \
    CHECK(fabs((double)(value) - (double)(expected)) <= (margin), "%s is %.9g, expected %.9g",     \
          #value, (double)(value), (double)(expected))

#endif
