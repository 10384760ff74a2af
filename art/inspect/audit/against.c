// A bullet at every whole offset: what the game's own test says, beside what the player sees.
#include "compile/fit/cover.h"
#include "inspect/audit/audit.h"

#include <string.h>

#define MOST_TESTS (INT64_C(1) << 27) // For one role of one frame: some seconds.

enum { MOST_MAPPED = 2048 }; // Offsets along a side of a danger map.

typedef struct fighter {
    const hb_shape **parts, *art;
    int part_count;
    hb_ibox extent; // In pixels, around the parts and the art.
} fighter;

static void take_in(fighter *who, const hb_shape *shape)
{
    hb_ibox bounds;
    if (art_grid_bounds(shape, &bounds))
        who->extent = hb_ibox_union(who->extent, hb_ibox_pixels(bounds));
}

// A NULL role takes every part.
static hb_status load_fighter(art_arena *arena, const hb_frame *frame, const hb_shape *art,
                              const char *role, fighter *out, hb_error *error)
{
    *out = (fighter){.art = art, .extent = ART_NO_BOX};
    take_in(out, out->art);
    for (int i = 0; i < frame->part_count; i++) {
        if (role && strcmp(frame->parts[i].role, role) != 0)
            continue;
        const hb_shape **part = art_append(arena, &out->parts, &out->part_count, sizeof(void *));
        if (!part)
            return art_no_memory(error);
        *part = &frame->parts[i].shape;
        take_in(out, *part);
    }
    return HB_OK;
}

static bool parts_hit(const fighter *actor, const fighter *bullet, hb_vec2 at)
{
    for (int i = 0; i < actor->part_count; i++)
        for (int j = 0; j < bullet->part_count; j++)
            if (hb_overlap(actor->parts[i], (hb_vec2){0, 0}, bullet->parts[j], at))
                return true;
    return false;
}

// The two bullets stand just outside the offsets that hit, one on each side.
static void find_gaps(hb_ibox hits, const fighter *bullet, int gap[2])
{
    const hb_ibox size = bullet->art->mask ? art_tight_box(bullet->art) : bullet->extent;
    const bool any = hits.x0 < hits.x1;
    gap[0] = any ? hb_max(hits.x1 - hits.x0 + 1 - (size.x1 - size.x0), 0) : 0;
    gap[1] = any ? hb_max(hits.y1 - hits.y0 + 1 - (size.y1 - size.y0), 0) : 0;
}

// The offsets at which the two can meet.
static hb_ibox range_of(const fighter *actor, const fighter *bullet)
{
    return (hb_ibox){actor->extent.x0 - bullet->extent.x1 + 1,
                     actor->extent.y0 - bullet->extent.y1 + 1, actor->extent.x1 - bullet->extent.x0,
                     actor->extent.y1 - bullet->extent.y0};
}

// `map` is NULL, or has a pixel for each offset in the range.
static hb_status fight(const fighter *actor, const fighter *bullet, const art_bitmap *map,
                       art_duel *out, hb_error *error)
{
    if (actor->extent.x0 > actor->extent.x1)
        return HB_OK;
    const hb_ibox range = range_of(actor, bullet);
    const int64_t pairs = (int64_t)actor->part_count * bullet->part_count;
    if ((int64_t)(range.x1 - range.x0) * (range.y1 - range.y0) > MOST_TESTS / hb_max64(pairs, 1))
        return hb_fail(error, HB_ERR_LIMIT, "trying every offset would take more than %d tests",
                       (int)MOST_TESTS);
    hb_ibox hits = ART_NO_BOX, touches = ART_NO_BOX;
    for (int32_t y = range.y0; y < range.y1; y++) {
        for (int32_t x = range.x0; x < range.x1; x++) {
            const hb_vec2 at = {(float)x, (float)y};
            const hb_ibox here = {x, y, x + 1, y + 1};
            const bool hit = parts_hit(actor, bullet, at);
            const bool touch = hb_overlap(actor->art, (hb_vec2){0, 0}, bullet->art, at);
            if (hit && map)
                art_bitmap_fill(map, y - range.y0, x - range.x0, x - range.x0 + 1);
            hits = hit ? hb_ibox_union(hits, here) : hits;
            touches = touch ? hb_ibox_union(touches, here) : touches;
            out->offsets.both += hit && touch;
            out->offsets.phantom += hit && !touch;
            out->offsets.missed += !hit && touch;
        }
    }
    find_gaps(hits, bullet, out->gap);
    find_gaps(touches, bullet, out->pixel_gap);
    return HB_OK;
}

