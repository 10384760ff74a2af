// Ear clipping, exact on the grid. Each ear takes in the pieces cut before it for as long as the
// result stays convex, as in Hertel and Mehlhorn's method.
#include "document/outline.h"

#include "base/grid.h"

#include <stdlib.h>
#include <string.h>

typedef struct piece {
    hb_ivec points[2 * HB_MAX_VERTICES];
    int count;
} piece;

typedef struct corner {
    hb_ivec at;
    int previous, next;
    piece cut; // What was cut off along the edge to `next`, from this corner round to that one.
} corner;

typedef struct splitter {
    art_sprite *sprite;
    art_frame *frame;
    const char *role;
    corner *corners;
    hb_error *error;
} splitter;

static int turn(hb_ivec a, hb_ivec b, hb_ivec c)
{
    const int64_t cross = hb_cross(hb_ivec_sub(b, a), hb_ivec_sub(c, a));
    return (cross > 0) - (cross < 0);
}

static bool lies_on(hb_ivec point, hb_ivec a, hb_ivec b)
{
    return turn(a, b, point) == 0 && hb_dot(hb_ivec_sub(a, point), hb_ivec_sub(b, point)) <= 0;
}

static bool edges_meet(hb_ivec a, hb_ivec b, hb_ivec c, hb_ivec d)
{
    if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
        return true;
    return lies_on(a, c, d) || lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b);
}

// Drops vertices that repeat or add no area, and returns how many are left.
static int drop_flat_vertices(hb_ivec *points, int count)
{
    int kept = 0, first = 0;
    for (int i = 0; i < count; i++) {
        while (kept >= 2 && turn(points[kept - 2], points[kept - 1], points[i]) == 0)
            kept--;
        points[kept++] = points[i];
    }
    while (kept - first >= 3) {
        if (turn(points[kept - 2], points[kept - 1], points[first]) == 0)
            kept--;
        else if (turn(points[kept - 1], points[first], points[first + 1]) == 0)
            first++;
        else
            break;
    }
    memmove(points, points + first, (size_t)(kept - first) * sizeof *points);
    return kept - first;
}

static hb_status check_simple(const hb_ivec *points, int count, hb_error *error)
{
    for (int i = 0; i < count; i++)
        for (int j = i + 2; j < count - (i == 0); j++)
            if (edges_meet(points[i], points[i + 1], points[j], points[(j + 1) % count]))
                return hb_fail(error, HB_ERR_FORMAT,
                               "the outline crosses or touches itself, on the edge from %g,%g",
                               (double)hb_pixels_of(points[j].x),
                               (double)hb_pixels_of(points[j].y));
    return HB_OK;
}

static hb_status add_piece(const splitter *job, const piece *done)
{
    if (!done->count)
        return HB_OK;
    hb_vec2 vertices[HB_MAX_VERTICES];
    for (int i = 0; i < done->count; i++)
        vertices[i] = hb_unsnap(done->points[i]);
    return art_add_part(job->sprite, job->frame, job->role, hb_polygon(vertices, done->count),
                        job->error);
}

// Joins `cut` to the edge that starts at vertex `edge`, or else makes it a part of its own.
static hb_status absorb(const splitter *job, piece *ear, int edge, const piece *cut)
{
    piece joined = {.count = 0};
    for (int i = 0; i < ear->count; i++) {
        joined.points[joined.count++] = ear->points[i];
        for (int j = 1; i == edge && j < cut->count - 1; j++)
            joined.points[joined.count++] = cut->points[j];
    }
    bool fits = joined.count <= HB_MAX_VERTICES;
    for (int i = 0; fits && i < joined.count; i++)
        fits = turn(joined.points[i], joined.points[(i + 1) % joined.count],
                    joined.points[(i + 2) % joined.count]) >= 0;
    if (!fits)
        return add_piece(job, cut);
    *ear = joined;
    return HB_OK;
}

static bool is_ear(const corner *corners, int tip)
{
    const int before = corners[tip].previous, after = corners[tip].next;
    const hb_ivec a = corners[before].at, b = corners[tip].at, c = corners[after].at;
    if (turn(a, b, c) <= 0)
        return false;
    for (int i = corners[after].next; i != before; i = corners[i].next) {
        const hb_ivec point = corners[i].at;
        if (turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0)
            return false;
    }
    return true;
}

static hb_status cut_ear(const splitter *job, corner *tip, bool is_last)
{
    corner *before = &job->corners[tip->previous], *after = &job->corners[tip->next];
    piece ear = {{before->at, tip->at, after->at}, 3};
    hb_status status = is_last ? absorb(job, &ear, 2, &after->cut) : HB_OK;
    if (!status)
        status = absorb(job, &ear, 1, &tip->cut);
    if (!status)
        status = absorb(job, &ear, 0, &before->cut);
    before->cut = ear;
    before->next = tip->next;
    after->previous = tip->previous;
    return status || !is_last ? status : add_piece(job, &ear);
}

static hb_status split(const splitter *job, const hb_ivec *points, int count)
{
    int64_t area = 0;
    for (int i = 0; i < count; i++)
        area += hb_cross(points[i], points[(i + 1) % count]);
    for (int i = 0; i < count; i++)
        job->corners[i] = (corner){.at = points[area > 0 ? i : count - 1 - i],
                                   .previous = (i + count - 1) % count,
                                   .next = (i + 1) % count};

    // A simple outline always has an ear. Cutting one can make a new ear only next to it.
    hb_status status = HB_OK;
    for (int tip = 0; !status && count >= 3;) {
        if (is_ear(job->corners, tip)) {
            status = cut_ear(job, &job->corners[tip], count-- == 3);
            tip = job->corners[tip].previous;
        } else {
            tip = job->corners[tip].next;
        }
    }
    return status;
}

hb_status art_add_outline(art_sprite *sprite, art_frame *frame, const char *role,
                          const hb_vec2 *vertices, int count, hb_error *error)
{
    if (count < 3 || count > ART_MAX_OUTLINE)
        return hb_fail(error, HB_ERR_LIMIT, "the outline has %d vertices; the limit is 3 to %d",
                       count, ART_MAX_OUTLINE);
    const hb_shape convex = hb_polygon(vertices, count);
    if (convex.type != HB_SHAPE_INVALID)
        return art_add_part(sprite, frame, role, convex, error);

    hb_ivec points[ART_MAX_OUTLINE];
    for (int i = 0; i < count; i++) {
        if (!hb_within(vertices[i].x, HB_MAX_EXTENT) || !hb_within(vertices[i].y, HB_MAX_EXTENT))
            return hb_fail(error, HB_ERR_LIMIT, "vertex %d is not within %d px", i, HB_MAX_EXTENT);
        points[i] = hb_snap(vertices[i]);
    }
    count = drop_flat_vertices(points, count);
    if (count < 3)
        return hb_fail(error, HB_ERR_FORMAT, "the outline has no area");
    hb_status status = check_simple(points, count, error);
    if (status)
        return status;
    const splitter job = {sprite, frame, role, calloc((size_t)count, sizeof(corner)), error};
    if (!job.corners)
        return art_no_memory(error);
    status = split(&job, points, count);
    free(job.corners);
    return status;
}
