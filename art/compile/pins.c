#include "compile/pins.h"

#include "base/integer.h"
#include "files/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct hashes {
    uint64_t outline, colours;
} hashes;

static uint64_t hash_run(uint64_t hash, int x, int y, int length)
{
    return hb_hash_step(hb_hash_step(hash, (uint64_t)(uint32_t)x << 32 | (uint32_t)y),
                        (uint64_t)length);
}

static hashes hash_image(const art_image *image, int left, int top)
{
    hashes hash = {0};
    for (int y = 0; y < image->height; y++) {
        const uint8_t *pixel = art_pixel(image, 0, y);
        for (int x = 0; x < image->width; x++, pixel += 4) {
            const int start = x;
            for (; x < image->width && pixel[3]; x++, pixel += 4)
                hash.colours =
                    hb_hash_step(hash.colours, (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 |
                                                   (uint32_t)pixel[2] << 8 | pixel[3]);
            if (x > start)
                hash.outline = hash_run(hash.outline, left + start, top + y, x - start);
            if (x == image->width)
                break;
        }
    }
    return hash;
}

static uint64_t hash_shape(uint64_t hash, const hb_shape *shape)
{
    for (int i = 0; i < shape->count; i++)
        hash = hash_run(hash, hb_floor(shape->points[i].x * HB_GRID),
                        hb_floor(shape->points[i].y * HB_GRID), hb_floor(shape->radius * HB_GRID));
    const hb_pixel_box box = hb_mask_bounds(shape->mask);
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            if (hb_mask_get(shape->mask, x, y))
                hash = hash_run(hash, x, y, 1);
    return hash;
}

size_t art_stem_length(const char *name)
{
    const bool is_file =
        art_has_extension(name, ".png .gif .bmp .jpg .jpeg .tga .webp .ase .aseprite");
    return is_file ? (size_t)(art_extension(name) - name) : strlen(name);
}

uint16_t art_fingerprint_name(const char *name)
{
    const size_t length = name ? art_stem_length(name) : 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hb_hash_step(hash, (unsigned char)name[i]);
    return length ? (uint16_t)(1 + (hash >> 32) % UINT16_MAX) : 0;
}

hb_status art_fingerprint_kind(art_arena *arena, const art_kind *kind, art_fingerprint **out,
                               hb_error *error)
{
    if (!(*out = art_allocate(arena, (size_t)kind->frame_count, sizeof **out)))
        return art_no_memory(error);
    for (int i = 0; i < kind->frame_count; i++) {
        const art_frame *frame = &kind->frames[i];
        hashes hash = hash_image(&frame->image, frame->trim_x - hb_floor(frame->origin.x),
                                 frame->trim_y - hb_floor(frame->origin.y));
        // With no picture, a frame is known by its shapes.
        for (int part = 0; !frame->image.rgba && part < frame->part_count; part++)
            hash.outline = hash_shape(hash.outline, &frame->parts[part].shape);
        (*out)[i] =
            (art_fingerprint){(uint32_t)(hash.outline >> 36), (uint16_t)(hash.colours >> 48),
                              art_fingerprint_name(frame->label.name)};
    }
    return HB_OK;
}

// The bits of a packed fingerprint that must agree, in each round of pairing.
#define OUTLINE_BITS UINT64_C(0xffffffff00000000)
#define COLOUR_BITS UINT64_C(0xffff0000)
#define NAME_BITS UINT64_C(0xffff)

static uint64_t packed(art_fingerprint print)
{
    return (uint64_t)print.outline << 32 | (uint64_t)print.colours << 16 | print.name;
}

// A pin or a frame that has no partner yet.
typedef struct candidate {
    uint64_t key;
    bool is_frame;
    int number;
} candidate;

typedef struct aligner {
    art_alignment *result;
    int pin_count, frame_count;
    candidate *candidates;
} aligner;

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->is_frame != b->is_frame ? a->is_frame - b->is_frame : a->number - b->number;
}

static void pair(const aligner *job, int pin, int frame)
{
    job->result->frame_of_pin[pin] = frame;
    job->result->pin_of_frame[frame] = pin;
}

