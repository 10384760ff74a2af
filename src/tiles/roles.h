// Counting a map's roles as its parts are met, so that an error can say where the limit was passed.
#ifndef HB_TILES_ROLES_H
#define HB_TILES_ROLES_H

#include "base/error.h"

#include <hitbox/table.h>

#include <string.h>

typedef struct hb_role_tally {
    const char *names[HB_MAX_ROLES]; // Not copies.
    int count;
} hb_role_tally;

static inline hb_status hb_tally_role(hb_role_tally *tally, const char *role, hb_error *error)
{
    for (int i = 0; i < tally->count; i++)
        if (strcmp(tally->names[i], role) == 0)
            return HB_OK;
    if (tally->count == HB_MAX_ROLES)
        return hb_fail(error, HB_ERR_LIMIT, "\"%.64s\" is one role too many; a map holds %d", role,
                       HB_MAX_ROLES);
    tally->names[tally->count++] = role;
    return HB_OK;
}

#endif
