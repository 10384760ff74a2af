// The random game.
#include "model.h"
#include "support/shapes.h"

enum { FRAMES = 24 };

const char *const model_roles[MODEL_ROLES] = {"red", "green", "blue"};

static hb_table *random_table(rng *random)
{
    hb_part parts[FRAMES][MODEL_PARTS];
    hb_frame frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        const int reach = i == FRAMES - 1 ? 90 : i % 3 ? 12 : 3;
        const int count = i == 0 ? MODEL_PARTS : rng_int(random, i != 5, MODEL_PARTS);
        frames[i] = (hb_frame){.parts = parts[i], .part_count = count};
        for (int j = 0; j < count; j++) {
            const hb_shape_type type = i % 2 ? HB_SHAPE_BOX : random_shape_type(random);
            parts[i][j] = (hb_part){model_roles[i ? rng_int(random, 0, MODEL_ROLES - 1) : j],
                                    random_shape(random, type, reach)};
        }
    }
    hb_table *table;
    CHECK_OK(hb_table_create(&(hb_kind){.name = "thing", frames, FRAMES}, 1, NULL, &table, NULL));
    for (int i = 0; i < FRAMES; i++)
        for (int j = 0; j < frames[i].part_count; j++)
            free_shape(&parts[i][j].shape);
    return table;
}

static void random_rules(rng *random, hb_rule *rules)
{
    for (int i = 0; i < MODEL_RULES; i++) {
        const int a = rng_int(random, 0, MODEL_ROLES - 1), b = rng_int(random, 0, MODEL_ROLES - 1);
        rules[i] = (hb_rule){.a = model_roles[a], .b = model_roles[b]};
        rules[i].once = rng_one_in(random, 3);
        rules[i].friendly = rng_one_in(random, 3);
        rules[i].no_stay = rng_one_in(random, 4);
        rules[i].stops = a != b && rng_one_in(random, 4);
        rules[i].wants_point = rng_one_in(random, 4);
        if (rng_one_in(random, 3))
            rules[i].yields_to = HB_RULE(rng_int(random, 0, MODEL_RULES - 1)) & ~HB_RULE(i);
    }
}

static void free_shapes(entity *one)
{
    for (int i = 0; i < one->part_count; i++)
        free_shape(&one->shapes[i]);
    one->part_count = 0;
}

void model_pose_shapes(const model *game, entity *one)
{
    const hb_frame *frame =
        one->own ? one->own : &hb_table_kind(game->table, 0)->frames[one->is.frame];
    free_shapes(one);
    one->unposed = frame->parts;
    for (int i = 0; i < frame->part_count; i++) {
        hb_mask *mask;
        hb_shape shape = frame->parts[i].shape;
        for (int corner = 0; one->is.stretch.x != 0 && corner < 2; corner++)
            shape.points[corner].x *= one->is.stretch.x;
        CHECK_OK(hb_shape_pose(&shape, one->is.pose, &one->shapes[i], &mask, NULL));
        one->roles[one->part_count++] = hb_table_find_role(game->table, frame->parts[i].role);
    }
}

static hb_vec2 random_place(model *game, hb_vec2 near, int reach)
{
    near.x += random_coordinate(&game->random, reach);
    near.y += random_coordinate(&game->random, reach);
    return near;
}

static hb_pose random_pose(rng *random)
{
    hb_pose pose = {.flip_x = rng_one_in(random, 3)};
    pose.angle = rng_one_in(random, 3) ? (float)(15 * rng_int(random, -24, 24)) : 0;
    pose.scale = rng_one_in(random, 6) ? 1.5F : 0;
    return pose;
}

static void choose_sweep(model *game, entity *one)
{
    one->is.sweep = rng_one_in(&game->random, 4);
    one->is.turn = game->plan.has_turns && rng_one_in(&game->random, 2);
    one->is.sweep |= one->is.turn;
}

static void spawn_actor(model *game, entity *one)
{
    rng *random = &game->random;
    one->is = (hb_actor_options){.kind = "thing", .user = (uint64_t)(one - game->entities)};
    one->is.frame = rng_int(random, 0, FRAMES - (rng_one_in(random, 8) ? 1 : 2));
    one->is.pose = random_pose(random);
    one->is.team = rng_int(random, 0, 5);
    choose_sweep(game, one);
    one->is.at = random_place(game, (hb_vec2){0, 0}, game->plan.side / 2);
    model_end_path(one);
    one->own = NULL;
    memset(one->role_off, 0, sizeof one->role_off);
    CHECK_OK(hb_actor_create(game->world, &one->is, &one->handle, NULL));
    one->alive = true;
    model_pose_shapes(game, one);
}

