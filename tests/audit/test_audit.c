// The audit's figures against plain loops, and its flags and limits through the command.
#include "export/writer.h"
#include "inspect/audit/audit.h"
#include "support/command.h"
#include "support/shapes.h"

#include <math.h>

#define ALIEN "docs/hitboxes/alien.png --grid 32x24"

enum { FIELD = 16 }; // Everything random lies within this many pixels of the origin.

static const hb_vec2 origin = {0, 0};

static void save_kinds(const hb_kind *kinds, int count)
{
    hb_table *table;
    CHECK_OK(hb_table_create(kinds, count, NULL, &table, NULL));
    CHECK_OK(art_save_table(table, scratch_path("t.json"), NULL, &(art_options){0}, NULL));
    hb_table_destroy(table);
}

static hb_status measure_kind(void *audit, const art_baked *kind, hb_error *error)
{
    return art_audit_add_kind(audit, kind, error);
}

// The audit lasts until the next call.
static void audit_file(art_audit *audit, const char *path)
{
    static art_baker baker;
    art_baker_free(&baker);
    baker = (art_baker){.visit = measure_kind, .context = audit};
    CHECK_OK(art_bake_paths(&baker, &path, 1, &(art_options){0}, NULL));
}

static bool covers(const hb_shape *shape, int x, int y)
{
    const hb_shape centre = hb_point((float)x + 0.5F, (float)y + 0.5F);
    return hb_overlap(shape, origin, &centre, origin);
}

static void add_to(art_tally *tally, bool hitbox, bool art)
{
    tally->both += hitbox && art;
    tally->phantom += hitbox && !art;
    tally->missed += !hitbox && art;
}

static void check_tally(art_tally got, art_tally wanted)
{
    assert_int_equal(got.both, wanted.both);
    assert_int_equal(got.phantom, wanted.phantom);
    assert_int_equal(got.missed, wanted.missed);
}

static int nearest_squared(const hb_shape *art, int x, int y)
{
    int nearest = INT32_MAX;
    for (int v = -FIELD; v < FIELD; v++)
        for (int u = -FIELD; u < FIELD; u++)
            if ((u - x) * (u - x) + (v - y) * (v - y) < nearest &&
                hb_mask_get(art->mask, u - (int)art->points[0].x, v - (int)art->points[0].y))
                nearest = (u - x) * (u - x) + (v - y) * (v - y);
    return nearest;
}

// Each of `actor` and `bullet` is a body and then hitboxes: two, and one.
static void check_row(const art_audit_row *row, const hb_part *actor, const hb_part *bullet)
{
    art_tally pixels = {0}, offsets = {0};
    int furthest = 0;
    for (int y = -2 * FIELD; y < 2 * FIELD; y++) {
        for (int x = -2 * FIELD; x < 2 * FIELD; x++) {
            const bool covered = covers(&actor[1].shape, x, y) || covers(&actor[2].shape, x, y);
            add_to(&pixels, covered, covers(&actor[0].shape, x, y));
            const int squared = covered ? nearest_squared(&actor[0].shape, x, y) : 0;
            furthest = squared > furthest ? squared : furthest;

            const hb_vec2 at = {(float)x, (float)y};
            add_to(&offsets,
                   hb_overlap(&actor[1].shape, origin, &bullet[1].shape, at) ||
                       hb_overlap(&actor[2].shape, origin, &bullet[1].shape, at),
                   hb_overlap(&actor[0].shape, origin, &bullet[0].shape, at));
        }
    }
    check_tally(row->pixels, pixels);
    check_tally(row->duel.offsets, offsets);
    CHECK(row->reach == sqrt(furthest), "reach is %g, not %g", row->reach, sqrt(furthest));
}

static hb_shape random_body(rng *random, int most_side)
{
    for (;;) {
        const int width = rng_int(random, 1, most_side), x = rng_int(random, -12, 0);
        hb_mask *mask = random_mask(random, width, rng_int(random, 1, most_side));
        if (hb_mask_area(mask))
            return hb_pixels(mask, x, rng_int(random, -12, 0));
        hb_mask_destroy(mask);
    }
}

static hb_shape random_capsule(rng *random)
{
    const float x = random_coordinate(random, 8), y = random_coordinate(random, 8);
    return hb_capsule(x, y, y / 2, -x, rng_float(random, 1, 4));
}

