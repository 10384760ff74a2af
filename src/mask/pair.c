// A pair table is the Minkowski difference of two masks: they hit at offset d when d = pa - pb for
// some set pixels pa and pb. So it is one mask, the stamp, drawn once for each pixel of the other,
// the brush. A run of the brush takes just two stamps, whatever its length: smear the stamp to the
// largest power of two that fits, and draw it at both ends of the run.
#include "mask/pair.h"

#include "base/error.h"
#include "base/integer.h"
#include "base/memory.h"

#include <string.h>

// What hb_pair_destroy needs. It lies just before the table.
typedef struct pair_owner {
    hb_allocator allocator;
    _Alignas(uint64_t) size_t bytes;
} pair_owner;

static uint64_t offsets_in(hb_pair table)
{
    return (uint64_t)table.width * table.height;
}

// Every offset at which the tight boxes overlap.
static hb_pair tight_offsets(const hb_mask *a, const hb_mask *b)
{
    return (hb_pair){a->left - (b->left + b->columns - 1), a->top - (b->top + b->rows - 1),
                     (uint32_t)(a->columns + b->columns - 1), (uint32_t)(a->rows + b->rows - 1)};
}

// A table that spans the whole pictures keeps the look-up's range check predictable for a game that
// has already tested their boxes. That is worth some clear bits, but not many.
static hb_pair table_offsets(const hb_mask *a, const hb_mask *b)
{
    if (!a->area || !b->area)
        return (hb_pair){0};
    const hb_pair tight = tight_offsets(a, b);
    const hb_pair whole = {1 - b->width, 1 - b->height, (uint32_t)(a->width + b->width - 1),
                           (uint32_t)(a->height + b->height - 1)};
    const bool cheap = offsets_in(whole) <= 2 * offsets_in(tight) + 8192;
    return cheap && offsets_in(whole) <= HB_MAX_PAIR_OFFSETS ? whole : tight;
}

// A spare word, and in the table a spare row, take the zeros that shifting carries past the end.
static size_t bytes_for_rows(uint32_t width, uint32_t rows)
{
    return (size_t)(((uint64_t)width * rows + 63) / 64 + 1) * sizeof(uint64_t);
}

hb_pair_plan hb_pair_plan_for(const hb_mask *a, const hb_mask *b)
{
    const hb_pair header = table_offsets(a, b);
    const int64_t rows_with_a = (int64_t)a->runs * b->rows;
    const int64_t rows_with_b = (int64_t)b->runs * a->rows;
    const bool brush_is_a = rows_with_a < rows_with_b;
    return (hb_pair_plan){
        .header = header,
        .brush_is_a = brush_is_a,
        .table_bytes = sizeof header + bytes_for_rows(header.width, header.height + 1),
        .scratch_bytes = bytes_for_rows(header.width, (uint32_t)(brush_is_a ? b->rows : a->rows)),
        .work = (uint64_t)hb_min64(rows_with_a, rows_with_b) * header.width / 64};
}

static void stamp_at(const hb_pair_builder *work, int32_t x, int32_t y)
{
    const int32_t bit = work->first_bit + y * work->width + x, shift = bit % 64;
    uint64_t *restrict to = work->table + bit / 64;
    const uint64_t *restrict from = work->stamp.words;
    const size_t count = work->stamp.row_words;
    to[0] |= from[0] << shift;
    for (size_t i = 1; i < count; i++)
        to[i] |= from[i] << shift | from[i - 1] >> 1 >> (63 - shift);
}

// Mask b enters the difference negated, which turns it by half a turn.
static hb_run run_in_difference(const hb_mask *mask, bool negated, hb_run run)
{
    return negated ? (hb_run){mask->columns - run.end, mask->columns - run.start} : run;
}

static int32_t row_in_difference(const hb_mask *mask, bool negated, int32_t y)
{
    return negated ? mask->rows - 1 - y : y;
}

// Draws the builder's latest run, if it belongs to this pass. Returns the words written.
static int64_t stamp_run(hb_pair_builder *work)
{
    enum { RUN_WORK = 8 };
    const hb_run run = run_in_difference(work->brush, work->brush_is_b, work->run);
    const int32_t row = row_in_difference(work->brush, work->brush_is_b, work->y);
    const int32_t spare = run.end - run.start - work->length;
    work->longer |= spare >= work->length;
    if (spare < 0 || spare >= work->length)
        return RUN_WORK;
    stamp_at(work, run.start, row);
    if (spare)
        stamp_at(work, run.start + spare, row);
    return RUN_WORK + (spare ? 2 : 1) * (int64_t)work->stamp.row_words;
}