// The parts are those of some frame, and the odd frames are all boxes.
static void change_parts(model *game, entity *one)
{
    const int frame = rng_int(&game->random, -6, FRAMES - 2);
    one->own = frame < 0 ? NULL : &hb_table_kind(game->table, 0)->frames[frame];
    one->is.stretch.x = frame % 2 == 1 ? (float)rng_int(&game->random, 1, 3) : 0;
    CHECK_OK(hb_actor_set_parts(game->world, one->handle, one->own ? one->own->parts : NULL,
                                one->own ? one->own->part_count : 0, NULL));
    CHECK_OK(hb_actor_set_stretch(game->world, one->handle, one->is.stretch.x, 0, NULL));
    model_pose_shapes(game, one);
}

static void change_actor(model *game, entity *one)
{
    rng *random = &game->random;
    const int role = rng_int(random, 0, MODEL_ROLES - 1);
    switch (rng_int(random, 0, 30)) {
    case 0:
        one->alive = false;
        CHECK_OK(hb_actor_remove(game->world, one->handle, NULL));
        break;
    case 1:
        one->is.frame = rng_int(random, 0, FRAMES - 2);
        CHECK_OK(hb_actor_set_frame(game->world, one->handle, one->is.frame, NULL));
        model_pose_shapes(game, one);
        break;
    case 2:
        one->is.pose = random_pose(random);
        CHECK_OK(hb_actor_set_pose(game->world, one->handle, one->is.pose, NULL));
        model_pose_shapes(game, one);
        break;
    case 3:
        one->is.team = rng_int(random, 0, 5);
        one->is.disabled = rng_one_in(random, 3);
        choose_sweep(game, one);
        CHECK_OK(hb_actor_set(game->world, one->handle, &one->is, NULL));
        break;
    case 4:
        one->role_off[role] = rng_one_in(random, 2);
        CHECK_OK(hb_actor_enable(game->world, one->handle, model_roles[role], !one->role_off[role],
                                 NULL));
        break;
    case 5:
        one->rearmed = true;
        CHECK_OK(hb_actor_rearm(game->world, one->handle, NULL));
        break;
    case 30:
        change_parts(game, one);
        break;
    case 6:
        one->is.at = random_place(game, (hb_vec2){0, 0}, game->plan.side / 2);
        model_end_path(one);
        CHECK_OK(hb_actor_teleport(game->world, one->handle, one->is.at, NULL));
        break;
    default:
        if (one->is.turn && rng_one_in(random, 2)) {
            one->is.pose.angle = (float)(15 * rng_int(random, -24, 24));
            CHECK_OK(hb_actor_set_pose(game->world, one->handle, one->is.pose, NULL));
            model_pose_shapes(game, one);
        }
        one->is.at = random_place(game, one->is.at, rng_one_in(random, 20) ? 100 : 4);
        CHECK_OK(hb_actor_set_positions(game->world, &one->handle, &one->is.at.x, &one->is.at.y, 0,
                                        1, NULL));
    }
}

// Bullets change places in their array at every step.
static void play_bullets(model *game)
{
    for (int i = 0; i < game->plan.bullets; i++) {
        model_bullet *bullet = &game->bullets[i];
        entity *one = &game->entities[bullet->entity];
        model_bullet *other =
            &game->bullets[rng_int(&game->random, model_swarm_start(game, one->swarm), i)];
        if (one->swarm == 1) {
            bullet->angle = rng_float(&game->random, -180, 180);
            one->is.pose.angle = game->type_poses[bullet->type].angle + bullet->angle;
            model_pose_shapes(game, one);
        }
        one->from = bullet->was = bullet->at;
        one->is.at = bullet->at = random_place(game, bullet->at, 6);
        const model_bullet moved = *bullet;
        *bullet = *other;
        *other = moved;
    }
}

void model_play(model *game)
{
    for (int i = 0; i < game->plan.actors; i++) {
        entity *one = &game->entities[i];
        if (i % 100 >= game->plan.restless && !rng_one_in(&game->random, 300))
            continue;
        if (one->alive && game->plan.has_families && rng_one_in(&game->random, 20))
            model_attach(game, one);
        else if (game->plan.has_families && model_is_in_family(game, one))
            model_change_member(game, one);
        else if (one->alive)
            change_actor(game, one);
        else
            spawn_actor(game, one);
    }
    play_bullets(game);
    if (game->map)
        model_map_play(game);
    if (game->plan.has_moves)
        model_move(game);
}