TEST(figures_match_plain_loops)
{
    rng random = {1};
    for (int round = 0; round < 60; round++) {
        hb_part actor[3] = {{.role = "body"}, {.role = "hurt"}, {.role = "hurt"}};
        hb_part bullet[2] = {{.role = "body"}, {.role = "hit"}};
        actor[0].shape = random_body(&random, FIELD);
        actor[1].shape = random_body(&random, 8);
        actor[2].shape = random_capsule(&random);
        bullet[0].shape = random_body(&random, 5);
        bullet[1].shape = random_capsule(&random);
        const hb_frame frames[] = {{actor, .part_count = 3}, {bullet, .part_count = 2}};
        const hb_kind kinds[] = {{"actor", frames, .frame_count = 1},
                                 {"bullet", frames + 1, .frame_count = 1}};
        save_kinds(kinds, 2);

        art_audit audit = {.role = "hurt"};
        const char *path = scratch_path("t.json");
        audit_file(&audit, path);
        CHECK_OK(art_audit_against(&audit, &audit.kinds[1], NULL));
        assert_int_equal(audit.kinds[0].row_count, 1);
        check_row(audit.kinds[0].rows, actor, bullet);
        art_audit_free(&audit);
        free_shape(&actor[0].shape);
        free_shape(&actor[1].shape);
        free_shape(&bullet[0].shape);
    }
}

TEST(json_gives_each_frame_and_role)
{
    assert_string_equal(
        run_ok("hitbox audit " ALIEN " --shape box --origin center --json"),
        "{\"frames\":[\n"
        "{\"kind\":\"alien\",\"frame\":0,\"role\":\"body\",\"both\":420,\"phantom\":12,"
        "\"missed\":48,\"reach\":1.41},\n"
        "{\"kind\":\"alien\",\"frame\":1,\"role\":\"body\",\"both\":420,\"phantom\":12,"
        "\"missed\":44,\"reach\":1.41}],\n\"flags\":[]}\n");
    CHECK_CONTAINS(run_ok("hitbox audit " ALIEN " --json"), "468,\"phantom\":0,\"missed\":0");
    // A table's masks stand for the art, wherever the origin is moved to.
    run_ok("hitbox bake " ALIEN " --origin 3,4 -o $T/t.json");
    CHECK_CONTAINS(run_ok("hitbox audit $T/t.json --origin center --shape box --json"),
                   "420,\"phantom\":12,\"missed\":48");
    CHECK_CONTAINS(run_ok("hitbox audit " ALIEN " --shape tip:up --json"), ":1,\"phantom\":0");
}

TEST(a_box_passes_a_gap_of_its_own_size)
{
    CHECK_CONTAINS(
        run_ok("hitbox audit " ALIEN " --shape box --against docs/hitboxes/shot.png --json"),
        "\"gap\":[24,18],\"pixel_gap\":[32,24]");
    // These bullets are drawn much larger than their cores, and may even overlap.
    CHECK_CONTAINS(run_ok("hitbox audit docs/hitboxes/ship.png --shape core:2x3 --against "
                          "docs/hitboxes/missile.png --json"),
                   "\"gap\":[0,0]");
    // Each bullet's box is a pixel inside what is drawn, so the gap looks two narrower.
    CHECK_CONTAINS(run_ok("hitbox audit " ALIEN " --shape bounds --shrink 1 --against "
                          "docs/hitboxes/shot.png --json"),
                   "\"gap\":[28,20]");
    check_failure(run_shell("hitbox audit " ALIEN " --against gone.png"), 1, "--against: gone.png");
    check_failure(run_shell("hitbox audit " ALIEN " --against docs/hitboxes/guide.recipe.json"), 1,
                  "has 5 kinds");
}

