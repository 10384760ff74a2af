// Names such as walk_01, which make the frames of one kind, in a folder or in an atlas.
#ifndef ART_IMPORT_NUMBERED_H
#define ART_IMPORT_NUMBERED_H

#include <stddef.h>

typedef struct art_numbered {
    const char *name; // With no extension.
    int index;        // The caller's. It breaks ties.

    size_t stem_length; // Of `name`, less its number and what sets that off.
    const char *digits; // With no leading zero. NULL when there is no number.
    size_t digit_count;
    int run; // On the first item of a group, how many it has. Zero on the others.
} art_numbered;

art_numbered art_split_number(const char *name, int index);

// Sorts by stem and then by number, and marks the groups. An item stays alone unless others share
// its stem and all of them have numbers: ship, ship1 and ship2 are three things.
void art_group_numbered(art_numbered *items, int count);

// The name of a group's clip: the end of its kind's name.
const char *art_clip_name(const char *kind);

#endif
