#include "inspect/rig/review.h"

#include "export/emit.h"

#include <stdlib.h>
#include <string.h>

enum { AUDIT_SIDE = 128, AUDIT_RAYS = AUDIT_SIDE * AUDIT_SIDE, AUDITED_MOMENTS = 12 };

typedef struct rig_audit {
    art_puppet *puppet;
    const char *role;
    bool as_json;
    art_emitter json; // Its buffer takes the text too.
    art_ray_tally total;
} rig_audit;

hb_status art_audit_pose(const art_puppet *puppet, const char *role, art_ray_tally *tally,
                         hb_error *error)
{
    // From behind, an outline is the same as from the front.
    static const hb_vec3 directions[] = {{0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {1, 0, -1}, {0, -1, 0}};
    struct {
        art_mesh_hit mesh[AUDIT_RAYS];
        hb_stage_hit rig[AUDIT_RAYS];
    } *hits = malloc(sizeof *hits);
    hb_status status = hits ? HB_OK : art_no_memory(error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(directions); i++) {
        const art_sight sight = art_sight_of(puppet->low, puppet->high, directions[i], AUDIT_SIDE);
        art_sight_mesh(&sight, puppet->model, hits->mesh);
        status = art_sight_rig(&sight, puppet, &(hb_stage_query){.role = role}, hits->rig, error);
        for (int k = 0; !status && k < AUDIT_RAYS; k++) {
            const bool mesh = hits->mesh[k].triangle >= 0, rig = hits->rig[k].part >= 0;
            tally->both += mesh && rig;
            tally->phantom += rig && !mesh;
            tally->missed += mesh && !rig;
        }
    }
    free(hits);
    return status;
}

static double share_of(int64_t wrong, int64_t both)
{
    return wrong ? (double)wrong / (double)(wrong + both) : 0;
}

static void add_tally(art_ray_tally *sum, art_ray_tally tally)
{
    *sum = (art_ray_tally){sum->both + tally.both, sum->phantom + tally.phantom,
                           sum->missed + tally.missed};
}

static void print_tally(art_buffer *out, const char *name, art_ray_tally tally)
{
    art_print_plain(out, "%6.1f%% %6.1f%%  %s", 100 * share_of(tally.phantom, tally.both),
                    100 * share_of(tally.missed, tally.both), name);
    art_print(out, "\n");
}

static void emit_moment(rig_audit *audit, const char *clip, int number, double seconds,
                        art_ray_tally tally)
{
    art_emitter *json = &audit->json;
    art_emit_open(json, NULL, "{");
    art_emit_text(json, "kind", clip);
    art_emit_int(json, "frame", number);
    art_print(art_emit_key(json, "time"), "%.6g", seconds);
    art_emit_text(json, "role", audit->role);
    art_emit_int(json, "both", tally.both);
    art_emit_int(json, "phantom", tally.phantom);
    art_emit_int(json, "missed", tally.missed);
    art_emit_close(json, "}");
}

hb_status art_check_rig_role(const hb_rig *rig, const char *role, hb_error *error)
{
    const hb_rig_desc *desc = hb_rig_describe(rig);
    for (int i = 0; i < desc->part_count; i++)
        if (!role || strcmp(desc->parts[i].role, role) == 0)
            return HB_OK;
    return hb_fail(error, HB_ERR_ARGUMENT, "no part of the rig has the role \"%s\"", role);
}

// A NULL clip is the rest pose.
static hb_status audit_clip(rig_audit *audit, const art_animation *clip, hb_error *error)
{
    const char *name = clip ? clip->name : "rest";
    const int moments = clip && clip->seconds > 0 ? AUDITED_MOMENTS : 1;
    art_ray_tally sum = {0};
    for (int i = 0; i < moments; i++) {
        const double seconds = i ? clip->seconds * i / (moments - 1) : 0;
        art_ray_tally tally = {0};
        hb_status status = art_puppet_pose(audit->puppet, clip, seconds, error);
        if (!status)
            status = art_audit_pose(audit->puppet, audit->role, &tally, error);
        if (status)
            return status;
        if (audit->as_json)
            emit_moment(audit, name, i, seconds, tally);
        add_tally(&sum, tally);
    }
    if (!audit->as_json)
        print_tally(audit->json.out, name, sum);
    add_tally(&audit->total, sum);
    return HB_OK;
}

static hb_status check_share(const char *name, int64_t wrong, int64_t both, hb_audit_limit limit,
                             hb_error *error)
{
    const double percent = 100 * share_of(wrong, both);
    if (limit.set && percent > limit.most)
        return hb_fail(error, HB_ERR_LIMIT, "%.1f%% is %s; the limit is %g%%", percent, name,
                       limit.most);
    return HB_OK;
}

hb_status art_audit_rig(art_puppet *puppet, const hb_audit_options *options,
                        const art_context *context, art_buffer *out, hb_error *error)
{
    const char *usual = art_check_rig_role(puppet->rig, "hurt", NULL)
                            ? hb_rig_describe(puppet->rig)->parts->role
                            : "hurt";
    rig_audit audit = {puppet, options->role ? options->role : usual, options->json,
                       .json.out = out};
    if (options->json) {
        art_emit_open(&audit.json, NULL, "{");
        art_emit_open(&audit.json, "frames", "[");
    } else {
        art_print(out, "phantom  missed  clip\n");
    }
    const int count = puppet->model->animation_count;
    hb_status status = art_check_rig_role(puppet->rig, audit.role, error);
    if (!status && !count)
        status = audit_clip(&audit, NULL, error);
    for (int i = 0; !status && i < count; i++) {
        status = audit_clip(&audit, &puppet->model->animations[i], error);
        art_progress(context, status ? count : i + 1, count);
    }
    if (status) {
        art_buffer_free(out);
        return status;
    }
    const art_ray_tally sum = audit.total;
    if (options->json) {
        art_emit_close(&audit.json, "]");
        art_print(art_emit_key(&audit.json, "phantom_share"), "%.4f",
                  share_of(sum.phantom, sum.both));
        art_print(art_emit_key(&audit.json, "missed_share"), "%.4f",
                  share_of(sum.missed, sum.both));
        art_emit_close(&audit.json, "}\n");
    } else if (count > 1) {
        print_tally(out, "(all)", sum);
    }
    status = check_share("phantom", sum.phantom, sum.both, options->phantom, error);
    return status ? status : check_share("missed", sum.missed, sum.both, options->missed, error);
}
