// MUGEN and Ikemen animations. They hold boxes and timing; their pictures are in another file.
#include "base/integer.h"
#include "files/path.h"
#include "import/mugen/mugen.h"
#include "support/lines.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_WARNINGS = 20 };
enum { TICKS_A_SECOND = 60, LONGEST_TICKS = HB_MAX_FRAME_MS / 1000 * TICKS_A_SECOND };

// The engine's boxes hit when they touch, and ours must share area. One grid step on every side
// makes the two agree, whichever way a fighter faces.
#define AIR_MARGIN (1.0f / 256)

typedef struct air_boxes {
    hb_shape *shapes;
    int count;
} air_boxes;

typedef struct air_action {
    const char *name;
    int line;
    bool repeated; // An earlier action has its number.
    int first, count;
    int loop_start, next_loop_start;
    int held_count;   // The elements up to the first that holds for ever. Zero if none does.
    const char *copy; // The action that "Copy Action" names.
} air_action;

typedef struct air_parser {
    const art_source *source;
    art_sprite *sprite;
    art_kind *kind;
    mugen_element *elements; // One for each frame.
    int element_count;
    hb_error *error;
    art_lines lines;
    air_action *actions;
    int action_count;
    json_t *numbers;                // From an action's name to its index.
    air_action *action;             // NULL outside one.
    air_boxes defaults[2], next[2]; // For Clsn1 and Clsn2.
    int part_total, warning_count;
} air_parser;

#define air_fail(parser, ...) hb_fail((parser)->error, HB_ERR_FORMAT, __VA_ARGS__)

static void air_warn(air_parser *parser, int line, const char *message)
{
    const art_source *source = parser->source;
    if (++parser->warning_count <= MOST_WARNINGS)
        art_warn(source->options->context, source->input->path, "line %d: %s%s", line, message,
                 parser->warning_count == MOST_WARNINGS
                     ? "; no more warnings are given for this file"
                     : "");
}

// Spaces include the DOS end-of-file mark, and the wide space in UTF-8 and Shift-JIS.
static void skip_spaces(art_text *text)
{
    while (text->at < text->end) {
        if (*text->at && strchr(" \t\f\v\x1a", *text->at))
            text->at++;
        else if (strncmp(text->at, "\x81\x40", 2) == 0)
            text->at += 2;
        else if (strncmp(text->at, "\xe3\x80\x80", 3) == 0)
            text->at += 3;
        else
            break;
    }
}

// Gives the next line that is not blank, less its comment. No byte of a Shift-JIS character is ';'
// or a line end.
static bool next_line(art_lines *lines, art_text *text)
{
    while (art_next_line(lines, text)) {
        const char *comment = memchr(text->at, ';', (size_t)(text->end - text->at));
        text->end = comment ? comment : text->end;
        skip_spaces(text);
        if (text->at < text->end)
            return true;
    }
    return false;
}

// Takes a word in any letter case, and the spaces after it.
static bool take(art_text *text, const char *word)
{
    const size_t length = strlen(word);
    if ((size_t)(text->end - text->at) < length || strncasecmp(text->at, word, length) != 0)
        return false;
    text->at += length;
    skip_spaces(text);
    return true;
}

static bool at_digit(const art_text *text)
{
    return text->at < text->end && isdigit((unsigned char)*text->at);
}

// The engine drops a fraction, and so do we.
static bool take_number(art_text *text, int *out)
{
    const bool negative = take(text, "-");
    if (!negative)
        take(text, "+");
    int64_t value = 0;
    if (!at_digit(text))
        return false;
    for (; at_digit(text); text->at++)
        if ((value = value * 10 + (*text->at - '0')) > INT32_MAX)
            return false;
    if (take(text, "."))
        while (at_digit(text))
            text->at++;
    skip_spaces(text);
    *out = (int)(negative ? -value : value);
    return true;
}

// Takes what lies before the next comma, and the comma.
static art_text take_field(art_text *text)
{
    const char *comma = memchr(text->at, ',', (size_t)(text->end - text->at));
    const art_text field = {text->at, comma ? comma : text->end};
    text->at = field.end;
    take(text, ",");
    return field;
}

static int count_fields(art_text text)
{
    int count = 1;
    for (; text.at < text.end; text.at++)
        count += *text.at == ',';
    return count;
}

