// The random game's map. To the model, each cell, fill and object is an actor that stands still.
#include "model.h"
#include "support/shapes.h"

enum { CELL = 16, SIDE = 16, TILES = 9, REACH = 100 };
enum { SQUARES = 10, MOST_OBJECTS = 3 * MODEL_MAP_ENTITIES }; // Fills lie within SQUARES squared.
enum { MOST_PIECES = SIDE * SIDE + SQUARES * SQUARES * MODEL_ROLES + MOST_OBJECTS };

// The map numbers the roles the other way round from the table.
static int role_of_number(int number)
{
    return MODEL_ROLES - 1 - number % MODEL_ROLES;
}

// Entities own 0, 1, 2 and 3 objects in turn.
static int objects_in(int number)
{
    return number % 4;
}

static int owner_of(int object)
{
    int owner = 0;
    for (int end = 0; (end += objects_in(owner)) <= object;)
        owner++;
    return owner;
}

static hb_cell random_cell(rng *random)
{
    const hb_cell flips = (hb_cell)rng_int(random, 0, 7) * HB_CELL_TRANSPOSE;
    return rng_one_in(random, 6) ? flips | (hb_cell)rng_int(random, 1, TILES) : 0;
}

// The tests of carving hold pixels to a picture. Here the model reads them back.
static void list_piece(const model *game, hb_map_part place, int role)
{
    entity *map = model_map(game), *piece = &map->pieces[map->piece_count];
    *piece = (entity){.alive = true, .part_count = 1, .roles = {role}, .place = place};
    if (!hb_map_shape(game->map, &place, piece->shapes, &piece->is.at))
        return;
    model_end_path(piece);
    model_measure(piece);
    map->piece_count++;
}

static void list_pieces(const model *game)
{
    model_map(game)->piece_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const hb_map_part place = {.x = i % SIDE - SIDE / 2, .y = i / SIDE - SIDE / 2};
        const hb_cell tile = hb_map_get(game->map, 0, place.x, place.y) & HB_CELL_TILE;
        if (tile)
            list_piece(game, place, role_of_number((int)tile - 1));
    }
    for (int i = 0; game->plan.has_things && i < SQUARES * SQUARES * MODEL_ROLES; i++) {
        const int square = i / MODEL_ROLES;
        const hb_map_part place = {HB_FILL_LAYER, square % SQUARES - SQUARES / 2,
                                   square / SQUARES - SQUARES / 2, .part = i % MODEL_ROLES};
        list_piece(game, place, role_of_number(i));
    }
    for (int i = 0; i < hb_map_get_info(game->map).object_count; i++) {
        assert_int_equal(hb_map_entity_is_enabled(game->map, owner_of(i)),
                         !game->entity_off[owner_of(i)]);
        if (!game->entity_off[owner_of(i)])
            list_piece(game, (hb_map_part){.layer = -1, .part = i}, role_of_number(i / 2));
    }
}

// An entity's objects lie close together, and some share a role. Returns how many there are.
static int random_objects(rng *random, hb_map_entity *entities, hb_map_object *objects)
{
    int count = 0;
    for (int i = 0; i < MODEL_MAP_ENTITIES; i++) {
        const hb_vec2 at = {random_coordinate(random, REACH), random_coordinate(random, REACH)};
        entities[i] = (hb_map_entity){.at = at, .object_count = objects_in(i)};
        for (int j = 0; j < objects_in(i); j++, count++)
            objects[count] = (hb_map_object){{model_roles[role_of_number(count / 2)],
                                              random_shape(random, random_shape_type(random), 24)},
                                             at};
    }
    return count;
}

