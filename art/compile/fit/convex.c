// Circles, capsules and polygons, by climbing from a few starts: nudge the shape for as long as
// that gains, then halve the nudge. A shape is scored from running totals, at one step a row.
#include "compile/fit/search.h"

#include <math.h>
#include <string.h>

enum {
    ROUND_STEP = HB_GRID / 4,
    POLYGON_STEP = HB_GRID / 2,
    MOST_ROUNDS = 64, // At one size of step.
    SEED_GRID = 8,
    SYMMETRY_SHARE = 16, // Symmetry is worth this part of the gain.
};

typedef enum mirror { NO_MIRROR, MIRROR_X, MIRROR_Y } mirror;

typedef struct scorer {
    const art_gains *gains;
    int64_t *totals; // For each row, the gain left of each of its width + 1 edges.
    int32_t first_step;
    int most_vertices;
    mirror keep; // Forms are made symmetric this way.
} scorer;

typedef struct candidate {
    art_convex form;
    int64_t gain;
} candidate;

static const hb_ivec compass[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                  {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static int64_t run_gain(const scorer *scores, int32_t y, art_span run)
{
    const art_gains *gains = scores->gains;
    const int64_t length = run.end - run.start;
    if (y < 0 || y >= gains->height)
        return length * gains->outside;
    const int64_t *totals = scores->totals + (size_t)y * ((size_t)gains->width + 1);
    const int32_t start = hb_clamp(run.start, 0, gains->width);
    const int32_t end = hb_clamp(run.end, 0, gains->width);
    return totals[end] - totals[start] + (length - (end - start)) * gains->outside;
}

static int64_t form_gain(const scorer *scores, const art_convex *form)
{
    int32_t top = INT32_MAX, bottom = INT32_MIN;
    for (int32_t i = 0; i < form->count; i++) {
        top = hb_min(top, form->points[i].y - form->radius);
        bottom = hb_max(bottom, form->points[i].y + form->radius);
    }
    int64_t gain = 0;
    for (int32_t y = top >> HB_GRID_SHIFT; y * HB_GRID < bottom; y++) {
        // Grazing a pixel is enough to break the rule of staying inside, but gains nothing.
        const int64_t grazed = scores->gains->inside
                                   ? run_gain(scores, y, art_convex_row(form, y, ART_WHOLE_PIXEL))
                                   : 0;
        gain +=
            grazed < 0 ? grazed : run_gain(scores, y, art_convex_row(form, y, ART_PIXEL_CENTRE));
    }
    return gain;
}

static bool is_symmetric(const art_gains *gains, mirror way)
{
    for (int32_t y = 0; y < gains->height; y++) {
        const int32_t *other = art_gains_row(gains, way == MIRROR_Y ? gains->height - 1 - y : y);
        for (int32_t x = 0; x < gains->width; x++)
            if (art_gains_row(gains, y)[x] != other[way == MIRROR_X ? gains->width - 1 - x : x])
                return false;
    }
    return true;
}

// Makes the far half of a form reflect the near half. False if that takes too many points.
static bool reflect(const scorer *scores, art_convex *form)
{
    const bool across = scores->keep == MIRROR_X;
    const int32_t axis = (across ? scores->gains->width : scores->gains->height) * (HB_GRID / 2);
    const int32_t room = form->radius ? form->count : HB_MAX_VERTICES;
    hb_ivec points[2 * HB_MAX_VERTICES];
    int32_t count = 0;
    for (int32_t i = 0; i < form->count; i++) {
        const hb_ivec point = form->points[i];
        const int32_t short_by = axis - (across ? point.x : point.y);
        if (short_by >= 0)
            points[count++] = point;
        if (short_by > 0)
            points[count++] =
                hb_ivec_add(point, (hb_ivec){2 * short_by * across, 2 * short_by * !across});
    }
    if (count > room || (form->radius && count < room))
        return false;
    form->count = count;
    memcpy(form->points, points, (size_t)count * sizeof *points);
    return true;
}

// Keeps the form if it is the better. One with no radius is a polygon: the hull of its points.
static bool consider(const scorer *scores, art_convex form, candidate *best)
{
    if (scores->keep && !reflect(scores, &form))
        return false;
    if (!form.radius) {
        form.count = hb_convex_hull(form.points, form.count);
        if (form.count < 3 || form.count > scores->most_vertices)
            return false;
    }
    const int64_t gain = form_gain(scores, &form);
    if (gain <= best->gain)
        return false;
    *best = (candidate){form, gain};
    return true;
}

// Moves `length` points from `first` on in each direction. A round form also grows and shrinks.
static bool nudge(const scorer *scores, candidate *best, int32_t first, int32_t length,
                  int32_t step)
{
    const art_convex from = best->form;
    bool gained = false;
    for (int32_t growth = from.radius ? -step : 0; growth <= (from.radius ? step : 0);
         growth += step) {
        if (from.radius && from.radius + growth < HB_GRID / 2)
            continue;
        art_convex form = from;
        form.radius += growth;
        gained |= growth && consider(scores, form, best);
        for (size_t way = 0; way < HB_COUNT_OF(compass); way++) {
            for (int32_t i = first; i < first + length; i++) {
                const hb_ivec move = {compass[way].x * step, compass[way].y * step};
                form.points[i % from.count] = hb_ivec_add(from.points[i % from.count], move);
            }
            gained |= consider(scores, form, best);
        }
    }
    return gained;
}

// Moves a round form onto the mirror's axis.
static art_convex centred(const scorer *scores, art_convex form)
{
    for (int32_t i = 0; i < form.count; i++) {
        if (scores->keep == MIRROR_X)
            form.points[i].x = scores->gains->width * (HB_GRID / 2);
        else
            form.points[i].y = scores->gains->height * (HB_GRID / 2);
    }
    return form;
}

static void climb(const scorer *scores, art_convex start, candidate *best)
{
    candidate now = {.gain = INT64_MIN};
    if (!consider(scores, start, &now) &&
        !(start.radius && consider(scores, centred(scores, start), &now)))
        return;
    for (int32_t step = scores->first_step; step >= (start.radius ? ROUND_STEP : POLYGON_STEP);
         step /= 2) {
        bool gained = true;
        for (int round = 0; gained && round < MOST_ROUNDS; round++) {
            gained = false;
            for (int32_t i = 0; i < now.form.count; i++) {
                gained |= nudge(scores, &now, i, 1, step);
                if (now.form.count > 2 || i == 1)
                    gained |= nudge(scores, &now, i, 2, step);
            }
        }
    }
    if (now.gain > best->gain)
        *best = now;
}

static int32_t to_round_grid(double pixels)
{
    return (int32_t)floor(pixels * HB_GRID / ROUND_STEP + 0.5) * ROUND_STEP;
}

static art_convex round_form(int32_t count, double x, double y, double dx, double dy, double radius)
{
    return (art_convex){.count = count,
                        .radius = hb_max(to_round_grid(radius), HB_GRID / 2),
                        .points = {{to_round_grid(x - dx), to_round_grid(y - dy)},
                                   {to_round_grid(x + dx), to_round_grid(y + dy)}}};
}

static art_convex round_in_box(int32_t count, hb_ibox box)
{
    const double width = box.x1 - box.x0, height = box.y1 - box.y0;
    const double radius = fmin(width, height) / 2, stretch = count - 1;
    return round_form(count, box.x0 + width / 2, box.y0 + height / 2,
                      stretch * (width / 2 - radius), stretch * (height / 2 - radius), radius);
}

// A circle with the centre and area of the pixels that gain, or a capsule along their longest axis.
static art_convex round_by_moments(const art_gains *gains, int32_t count)
{
    double area = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (int32_t row = 0; row < gains->height; row++) {
        for (int32_t column = 0; column < gains->width; column++) {
            if (art_gains_row(gains, row)[column] <= 0)
                continue;
            const double u = column + 0.5, v = row + 0.5;
            area++, x += u, y += v, xx += u * u, xy += u * v, yy += v * v;
        }
    }
    x /= area, y /= area;
    xx = xx / area - x * x, xy = xy / area - x * y, yy = yy / area - y * y;
    const double spread = sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    if (count == 1 || spread < 1e-6)
        return round_form(count, x, y, 0, 0, sqrt(area / M_PI));

    // A bar of half-length h has a variance of h^2 / 3.
    const double major = (xx + yy) / 2 + spread, half = sqrt(3 * major);
    const double radius = fmin(half, area / (4 * half));
    const double dx = xx > yy ? major - yy : xy, dy = xx > yy ? xy : major - xx;
    const double scale = (half - radius) / sqrt(dx * dx + dy * dy);
    return round_form(count, x, y, dx * scale, dy * scale, radius);
}

static void fit_circle(const scorer *scores, hb_ibox box, candidate *best)
{
    const art_gains *gains = scores->gains;
    climb(scores, round_in_box(1, box), best);
    climb(scores, round_by_moments(gains, 1), best);

    // The best box may be a long thin limb, far from the widest place.
    candidate seed = {.gain = INT64_MIN};
    const double across = (double)gains->width / SEED_GRID,
                 down = (double)gains->height / SEED_GRID;
    for (int y = 0; y < SEED_GRID; y++)
        for (int x = 0; x < SEED_GRID; x++)
            for (int size = 1; size <= 4; size *= 2)
                consider(scores,
                         round_form(1, (x + 0.5) * across, (y + 0.5) * down, 0, 0,
                                    size * fmin(across, down) / 2),
                         &seed);
    climb(scores, seed.form, best);
}

static void fit_capsule(const scorer *scores, hb_ibox box, candidate *best)
{
    fit_circle(scores, box, best);
    best->form.points[1] = best->form.points[0];
    best->form.count *= 2;
    climb(scores, best->form, best);
    climb(scores, round_in_box(2, box), best);
    climb(scores, round_by_moments(scores->gains, 2), best);
}

// The hull of the furthest corners of the pixels that gain, in sixteen directions.
static art_convex outline(const art_gains *gains)
{
    static const hb_ivec quarter[] = {{1, 0}, {2, 1}, {1, 1}, {1, 2}};
    art_convex form = {.count = HB_MAX_VERTICES};
    for (int i = 0; i < HB_MAX_VERTICES; i++) {
        hb_ivec way = quarter[i % 4];
        for (int turn = 0; turn < i / 4; turn++)
            way = (hb_ivec){-way.y, way.x};
        int64_t furthest = INT64_MIN;
        for (int32_t y = 0; y < gains->height; y++) {
            const int32_t *row = art_gains_row(gains, y), inward = way.x > 0 ? -1 : 1;
            int32_t x = way.x > 0 ? gains->width - 1 : 0;
            while (x >= 0 && x < gains->width && row[x] <= 0)
                x += inward;
            const hb_ivec corner = {(x + (way.x > 0)) * HB_GRID, (y + (way.y > 0)) * HB_GRID};
            if (x >= 0 && x < gains->width && hb_dot(corner, way) > furthest) {
                furthest = hb_dot(corner, way);
                form.points[i] = corner;
            }
        }
    }
    form.count = hb_convex_hull(form.points, form.count);
    return form;
}

// Drops the vertex that is missed least, down to the most allowed, and further while that loses
// nothing. The gain is INT64_MIN if the form cannot be brought down that far.
static candidate simplify(const scorer *scores, art_convex form)
{
    scorer loose = *scores;
    loose.most_vertices = HB_MAX_VERTICES;
    candidate now = {.gain = INT64_MIN};
    consider(&loose, form, &now);
    while (now.form.count > 3) {
        candidate fewer = {.gain = INT64_MIN};
        loose.most_vertices = now.form.count - 1;
        for (int32_t i = 0; i < now.form.count; i++) {
            form = now.form;
            form.points[i] = form.points[--form.count];
            consider(&loose, form, &fewer);
        }
        if (now.form.count <= scores->most_vertices && fewer.gain < now.gain)
            break;
        now = fewer;
    }
    return now;
}

// Tries one more vertex beside each edge, and climbs from the best, even if it starts out worse.
static bool add_vertex(const scorer *scores, candidate *best)
{
    const candidate from = *best;
    candidate grown = {.gain = INT64_MIN};
    for (int32_t i = 0; i < from.form.count; i++) {
        const hb_ivec a = from.form.points[i], b = from.form.points[(i + 1) % from.form.count];
        const hb_ivec out = {(b.y > a.y) - (b.y < a.y), (a.x > b.x) - (a.x < b.x)};
        for (int32_t part = 1; part < 4; part++) {
            const hb_ivec along = {(a.x + (b.x - a.x) * part / 4) & -POLYGON_STEP,
                                   (a.y + (b.y - a.y) * part / 4) & -POLYGON_STEP};
            for (int32_t step = scores->first_step; step >= POLYGON_STEP; step /= 2) {
                art_convex form = from.form;
                form.points[form.count++] =
                    hb_ivec_add(along, (hb_ivec){out.x * step, out.y * step});
                consider(scores, form, &grown);
            }
        }
    }
    climb(scores, grown.form, best);
    return best->gain > from.gain;
}

// An octagon in the best capsule. Held inside the pixels, a polygon cannot climb far from its
// start.
static art_convex within_capsule(const scorer *scores, hb_ibox box)
{
    candidate round = {.gain = INT64_MIN};
    fit_capsule(scores, box, &round);
    art_convex form = {.count = round.form.count ? (int32_t)HB_COUNT_OF(compass) : 0};
    for (int32_t i = 0; i < form.count; i++) {
        const hb_ivec way = compass[i], *ends = round.form.points;
        const hb_ivec end = ends[hb_dot(ends[1], way) > hb_dot(ends[0], way)];
        const int32_t length = way.x && way.y ? round.form.radius * 7 / 10 : round.form.radius;
        form.points[i] = (hb_ivec){(end.x + way.x * length) & -POLYGON_STEP,
                                   (end.y + way.y * length) & -POLYGON_STEP};
    }
    return form;
}

static void fit_polygon(const scorer *scores, hb_ibox box, candidate *best)
{
    const int most = scores->most_vertices;
    art_convex starts[3] = {[1] = outline(scores->gains)};
    if (scores->gains->inside)
        starts[2] = within_capsule(scores, box);
    starts[0] = art_convex_box(
        (hb_ibox){box.x0 * HB_GRID, box.y0 * HB_GRID, box.x1 * HB_GRID, box.y1 * HB_GRID});
    for (size_t i = 0; i < HB_COUNT_OF(starts); i++) {
        candidate now = {.gain = INT64_MIN};
        climb(scores, simplify(scores, starts[i]).form, &now);
        for (int tries = 0; tries < most && now.form.count && now.form.count < most; tries++)
            if (!add_vertex(scores, &now))
                break;
        if (now.gain > best->gain)
            *best = simplify(scores, now.form);
    }
}

static candidate fit_form(const scorer *scores, hb_fit_type type, hb_ibox box)
{
    candidate best = {.gain = INT64_MIN};
    (type == HB_FIT_CIRCLE    ? fit_circle
     : type == HB_FIT_CAPSULE ? fit_capsule
                              : fit_polygon)(scores, box, &best);
    return best;
}

// A lopsided hitbox on a symmetric ship plays unfairly, so it must cover a good deal more to win.
static candidate prefer_symmetry(scorer scores, hb_fit_type type, art_scored_box box)
{
    const candidate lopsided = fit_form(&scores, type, box.box);
    int64_t least = lopsided.gain - lopsided.gain / SYMMETRY_SHARE;
    if (type == HB_FIT_POLYGON && scores.most_vertices >= 4)
        least = hb_max64(least, box.gain);
    for (scores.keep = MIRROR_X; scores.keep <= MIRROR_Y; scores.keep++) {
        if (!is_symmetric(scores.gains, scores.keep))
            continue;
        const candidate even = fit_form(&scores, type, box.box);
        if (even.gain >= least)
            return even;
    }
    return lopsided;
}

art_convex art_best_convex(const art_gains *gains, hb_fit_type type, int most_vertices,
                           art_scored_box box)
{
    scorer scores = {gains, gains->workspace, HB_GRID, most_vertices, NO_MIRROR};
    int64_t *total = scores.totals;
    for (int32_t y = 0; y < gains->height; y++, total++) {
        *total = 0;
        for (int32_t x = 0; x < gains->width; x++, total++)
            total[1] = total[0] + art_gains_row(gains, y)[x];
    }
    while (scores.first_step * 8 <= hb_max(gains->width, gains->height) * HB_GRID)
        scores.first_step *= 2;

    const candidate best = prefer_symmetry(scores, type, box);
    return best.gain > 0 ? best.form : (art_convex){.count = 0};
}