bool hb_pair_builder_advance(hb_pair_builder *builder, int64_t *credit)
{
    const hb_mask *brush = builder->brush;
    while (builder->width && (builder->y < brush->rows || builder->longer)) {
        if (*credit <= 0)
            return false;
        if (builder->y == brush->rows) {
            hb_bitmap_smear_right(&builder->stamp, builder->length);
            *credit -= 2 * (int64_t)builder->stamp.row_words;
            builder->length *= 2;
            builder->longer = false;
            builder->y = 0;
        } else if (hb_mask_next_run(brush, builder->y, brush->columns, &builder->run)) {
            *credit -= stamp_run(builder);
        } else {
            builder->y++;
            builder->run = (hb_run){0, 0};
        }
    }
    return true;
}

void hb_pair_builder_begin(hb_pair_builder *builder, const hb_pair_plan *plan, const hb_mask *a,
                           const hb_mask *b, hb_pair *table, uint64_t *scratch)
{
    const bool negate_stamp = plan->brush_is_a;
    const hb_mask *source = plan->brush_is_a ? b : a;
    const hb_pair tight = tight_offsets(a, b);
    const int32_t width = (int32_t)plan->header.width;
    memset(table, 0, plan->table_bytes);
    memset(scratch, 0, plan->scratch_bytes);
    *table = plan->header;
    *builder = (hb_pair_builder){
        .table = (uint64_t *)(void *)(table + 1),
        .stamp = {width * source->rows, 1, plan->scratch_bytes / sizeof *scratch, scratch},
        .brush = plan->brush_is_a ? a : b,
        .brush_is_b = !plan->brush_is_a,
        .width = width,
        .first_bit = (tight.y0 - table->y0) * width + tight.x0 - table->x0,
        .length = 1};
    for (int32_t y = 0; width && y < source->rows; y++) {
        const int32_t row = row_in_difference(source, negate_stamp, y) * width;
        for (hb_run found = {0, 0}; hb_mask_next_run(source, y, source->columns, &found);) {
            const hb_run run = run_in_difference(source, negate_stamp, found);
            hb_bitmap_fill(&builder->stamp, 0, row + run.start, row + run.end);
        }
    }
}

static hb_status check_pair_plan(const hb_pair_plan *plan, hb_error *error)
{
    const uint64_t most_work = (UINT64_C(1) << 37) / 64;
    if (offsets_in(plan->header) > HB_MAX_PAIR_OFFSETS)
        return hb_fail(error, HB_ERR_LIMIT,
                       "the pair table would have %lux%lu offsets; the limit is %d in all. Use "
                       "hb_mask_overlap",
                       (unsigned long)plan->header.width, (unsigned long)plan->header.height,
                       HB_MAX_PAIR_OFFSETS);
    if (plan->work > most_work)
        return hb_fail(error, HB_ERR_LIMIT,
                       "both masks are too large and too speckled for a pair table. Use "
                       "hb_mask_overlap");
    return HB_OK;
}

hb_status hb_pair_create(const hb_mask *a, const hb_mask *b, hb_pair **out, hb_error *error)
{
    if (out)
        *out = NULL;
    if (!a || !b || !out)
        return hb_fail(error, HB_ERR_ARGUMENT, "a, b and out are required");
    const hb_pair_plan plan = hb_pair_plan_for(a, b);
    const hb_status status = check_pair_plan(&plan, error);
    if (status)
        return status;

    const size_t bytes = sizeof(pair_owner) + plan.table_bytes;
    pair_owner *owner = hb_allocate(&a->allocator, 1, bytes);
    uint64_t *scratch = owner ? hb_allocate(&a->allocator, 1, plan.scratch_bytes) : NULL;
    if (!scratch) {
        hb_release(&a->allocator, owner, 1, bytes);
        return hb_fail(error, HB_ERR_MEMORY, "no memory for a pair table of %zu bytes", bytes);
    }
    *owner = (pair_owner){a->allocator, bytes};
    *out = (hb_pair *)(void *)(owner + 1);
    hb_pair_builder builder;
    hb_pair_builder_begin(&builder, &plan, a, b, *out, scratch);
    hb_pair_builder_advance(&builder, &(int64_t){INT64_MAX});
    hb_release(&a->allocator, scratch, 1, plan.scratch_bytes);
    return HB_OK;
}

void hb_pair_destroy(hb_pair *pair)
{
    if (!pair)
        return;
    pair_owner *owner = (pair_owner *)(void *)pair - 1;
    const pair_owner copy = *owner;
    hb_release(&copy.allocator, owner, 1, copy.bytes);
}

// The brackets keep the header's macro from expanding.
bool(hb_pair_overlap)(const hb_pair *pair, int dx, int dy)
{
    return hb_pair_overlap_inline(pair, dx, dy);
}
