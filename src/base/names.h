// Checking names, and finding one among many.
#ifndef HB_BASE_NAMES_H
#define HB_BASE_NAMES_H

#include <hitbox/data.h>

// An entry in a sorted index of names.
typedef struct hb_name_entry {
    const char *name;
    int number;
} hb_name_entry;

// Refuses text that is not UTF-8 or is over `limit` bytes. Messages call it the `what`'s `field`.
hb_status hb_check_text(const char *text, size_t limit, const char *what, const char *field,
                        hb_error *error);

// Refuses a name that is NULL, empty, too long or not UTF-8. `what` is such as "kind" or "role".
hb_status hb_check_name(const char *name, const char *what, hb_error *error);

// Sorts an index by name, then by number. Returns a name that occurs twice, or NULL.
const char *hb_sort_names(hb_name_entry *index, size_t count);

// The lowest number that a sorted index gives a name, which may be NULL. -1 if it is not there.
int hb_find_name(const hb_name_entry *index, size_t count, const char *name);

#endif
