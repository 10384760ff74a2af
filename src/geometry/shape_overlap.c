// hb_overlap. Two boxes or two circles cost less to test than to make forms of, so they are read
// straight from the shapes. Whether they hit is a coin toss, and nothing branches on it.
#include "base/compiler.h"
#include "base/real.h"
#include "geometry/form.h"

#if defined(__SSE2__)
// In these vectors, x and y of a come before those of b.
static inline bool box_shapes_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b,
                                      hb_vec2 at_b)
{
    const __m128 at = hb_join_points(at_a, at_b), one = hb_join_points(a->points[0], b->points[0]);
    const __m128 two = hb_join_points(a->points[1], b->points[1]);
    const __m128 valid = _mm_and_ps(
        _mm_and_ps(hb_four_within(one, HB_MAX_EXTENT), hb_four_within(two, HB_MAX_EXTENT)),
        hb_four_within(at, HB_MAX_POSITION));
    const __m128i origins = hb_snap_four(at);
    const __m128i low = _mm_add_epi32(origins, hb_snap_four(_mm_min_ps(one, two)));
    const __m128i high = _mm_add_epi32(origins, hb_snap_four(_mm_max_ps(one, two)));
    const __m128i meets = _mm_and_si128(_mm_cmpgt_epi32(high, low),
                                        _mm_cmpgt_epi32(_mm_shuffle_epi32(high, 0x4e), low));
    return _mm_movemask_ps(_mm_and_ps(valid, _mm_castsi128_ps(meets))) == 15;
}

HB_NO_INLINE static bool circles_on_grid_overlap(const hb_shape *a, const hb_shape *b, __m128 at)
{
    const __m128 centres = hb_join_points(a->points[0], b->points[0]);
    const __m128 radii = _mm_shuffle_ps(_mm_load_ss(&a->radius), _mm_load_ss(&b->radius), 0);
    const __m128i lengths = _mm_cvttps_epi32(_mm_mul_ps(radii, _mm_set1_ps(HB_GRID)));
    const __m128 valid = _mm_and_ps(
        _mm_and_ps(hb_four_within(at, HB_MAX_POSITION), hb_four_within(centres, HB_MAX_EXTENT)),
        _mm_and_ps(_mm_cmple_ps(radii, _mm_set1_ps(HB_MAX_EXTENT)),
                   _mm_cmpge_ps(radii, _mm_set1_ps(1.0F / HB_GRID))));
    const __m128i places = _mm_add_epi32(hb_snap_four(at), hb_snap_four(centres));
    // Doubles square these exactly, wherever the circles are near enough for it to matter.
    const __m128d gap = _mm_cvtepi32_pd(_mm_sub_epi32(places, _mm_shuffle_epi32(places, 0x4e)));
    const __m128d reach = _mm_cvtepi32_pd(_mm_add_epi32(lengths, _mm_shuffle_epi32(lengths, 0x4e)));
    const __m128d squares = _mm_mul_pd(gap, gap);
    const __m128d meets = _mm_cmplt_pd(_mm_add_pd(squares, _mm_shuffle_pd(squares, squares, 1)),
                                       _mm_mul_pd(reach, reach));
    return _mm_movemask_ps(_mm_and_ps(valid, _mm_castpd_ps(meets))) == 15;
}

// From 1/16 px to half of HB_MAX_EXTENT.
static inline bool is_usual_radius(float radius)
{
    const uint32_t least = hb_bits_of_real(0.0625F);
    return hb_bits_of_real(radius) - least <= hb_bits_of_real(HB_MAX_EXTENT / 2.0F) - least;
}

