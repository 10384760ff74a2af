// Aseprite's JSON export must play as the Aseprite file does, whatever its options.
#include "aseprite_writer.h"
#include "baking.h"
#include "support/random.h"

#include <stdio.h>

enum {
    FRAMES = 6,
    LAYERS = 3,
    SIDE = 4,
    TAGS = 3,
    SLOT = SIDE + 4,
    MOST_SAMPLES = TAGS * LAYERS * FRAMES
};
enum { DEFAULT_NAMES, FRAME_NAMES, TAG_NAMES, ONE_BASED_NAMES, NAMINGS };

static const char *const layer_names[LAYERS] = {"skin", "@hurt", "cape (red)"};
static const char *const tag_names[TAGS] = {"idle", "attack1", "fall down"};
static const char *const directions[] = {"forward", "reverse", "pingpong"};

typedef struct drawn_sprite {
    char cels[FRAMES][LAYERS][SIDE + 1]; // One row high.
    int tags[TAGS][3];                   // From, to and direction.
    int keys[2][7];
} drawn_sprite;

typedef struct export_options {
    bool ignores_empty, trims, splits_tags, splits_layers, is_array;
    int padding, only_tag, naming; // `only_tag` is -1 for all.
} export_options;

typedef struct exporter {
    const drawn_sprite *sprite;
    export_options options;
    art_buffer json;
    char sheet[MOST_SAMPLES * SLOT][SLOT + 1];
    int count;
} exporter;

static bool is_empty(const drawn_sprite *sprite, int frame)
{
    return !memchr(sprite->cels[frame], '#', sizeof sprite->cels[frame]);
}

// The tags cover every frame. They overlap only when each is exported apart.
static drawn_sprite random_sprite(rng *random, export_options options)
{
    drawn_sprite sprite = {0};
    const int overlap = options.splits_tags || options.only_tag >= 0 ? rng_int(random, 0, 1) : 0;
    for (int i = 0; i < TAGS; i++)
        memcpy(sprite.tags[i],
               (int[]){2 * i, 2 * i + 1 + (i + 1 < TAGS ? overlap : 0), rng_int(random, 0, 1)},
               sizeof *sprite.tags);
    for (int frame = 0; frame < FRAMES; frame++) {
        const bool is_blank = frame % 2 == 0 && rng_one_in(random, 3);
        for (int layer = 0; layer < LAYERS; layer++)
            for (int x = 0; x < SIDE; x++) {
                const bool is_drawn = !is_blank && (layer != 1 || options.splits_layers);
                const bool is_sure = frame % 2 && x == frame % SIDE && layer < 2;
                sprite.cels[frame][layer][x] =
                    is_drawn && (is_sure || rng_one_in(random, 5)) ? '#' : '.';
            }
    }
    const int first = rng_int(random, 0, FRAMES - 2);
    memcpy(sprite.keys[0], (int[7]){first, 1, 0, 2, 1}, sizeof *sprite.keys);
    memcpy(sprite.keys[1],
           (int[7]){rng_int(random, first + 1, FRAMES - 1), 0, 0, rng_int(random, 0, 3), 1},
           sizeof *sprite.keys);
    return sprite;
}

static void write_original(const drawn_sprite *sprite)
{
    ase_begin(SIDE, 1, 32);
    for (int i = 0; i < LAYERS; i++)
        ase_layer(layer_names[i], SHOWN, IMAGE, 0, 255);
    for (int i = 0; i < TAGS; i++)
        ase_tag(tag_names[i], sprite->tags[i][0], sprite->tags[i][1], sprite->tags[i][2], 0);
    ase_slice("hit", 2, sprite->keys);
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame)
            ase_frame(100);
        for (int layer = 0; layer < LAYERS; layer++)
            ase_cel(layer, 0, 0, 255, sprite->cels[frame][layer]);
    }
    ase_save("hero.aseprite");
}

// `tag` and `layer` are -1 unless it was split by them.
static void print_name(exporter *out, int tag, int layer, int frame)
{
    const int within = tag < 0 ? frame / 2 : tag, from = out->sprite->tags[within][0];
    const int naming = out->options.naming, number = tag < 0 ? frame : frame - from;
    const char *layer_name = layer < 0 ? "" : layer_names[layer];
    if (naming == DEFAULT_NAMES)
        art_print(&out->json, "hero%s%s%s%s%s %d.aseprite", layer < 0 ? "" : " (", layer_name,
                  layer < 0 ? "" : ")", tag < 0 ? "" : " #", tag < 0 ? "" : tag_names[tag], number);
    else if (naming == FRAME_NAMES)
        art_print(&out->json, "%s%s%d", layer_name, tag < 0 ? "" : tag_names[tag], number);
    else if (naming == TAG_NAMES)
        art_print(&out->json, "hero2/%s/%s-%03d.png", tag_names[within], layer_name, frame - from);
    else
        art_print(&out->json, "%s_%s_%d", layer_name, tag < 0 ? "" : tag_names[tag], number + 1);
}

