#include "command.h"

#include <math.h>
#include <stdlib.h>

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
        return cli_misuse(error, "--at %s: expected X,Y, each within %d", text, HB_MAX_POSITION);
    *out = (hb_vec2){x, y};
    return HB_OK;
}

static hb_status run_test(cli_call *call, hb_error *error)
{
    hb_test_options options = {.role_a = cli_value(call, "role-a"),
                               .role_b = cli_value(call, "role-b"),
                               .json = cli_value(call, "json"),
                               .picture = cli_value(call, "output")};
    hb_status status = parse_at(call, &options.at, error);
    if (!status)
        status = cli_int(call, "frame-a", 0, HB_MAX_TABLE_ITEMS, &options.frame_a, error);
    if (!status)
        status = cli_int(call, "frame-b", 0, HB_MAX_TABLE_ITEMS, &options.frame_b, error);
    if (!status)
        status = cli_int(call, "scale", 1, HB_MAX_PICTURE_SCALE, &options.scale, error);
    call->art.type = HB_ASSET_SPRITES;
    for (int i = 0; !status && i < 2; i++) {
        call->art.kind = cli_value(call, i ? "kind-b" : "kind-a");
        status = hb_asset_open(&call->files[i], 1, &call->art, &call->assets[i], error);
    }
    return status ? status : hb_asset_test(call->assets[0], call->assets[1], &options, error);
}

const cli_command cli_test_command = {
    .name = "test",
    .usage = "A B --at X,Y [OPTIONS]",
    .summary = "Say whether B, at an offset, hits A",
    .details = "Prints hit or miss, then where and how much. A miss exits 0 too.\n",
    .least_files = 2,
    .most_files = 2,
    .settings = CLI_READING,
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
