// Prints the kinds of the .hbx file on standard input.
#include <hitbox/hitbox.h>

#include <stdio.h>

int main(void)
{
    static char bytes[1 << 16];
    hb_table *table;
    if (hb_table_load(bytes, fread(bytes, 1, sizeof bytes, stdin), NULL, &table, NULL))
        return 1;
    for (int kind = 0; kind < hb_table_kind_count(table); kind++)
        printf("%s;", hb_table_kind(table, kind)->name);
    hb_table_destroy(table);
    return 0;
}