static void add_sample(exporter *out, int tag, int layer, int frame)
{
    char row[SIDE + 1] = "....";
    for (int i = 0; i < LAYERS * SIDE; i++)
        if ((layer < 0 || layer == i / SIDE) && out->sprite->cels[frame][i / SIDE][i % SIDE] == '#')
            row[i % SIDE] = '#';
    const export_options options = out->options;
    const char *first = strchr(row, '#');
    if (!first && options.ignores_empty)
        return;
    const int x = options.trims && first ? (int)(first - row) : 0, top = out->count * SLOT;
    const int width = !options.trims ? SIDE : first ? (int)(strrchr(row, '#') - first) + 1 : 1;
    memcpy(&out->sheet[top + options.padding][options.padding], row + x, (size_t)width);
    art_print(&out->json, "%s%s", out->count++ ? "," : "",
              options.is_array ? "{'filename': '" : "'");
    print_name(out, tag, layer, frame);
    art_print(&out->json,
              "%s'frame': {'x': 0, 'y': %d, 'w': %d, 'h': %d}, 'duration': 100,"
              "'spriteSourceSize': {'x': %d, 'y': 0, 'w': %d, 'h': 1}, 'sourceSize': {'w': %d, "
              "'h': 1}}\n",
              options.is_array ? "', " : "': {", top, width + 2 * options.padding,
              1 + 2 * options.padding, x, width, SIDE);
}

static void write_export(const drawn_sprite *sprite, export_options options)
{
    exporter out = {.sprite = sprite, .options = options};
    memset(out.sheet, '.', sizeof out.sheet);
    art_print(&out.json, "{'frames': %s", options.is_array ? "[" : "{");
    for (int item = 0; item < (options.splits_tags ? TAGS : 1); item++)
        for (int layer = 0; layer < (options.splits_layers ? LAYERS : 1); layer++) {
            const int tag = options.splits_tags ? item : options.only_tag;
            for (int frame = tag < 0 ? 0 : sprite->tags[tag][0];
                 frame <= (tag < 0 ? FRAMES - 1 : sprite->tags[tag][1]); frame++)
                add_sample(&out, tag, options.splits_layers ? layer : -1, frame);
        }
    art_print(&out.json, "%s, 'meta': {'version': '1.3.9', 'frameTags': [",
              options.is_array ? "]" : "}");
    for (int i = 0; i < TAGS; i++)
        art_print(&out.json, "%s{'name': '%s', 'from': %d, 'to': %d, 'direction': '%s'}",
                  i ? "," : "", tag_names[i], sprite->tags[i][0], sprite->tags[i][1],
                  directions[sprite->tags[i][2]]);
    art_print(&out.json,
              "], 'layers': [{'name': 'skin'}, %s{'name': 'cape (red)'}], 'slices': [{'name': "
              "'hit', 'keys': [",
              options.splits_layers ? "{'name': '@hurt'}, " : "");
    for (int i = 0; i < 2; i++)
        art_print(&out.json, "%s{'frame': %d, 'bounds': {'x': %d, 'y': 0, 'w': %d, 'h': 1}}",
                  i ? "," : "", sprite->keys[i][0], sprite->keys[i][1], sprite->keys[i][3]);
    art_print(&out.json, "]}]}}");
    write_json("hero.json", out.json.data);
    art_buffer_free(&out.json);
    for (int y = 0; y < out.count * SLOT; y++)
        out.sheet[y][SLOT] = y + 1 < out.count * SLOT ? ' ' : '\0';
    write_png("hero.png", (const char *)out.sheet);
}

// What each clip shows. For the original, less what the export leaves out.
static void play(const char *file, const drawn_sprite *original, export_options options,
                 art_buffer *out)
{
    const baked *result = bake(file);
    CHECK(!result->status && hb_table_kind_count(result->table) == 1, "%s%s", result->error,
          result->warnings);
    const hb_kind *kind = hb_table_kind(result->table, 0);
    for (const hb_clip *clip = kind->clips; clip < kind->clips + kind->clip_count; clip++) {
        if (original && options.only_tag >= 0 && clip != &kind->clips[options.only_tag])
            continue;
        art_print(out, "\n%s:", clip->name);
        for (int i = 0; i < clip->frame_count; i++)
            if (!original || !options.ignores_empty || !is_empty(original, clip->frames[i])) {
                describe_frame(out, &kind->frames[clip->frames[i]]);
                art_print(out, " |");
            }
    }
}

