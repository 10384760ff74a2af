// The game's rules, played through its buttons.
#include "sim/pilot.h"
#include "support/test.h"
#include "view/synth.h"
#include "view/view.h"

static view shown;

static double stopped_clock(void)
{
    return 0;
}

static void hold(game *play, buttons held, int ticks)
{
    while (ticks--)
        CHECK(game_tick(play, held), "%s", play->error.message);
}

static void press(game *play, buttons pressed)
{
    hold(play, pressed, 1);
    hold(play, 0, 1);
}

static game *start(mode chosen)
{
    hb_error error;
    game *play = game_create(1, stopped_clock, &error);
    CHECK(play, "%s", error.message);
    while (play->mode != chosen)
        press(play, BUTTON_MODE);
    press(play, BUTTON_START);
    return play;
}

// Sends a pellet past the ship, this far below its middle.
static void pass_pellet(game *play, float below)
{
    stage *run = &play->stage;
    const hb_vec2 from = vec_add(run->now.ship.look.at, (hb_vec2){30, below});
    pool_add(&run->now.bullets, TYPE_PELLET, to_level(run, from), (hb_vec2){0, 0});
    hold(play, 0, 60);
}

TEST(each_mode_is_kinder_than_the_last)
{
    static const struct {
        mode mode;
        float below;
        int hits, phantoms;
    } cases[] = {
        {MODE_SPRITE_BOXES, 15, 1, 1}, {MODE_KIND_BOXES, 15, 0, 0}, {MODE_KIND_BOXES, 9, 1, 1},
        {MODE_PIXELS, 9, 1, 0},        {MODE_COCKPIT, 9, 0, 0},     {MODE_COCKPIT, 5, 0, 0},
        {MODE_COCKPIT, 4, 1, 0},
    };
    for (size_t i = 0; i < HB_COUNT_OF(cases); i++) {
        game *play = start(cases[i].mode);
        pass_pellet(play, cases[i].below);
        const fairness got = play->fairness[cases[i].mode];
        CHECK(got.hits == cases[i].hits && got.phantoms == cases[i].phantoms,
              "case %zu: %d hits, %d phantoms", i, got.hits, got.phantoms);
        assert_int_equal(play->stage.now.tally.deaths, got.hits);
        game_destroy(play);
    }
}

TEST(a_bullet_grazes_once)
{
    game *play = start(MODE_COCKPIT);
    pass_pellet(play, 10);
    assert_int_equal(play->stage.now.tally.grazes, 1);
    game_destroy(play);
}

TEST(the_ship_scrapes_along_rock_and_never_enters_it)
{
    game *play = start(MODE_COCKPIT);
    stage *run = &play->stage;
    const hb_shape keel = hb_capsule(-7, 0, 7, 0, 7);
    for (int i = 0; i < 2400; i++) {
        run->now.ship.shield = 9;
        hold(play, BUTTON_LEFT | (i < 1500 ? BUTTON_DOWN : BUTTON_UP), 1);
        const hb_vec2 at = run->now.ship.look.at;
        CHECK(!hb_map_overlap(run->map, &keel, to_level(run, at), 0, NULL, 0), "in rock at tick %d",
              i);
        CHECK(at.x > 8, "pushed to x = %g at tick %d", at.x, i);
    }
    assert_true(run->now.tally.score > 1000);
    game_destroy(play);
}

TEST(rewinding_and_playing_again_gives_the_same_game)
{
    game *play = start(MODE_COCKPIT);
    while (play->stage.now.tick < 1000)
        hold(play, pilot_fly(&play->stage), 1);
    const uint64_t hash = stage_hash(&play->stage);
    hold(play, BUTTON_REWIND, 100);
    assert_int_equal(play->stage.now.tick, 800);
    while (play->stage.now.tick < 1000)
        hold(play, pilot_fly(&play->stage), 1);
    assert_int_equal(stage_hash(&play->stage), hash);
    game_destroy(play);
}

TEST(pause_game_over_and_restart)
{
    game *play = start(MODE_SPRITE_BOXES);
    press(play, BUTTON_START);
    const uint64_t hash = stage_hash(&play->stage);
    hold(play, BUTTON_UP | BUTTON_FIRE, 20);
    assert_int_equal(stage_hash(&play->stage), hash);
    press(play, BUTTON_START);

    hold(play, 0, 2000);
    assert_int_equal(play->screen, SCREEN_END);
    assert_int_equal(play->stage.now.tally.deaths, 3);
    hold(play, BUTTON_REWIND, 60);
    assert_int_equal(play->screen, SCREEN_PLAY);
    assert_int_equal(play->stage.now.ship.lives, 1);
    hold(play, 0, 2000);
    press(play, BUTTON_START);
    assert_int_equal(play->stage.now.ship.lives, 3);
    assert_int_equal(game_totals(play).deaths, 3);
    game_destroy(play);
}

TEST(stress_mode_keeps_a_paused_run)
{
    game *play = start(MODE_COCKPIT);
    pass_pellet(play, 10);
    press(play, BUTTON_START);
    const uint64_t hash = stage_hash(&play->stage);
    press(play, BUTTON_STRESS);
    assert_int_equal(play->screen, SCREEN_STRESS);
    press(play, BUTTON_STRESS);
    assert_int_equal(play->screen, SCREEN_PAUSE);
    assert_int_equal(stage_hash(&play->stage), hash);
    press(play, BUTTON_BACK);
    assert_int_equal(play->best_score, 50);
    game_destroy(play);
}

static int play_until_death(game *play)
{
    while (!play->stage.now.death.freeze)
        hold(play, 0, 1);
    return play->stage.now.tick;
}

