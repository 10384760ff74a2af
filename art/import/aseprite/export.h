// Aseprite's JSON export, after src/app/doc_exporter.cpp in aseprite/aseprite.
//
// Its tags and slices count the frames of each sprite as drawn, whatever the export skipped or
// split, and do not say whose they are. Only the names of the regions connect the two.
#ifndef ART_IMPORT_ASEPRITE_EXPORT_H
#define ART_IMPORT_ASEPRITE_EXPORT_H

#include "import/atlas/atlas.h"
#include "import/timeline.h"

typedef struct export_cel {
    int frame;
    hb_data data;
} export_cel;

typedef struct export_layer {
    const char *name, *group; // `group` is NULL at the top.
    hb_data data;
    export_cel *cels; // Those with user data, in order of frame.
    int cel_count;
} export_layer;

// What a region shows. The exporter calls it a sample.
typedef struct export_sample {
    const char *title, *layer, *tag_name; // As its name has them. The last two may be NULL.
    int number;                           // In its name, or -1.
    int sprite, track;
    art_drawn_frame drawn;
} export_sample;

// The samples of one sprite, or of one of its layers if those were split.
typedef struct export_track {
    const char *name; // Such as "hero (arm)".
    int first;        // Sample.
} export_track;

typedef struct export_sprite {
    const char *title;
    int first, count; // Samples.
    int track_count;
    art_timeline timeline;
} export_sprite;

typedef struct ase_export {
    const art_source *source;
    art_atlas *atlas;
    art_sprite *sprite;
    hb_error *error;

    art_timeline timeline; // Of all the sprites together.
    export_layer *layers;
    int layer_count;
    bool tags_count_samples; // Older versions renumbered them when they skipped a frame.

    export_sample *samples; // One for each region.
    uint64_t *scratch;      // The same.
    export_track *tracks;
    export_sprite *sprites;
    int track_count, sprite_count;
    bool has_own_names; // Not Aseprite's "title (layer) #tag frame.aseprite".
    bool is_grid;       // Each frame was cut into cells.
} ase_export;

#define export_warn(sheet, ...)                                                                    \
    art_warn((sheet)->source->options->context, (sheet)->source->input->path, __VA_ARGS__)

// The steps, in order. Reads the tags, slices and layers.
hb_status export_read_meta(ase_export *sheet);
// Takes each region's name apart, and finds the sprites and tracks.
hb_status export_read_names(ase_export *sheet);
// Gives each sprite its tags and slices, and each sample the frame that it was drawn as.
hb_status export_number_frames(ase_export *sheet);

// The last frame that any tag or slice key names, or -1.
int export_last_frame(const art_timeline *timeline);

// NULL if the export does not list it.
const export_layer *export_find_layer(const ase_export *sheet, const char *name);

// All of it: from an atlas that has `aseprite_meta` to kinds.
hb_status art_read_aseprite_export(const art_source *source, art_atlas *atlas, art_sprite *sprite,
                                   hb_error *error);

#endif
