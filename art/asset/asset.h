// The door: what <hitbox/art.h> declares. An asset's type says how each call is done.
#ifndef ART_ASSET_ASSET_H
#define ART_ASSET_ASSET_H

#include "asset/call.h"

typedef struct art_asset_type {
    const char *noun; // For errors: "a map".
    size_t state_size;
    // Refuses a path for `write` that the settings do not suit. Only `paths` has been filled in.
    hb_status (*check_output)(const hb_asset *asset, const char *path, hb_error *error);
    hb_status (*open)(hb_asset *asset, const hb_asset_options *options, hb_error *error);
    void (*close)(hb_asset *asset); // Also after `open` has failed.
    hb_status (*write)(hb_asset *asset, const char *path, const char *depfile, hb_error *error);
    // These two add to `report`, which is printed even if they fail.
    hb_status (*describe)(hb_asset *asset, const hb_describe_options *options, art_buffer *report,
                          hb_error *error);
    hb_status (*audit)(hb_asset *asset, const hb_audit_options *options, art_buffer *report,
                       hb_error *error);
    hb_status (*draw)(hb_asset *asset, const char *path, const hb_show_options *options,
                      hb_error *error);
} art_asset_type;

struct hb_asset {
    const art_asset_type *type;
    void *state; // The type's own, zeroed at first.
    art_call call;
    const char **paths, **sources;
    const struct art_reader **formats; // Of each path, as art_sniff gives them.
    int path_count, source_count;
    const char *kind;
    hb_keep keep;
    bool show_only;
    hb_table *table;
    hb_map *map;
    hb_rig *rig;
};

extern const art_asset_type art_sprites_asset, art_map_asset, art_rig_asset;

#endif