TEST(a_tap_rewinds_far_enough_to_dodge)
{
    game *play = start(MODE_SPRITE_BOXES);
    const int died = play_until_death(play);
    press(play, BUTTON_REWIND);
    while (play->rewinding)
        hold(play, 0, 1);
    assert_in_range(died - play->stage.now.tick, 115, 125);
    assert_int_equal(play_until_death(play), died);
    assert_int_equal(play->fairness[MODE_SPRITE_BOXES].hits, 1);
    assert_int_equal(game_totals(play).deaths, 1);
    game_destroy(play);
}

TEST(a_death_waits_while_modes_are_compared)
{
    game *play = start(MODE_COCKPIT);
    pass_pellet(play, 0);
    press(play, BUTTON_MODE);
    hold(play, 0, 10 * FREEZE_TICKS);
    assert_true(play->stage.now.death.freeze && play->mode == MODE_SPRITE_BOXES);
    press(play, BUTTON_FIRE);
    assert_true(!play->stage.now.death.freeze && play->mode == MODE_COCKPIT);
    assert_int_equal(play->stage.now.ship.lives, 2);
    game_destroy(play);
}

TEST(the_magnifier_counts_pixels_that_it_cannot_show)
{
    game *play = start(MODE_SPRITE_BOXES);
    stage *run = &play->stage;
    const hb_vec2 at = run->now.ship.look.at;
    stage_add_actor(run, (sprite){HBT_KIND_HULL, .at = at}, USER_ENEMY, false);
    run->now.death.point = to_level(run, vec_add(at, (hb_vec2){15, 10}));
    shown.canvas.clip = whole_screen;
    assert_int_equal(draw_magnifier(&shown.canvas, run, ""), 32 * 22);
    game_destroy(play);
}

TEST(the_boss_can_be_beaten)
{
    game *play = start(MODE_COCKPIT);
    play->stage.now.tick = BOSS_TICK - 1;
    play->stage.now.ship.lives = 99;
    hb_actor_teleport(play->stage.world, play->stage.now.ship.actor,
                      to_level(&play->stage, play->stage.now.ship.look.at), NULL);
    for (int i = 0; play->screen == SCREEN_PLAY; i++) {
        play->shows_hitboxes = i % 500 == 0;
        hold(play, pilot_fly(&play->stage), 1);
        if (i % 100 == 0)
            view_draw(&shown, play);
    }
    assert_int_equal(play->stage.now.outcome, OUTCOME_WON);
    assert_int_equal(play->stage.now.tally.kills, 5);
    game_destroy(play);
}

TEST(the_magnifier_marks_the_pixels_that_met)
{
    game *play = start(MODE_COCKPIT);
    pass_pellet(play, 0);
    play->stage.now.death.freeze = 1;
    view_draw(&shown, play);
    // The cockpit's front is two pixels tall. Each is drawn 5 by 5, above the words.
    int gold = 0;
    for (int y = 20; y < 200; y++)
        for (int x = SCREEN_WIDTH / 2; x < SCREEN_WIDTH; x++)
            gold += shown.canvas.pixels[y][x] == GOLD;
    assert_int_equal(gold, 2 * 5 * 5);
    game_destroy(play);
}

TEST(bullets_never_hide_the_ship_in_the_overlay)
{
    game *play = start(MODE_COCKPIT);
    pass_pellet(play, 0);
    shown.canvas.clip = whole_screen;
    draw_hitboxes(&shown.canvas, play->stage.world, to_level(&play->stage, (hb_vec2){0, 0}));
    const hb_vec2 met = to_screen(&play->stage, play->stage.now.death.point);
    assert_int_equal(shown.canvas.pixels[(int)met.y][(int)met.x], GREEN);
    game_destroy(play);
}

TEST(any_buttons_reach_every_screen_safely)
{
    static synth band;
    game *play = start(MODE_COCKPIT);
    unsigned screens = 0;
    float loudest = 0;
    for (uint32_t i = 0; i < 150; i++) {
        const buttons held = (scramble(i) & 0x3f) | 1U << scramble(~i) % 16;
        hold(play, held, play->stress ? 1 : i % 25 == 0 ? 1500 : 5);
        screens |= 1U << play->screen;
        if (i % 5 == 0)
            view_draw(&shown, play);
        synth_tick(&band, play);
        for (int j = 0; j < SAMPLES_PER_TICK; j++) {
            assert_true(absolute(band.samples[j]) <= (play->muted ? 0.0F : 1.0F));
            loudest = clamp(band.samples[j], loudest, 1);
        }
    }
    assert_int_equal(screens, (1 << (SCREEN_STRESS + 1)) - 1);
    assert_true(loudest > 0.1F);
    game_destroy(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_is_kinder_than_the_last),
        cmocka_unit_test(a_bullet_grazes_once),
        cmocka_unit_test(the_ship_scrapes_along_rock_and_never_enters_it),
        cmocka_unit_test(rewinding_and_playing_again_gives_the_same_game),
        cmocka_unit_test(pause_game_over_and_restart),
        cmocka_unit_test(stress_mode_keeps_a_paused_run),
        cmocka_unit_test(a_tap_rewinds_far_enough_to_dodge),
        cmocka_unit_test(a_death_waits_while_modes_are_compared),
        cmocka_unit_test(the_magnifier_counts_pixels_that_it_cannot_show),
        cmocka_unit_test(the_boss_can_be_beaten),
        cmocka_unit_test(the_magnifier_marks_the_pixels_that_met),
        cmocka_unit_test(bullets_never_hide_the_ship_in_the_overlay),
        cmocka_unit_test(any_buttons_reach_every_screen_safely),
    };
    return RUN_TESTS(tests);
}
