// Finding things in a table.
#include "table/table.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const hb_name_entry *)a)->name, ((const hb_name_entry *)b)->name);
}

const char *hb_sort_names(hb_name_entry *index, size_t count)
{
    qsort(index, count, sizeof *index, compare_names);
    for (size_t i = 1; i < count; i++)
        if (compare_names(&index[i - 1], &index[i]) == 0)
            return index[i].name;
    return NULL;
}

int hb_find_name(const hb_name_entry *index, size_t count, const char *name)
{
    const hb_name_entry key = {name, -1};
    const hb_name_entry *found =
        name ? bsearch(&key, index, count, sizeof *index, compare_names) : NULL;
    return found ? found->number : -1;
}

int hb_table_kind_count(const hb_table *table)
{
    return table ? (int)table->counts.kinds : 0;
}

int hb_table_role_count(const hb_table *table)
{
    return table ? table->role_count : 0;
}

const hb_kind *hb_table_kind(const hb_table *table, int kind)
{
    return kind >= 0 && kind < hb_table_kind_count(table) ? &table->kinds[kind] : NULL;
}

const char *hb_table_role(const hb_table *table, int role)
{
    return role >= 0 && role < hb_table_role_count(table) ? table->roles[role] : NULL;
}

int hb_table_find_kind(const hb_table *table, const char *name)
{
    return table ? hb_find_name(table->kind_index, table->counts.kinds, name) : -1;
}

int hb_table_find_role(const hb_table *table, const char *name)
{
    for (int role = 0; name && role < hb_table_role_count(table); role++)
        if (strcmp(table->roles[role], name) == 0)
            return role;
    return -1;
}

int hb_table_find_clip(const hb_table *table, int kind, const char *name)
{
    const hb_kind *owner = hb_table_kind(table, kind);
    if (!owner)
        return -1;
    return hb_find_name(table->clip_index + (owner->clips - table->clips),
                        (size_t)owner->clip_count, name);
}

int hb_table_clip_frame(const hb_table *table, int kind, int clip, double ms)
{
    const hb_kind *owner = hb_table_kind(table, kind);
    if (!owner || clip < 0 || clip >= owner->clip_count || !(ms <= 1e15))
        return -1;
    const hb_clip *playing = &owner->clips[clip];
    const int64_t *ends = table->clip_frame_ends + (playing->frames - table->clip_frames);
    int first = 0, last = playing->frame_count - 1;

    int64_t now = ms > 0 ? hb_ticks_of(ms) : 0;
    const int64_t lead_in = playing->loop_start ? ends[playing->loop_start - 1] : 0;
    if (playing->loops && now >= ends[last] && ends[last] > lead_in)
        now = lead_in + (now - lead_in) % (ends[last] - lead_in);

    while (first < last) {
        const int middle = first + (last - first) / 2;
        if (now < ends[middle])
            last = middle;
        else
            first = middle + 1;
    }
    return playing->frames[first];
}
