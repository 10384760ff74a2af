// hb_actor_move among actors and a map, against hb_map_move in one map that holds them all.
#include "support/shapes.h"
#include "support/test.h"

enum { THINGS = 400, IN_THE_MAP = 100, WALKERS = 6, REACH = 250, TEAM = 5 };

typedef struct yard {
    rng random;
    hb_map_object things[THINGS]; // The map's, the walkers, and then other actors.
    hb_actor actors[THINGS];
    hb_table *table;
    hb_map *map;
    hb_world *world;
} yard;

static hb_map *map_of(const hb_map_object *objects, int count)
{
    hb_map *map;
    const hb_map_desc desc = {.cell_width = 16, 16, .objects = objects, count};
    CHECK_OK(hb_map_create(&desc, NULL, &map, NULL));
    return map;
}

static hb_vec2 random_offset(rng *random, int reach)
{
    const float x = random_coordinate(random, reach);
    return (hb_vec2){x, random_coordinate(random, reach)};
}

static int team_of(int thing)
{
    return thing >= IN_THE_MAP && thing % 7 == 0 ? TEAM : 0;
}

static void open_yard(yard *made, uint64_t seed)
{
    static const char *const roles[] = {"solid", "solid", "one_way", "hurt"};
    hb_frame frames[THINGS];
    *made = (yard){.random = {seed}};
    for (int i = 0; i < THINGS; i++) {
        hb_map_object *thing = &made->things[i];
        thing->part.role = roles[i % 4];
        // A walker must have area.
        for (hb_vec2 min, max; !hb_shape_bounds(&thing->part.shape, &min, &max);) {
            free_shape(&thing->part.shape);
            thing->part.shape = random_shape(&made->random, random_shape_type(&made->random), 14);
        }
        thing->at = random_offset(&made->random, REACH);
        frames[i] = (hb_frame){.parts = &thing->part, .part_count = 1};
    }
    const hb_kind kind = {.name = "thing", frames, THINGS};
    CHECK_OK(hb_table_create(&kind, 1, NULL, &made->table, NULL));
    made->map = map_of(made->things, IN_THE_MAP);
    const hb_world_options options = {.map = made->map};
    CHECK_OK(hb_world_create(made->table, NULL, 0, &options, &made->world, NULL));
    for (int i = IN_THE_MAP; i < THINGS; i++) {
        const hb_actor_options actor = {"thing", i, made->things[i].at, .team = team_of(i)};
        CHECK_OK(hb_actor_create(made->world, &actor, &made->actors[i], NULL));
    }
}

static void close_yard(yard *gone)
{
    hb_world_destroy(gone->world);
    hb_map_destroy(gone->map);
    hb_table_destroy(gone->table);
    for (int i = 0; i < THINGS; i++)
        free_shape(&gone->things[i].part.shape);
}

static bool same_place(hb_vec2 a, hb_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

// Returns whether it met anything.
static bool check_a_move(yard *in, int walker)
{
    hb_map_object *self = &in->things[walker], others[THINGS];
    const hb_filter filter = {.team = rng_one_in(&in->random, 2) ? TEAM : 0};
    int count = 0;
    for (int i = 0; i < THINGS; i++)
        if (i != walker && !(filter.team && team_of(i)))
            others[count++] = in->things[i];
    hb_map *all = map_of(others, count);
    const hb_move_options options = {.drop_through = rng_one_in(&in->random, 8),
                                     .top_down = walker % 3 == 0};
    const hb_vec2 motion = random_offset(&in->random, 40);
    hb_moved want, got;
    CHECK_OK(hb_map_move(all, &self->part.shape, self->at, motion, &options, &want, NULL));
    CHECK_OK(hb_actor_move(in->world, in->actors[walker], self->part.role, motion, &filter,
                           &options, &got, NULL));
    hb_map_destroy(all);
    CHECK(same_place(got.at, want.at), "thing %d ends at %g,%g, not %g,%g", walker,
          (double)got.at.x, (double)got.at.y, (double)want.at.x, (double)want.at.y);
    assert_true(got.on_floor == want.on_floor && got.on_wall == want.on_wall &&
                got.on_ceiling == want.on_ceiling && got.pushed_out == want.pushed_out &&
                got.stuck == want.stuck && same_place(got.floor_normal, want.floor_normal) &&
                same_place(got.wall_normal, want.wall_normal));
    self->at = got.at;
    return got.on_floor || got.on_wall || got.on_ceiling;
}

// The walkers block one another, and the other actors fall asleep on the way.
TEST(actors_block_a_walker_as_a_map_would)
{
    static yard in;
    int met = 0;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        open_yard(&in, seed);
        for (int step = 0; step < 40; step++) {
            for (int i = 0; i < WALKERS; i++)
                met += check_a_move(&in, IN_THE_MAP + i);
            CHECK_OK(hb_world_step(in.world, NULL, NULL));
        }
        close_yard(&in);
    }
    assert_in_range(met, 100, 450);
}

// At half size, only the odd pixels of odd rows show.
TEST(a_mask_that_shows_no_pixel_is_no_part_to_move_by)
{
    hb_mask *dots;
    CHECK_OK(hb_mask_from_bits((const uint8_t[]){0xa8, 0, 0xa8, 0, 0xa8}, 5, 5, NULL, &dots, NULL));
    const hb_part parts[] = {{"body", hb_pixels(dots, 0, 0)}, {"body", hb_box(0, 0, 8, 8)}};
    const hb_frame frames[] = {{parts, .part_count = 1}, {parts, .part_count = 2}};
    hb_table *table;
    hb_world *world;
    CHECK_OK(hb_table_create(&(hb_kind){.name = "thing", frames, 2}, 1, NULL, &table, NULL));
    CHECK_OK(hb_world_create(table, NULL, 0, NULL, &world, NULL));
    for (int i = 0; i < 4; i++) {
        const bool has_box = i & 1, shows_dots = i & 2;
        const hb_actor_options options = {"thing", has_box, .pose.scale = shows_dots ? 2 : 0.5F};
        hb_actor actor;
        hb_error error;
        CHECK_OK(hb_actor_create(world, &options, &actor, NULL));
        const hb_status status =
            hb_actor_move(world, actor, "body", (hb_vec2){1, 0}, NULL, NULL, NULL, &error);
        assert_int_equal(status, has_box != shows_dots ? HB_OK : HB_ERR_ARGUMENT);
        if (status)
            CHECK_CONTAINS(error.message, "exactly one");
    }
    hb_world_destroy(world);
    hb_table_destroy(table);
    hb_mask_destroy(dots);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actors_block_a_walker_as_a_map_would),
        cmocka_unit_test(a_mask_that_shows_no_pixel_is_no_part_to_move_by),
    };
    return RUN_TESTS(tests);
}
