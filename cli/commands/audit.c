#include "inspect/audit/audit.h"
#include "command.h"
#include "files/file.h"
#include "rigs.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static hb_status read_limit(cli_call *call, const char *name, art_audit_limit *out, hb_error *error)
{
    const char *text = cli_value(call, name);
    if (!text)
        return HB_OK;
    char *end;
    const double most = strtod(text, &end);
    *out = (art_audit_limit){true, strcmp(end, "%") == 0, most};
    const size_t length = (size_t)(end - text);
    if (!length || strspn(text, out->percent ? "0123456789." : "0123456789") != length ||
        (out->percent ? most > 100 : *end != '\0'))
        return cli_misuse(
            call, error, "--%s %s: expected pixels such as 20, or a share such as 5%%", name, text);
    return HB_OK;
}

// A bullet is one of the kinds being audited, or else a file, which is not cut by --grid.
static hb_status fire_bullet(const cli_call *call, art_audit *audit, const char *name,
                             hb_error *error)
{
    const int kind = hb_table_find_kind(audit->table, name);
    if (kind >= 0)
        return art_audit_against(audit, &audit->kinds[kind], error);
    art_options options = call->art;
    options.grid_width = options.grid_height = options.grid_margin = options.grid_spacing = 0;
    art_audit bullet = {0};
    hb_status status = art_audit_paths(&bullet, &name, 1, &options, error);
    if (!status && bullet.kind_count != 1)
        status =
            hb_fail(error, HB_ERR_ARGUMENT, "%s has %d kinds; audit it too, and name one of them",
                    name, bullet.kind_count);
    if (!status)
        status = art_audit_against(audit, bullet.kinds, error);
    if (status)
        hb_error_locate(error, "--against");
    art_audit_free(&bullet);
    return status;
}

static hb_status save_page(cli_call *call, const art_audit *audit, const char *path,
                           hb_error *error)
{
    bool is_input = art_same_file(path, cli_value(call, "against"));
    for (int i = 0; i < call->file_count; i++)
        is_input |= art_same_file(path, call->files[i]);
    for (int i = 0; i < audit->baker.path_count; i++)
        is_input |= art_same_file(path, audit->baker.paths[i]);
    if (is_input)
        return cli_misuse(call, error, "%s: the output would replace this input", path);
    art_buffer page = {0};
    hb_status status = art_audit_print_page(audit, &page, error);
    if (!status)
        status = art_save_file(path, &page, error);
    art_buffer_free(&page);
    return status;
}

static hb_status check_limits(const art_audit *audit, hb_error *error)
{
    for (int k = 0; k < audit->kind_count; k++) {
        for (int i = 0; i < audit->kinds[k].flag_count; i++) {
            const art_audit_flag *flag = &audit->kinds[k].flags[i];
            if (strcmp(flag->name, "phantom") == 0 || strcmp(flag->name, "missed") == 0)
                return hb_fail(error, HB_ERR_LIMIT, "%s: kind \"%s\": frame %d: %s: %s%s",
                               audit->baker.paths[k], audit->kinds[k].baked.name, flag->frame,
                               flag->role, flag->message,
                               audit->over_limit > 1 ? "; the report lists more" : "");
        }
    }
    return HB_OK;
}

static hb_status run_audit(cli_call *call, hb_error *error)
{
    const char *page = cli_value(call, "html"), *bullet = cli_value(call, "against");
    const bool page_is_output = page && strcmp(page, "-") == 0;
    if (page_is_output && cli_value(call, "json"))
        return cli_misuse(call, error, "--json and --html - cannot share standard output");
    art_audit audit = {.role = cli_value(call, "role"),
                       .hurt = cli_value(call, "hurt"),
                       .jump = ART_DEFAULT_JUMP,
                       .keep_pictures = page != NULL};
    hb_status status = cli_int(call, "jump", 0, HB_MAX_EXTENT, &audit.jump, error);
    if (!status)
        status = read_limit(call, "max-phantom", &audit.max_phantom, error);
    if (!status)
        status = read_limit(call, "max-missed", &audit.max_missed, error);
    if (!status && cli_has_rig_input(call))
        return cli_audit_rig(call, &audit, error);
    if (!status)
        status = art_audit_paths(&audit, call->files, call->file_count, &call->art, error);
    if (!status && bullet)
        status = fire_bullet(call, &audit, bullet, error);
    if (!status && page)
        status = save_page(call, &audit, page, error);
    if (!status && !page_is_output)
        (cli_value(call, "json") ? art_audit_print_json : art_audit_print_text)(&audit, &call->out);
    if (!status)
        status = check_limits(&audit, error);
    art_audit_free(&audit);
    return status;
}

const cli_command cli_audit_command = {
    .name = "audit",
    .usage = "ART... [OPTIONS]",
    .summary = "Measure how fair the hitboxes are",
    .details = "Phantom pixels are in the hitbox but not the art; missed pixels are in the art but "
               "not the\nhitbox. Reach is how far a shot can visibly miss and still hit.\n",
    .least_files = 1,
    .most_files = INT_MAX,
    .art_groups = ART_OPTION_READ,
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
