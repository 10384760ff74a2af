// Choosing which bones get a part. The rest are folded into a bone that does.
#include "compile/rig/fit.h"

#include <math.h>

// A bone is folded if it has less than this share of the skin's area. A name such as "thumb" raises
// the bar, but a model that is all hand keeps its fingers.
static const double tiny_share = 0.004, detail_share = 0.02;

typedef struct bone_skin {
    double area;    // With that of the bones folded into it.
    hb_vec3 middle; // Of its own.
    int parent;     // The nearest bone above it that drives any skin, or -1.
    int folded_into;
} bone_skin;

static double measure_skins(const art_model *model, const int *drivers, bone_skin *skins)
{
    double total = 0;
    for (int i = 0; i < model->triangle_count; i++) {
        const int *corners = model->triangles[i];
        const hb_vec3 a = model->vertices[corners[0]];
        const double area =
            hb_vec3_length(hb_vec3_cross(hb_vec3_sub(model->vertices[corners[1]], a),
                                         hb_vec3_sub(model->vertices[corners[2]], a)));
        for (int k = 0; k < 3 && area > 0; k++) {
            bone_skin *skin = &skins[drivers[corners[k]]];
            skin->area += area;
            skin->middle =
                hb_vec3_mix(skin->middle, model->vertices[corners[k]], (float)(area / skin->area));
            total += area;
        }
    }
    return total;
}

static int owner_of(const bone_skin *skins, int bone)
{
    while (skins[bone].folded_into != bone)
        bone = skins[bone].folded_into;
    return bone;
}

static bool has_part(const bone_skin *skins, int bone)
{
    return skins[bone].folded_into == bone && skins[bone].area > 0;
}

// Into its parent, or else the nearest bone with a part, as some skeletons are flat.
static void fold_bone(bone_skin *skins, int count, int bone)
{
    int into = skins[bone].parent >= 0 ? owner_of(skins, skins[bone].parent) : bone;
    if (into == bone) {
        float nearest = INFINITY;
        for (int i = 0; i < count; i++) {
            const float distance = hb_vec3_length(hb_vec3_sub(skins[i].middle, skins[bone].middle));
            if (i != bone && has_part(skins, i) && distance < nearest) {
                nearest = distance;
                into = i;
            }
        }
    }
    skins[bone].folded_into = into;
    skins[into].area += skins[bone].area;
}

// `above` has room for a number for each node.
static void link_parents(const art_model *model, bone_skin *skins, int *above)
{
    for (int i = 0; i < model->node_count; i++) {
        const art_node *node = &model->nodes[i];
        above[i] = node->parent >= 0 ? above[node->parent] : -1;
        if (node->bone < 0)
            continue;
        skins[node->bone].parent = above[i];
        skins[node->bone].folded_into = node->bone;
        if (skins[node->bone].area > 0)
            above[i] = node->bone;
    }
}

hb_status art_fold_bones(art_model *model, const int *drivers, int most_parts, int *owners,
                         hb_error *error)
{
    const int count = model->bone_count;
    bone_skin *skins = art_allocate(&model->arena, (size_t)count, sizeof *skins);
    int *above = art_allocate(&model->arena, (size_t)model->node_count, sizeof *above);
    if (!skins || !above)
        return art_no_memory(error);
    const double total = measure_skins(model, drivers, skins);
    if (!(total > 0 && isfinite(total)))
        return hb_fail(error, HB_ERR_FORMAT, "the skin has no area that can be measured");
    link_parents(model, skins, above);

    // Children come first, so that a chain of small bones gathers into one part.
    int parts = 0;
    for (int i = model->node_count - 1; i >= 0; i--) {
        const int bone = model->nodes[i].bone;
        if (bone < 0 || !has_part(skins, bone))
            continue;
        const bool is_detail = art_guess_bone(model->nodes[i].name).is_detail;
        if (skins[bone].area < total * (is_detail ? detail_share : tiny_share))
            fold_bone(skins, count, bone);
        else
            parts++;
    }
    for (; parts > most_parts; parts--) {
        int smallest = -1;
        for (int i = 0; i < count; i++)
            if (has_part(skins, i) && (smallest < 0 || skins[i].area < skins[smallest].area))
                smallest = i;
        fold_bone(skins, count, smallest);
    }
    for (int i = 0; i < count; i++)
        owners[i] = skins[i].area > 0 ? owner_of(skins, i) : -1;
    return HB_OK;
}
