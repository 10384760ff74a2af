// Aseprite: which layers are the picture and which are roles, and the frames that they make.
#include "import/aseprite/aseprite.h"

#include "base/integer.h"
#include "files/file.h"
#include "files/path.h"
#include "import/data.h"
#include "import/picture/picture.h"
#include "import/picture/sheet.h"

#include <string.h>

typedef struct ase_baker {
    const art_source *source;
    art_sprite *sprite;
    hb_error *error;
    ase_file file;
    const char *roles[HB_MAX_ROLES];
    hb_data role_data[HB_MAX_ROLES];
    int role_count;
} ase_baker;

// The role that a --layer rule gives a layer, or NULL if the rule is about another.
static const char *role_by_rule(const char *rule, const char *layer)
{
    const char *equals = strrchr(rule, '=');
    const size_t length = (size_t)(equals - rule);
    return strncmp(rule, layer, length) == 0 && !layer[length] ? equals + 1 : NULL;
}

const char *ase_role_of(const char *layer, const art_options *options)
{
    const art_settings rules = art_find_settings(options, "layer");
    for (int i = rules.count - 1; i >= 0; i--) {
        const char *role = role_by_rule(rules.items[i]->text, layer);
        if (role)
            return role;
    }
    return layer[0] == '@' && layer[1] ? layer + 1 : NULL;
}

static hb_status target_of_role(ase_baker *baker, const char *role, int *target)
{
    int number = 0;
    while (number < baker->role_count && strcmp(baker->roles[number], role) != 0)
        number++;
    if (number == HB_MAX_ROLES)
        return hb_fail(baker->error, HB_ERR_LIMIT, "the layers have more than %d roles",
                       HB_MAX_ROLES);
    if (number == baker->role_count)
        baker->roles[baker->role_count++] = role;
    *target = 1 + number;
    return HB_OK;
}

static hb_status assign_layer(ase_baker *baker, ase_layer *layer)
{
    const art_options *options = baker->source->options;
    const ase_layer *parent = layer->parent < 0 ? NULL : &baker->file.layers[layer->parent];
    layer->blended = !parent ? -1 : parent->opacity < 255 ? layer->parent : parent->blended;
    layer->target = ASE_HIDDEN;
    const char *role = ase_role_of(layer->name, options);
    hb_status status = HB_OK;
    if (layer->reference && role && *role)
        art_warn(options->context, baker->source->input->path,
                 "layer \"%s\" is a reference layer, so it is left out", layer->name);
    else if (role && *role)
        status = target_of_role(baker, role, &layer->target);
    else if (!role && layer->visible && !layer->reference)
        layer->target = parent ? parent->target : ASE_PICTURE;

    if (layer->target == ASE_PICTURE && layer->background && options->key_mode == ART_KEY_NONE)
        art_warn(options->context, baker->source->input->path,
                 "the background layer is opaque, so all of the canvas collides; hide it, or add "
                 "--layer '%s='",
                 layer->name);
    if (layer->target != ASE_HIDDEN && layer->tileset >= 0 &&
        !baker->file.tilesets[layer->tileset].pixels)
        return hb_fail(baker->error, HB_ERR_FORMAT,
                       "layer \"%s\" takes its tiles from another file; embed them", layer->name);
    return status;
}

static void warn_of_idle_rules(const ase_baker *baker)
{
    const art_options *options = baker->source->options;
    const art_settings rules = art_find_settings(options, "layer");
    for (int rule = 0; rule < rules.count; rule++) {
        bool used = false;
        for (int i = 0; !used && i < baker->file.layer_count; i++)
            used = role_by_rule(rules.items[rule]->text, baker->file.layers[i].name) != NULL;
        if (!used)
            art_warn(options->context, baker->source->input->path, "no layer matches --layer %s",
                     rules.items[rule]->text);
    }
}

