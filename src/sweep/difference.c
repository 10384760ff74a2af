// The edges of b and of a turned by half a turn, merged in order of direction.
#include "sweep/difference.h"

// The leftmost vertex, and of two the upper. With a `sign` of -1, the opposite one.
static int32_t leading_vertex(const hb_form *form, int32_t sign)
{
    int32_t best = 0;
    for (int32_t i = 1; i < form->count; i++) {
        const hb_ivec step = hb_ivec_sub(form->points[i], form->points[best]);
        if ((step.x ? step.x : step.y) * sign < 0)
            best = i;
    }
    return best;
}

void hb_difference_of(const hb_form *a, const hb_form *b, hb_difference *difference)
{
    difference->radius = a->radius + b->radius;
    if (a->count == 1) {
        difference->count = b->count;
        for (int32_t i = 0; i <= b->count; i++) {
            const int32_t j = i < b->count ? i : 0;
            difference->points[i] = hb_ivec_sub(b->points[j], a->points[0]);
            difference->b_index[i] = (uint8_t)j;
        }
        return;
    }

    int32_t i = leading_vertex(a, -1), a_left = a->count;
    int32_t j = leading_vertex(b, 1), b_left = b->count > 1 ? b->count : 0;
    for (difference->count = 0;; difference->count++) {
        difference->points[difference->count] = hb_ivec_sub(b->points[j], a->points[i]);
        difference->b_index[difference->count] = (uint8_t)j;
        if (!a_left && !b_left)
            return;
        const int32_t next_i = i + 1 < a->count ? i + 1 : 0;
        const int32_t next_j = j + 1 < b->count ? j + 1 : 0;
        const hb_ivec a_edge = hb_ivec_sub(a->points[i], a->points[next_i]);
        const hb_ivec b_edge = hb_ivec_sub(b->points[next_j], b->points[j]);
        const int64_t turn = a_left && b_left ? hb_cross(a_edge, b_edge) : a_left - b_left;
        if (turn >= 0) {
            i = next_i;
            a_left--;
        }
        if (turn <= 0) {
            j = next_j;
            b_left--;
        }
    }
}
