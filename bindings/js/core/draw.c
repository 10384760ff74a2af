// hb_world_draw calls back through C pointers, which JavaScript cannot make. These call it instead.
#include <hitbox/query.h>

#define IMPORT(name) __attribute__((import_module("hitbox"), import_name(#name))) name

void IMPORT(take_line)(const hb_drawn *part, float x0, float y0, float x1, float y1);

static void pass_line(void *context, const hb_drawn *part, hb_vec2 from, hb_vec2 to)
{
    (void)context;
    take_line(part, from.x, from.y, to.x, to.y);
}

__attribute__((export_name("draw_lines"))) hb_status
draw_lines(const hb_world *world, float x0, float y0, float x1, float y1, hb_error *error)
{
    const hb_draw_options options = {.line = pass_line, .view_min = {x0, y0}, .view_max = {x1, y1}};
    return hb_world_draw(world, &options, error);
}
