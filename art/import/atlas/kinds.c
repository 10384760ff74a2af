// From an atlas's named frames to kinds and clips.
#include "files/path.h"
#include "import/atlas/atlas.h"
#include "import/numbered.h"
#include "import/timeline.h"

#include <string.h>

// Where a region's frame has been put.
typedef struct frame_place {
    size_t kind_length; // How much of its name is its kind's.
    int rank;           // Among the frames of its group, by number. -1 if it is in none.
    int kind, frame;
} frame_place;

typedef struct kind_builder {
    const art_source *source;
    const art_atlas *atlas;
    art_sprite *sprite;
    hb_error *error;
    art_numbered *sorted; // The regions, in their groups.
    frame_place *places;
    json_t *kinds, *regions, *animations; // From names to indices.
} kind_builder;

const char *atlas_kind_name(art_arena *arena, const art_input *input, const char *name,
                            size_t length)
{
    const atlas_claim *claim = input->claim;
    const bool prefixed = claim && claim->prefixed;
    const int prefix = prefixed || !length ? (int)strlen(input->name)
                                           : (int)(art_base_name(input->name) - input->name);
    return art_format(arena, "%.*s%s%.*s", prefix, input->name, prefixed && length ? "/" : "",
                      (int)length, name);
}

static hb_status find_kind(kind_builder *builder, const char *name, size_t length, int *out)
{
    const json_t *known = json_object_getn(builder->kinds, name, length);
    *out = known ? (int)json_integer_value(known) : builder->sprite->kind_count;
    if (known)
        return HB_OK;
    const char *full =
        atlas_kind_name(&builder->sprite->arena, builder->source->input, name, length);
    if (!full || json_object_setn_new_nocheck(builder->kinds, name, length, json_integer(*out)))
        return art_no_memory(builder->error);
    art_kind *kind;
    return art_add_kind(builder->sprite, full, &kind, builder->error);
}

static void group_regions(const kind_builder *builder)
{
    const int count = builder->atlas->region_count;
    for (int i = 0; i < count; i++)
        builder->sorted[i] = art_split_number(builder->atlas->regions[i].bare_name, i);
    art_group_numbered(builder->sorted, count);
    for (int i = 0, rank = 0; i < count; i++) {
        art_numbered *item = &builder->sorted[i];
        if (builder->source->options->separate)
            item->run = 1;
        rank = item->run ? 0 : rank + 1;
        builder->places[item->index] = item->run == 1
                                           ? (frame_place){strlen(item->name), -1, 0, 0}
                                           : (frame_place){item->stem_length, rank, 0, 0};
    }
}

// Kinds come in the file's order, and so do their frames unless the engine sorts them.
static hb_status place_frames(kind_builder *builder, const art_frame *frames)
{
    const art_atlas *atlas = builder->atlas;
    art_sprite *sprite = builder->sprite;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < atlas->region_count; i++) {
        frame_place *place = &builder->places[i];
        art_frame *frame;
        status = find_kind(builder, atlas->regions[i].bare_name, place->kind_length, &place->kind);
        if (!status &&
            json_object_set_new_nocheck(builder->regions, atlas->regions[i].name, json_integer(i)))
            status = art_no_memory(builder->error);
        if (!status)
            status = art_add_frame(sprite, &sprite->kinds[place->kind], &frame, builder->error);
        if (!status)
            place->frame = atlas->sorts_frames && place->rank >= 0
                               ? place->rank
                               : sprite->kinds[place->kind].frame_count - 1;
        else
            atlas_locate(atlas, NULL, i, builder->error);
    }
    for (int i = 0; !status && i < atlas->region_count; i++)
        sprite->kinds[builder->places[i].kind].frames[builder->places[i].frame] = frames[i];
    return status;
}

static const frame_place *find_frame(const kind_builder *builder, const char *name)
{
    const json_t *index = name ? json_object_get(builder->regions, name) : NULL;
    return index ? &builder->places[json_integer_value(index)] : NULL;
}

// The number of a frame in a kind, which gets a copy if it is another kind's.
static hb_status frame_in_kind(kind_builder *builder, const frame_place *place, int home, int *out)
{
    art_kind *kinds = builder->sprite->kinds;
    *out = place->kind == home ? place->frame : kinds[home].frame_count;
    if (place->kind == home)
        return HB_OK;
    const art_frame *original = &kinds[place->kind].frames[place->frame];
    art_frame *copy;
    hb_status status = art_count_decoded(
        builder->sprite, (uint64_t)original->width * (uint64_t)original->height, builder->error);
    if (!status)
        status = art_add_frame(builder->sprite, &kinds[home], &copy, builder->error);
    if (!status)
        *copy = *original;
    return status;
}

