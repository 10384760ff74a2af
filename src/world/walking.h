// What a world keeps for walks and carries. None of it is state.
#ifndef HB_WORLD_WALKING_H
#define HB_WORLD_WALKING_H

#include "tiles/search.h"
#include "world/list.h"

#include <hitbox/walk.h>

typedef struct hb_world_obstacles {
    hb_world *world;
    uint32_t walker;           // Its own parts are left out.
    uint32_t roles, map_roles; // Solid and one-way together.
    int32_t team;
    hb_actor ignore;
    uint32_t one_way_roles;
    hb_map_obstacles of_map;
    // NULL, or says which other actors to leave out.
    bool (*ignores)(const void *context, uint32_t slot);
    const void *context;
} hb_world_obstacles;

// A passenger of a carry that has yet to be committed.
typedef struct hb_moving_passenger {
    uint32_t slot;
    hb_ivec at;
    int64_t lead; // How far ahead it started, in the direction of the motion.
    bool touched, riding, crushed;
} hb_moving_passenger;

typedef HB_LIST(hb_moving_passenger) hb_moving_passengers;

typedef struct hb_walking {
    hb_world_obstacles usual; // Those of a walk with no filter.
    hb_moving_passengers moving;
    HB_LIST(hb_passenger) passengers;
} hb_walking;

void hb_bind_walking(hb_world *world); // To the world's table and map.
void hb_walking_release(hb_world *world);

#endif
