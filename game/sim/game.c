#include "sim/game.h"

#include "sim/pilot.h"
#include "sim/terrain.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

tally game_totals(const game *state)
{
    if (state->screen == SCREEN_TITLE || state->screen == SCREEN_STRESS)
        return state->earlier;
    const tally *before = &state->earlier, *now = &state->stage.now.tally;
    return (tally){before->score + now->score, before->kills + now->kills,
                   before->grazes + now->grazes, before->deaths + now->deaths};
}

// Leaves whatever was going on for the title, a new run or stress mode.
static void begin(game *state, screen next)
{
    state->earlier = game_totals(state);
    state->screen = next;
    state->history.count = 0;
    stress_destroy(state->stress);
    state->stress = NULL;
    const uint32_t seed = scramble(state->seed) + state->ticks;
    if (next == SCREEN_STRESS)
        state->stress = stress_create(&state->tables, state->mode, seed, &state->error);
    else
        stage_begin(&state->stage, state->mode, seed);
}

game *game_create(uint32_t seed, game_clock *clock, hb_error *error)
{
    game *state = calloc(1, sizeof *state);
    if (!state) {
        *error = (hb_error){HB_ERR_MEMORY, "no memory for the game"};
        return NULL;
    }
    state->mode = MODE_COCKPIT;
    state->seed = seed;
    state->clock = clock;
    state->stage.tables = &state->tables;
    state->stage.error = &state->error;
    if (!tables_load(&state->tables, &state->error) &&
        !terrain_create(&state->tables, &state->stage.map, &state->error))
        begin(state, SCREEN_TITLE);
    if (state->error.status) {
        *error = state->error;
        game_destroy(state);
        return NULL;
    }
    return state;
}

void game_destroy(game *state)
{
    if (!state)
        return;
    stress_destroy(state->stress);
    history_free(&state->history);
    hb_world_destroy(state->stage.world);
    hb_map_destroy(state->stage.map);
    tables_free(&state->tables);
    free(state);
}

static void change_options(game *state, buttons pressed)
{
    state->shows_hitboxes ^= !!(pressed & BUTTON_HITBOXES);
    state->muted ^= !!(pressed & BUTTON_MUTE);
    if (!(pressed & BUTTON_MODE))
        return;
    state->mode = (mode)((state->mode + 1) % MODE_COUNT);
    const hb_table *table = state->tables.modes[state->mode];
    hb_world_set_table(state->stage.world, table, &state->error);
    if (state->stress)
        hb_world_set_table(state->stress->world, table, &state->error);
}

static void change_screen(game *state, buttons pressed)
{
    const screen now = state->screen;
    if (now == SCREEN_PLAY) {
        if (pressed & (BUTTON_START | BUTTON_BACK))
            state->screen = SCREEN_PAUSE;
    } else if (pressed & BUTTON_STRESS) {
        begin(state, now == SCREEN_STRESS ? SCREEN_TITLE : SCREEN_STRESS);
    } else if (now == SCREEN_PAUSE && pressed & BUTTON_START) {
        state->screen = SCREEN_PLAY;
    } else if (pressed & BUTTON_START || (now == SCREEN_TITLE && pressed & BUTTON_FIRE)) {
        begin(state, SCREEN_PLAY);
    } else if (now != SCREEN_TITLE && pressed & BUTTON_BACK) {
        begin(state, SCREEN_TITLE);
    }
}

static void play(game *state)
{
    stage *run = &state->stage;
    if (run->now.tick % HISTORY_PERIOD == 0 && !run->now.death.freeze)
        history_save(&state->history, run);
    stage_step(run, state->held);
    state->sounds |= run->sounds;
    if (run->now.death.freeze == FREEZE_TICKS) {
        state->fairness[state->mode].hits++;
        state->fairness[state->mode].phantoms += run->now.death.phantom;
    }
    if (stage_is_over(run)) {
        state->screen = SCREEN_END;
        if (run->now.tally.score > state->best_score)
            state->best_score = run->now.tally.score;
    }
}

static void advance(game *state)
{
    state->rewinding = state->held & BUTTON_REWIND &&
                       (state->screen == SCREEN_PLAY || state->screen == SCREEN_END);
    if (state->rewinding) {
        if (history_rewind(&state->history, &state->stage))
            state->screen = SCREEN_PLAY;
    } else if (state->screen == SCREEN_PLAY) {
        play(state);
    } else if (state->screen == SCREEN_STRESS) {
        stress_step(state->stress, state->held, state->clock, &state->error);
    } else if (state->screen == SCREEN_TITLE) {
        stage_step(&state->stage, pilot_fly(&state->stage));
        // There is no magnifier here to wait for.
        state->stage.now.death.freeze = state->stage.now.death.freeze > 0;
        if (stage_is_over(&state->stage))
            begin(state, SCREEN_TITLE);
    }
}

bool game_tick(game *state, buttons held)
{
    const buttons pressed = held & ~state->held;
    const screen before = state->screen;
    state->held = held;
    state->ticks++;
    change_options(state, pressed);
    change_screen(state, pressed);
    const bool selected = state->screen != before || pressed & (BUTTON_MODE | BUTTON_HITBOXES);
    state->sounds = (uint32_t)selected << SOUND_SELECT;
    if (!state->error.status)
        advance(state);
    if (state->error.status)
        return false;
    state->hash = hash_number(state->hash, state->stress ? stress_hash(state->stress)
                                                         : stage_hash(&state->stage));
    return true;
}

void game_report(const game *state, char *text, size_t size)
{
    char timing[REPORT_SIZE / 2] = "";
    tally totals = game_totals(state);
    if (state->stress) {
        const stress_times *times = &state->stress->times;
        totals.grazes += state->stress->grazes;
        snprintf(timing, sizeof timing,
                 ",\"bullets\":%d,\"hits\":%d,\"move_us\":%.1f,\"collide_us\":%.1f", STRESS_BULLETS,
                 state->stress->hits, times->move * 1e6 / times->ticks,
                 times->collide * 1e6 / times->ticks);
    }
    snprintf(text, size,
             "{\"hash\":\"%016" PRIx64 "\",\"score\":%d,\"kills\":%d,\"grazes\":%d,\"deaths\":%d,"
             "\"frames\":%" PRIu32 ",\"isa\":\"%s\"%s}",
             state->hash, totals.score, totals.kills, totals.grazes, totals.deaths, state->ticks,
             hb_kernel_set(), timing);
}
