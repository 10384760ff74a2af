// A long slanting actor, or one that sweeps a long way, leaves most of its box empty. Among many
// small actors it is quicker to cover it with several smaller boxes, and to search those.
#ifndef HB_WORLD_COVER_H
#define HB_WORLD_COVER_H

#include "world/contact.h"

typedef void hb_box_visitor(void *context, hb_ibox box);

// Visits boxes that together hold all that one role of an actor touches in this step. They are
// closer to it the more `neighbours` lie in `whole`, which is its box. It only reads the world.
void hb_cover_actor(const hb_world *world, uint32_t slot, int role, hb_ibox whole,
                    size_t neighbours, hb_box_visitor *visit, void *context);

// The box that `bounds` covers on one of a path's equal legs.
hb_ibox hb_leg_bounds(hb_ibox bounds, hb_ivec from, hb_ivec to, int64_t leg, int64_t legs);

#endif