// Linked cels cost a few bytes each however large they are, so drawing needs its own limit.
static hb_status check_drawing(const ase_file *file, hb_error *error)
{
    uint64_t pixels = 0;
    for (const ase_frame *frame = file->frames; frame < file->frames + file->frame_count; frame++)
        for (int i = 0; i < frame->cel_count; i++) {
            const hb_pixel_box box = ase_cel_box(file, &frame->cels[i]);
            if (file->layers[frame->cels[i].layer].target != ASE_HIDDEN)
                pixels += (uint64_t)((box.x1 - box.x0) * (box.y1 - box.y0));
        }
    if (pixels * 4 > ART_MAX_DECODED_BYTES)
        return hb_fail(error, HB_ERR_LIMIT, "its cels come to more than the limit of %d GiB",
                       (int)(ART_MAX_DECODED_BYTES >> 30));
    return HB_OK;
}

static hb_pixel_box target_box(const ase_file *file, const ase_frame *frame, int target)
{
    hb_pixel_box all = {file->width, file->height, 0, 0};
    for (int i = 0; i < frame->cel_count; i++) {
        const hb_pixel_box box = ase_cel_box(file, &frame->cels[i]);
        if (box.x1 && file->layers[frame->cels[i].layer].target == target)
            all = (hb_pixel_box){hb_min(all.x0, box.x0), hb_min(all.y0, box.y0),
                                 hb_max(all.x1, box.x1), hb_max(all.y1, box.y1)};
    }
    return all;
}

// Draws into an image no larger than the cels, or into none if there are none.
static hb_status draw_target(ase_baker *baker, const ase_frame *frame, int target, art_layer *out)
{
    art_options options = *baker->source->options;
    hb_pixel_box box = target_box(&baker->file, frame, target);
    if (!box.x1)
        return HB_OK;
    // A role layer is painted on nothing, so it has no background colour to key out.
    if (target != ASE_PICTURE)
        options.key_mode = ART_KEY_NONE;
    if (options.key_mode == ART_KEY_CORNER)
        box.x0 = box.y0 = 0;
    out->x = box.x0;
    out->y = box.y0;
    hb_status status = art_add_image(baker->sprite, box.x1 - box.x0, box.y1 - box.y0, NULL,
                                     &out->image, baker->error);
    if (!status)
        status = ase_draw(&baker->file, frame, target, out, baker->sprite, baker->error);
    art_key_images(baker->sprite, &options);
    return status;
}

// The user data of a target's layers, or else of their cels in one frame. Upper layers win.
static hb_status gather_data(const ase_baker *baker, const ase_frame *frame, int target,
                             hb_data *out)
{
    const ase_file *file = &baker->file;
    hb_status status = HB_OK;
    for (int i = 0; !status && i < (frame ? frame->cel_count : file->layer_count); i++) {
        const ase_layer *layer = &file->layers[frame ? frame->cels[i].layer : i];
        if (layer->target == target)
            status = art_merge_data(baker->sprite, out,
                                    frame ? frame->cels[i].user_data : layer->data, baker->error);
    }
    return status;
}

static hb_status add_frame(ase_baker *baker, art_kind *kind, const ase_frame *from)
{
    art_frame *frame;
    art_layer picture = {0};
    hb_status status = draw_target(baker, from, ASE_PICTURE, &picture);
    if (!status)
        status = art_add_frame(baker->sprite, kind, &frame, baker->error);
    if (status)
        return status;
    *frame = (art_frame){.image = picture.image,
                         .trim_x = picture.x,
                         .trim_y = picture.y,
                         .width = baker->file.width,
                         .height = baker->file.height,
                         .ms = (float)from->ms};
    status = gather_data(baker, from, ASE_PICTURE, &frame->label.data);
    // Empty layers are added too: an empty @body must not give way to the picture.
    for (int i = 0; !status && i < baker->role_count; i++) {
        art_layer layer = {.role = baker->roles[i], .data = baker->role_data[i]};
        status = draw_target(baker, from, 1 + i, &layer);
        if (!status)
            status = gather_data(baker, from, 1 + i, &layer.data);
        if (!status)
            status = art_add_layer(baker->sprite, frame, layer, baker->error);
    }
    return status;
}

