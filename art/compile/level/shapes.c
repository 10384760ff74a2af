// An editor's shapes as the core's.
#include "base/integer.h"
#include "compile/level/compiler.h"
#include "document/outline.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CURVE_VERTICES = 1024,
    MAX_TANGLED_VERTICES = 64, // In an outline that crosses itself.
};

// Chooses the origin for a shape's parts. An object's is its middle, so it may be twice as large.
static hb_status find_origin(part_target to, art_bounds box, art_point *out, hb_error *error)
{
    *out = to.tile ? (art_point){0, 0}
                   : (art_point){floor((box.min.x + box.max.x) / 2),
                                 floor((box.min.y + box.max.y) / 2)};
    if (fmax(fabs(out->x), fabs(out->y)) > HB_MAX_POSITION)
        return hb_fail(error, HB_ERR_LIMIT, "it lies past %d px", HB_MAX_POSITION);
    if (fmax(fmax(box.max.x - out->x, box.max.y - out->y),
             fmax(out->x - box.min.x, out->y - box.min.y)) > HB_MAX_EXTENT)
        return hb_fail(error, HB_ERR_LIMIT, "it reaches more than %d px from %s", HB_MAX_EXTENT,
                       to.tile ? "the tile's corner" : "its middle");
    return HB_OK;
}

