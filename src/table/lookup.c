// Finding things in a table.
#include "table/table.h"

#include <string.h>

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
