// Visiting the parts of a map that a box meets, still or moving.
#ifndef HB_TILES_SEARCH_H
#define HB_TILES_SEARCH_H

#include "sweep/survey.h"

#include <hitbox/tiles.h>

typedef struct hb_map_piece {
    const hb_form *form; // Not empty. It lasts as long as the map.
    hb_ivec at;
    hb_map_part part;
} hb_map_piece;

typedef struct hb_map_search {
    hb_ibox bounds;   // A form's.
    hb_ivec from, to; // Of its origin, already placed. Equal for a still query.
    uint32_t roles;   // In the map's numbers. Zero finds nothing.
    void (*visit)(struct hb_map_search *search, const hb_map_piece *piece);
    void *context;
    hb_time until; // Start with HB_TIME_NEVER. `visit` may lower it, to skip what comes later.
    bool done;     // `visit` may set it, to end the search.
    const hb_form *form; // NULL, or what has those bounds. Parts that it misses may be left out.
} hb_map_search;

// Visits each part whose bounds the box meets, once, and perhaps a few others. The order is not
// map order: break ties with hb_map_part_precedes.
void hb_map_visit(const hb_map *map, hb_map_search *search);

// The same for one layer, for HB_FILL_LAYER, or with -1 for the objects.
void hb_map_visit_layer(const hb_map *map, int32_t layer, hb_map_search *search);

// The first part that a form hits, in the order of hb_map_sweep_all, and when; or HB_TIME_NEVER,
// with `piece` left alone. For a form that stands still it is the first overlap in map order. With
// `piece` NULL, any hit will do. It places the form itself.
hb_time hb_map_first(const hb_map *map, const hb_form *form, hb_ivec from, hb_ivec to,
                     uint32_t roles, hb_map_piece *piece);

// Finds a part by its layer, cell and index. False if there is none, or it has no area.
bool hb_map_find_piece(const hb_map *map, const hb_map_part *part, hb_map_piece *piece);

// A tile's part or an object as it was before any carving. It reads `cell`, which has been
// admitted, rather than the map's cell. False if there is no such part, or it has no area.
bool hb_map_whole_piece(const hb_map *map, const hb_map_part *part, hb_map_piece *piece);

// fills.c: hb_map_visit for the filled pixels.
void hb_map_visit_fills(const hb_map *map, hb_map_search *search);

// A map as a source for hb_move_among. A role in both sets is one-way.
typedef struct hb_map_obstacles {
    const hb_map *map;
    uint32_t solid_roles, one_way_roles;
} hb_map_obstacles;

// `source` is an hb_map_obstacles.
void hb_map_gather(const void *source, hb_obstacle_search *search);
bool hb_map_find_block(const void *source, hb_ivec point, hb_obstacle *block);

void hb_map_survey(const hb_map_obstacles *obstacles, hb_survey *survey);

// As hb_map_find_role, but "solid" has its number even before a fill has brought it into the map.
int hb_map_possible_role(const hb_map *map, const char *name);

// The bits of the roles "solid" and "one_way". Zero where the map, which may be NULL, can have
// none.
hb_map_obstacles hb_map_usual_obstacles(const hb_map *map);

#endif
