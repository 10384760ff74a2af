#include "base/sort.h"

#include "base/integer.h"

#include <string.h>

enum { FEW_KEYS = 48, MANY_KEYS = 4096, NARROW_DIGIT = 7, WIDE_DIGIT = 10, MOST_SHARING = 2 };

static void insertion_sort_keys(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift, int bits)
{
    size_t starts[1 << WIDE_DIGIT];
    const size_t digits = (size_t)1 << bits;
    memset(starts, 0, digits * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[from[i] >> shift & (digits - 1)]++;
    for (size_t digit = 0, total = 0; digit < digits; digit++) {
        const size_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & (digits - 1)]++] = from[i];
}

// Least digit first, passing over the bits that all keys share. Returns the array that is sorted.
static uint64_t *radix_sort_keys(uint64_t *keys, uint64_t *spare, size_t count)
{
    const int bits = count < MANY_KEYS ? NARROW_DIGIT : WIDE_DIGIT;
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= keys[i] ^ keys[0];
    while (varying) {
        const int shift = hb_lowest_bit(varying);
        varying &= ~(((UINT64_C(1) << bits) - 1) << shift);
        sort_by_digit(keys, spare, count, shift, bits);
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static size_t drop_repeats(const uint64_t *sorted, uint64_t *keys, size_t count)
{
    size_t kept = 0;
    uint64_t last = count ? ~sorted[0] : 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = keys[kept] = sorted[i];
        kept += key != last;
        last = key;
    }
    return kept;
}

size_t hb_sort_unique(uint64_t *keys, uint64_t *spare, size_t count)
{
    if (count > FEW_KEYS)
        return drop_repeats(radix_sort_keys(keys, spare, count), keys, count);
    insertion_sort_keys(keys, count);
    return drop_repeats(keys, keys, count);
}

size_t hb_sort_spread(uint64_t *keys, uint64_t *spare, size_t count, uint64_t limit,
                      uint32_t *counts, size_t count_room)
{
    if (count <= FEW_KEYS || count > UINT32_MAX || count_room < 2)
        return hb_sort_unique(keys, spare, count);
    const int shift = hb_highest_bit(limit / count_room | 1) + 1;
    const size_t buckets = (size_t)(limit >> shift) + 1;
    memset(counts, 0, buckets * sizeof *counts);
    uint64_t sharing = 0; // Pairs of keys in one bucket: the most that insertion can have to move.
    for (size_t i = 0; i < count; i++)
        sharing += counts[keys[i] >> shift]++;
    if (sharing > MOST_SHARING * (uint64_t)count)
        return hb_sort_unique(keys, spare, count);
    for (uint32_t bucket = 0, total = 0; bucket < buckets; bucket++)
        counts[bucket] = total += counts[bucket];
    for (size_t i = 0; i < count; i++)
        spare[--counts[keys[i] >> shift]] = keys[i];
    // One pass of exchanges has no branch to mispredict, and leaves insertion few keys to move.
    uint64_t carried = spare[0];
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = spare[i];
        spare[i - 1] = key < carried ? key : carried;
        carried = key < carried ? carried : key;
    }
    spare[count - 1] = carried;
    insertion_sort_keys(spare, count);
    return drop_repeats(spare, keys, count);
}

static void swap_items(unsigned char *a, unsigned char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

void hb_heapsort(void *items, size_t count, size_t size,
                 bool (*precedes)(const void *a, const void *b))
{
    unsigned char *heap = items;
    for (size_t start = count / 2; count > 1;) {
        if (start)
            start--;
        else
            swap_items(heap, heap + --count * size, size);
        for (size_t parent = start, child; (child = 2 * parent + 1) < count; parent = child) {
            child += child + 1 < count && precedes(heap + child * size, heap + (child + 1) * size);
            if (!precedes(heap + parent * size, heap + child * size))
                break;
            swap_items(heap + parent * size, heap + child * size, size);
        }
    }
}
