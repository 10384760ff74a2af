// A server tick with lag compensation. A client who is 100 ms behind shoots at the head of a
// runner, as they see it. By the time that the shot arrives the runner has moved on, so it hits
// only if the server rewinds.
#include <hitbox/skeleton.h>

#include <stdio.h>
#include <stdlib.h>

enum { TICK_RATE = 64, SPINE = 0, HEAD = 1, BONES = 2 };

static const double lag = 0.1;
static hb_error error;

static void must(hb_status status)
{
    if (status) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// A real game would call hb_rig_load on a file that `hitbox rig` made from its model.
static hb_rig *make_rig(void)
{
    static const hb_rig_part parts[] = {
        {.bone = HEAD, .zone = "head", .solid = {HB_SOLID_SPHERE, .radius = 0.12F}},
        {.bone = SPINE,
         .zone = "chest",
         .solid = {HB_SOLID_CAPSULE, .b = {0, 0.4F, 0}, .radius = 0.18F}},
    };
    const hb_rig_desc desc = {.parts = parts, .part_count = 2, .bone_count = BONES};
    hb_rig *rig;
    must(hb_rig_create(&desc, NULL, &rig, &error));
    return rig;
}

static float runner_x(double seconds)
{
    return (float)(6 * seconds);
}

// Stands in for the game's animation, which gives a world matrix for each bone.
static void pose_at(hb_stage *stage, hb_body body, float x, float z)
{
    const float bones[BONES][16] = {
        [SPINE] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 1.0F, z, 1},
        [HEAD] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 1.7F, z, 1},
    };
    const hb_bone_pose pose = {.matrices = bones, .count = BONES, .layout = HB_MATRIX_COLUMNS_4X4};
    must(hb_body_pose(stage, body, &pose, &error));
}

static hb_stage_hit shoot(const hb_stage *stage, const hb_ray3 *ray, const hb_stage_query *query)
{
    hb_stage_hit hit;
    must(hb_stage_ray_first(stage, ray, query, &hit, &error));
    printf("%s: ", query->rewind ? "with rewind" : "without rewind");
    if (hit.rig)
        printf("%s, at %.2f m\n", hb_rig_describe(hit.rig)->zones[hit.zone], (double)hit.distance);
    else
        printf("miss\n");
    return hit;
}

int main(void)
{
    hb_rig *rig = make_rig();
    hb_stage *stage;
    hb_body shooter, runner;
    must(hb_stage_create(&(hb_stage_options){.history_ticks = TICK_RATE / 4}, &stage, &error));
    must(hb_body_create(stage, rig, 1, &shooter, &error));
    must(hb_body_create(stage, rig, 2, &runner, &error));

    // Each tick: move everybody, pose them, and record.
    double now = 0;
    for (int tick = 0; tick <= TICK_RATE; tick++) {
        now = (double)tick / TICK_RATE;
        pose_at(stage, shooter, 0, 0);
        pose_at(stage, runner, runner_x(now), 20);
        must(hb_stage_record(stage, now, &error));
    }

    // The client sends its aim, and the time that it was showing. That falls between two ticks.
    const double seen = now - lag;
    const hb_ray3 ray = {
        .origin = {0, 1.7F, 0}, .direction = {runner_x(seen), 0, 20}, .length = 100};
    const hb_stage_hit late = shoot(stage, &ray, &(hb_stage_query){.ignore = shooter});
    const hb_stage_hit fair =
        shoot(stage, &ray, &(hb_stage_query){.ignore = shooter, .rewind = true, .time = seen});

    const bool as_promised =
        !late.rig && fair.body.index == runner.index && fair.zone == hb_rig_find_zone(rig, "head");
    hb_stage_destroy(stage);
    hb_rig_destroy(rig);
    return as_promised ? 0 : 1;
}
