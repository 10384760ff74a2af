/// Art as it is saved: pictures, Aseprite files, atlases, recipes, maps and models. This is part of
/// libhitbox-art, not of the core, and is all that the `hitbox` command uses.
///
///     hb_asset *hero;
///     const char *path = "hero.aseprite";
///     if (hb_asset_open(&path, 1, NULL, &hero, &error) == HB_OK)
///         hb_world_create(hb_asset_table(hero), rules, rule_count, NULL, &world, &error);
///
/// Assets are independent, so threads may each work on their own. Errors name the file and place.
/// HB_ERR_USAGE means that the fault is in the request: an unknown setting, an option that does not
/// suit this sort of asset, or an output that would replace the art. One that would replace a file
/// which only goes with the art, such as an overlay or an atlas's picture, gives HB_ERR_ARGUMENT.
#ifndef HITBOX_ART_H
#define HITBOX_ART_H

#include "skeleton.h"
#include "table.h"
#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

// Files

/// What `read` and `list` below are given, for that call only. `put` takes a copy of the next piece
/// of a file, or of one whole name. Once it returns false, stop and return HB_OK.
typedef struct hb_sink {
    bool (*put)(void *context, const void *bytes, size_t size);
    void *context;
} hb_sink;

typedef enum hb_file_type {
    HB_FILE_MISSING = 0,
    HB_FILE_REGULAR = 1,
    HB_FILE_FOLDER = 2,
    HB_FILE_SPECIAL = 3, ///< A pipe or device, which is read only if it is named, and only once.
} hb_file_type;

typedef struct hb_file_info {
    hb_file_type type;
    uint64_t size;  ///< Optional. It lets a file past the limit be refused unread.
    uint64_t id[2]; ///< Equal for two paths to one file. Zero: paths are compared as text.
    char name[256]; ///< Optional. What a folder is called, for a path such as ".".
} hb_file_info;

/// Where files come from and go. All zero is the disk. Otherwise only `read` is required.
/// Paths have "/" between folders. A function that fails writes the cause, without the path, in
/// `error`, which is never NULL.
typedef struct hb_files {
    hb_status (*read)(void *context, const char *path, const hb_sink *content, hb_error *error);
    /// Puts each name in a folder, in any order. NULL: there are no folders.
    hb_status (*list)(void *context, const char *path, const hb_sink *names, hb_error *error);
    /// Fills in a zeroed `info`. NULL: what can be read is a file, and what can be listed a folder.
    void (*examine)(void *context, const char *path, hb_file_info *info);
    /// Replaces a file, whole or not at all. NULL: nothing can be written.
    hb_status (*write)(void *context, const char *path, const void *bytes, size_t size,
                       hb_error *error);
    void *context;
} hb_files;

typedef struct hb_memory_file {
    const char *path;
    const void *bytes;
    size_t size;
} hb_memory_file;

/// Files in memory, which cannot be written. The list ends with a NULL path. It and its bytes are
/// borrowed, and must outlive every asset that is opened from them.
HB_API hb_files hb_memory_files(const hb_memory_file *list);

// Opening

typedef struct hb_asset hb_asset;

typedef enum hb_asset_type {
    HB_ASSET_ANY = 0,
    HB_ASSET_SPRITES = 1, ///< Any number of art files, folders, tables and recipes: one table.
    HB_ASSET_MAP = 2,     ///< One map.
    HB_ASSET_RIG = 3,     ///< A model, a rig, or one of each. A model alone has a rig fitted to it.
} hb_asset_type;

/// How much of its pictures an asset holds on to. With less than all, opening holds the pixels of
/// only one file at a time.
typedef enum hb_keep {
    HB_KEEP_PIXELS = 0,      ///< Enough for every call, up to 2 GiB.
    HB_KEEP_SILHOUETTES = 1, ///< A bit a pixel: enough for an audit with no page.
    HB_KEEP_NOTHING = 2,     ///< Enough to describe it, write it and play with it.
} hb_keep;

/// One of the options of `hitbox bake`, without its dashes: {"grid", "16x16"}, {"separate", NULL}.
typedef struct hb_setting {
    const char *name, *value;
} hb_setting;

/// The strings and settings are copied. The functions are called until the asset is closed, within
/// calls made on it. Any may be NULL.
typedef struct hb_asset_options {
    const hb_setting *settings;
    int setting_count;
    hb_files files;
    void (*warning)(void *context, const char *line);
    void (*progress)(void *context, int done, int total); ///< The last call has done == total.
    /// Takes reports, and whatever is written to the path NULL or "-".
    hb_status (*print)(void *context, const void *bytes, size_t size, hb_error *error);
    void *context;
    hb_asset_type type; ///< Zero: as the files show.
    hb_keep keep;
    const char *kind; ///< Keeps the pictures of this kind alone, and draws or tests no other.
    bool show_only;   ///< Sprites make no table, so their names may repeat. Only drawing works.
    /// The path that hb_asset_write will get, or "" for NULL, to refuse an unfit one before the
    /// work.
    const char *output;
    int rig_parts;          ///< The most parts to fit to a model. Zero: 32.
    hb_allocator allocator; ///< For the table, map or rig. Reading art also uses malloc.
    uint64_t reserved[8];
} hb_asset_options;

/// Reads and bakes files and folders. The caller closes `*out`, which is NULL on failure.
HB_API hb_status hb_asset_open(const char *const *paths, int count, const hb_asset_options *options,
                               hb_asset **out, hb_error *error);

/// Frees an asset, and all that the calls below have returned from it. Accepts NULL.
HB_API void hb_asset_close(hb_asset *asset);