// As in the engine, a field is the number that it starts with, or else zero. False if there are too
// few, or a number is too large.
static bool take_numbers(air_parser *parser, art_text *text, int count, int *out)
{
    if (count_fields(*text) < count)
        return false;
    bool is_tidy = true;
    for (int i = 0; i < count; i++) {
        art_text field = take_field(text);
        out[i] = 0;
        if (!take_number(&field, &out[i]) && at_digit(&field))
            return false;
        is_tidy &= field.at >= field.end;
    }
    if (!is_tidy)
        air_warn(parser, parser->lines.number, "passed over the text among the numbers");
    return true;
}

static float take_real(art_text *text, float unset)
{
    char digits[32], *end;
    const art_text field = take_field(text);
    snprintf(digits, sizeof digits, "%.*s", (int)(field.end - field.at), field.at);
    const float value = strtof(digits, &end);
    return end != digits && isfinite(value) ? value : unset;
}

// What follows an element's ticks: flips, blending, scales and angle.
static void take_pose(art_text *text, mugen_element *element)
{
    const art_text flips = take_field(text);
    take_field(text);
    element->scale.x = take_real(text, 1);
    element->scale.y = take_real(text, 1);
    element->angle = take_real(text, 0);
    for (const char *at = flips.at; at < flips.end; at++) {
        element->scale.x *= *at == 'h' || *at == 'H' ? -1 : 1;
        element->scale.y *= *at == 'v' || *at == 'V' ? -1 : 1;
    }
}

static bool take_action_header(art_text *text)
{
    return take(text, "[") && take(text, "begin") && take(text, "action");
}

static hb_status parse_section(air_parser *parser, art_text text)
{
    parser->action = NULL;
    if (!take_action_header(&text)) {
        air_warn(parser, parser->lines.number, "passed over a section that is not an action");
        return HB_OK;
    }
    int number;
    if (!take_number(&text, &number) || !take(&text, "]"))
        return air_fail(parser, "expected [Begin Action NUMBER]");
    art_arena *arena = &parser->sprite->arena;
    const char *name = art_format(arena, "%d", number);
    parser->action = name ? ART_APPEND(arena, parser->actions, parser->action_count) : NULL;
    if (!parser->action)
        return art_no_memory(parser->error);
    *parser->action = (air_action){.name = name,
                                   .line = parser->lines.number,
                                   .repeated = json_object_get(parser->numbers, name) != NULL,
                                   .first = parser->kind->frame_count};
    memset(parser->defaults, 0, sizeof parser->defaults);
    memset(parser->next, 0, sizeof parser->next);
    if (parser->action->repeated)
        air_warn(parser, parser->lines.number, "an earlier action has this number, and wins");
    else if (json_object_set_new(parser->numbers, name, json_integer(parser->action_count - 1)))
        return art_no_memory(parser->error);
    return HB_OK;
}

// Takes all of "Clsn2[0] =". The engine ignores the digit and the index.
static bool take_box_label(art_text *text)
{
    const char *equals = memchr(text->at, '=', (size_t)(text->end - text->at));
    if (!equals || !take(text, "clsn"))
        return false;
    text->at = equals;
    return take(text, "=");
}

static hb_status parse_box(air_parser *parser, art_text text, air_boxes *boxes)
{
    int at[4];
    if (!take_numbers(parser, &text, 4, at))
        return air_fail(parser, "expected a box's four numbers");
    hb_shape *box = ART_APPEND(&parser->sprite->arena, boxes->shapes, boxes->count);
    if (!box)
        return art_no_memory(parser->error);
    *box =
        hb_box((float)hb_min(at[0], at[2]) - AIR_MARGIN, (float)hb_min(at[1], at[3]) - AIR_MARGIN,
               (float)hb_max(at[0], at[2]) + AIR_MARGIN, (float)hb_max(at[1], at[3]) + AIR_MARGIN);
    if (box->type == HB_SHAPE_INVALID)
        return hb_fail(parser->error, HB_ERR_LIMIT, "a box must lie less than %d px from the axis",
                       HB_MAX_EXTENT);
    return HB_OK;
}