static void add_swarm(model *game, const hb_bullet_type *types, int swarm)
{
    const bool swept = (game->plan.seed >> swarm) % 2;
    const int team = swarm && game->plan.seed % 3 ? 3 : 2;
    const hb_world_swarm_options options = {types, MODEL_BULLET_TYPES, team,
                                            .meets_bullets = swarm};
    CHECK_OK(hb_world_add_swarm(game->world, &options, NULL, NULL));
    const int start = model_swarm_start(game, swarm), end = model_swarm_start(game, swarm + 1);
    for (int i = start; i < end; i++) {
        entity *one = &game->entities[game->plan.actors + i];
        const int type = i % MODEL_BULLET_TYPES;
        one->alive = true;
        one->swarm = swarm;
        one->is = (hb_actor_options){
            .frame = types[type].frame, .pose = types[type].pose, .team = team, .sweep = swept};
        one->from = one->is.at = random_place(game, (hb_vec2){0, 0}, game->plan.side / 2);
        game->bullets[i] = (model_bullet){one->from, one->from, .type = (uint32_t)type,
                                          .entity = (uint32_t)(one - game->entities)};
        model_pose_shapes(game, one);
    }
}

void model_show_bullets(const model *game)
{
    for (int swarm = 0; swarm <= game->plan.has_two_swarms; swarm++) {
        const int start = model_swarm_start(game, swarm), end = model_swarm_start(game, swarm + 1);
        const bool swept = game->entities[game->plan.actors + start].is.sweep;
        model_bullet *first = game->bullets + start;
        const hb_bullets view = {.x = &first->at.x,
                                 .y = &first->at.y,
                                 .count = (size_t)(end - start),
                                 .stride = sizeof *first,
                                 .shape = &first->type,
                                 .shape_size = sizeof(uint32_t),
                                 .previous_x = swept ? &first->was.x : NULL,
                                 .previous_y = swept ? &first->was.y : NULL,
                                 .angle = swarm ? &first->angle : NULL};
        CHECK_OK(hb_world_set_bullets(game->world, swarm, &view, &first->tag, NULL));
    }
}

static void add_bullets(model *game)
{
    hb_bullet_type types[MODEL_BULLET_TYPES];
    for (int i = 0; i < MODEL_BULLET_TYPES; i++) {
        game->type_poses[i] = random_pose(&game->random);
        types[i] = (hb_bullet_type){"thing", 2 * i, game->type_poses[i]};
    }
    for (int swarm = 0; swarm <= game->plan.has_two_swarms; swarm++)
        add_swarm(game, types, swarm);
    model_show_bullets(game);
}

model model_open(model_plan plan)
{
    model game = {.plan = plan, .random = {plan.seed}};
    game.table = random_table(&game.random);
    random_rules(&game.random, game.rules);
    for (int i = 0; plan.has_families && i < MODEL_RULES; i++) {
        game.rules[i].once |= rng_one_in(&game.random, 3);
        game.rules[i].again = rng_one_in(&game.random, 3) ? rng_int(&game.random, 1, 6) : 0;
        game.rules[i].each = rng_one_in(&game.random, 2);
    }
    for (int i = 0; plan.has_moves && i < MODEL_RULES; i++) {
        game.rules[i].wants_push = rng_one_in(&game.random, 2);
        game.rules[i].horizontal_push = rng_one_in(&game.random, 3);
    }
    game.entities = calloc((size_t)plan.actors + (size_t)plan.bullets + 1, sizeof *game.entities);
    game.bullets = calloc((size_t)plan.bullets + 1, sizeof *game.bullets);
    CHECK(game.entities && game.bullets, "no memory");
    CHECK_OK(
        hb_world_create(game.table, game.rules, MODEL_RULES, &plan.options, &game.world, NULL));
    for (int i = 0; i < plan.actors; i++)
        spawn_actor(&game, &game.entities[i]);
    if (plan.bullets)
        add_bullets(&game);
    if (plan.has_map)
        model_map_open(&game);
    return game;
}

void model_close(model *game)
{
    for (int i = 0; i < game->plan.actors + game->plan.bullets; i++)
        free_shapes(&game->entities[i]);
    hb_world_destroy(game->world);
    model_map_close(game);
    hb_table_destroy(game->table);
    free(game->entities);
    free(game->bullets);
    free(game->memory);
}