TEST(every_mix_of_options_plays_as_the_original)
{
    rng random = {15};
    int doubtful = 0;
    enum { ROUNDS = 400 };
    for (int round = 0; round < ROUNDS; round++) {
        export_options options = {rng_one_in(&random, 2),
                                  rng_one_in(&random, 2),
                                  rng_one_in(&random, 3),
                                  rng_one_in(&random, 2),
                                  rng_one_in(&random, 2),
                                  rng_int(&random, 0, 2),
                                  -1,
                                  round % NAMINGS};
        if (!options.splits_tags && rng_one_in(&random, 3))
            options.only_tag = rng_int(&random, 0, TAGS - 1);
        const drawn_sprite sprite = random_sprite(&random, options);
        write_original(&sprite);
        write_export(&sprite, options);
        art_buffer expected = {0}, got = {0};
        play("hero.aseprite", &sprite, options, &expected);
        play("hero.json", NULL, options, &got);
        // Names from 1 with frames left out can be read two ways, and must then be warned of.
        const bool may_differ = options.naming == ONE_BASED_NAMES && options.ignores_empty &&
                                *bake("hero.json")->warnings;
        CHECK(expected.data && got.data, "no memory");
        CHECK(may_differ || strcmp(expected.data, got.data) == 0, "round %d: %s\nbut%s\nfrom %s",
              round, expected.data, got.data, read_whole_file(scratch_path("hero.json"), NULL));
        doubtful += may_differ;
        if (round < 2 * NAMINGS)
            check_without_memory("hero.json");
        art_buffer_free(&expected);
        art_buffer_free(&got);
    }
    CHECK(doubtful < ROUNDS / 20, "%d were doubtful", doubtful);
}

#define A "body@0,0:#"
#define B "body@1,0:#"
#define C "body@0,0:##"
#define TAG(name, from, to) "{'name': '" name "', 'from': " #from ", 'to': " #to "}"
#define LISTED(list) "'frameTags': [" list "]"
#define SLICE(frame)                                                                               \
    "'slices': [{'name': 'hit', 'keys': [{'frame': " #frame                                        \
    ", 'bounds': {'x': 1, 'y': 0, 'w': 2, 'h': 1}}]}]"

// The regions are A, B, C and A again, and have the names between the bars.
static void write_named(const char *names, const char *meta, bool is_grid)
{
    art_buffer text = {0};
    art_print(&text, "{'frames': {");
    for (int i = 0; *names; i++) {
        const int length = (int)strcspn(names, "|");
        art_print(
            &text,
            "%s'%.*s': {'frame': {'x': %d, 'y': 0, 'w': 2, 'h': 1}, 'sourceSize': {'w': 2, 'h': 1},"
            "'spriteSourceSize': {'x': %d, 'y': 0, 'w': 2, 'h': 1}}",
            i ? "," : "", length, names, i % 3 * 2, is_grid ? i % 2 * 2 : 0);
        names += length + (names[length] == '|');
    }
    art_print(&text, "}, 'meta': {'app': 'aseprite', %s}}", meta);
    write_json("h.json", text.data);
    write_png("h.png", "#..###");
    art_buffer_free(&text);
}

