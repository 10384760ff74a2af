// Pairing ship.png with the ship.ROLE.png files beside it.
#include "files/file.h"
#include "files/path.h"
#include "import/claim.h"
#include "import/picture/sheet.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct folder_listing {
    const char *path; // Of some file in the folder.
    const char **names;
    int count;
} folder_listing;

typedef struct input_entry {
    const char *path;
    art_input *input;
} input_entry;

static size_t folder_length(const char *path)
{
    return (size_t)(art_base_name(path) - path);
}

// By folder, so that each is listed once, and then so that ship.png precedes ship.hurt.png.
static int compare_entries(const void *first, const void *second)
{
    const char *a = ((const input_entry *)first)->path, *b = ((const input_entry *)second)->path;
    if (folder_length(a) != folder_length(b))
        return folder_length(a) < folder_length(b) ? -1 : 1;
    const int folders = strncmp(a, b, folder_length(a));
    if (folders)
        return folders;
    return strlen(a) != strlen(b) ? (strlen(a) < strlen(b) ? -1 : 1) : strcmp(a, b);
}

static hb_status list_folder_of(art_arena *arena, const char *path, const art_context *context,
                                folder_listing *listing, hb_error *error)
{
    if (listing->path && folder_length(listing->path) == folder_length(path) &&
        strncmp(listing->path, path, folder_length(path)) == 0)
        return HB_OK;
    *listing = (folder_listing){.path = path};
    const char *folder = art_path_beside(arena, path, ".");
    // If the folder is not there, reading the picture says so better.
    if (!folder || art_list_folder(arena, folder, context, &listing->names, &listing->count,
                                   NULL) == HB_ERR_MEMORY)
        return art_no_memory(error);
    return HB_OK;
}

// Android's button.9.png has a border that says how it stretches.
static bool is_nine_patch(const char *name)
{
    const char *extension = art_extension(name);
    return extension - name > 2 && strcasecmp(extension - 2, ".9.png") == 0;
}

static hb_status find_role_pictures(art_arena *arena, const folder_listing *listing,
                                    art_input *input, const art_options *options, hb_error *error)
{
    const art_context *context = options->context;
    const char *base = art_base_name(input->path);
    const size_t prefix = (size_t)(art_extension(base) - base) + 1;
    int first = 0;
    for (int last = listing->count; first < last;) {
        const int middle = first + (last - first) / 2;
        if (strncmp(listing->names[middle], base, prefix) < 0)
            first = middle + 1;
        else
            last = middle;
    }
    for (int i = first; i < listing->count && strncmp(listing->names[i], base, prefix) == 0; i++) {
        const char *name = listing->names[i], *role = name + prefix;
        if (*role == '.' || strchr(role, '.') != art_extension(name) ||
            strcasecmp(art_extension(name), art_extension(base)) != 0 || is_nine_patch(name))
            continue;
        const char *path = art_path_beside(arena, input->path, name);
        const hb_file_type type = path ? art_examine(path, context).type : HB_FILE_MISSING;
        if (type == HB_FILE_SPECIAL || type == HB_FILE_FOLDER ||
            (path && input->in_folder && art_is_excluded(options, path, art_root_length(input))))
            continue;
        const char **added = path ? ART_APPEND(arena, input->role_paths, input->role_count) : NULL;
        if (!added)
            return art_no_memory(error);
        *added = path;
    }
    return HB_OK;
}

static hb_status pass_over_nine_patch(art_inputs *inputs, const art_input *plain,
                                      const input_entry *sorted, size_t count,
                                      const art_context *context, hb_error *error)
{
    const int stem = (int)(art_extension(plain->path) - plain->path);
    const input_entry key = {art_format(&inputs->arena, "%.*s.9.png", stem, plain->path), NULL};
    if (!key.path)
        return art_no_memory(error);
    const input_entry *found = bsearch(&key, sorted, count, sizeof key, compare_entries);
    if (found && found->input->in_folder) {
        found->input->claimed = true;
        art_warn(context, key.path, "passed over: taken to be the nine-patch of %s",
                 art_base_name(plain->path));
    }
    return HB_OK;
}

hb_status art_claim_role_pictures(art_inputs *inputs, const art_options *options,
                                  const art_reader *reader, hb_error *error)
{
    input_entry *sorted = art_allocate(&inputs->arena, (size_t)inputs->count, sizeof *sorted);
    if (!sorted)
        return art_no_memory(error);
    size_t count = 0;
    for (int i = 0; i < inputs->count; i++)
        if (art_is_picture_of(reader, &inputs->items[i]))
            sorted[count++] = (input_entry){inputs->items[i].path, &inputs->items[i]};
    qsort(sorted, count, sizeof *sorted, compare_entries);

    folder_listing listing = {0};
    hb_status status = HB_OK;
    for (size_t i = 0; !status && i < count; i++) {
        art_input *input = sorted[i].input;
        if (input->claimed)
            continue;
        status = list_folder_of(&inputs->arena, input->path, options->context, &listing, error);
        if (!status)
            status = find_role_pictures(&inputs->arena, &listing, input, options, error);
        if (!status)
            status = pass_over_nine_patch(inputs, input, sorted, count, options->context, error);
        for (int role = 0; !status && role < input->role_count; role++) {
            const input_entry key = {input->role_paths[role], NULL};
            const input_entry *found = bsearch(&key, sorted, count, sizeof key, compare_entries);
            if (found)
                found->input->claimed = true;
        }
    }
    return status;
}
