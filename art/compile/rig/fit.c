// A first capsule for each bone, and the rig that they become.
#include "compile/rig/fit.h"

#include <math.h>

enum { DIRECTIONS = 128, FIT_ROUNDS = 200 };

// How far a piece of skin reaches in each direction: its convex hull, however finely it is meshed.
typedef struct skin_reach {
    float along[DIRECTIONS];
} skin_reach;

// Evenly spread, in opposite pairs.
static void spread_directions(hb_vec3 directions[DIRECTIONS])
{
    for (int i = 0; i < DIRECTIONS; i += 2) {
        const double y = (i + 1.0) / DIRECTIONS, turn = i * M_PI * (3 - sqrt(5)) / 2;
        const double out = sqrt(1 - y * y);
        directions[i] = (hb_vec3){(float)(out * cos(turn)), (float)y, (float)(out * sin(turn))};
        directions[i + 1] = hb_vec3_scale(directions[i], -1);
    }
}

// Least squares between the reach of the skin and that of a capsule, by gradient descent.
static hb_solid capsule_for_reach(const skin_reach *reach, const hb_vec3 *directions)
{
    hb_vec3 middle = {0};
    int longest = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        middle = hb_vec3_step(middle, directions[i], reach->along[i] * 3 / DIRECTIONS);
        if (reach->along[i] + reach->along[i ^ 1] >
            reach->along[longest] + reach->along[longest ^ 1])
            longest = i;
    }
    const float length = reach->along[longest] + reach->along[longest ^ 1];
    hb_solid capsule = {HB_SOLID_CAPSULE, hb_vec3_step(middle, directions[longest], -length / 4),
                        hb_vec3_step(middle, directions[longest], length / 4),
                        .radius = length / 4};
    for (int round = 0; round < FIT_ROUNDS; round++) {
        const hb_solid last = capsule;
        for (int i = 0; i < DIRECTIONS; i++) {
            const float a = hb_vec3_dot(last.a, directions[i]);
            const float b = hb_vec3_dot(last.b, directions[i]);
            const float pull = (reach->along[i] - fmaxf(a, b) - last.radius) / DIRECTIONS;
            hb_vec3 *end = a > b ? &capsule.a : &capsule.b;
            *end = hb_vec3_step(*end, directions[i], 2 * pull);
            capsule.radius += pull / 2;
        }
    }
    capsule.radius = fmaxf(capsule.radius, length / 100);
    return capsule;
}

static void include_in_reach(skin_reach *reach, const hb_vec3 *directions, hb_vec3 offset)
{
    for (int i = 0; i < DIRECTIONS; i++)
        reach->along[i] = hb_real_max(reach->along[i], hb_vec3_dot(offset, directions[i]));
}

// Each corner of a triangle goes to its bone's part, along with half of each edge from it, so that
// neighbouring parts meet even in a coarse mesh.
static void measure_reaches(const art_model *model, const int *drivers, const int *bone_parts,
                            const hb_vec3 *directions, skin_reach *reaches)
{
    for (int i = 0; i < model->triangle_count; i++) {
        const int *corners = model->triangles[i];
        for (int k = 0; k < 3; k++) {
            const int part = bone_parts[drivers[corners[k]]];
            for (int other = 0; other < 3 && part >= 0; other++)
                if (other == k || bone_parts[drivers[corners[other]]] != part)
                    include_in_reach(&reaches[part], directions,
                                     hb_vec3_mix(model->vertices[corners[k]],
                                                 model->vertices[corners[other]], 0.5F));
        }
    }
}

static hb_status fit_capsules(art_model *model, const int *drivers, const int *bone_parts,
                              hb_rig_part *parts, int count, hb_error *error)
{
    hb_vec3 directions[DIRECTIONS];
    skin_reach reaches[HB_MAX_RIG_PARTS];
    spread_directions(directions);
    for (int i = 0; i < count; i++)
        for (int k = 0; k < DIRECTIONS; k++)
            reaches[i].along[k] = -INFINITY;
    measure_reaches(model, drivers, bone_parts, directions, reaches);
    for (int i = 0; i < count; i++) {
        const int node = model->bone_nodes[parts[i].bone];
        const art_matrix *bone = &model->node_poses[node];
        hb_solid *solid = &parts[i].solid;
        *solid = capsule_for_reach(&reaches[i], directions);
        solid->a = art_matrix_undo(bone, solid->a);
        solid->b = art_matrix_undo(bone, solid->b);
        solid->radius /= art_matrix_scale(bone);
        if (!hb_vec3_within(solid->a, HB_MAX_RIG_EXTENT) ||
            !hb_vec3_within(solid->b, HB_MAX_RIG_EXTENT) || !(solid->radius > 0))
            return hb_fail(error, HB_ERR_FORMAT, "bone \"%s\" is flat, or scaled to nothing",
                           model->nodes[node].name);
    }
    return HB_OK;
}

static art_bone_guess guess_node(const art_node *node)
{
    return node->bone < 0 ? (art_bone_guess){0} : art_guess_bone(node->name);
}

