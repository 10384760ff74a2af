#include "export/retro/edges.h"

#include "compile/half_x.h"
#include "export/writer.h"

#include <math.h>

hb_status art_check_role(const hb_table *table, const art_retro_options *options, hb_error *error)
{
    if (!options->role || hb_table_find_role(table, options->role) >= 0)
        return HB_OK;
    art_buffer roles = {0};
    for (int i = 0; i < hb_table_role_count(table); i++)
        art_print(&roles, "%s%s", i ? ", " : "", hb_table_role(table, i));
    hb_error_write(error, HB_ERR_ARGUMENT, "--role %s: the table's roles are: %s", options->role,
                   roles.data ? roles.data : "none");
    art_buffer_free(&roles);
    return HB_ERR_ARGUMENT;
}

static bool is_whole(hb_vec2 point)
{
    return floorf(point.x) == point.x && floorf(point.y) == point.y;
}

// MUGEN's boxes are closed, and were read one grid step larger on every side. Inclusive edges are
// closed too, so the file's own numbers are exact, where rounding out would add a pixel.
static void restore_closed_box(hb_vec2 *min, hb_vec2 *max)
{
    const float step = 1.0f / 256;
    const hb_vec2 first = {min->x + step, min->y + step}, last = {max->x - step, max->y - step};
    if (is_whole(first) && is_whole(last)) {
        *min = first;
        *max = (hb_vec2){last.x + 1, last.y + 1};
    }
}

static void warn_once(const art_converter *converter, bool *warned, const hb_kind *kind, int frame,
                      const char *message)
{
    if (!*warned)
        art_warn(converter->options->context, kind->name, "from frame %d on: %s", frame, message);
    *warned = true;
}

hb_status art_part_edges(art_converter *converter, const hb_kind *kind, int frame,
                         const hb_part *part, art_edges *out, bool *solid, hb_error *error)
{
    const hb_shape *shape = &part->shape;
    hb_vec2 min, max;
    *solid = hb_shape_bounds(shape, &min, &max);
    if (!*solid)
        return HB_OK;
    const bool loses_pixels = !converter->keeps_masks && art_bounds_add_pixels(shape->mask);
    const bool is_boxlike =
        shape->mask || shape->type == HB_SHAPE_BOX || shape->type == HB_SHAPE_POINT;
    if (!is_boxlike || (loses_pixels && converter->options->shape_given))
        return hb_fail(error, HB_ERR_LIMIT,
                       "kind \"%s\": frame %d: its %s part is a %s, which this format cannot hold; "
                       "make it a box (pixels take --shape box), or choose another --role",
                       kind->name, frame, part->role, art_shape_name(shape->type));
    if (loses_pixels)
        warn_once(converter, &converter->warned_of_masks, kind, frame, ART_BOUNDS_WARNING);
    if (shape->type == HB_SHAPE_BOX)
        restore_closed_box(&min, &max);
    if (shape->type == HB_SHAPE_BOX && !(is_whole(min) && is_whole(max)))
        warn_once(converter, &converter->warned_of_fractions, kind, frame,
                  "edges between pixels move out to whole ones");

    const float pixels_across = converter->options->half_x ? 2 : 1;
    *out = (art_edges){(int)floorf(min.x / pixels_across), (int)floorf(min.y),
                       (int)ceilf(max.x / pixels_across) - 1, (int)ceilf(max.y) - 1};
    return HB_OK;
}

hb_status art_check_edges(art_edges edges, int low, int high, const hb_kind *kind, int frame,
                          const char *way_out, hb_error *error)
{
    static const char *const names[] = {"left", "top", "right", "bottom"};
    const int values[] = {edges.left, edges.top, edges.right, edges.bottom};
    for (size_t i = 0; i < HB_COUNT_OF(values); i++)
        if (values[i] < low || values[i] > high)
            return hb_fail(error, HB_ERR_LIMIT,
                           "kind \"%s\": frame %d: its %s edge is %d, outside %d to %d; %s",
                           kind->name, frame, names[i], values[i], low, high, way_out);
    return HB_OK;
}
