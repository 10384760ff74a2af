// The editor's one function, with no server: an edit gives what a fresh start would, and any
// allocation may fail.
#include "art.h"

#include "editor.h"
#include "support/random.h"

#include <jansson.h>
#include <stdio.h>

static size_t calls, failing_call;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return ++calls == failing_call ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return ++calls == failing_call ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return ++calls == failing_call ? NULL : __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static editor_session *open_editor(void)
{
    static const char *path;
    path = path ? path : scratch_path("r.json"); // Not while allocations fail.
    editor_session *editor;
    editor_open(&path, 1, &(editor_options){0}, &editor, NULL);
    return editor;
}

static editor_reply post(editor_session *editor, const char *path, const char *body)
{
    return editor_answer(editor, &(editor_request){"POST", path, body, strlen(body)});
}

static json_t *ask(editor_session *editor, const char *path, const char *body)
{
    const editor_reply reply = post(editor, path, body);
    json_t *json = json_loadb(reply.body, reply.size, 0, NULL);
    CHECK(reply.status == 200 && json, "%s: %.*s", body, (int)reply.size, (const char *)reply.body);
    return json;
}

static void make_entry(rng *random, char *entry, size_t size)
{
    static const char *const shapes[] = {"'shape':'box'",
                                         "'shape':'box','per':'kind'",
                                         "'shape':'box','per':'kind','bias':'generous'",
                                         "'shape':'circle','grow':1",
                                         "'shape':'none'",
                                         "'shrink':1",
                                         "'shape':'bounds','region':[5,0,16,16]",
                                         "'box':[0,0,3,3]",
                                         "'box':[0,0,4,3]",
                                         "'mask':{'rows':['#.#']}"};
    static const char *const places[] = {"", ",'frames':[1]", ",'frames':['2-3']", ",'clip':'jab'"};
    snprintf(entry, size, "{'origin':'%s','clips':{'jab':{'frames':[1,2]}},'parts':[",
             rng_one_in(random, 8) ? "center" : "bottom");
    for (int i = rng_int(random, 1, 4); i > 0; i--)
        snprintf(entry + strlen(entry), size - strlen(entry), "{'role':'%s',%s%s}%s",
                 rng_one_in(random, 3) ? "hit" : "hurt",
                 shapes[rng_int(random, 0, HB_COUNT_OF(shapes) - 1)],
                 places[rng_int(random, 0, HB_COUNT_OF(places) - 1)], i > 1 ? "," : "]}");
}

// Adds an update to what a page knows of the first kind. Pictures have new names in each editor.
static void absorb(json_t *known, const json_t *update)
{
    json_t *kind = json_array_get(json_object_get(update, "kinds"), 0), *frame;
    size_t i;
    json_array_foreach (json_object_get(kind, "frames"), i, frame) {
        char key[16];
        snprintf(key, sizeof key, "%d", (int)json_integer_value(json_object_get(frame, "frame")));
        json_object_del(frame, "picture");
        json_object_set(known, key, frame);
    }
    json_object_del(kind, "frames");
    json_object_update(known, kind);
}

TEST(an_edit_gives_what_a_fresh_start_would)
{
    scratch_reset();
    write_sheet("hero.png", "ac fi");
    write_recipe("");
    editor_session *edited = open_editor();
    json_t *known = json_object(), *reply = ask(edited, "api/open", "{}");
    absorb(known, reply);
    json_decref(reply);
    rng random = {16};
    for (int round = 0; round < 150; round++) {
        char entry[1024];
        make_entry(&random, entry, sizeof entry);
        reply = ask(
            edited, "api/change",
            quoted("{'serial':1,'kind':'hero','frames':[0,1,2,3,4],'patch':{'kinds':{'hero':%s}}}",
                   entry));
        absorb(known, reply);

        editor_session *fresh = open_editor();
        json_t *expected = json_object();
        json_t *opened = ask(
            fresh, "api/open",
            quoted(
                "{'recipe':{'recipe':1,'art':[{'path':'.','grid':'16x16'}],'kinds':{'hero':%s}}}",
                entry));
        json_t *views =
            ask(fresh, "api/frames", quoted("{'serial':1,'kind':'hero','frames':[0,1,2,3,4]}"));
        absorb(expected, opened);
        CHECK(json_is_null(json_object_get(known, "error")), "round %d does not bake: %s", round,
              entry);
        CHECK(json_equal(known, expected) &&
                  json_equal(json_object_get(views, "views"), json_object_get(reply, "views")),
              "round %d: %s", round, entry);
        json_t *const spent[] = {reply, expected, opened, views};
        for (size_t i = 0; i < HB_COUNT_OF(spent); i++)
            json_decref(spent[i]);
        editor_close(fresh);
    }
    json_decref(known);
    editor_close(edited);
}