static hb_vec2 from_origin(art_point point, art_point origin)
{
    return (hb_vec2){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

// The core counts roles too, but could not say where the one too many is.
static hb_status count_role(level_compiler *job, const char *role, hb_error *error)
{
    for (int i = 0; i < job->role_count; i++)
        if (strcmp(job->roles[i], role) == 0)
            return HB_OK;
    if (job->role_count == HB_MAX_ROLES)
        return hb_fail(error, HB_ERR_LIMIT,
                       "\"%.64s\" is one role too many; a map holds %d. Give classes one role with "
                       "--class NAME=ROLE, or none with --class NAME=",
                       role, HB_MAX_ROLES);
    job->roles[job->role_count++] = role;
    return HB_OK;
}

// A shape with no area is left out.
static hb_status add_shape(part_target to, hb_shape shape, art_point origin, hb_error *error)
{
    level_compiler *job = to.job;
    if (!*to.role || !hb_shape_bounds(&shape, NULL, NULL))
        return HB_OK;
    if (++job->part_count > HB_MAX_MAP_OBJECTS)
        return hb_fail(error, HB_ERR_LIMIT, "the map has more than %d shapes", HB_MAX_MAP_OBJECTS);
    const hb_status status = count_role(job, to.role, error);
    if (status)
        return status;
    if (to.tile)
        return art_add_part(&job->level->store, to.tile, to.role, shape, error);
    hb_map_object *object = ART_APPEND(job->arena, job->objects, job->object_count);
    if (!object)
        return art_no_memory(error);
    *object = (hb_map_object){{to.role, shape}, {(float)origin.x, (float)origin.y}};
    return HB_OK;
}

// As a fan of polygons, if there are too many vertices for one.
static hb_status add_convex(part_target to, const art_point *points, int count, hb_error *error)
{
    art_point origin;
    hb_status status = find_origin(to, art_bounds_of(points, count), &origin, error);
    for (int first = 1; !status && first < count - 1; first += HB_MAX_VERTICES - 2) {
        hb_vec2 vertices[HB_MAX_VERTICES] = {from_origin(points[0], origin)};
        const int size = hb_min(count - first + 1, HB_MAX_VERTICES);
        for (int i = 1; i < size; i++)
            vertices[i] = from_origin(points[first + i - 1], origin);
        status = add_shape(to, hb_polygon(vertices, size), origin, error);
    }
    return status;
}

hb_status level_add_rectangle(part_target to, art_point size, art_matrix place, hb_error *error)
{
    const art_point corners[] = {place.origin, art_matrix_apply(place, size.x, 0),
                                 art_matrix_apply(place, size.x, size.y),
                                 art_matrix_apply(place, 0, size.y)};
    if (place.across.x * place.across.y != 0 || place.down.x * place.down.y != 0)
        return add_convex(to, corners, 4, error);
    art_point origin;
    const hb_status status = find_origin(to, art_bounds_of(corners, 4), &origin, error);
    if (status)
        return status;
    const hb_vec2 a = from_origin(corners[0], origin), b = from_origin(corners[2], origin);
    return add_shape(to, hb_box(a.x, a.y, b.x, b.y), origin, error);
}

static double length_of(art_point vector)
{
    return sqrt(vector.x * vector.x + vector.y * vector.y);
}

// The unit circle, pulled apart by `reach` to either side, and then transformed.
static hb_status add_round(part_target to, art_point reach, art_matrix place, hb_error *error)
{
    const double across = length_of(place.across), down = length_of(place.down);
    const double radius = fmax(across, down);
    const double skew = place.across.x * place.down.x + place.across.y * place.down.y;
    if (fabs(across - down) * HB_GRID < 1 && fabs(skew) * HB_GRID <= radius) {
        const art_point ends[] = {art_matrix_apply(place, -reach.x, -reach.y),
                                  art_matrix_apply(place, reach.x, reach.y)};
        const art_bounds core = art_bounds_of(ends, 2);
        const art_bounds box = {{core.min.x - radius, core.min.y - radius},
                                {core.max.x + radius, core.max.y + radius}};
        art_point origin;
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
    art_point points[MAX_CURVE_VERTICES + 2];
    int count = 0;
    for (int half = 0; half < 2; half++) {
        const double side = half ? -1 : 1;
        for (int i = 0; i < 2 * quarter + (reach.x + reach.y > 0); i++) {
            const art_point unit = art_matrix_turn(start + 90.0 * i / quarter).across;
            points[count++] =
                art_matrix_apply(place, side * (unit.x + reach.x), side * (unit.y + reach.y));
        }
    }
    return add_convex(to, points, count, error);
}

hb_status level_add_ellipse(part_target to, art_point size, art_matrix place, hb_error *error)
{
    const art_matrix unit = {{size.x / 2, 0}, {0, size.y / 2}, {size.x / 2, size.y / 2}};
    return add_round(to, (art_point){0, 0}, art_matrix_then(unit, place), error);
}

hb_status level_add_capsule(part_target to, art_point size, art_matrix place, hb_error *error)
{
    const double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    if (radius * HB_GRID < 1)
        return HB_OK;
    const art_matrix unit = {{radius, 0}, {0, radius}, {size.x / 2, size.y / 2}};
    const art_point reach = {fabs(size.x) / 2 / radius - 1, fabs(size.y) / 2 / radius - 1};
    return add_round(to, reach, art_matrix_then(unit, place), error);
}

hb_status level_add_point(part_target to, art_point point, hb_error *error)
{
    art_point origin;
    const hb_status status = find_origin(to, (art_bounds){point, point}, &origin, error);
    if (status)
        return status;
    const hb_vec2 offset = from_origin(point, origin);
    return add_shape(to, hb_point(offset.x, offset.y), origin, error);
}

static double x_on_edge(art_point a, art_point b, double y)
{
    return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Lists the heights of the vertices and of the places where edges cross, in order.
static size_t list_levels(const art_point *points, int count, double *levels)
{
    size_t found = 0;
    for (int i = 0; i < count; i++) {
        const art_point a = points[i], b = points[(i + 1) % count];
        levels[found++] = a.y;
        for (int j = 0; j < i; j++) {
            const art_point c = points[j], d = points[j + 1];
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

// Editors fill an outline that crosses itself by the even-odd rule. Between two levels no edges
// cross, so every other gap between them is a trapezium that is inside.
static hb_status add_tangle(part_target to, const art_point *points, int count, hb_error *error)
{
    double levels[MAX_TANGLED_VERTICES * (MAX_TANGLED_VERTICES + 1) / 2];
    const size_t level_count = list_levels(points, count, levels);
    hb_status status = HB_OK;
    for (size_t level = 1; !status && level < level_count; level++) {
        const double top = levels[level - 1], bottom = levels[level], middle = (top + bottom) / 2;
        double tops[MAX_TANGLED_VERTICES], bottoms[MAX_TANGLED_VERTICES];
        size_t edges = 0;
        for (int i = 0; i < count; i++) {
            const art_point a = points[i], b = points[(i + 1) % count];
            if ((a.y < middle) != (b.y < middle)) {
                tops[edges] = x_on_edge(a, b, top);
                bottoms[edges++] = x_on_edge(a, b, bottom);
            }
        }
        qsort(tops, edges, sizeof *tops, compare_numbers);
        qsort(bottoms, edges, sizeof *bottoms, compare_numbers);
        for (size_t i = 1; !status && i < edges; i += 2) {
            const art_point corners[] = {
                {tops[i - 1], top}, {tops[i], top}, {bottoms[i], bottom}, {bottoms[i - 1], bottom}};
            status = add_convex(to, corners, 4, error);
        }
    }
    return status;
}

static double side_of(art_point a, art_point b, art_point point)
{
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

// hb_polygon takes vertices in any order, so it would fill a bow tie or a star to its hull.
static bool edges_cross(const art_point *points, int count)
{
    for (int i = 0; i < count; i++) {
        const art_point a = points[i], b = points[(i + 1) % count];
        for (int j = 0; j < i; j++) {
            const art_point c = points[j], d = points[j + 1];
            if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

hb_status level_add_polygon(part_target to, const art_point *outline, int count, art_matrix place,
                            hb_error *error)
{
    if (count < 3)
        return HB_OK;
    if (count > ART_MAX_OUTLINE)
        return hb_fail(error, HB_ERR_LIMIT, "its polygon has %d vertices; the limit is %d", count,
                       ART_MAX_OUTLINE);
    art_point points[ART_MAX_OUTLINE], origin;
    for (int i = 0; i < count; i++)
        points[i] = art_matrix_apply(place, outline[i].x, outline[i].y);
    // Splitting takes time by the square of the vertices.
    hb_status status =
        art_count_decoded(&to.job->level->store, (uint64_t)count * (uint64_t)count, error);
    if (!status)
        status = find_origin(to, art_bounds_of(points, count), &origin, error);
    if (status)
        return status;
    if (count <= HB_MAX_VERTICES && edges_cross(points, count))
        return add_tangle(to, points, count, error);
    hb_vec2 vertices[ART_MAX_OUTLINE];
    for (int i = 0; i < count; i++)
        vertices[i] = from_origin(points[i], origin);
    art_sprite scratch = {0};
    art_frame pieces = {0};
    status = art_add_outline(&scratch, &pieces, ART_SOLID_ROLE, vertices, count, error);
    for (int i = 0; !status && i < pieces.part_count; i++)
        status = add_shape(to, pieces.parts[i].shape, origin, error);
    art_sprite_free(&scratch);
    if (status == HB_ERR_FORMAT && count <= MAX_TANGLED_VERTICES)
        return add_tangle(to, points, count, error);
    return status;
}

// As in the core, a pixel is set when its centre falls on one that is set.
hb_status level_add_pixels(part_target to, const art_image *image, art_matrix place,
                           hb_error *error)
{
    art_matrix inverse;
    if (!art_matrix_invert(place, &inverse))
        return HB_OK;
    const art_bounds box = art_rectangle_bounds(place, image->width, image->height);
    art_point origin;
    hb_status status = find_origin(to, box, &origin, error);
    if (status)
        return status;
    const int left = (int)floor(box.min.x), top = (int)floor(box.min.y);
    const int width = hb_max((int)ceil(box.max.x) - left, 1);
    const int height = hb_max((int)ceil(box.max.y) - top, 1);
    const size_t stride = ((size_t)width + 7) / 8;
    status =
        art_count_decoded(&to.job->level->store, (uint64_t)width * (uint64_t)height * 4, error);
    if (status)
        return status;
    uint8_t *bits = calloc(stride, (size_t)height);
    if (!bits)
        return art_no_memory(error);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = art_sample(image, &inverse, left + x + 0.5, top + y + 0.5);
            if (pixel && pixel[3])
                bits[(size_t)y * stride + (size_t)x / 8] |= (uint8_t)(0x80 >> x % 8);
        }
    }
    hb_mask *mask;
    status = hb_mask_from_bits(bits, width, height, NULL, &mask, error);
    free(bits);
    if (!status)
        status = art_keep_mask(to.job->arena, mask, error);
    if (status)
        return status;
    return add_shape(to, hb_pixels(mask, left - (int)origin.x, top - (int)origin.y), origin, error);
}
