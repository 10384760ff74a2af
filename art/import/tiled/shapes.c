// Tiled's figures as the core's shapes.
#include "base/integer.h"
#include "document/outline.h"
#include "import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CURVE_VERTICES = 1024,
    MAX_TANGLED_VERTICES = 64, // In an outline that crosses itself.
};

// Chooses the origin for a figure's shapes. An object's is its middle, so it may be twice as large.
static hb_status find_origin(tiled_target to, tiled_bounds box, tiled_point *out, hb_error *error)
{
    *out = to.tile ? (tiled_point){0, 0}
                   : (tiled_point){floor((box.min.x + box.max.x) / 2),
                                   floor((box.min.y + box.max.y) / 2)};
    if (fmax(fabs(out->x), fabs(out->y)) > HB_MAX_POSITION)
        return hb_fail(error, HB_ERR_LIMIT, "it lies past %d px", HB_MAX_POSITION);
    if (fmax(fmax(box.max.x - out->x, box.max.y - out->y),
             fmax(out->x - box.min.x, out->y - box.min.y)) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "it reaches more than %d px from %s", HB_MAX_EXTENT,
                       to.tile ? "the tile's corner" : "its middle");
    return HB_OK;
}

static hb_vec2 from_origin(tiled_point point, tiled_point origin)
{
    return (hb_vec2){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

// Roles are counted as they are met, so that an error can say where the limit was passed.
static hb_status count_role(tiled_map *map, const char *role, hb_error *error)
{
    for (int i = 0; i < map->role_count; i++)
        if (strcmp(map->roles[i], role) == 0)
            return HB_OK;
    if (map->role_count == HB_MAX_ROLES)
        return hb_fail(error, HB_ERR_LIMIT, "\"%.64s\" is one role too many; a map holds %d", role,
                       HB_MAX_ROLES);
    map->roles[map->role_count++] = role;
    return HB_OK;
}

// A shape with no area is left out.
static hb_status add_shape(tiled_target to, hb_shape shape, tiled_point origin, hb_error *error)
{
    tiled_map *map = to.map;
    if (!hb_shape_bounds(&shape, NULL, NULL))
        return HB_OK;
    if (++map->part_count > HB_MAX_MAP_OBJECTS)
        return hb_fail(error, HB_ERR_LIMIT, "the map has more than %d shapes", HB_MAX_MAP_OBJECTS);
    const hb_status status = count_role(map, to.role, error);
    if (status)
        return status;
    if (to.tile)
        return art_add_part(&map->store, to.tile, to.role, shape, error);
    hb_map_object *object = ART_APPEND(&map->store.arena, map->objects, map->object_count);
    if (!object)
        return art_no_memory(error);
    *object = (hb_map_object){{to.role, shape}, {(float)origin.x, (float)origin.y}};
    return HB_OK;
}

// As a fan of polygons, if there are too many vertices for one.
static hb_status add_convex(tiled_target to, const tiled_point *points, int count, hb_error *error)
{
    tiled_point origin;
    hb_status status = find_origin(to, tiled_bounds_of(points, count), &origin, error);
    for (int first = 1; !status && first < count - 1; first += HB_MAX_VERTICES - 2) {
        hb_vec2 vertices[HB_MAX_VERTICES] = {from_origin(points[0], origin)};
        const int size = hb_min(count - first + 1, HB_MAX_VERTICES);
        for (int i = 1; i < size; i++)
            vertices[i] = from_origin(points[first + i - 1], origin);
        status = add_shape(to, hb_polygon(vertices, size), origin, error);
    }
    return status;
}

hb_status tiled_add_rectangle(tiled_target to, tiled_point size, tiled_matrix place,
                              hb_error *error)
{
    const tiled_point corners[] = {place.origin, tiled_apply(place, size.x, 0),
                                   tiled_apply(place, size.x, size.y),
                                   tiled_apply(place, 0, size.y)};
    if (place.across.x * place.across.y != 0 || place.down.x * place.down.y != 0)
        return add_convex(to, corners, 4, error);
    tiled_point origin;
    const hb_status status = find_origin(to, tiled_bounds_of(corners, 4), &origin, error);
    if (status)
        return status;
    const hb_vec2 a = from_origin(corners[0], origin), b = from_origin(corners[2], origin);
    return add_shape(to, hb_box(a.x, a.y, b.x, b.y), origin, error);
}

static double length_of(tiled_point vector)
{
    return sqrt(vector.x * vector.x + vector.y * vector.y);
}

// The unit circle, pulled apart by `reach` to either side, and then transformed.
static hb_status add_round(tiled_target to, tiled_point reach, tiled_matrix place, hb_error *error)
{
    const double across = length_of(place.across), down = length_of(place.down);
    const double radius = fmax(across, down);
    const double skew = place.across.x * place.down.x + place.across.y * place.down.y;
    if (fabs(across - down) * HB_GRID < 1 && fabs(skew) * HB_GRID <= radius) {
        const tiled_point ends[] = {tiled_apply(place, -reach.x, -reach.y),
                                    tiled_apply(place, reach.x, reach.y)};
        const tiled_bounds core = tiled_bounds_of(ends, 2);
        const tiled_bounds box = {{core.min.x - radius, core.min.y - radius},
                                  {core.max.x + radius, core.max.y + radius}};
        tiled_point origin;
        const hb_status status = find_origin(to, box, &origin, error);
        if (status)
            return status;
        const hb_vec2 a = from_origin(ends[0], origin), b = from_origin(ends[1], origin);
        return add_shape(to,
                         reach.x + reach.y > 0 ? hb_capsule(a.x, a.y, b.x, b.y, (float)radius)
                                               : hb_circle(a.x, a.y, (float)radius),
                         origin, error);
    }

    // Enough sides to stay within a quarter of a pixel of the curve.
    const int quarter =
        (int)fmin(fmax(ceil(1.12 * sqrt(across + down)), 4), MAX_CURVE_VERTICES / 4.0);
    const double start = reach.x > 0 ? -90 : 0;
    tiled_point points[MAX_CURVE_VERTICES + 2];
    int count = 0;
    for (int half = 0; half < 2; half++) {
        const double side = half ? -1 : 1;
        for (int i = 0; i < 2 * quarter + (reach.x + reach.y > 0); i++) {
            const tiled_point unit = tiled_turn(start + 90.0 * i / quarter).across;
            points[count++] =
                tiled_apply(place, side * (unit.x + reach.x), side * (unit.y + reach.y));
        }
    }
    return add_convex(to, points, count, error);
}

hb_status tiled_add_ellipse(tiled_target to, tiled_point size, tiled_matrix place, hb_error *error)
{
    const tiled_matrix unit = {{size.x / 2, 0}, {0, size.y / 2}, {size.x / 2, size.y / 2}};
    return add_round(to, (tiled_point){0, 0}, tiled_then(unit, place), error);
}

hb_status tiled_add_capsule(tiled_target to, tiled_point size, tiled_matrix place, hb_error *error)
{
    const double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    if (radius * HB_GRID < 1)
        return HB_OK;
    const tiled_matrix unit = {{radius, 0}, {0, radius}, {size.x / 2, size.y / 2}};
    const tiled_point reach = {fabs(size.x) / 2 / radius - 1, fabs(size.y) / 2 / radius - 1};
    return add_round(to, reach, tiled_then(unit, place), error);
}

hb_status tiled_add_point(tiled_target to, tiled_point point, hb_error *error)
{
    tiled_point origin;
    const hb_status status = find_origin(to, (tiled_bounds){point, point}, &origin, error);
    if (status)
        return status;
    const hb_vec2 offset = from_origin(point, origin);
    return add_shape(to, hb_point(offset.x, offset.y), origin, error);
}

static double x_on_edge(tiled_point a, tiled_point b, double y)
{
    return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Lists the heights of the vertices and of the places where edges cross, in order.
static size_t list_levels(const tiled_point *points, int count, double *levels)
{
    size_t found = 0;
    for (int i = 0; i < count; i++) {
        const tiled_point a = points[i], b = points[(i + 1) % count];
        levels[found++] = a.y;
        for (int j = 0; j < i; j++) {
            const tiled_point c = points[j], d = points[j + 1];
            const double top = fmax(fmin(a.y, b.y), fmin(c.y, d.y));
            const double bottom = fmin(fmax(a.y, b.y), fmax(c.y, d.y));
            if (top >= bottom)
                continue;
            const double above = x_on_edge(a, b, top) - x_on_edge(c, d, top);
            const double below = x_on_edge(a, b, bottom) - x_on_edge(c, d, bottom);
            if (above * below < 0)
                levels[found++] = top + (bottom - top) * above / (above - below);
        }
    }
    qsort(levels, found, sizeof *levels, compare_numbers);
    return found;
}

// Tiled fills an outline that crosses itself by the even-odd rule. Between two levels no edges
// cross, so every other gap between them is a trapezium that is inside.
static hb_status add_tangle(tiled_target to, const tiled_point *points, int count, hb_error *error)
{
    double levels[MAX_TANGLED_VERTICES * (MAX_TANGLED_VERTICES + 1) / 2];
    const size_t level_count = list_levels(points, count, levels);
    hb_status status = HB_OK;
    for (size_t level = 1; !status && level < level_count; level++) {
        const double top = levels[level - 1], bottom = levels[level], middle = (top + bottom) / 2;
        double tops[MAX_TANGLED_VERTICES], bottoms[MAX_TANGLED_VERTICES];
        size_t edges = 0;
        for (int i = 0; i < count; i++) {
            const tiled_point a = points[i], b = points[(i + 1) % count];
            if ((a.y < middle) != (b.y < middle)) {
                tops[edges] = x_on_edge(a, b, top);
                bottoms[edges++] = x_on_edge(a, b, bottom);
            }
        }
        qsort(tops, edges, sizeof *tops, compare_numbers);
        qsort(bottoms, edges, sizeof *bottoms, compare_numbers);
        for (size_t i = 1; !status && i < edges; i += 2) {
            const tiled_point corners[] = {
                {tops[i - 1], top}, {tops[i], top}, {bottoms[i], bottom}, {bottoms[i - 1], bottom}};
            status = add_convex(to, corners, 4, error);
        }
    }
    return status;
}

static double side_of(tiled_point a, tiled_point b, tiled_point point)
{
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

// hb_polygon takes vertices in any order, so it would fill a bow tie or a star to its hull.
static bool edges_cross(const tiled_point *points, int count)
{
    for (int i = 0; i < count; i++) {
        const tiled_point a = points[i], b = points[(i + 1) % count];
        for (int j = 0; j < i; j++) {
            const tiled_point c = points[j], d = points[j + 1];
            if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

hb_status tiled_add_polygon(tiled_target to, const tiled_point *points, int count, hb_error *error)
{
    if (count < 3)
        return HB_OK;
    tiled_point origin;
    hb_status status = find_origin(to, tiled_bounds_of(points, count), &origin, error);
    if (status)
        return status;
    if (count <= HB_MAX_VERTICES && edges_cross(points, count))
        return add_tangle(to, points, count, error);
    hb_vec2 vertices[ART_MAX_OUTLINE];
    for (int i = 0; i < count; i++)
        vertices[i] = from_origin(points[i], origin);
    art_sprite scratch = {0};
    art_frame pieces = {0};
    status = art_add_outline(&scratch, &pieces, to.role, vertices, count, error);
    for (int i = 0; !status && i < pieces.part_count; i++)
        status = add_shape(to, pieces.parts[i].shape, origin, error);
    art_sprite_free(&scratch);
    if (status == HB_ERR_FORMAT && count <= MAX_TANGLED_VERTICES)
        return add_tangle(to, points, count, error);
    return status;
}

// As in the core, a pixel is set when its centre falls on one that is set.
hb_status tiled_add_pixels(tiled_target to, const art_image *image, tiled_matrix place,
                           hb_error *error)
{
    tiled_matrix inverse;
    if (!tiled_invert(place, &inverse))
        return HB_OK;
    const tiled_bounds box = tiled_rectangle_bounds(place, image->width, image->height);
    tiled_point origin;
    hb_status status = find_origin(to, box, &origin, error);
    if (status)
        return status;
    const int left = (int)floor(box.min.x), top = (int)floor(box.min.y);
    const int width = hb_max((int)ceil(box.max.x) - left, 1);
    const int height = hb_max((int)ceil(box.max.y) - top, 1);
    const size_t stride = ((size_t)width + 7) / 8;
    status = art_count_decoded(&to.map->store, (uint64_t)width * (uint64_t)height * 4, error);
    if (status)
        return status;
    uint8_t *bits = calloc(stride, (size_t)height);
    if (!bits)
        return art_no_memory(error);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = tiled_sample(image, &inverse, left + x + 0.5, top + y + 0.5);
            if (pixel && pixel[3])
                bits[(size_t)y * stride + (size_t)x / 8] |= (uint8_t)(0x80 >> x % 8);
        }
    }
    hb_mask *mask;
    status = hb_mask_from_bits(bits, width, height, NULL, &mask, error);
    free(bits);
    if (!status)
        status = art_keep_mask(&to.map->store.arena, mask, error);
    if (status)
        return status;
    return add_shape(to, hb_pixels(mask, left - (int)origin.x, top - (int)origin.y), origin, error);
}
