#include "document/recipe.h"

#include <fnmatch.h>
#include <string.h>

bool art_is_pattern(const char *name)
{
    return strpbrk(name, "*?") != NULL;
}

bool art_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

bool art_needs_pins(const art_tuning *tuning)
{
    bool needs = tuning->frame_count > 0;
    for (int i = 0; i < tuning->rule_count; i++)
        needs |= tuning->rules[i].part_count || tuning->rules[i].where.range_count;
    for (int i = 0; i < tuning->clip_count; i++)
        needs |= tuning->clips[i].steps.range_count || tuning->clips[i].timing.count > 1;
    for (int i = 0; i < tuning->accepted_count; i++)
        needs |= tuning->accepted[i].where.range_count > 0;
    return needs && !tuning->blank_frames;
}

const char *art_name_in_folder(const art_recipe_art *art, const char *path)
{
    size_t length = strlen(art->path);
    while (length && art->path[length - 1] == '/')
        length--;
    if (strncmp(path, art->path, length) != 0 || path[length] != '/')
        return NULL;
    return path + length + strspn(path + length, "/");
}

const art_options *art_options_for_file(const art_recipe_art *art, const char *path)
{
    const char *name = art->file_count ? art_name_in_folder(art, path) : NULL;
    for (int i = 0; name && i < art->file_count; i++)
        if (strcmp(art->files[i].name, name) == 0)
            return &art->files[i].options;
    return &art->options;
}

hb_status art_add_blank_kind(art_sprite *sprite, const char *name, int frame_count, hb_error *error)
{
    art_kind *kind;
    hb_status status = art_add_kind(sprite, name, &kind, error);
    for (int i = 0; !status && i < frame_count; i++) {
        art_frame *frame;
        status = art_add_frame(sprite, kind, &frame, error);
    }
    return status;
}