// Gives each node a zone, or NULL. One whose name says nothing is in its parent's zone. A neck that
// carries eyes or a jaw is really the head, and so is a ponytail.
static void guess_zones(const art_model *model, const char **zones)
{
    const char *const head = art_guessed_zones[0];
    for (int i = 0; i < model->node_count; i++) {
        const art_bone_guess guess = guess_node(&model->nodes[i]);
        const int parent = model->nodes[i].parent;
        zones[i] = guess.zone;
        if (guess.is_detail && guess.zone && strcmp(guess.zone, head) == 0 && parent >= 0 &&
            zones[parent] && strcmp(zones[parent], "neck") == 0)
            zones[parent] = head;
    }
    for (int i = 1; i < model->node_count; i++) {
        const char *above = zones[model->nodes[i].parent];
        if (!zones[i] || (above && strcmp(above, head) == 0 && strcmp(zones[i], "tail") == 0))
            zones[i] = above;
    }
}

// To about three figures of the radius, so that the file is pleasant to edit.
static void tidy_solid(hb_solid *solid)
{
    if (hb_vec3_length(hb_vec3_sub(solid->b, solid->a)) < solid->radius / 4) {
        const float extra = hb_vec3_length(hb_vec3_sub(solid->b, solid->a)) / 4;
        *solid = (hb_solid){HB_SOLID_SPHERE, hb_vec3_mix(solid->a, solid->b, 0.5F),
                            .radius = solid->radius + extra};
    }
    const double steps = pow(10, 2 - floor(log10((double)solid->radius)));
    float *const numbers[] = {&solid->a.x, &solid->a.y, &solid->a.z,   &solid->b.x,
                              &solid->b.y, &solid->b.z, &solid->radius};
    for (size_t i = 0; i < HB_COUNT_OF(numbers); i++)
        *numbers[i] = (float)(round(*numbers[i] * steps) / steps) + 0.0F;
}

static hb_status finish_rig(art_model *model, hb_rig_part *parts, int count,
                            const hb_rig_options *options, hb_rig **out, hb_error *error)
{
    const char *zones[HB_MAX_RIG_PARTS];
    const char **bones = art_allocate(&model->arena, (size_t)model->bone_count, sizeof *bones);
    const char **guesses = art_allocate(&model->arena, (size_t)model->node_count, sizeof *guesses);
    if (!bones || !guesses)
        return art_no_memory(error);
    guess_zones(model, guesses);
    hb_rig_desc desc = {parts, count, bones, model->bone_count, .zones = zones};
    for (int i = 0; i < model->bone_count; i++)
        bones[i] = model->nodes[model->bone_nodes[i]].name;
    for (int i = 0; i < count; i++) {
        const char *guess = guesses[model->bone_nodes[parts[i].bone]];
        parts[i].zone = guess ? guess : "body";
        tidy_solid(&parts[i].solid);
    }
    for (const char *const *zone = art_guessed_zones; *zone; zone++) {
        bool used = false;
        for (int i = 0; i < count; i++)
            used |= strcmp(parts[i].zone, *zone) == 0;
        if (used)
            zones[desc.zone_count++] = *zone;
    }
    return hb_rig_create(&desc, options, out, error);
}

// NULL without memory.
static int *find_drivers(art_model *model)
{
    int *drivers = art_allocate(&model->arena, (size_t)model->vertex_count, sizeof *drivers);
    float *hardest = art_allocate(&model->arena, (size_t)model->vertex_count, sizeof *hardest);
    if (!drivers || !hardest)
        return NULL;
    for (const art_weight *w = model->weights; w < model->weights + model->weight_count; w++) {
        if (w->share > hardest[w->vertex]) {
            hardest[w->vertex] = w->share;
            drivers[w->vertex] = w->bone;
        }
    }
    return drivers;
}

hb_status art_fit_rig(art_model *model, int most_parts, const hb_rig_options *options, hb_rig **out,
                      hb_error *error)
{
    *out = NULL;
    int *drivers = find_drivers(model);
    int *owners = art_allocate(&model->arena, (size_t)model->bone_count, sizeof(int));
    int *bone_parts = art_allocate(&model->arena, (size_t)model->bone_count, sizeof(int));
    if (!drivers || !owners || !bone_parts)
        return art_no_memory(error);
    hb_status status = art_pose_model(model, NULL, 0, error);
    if (!status)
        status = art_fold_bones(model, drivers, most_parts, owners, error);
    if (status)
        return status;

    hb_rig_part parts[HB_MAX_RIG_PARTS];
    int count = 0;
    for (int i = 0; i < model->bone_count; i++) {
        if (owners[i] == i) {
            bone_parts[i] = count;
            parts[count++] = (hb_rig_part){.bone = i};
        }
    }
    for (int i = 0; i < model->bone_count; i++)
        bone_parts[i] = owners[i] < 0 ? -1 : bone_parts[owners[i]];
    status = fit_capsules(model, drivers, bone_parts, parts, count, error);
    if (!status)
        status = art_refine_parts(model, parts, count, error);
    return status ? status : finish_rig(model, parts, count, options, out, error);
}