void model_map_open(model *game)
{
    rng *random = &game->random;
    hb_part parts[TILES];
    hb_tile tiles[TILES];
    hb_cell cells[SIDE * SIDE];
    for (int i = 0; i < TILES; i++) {
        parts[i].role = model_roles[role_of_number(i)];
        parts[i].shape =
            i % 2 ? random_shape(random, random_shape_type(random), 12) : hb_box(0, 0, CELL, CELL);
        tiles[i] = (hb_tile){.parts = &parts[i], .part_count = 1};
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = random_cell(random);
    hb_map_entity entities[MODEL_MAP_ENTITIES];
    hb_map_object objects[MOST_OBJECTS];
    const int object_count = game->plan.has_things ? random_objects(random, entities, objects) : 0;
    const hb_map_metadata metadata = {.entities = entities, .entity_count = MODEL_MAP_ENTITIES};
    const hb_map_options options = {.metadata = object_count ? &metadata : NULL};
    const hb_cell_block block = {-SIDE / 2, -SIDE / 2, SIDE, SIDE, cells};
    const hb_tile_layer layer = {.offset_x = 3, .blocks = &block, .block_count = 1};
    const hb_map_desc desc = {
        .cell_width = CELL, CELL, tiles, TILES, &layer, 1, objects, object_count};
    CHECK_OK(hb_map_create(&desc, &options, &game->map, NULL));
    for (int i = 0; i < TILES; i++)
        free_shape(&parts[i].shape);
    for (int i = 0; i < object_count; i++)
        free_shape(&objects[i].part.shape);

    CHECK_OK(hb_world_set_map(game->world, game->map, NULL));
    *model_map(game) = (entity){
        .alive = true, .handle = HB_MAP_ACTOR, .pieces = calloc(MOST_PIECES, sizeof(entity))};
    CHECK(model_map(game)->pieces, "no memory");
    list_pieces(game);
}

static void change_things(model *game)
{
    rng *random = &game->random;
    hb_shape mound = random_shape(random, random_shape_type(random), 20);
    const float x = random_coordinate(random, REACH), y = random_coordinate(random, REACH);
    CHECK_OK(hb_map_fill(game->map, &mound, x, y, model_roles[rng_int(random, 0, MODEL_ROLES - 1)],
                         NULL));
    free_shape(&mound);
    const int switched = rng_int(random, 0, MODEL_MAP_ENTITIES - 1);
    game->entity_off[switched] = !game->entity_off[switched];
    CHECK_OK(hb_map_enable_entity(game->map, switched, !game->entity_off[switched], NULL));
}

void model_map_play(model *game)
{
    rng *random = &game->random;
    for (int changes = rng_one_in(random, 3) ? 20 : 0; changes; changes--) {
        const int i = rng_int(random, 0, SIDE * SIDE - 1);
        CHECK_OK(hb_map_set(game->map, 0, i % SIDE - SIDE / 2, i / SIDE - SIDE / 2,
                            random_cell(random), NULL));
    }
    if (rng_one_in(random, 4)) {
        hb_shape crater = random_shape(random, random_shape_type(random), 24);
        const float x = random_coordinate(random, REACH), y = random_coordinate(random, REACH);
        const hb_carve_options options = {.objects = game->step % 2};
        CHECK_OK(hb_map_carve(game->map, &crater, x, y, &options, NULL));
        free_shape(&crater);
    }
    if (game->plan.has_things && rng_one_in(random, 2))
        change_things(game);
    if (game->plan.has_families && rng_one_in(random, 10)) {
        CHECK_OK(hb_world_set_map(game->world, NULL, NULL));
        CHECK_OK(hb_world_set_map(game->world, game->map, NULL));
        model_map(game)->swapped = true;
    }
    list_pieces(game);
}

void model_map_close(model *game)
{
    free(model_map(game)->pieces);
    hb_map_destroy(game->map);
}

int model_thing(hb_map_part place)
{
    const int layer = place.layer < 0 ? 2 : place.layer == HB_FILL_LAYER;
    const int within =
        place.layer < 0 ? owner_of(place.part) : (place.y + SIDE / 2) * SIDE + place.x + SIDE / 2;
    return 1 + layer * SIDE * SIDE + within;
}

const entity *model_piece(const model *game, hb_map_part place)
{
    const entity *map = model_map(game), *piece = map->pieces, *end = piece + map->piece_count;
    while (piece < end && (piece->place.layer != place.layer || piece->place.x != place.x ||
                           piece->place.y != place.y || piece->place.part != place.part))
        piece++;
    CHECK(piece < end, "layer %d has no part %d at %d,%d", place.layer, place.part, place.x,
          place.y);
    return piece;
}