/// What was baked. Each is NULL for an asset of another type, or for NULL. An LDtk project of
/// several levels has no map, and can only be described, unless the setting "level" chooses one;
/// opening it with the type HB_ASSET_MAP makes that an error.
HB_API const hb_table *hb_asset_table(const hb_asset *asset);
HB_API hb_map *hb_asset_map(hb_asset *asset);
HB_API const hb_rig *hb_asset_rig(const hb_asset *asset);

/// The files and folders to watch: open the asset again when one changes. NULL past the last.
HB_API const char *hb_asset_source(const hb_asset *asset, int index);

/// Red, green, blue and straight alpha.
typedef struct hb_picture {
    const uint8_t *rgba;
    int width, height;
    size_t stride; ///< Bytes from one row to the next.
    int x, y;      ///< Its top-left, from the frame's origin.
} hb_picture;

/// A frame's picture, numbered as in the table. False, with nothing written, if it has none or none
/// was kept.
HB_API bool hb_asset_picture(const hb_asset *asset, int kind, int frame, hb_picture *out);

// What the commands do. None replaces a file that the asset came from, though a table may be
// written over its own JSON.

/// Writes the table, map or rig, in the format that the settings or else the path's extension ask
/// for. `depfile` may be NULL, or names a file to list the sources in, for Make or Ninja.
HB_API hb_status hb_asset_write(hb_asset *asset, const char *path, const char *depfile,
                                hb_error *error);

typedef struct hb_describe_options {
    bool json;
    const char *role;     ///< Adds each clip's start-up, active and recovery ticks for this role.
    int ticks_per_second; ///< Zero: 60.
    uint64_t reserved[4];
} hb_describe_options;

/// Prints a summary.
HB_API hb_status hb_asset_describe(hb_asset *asset, const hb_describe_options *options,
                                   hb_error *error);

enum { HB_MAX_PICTURE_SCALE = 64 };

typedef struct hb_show_options {
    const char *clip, *role; ///< Only this one.
    bool one_frame;          ///< Only `frame`, counted within `clip` if there is one.
    int frame;
    bool timed; ///< A model is posed `seconds` into `clip`, or else into its first clip.
    double seconds;
    int scale; ///< Zero: to suit. Up to 4 for a model.
    uint64_t reserved[4];
} hb_show_options;

/// Writes a PNG of the art with its hitboxes over it.
HB_API hb_status hb_asset_show(hb_asset *asset, const char *path, const hb_show_options *options,
                               hb_error *error);

typedef struct hb_audit_limit {
    bool set;
    bool percent; ///< Otherwise pixels.
    double most;
} hb_audit_limit;

typedef struct hb_audit_options {
    bool json;
    const char *page; ///< Also writes a web page here. If that is "-", it is all that is printed.
    const char *role; ///< Only this one.
    const char *hurt; ///< The role that every frame needs. NULL: "hurt", in kinds that have it.
    const char *against; ///< A kind, or else a file, to try at every offset.
    hb_audit_limit phantom, missed;
    hb_audit_limit jump; ///< How much further than the art's an edge may move. Not set: 4 px.
    uint64_t reserved[4];
} hb_audit_options;

/// Prints how fair the hitboxes of sprites or of a rig are.
/// @return HB_ERR_LIMIT, after printing, if `phantom` or `missed` is passed.
HB_API hb_status hb_asset_audit(hb_asset *asset, const hb_audit_options *options, hb_error *error);

typedef struct hb_test_options {
    hb_vec2 at; ///< b's origin, from a's.
    int frame_a, frame_b;
    const char *role_a, *role_b; ///< Only parts with this role.
    bool json;
    const char *picture; ///< Also writes a PNG here.
    int scale;           ///< Zero: to suit.
    uint64_t reserved[4];
} hb_test_options;

/// Prints, through `a`, whether two frames hit, and where. Each asset is of sprites, and has one
/// kind or was opened for one.
HB_API hb_status hb_asset_test(hb_asset *a, hb_asset *b, const hb_test_options *options,
                               hb_error *error);

typedef struct hb_run_options {
    bool details;        ///< Adds each event's rule, parts and normal.
    const char *picture; ///< Also writes a PNG of one step here.
    bool one_step;       ///< That is `step`, and otherwise the last.
    int step;
    int scale; ///< Zero: to suit.
    uint64_t reserved[4];
} hb_run_options;

/// Replays a scene, and prints a line of JSON for each event. Its art is opened with `art`.
/// A scene with a mistake prints nothing. A long one prints a piece at a time, once it is checked.
HB_API hb_status hb_scene_run(const char *path, const hb_asset_options *art,
                              const hb_run_options *options, hb_error *error);

// Help

typedef enum hb_topic {
    HB_TOPIC_READING = 0, ///< The settings that shape a bake.
    HB_TOPIC_WRITING = 1, ///< Those that only hb_asset_write uses.
    HB_TOPIC_SHAPES = 2,  ///< The values of "shape",
    HB_TOPIC_INPUTS = 3,  ///< of "from",
    HB_TOPIC_FORMATS = 4, ///< and of "format".
} hb_topic;

typedef struct hb_term {
    const char *name;
    const char *alias; ///< Another spelling, or NULL.
    const char *value; ///< What follows the name, such as "WxH", or NULL.
    const char *summary;
} hb_term;

/// A topic's terms, in order. False past the last. The strings are static. Safe from any thread.
HB_API bool hb_topic_term(hb_topic topic, int index, hb_term *out);

#ifdef __cplusplus
}
#endif

#endif