// `text` is what follows "Clsn".
static hb_status parse_boxes(air_parser *parser, art_text text)
{
    const int role = take(&text, "1") ? 0 : take(&text, "2") ? 1 : -1;
    const bool is_default = take(&text, "default");
    const char *colon = memchr(text.at, ':', (size_t)(text.end - text.at));
    if (role >= 0 && colon && colon > text.at) {
        air_warn(parser, parser->lines.number, "passed over the letters before the colon");
        text.at = colon;
    }
    int count;
    if (role < 0 || !take(&text, ":") || !take_number(&text, &count) || count < 0)
        return air_fail(parser, "expected Clsn1, Clsn2 or their Default, a colon and a count");
    if (count > HB_MAX_FRAME_PARTS)
        return hb_fail(parser->error, HB_ERR_LIMIT, "the limit is %d boxes", HB_MAX_FRAME_PARTS);

    air_boxes boxes = {0};
    const int header_line = parser->lines.number;
    hb_status status =
        art_count_decoded(parser->sprite, (uint64_t)count * sizeof(hb_shape), parser->error);
    while (!status && boxes.count < count) {
        const art_lines before = parser->lines;
        if (!next_line(&parser->lines, &text)) {
            parser->lines.number = header_line;
            return air_fail(parser, "the count is %d, but the file ends after %d of the boxes",
                            count, boxes.count);
        }
        if (!take_box_label(&text)) {
            air_warn(parser, header_line, "there are fewer boxes than the count says");
            parser->lines = before;
            break;
        }
        status = parse_box(parser, text, &boxes);
    }
    parser->next[role] = boxes;
    if (is_default)
        parser->defaults[role] = boxes;
    return status;
}

// A repeated action matters only to an empty one just before it, which stands for it.
static bool is_wanted(const air_parser *parser)
{
    const air_action *action = parser->action;
    return !action->repeated || (!action[-1].count && !action[-1].repeated && !action[-1].copy);
}

static hb_status parse_element(air_parser *parser, art_text text)
{
    static const char *const roles[] = {"hit", "hurt"};
    int fields[5];
    if (count_fields(text) < 5) {
        air_warn(parser, parser->lines.number,
                 "passed over a line with too few fields for an element");
        return HB_OK;
    }
    if (!take_numbers(parser, &text, 5, fields))
        return air_fail(parser, "expected an element: group, image, x, y, ticks");
    if (!is_wanted(parser))
        return HB_OK;
    parser->part_total += parser->next[0].count + parser->next[1].count;
    if (parser->part_total > HB_MAX_TABLE_ITEMS)
        return hb_fail(parser->error, HB_ERR_LIMIT, "the elements have more than %d boxes in all",
                       HB_MAX_TABLE_ITEMS);
    art_frame *frame;
    hb_status status = art_add_frame(parser->sprite, parser->kind, &frame, parser->error);
    if (status)
        return status;
    art_arena *arena = &parser->sprite->arena;
    mugen_element *element = ART_APPEND(arena, parser->elements, parser->element_count);
    if (!element || !(frame->label.name = art_format(arena, "%d,%d", fields[0], fields[1])))
        return art_no_memory(parser->error);
    *element = (mugen_element){fields[0], fields[1], (int16_t)fields[2], (int16_t)fields[3],
                               .line = parser->lines.number};
    take_pose(&text, element);

    air_action *action = parser->action;
    const bool holds = fields[4] == -1 || fields[4] > LONGEST_TICKS;
    frame->ms = (float)((holds ? 1 : hb_max(fields[4], 0)) * 1000.0 / TICKS_A_SECOND);
    action->count++;
    action->loop_start = action->next_loop_start;
    if (holds && !action->held_count)
        action->held_count = action->count;
    for (int role = 0; role < 2; role++) {
        for (int i = 0; !status && i < parser->next[role].count; i++)
            status = art_add_part(parser->sprite, frame, roles[role], parser->next[role].shapes[i],
                                  parser->error);
        parser->next[role] = parser->defaults[role];
    }
    return status;
}

static hb_status parse_copy(air_parser *parser, art_text text)
{
    int number;
    if (!take(&text, "action") || !take_number(&text, &number))
        return air_fail(parser, "expected Copy Action NUMBER");
    parser->action->copy = art_format(&parser->sprite->arena, "%d", number);
    return parser->action->copy ? HB_OK : art_no_memory(parser->error);
}

