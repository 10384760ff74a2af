#include "import/passed_over.h"

#include "files/file.h"
#include "files/path.h"
#include "import/foreign.h"
#include "import/recipe/recipe.h"

#include <stdio.h>
#include <string.h>

static const char not_art[] = "not art that hitbox bakes from a folder";
static const char a_map[] = "a map; give maps one at a time, each with -o FILE.hbm";
static const char maybe_c64[] = "if it holds C64 sprites, add --c64 hires or --c64 multicolour";

static hb_status find_reason(const char *path, const art_options *options, const char **out,
                             hb_error *error)
{
    art_buffer start;
    if (art_peek_file(path, options->context, ART_FOREIGN_BYTES, &start, NULL) == HB_ERR_MEMORY)
        return art_no_memory(error);
    *out = start.data ? art_name_foreign(path, (const uint8_t *)start.data, start.size) : NULL;
    art_buffer_free(&start);
    if (*out)
        return HB_OK;
    const art_reader *reader;
    const hb_status status = art_sniff(path, options, &reader, error);
    *out = reader && reader->yields == ART_LEVEL                ? a_map
           : art_has_extension(path, art_c64_reader.extensions) ? maybe_c64
                                                                : not_art;
    return status;
}

hb_status art_pass_over(art_passed_over *list, const char *path, const art_options *options,
                        hb_error *error)
{
    // A recipe belongs with its art, and is nothing to warn of.
    if (art_has_recipe_name(path))
        return HB_OK;
    const char *reason = not_art, *extension = art_extension(path);
    const hb_status status = find_reason(path, options, &reason, error);
    art_passed_group *group = list->groups;
    while (group < list->groups + list->count && strcmp(group->reason, reason) != 0)
        group++;
    if (status || group == list->groups + HB_COUNT_OF(list->groups))
        return status;
    if (!group->count++) {
        *group = (art_passed_group){reason, path, 1, ""};
        list->count++;
    }
    const size_t used = strlen(group->extensions), room = sizeof group->extensions - used;
    if (*extension && strlen(extension) + 1 < room &&
        art_find_word(group->extensions, extension) < 0)
        snprintf(group->extensions + used, room, "%s%s", used ? " " : "", extension);
    return HB_OK;
}

void art_warn_of_passed_over(const art_passed_over *list, const art_context *context)
{
    for (const art_passed_group *group = list->groups; group < list->groups + list->count;
         group++) {
        const bool lists = group->reason == not_art && *group->extensions;
        if (group->count == 1)
            art_warn(context, group->first_path, "passed over: %s", group->reason);
        else
            art_warn(context, group->first_path, "passed over, with %d more%s%s%s: %s",
                     group->count - 1, lists ? " (" : "", lists ? group->extensions : "",
                     lists ? ")" : "", group->reason);
    }
}

bool art_passed_over_maps(const art_passed_over *list)
{
    for (int i = 0; i < list->count; i++)
        if (list->groups[i].reason == a_map)
            return true;
    return false;
}