// Floats decide nearly every case. Within HB_MAX_EXTENT of zero their sums err by under 1/256 px,
// and the grid moves each centre and radius by under 2/256, so the gap is good to 1/32 px. Squared,
// the distance and the reach then differ by under the reach times 1/8, or the grid is asked.
//
// The float units are the busy ones, so sizes are compared by their bits, with NaN above all.
static inline bool circle_shapes_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b,
                                         hb_vec2 at_b)
{
    const __m128 at = hb_join_points(at_a, at_b),
                 centres = hb_join_points(a->points[0], b->points[0]);
    const __m128 sizes = _mm_add_ps(hb_sizes_of_four(at), hb_sizes_of_four(centres));
    const __m128i too_far = _mm_cmpgt_epi32(
        _mm_castps_si128(sizes), _mm_set1_epi32((int32_t)hb_bits_of_real(HB_MAX_EXTENT)));
    const __m128 places = _mm_add_ps(at, centres);
    const __m128 gap = _mm_sub_ps(places, _mm_movehl_ps(places, places)),
                 squares = _mm_mul_ps(gap, gap);
    const float reach = a->radius + b->radius;
    const uint32_t spare = hb_bits_of_real(
        reach * reach - _mm_cvtss_f32(_mm_add_ss(squares, _mm_shuffle_ps(squares, squares, 1))));
    const uint32_t eighth_of_reach = hb_bits_of_real(reach) - (3U << 23);
    if (HB_LIKELY(!_mm_movemask_epi8(too_far) && is_usual_radius(a->radius) &&
                  is_usual_radius(b->radius) && (spare & INT32_MAX) > eighth_of_reach))
        return !(spare >> 31);
    return circles_on_grid_overlap(a, b, at);
}
#else
// Each array has a's, and then b's.
static inline bool box_shapes_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b,
                                      hb_vec2 at_b)
{
    hb_ivec at[2], one[2], two[2];
    if (!hb_snap_two(at_a, at_b, HB_MAX_POSITION, at) ||
        !hb_snap_two(a->points[0], b->points[0], HB_MAX_EXTENT, one) ||
        !hb_snap_two(a->points[1], b->points[1], HB_MAX_EXTENT, two))
        return false;
    hb_ibox boxes[2];
    for (int i = 0; i < 2; i++)
        boxes[i] = hb_ibox_move((hb_ibox){hb_min(one[i].x, two[i].x), hb_min(one[i].y, two[i].y),
                                          hb_max(one[i].x, two[i].x), hb_max(one[i].y, two[i].y)},
                                at[i]);
    const hb_ibox shared = hb_ibox_shared(boxes[0], boxes[1]);
    return (shared.x0 < shared.x1) & (shared.y0 < shared.y1);
}

static inline bool circle_shapes_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b,
                                         hb_vec2 at_b)
{
    hb_ivec at[2], centres[2], radii[2];
    if (!hb_snap_two(at_a, at_b, HB_MAX_POSITION, at) ||
        !hb_snap_two(a->points[0], b->points[0], HB_MAX_EXTENT, centres) ||
        !hb_snap_two((hb_vec2){a->radius, 0}, (hb_vec2){b->radius, 0}, HB_MAX_EXTENT, radii))
        return false;
    const hb_ivec gap = hb_ivec_sub(hb_ivec_add(at[0], centres[0]), hb_ivec_add(at[1], centres[1]));
    const int64_t reach = radii[0].x + radii[1].x;
    return (hb_min(radii[0].x, radii[1].x) > 0) & (hb_dot(gap, gap) < reach * reach);
}
#endif

HB_NO_INLINE static bool any_shapes_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b,
                                            hb_vec2 at_b)
{
    hb_form form_a, form_b;
    hb_ivec at[2];
    return hb_snap_two(at_a, at_b, HB_MAX_POSITION, at) && hb_form_from_shape(a, &form_a) &&
           hb_form_from_shape(b, &form_b) && hb_forms_overlap(&form_a, at[0], &form_b, at[1]);
}

bool hb_overlap(const hb_shape *a, hb_vec2 at_a, const hb_shape *b, hb_vec2 at_b)
{
    if (!a || !b)
        return false;
    if (a->type == HB_SHAPE_CIRCLE && b->type == HB_SHAPE_CIRCLE)
        return circle_shapes_overlap(a, at_a, b, at_b);
    if (a->type == HB_SHAPE_BOX && b->type == HB_SHAPE_BOX)
        return box_shapes_overlap(a, at_a, b, at_b);
    return any_shapes_overlap(a, at_a, b, at_b);
}
