// A recipe is written back as the smallest change to its text.
#include "art.h"

#include "export/recipe.h"
#include "support/json.h"
#include "support/random.h"

static json_t *parse(const char *text)
{
    json_t *json;
    hb_error error;
    CHECK(!art_json_parse(text, strlen(text), &json, &error), "%s: %s", error.message, text);
    return json;
}

static art_buffer rewrite(const char *old_text, const json_t *recipe)
{
    art_buffer out = {0};
    CHECK_OK(art_write_recipe(recipe, &(art_buffer){(char *)old_text, .size = strlen(old_text)},
                              &out, NULL));
    return out;
}

TEST(only_what_changed_is_touched)
{
    static const struct {
        const char *before, *after;
    } cases[] = {
        {"\xef\xbb\xbf{'z' : 1.50,\r\n\t'a':[ 1e0,2 ],\r\n\t'note':'\\u00e9 ] \\''\r\n}\r\n",
         "\xef\xbb\xbf{'z' : 1.50,\r\n\t'a':[ 1e0,3 ],\r\n\t'note':'\\u00e9 ] \\'',\r\n\t'new': "
         "true\r\n}\r\n"},
        {"{\n  'parts': [\n    {'role':'a'},\n    {'role':'b',  'box':[1,2]},\n    {'role':'c'}\n  "
         "]\n}\n",
         "{\n  'parts': [\n    {'role':'b',  'box':[1,2]},\n    {'role':'c'},\n    { 'role': 'd' "
         "}\n  ]\n}\n"},
        {"{\n  'recipe': 1,\n  'pins': {}\n}\n",
         "{\n  'recipe': 1,\n  'note': 'n',\n  'pins': {}\n}\n"},
        {"", "{\n  'recipe': 1,\n  'art': ['.'],\n  'kinds': {\n    'a': {\n      'parts': [\n"
             "        { 'role': 'hit', 'box': [0, -0.5, 1, 1] }\n      ]\n    }\n  }\n}\n"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        json_t *recipe = parse(quoted("%s", cases[i].after));
        art_buffer text = rewrite(quoted("%s", cases[i].before), recipe);
        assert_string_equal(text.data, quoted("%s", cases[i].after));
        art_buffer_free(&text);
        json_decref(recipe);
    }
}

// Replaces, adds or removes one value, somewhere within `json`.
static void mutate(json_t *json, rng *random)
{
    static const char *const values[] = {"[0.1]",  "['a\\'\\n']",
                                         "[{}]",   "[[[1,2],[3,4]]]",
                                         "[null]", "[{'role':'x','mask':{'rows':['#.','.#']}}]"};
    const int size = (int)(json_array_size(json) + json_object_size(json));
    const size_t place = (size_t)rng_int(random, 0, size);
    void *pair = json_object_iter(json);
    for (size_t i = 0; i < place; i++)
        pair = json_object_iter_next(json, pair);
    json_t *child = pair ? json_object_iter_value(pair) : json_array_get(json, place);
    if ((json_is_array(child) || json_is_object(child)) && !rng_one_in(random, 8)) {
        mutate(child, random);
        return;
    }
    const char fresh[] = {(char)rng_int(random, 'a', 'z'), '\0'};
    json_t *holder = parse(quoted("%s", values[rng_int(random, 0, HB_COUNT_OF(values) - 1)]));
    if (child && rng_one_in(random, 3))
        pair ? json_object_del(json, json_object_iter_key(pair)) : json_array_remove(json, place);
    else if (json_is_object(json))
        json_object_set(json, pair ? json_object_iter_key(pair) : fresh, json_array_get(holder, 0));
    else
        json_array_insert(json, place, json_array_get(holder, 0));
    json_decref(holder);
}

TEST(any_change_reads_back_and_no_change_is_no_diff)
{
    for (uint64_t seed = 1; seed <= 40; seed++) {
        rng random = {seed};
        art_buffer text = {0};
        art_print(&text, "%s", read_whole_file("game/art/game.recipe.json", NULL));
        json_t *recipe = parse(text.data);
        for (int round = 0; round < 12; round++) {
            art_buffer same = rewrite(text.data, recipe);
            assert_string_equal(same.data, text.data);
            for (int i = rng_int(&random, 1, 4); i > 0; i--)
                mutate(recipe, &random);
            art_buffer_free(&text);
            text = rewrite(same.data, recipe);
            json_t *read = parse(text.data);
            CHECK(json_equal(read, recipe), "seed %d, round %d: %s", (int)seed, round, text.data);
            json_decref(read);
            art_buffer_free(&same);
        }
        json_decref(recipe);
        art_buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_touched),
        cmocka_unit_test(any_change_reads_back_and_no_change_is_no_diff),
    };
    return RUN_TESTS(tests);
}
