// --data: frames' names, user data and slices' pivots.
#include "aseprite_writer.h"
#include "baking.h"

#define BYTES(text) (text), sizeof(text) - 1

static void print_label(art_buffer *out, const char *owner, const char *name, hb_data data)
{
    if (*name || data.count)
        art_print(out, "%s%s%s%s:", out->size ? "\n" : "", owner, *name ? " " : "", name);
    for (int i = 0; i < data.count; i++) {
        const hb_property *at = &data.properties[i];
        if (at->type == HB_PROPERTY_NUMBER)
            art_print(out, " %s=%.9g", at->key, at->number);
        else
            art_print(out, " %s=%s", at->key,
                      at->text          ? at->text
                      : at->number != 0 ? "true"
                                        : "false");
    }
}

// A line for each thing in the first kind that has a name or data.
static void check_labels(const char *words, const char *expected)
{
    const baked *result = bake(words);
    CHECK(!result->status, "%s", result->error);
    const hb_kind *kind = hb_table_kind(result->table, 0);
    const hb_kind_labels *labels = hb_table_labels(result->table, 0);
    art_buffer out = {0};
    print_label(&out, "kind", "", labels->data);
    for (int i = 0; i < kind->clip_count; i++)
        print_label(&out, kind->clips[i].name, "", labels->clips[i]);
    for (int i = 0; i < kind->frame_count; i++) {
        const hb_frame_labels *frame = &labels->frames[i];
        print_label(&out, "frame", frame->frame.name, frame->frame.data);
        for (int part = 0; part < kind->frames[i].part_count; part++)
            print_label(&out, kind->frames[i].parts[part].role, frame->parts[part].name,
                        frame->parts[part].data);
    }
    assert_string_equal(out.data ? out.data : "", expected);
    art_buffer_free(&out);
}

TEST(an_aseprite_file)
{
    ase_begin(4, 1, 32);
    ase_user_data("boss", 4,
                  BYTES("\2\0hp\4\0\xfe\xff"
                        "\3\0big\1\0\1"
                        "\1\0g\x0b\0\xcd\xcc\xcc\x3d"
                        "\1\0u\3\0\xff"));
    ase_layer("skin", SHOWN, IMAGE, 0, 255);
    ase_user_data("layer", 1, BYTES("\4\0skin\x0a\0\0\x80\1\0"));
    ase_layer("@hit", SHOWN, IMAGE, 0, 255);
    ase_user_data(NULL, 2,
                  BYTES("\3\0dmg\2\0\1"
                        "\4\0push\x0e\0\2\0\0\0\xfd\xff\xff\xff"));
    ase_tag("jab", 0, 0, 0, 0);
    ase_user_data(NULL, 1, BYTES("\1\0m\x12\0\1\0\0\0\1\0v\x11\0\2\0\0\0\x0d\0\1\0a\1\0b"));
    ase_slice("hand", 1, (const int[][7]){{0, 1, 0, 2, 1, 2, 1}});
    ase_user_data("left", 0, NULL, 0);
    ase_cel(0, 0, 0, 255, "#");
    ase_user_data("step", 0, NULL, 0);
    ase_cel(1, 0, 0, 255, "#");
    ase_user_data(NULL, 1, BYTES("\3\0dmg\2\0\x09"));
    ase_save("a.ase");
    static const char all[] =
        "kind: text=boss skin=1.5 hp=-2 big=true g=0.1 u=255\njab: m.v.0=a m.v.1=b\n"
        "frame: text=step\nhit: dmg=9 push.x=2 push.y=-3\nhand: text=left\npoint hand: text=left";
    check_labels("a.ase --data", all);
    const hb_shape *point = &baked_frame(0)->parts[3].shape;
    CHECK(point->type == HB_SHAPE_POINT && point->points[0].x == 3 && point->points[0].y == 1,
          "wrong point");
    check_without_memory("a.ase --data");
    check_labels("a.ase", "");
    assert_int_equal(baked_frame(0)->part_count, 3);

    // Tables keep theirs without being asked.
    run_ok("hitbox bake $T/a.ase --data -o $T/t.json && hitbox bake $T/t.json -o $T/t.hbx");
    check_labels("t.json", all);
    check_labels("t.hbx", all);
}

#define REGION(name) "'" name "': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}"

TEST(an_export)
{
    write_png("a.png", "#.");
    write_json(
        "a.json",
        "{'frames': {" REGION("a (skin) 0.ase") "," REGION(
            "a (@hit) 0.ase") "}, 'meta': {"
                              "'frameTags': [{'name': 'jab', 'from': 0, 'to': 0, 'data': "
                              "'two\nlines'}],"
                              "'layers': [{'name': 'skin', 'properties': {'hp': 2, 'at': "
                              "'[unsupported type]'}, 'cels': [{'frame': 0, 'data': 'step'}]},"
                              "{'name': '@hit', 'properties': {'dmg': 1, 'push': {'x': 2}}, "
                              "'cels': [{'frame': 0, 'properties': {'dmg': 9}}]}],"
                              "'slices': [{'name': 'hand', 'keys': [{'frame': 0, 'pivot': {'x': 1, "
                              "'y': 0}, 'bounds': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}]},"
                              "{'name': 'foot', 'keys': [{'frame': 0, 'bounds': {'x': 0, 'y': 0, "
                              "'w': 1, 'h': 1}}]}]}}");
    check_labels("a.json --data", "kind: hp=2\njab: text=two\nlines\nframe a (skin) 0.ase: "
                                  "text=step\nhit: dmg=9 push.x=2\npoint hand:");
    check_without_memory("a.json --data");
    check_labels("a.json", "");
}

TEST(frames_keep_their_names)
{
    write_png("art/a_1.png", "#.");
    write_png("art/a_2.png", "#.");
    check_labels("art --data", "frame a_1:\nframe a_2:");
    write_json("b.json", "{'frames': {" REGION("x/go1.png") "}, 'meta': {'image': 'art/a_1.png'}}");
    check_labels("b.json --data", "frame x/go1.png:");
    scratch_text("b.atlas", "art/a_1.png\nsize:2,1\ngo\nbounds:0,0,1,1\nindex:7\n");
    check_labels("b.atlas --data", "frame go_7:");
    scratch_text("b.air", "[Begin Action 0]\n200,1,0,0,1\n");
    check_labels("b.air --data", "frame 200,1:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_aseprite_file),
        cmocka_unit_test(an_export),
        cmocka_unit_test(frames_keep_their_names),
    };
    return RUN_TESTS(tests);
}