// An animation is a clip of the kind that has its frames. If several have, it is a kind too.
static hb_status add_animation(kind_builder *builder, const atlas_animation *animation)
{
    const char *name = animation->name, *reason = animation->frame_count ? NULL : "it is empty";
    const int count = animation->frame_count;
    int home = -1;
    for (int i = 0; i < count && !reason; i++) {
        const frame_place *place = find_frame(builder, animation->frames[i]);
        if (!place && !builder->atlas->pack_count)
            return hb_fail(builder->error, HB_ERR_FORMAT, "item %d is not the name of a frame", i);
        if (!place)
            reason = "it needs the rest of the multipack";
        else
            home = i == 0 || place->kind == home ? place->kind : -1;
    }
    if (reason) {
        art_warn(builder->source->options->context, builder->source->input->path,
                 "animation \"%s\" is left out: %s", name, reason);
        return HB_OK;
    }
    int *frames = art_allocate(&builder->sprite->arena, (size_t)count, sizeof *frames);
    if (!frames)
        return art_no_memory(builder->error);
    hb_status status = home < 0 ? find_kind(builder, name, strlen(name), &home) : HB_OK;
    for (int i = 0; !status && i < count; i++)
        status =
            frame_in_kind(builder, find_frame(builder, animation->frames[i]), home, &frames[i]);
    const hb_clip clip = {.name = name, .frames = frames, .frame_count = count, .loops = true};
    return status
               ? status
               : art_add_clip(builder->sprite, &builder->sprite->kinds[home], clip, builder->error);
}

static hb_status add_animations(kind_builder *builder)
{
    hb_status status = HB_OK;
    for (int i = 0; !status && i < builder->atlas->animation_count; i++) {
        const atlas_animation *animation = &builder->atlas->animations[i];
        // Each file of a multipack may list the same one.
        if (json_object_get(builder->animations, animation->name))
            continue;
        status = json_object_set_new(builder->animations, animation->name, json_null())
                     ? art_no_memory(builder->error)
                     : add_animation(builder, animation);
        if (status)
            hb_error_locate(builder->error, "animation \"%.80s\"", animation->name);
    }
    return status;
}

// A numbered kind that no animation plays gets a clip in the order of its numbers.
static hb_status add_numbered_clips(kind_builder *builder)
{
    const int count = builder->atlas->region_count;
    int *frames = art_allocate(&builder->sprite->arena, (size_t)count, sizeof *frames);
    hb_status status = frames ? HB_OK : art_no_memory(builder->error);
    for (int first = 0; !status && first < count; first += builder->sorted[first].run) {
        const art_numbered *group = &builder->sorted[first];
        art_kind *kind = &builder->sprite->kinds[builder->places[group->index].kind];
        if (group->run == 1 || kind->clip_count)
            continue;
        for (int i = 0; i < group->run; i++)
            frames[i] = builder->places[group[i].index].frame;
        const hb_clip clip = {.name = art_clip_name(kind->name),
                              .frames = frames,
                              .frame_count = group->run,
                              .loops = true};
        status = art_add_clip(builder->sprite, kind, clip, builder->error);
    }
    return status;
}

// Frames named only by number take the file's name, which other frames may have too.
static hb_status rename_nameless_kind(kind_builder *builder)
{
    const art_input *input = builder->source->input;
    const json_t *nameless = json_object_get(builder->kinds, "");
    const json_t *rival = json_object_get(builder->kinds, art_base_name(input->name));
    if (!nameless || !rival || rival == nameless)
        return HB_OK;
    art_kind *kind = &builder->sprite->kinds[json_integer_value(nameless)];
    if (strcmp(kind->name, builder->sprite->kinds[json_integer_value(rival)].name) != 0)
        return HB_OK;
    kind->name = art_format(&builder->sprite->arena, "%s (numbered)", kind->name);
    if (!kind->name)
        return art_no_memory(builder->error);
    art_warn(builder->source->options->context, input->path,
             "other frames have the atlas's name, so those named only by number are the kind "
             "\"%s\"; --separate keeps all frames apart",
             kind->name);
    return HB_OK;
}

hb_status atlas_add_kinds(const art_source *source, const art_atlas *atlas, const art_frame *frames,
                          art_sprite *sprite, hb_error *error)
{
    const size_t count = (size_t)atlas->region_count;
    kind_builder builder = {source,
                            atlas,
                            sprite,
                            error,
                            art_allocate(&sprite->arena, count, sizeof *builder.sorted),
                            art_allocate(&sprite->arena, count, sizeof *builder.places),
                            json_object(),
                            json_object(),
                            json_object()};
    hb_status status = HB_OK;
    if (builder.sorted && builder.places && builder.kinds && builder.regions && builder.animations)
        group_regions(&builder);
    else
        status = art_no_memory(error);
    if (!status)
        status = place_frames(&builder, frames);
    if (!status)
        status = add_animations(&builder);
    if (!status)
        status = add_numbered_clips(&builder);
    if (!status)
        status = rename_nameless_kind(&builder);
    json_decref(builder.kinds);
    json_decref(builder.regions);
    json_decref(builder.animations);
    return status;
}