TEST(flags_name_the_frame)
{
    hb_mask *tall = mask_from_text("# # # # # # # #"), *low = mask_from_text("#");
    const hb_part stand[] = {{"body", hb_pixels(tall, 0, 0)}, {"hurt", hb_box(0, 0, 1, 8)}};
    const hb_part crouch[] = {{"body", hb_pixels(low, 0, 7)}, {"hurt", hb_box(0, 7, 1, 8)}};
    const hb_part slip[] = {stand[0], {"hurt", hb_box(0, 0, 6, 8)}, {"hit", hb_box(1, 0, 3, 3)}};
    const hb_frame frames[] = {{stand, .part_count = 2},     {crouch, .part_count = 2},
                               {slip, .part_count = 3},      {stand, .part_count = 1},
                               {stand + 1, .part_count = 1}, {NULL, .part_count = 0}};
    const hb_clip clips[] = {{"duck", (int[]){0, 1}, 2, .loops = true},
                             {"slip", (int[]){2, 0, 2, 0}, .frame_count = 4}};
    const hb_kind kinds[] = {{"man", frames, 4, clips, .clip_count = 2},
                             {"ghost", frames + 4, .frame_count = 1},
                             {"rock", frames + 3, .frame_count = 1},
                             {"void", frames + 5, .frame_count = 1}};
    save_kinds(kinds, 4);
    assert_string_equal(
        strstr(run_ok("hitbox audit $T/t.json"), "\n\n"),
        "\n\nman: frame 0: hurt: the right edge jumps 5 px from frame 2, while the art's moves 0\n"
        "man: frame 2: hit: part 2 lies wholly outside the art\n"
        "man: frame 2: hurt: the right edge jumps 5 px from frame 0, while the art's moves 0\n"
        "man: frame 3: hurt: the frame has no hurtbox\n"
        "ghost: frame 0: the kind has no picture or body mask, so every pixel counts as phantom\n"
        "void: frame 0: the frame has no hurtbox, nor any other part\n"
        "void: frame 0: the kind has no picture or body mask, so every pixel counts as phantom\n");
    const char *json = run_ok("hitbox audit $T/t.json --jump 5 --hurt hurt --json");
    assert_null(strstr(json, "jump"));
    CHECK_CONTAINS(json, "\"rock\",\"frame\":0,\"role\":\"hurt\",\"flag\":\"no-hurtbox\"");
    CHECK_CONTAINS(json, "\"reach\":null");
    hb_mask_destroy(tall);
    hb_mask_destroy(low);
}

TEST(limits_make_a_check)
{
    run_ok("hitbox audit " ALIEN " --shape box --max-phantom 12 --max-missed 48");
    run_ok("hitbox audit " ALIEN " --shape box --max-phantom 2.8%% --max-missed 10.3%%");
    run_ok("hitbox audit " ALIEN " --shape polygon --bias inside --max-phantom 0");
    const command_result over =
        run_shell("hitbox audit " ALIEN " --shape box --max-missed 47 --json");
    check_failure(over, 1, "alien.png: kind \"alien\": frame 0: body: 48 missed pixels (10.3%)");
    CHECK_CONTAINS(over.out, "\"flag\":\"missed\"");
    check_failure(run_shell("hitbox audit " ALIEN " --shape box --max-phantom 2.7%%"), 1,
                  "12 phantom");
    check_failure(run_shell("hitbox audit " ALIEN " --shape none --max-missed 99%%"), 1,
                  "468 missed");
    check_failure(run_shell("hitbox audit " ALIEN " --role hrut"), 1, "no part has the role");
    static const char *const bad[] = {"-1", "1.5", "nan", "101%", "%", "5%%", "1e3", "0x10"};
    for (size_t i = 0; i < HB_COUNT_OF(bad); i++)
        check_failure(run_shell("hitbox audit " ALIEN " --max-missed %s", bad[i]), 2, "expected");
}

TEST(the_page_is_repeatable_and_spares_the_art)
{
    run_ok("cp docs/hitboxes/shot.png $T/ && hitbox audit $T/shot.png --html $T/a.html && "
           "hitbox audit $T/shot.png --html - | cmp - $T/a.html");
    check_failure(run_shell("hitbox audit $T/shot.png --html $T/shot.png"), 2, "would replace");
    check_failure(run_shell("hitbox audit $T/shot.png --html - --json"), 2, "cannot share");
}

TEST(the_pixels_of_boxes_are_not_kept)
{
    const hb_part part = {"hurt", hb_box(-3, 1, 500, 400)};
    const hb_frame frame = {.parts = &part, .part_count = 1};
    save_kinds(&(hb_kind){.name = "wall", .frames = &frame, .frame_count = 1}, 1);
    const char *path = scratch_path("t.json");
    for (int page = 0; page < 2; page++) {
        art_audit audit = {.keep_pictures = page};
        audit_file(&audit, path);
        assert_int_equal(audit.kinds->rows->pixels.phantom, 503 * 399);
        assert_null(audit.arena.masks);
        art_audit_free(&audit);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_match_plain_loops),
        cmocka_unit_test(json_gives_each_frame_and_role),
        cmocka_unit_test(a_box_passes_a_gap_of_its_own_size),
        cmocka_unit_test(flags_name_the_frame),
        cmocka_unit_test(limits_make_a_check),
        cmocka_unit_test(the_page_is_repeatable_and_spares_the_art),
        cmocka_unit_test(the_pixels_of_boxes_are_not_kept),
    };
    return RUN_TESTS(tests);
}
