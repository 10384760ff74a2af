// Tags and slices, which an Aseprite file and its JSON export both hold, and plain clips.
#ifndef ART_IMPORT_TIMELINE_H
#define ART_IMPORT_TIMELINE_H

#include "import/reader.h"

// The clip of an animation whose file names none.
#define ART_DEFAULT_CLIP "default"

// Numbered as in an Aseprite file.
typedef enum art_direction {
    ART_FORWARD,
    ART_REVERSE,
    ART_PING_PONG,
    ART_PING_PONG_REVERSE,
    ART_DIRECTION_COUNT
} art_direction;

typedef struct art_tag {
    const char *name;
    int from, to; // Both are played.
    art_direction direction;
    int passes; // Zero: it loops. Each leg of a ping-pong is a pass.
    hb_data data;
} art_tag;

typedef struct art_slice_key {
    int64_t frame;
    int32_t x, y, width, height, pivot_x, pivot_y;
    int32_t has_pivot;
} art_slice_key;

typedef struct art_slice {
    const char *name;
    art_slice_key *keys;
    int key_count;
    hb_data data;
} art_slice;

// Tags and slices count the frames of the sprite as it was drawn. An export may skip those, repeat
// them or cut them up, so this says which one a frame of the kind shows.
typedef struct art_drawn_frame {
    int number;
    const char *tag;   // The very `name` of the tag that it was exported for, or NULL.
    hb_pixel_box cell; // The part of the canvas that it shows. All zero for the whole.
    int frame;         // In the kind.
} art_drawn_frame;

typedef struct art_timeline {
    art_tag *tags;
    art_slice *slices;
    int tag_count, slice_count;
    art_drawn_frame *drawn; // One for each frame of the kind. NULL if they are as drawn.
    bool is_partial;        // Tags are expected to lack frames, so that gets no warning.
} art_timeline;

// Gives a kind that has all of its frames its clips, boxes, points and origins. Without tags, an
// animation gets the default clip. Sorts `drawn`, and each slice's keys.
hb_status art_apply_timeline(const art_source *source, art_timeline timeline, art_sprite *sprite,
                             art_kind *kind, hb_error *error);

// Adds a clip of all of a kind's frames, played `passes` times, or looping if that is zero.
hb_status art_add_whole_clip(art_sprite *sprite, art_kind *kind, const char *name, int passes,
                             hb_error *error);

// Gives the duration that --ms asks for to the frames that have none.
void art_time_frames(art_kind *kind, const art_options *options);

#endif