TEST(an_edit_sends_only_the_frames_that_it_changed)
{
    scratch_reset();
    write_sheet("hero.png", "acfi");
    write_sheet("rival.png", "acfi");
    write_recipe("'*':{'parts':[{'role':'hurt','shape':'box'}]}");
    editor_session *editor = open_editor();
    json_decref(ask(editor, "api/open", "{}"));
    json_t *reply = ask(editor, "api/change",
                        quoted("{'serial':1,'patch':{'kinds':{'rival':{'parts':[{'role':'hurt','"
                               "shape':'box'},{'role':'hit','point':[0,0],'frames':[2]}]}}}}"));
    const char *name = NULL;
    int frame = -1;
    assert_int_equal(json_unpack(reply, "{s:[{s:s, s:[{s:i}!]}!]}", "kinds", "name", &name,
                                 "frames", "frame", &frame),
                     0);
    assert_string_equal(name, "rival");
    assert_int_equal(frame, 2);
    json_decref(reply);
    editor_close(editor);
}

// Whether it got as far as saving.
static bool edit_and_save(size_t failing)
{
    static const char *const steps[][2] = {
        {"api/open", "{}"},
        {"api/change", "{'serial':1,'kind':'hero','frames':[1],'patch':{'kinds':{'door':{'blank':1,"
                       "'data':{'a':'b'}}}}}"},
        {"api/danger", "{'serial':1,'kind':'hero','role':'hurt','other':{'kind':'hero','role':'"
                       "body','flipped':true}}"},
    };
    calls = 0;
    failing_call = failing;
    editor_session *editor = open_editor();
    bool works = editor != NULL;
    for (size_t i = 0; works && i < HB_COUNT_OF(steps); i++)
        works = post(editor, steps[i][0], quoted("%s", steps[i][1])).status == 200;
    works = works && !editor_pin(editor, NULL);
    failing_call = 0;
    editor_close(editor);
    return works;
}

TEST(the_recipe_is_whole_whichever_allocation_fails)
{
    scratch_reset();
    write_sheet("hero.png", "ac");
    write_recipe("'hero':{'clips':{'a':{'frames':[0,1]}},'parts':[{'role':'hurt','shape':'box'},"
                 "{'role':'hit','name':'fist','point':[4,5],'frames':[1]}]}");
    run_ok("hitbox edit --pin $T/r.json");
    write_sheet("hero.png", "abc");
    const char *before = read_whole_file(scratch_path("r.json"), NULL);
    assert_true(edit_and_save(0));
    const char *after = read_whole_file(scratch_path("r.json"), NULL);
    assert_string_not_equal(before, after);
    for (size_t failing = 1, count = calls; failing <= count; failing++) {
        scratch_text("r.json", before);
        const bool saved = edit_and_save(failing);
        const char *text = read_whole_file(scratch_path("r.json"), NULL);
        CHECK(strcmp(text, after) == 0 || (!saved && strcmp(text, before) == 0),
              "allocation %zu of %zu: %s", failing, count, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_gives_what_a_fresh_start_would),
        cmocka_unit_test(an_edit_sends_only_the_frames_that_it_changed),
        cmocka_unit_test(the_recipe_is_whole_whichever_allocation_fails),
    };
    return RUN_TESTS(tests);
}