hb_status art_map_danger(art_arena *arena, const hb_frame *target, const hb_shape *target_art,
                         const hb_frame *bullet, const hb_shape *bullet_art, art_duel *duel,
                         hb_shape *hits, hb_error *error)
{
    fighter actor, fired;
    *hits = (hb_shape){0};
    hb_status status = load_fighter(arena, target, target_art, NULL, &actor, error);
    if (!status)
        status = load_fighter(arena, bullet, bullet_art, NULL, &fired, error);
    if (status || actor.extent.x0 > actor.extent.x1 || fired.extent.x0 > fired.extent.x1)
        return status;
    const hb_ibox range = range_of(&actor, &fired);
    const int width = range.x1 - range.x0, height = range.y1 - range.y0;
    if (hb_max(width, height) > MOST_MAPPED)
        return hb_fail(error, HB_ERR_LIMIT, "together the two are more than %d px across",
                       MOST_MAPPED);
    art_bitmap map;
    if ((status = art_bitmap_create(&map, width, height, error)))
        return status;
    const hb_mask *mask;
    const hb_status fought = fight(&actor, &fired, &map, duel, error);
    if (!(status = art_bitmap_finish(&map, arena, &mask, error)))
        *hits = hb_pixels(mask, range.x0, range.y0);
    return fought ? fought : status;
}

static hb_status load_bullet(art_arena *arena, const art_audit_kind *kind, fighter *out,
                             hb_error *error)
{
    static const char *const roles[] = {"hit", ART_BODY_ROLE, NULL};
    hb_status status = HB_OK;
    out->part_count = 0;
    for (size_t i = 0; !status && !out->part_count && i < HB_COUNT_OF(roles); i++)
        status = load_fighter(arena, kind->baked.frames, &kind->frames->art, roles[i], out, error);
    if (status)
        return status;
    if (!out->part_count || !hb_mask_area(out->art->mask))
        return hb_fail(error, HB_ERR_ARGUMENT, "the bullet \"%s\" has no %s on its first frame",
                       kind->baked.name, out->part_count ? "pixels" : "parts");
    if (hb_max(out->extent.x1 - out->extent.x0, out->extent.y1 - out->extent.y0) > ART_MAX_BULLET)
        return hb_fail(error, HB_ERR_LIMIT, "the bullet \"%s\" is more than %d px across",
                       kind->baked.name, ART_MAX_BULLET);
    return HB_OK;
}

static hb_status fight_row(const art_audit_kind *kind, art_audit_row *row, const fighter *bullet,
                           hb_error *error)
{
    art_arena arena = {0};
    fighter actor;
    hb_status status = load_fighter(&arena, &kind->baked.frames[row->frame],
                                    &kind->frames[row->frame].art, row->role, &actor, error);
    if (!status)
        status = fight(&actor, bullet, NULL, &row->duel, error);
    if (status)
        hb_error_locate(error, "kind \"%s\": frame %d", kind->baked.name, row->frame);
    art_arena_free(&arena);
    return status;
}

hb_status art_audit_against(art_audit *audit, const art_audit_kind *bullet, hb_error *error)
{
    audit->bullet = art_format(&audit->arena, "%s", bullet->baked.name);
    if (!audit->bullet)
        return art_no_memory(error);
    fighter loaded;
    hb_status status = load_bullet(&audit->arena, bullet, &loaded, error);
    for (int k = 0; k < audit->kind_count; k++)
        for (int i = 0; !status && i < audit->kinds[k].row_count; i++)
            status = fight_row(&audit->kinds[k], &audit->kinds[k].rows[i], &loaded, error);
    return status;
}

static hb_status measure_bullet(void *audit, const art_baked *kind, hb_error *error)
{
    return art_audit_add_kind(audit, kind, error);
}

hb_status art_audit_fire(art_audit *audit, const char *bullet, const art_options *options,
                         hb_error *error)
{
    const int kind = hb_table_find_kind(audit->table, bullet);
    if (kind >= 0)
        return art_audit_against(audit, &audit->kinds[kind], error);
    art_options whole = *options;
    whole.grid_width = whole.grid_height = whole.grid_margin = whole.grid_spacing = 0;
    art_audit own = {0};
    art_baker baker = {.visit = measure_bullet, .context = &own, .visit_is_blind = true};
    hb_status status = art_bake_paths(&baker, &bullet, 1, &whole, error);
    if (!status && own.kind_count != 1)
        status =
            hb_fail(error, HB_ERR_ARGUMENT, "%s has %d kinds; audit it too, and name one of them",
                    bullet, own.kind_count);
    if (!status)
        status = art_audit_against(audit, own.kinds, error);
    if (status)
        hb_error_locate(error, "--against");
    art_audit_free(&own);
    art_baker_free(&baker);
    return status;
}
