// What every dialect uses to fill in an atlas.
#include "files/path.h"
#include "import/atlas/atlas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

hb_status atlas_add_page(art_atlas *atlas, const char *path, const char *picture, atlas_page **out,
                         hb_error *error)
{
    const char *copy = art_format(atlas->arena, "%s", picture ? picture : "");
    *out = copy ? ART_APPEND(atlas->arena, atlas->pages, atlas->page_count) : NULL;
    if (!*out)
        return art_no_memory(error);
    **out =
        (atlas_page){.path = path, .picture = *copy ? copy : NULL, .first = atlas->region_count};
    return HB_OK;
}

hb_status atlas_add_region(art_atlas *atlas, const char *name, int line, atlas_region **out,
                           hb_error *error)
{
    if (atlas->region_count == ATLAS_MAX_REGIONS)
        return hb_fail(error, HB_ERR_LIMIT, "an atlas may have %d frames", ATLAS_MAX_REGIONS);
    const bool has_extension = art_has_extension(
        name, ".png .gif .jpg .jpeg .webp .bmp .tga .tif .tiff .psd .svg .ase .aseprite");
    const char *copy = art_format(atlas->arena, "%s", name);
    const char *bare =
        has_extension ? art_format(atlas->arena, "%.*s", (int)(art_extension(name) - name), name)
                      : copy;
    *out = copy && bare ? ART_APPEND(atlas->arena, atlas->regions, atlas->region_count) : NULL;
    if (!*out)
        return art_no_memory(error);
    **out = (atlas_region){.name = copy, .bare_name = bare, .line = line};
    atlas->pages[atlas->page_count - 1].count++;
    return HB_OK;
}

bool atlas_parse_numbers(const char *text, int count, double *out)
{
    static const char punctuation[] = "{}, \t\r\n";
    for (int i = 0; i < count; i++) {
        char *end;
        text += strspn(text, punctuation);
        out[i] = strtod(text, &end);
        if (end == text || !(fabs(out[i]) <= HB_MAX_EXTENT))
            return false;
        text = end;
    }
    return !text[strspn(text, punctuation)];
}

int atlas_pixels(double value)
{
    return (int)floor(value);
}

hb_status atlas_set_pivot(atlas_region *region, double x, double y, hb_error *error)
{
    // Fractions are printed short: 0.333333 of 48 is pixel 16, not a little less.
    const float slack = 1.0f / 32;
    region->origin = (hb_vec2){floorf((float)x * (float)region->source_width + slack),
                               floorf((float)y * (float)region->source_height + slack)};
    if (fmaxf(fabsf(region->origin.x), fabsf(region->origin.y)) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "it must be a fraction of the frame's size");
    return HB_OK;
}

void atlas_locate(const art_atlas *atlas, const atlas_page *page, int region, hb_error *error)
{
    const atlas_region *at = &atlas->regions[region];
    hb_error_locate(error, "%s %d, \"%.80s\"", at->line ? "line" : "frame",
                    at->line ? at->line : region - (page ? page->first : 0), at->name);
}
