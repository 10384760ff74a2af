#include "command.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static hb_status read_limit(cli_call *call, const char *name, hb_audit_limit *out, hb_error *error)
{
    const char *text = cli_value(call, name);
    if (!text)
        return HB_OK;
    char *end;
    const double most = strtod(text, &end);
    *out = (hb_audit_limit){true, strcmp(end, "%") == 0, most};
    const size_t length = (size_t)(end - text);
    if (!length || strspn(text, out->percent ? "0123456789." : "0123456789") != length ||
        (out->percent ? most > 100 : *end != '\0'))
        return cli_misuse(error, "--%s %s: expected pixels such as 20, or a share such as 5%%",
                          name, text);
    return HB_OK;
}

static hb_status run_audit(cli_call *call, hb_error *error)
{
    hb_audit_options options = {.json = cli_value(call, "json"),
                                .page = cli_value(call, "html"),
                                .role = cli_value(call, "role"),
                                .hurt = cli_value(call, "hurt"),
                                .against = cli_value(call, "against")};
    int jump = 0;
    hb_status status = cli_int(call, "jump", 0, HB_MAX_EXTENT, &jump, error);
    options.jump = (hb_audit_limit){.set = cli_value(call, "jump"), .most = jump};
    if (!status)
        status = read_limit(call, "max-phantom", &options.phantom, error);
    if (!status)
        status = read_limit(call, "max-missed", &options.missed, error);
    if (!status)
        status = cli_open(call, options.page ? HB_KEEP_PIXELS : HB_KEEP_SILHOUETTES, error);
    return status ? status : hb_asset_audit(call->assets[0], &options, error);
}

const cli_command cli_audit_command = {
    .name = "audit",
    .usage = "ART... [OPTIONS]",
    .summary = "Measure how fair the hitboxes are",
    .details = "Phantom pixels are in the hitbox but not the art; missed pixels are in the art but "
               "not the\nhitbox. Reach is how far a shot can visibly miss and still hit.\n",
    .least_files = 1,
    .most_files = INT_MAX,
    .settings = CLI_READING,
    .options = {{"json", 0, NULL, "Print JSON"},
                {"html", 0, "FILE", "Write a page that plays each clip with its errors marked"},
                {"against", 0, "BULLET", "Try this file, or kind, at every offset"},
                {"max-phantom", 0, "N|N%", "Fail if any role of any frame has more"},
                {"max-missed", 0, "N|N%", "The same, for missed pixels"},
                {"role", 0, "ROLE", "Measure only this role"},
                {"hurt", 0, "ROLE", "Flag every frame that lacks this role"},
                {"jump", 0, "N", "Flag an edge that outruns the art's by more (default 4)"}},
    .run = run_audit,
};
