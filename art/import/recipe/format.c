// How the sniffer knows a recipe. It is no art, so nothing here reads one: see recipe.h.
#include "import/reader.h"
#include "import/recipe/recipe.h"

#include <string.h>

bool art_has_recipe_name(const char *path)
{
    static const char ending[] = ".recipe.json";
    const size_t length = strlen(path), tail = sizeof ending - 1;
    return length >= tail && art_find_word(ending, path + length - tail) >= 0;
}

static bool recognises_recipe(const art_source *source)
{
    return json_object_get(source->json, "recipe") ||
           (json_is_object(source->json) && art_has_recipe_name(source->input->path));
}

const art_reader art_recipe_reader = {
    .yields = ART_RECIPE,
    .name = "recipe",
    .summary = "a recipe: which art to bake, and how",
    .extensions = "",
    .named_only = true,
    .recognises = recognises_recipe,
};
