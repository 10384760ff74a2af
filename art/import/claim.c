#include "import/claim.h"

#include "files/file.h"
#include "files/path.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

hb_status art_claim_recent(art_inputs *inputs, const art_options *options, const art_reader *reader,
                           const char *extensions, size_t most,
                           bool (*wants)(const art_source *source), hb_error *error)
{
    for (art_input *input = inputs->items; input && input < inputs->items + inputs->count;
         input++) {
        if (!input->in_folder || input->claimed || input->claimant ||
            !art_has_extension(input->path, extensions))
            continue;
        art_buffer content;
        if (art_peek_file(input->path, options->context, most, &content, NULL) == HB_ERR_MEMORY)
            return art_no_memory(error);
        if (wants(&(art_source){input, options, (const uint8_t *)(content.data ? content.data : ""),
                                content.size, NULL}))
            input->claimant = reader;
        art_buffer_free(&content);
    }
    return HB_OK;
}

bool art_may_pass_over(const art_input *input, const art_options *options)
{
    return input->in_folder &&
           (input->is_optional || (input->claimant && input->claimant->is_recent) ||
            art_option_text(options, "keep-going"));
}

bool art_matches_glob(const char *pattern, const char *path, size_t root_length)
{
    art_plain_path part;
    const size_t length = strlen(path);
    for (size_t start = root_length, end = start; end <= length && end < sizeof part - 1; end++) {
        if (path[end] && path[end] != '/')
            continue;
        // A folder is tried both with its slash and without.
        for (size_t slash = 0; slash <= (end < length); slash++) {
            snprintf(part, sizeof part, "%.*s", (int)(end + slash), path);
            if (!fnmatch(pattern, part + root_length, 0) || !fnmatch(pattern, part + start, 0) ||
                (strchr(pattern, '/') && !fnmatch(pattern, part, 0)))
                return true;
        }
        start = end + 1;
    }
    return false;
}

bool art_is_excluded(const art_options *options, const char *path, size_t root_length)
{
    const art_settings patterns = art_find_settings(options, "exclude");
    for (int i = 0; i < patterns.count; i++)
        if (art_matches_glob(patterns.items[i]->text, path, root_length))
            return true;
    return false;
}

size_t art_root_length(const art_input *input)
{
    return (size_t)(art_extension(input->path) - input->path) - strlen(input->name);
}
