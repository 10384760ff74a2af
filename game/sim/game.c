#include "sim/game.h"

#include "sim/pilot.h"
#include "sim/terrain.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { DODGE_TICKS = 2 * TICKS_PER_SECOND, NO_TICK = INT_MAX };

static bool has_run(const game *state)
{
    return (state->screen == SCREEN_STRESS ? state->before_stress : state->screen) != SCREEN_TITLE;
}

tally game_totals(const game *state)
{
    if (!has_run(state))
        return state->earlier;
    const tally *before = &state->earlier, *now = &state->stage.now.tally;
    return (tally){before->score + now->score, before->kills + now->kills,
                   before->grazes + now->grazes, before->deaths + now->deaths};
}

static uint32_t next_seed(const game *state)
{
    return scramble(state->seed) + state->ticks;
}

int game_best_score(const game *state)
{
    const int score = has_run(state) ? state->stage.now.tally.score : 0;
    return score > state->best_score ? score : state->best_score;
}

static void set_mode(game *state, mode chosen)
{
    state->mode = chosen;
    const hb_table *table = state->tables.modes[chosen];
    hb_world_set_table(state->stage.world, table, &state->error);
    if (state->stress)
        hb_world_set_table(state->stress->world, table, &state->error);
}

static void stop_comparing(game *state)
{
    if (state->comparing)
        set_mode(state, state->own_mode);
    state->comparing = false;
}

static void leave_stress(game *state, screen next)
{
    stress_destroy(state->stress);
    state->stress = NULL;
    state->screen = next;
}

// Gives up whatever was going on, for the title or a new run.
static void begin(game *state, screen next)
{
    state->best_score = game_best_score(state);
    stop_comparing(state);
    state->earlier = game_totals(state);
    leave_stress(state, next);
    state->history.count = 0;
    state->rewind_to = state->counted_death = NO_TICK;
    stage_begin(&state->stage, state->mode, next_seed(state));
}

static void enter_stress(game *state)
{
    if (state->rules < 2)
        begin(state, SCREEN_TITLE);
    state->before_stress = state->screen;
    state->screen = SCREEN_STRESS;
    state->stress = stress_create(&state->tables, state->mode, next_seed(state), &state->error);
}

game *game_create(uint32_t seed, game_clock *clock, hb_error *error)
{
    game *state = calloc(1, sizeof *state);
    if (!state) {
        *error = (hb_error){HB_ERR_MEMORY, "no memory for the game"};
        return NULL;
    }
    state->rules = RULES_VERSION;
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
    const bool in_lens = state->screen == SCREEN_PLAY && state->stage.now.death.freeze;
    if (in_lens && !state->comparing && state->rules >= 2) {
        state->comparing = true;
        state->own_mode = state->mode;
    }
    set_mode(state, (mode)((state->mode + 1) % MODE_COUNT));
}

static void change_screen(game *state, buttons pressed)
{
    const screen now = state->screen;
    if (now == SCREEN_PLAY) {
        if (state->comparing && pressed & (BUTTON_START | BUTTON_FIRE)) {
            stop_comparing(state);
            state->stage.now.death.freeze = 1;
        } else if (pressed & (BUTTON_START | BUTTON_BACK)) {
            state->screen = SCREEN_PAUSE;
        }
    } else if (now == SCREEN_STRESS && has_run(state)) {
        if (pressed & (BUTTON_STRESS | BUTTON_START | BUTTON_BACK))
            leave_stress(state, state->before_stress);
    } else if (pressed & BUTTON_STRESS) {
        if (now == SCREEN_STRESS)
            begin(state, SCREEN_TITLE);
        else
            enter_stress(state);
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
    if (run->now.death.freeze == FREEZE_TICKS && run->now.tick != state->counted_death) {
        state->counted_death = run->now.tick;
        state->fairness[state->mode].hits++;
        state->fairness[state->mode].phantoms += run->now.death.phantom;
    }
    if (stage_is_over(run)) {
        state->screen = SCREEN_END;
        state->best_score = game_best_score(state);
    }
}

static void rewind_stage(game *state)
{
    const stage_state *now = &state->stage.now;
    const int deaths = now->tally.deaths, ended = now->tick - now->ending;
    const bool was_over = now->outcome != OUTCOME_OPEN;
    stop_comparing(state);
    if (!history_rewind(&state->history, &state->stage)) {
        state->rewind_to = NO_TICK;
        return;
    }
    state->screen = SCREEN_PLAY;
    if (state->rules >= 2 && (was_over || now->tally.deaths < deaths))
        state->rewind_to = ended - DODGE_TICKS;
    if (now->tick <= state->rewind_to)
        state->rewind_to = NO_TICK;
}

static void advance(game *state)
{
    state->rewinding = (state->held & BUTTON_REWIND || state->rewind_to != NO_TICK) &&
                       (state->screen == SCREEN_PLAY || state->screen == SCREEN_END);
    if (state->rewinding) {
        rewind_stage(state);
    } else if (state->screen == SCREEN_PLAY && !state->comparing) {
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
