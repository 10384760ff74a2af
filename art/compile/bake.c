#include "compile/bake.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>

hb_status art_bake_tuned_kind(art_baker *baker, const art_tune_request *request, hb_error *error)
{
    art_tuned *tuned = art_allocate(&baker->arena, 1, sizeof *tuned);
    if (!tuned)
        return art_no_memory(error);
    hb_status status = art_place_kind(&baker->arena, request->art, request->tuning,
                                      request->options, tuned, error);
    if (!status)
        status = art_tune_kind(&baker->arena, request, tuned, error);
    if (status) {
        hb_error_locate(error, "%s", request->path);
        return status;
    }
    const char *path = art_format(&baker->arena, "%s", request->path);
    art_baker_kind *added =
        path ? ART_APPEND(&baker->arena, baker->kinds, baker->kind_count) : NULL;
    if (added)
        *added = (art_baker_kind){path, tuned};
    return added ? HB_OK : art_no_memory(error);
}

hb_status art_bake_kind(art_baker *baker, const art_kind *kind, const art_tuning *tuning,
                        const char *path, const art_options *options, hb_error *error)
{
    static const art_tuning untuned = {0};
    return art_bake_tuned_kind(
        baker,
        &(art_tune_request){kind, tuning ? tuning : &untuned, .options = options, .path = path},
        error);
}

static hb_status check_names_differ(art_baker *baker, hb_error *error)
{
    hb_name_entry *index = art_allocate(&baker->arena, (size_t)baker->kind_count, sizeof *index);
    if (!index)
        return art_no_memory(error);
    for (int i = 0; i < baker->kind_count; i++)
        index[i] = (hb_name_entry){baker->kinds[i].tuned->kind.name, i};
    const char *repeated = hb_sort_names(index, (size_t)baker->kind_count);
    const char *first = NULL;
    for (int i = 0; repeated && i < baker->kind_count; i++) {
        if (strcmp(baker->kinds[i].tuned->kind.name, repeated) != 0)
            continue;
        if (first)
            return hb_fail(error, HB_ERR_ARGUMENT, "%s and %s both give a kind named \"%s\"", first,
                           baker->kinds[i].path, repeated);
        first = baker->kinds[i].path;
    }
    return HB_OK;
}

hb_status art_baker_finish(art_baker *baker, hb_table **out, hb_error *error)
{
    *out = NULL;
    hb_status status = check_names_differ(baker, error);
    if (status)
        return status;
    hb_kind *kinds = art_allocate(&baker->arena, (size_t)baker->kind_count, sizeof *kinds);
    hb_kind_labels *labels = art_allocate(&baker->arena, (size_t)baker->kind_count, sizeof *labels);
    if (!kinds || !labels)
        return art_no_memory(error);
    for (int i = 0; i < baker->kind_count; i++) {
        kinds[i] = baker->kinds[i].tuned->kind;
        labels[i] = baker->kinds[i].tuned->labels;
    }
    const hb_table_options options = {.allocator = baker->allocator, .labels = labels};
    status = hb_table_create(kinds, baker->kind_count, &options, out, error);
    // The core's error names the kind, but only we know its file.
    for (int i = 0; status && error && i < baker->kind_count; i++) {
        const char *place =
            art_format(&baker->arena, "kind \"%s\":", baker->kinds[i].tuned->kind.name);
        if (place && strncmp(error->message, place, strlen(place)) == 0) {
            hb_error_locate(error, "%s", baker->kinds[i].path);
            break;
        }
    }
    return status;
}

void art_baker_free(art_baker *baker)
{
    art_arena_free(&baker->arena);
    *baker = (art_baker){0};
}
