// A crouch moves a box a long way, and rightly. A jump is what the art's own move cannot explain.
#include "compile/fit/cover.h"
#include "inspect/audit/audit.h"

#include <stdlib.h>
#include <string.h>

static const char *const edge_names[] = {"left", "top", "right", "bottom"};

typedef struct edge_moves {
    int by[4]; // In the order of the names.
} edge_moves;

typedef struct jump {
    int part; // Its number on the later frame, or -1 for the whole role.
    int edge, distance, art_distance;
} jump;

static edge_moves moves_between(hb_ibox a, hb_ibox b)
{
    if (a.x0 == a.x1 || b.x0 == b.x1)
        return (edge_moves){{0}};
    return (edge_moves){{abs(b.x0 - a.x0), abs(b.y0 - a.y0), abs(b.x1 - a.x1), abs(b.y1 - a.y1)}};
}

static void keep_worst(jump *worst, int part, edge_moves own, edge_moves art)
{
    for (int i = 0; i < 4; i++)
        if (own.by[i] - art.by[i] > worst->distance - worst->art_distance)
            *worst = (jump){part, i, own.by[i], art.by[i]};
}

static int next_part(const hb_frame *frame, const char *role, int after)
{
    do
        after++;
    while (after < frame->part_count && strcmp(frame->parts[after].role, role) != 0);
    return after;
}

static hb_ibox part_box(const hb_frame *frame, int part)
{
    hb_ibox box;
    return art_grid_bounds(&frame->parts[part].shape, &box) ? hb_ibox_pixels(box) : (hb_ibox){0};
}

// A game tells a role's parts apart by their order, so two that trade places matter even if the
// role's outline holds still. Parts are compared only when both frames have as many.
static jump worst_part(const hb_frame *a, const hb_frame *b, const char *role, edge_moves art)
{
    // A limb's inner edge follows its outer one, so either of the art's edges explains it.
    const int across = hb_max(art.by[0], art.by[2]), down = hb_max(art.by[1], art.by[3]);
    jump worst = {0};
    int i = next_part(a, role, -1), j = next_part(b, role, -1), count = 0;
    for (; i < a->part_count && j < b->part_count; count++) {
        keep_worst(&worst, j, moves_between(part_box(a, i), part_box(b, j)),
                   (edge_moves){{across, down, across, down}});
        i = next_part(a, role, i);
        j = next_part(b, role, j);
    }
    return count > 1 && i == a->part_count && j == b->part_count ? worst : (jump){0};
}

static bool flag_rows(art_audit *audit, art_audit_kind *kind, const art_audit_row *before,
                      const art_audit_row *after)
{
    const edge_moves art = moves_between(art_tight_box(&kind->frames[before->frame].art),
                                         art_tight_box(&kind->frames[after->frame].art));
    jump worst = {0};
    keep_worst(&worst, -1, moves_between(before->bounds, after->bounds), art);
    if (worst.distance - worst.art_distance <= audit->jump)
        worst = worst_part(&kind->baked.frames[before->frame], &kind->baked.frames[after->frame],
                           after->role, art);
    if (worst.distance - worst.art_distance <= audit->jump)
        return true;
    const char *owner = worst.part < 0 ? "the" : art_format(&audit->arena, "part %d's", worst.part);
    const char *message =
        owner
            ? art_format(&audit->arena,
                         "%s %s edge jumps %d px from frame %d, while the art's moves %d", owner,
                         edge_names[worst.edge], worst.distance, before->frame, worst.art_distance)
            : NULL;
    art_audit_flag *flag =
        message ? ART_APPEND(&audit->arena, kind->flags, kind->flag_count) : NULL;
    if (flag)
        *flag = (art_audit_flag){
            .frame = after->frame, .role = after->role, .name = "jump", .message = message};
    return flag != NULL;
}

// False without memory. With no art on either frame, there is nothing to judge a move by.
static bool flag_step(art_audit *audit, art_audit_kind *kind, int from, int to)
{
    const art_audit_frame *a = &kind->frames[from], *b = &kind->frames[to];
    for (int i = a->first_row; a->art.mask && b->art.mask && i < a->first_row + a->row_count; i++)
        for (int j = b->first_row; j < b->first_row + b->row_count; j++)
            if (strcmp(kind->rows[i].role, kind->rows[j].role) == 0 &&
                !flag_rows(audit, kind, &kind->rows[i], &kind->rows[j]))
                return false;
    return true;
}

hb_status art_flag_jumps(art_audit *audit, art_audit_kind *kind, hb_error *error)
{
    const hb_kind *baked = &kind->baked;
    bool done = true;
    for (int i = 1; done && !baked->clip_count && i < baked->frame_count; i++)
        done = flag_step(audit, kind, i - 1, i);
    for (int c = 0; c < baked->clip_count; c++) {
        const hb_clip *clip = &baked->clips[c];
        for (int i = 1; done && i < clip->frame_count + clip->loops; i++)
            done = flag_step(audit, kind, clip->frames[i - 1],
                             clip->frames[i < clip->frame_count ? i : clip->loop_start]);
    }
    return done ? HB_OK : art_no_memory(error);
}