// Pairs those whose `bits` agree. Where several agree, they pair in order, if that is allowed.
static void pair_alike(const aligner *job, uint64_t bits, bool only_unique)
{
    const art_alignment *result = job->result;
    size_t count = 0;
    for (int i = 0; i < job->pin_count; i++)
        if (result->frame_of_pin[i] < 0)
            job->candidates[count++] =
                (candidate){packed(result->pins->pictures[i]) & bits, false, i};
    for (int i = 0; i < job->frame_count; i++)
        if (result->pin_of_frame[i] < 0)
            job->candidates[count++] = (candidate){packed(result->pictures[i]) & bits, true, i};
    qsort(job->candidates, count, sizeof *job->candidates, compare_candidates);

    const candidate *const last = job->candidates + count;
    for (const candidate *pins = job->candidates, *end = pins; pins < last; pins = end) {
        const candidate *frames = pins;
        for (; end < last && end->key == pins->key; end++)
            frames += !end->is_frame;
        const bool has_no_name = bits == NAME_BITS && !pins->key;
        if (has_no_name || (only_unique && end - pins != 2))
            continue;
        for (ptrdiff_t i = 0; pins + i < frames && frames + i < end; i++)
            pair(job, pins[i].number, frames[i].number);
    }
}

// Pairs those that lie just after a pair, or just before one, if their `bits` agree. The two ends
// of the kind count as pairs.
static void pair_neighbours(const aligner *job, uint64_t bits)
{
    const art_alignment *result = job->result;
    for (int step = 1; step >= -1; step -= 2) {
        int frame = step > 0 ? 0 : job->frame_count - 1;
        for (int pin = step > 0 ? 0 : job->pin_count - 1; pin >= 0 && pin < job->pin_count;
             pin += step) {
            if (result->frame_of_pin[pin] < 0 && frame >= 0 && frame < job->frame_count &&
                result->pin_of_frame[frame] < 0 &&
                !((packed(result->pins->pictures[pin]) ^ packed(result->pictures[frame])) & bits))
                pair(job, pin, frame);
            frame = result->frame_of_pin[pin] < 0 ? -1 : result->frame_of_pin[pin] + step;
        }
    }
}

static int *unpaired(art_arena *arena, int count)
{
    int *partners = art_allocate(arena, (size_t)count, sizeof *partners);
    for (int i = 0; partners && i < count; i++)
        partners[i] = -1;
    return partners;
}

hb_status art_align_pins(art_arena *arena, const art_pins *pins, const art_fingerprint *pictures,
                         int frame_count, art_alignment *out, hb_error *error)
{
    *out = (art_alignment){pins, pictures, unpaired(arena, pins->picture_count),
                           unpaired(arena, frame_count)};
    const aligner job = {
        out, pins->picture_count, frame_count,
        malloc(((size_t)pins->picture_count + (size_t)frame_count + 1) * sizeof(candidate))};
    const bool has_memory = out->frame_of_pin && out->pin_of_frame && job.candidates;
    // A picture may repeat, as a held pose does. Those that do not are paired first, and their
    // neighbours then show which copy is which.
    static const uint64_t rounds[] = {OUTLINE_BITS | COLOUR_BITS | NAME_BITS,
                                      OUTLINE_BITS | COLOUR_BITS, OUTLINE_BITS, NAME_BITS};
    for (size_t i = 0; has_memory && i < HB_COUNT_OF(rounds); i++) {
        pair_alike(&job, rounds[i], true);
        if (rounds[i] != NAME_BITS)
            pair_neighbours(&job, rounds[i]);
        // Copies that are left over have moved, as in a repacked atlas.
        if (rounds[i] == (OUTLINE_BITS | COLOUR_BITS))
            pair_alike(&job, rounds[i], false);
    }
    if (has_memory)
        pair_neighbours(&job, 0);
    free(job.candidates);
    return has_memory ? HB_OK : art_no_memory(error);
}

bool art_picture_changed(const art_alignment *alignment, int frame)
{
    const int pin = alignment->pins ? alignment->pin_of_frame[frame] : -1;
    return pin >= 0 &&
           (packed(alignment->pins->pictures[pin]) ^ packed(alignment->pictures[frame])) &
               ~NAME_BITS;
}

bool art_pins_fit(const art_alignment *alignment)
{
    int found = 0;
    for (int i = 0; i < alignment->pins->picture_count; i++)
        found += alignment->frame_of_pin[i] >= 0 &&
                 !art_picture_changed(alignment, alignment->frame_of_pin[i]);
    return found > alignment->pins->picture_count / 2;
}