TEST(sprites_layers_ranges_and_doubts)
{
    static const char *const cases[][4] = {
        // Several sprites: tags by their order, by their names, and by the frames' names.
        {"bat 0.ase|bat 1.ase|rat 0.ase|rat 1.ase",
         LISTED(TAG("a", 0, 0) "," TAG("b", 1, 1) "," TAG("c", 0, 1)),
         "bat: " A " | " B " ; a=0@0 b=1@0\nrat: " C " | " A " ; c=0,1@0"},
        {"bat_0|bat_1|rat_0|rat_1", LISTED(TAG("fly", 0, 1) "," TAG("run", 0, 1)),
         "bat: " A " | " B " ; fly=0,1@0\nrat: " C " | " A " ; run=0,1@0", "shared out in order"},
        {"bat 0.ase|bat 1.ase|rat.ase", LISTED(TAG("rat_run", 0, 0)) "," SLICE(0),
         "bat: " A " | " B " ; default=0,1@0\nrat: " C " ; rat_run=0@0", "its slices are left out"},
        {"bat_go_0|rat_go_0|rat_up_0",
         LISTED(TAG("go", 0, 0) "," TAG("go", 0, 0) "," TAG("up", 1, 1)),
         "bat: " A " ; go=0@0\nrat: " B " | " C " ; go=0@0 up=1@0"},
        {"idle_0|idle_1|run_0", LISTED(""), "h: " A " | " B " | " C " ; default=0,1,2@0",
         "frames of one sprite"},
        // Layers with no role stay apart.
        {"h (a) 0.ase|h (a) 1.ase|h (b) 1.ase",
         LISTED(TAG("x", 0, 0) "," TAG("y", 1, 1)) "," SLICE(1),
         "h (a): " A " | " B " hit:1,0,3,1 ; x=0@0 y=1@0\nh (b): " C " hit:1,0,3,1 ; y=0@0"},
        {"h 0.ase", "'layers': [{'name': '@hit'}]", "h: " A, "part of the body"},
        // A title that is also a tag, and two tags with one name.
        {"run_0|run_1|run_2", LISTED(TAG("up", 0, 1) "," TAG("run", 2, 2)),
         "h: " A " | " B " | " C " ; up=0,1@0 run=2@0"},
        {"h #go 0.ase|h #go 1.ase|h #go.ase", LISTED(TAG("go", 0, 1) "," TAG("go", 5, 5)),
         "h: " A " | " B " | " C " ; go=0,1@0 go 2=2@0", "no name of its own"},
        // Sorted by name.
        {"h 0.ase|h 10.ase|h 2.ase", LISTED(TAG("x", 2, 10)), "h: " A " | " B " | " C " ; x=2,1@0"},
        // Older versions renumbered tags, and not slices.
        {"h 0.ase|h 2.ase|h 3.ase", "'version': '1.2.25'," LISTED(TAG("x", 1, 2)) "," SLICE(3),
         "h: " A " | " B " | " C " hit:1,0,3,1 ; x=1,2@0"},
        {"h 1.ase|h 2.ase", LISTED(TAG("gone", 0, -1) "," TAG("x", 0, 1)),
         "h: " A " | " B " ; x=0,1@0", "\"gone\" is left out"},
        {"h 0.ase|h 1.ase", LISTED(TAG("x", 0, 1) "," TAG("y", 2, 5)), "h: " A " | " B " ; x=0,1@0",
         "if a range was exported"},
        {"h #x 0.ase|h #x 1.ase", SLICE(1), "h: " A " | " B " hit:1,0,3,1 ; default=0,1@0",
         "export the tags too"},
        {"h|h", "'slices': [], 'layers': [{'name': 'a', 'data': 'two\nlines'}]",
         "h: " A " | " B " ; default=0,1@0"},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        write_named(cases[i][0], cases[i][1], false);
        check_baked("h.json", cases[i][2], cases[i][3]);
        check_without_memory("h.json");
    }
    write_named("h (a) 0.ase|h (b) 0.ase|h (c) 0.ase", LISTED(""), false);
    check_baked("h.json --layer=b=hit --layer=c=", "h: " A " hit@1,0:#", NULL);
}

TEST(a_grid_gives_each_cell_its_share_of_a_slice)
{
    write_named("h 0.ase|h 0.ase|h 1.ase|h 1.ase", LISTED(TAG("x", 1, 1)) "," SLICE(1), true);
    check_baked("h.json", "h: " A " | " B " | " C " hit:1,0,2,1 | " A " hit:0,0,1,1 ; x=2,3@0",
                NULL);
    check_baked("h.json --no-slices", "h: " A " | " B " | " C " | " A " ; x=2,3@0", NULL);
}

TEST(a_region_of_the_wrong_size_is_warned_of)
{
    write_png("h.png", "#..###");
    write_json("h.json",
               "{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}, 'spriteSourceSize':"
               "{'x': 0, 'y': 0, 'w': 1, 'h': 1}}}, 'meta': {'slices': []}}");
    check_baked("h.json", "h: " A, "takes 2x1 of the sheet but was trimmed to 1x1");
}

TEST(more_slices_than_roles_are_left_out)
{
    ase_begin(1, 1, 32);
    for (int i = 0; i < HB_MAX_ROLES; i++) {
        char name[16];
        snprintf(name, sizeof name, "icon%d", i);
        ase_slice(name, 1, (const int[][7]){{0, 0, 0, 1, 1}});
    }
    ase_save("icons.ase");
    check_baked("icons.ase", "icons: -", "its 32 slices are left out");
    check_baked("icons.ase --no-slices", "icons: -", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_of_options_plays_as_the_original),
        cmocka_unit_test(sprites_layers_ranges_and_doubts),
        cmocka_unit_test(a_grid_gives_each_cell_its_share_of_a_slice),
        cmocka_unit_test(a_region_of_the_wrong_size_is_warned_of),
        cmocka_unit_test(more_slices_than_roles_are_left_out),
    };
    return RUN_TESTS(tests);
}
