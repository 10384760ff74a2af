// `hitbox audit`, for a model and its rig.
#include "inspect/rig/review.h"
#include "rigs.h"
#include "support/json.h"

#include <inttypes.h>

enum { AUDITED_MOMENTS = 12 };

typedef struct rig_audit {
    cli_rig_job job;
    const char *role;
    bool json;
    art_buffer rows;
    art_ray_tally total;
} rig_audit;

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

static void print_json_moment(art_buffer *out, const char *clip, int number, double seconds,
                              const char *role, art_ray_tally tally)
{
    art_print(out, "%s{\"kind\":", out->size ? "," : "");
    art_print_json_string(out, clip);
    art_print(out, ",\"frame\":%d,\"time\":%.6g,\"role\":", number, seconds);
    art_print_json_string(out, role);
    art_print(out, ",\"both\":%" PRId64 ",\"phantom\":%" PRId64 ",\"missed\":%" PRId64 "}",
              tally.both, tally.phantom, tally.missed);
}

static bool has_role(const hb_rig_desc *rig, const char *role)
{
    for (int i = 0; i < rig->part_count; i++)
        if (strcmp(rig->parts[i].role, role) == 0)
            return true;
    return false;
}

static hb_status choose_role(rig_audit *audit, const char *wanted, hb_error *error)
{
    const hb_rig_desc *rig = hb_rig_describe(audit->job.rig);
    if (wanted && !has_role(rig, wanted))
        return hb_fail(error, HB_ERR_ARGUMENT, "no part of the rig has the role \"%s\"", wanted);
    audit->role = wanted ? wanted : has_role(rig, "hurt") ? "hurt" : rig->parts[0].role;
    return HB_OK;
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
        hb_status status = art_puppet_pose(&audit->job.puppet, clip, seconds, error);
        if (!status)
            status = art_audit_pose(&audit->job.puppet, audit->role, &tally, error);
        if (status)
            return status;
        if (audit->json)
            print_json_moment(&audit->rows, name, i, seconds, audit->role, tally);
        add_tally(&sum, tally);
    }
    if (!audit->json)
        print_tally(&audit->rows, name, sum);
    add_tally(&audit->total, sum);
    return HB_OK;
}

static void print_report(const rig_audit *audit, art_buffer *out)
{
    const art_ray_tally total = audit->total;
    if (audit->json) {
        art_print(out, "{\"frames\":[%s],\"phantom_share\":%.4f,\"missed_share\":%.4f}\n",
                  audit->rows.data, share_of(total.phantom, total.both),
                  share_of(total.missed, total.both));
        return;
    }
    art_print(out, "phantom  missed  clip\n%s", audit->rows.data);
    if (audit->job.model.animation_count > 1)
        print_tally(out, "(all)", total);
}

static hb_status check_share(const char *name, int64_t wrong, int64_t both, art_audit_limit limit,
                             hb_error *error)
{
    const double percent = 100 * share_of(wrong, both);
    if (limit.set && percent > limit.most)
        return hb_fail(error, HB_ERR_LIMIT, "%.1f%% is %s; the limit is %g%%", percent, name,
                       limit.most);
    return HB_OK;
}

static hb_status audit_clips(cli_call *call, rig_audit *audit, const art_audit *asked,
                             hb_error *error)
{
    const int count = audit->job.model.animation_count;
    hb_status status = choose_role(audit, asked->role, error);
    if (!status && !count)
        status = audit_clip(audit, NULL, error);
    for (int i = 0; !status && i < count; i++) {
        status = audit_clip(audit, &audit->job.model.animations[i], error);
        art_progress(call->art.log, status ? count : i + 1, count);
    }
    if (status || audit->rows.failed)
        return status ? status : art_no_memory(error);
    print_report(audit, &call->out);
    const art_ray_tally total = audit->total;
    status = check_share("phantom", total.phantom, total.both, asked->max_phantom, error);
    return status ? status
                  : check_share("missed", total.missed, total.both, asked->max_missed, error);
}

hb_status cli_audit_rig(cli_call *call, const art_audit *asked, hb_error *error)
{
    if ((asked->max_phantom.set && !asked->max_phantom.percent) ||
        (asked->max_missed.set && !asked->max_missed.percent))
        return cli_misuse(call, error, "a model has no pixels, so give its limit as a share: 10%%");
    rig_audit audit = {.json = cli_value(call, "json") != NULL};
    hb_status status = cli_open_rig_job(call, true, &audit.job, error);
    if (!status) {
        status = audit_clips(call, &audit, asked, error);
        if (status)
            hb_error_locate(error, "%s", audit.job.model_path);
    }
    art_buffer_free(&audit.rows);
    cli_close_rig_job(&audit.job);
    return status;
}
