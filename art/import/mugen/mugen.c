// Reading a character from its .def, and finding the pictures of an .air that is given alone.
#include "import/mugen/mugen.h"

#include "files/file.h"
#include "files/path.h"
#include "import/claim.h"
#include "import/picture/sheet.h"
#include "support/lines.h"

#include <string.h>
#include <strings.h>

enum { MOST_DEFINITIONS = 64 }; // That are searched for the one that names an .air.

static bool is_word(art_text text, const char *word)
{
    text = art_trim(text);
    return art_match_word(word, text.at, (size_t)(text.end - text.at), true) >= 0;
}

// The first value of a key in the [Files] section. Empty if there is none.
static art_text find_file_key(const void *text, size_t size, const char *key)
{
    art_lines lines = art_lines_of(text, size);
    bool in_files = false;
    for (art_text line; art_next_line(&lines, &line);) {
        const char *comment = memchr(line.at, ';', (size_t)(line.end - line.at));
        line = art_trim((art_text){line.at, comment ? comment : line.end});
        const bool is_section = line.at < line.end && *line.at == '[';
        const char *mark = memchr(line.at, is_section ? ']' : '=', (size_t)(line.end - line.at));
        if (is_section)
            in_files = mark && is_word((art_text){line.at + 1, mark}, "files");
        if (is_section || !in_files || !mark || !is_word((art_text){line.at, mark}, key))
            continue;
        const art_text value = art_trim((art_text){mark + 1, line.end});
        const bool is_quoted =
            value.end - value.at >= 2 && *value.at == '"' && value.end[-1] == '"';
        return (art_text){value.at + is_quoted, value.end - is_quoted};
    }
    return (art_text){"", ""};
}

// The file that a definition names, in any letter case. `*out` is NULL if it names none.
static hb_status find_named_file(const art_source *definition, const char *key, art_arena *arena,
                                 const char **out, hb_error *error)
{
    const art_text name = find_file_key(definition->data, definition->size, key);
    *out = NULL;
    if (name.at == name.end)
        return HB_OK;
    char *relative = art_format(arena, "%.*s", (int)(name.end - name.at), name.at);
    for (char *slash = relative; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *path = relative ? art_path_beside(arena, definition->input->path, relative) : NULL;
    *out = path ? art_find_any_case(arena, definition->options->context, path) : NULL;
    return *out ? HB_OK : art_no_memory(error);
}

static hb_status read_character(const art_source *source, art_sprite *sprite, hb_error *error)
{
    const art_options *options = source->options;
    const char *pictures;
    art_input animations = {.name = source->input->name};
    hb_status status = find_named_file(source, "anim", &sprite->arena, &animations.path, error);
    if (!status)
        status = find_named_file(source, "sprite", &sprite->arena, &pictures, error);
    if (status)
        return status;
    art_warn_of_grid(source);
    art_buffer content;
    mugen_element *elements = NULL;
    status = art_load_companion(animations.path, options->context, &content, error);
    if (!status)
        status = mugen_parse_air(
            &(art_source){&animations, options, (const uint8_t *)content.data, content.size, NULL},
            sprite, &elements, error);
    art_buffer_free(&content);
    if (status)
        hb_error_locate(error, "%s", animations.path);
    else if (!pictures)
        art_warn(options->context, source->input->path,
                 "[Files] names no \"sprite\", so there are only boxes");
    return status || !pictures
               ? status
               : mugen_add_pictures(pictures, elements, true, options, sprite, error);
}

// Stages, fonts and storyboards are .def files too.
static bool recognises_character(const art_source *source)
{
    if (!source->options->reader && !art_has_extension(source->input->path, ".def"))
        return false;
    const art_text name = find_file_key(source->data, source->size, "anim");
    return name.at < name.end;
}

static hb_status claim_characters(art_inputs *inputs, const art_options *options, hb_error *error)
{
    return art_claim_recent(inputs, options, &art_mugen_reader, ".def", SIZE_MAX,
                            recognises_character, error);
}

// Sets `*out` to the definition's sprite file, if it is the definition of this .air.
static hb_status ask_definition(const art_source *air, const char *path, art_arena *arena,
                                const char **out, hb_error *error)
{
    const art_context *context = air->options->context;
    art_buffer content;
    if (art_peek_file(path, context, 1 << 20, &content, NULL) == HB_ERR_MEMORY)
        return art_no_memory(error);
    const art_source definition = {&(art_input){.path = path}, air->options,
                                   (const uint8_t *)(content.data ? content.data : ""),
                                   content.size, NULL};
    const hb_file_info own = art_examine(air->input->path, context);
    const char *animations;
    hb_status status = find_named_file(&definition, "anim", arena, &animations, error);
    if (!status && animations && art_is_file(animations, &own, context)) {
        status = art_note_use(context, path, ART_SOURCE, error);
        if (!status)
            status = find_named_file(&definition, "sprite", arena, out, error);
    }
    art_buffer_free(&content);
    return status;
}

// The one that a definition beside it names, or else the one that has its name. NULL if neither.
static hb_status find_sprite_file(const art_source *air, art_arena *arena, const char **out,
                                  hb_error *error)
{
    const char *path = air->input->path, *base = art_base_name(path), **names, *namesake = NULL;
    const size_t stem = (size_t)(art_extension(base) - base);
    const char *folder = art_path_beside(arena, path, ".");
    int count = 0, asked = 0;
    *out = NULL;
    if (!folder || art_list_folder(arena, folder, air->options->context, &names, &count, NULL) ==
                       HB_ERR_MEMORY)
        return art_no_memory(error);
    hb_status status = HB_OK;
    for (int i = 0; !status && !*out && i < count; i++) {
        const bool is_definition =
            art_has_extension(names[i], ".def") && asked++ < MOST_DEFINITIONS;
        const bool is_namesake =
            !strncasecmp(names[i], base, stem) && !strcasecmp(names[i] + stem, ".sff");
        const char *beside =
            is_definition || is_namesake ? art_path_beside(arena, path, names[i]) : "";
        if (!beside)
            return art_no_memory(error);
        namesake = is_namesake ? beside : namesake;
        status = is_definition ? ask_definition(air, beside, arena, out, error) : HB_OK;
    }
    *out = *out ? *out : namesake;
    return status;
}

// Its pictures are for whoever looks, and change no table. So their faults are only warnings.
static hb_status read_air(const art_source *source, art_sprite *sprite, hb_error *error)
{
    mugen_element *elements;
    const char *pictures = NULL;
    hb_status status = mugen_parse_air(source, sprite, &elements, error);
    if (!status && source->options->is_looked_at)
        status = find_sprite_file(source, &sprite->arena, &pictures, error);
    if (status || !pictures)
        return status;
    hb_error cause;
    status = mugen_add_pictures(pictures, elements, false, source->options, sprite, &cause);
    if (status && status != HB_ERR_MEMORY)
        art_warn(source->options->context, source->input->path, "pictures are missing: %s",
                 cause.message);
    return status == HB_ERR_MEMORY ? art_no_memory(error) : HB_OK;
}

const art_reader art_air_reader = {
    .name = "air",
    .summary = "a MUGEN or Ikemen animation file",
    .extensions = ".air",
    .recognises = mugen_is_air,
    .read = read_air,
};

const art_reader art_mugen_reader = {
    .name = "mugen",
    .summary = "a MUGEN or Ikemen character: a .def whose [Files] name an \"anim\"",
    .is_recent = true,
    .recognises = recognises_character,
    .read = read_character,
    .claim = claim_characters,
};