static hb_status parse_line(air_parser *parser, art_text text)
{
    art_text box = text;
    if (memchr(text.at, 0, (size_t)(text.end - text.at)))
        return air_fail(parser, "there is a zero byte in the text");
    if (*text.at == '[')
        return parse_section(parser, text);
    if (!parser->action)
        air_warn(parser, parser->lines.number, "passed over a line that is in no action");
    else if (at_digit(&text) || *text.at == '-')
        return parse_element(parser, text);
    else if (take_box_label(&box))
        air_warn(parser, parser->lines.number, "passed over a box beyond the count above it");
    else if (take(&text, "clsn"))
        return parse_boxes(parser, text);
    else if (take(&text, "copy"))
        return parse_copy(parser, text);
    else if (take(&text, "loopstart"))
        parser->action->next_loop_start = parser->action->count;
    else if (!take(&text, "interpolate")) // Which moves only the picture.
        air_warn(parser, parser->lines.number, "passed over a line that is not understood");
    return HB_OK;
}

// Gives each action that has no elements those of the one that it stands for.
static void resolve_actions(air_parser *parser)
{
    const air_action *next = NULL;
    for (int i = parser->action_count - 1; i >= 0; i--) {
        air_action *action = &parser->actions[i];
        if (!action->count && !action->copy && next) {
            const air_action own = *action;
            *action = *next;
            action->name = own.name;
            action->line = own.line;
            action->repeated = own.repeated;
        }
        next = action;
    }
}

static const air_action *follow_copies(const air_parser *parser, const air_action *action)
{
    for (int hops = 0; action->copy; hops++) {
        const json_t *index = json_object_get(parser->numbers, action->copy);
        if (!index || hops == ART_MAX_NESTING)
            return NULL;
        action = &parser->actions[json_integer_value(index)];
    }
    return action;
}

static hb_status add_clips(air_parser *parser)
{
    int *frames =
        art_allocate(&parser->sprite->arena, (size_t)parser->kind->frame_count, sizeof(int));
    if (!frames)
        return art_no_memory(parser->error);
    for (int i = 0; i < parser->kind->frame_count; i++)
        frames[i] = i;
    resolve_actions(parser);

    hb_status status = HB_OK;
    for (int i = 0, total = 0; !status && i < parser->action_count; i++) {
        const air_action *action = &parser->actions[i], *played = follow_copies(parser, action);
        if (action->repeated)
            continue;
        if (!played)
            return air_fail(parser, "line %d: the action that this one copies is not there",
                            action->line);
        if (!played->count) {
            air_warn(parser, action->line, "passed over an action with no elements");
            continue;
        }
        total += played->count;
        if (total > HB_MAX_TABLE_ITEMS)
            return hb_fail(parser->error, HB_ERR_LIMIT,
                           "line %d: the actions play more than the limit of %d frames",
                           action->line, HB_MAX_TABLE_ITEMS);
        const hb_clip clip = {.name = action->name,
                              .frames = frames + played->first,
                              .frame_count =
                                  played->held_count ? played->held_count : played->count,
                              .loops = !played->held_count,
                              .loop_start = played->held_count ? 0 : played->loop_start};
        status = art_add_clip(parser->sprite, parser->kind, clip, parser->error);
    }
    return status;
}

hb_status mugen_parse_air(const art_source *source, art_sprite *sprite, mugen_element **elements,
                          hb_error *error)
{
    air_parser parser = {.source = source,
                         .sprite = sprite,
                         .error = error,
                         .lines = art_lines_of(source->data, source->size),
                         .numbers = json_object()};
    hb_status status = parser.numbers
                           ? art_add_kind(sprite, source->input->name, &parser.kind, error)
                           : art_no_memory(error);
    for (art_text text; !status && next_line(&parser.lines, &text);) {
        status = parse_line(&parser, text);
        if (status)
            hb_error_locate(error, "line %d", parser.lines.number);
    }
    if (!status && !parser.kind->frame_count)
        status = air_fail(&parser, "line %d: no action has an element", parser.lines.number);
    if (!status)
        status = add_clips(&parser);
    *elements = parser.elements;
    json_decref(parser.numbers);
    return status;
}

// Stage and menu definitions hold actions too, after other sections. They are read only if asked.
bool mugen_is_air(const art_source *source)
{
    const bool asked = source->options->reader || art_has_extension(source->input->path, ".air");
    art_lines lines = art_lines_of(source->data, source->size);
    if (!asked)
        lines.end = lines.at + strlen(lines.at);
    for (art_text text; next_line(&lines, &text);) {
        const bool is_section = *text.at == '[';
        if (take_action_header(&text))
            return true;
        if (is_section && !asked)
            break;
    }
    return false;
}
