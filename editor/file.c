// The recipe's file, and the table that is baked from it. They are all that the editor writes.
#include "session.h"

#include "base/integer.h"
#include "export/recipe.h"
#include "files/file.h"
#include "files/save.h"
#include "import/recipe/recipe.h"
#include "support/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

hb_status editor_allow_art(editor_session *editor, const json_t *recipe, hb_error *error)
{
    const json_t *list = json_object_get(recipe, "art");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *path = art_listed_path(json_array_get(list, i));
        if (path && json_object_set_new(editor->known_art, path, json_true()))
            return art_no_memory(error);
    }
    return HB_OK;
}

static void name_revision(const art_buffer *text, editor_file *file)
{
    uint64_t hash = text->size;
    for (size_t i = 0; i < text->size; i++)
        hash = hb_hash_step(hash, (unsigned char)text->data[i]);
    snprintf(file->revision, sizeof file->revision, "%016" PRIx64, hash);
}

static hb_status parse(editor_session *editor, editor_file *file, hb_error *error)
{
    art_arena scratch = {0};
    art_recipe plan = {0};
    hb_status status = art_json_parse(file->text.data, file->text.size, &file->recipe, error);
    if (!status)
        status = art_read_recipe_art(file->recipe, editor->path, &editor->call.options, &scratch,
                                     &plan, error);
    if (!status)
        status = editor_allow_art(editor, file->recipe, error);
    art_arena_free(&scratch);
    return status;
}

hb_status editor_read_file(editor_session *editor, bool whatever_the_stamp, hb_error *error)
{
    editor_file *old = &editor->file;
    editor_file file = {.stamp = editor_stamp_of(editor, editor->path)};
    const art_context *context = &editor->call.context;
    if (file.stamp == old->stamp && !whatever_the_stamp)
        return HB_OK;
    if (old->recipe && !*old->revision &&
        art_examine(editor->path, context).type == HB_FILE_MISSING)
        return HB_OK;
    hb_status status = art_peek_file(editor->path, context, SIZE_MAX, &file.text, &file.error);
    if (!status) {
        name_revision(&file.text, &file);
        status = parse(editor, &file, &file.error);
    }
    if (status) {
        hb_error_locate(&file.error, "%s", editor->path);
        json_decref(file.recipe);
        file.recipe = NULL;
    }
    editor_file *spare = status == HB_ERR_MEMORY ? &file : old;
    json_decref(spare->recipe);
    art_buffer_free(&spare->text);
    if (status == HB_ERR_MEMORY)
        return art_no_memory(error);
    *old = file;
    return HB_OK;
}

// The pins of a kind that has left the project are of no more use, unless it may only be broken.
static json_t *recipe_to_write(const editor_session *editor)
{
    json_t *recipe = json_copy(editor->recipe), *pins = json_object(), *value;
    int failed = !pins || json_object_size(recipe) != json_object_size(editor->recipe);
    const char *name;
    json_object_foreach (json_object_get(recipe, "pins"), name, value)
        if (!failed && (editor_find_kind(editor, name) || json_array_size(editor->problems)))
            failed = json_object_set(pins, name, value);
    if (json_object_set_new(recipe, "pins", pins) || failed) {
        json_decref(recipe);
        return NULL;
    }
    static const char *const lists[] = {"kinds", "pins"};
    for (size_t i = 0; i < HB_COUNT_OF(lists); i++) {
        const json_t *before = json_object_get(editor->file.recipe, lists[i]);
        if (!json_object_size(json_object_get(recipe, lists[i])) &&
            (!before || json_object_size(before)))
            json_object_del(recipe, lists[i]);
    }
    return recipe;
}

hb_status editor_write_file(editor_session *editor, hb_error *error)
{
    const art_buffer *old = &editor->file.text;
    art_buffer text = {0};
    json_t *recipe = recipe_to_write(editor);
    hb_status status = recipe ? art_write_recipe(recipe, old, &text, error) : art_no_memory(error);
    if (!status && (text.size != old->size || memcmp(text.data, old->data, text.size) != 0))
        status = art_save_file(editor->path, &(art_context){.files = editor->files}, &text, error);
    art_buffer_free(&text);
    json_decref(recipe);
    return status ? status : editor_read_file(editor, true, error);
}

// From the file, and through the public door, so that it is just what `hitbox bake` would give.
hb_status editor_bake_output(const editor_session *editor, hb_error *error)
{
    hb_asset_options options = editor->options.art;
    options.keep = HB_KEEP_NOTHING;
    options.progress = NULL;
    hb_asset *asset;
    hb_status status = hb_asset_open(&editor->path, 1, &options, &asset, error);
    if (!status)
        status = hb_asset_write(asset, options.output, NULL, error);
    hb_asset_close(asset);
    return status;
}
