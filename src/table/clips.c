// Playing a table's clips.
#include "table/table.h"

static const hb_clip *find_table_clip(const hb_table *table, int kind, int clip)
{
    const hb_kind *owner = hb_table_kind(table, kind);
    return owner && clip >= 0 && clip < owner->clip_count ? &owner->clips[clip] : NULL;
}

// `now` is in clip units.
static hb_playhead playhead_at(const hb_table *table, const hb_clip *clip, int64_t now)
{
    const int64_t *ends = table->clip_frame_ends + (clip->frames - table->clip_frames);
    int first = 0, last = clip->frame_count - 1;

    const int64_t lead_in = clip->loop_start ? ends[clip->loop_start - 1] : 0;
    if (clip->loops && now >= ends[last] && ends[last] > lead_in)
        now = lead_in + (now - lead_in) % (ends[last] - lead_in);
    const bool finished = now >= ends[last];

    while (first < last) {
        const int middle = first + (last - first) / 2;
        if (now < ends[middle])
            last = middle;
        else
            first = middle + 1;
    }
    return (hb_playhead){.frame = clip->frames[first], .step = first, .finished = finished};
}

int hb_table_clip_frame(const hb_table *table, int kind, int clip, double ms)
{
    const hb_clip *playing = find_table_clip(table, kind, clip);
    if (!playing || !(ms <= 1e15))
        return -1;
    return playhead_at(table, playing, ms > 0 ? hb_clip_units(ms) : 0).frame;
}

bool hb_table_play(const hb_table *table, int kind, int clip, int tick, int ticks_per_second,
                   hb_playhead *out)
{
    const hb_clip *playing = find_table_clip(table, kind, clip);
    if (!playing || ticks_per_second < 1 || !out)
        return false;
    const int64_t doubled = (int64_t)(tick > 0 ? tick : 0) * 2000 * HB_CLIP_UNITS_PER_MS;
    *out = playhead_at(table, playing, (doubled / ticks_per_second + 1) / 2);
    return true;
}
