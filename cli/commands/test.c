#include "command.h"
#include "inspect/draw/canvas.h"
#include "inspect/draw/encounter.h"
#include "support/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// One of the two things tested, and which of its kinds, frames and roles to take.
typedef struct side {
    char letter;
    const char *path, *kind, *role;
    int frame;
    art_baker baker;
    art_still still;
} side;

static hb_status parse_at(cli_call *call, hb_vec2 *out, hb_error *error)
{
    const char *text = cli_value(call, "at");
    if (!text)
        return HB_OK;
    char *comma, *end = NULL;
    const float x = strtof(text, &comma);
    const float y = comma != text && *comma == ',' ? strtof(comma + 1, &end) : NAN;
    if (!end || end == comma + 1 || *end || !(fabsf(x) <= HB_MAX_POSITION) ||
        !(fabsf(y) <= HB_MAX_POSITION))
        return cli_misuse(call, error, "--at %s: expected X,Y, each within %d", text,
                          HB_MAX_POSITION);
    *out = (hb_vec2){x, y};
    return HB_OK;
}

static hb_status pick_frame(void *context, const art_baked *kind, hb_error *error)
{
    side *wanted = context;
    if (wanted->kind && strcmp(wanted->kind, kind->baked->name) != 0)
        return HB_OK;
    if (wanted->still.kind)
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "%s: there are several kinds, such as \"%s\" and \"%s\"; choose one with "
                       "--kind-%c",
                       wanted->path, wanted->still.kind, kind->baked->name, wanted->letter);
    if (wanted->frame >= kind->baked->frame_count)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: kind \"%s\" has no frame %d; its last is %d",
                       wanted->path, kind->baked->name, wanted->frame,
                       kind->baked->frame_count - 1);
    wanted->still = art_still_of(kind, wanted->frame);
    return art_keep_still(&wanted->baker.arena, &wanted->still, error);
}

static hb_status keep_only_role(side *wanted, hb_error *error)
{
    hb_frame *frame = &wanted->still.frame;
    hb_part *parts = art_allocate(&wanted->baker.arena, (size_t)frame->part_count, sizeof *parts);
    if (!parts)
        return art_no_memory(error);
    int count = 0;
    for (int i = 0; i < frame->part_count; i++)
        if (strcmp(frame->parts[i].role, wanted->role) == 0)
            parts[count++] = frame->parts[i];
    frame->parts = parts;
    frame->part_count = count;
    return HB_OK;
}

static hb_status load_side(side *wanted, const art_options *options, hb_error *error)
{
    wanted->baker = (art_baker){.visit = pick_frame, .context = wanted};
    hb_table *table = NULL;
    hb_status status = art_bake_paths(&wanted->baker, &wanted->path, 1, options, error);
    if (!status)
        status = art_baker_finish(&wanted->baker, &table, error);
    const bool role_is_known = hb_table_find_role(table, wanted->role) >= 0;
    hb_table_destroy(table);
    if (status)
        return status;
    if (!wanted->still.kind && !wanted->kind)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there are no kinds", wanted->path);
    if (!wanted->still.kind)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there is no kind \"%s\"", wanted->path,
                       wanted->kind);
    if (wanted->role && !role_is_known)
        return hb_fail(error, HB_ERR_ARGUMENT, "%s: there is no role \"%s\"", wanted->path,
                       wanted->role);
    return wanted->role ? keep_only_role(wanted, error) : HB_OK;
}

static void print_text(art_buffer *out, const art_encounter *found)
{
    art_print(out, "%s\n", found->contact_count ? "hit" : "miss");
    if (!found->contact_count)
        art_print(out, "%s\n",
                  found->boxes_hit ? "their bounding boxes overlap, but the shapes share no area"
                                   : "their bounding boxes do not overlap");
    for (int i = 0; i < found->contact_count; i++) {
        const art_contact *contact = &found->contacts[i];
        art_print_plain(out, "%" PRId64 " pixel%s shared, the first at %d,%d: %s %s and %s %s",
                        contact->pixels, contact->pixels == 1 ? "" : "s", contact->first_x,
                        contact->first_y, found->a.kind, found->a.frame.parts[contact->part_a].role,
                        found->b.kind, found->b.frame.parts[contact->part_b].role);
        art_print(out, "\n");
    }
}

static void print_json(art_buffer *out, const art_encounter *found)
{
    art_print(out, "{\"hit\":%s,\"boxes_hit\":%s,\"contacts\":[",
              found->contact_count ? "true" : "false", found->boxes_hit ? "true" : "false");
    for (int i = 0; i < found->contact_count; i++) {
        const art_contact *contact = &found->contacts[i];
        art_print(out, "%s{\"roles\":[", i ? "," : "");
        art_print_json_string(out, found->a.frame.parts[contact->part_a].role);
        art_print(out, ",");
        art_print_json_string(out, found->b.frame.parts[contact->part_b].role);
        art_print(out, "],\"pixels\":%" PRId64 ",\"first\":[%d,%d]}", contact->pixels,
                  contact->first_x, contact->first_y);
    }
    art_print(out, "]}\n");
}

static hb_status run_test(cli_call *call, hb_error *error)
{
    side a = {'a', call->files[0], cli_value(call, "kind-a"), .role = cli_value(call, "role-a")};
    side b = {'b', call->files[1], cli_value(call, "kind-b"), .role = cli_value(call, "role-b")};
    art_encounter found = {.at = {0, 0}};
    int scale = 0;
    hb_status status = parse_at(call, &found.at, error);
    if (!status)
        status = cli_int(call, "frame-a", 0, HB_MAX_TABLE_ITEMS, &a.frame, error);
    if (!status)
        status = cli_int(call, "frame-b", 0, HB_MAX_TABLE_ITEMS, &b.frame, error);
    if (!status)
        status = cli_int(call, "scale", 1, ART_MAX_SCALE, &scale, error);
    if (!status)
        status = load_side(&a, &call->art, error);
    if (!status)
        status = load_side(&b, &call->art, error);
    found.a = a.still;
    found.b = b.still;
    if (!status)
        status = art_find_contacts(&a.baker.arena, &found, error);
    if (!status && cli_value(call, "output"))
        status = art_save_encounter(&found, scale, cli_value(call, "output"), error);
    if (!status)
        (cli_value(call, "json") ? print_json : print_text)(&call->out, &found);
    art_baker_free(&a.baker);
    art_baker_free(&b.baker);
    return status;
}

const cli_command cli_test_command = {
    .name = "test",
    .usage = "A B --at X,Y [OPTIONS]",
    .summary = "Say whether B, at an offset, hits A",
    .details = "Prints hit or miss, then where and how much. A miss exits 0 too.\n",
    .least_files = 2,
    .most_files = 2,
    .art_groups = ART_OPTION_READ,
    .options = {{"at", 0, "X,Y", "B's origin, from A's (default 0,0)"},
                {"output", 'o', "PNG", "Draw both, and mark the shared pixels"},
                {"scale", 0, "N", "Magnify that picture N times"},
                {"json", 0, NULL, "Print the result as JSON"},
                {"kind-a", 0, "NAME", "Which kind, if A has several"},
                {"kind-b", 0, "NAME", "Which kind, if B has several"},
                {"frame-a", 0, "N", "Which frame of A (default 0)"},
                {"frame-b", 0, "N", "Which frame of B (default 0)"},
                {"role-a", 0, "ROLE", "Only A's parts with this role"},
                {"role-b", 0, "ROLE", "Only B's parts with this role"}},
    .run = run_test,
};
