// One picture of many frames, each with its hitboxes drawn over it and its roles named below.
#ifndef ART_INSPECT_DRAW_GALLERY_H
#define ART_INSPECT_DRAW_GALLERY_H

#include "inspect/draw/canvas.h"
#include "inspect/draw/still.h"

// A zeroed gallery is empty.
typedef struct art_gallery {
    int scale; // Zero: chosen for each kind.
    art_image *cards;
    int card_count;
    int64_t pixels;
    art_arena arena;
} art_gallery;

// Adds `count` frames from `first` on. They share one extent, so that motion between them shows.
hb_status art_gallery_add(art_gallery *gallery, const art_baked *kind, int first, int count,
                          hb_error *error);

// Lays the frames out in rows, and writes the picture as art_save_file does.
hb_status art_gallery_save(const art_gallery *gallery, const char *path, hb_error *error);

void art_gallery_free(art_gallery *gallery);

#endif
