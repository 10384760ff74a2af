#include "inspect/rig/review.h"

#include <stdlib.h>

enum { AUDIT_SIDE = 128, AUDIT_RAYS = AUDIT_SIDE * AUDIT_SIDE };

hb_status art_audit_pose(const art_puppet *puppet, const char *role, art_ray_tally *tally,
                         hb_error *error)
{
    // From behind, an outline is the same as from the front.
    static const hb_vec3 directions[] = {{0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {1, 0, -1}, {0, -1, 0}};
    struct {
        art_mesh_hit mesh[AUDIT_RAYS];
        hb_stage_hit rig[AUDIT_RAYS];
    } *hits = malloc(sizeof *hits);
    hb_status status = hits ? HB_OK : art_no_memory(error);
    for (size_t i = 0; !status && i < HB_COUNT_OF(directions); i++) {
        const art_sight sight = art_sight_of(puppet->low, puppet->high, directions[i], AUDIT_SIDE);
        art_sight_mesh(&sight, puppet->model, hits->mesh);
        status = art_sight_rig(&sight, puppet, &(hb_stage_query){.role = role}, hits->rig, error);
        for (int k = 0; !status && k < AUDIT_RAYS; k++) {
            const bool mesh = hits->mesh[k].triangle >= 0, rig = hits->rig[k].part >= 0;
            tally->both += mesh && rig;
            tally->phantom += rig && !mesh;
            tally->missed += mesh && !rig;
        }
    }
    free(hits);
    return status;
}