static hb_status read_aseprite(const art_source *source, art_sprite *sprite, hb_error *error)
{
    ase_baker baker = {.source = source, .sprite = sprite, .error = error};
    ase_file *file = &baker.file;
    hb_status status = ase_parse(source, sprite, file, error);
    for (int i = 0; !status && i < file->layer_count; i++)
        status = assign_layer(&baker, &file->layers[i]);
    if (status)
        return status;
    warn_of_idle_rules(&baker);
    art_warn_of_grid(source);

    art_kind *kind;
    status = check_drawing(file, error);
    if (!status)
        status = art_add_kind(sprite, source->input->name, &kind, error);
    if (!status)
        status = gather_data(&baker, NULL, ASE_PICTURE, &kind->data);
    if (!status)
        status = art_merge_data(sprite, &kind->data, file->data, error);
    for (int i = 0; !status && i < baker.role_count; i++)
        status = gather_data(&baker, NULL, 1 + i, &baker.role_data[i]);
    for (int i = 0; !status && i < file->frame_count; i++)
        status = add_frame(&baker, kind, &file->frames[i]);
    return status ? status : art_apply_timeline(source, file->timeline, sprite, kind, error);
}

static bool recognises_aseprite(const art_source *source)
{
    return source->size >= 6 && source->data[4] == 0xe0 && source->data[5] == 0xa5;
}

static bool may_be_export(const art_input *input)
{
    return input->in_folder && !input->claimed && !input->role_count &&
           (art_has_extension(input->path, ".png .gif") || input->is_export);
}

// Its folder and its kind's name. NULL without memory.
static const char *kind_key(art_inputs *inputs, const art_input *input)
{
    return art_path_beside(&inputs->arena, input->path, input->name);
}

// `originals` maps each Aseprite file's key to its index. False without memory.
static bool claim_export(art_inputs *inputs, art_input *input, const json_t *originals,
                         const art_context *context)
{
    const char *key = kind_key(inputs, input);
    const json_t *original = key ? json_object_get(originals, key) : NULL;
    if (original) {
        input->claimed = true;
        art_warn(context, input->path, "passed over%s: taken to be exported from %s",
                 input->claimant == &art_png_reader ? " with the rest of its numbers" : "",
                 art_base_name(inputs->items[json_integer_value(original)].path));
    }
    return key != NULL;
}

// What lies beside ship.aseprite and would also be the kind "ship" was exported from it.
static hb_status claim_exports(art_inputs *inputs, const art_options *options, hb_error *error)
{
    json_t *originals = json_object();
    bool done = originals != NULL;
    for (int i = 0; done && i < inputs->count; i++)
        if (art_has_extension(inputs->items[i].path, ASE_EXTENSIONS))
            done = json_object_set_new_nocheck(originals, kind_key(inputs, &inputs->items[i]),
                                               json_integer(i)) == 0;
    for (int i = 0; done && json_object_size(originals) && i < inputs->count; i++)
        if (may_be_export(&inputs->items[i]))
            done = claim_export(inputs, &inputs->items[i], originals, options->context);
    json_decref(originals);
    return done ? HB_OK : art_no_memory(error);
}

static const art_option options_of_aseprite[] = {
    {"no-slices", NULL, .help = "Make no boxes of Aseprite's slices"},
    {"pivot", "SLICE", .help = "Put the origin at this Aseprite slice's pivot"},
    {0},
};

const art_reader art_aseprite_reader = {
    .name = "aseprite",
    .summary = "an Aseprite file",
    .extensions = ASE_EXTENSIONS,
    .recognises = recognises_aseprite,
    .options = options_of_aseprite,
    .read = read_aseprite,
    .claim = claim_exports,
};
