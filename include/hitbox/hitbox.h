/// hitbox tells a game what hit what. This header includes all of the 2D library.
#ifndef HITBOX_HITBOX_H
#define HITBOX_HITBOX_H

#include "actor.h"
#include "base.h"
#include "carve.h"
#include "crowd.h"
#include "data.h"
#include "entity.h"
#include "mask.h"
#include "move.h"
#include "pair.h"
#include "parts.h"
#include "query.h"
#include "shape.h"
#include "swarm.h"
#include "sweep.h"
#include "table.h"
#include "tiles.h"
#include "walk.h"
#include "world.h"
#include "xy.h"

#endif
