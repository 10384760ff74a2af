// The registry of formats, and the sniffer that tells them apart. To add a format: a folder that
// defines an art_reader, and a line in readers.def.
#ifndef ART_IMPORT_READER_H
#define ART_IMPORT_READER_H

#include "document/options.h"
#include "document/sprite.h"
#include "files/inputs.h"
#include "files/log.h"

#include <jansson.h>

// A file in memory. Only the sprite outlives the reading.
typedef struct art_source {
    const art_input *input;
    const art_options *options;
    const uint8_t *data; // Not empty, and followed by a zero byte.
    size_t size;
    json_t *json; // The content, if it is JSON.
} art_source;

// The document that a format is read into.
typedef enum art_document { ART_SPRITE, ART_RECIPE, ART_LEVEL, ART_MODEL, ART_RIG } art_document;

struct art_level;

typedef struct art_reader {
    art_document yields;
    const char *name; // For --from.
    const char *summary;
    // Such as ".ase .aseprite". A file with one of them that no reader recognises is an error even
    // in a folder, and goes to this reader if it has no `recognises`.
    const char *extensions;
    bool named_only;    // Passed over in folders, as our own outputs are.
    const char *unless; // An option that has it read there after all, or NULL.
    art_use use;        // How its files are logged.
    // Release 1.0.0 passed over it in folders. There it reads only what it claims, its kinds come
    // last and give way, and its faults are warnings: so a folder that baked then gives the same
    // numbers.
    bool is_recent;

    // Whether the content is this format, damaged or not. NULL for raw formats.
    bool (*recognises)(const art_source *source);
    // For a format that yields no sprite: text that its JSON always holds. Without it, a file is
    // not parsed just to be sniffed.
    const char *json_hint;
    const art_option *options; // Its own, or NULL.

    // For sprites. Errors give the place and cause; the caller adds the path.
    hb_status (*read)(const art_source *source, art_sprite *sprite, hb_error *error);
    // For maps. The caller has set up `level`, and frees it whatever happens.
    hb_status (*read_level)(const art_buffer *content, struct art_level *level, hb_error *error);
    // Optional. Sees all inputs before any is read, to mark those that belong to another.
    hb_status (*claim)(art_inputs *inputs, const art_options *options, hb_error *error);
    // Optional. The same, once every claim has been made.
    hb_status (*settle)(art_inputs *inputs, const art_options *options, hb_error *error);
} art_reader;

#define READER(name) extern const art_reader art_##name##_reader;
#include "import/readers.def"
#undef READER

// The formats that bake to a table: sprites and recipes. NULL past the last.
const art_reader *art_reader_at(int index);

// The common options, and then each format's. NULL past the last, or for an unknown name.
const art_option *art_option_at(int index);
const art_option *art_find_option(const char *name);

// The format of a named file, if it yields something other than a table, and otherwise NULL.
// Nothing is logged, and a pipe is known only by its name.
hb_status art_sniff(const char *path, const art_options *options, const art_reader **out,
                    hb_error *error);

// Whether --data is set.
static inline bool art_keeps_data(const art_options *options)
{
    return art_option_text(options, "data") != NULL;
}

// Runs every reader's `claim`, and then its `settle`.
hb_status art_claim_inputs(art_inputs *inputs, const art_options *options, hb_error *error);

// What a file holds: a sprite, or the JSON of a recipe, or nothing.
typedef struct art_content {
    const art_reader *reader; // NULL for a file in a folder that is not art.
    art_sprite sprite;
    json_t *recipe;
    const struct art_recipe_art *listed; // The item of a recipe's art that led to it, or NULL.
} art_content;

void art_content_free(art_content *content);

// Reads a file into zeroed content, which the caller frees whatever happens. Afterwards a pixel is
// set when its alpha is above zero. Errors name the path.
hb_status art_read_input(const art_input *input, const art_options *options, art_content *out,
                         hb_error *error);

#endif
