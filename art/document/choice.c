#include "document/choice.h"

#include "base/error.h"
#include "document/options.h"
#include "support/buffer.h"

#include <stdio.h>
#include <string.h>

static bool parse_boxes(const char *text, hb_fit_options *options)
{
    return *text && art_parse_int(text + 1, 1, HB_MAX_FIT_SHAPES, &options->count);
}

static bool parse_polygon(const char *text, hb_fit_options *options)
{
    return !*text || art_parse_int(text + 1, 3, HB_MAX_VERTICES, &options->count);
}

static bool parse_length(const char *text, hb_fit_options *options)
{
    int length;
    if (!*text || !art_parse_int(text + 1, 1, HB_MAX_EXTENT, &length))
        return false;
    options->size = (hb_vec2){(float)length, (float)length};
    return true;
}

static bool parse_core(const char *text, hb_fit_options *options)
{
    int width, height;
    if (!*text || !art_parse_pair(text + 1, 'x', 1, HB_MAX_EXTENT, &width, &height))
        return parse_length(text, options);
    options->size = (hb_vec2){(float)width, (float)height};
    return true;
}

static bool parse_tip(const char *text, hb_fit_options *options)
{
    static const char *const ways[] = {"1,0", "0,1", "-1,0", "0,-1"};
    if (!*text++)
        return false;
    const size_t length = strcspn(text, ":");
    char given[32];
    if (length >= sizeof given)
        return false;
    snprintf(given, sizeof given, "%.*s", (int)length, text);
    const int way = art_find_word("right down left up", given);
    const char *vector = way < 0 ? given : ways[way];
    int x, y;
    if (!art_parse_pair(vector, ',', -HB_MAX_EXTENT, HB_MAX_EXTENT, &x, &y) || (!x && !y))
        return false;
    options->direction = (hb_vec2){(float)x, (float)y};
    return !text[length] || parse_length(text + length, options);
}

static const art_fitter fitters[] = {
    {"mask", "", "the pixels themselves", .use = ART_USE_MASK},
    {"bounds", "", "the smallest box around them", ART_USE_FIT, .type = HB_FIT_BOUNDS},
    {"box", "", "the box with the least phantom and missed", ART_USE_FIT, .type = HB_FIT_BOX},
    {"boxes", ":N", "up to N boxes", ART_USE_FIT, HB_FIT_BOXES, parse_boxes, "N from 1 to 64"},
    {"circle", "", "a fitted circle", ART_USE_FIT, .type = HB_FIT_CIRCLE},
    {"capsule", "", "a fitted capsule, at any angle", ART_USE_FIT, .type = HB_FIT_CAPSULE},
    {"polygon", "[:N]", "a convex polygon of up to N vertices (default 8)", ART_USE_FIT,
     HB_FIT_POLYGON, parse_polygon, "N from 3 to 16"},
    {"core", ":WxH", "a box of that size in their middle", ART_USE_FIT, HB_FIT_CORE, parse_core,
     "sides from 1 to 16384"},
    {"disc", ":N", "a circle N across in their middle", ART_USE_FIT, HB_FIT_DISC, parse_length,
     "N from 1 to 16384"},
    {"tip", ":WAY[:N]", "the front point, or N pixels, going up, down, left, right or X,Y",
     ART_USE_FIT, HB_FIT_TIP, parse_tip, "WAY as up, down, left, right or X,Y, and N from 1"},
    {"none", "", "nothing", .use = ART_USE_NOTHING},
};

const art_fitter *art_fitter_at(int index)
{
    return (size_t)index < HB_COUNT_OF(fitters) ? &fitters[index] : NULL;
}

hb_status art_parse_shape(art_options *options, const char *text, hb_error *error)
{
    hb_fit_options *fit = &options->choice.fit;
    const char *rest = text + strcspn(text, ":");
    for (const art_fitter *fitter = fitters; fitter < fitters + HB_COUNT_OF(fitters); fitter++) {
        if (art_match_word(fitter->name, text, (size_t)(rest - text), true) < 0 ||
            (*rest && !fitter->parse))
            continue;
        options->choice.use = fitter->use;
        options->shape_given = true;
        fit->type = fitter->type;
        fit->count = 0;
        fit->size = (hb_vec2){0, 0};
        if (fitter->parse && !fitter->parse(rest, fit))
            return hb_fail(error, HB_ERR_ARGUMENT, "expected %s%s, with %s", fitter->name,
                           fitter->form, fitter->limits);
        return HB_OK;
    }
    art_buffer names = {0};
    for (size_t i = 0; i < HB_COUNT_OF(fitters); i++)
        art_print(&names, "%s%s%s", i ? ", " : "", fitters[i].name, fitters[i].form);
    hb_error_write(error, HB_ERR_ARGUMENT, "expected one of %s", names.data ? names.data : "");
    art_buffer_free(&names);
    return HB_ERR_ARGUMENT;
}

hb_status art_parse_bias(art_options *options, const char *text, hb_error *error)
{
    static const char *const named_costs[] = {"1:1", "1:1", "3:1", "1:3"};
    hb_fit_options *fit = &options->choice.fit;
    const int named = art_find_word("inside even forgiving generous", text);
    const char *costs = named < 0 ? text : named_costs[named];
    fit->inside = named == 0;
    if (!art_parse_pair(costs, ':', 1, HB_MAX_FIT_COST, &fit->phantom_cost, &fit->missed_cost))
        return hb_fail(error, HB_ERR_ARGUMENT,
                       "expected even, forgiving, generous, inside, or the costs of a phantom and "
                       "a missed pixel, such as 2:1, each from 1 to %d",
                       HB_MAX_FIT_COST);
    return HB_OK;
}

bool art_bias_is_idle(const art_fit_choice *choice)
{
    const hb_fit_type type = choice->fit.type;
    const bool searches = type == HB_FIT_BOX || type == HB_FIT_BOXES || type == HB_FIT_CIRCLE ||
                          type == HB_FIT_CAPSULE || type == HB_FIT_POLYGON;
    return choice->fit.phantom_cost && !(choice->use == ART_USE_FIT && searches);
}

hb_status art_parse_steady(art_options *options, const char *text, hb_error *error)
{
    (void)text, (void)error;
    options->choice.steady = true;
    return HB_OK;
}

bool art_is_steadied(const art_fit_choice *choice)
{
    return choice->steady && choice->use == ART_USE_FIT && choice->fit.type == HB_FIT_BOXES &&
           choice->scope == ART_PER_FRAME;
}

hb_status art_parse_shrink(art_options *options, const char *text, hb_error *error)
{
    if (!art_parse_int(text, 0, HB_MAX_EXTENT, &options->choice.fit.shrink))
        return hb_fail(error, HB_ERR_ARGUMENT, "expected whole pixels from 0 to %d", HB_MAX_EXTENT);
    return HB_OK;
}

hb_status art_parse_per(art_options *options, const char *text, hb_error *error)
{
    const int scope = art_find_word("frame clip kind", text);
    if (scope < 0)
        return hb_fail(error, HB_ERR_ARGUMENT, "expected frame, clip or kind");
    options->choice.scope = (art_fit_scope)scope;
    return HB_OK;
}
