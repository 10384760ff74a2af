// The screens, and the words on them.
#include "view/view.h"

#include <stdio.h>

enum { MIDDLE = SCREEN_WIDTH / 2, BAR_HEIGHT = 11, BOTTOM_LINE = SCREEN_HEIGHT - 9 };

static const char *const mode_names[MODE_COUNT] = {"WHOLE-SPRITE BOXES", "A BOX FOR EACH KIND",
                                                   "FULL PIXELS", "COCKPIT"};

static text_style centred(colour ink, int scale)
{
    return (text_style){ink, ALIGN_CENTRE, scale};
}

static void draw_mode_bar(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    const fairness *counts = &state->fairness[state->mode];
    fill_box(to, (hb_pixel_box){0, SCREEN_HEIGHT - BAR_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT}, INK,
             200);
    draw_text(to, 4, BOTTOM_LINE, (text_style){.ink = GREY}, shown->touch ? "MODE:" : "M: MODE");
    draw_text(to, 52, BOTTOM_LINE, (text_style){.ink = state->mode == MODE_COCKPIT ? GREEN : GOLD},
              "%s", mode_names[state->mode]);
    const text_style right = {counts->phantoms && !state->stress ? PINK : GREY, ALIGN_RIGHT, 1};
    if (state->stress)
        draw_text(to, SCREEN_WIDTH - 3, BOTTOM_LINE, right,
                  shown->touch ? "DRAG TO FLY" : "ARROWS: FLY   H: HITBOXES   T: BACK");
    else
        draw_text(to, SCREEN_WIDTH - 3, BOTTOM_LINE, right,
                  "HITS THE PIXELS WOULD HAVE MISSED: %d OF %d", counts->phantoms, counts->hits);
    if (*shown->caption)
        return;
    const stage_state *now = &state->stage.now;
    char run[40] = "";
    if (state->screen != SCREEN_TITLE)
        snprintf(run, sizeof run, ". SCORE %d, SHIPS %d", now->tally.score, now->ship.lives);
    snprintf(shown->caption, sizeof shown->caption,
             "MODE: %s. HITS THE PIXELS WOULD HAVE MISSED: %d OF %d%s", mode_names[state->mode],
             counts->phantoms, counts->hits, run);
}

static void draw_status_bar(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    const stage *run = &state->stage;
    const stage_state *now = &run->now;
    fill_box(to, (hb_pixel_box){0, 0, SCREEN_WIDTH, BAR_HEIGHT}, INK, 200);
    draw_text(to, 4, 2, (text_style){.ink = WHITE}, "SCORE %07d", now->tally.score);
    draw_text(to, 100, 2, (text_style){.ink = CYAN}, "GRAZE %d", now->tally.grazes);
    draw_text(to, SCREEN_WIDTH - 3, 2, (text_style){GOLD, ALIGN_RIGHT, 1}, "SHIPS %d",
              now->ship.lives);
    if (now->tick < BOSS_TICK) {
        if (!shown->touch)
            draw_text(to, 330, 2, (text_style){.ink = GREY}, "P: PAUSE");
        const int wave = now->tick / WAVE_TICKS + (now->tick < WAVE_COUNT * WAVE_TICKS);
        draw_text(to, MIDDLE, 2, centred(GREY, 1), "WAVE %d/%d", wave, WAVE_COUNT);
        return;
    }
    fill_box(to, (hb_pixel_box){180, 3, 400, 8}, SLATE, OPAQUE);
    fill_box(to, (hb_pixel_box){180, 3, 180 + (int)(220 * boss_health(run)), 8}, PINK, OPAQUE);
}

static void draw_banner(view *shown, int tick, mode chosen)
{
    canvas *to = &shown->canvas;
    static const char *const hints[WAVE_COUNT + 1] = {
        "ONLY YOUR COCKPIT CAN BE HIT. GRAZE BULLETS TO SCORE",
        "SHOOT THE CLAMS WHEN THEY OPEN. ROCK IS SAFE TO SCRAPE",
        "A THIN LINE SHOWS WHERE A LASER WILL STRIKE", "BREAK ITS FOUR WEAPONS TO OPEN THE EYE"};
    const int wave = tick / WAVE_TICKS, age = tick % WAVE_TICKS;
    if (wave > WAVE_COUNT || age > 190)
        return;
    const int open = (int)clamp((float)(age < 95 ? age : 190 - age) * 2, 0, 19);
    to->clip = (hb_pixel_box){0, 48 - open, SCREEN_WIDTH, 48 + open};
    fill_box(to, whole_screen, wave == WAVE_COUNT ? 0x5c0c28 : INK, 130);
    if (wave == WAVE_COUNT)
        draw_text(to, MIDDLE, 34, centred(age / 25 % 2 ? GOLD : RED, 2), "WARNING");
    else
        draw_text(to, MIDDLE, 34, centred(WHITE, 2), "WAVE %d", wave + 1);
    const bool whole_ship = wave == 0 && chosen != MODE_COCKPIT;
    snprintf(shown->caption, sizeof shown->caption, "%s%s",
             whole_ship ? "IN THIS MODE YOUR WHOLE SHIP CAN BE HIT" : hints[wave],
             whole_ship && !shown->touch ? ". H SHOWS WHERE" : "");
    draw_text(to, MIDDLE, 55, centred(CYAN, 1), "%s", shown->caption);
    to->clip = whole_screen;
}

static void draw_keys(canvas *to, const game *state, int top)
{
    const char *const keys[][2] = {{"ARROWS", "FLY"},
                                   {"Z", "FIRE"},
                                   {"SHIFT", "FOCUS"},
                                   {"R", "REWIND"},
                                   {"P", "PAUSE"},
                                   {"H", "SHOW HITBOXES"},
                                   {"M", "COLLISION MODE"},
                                   {"T", "100,000 BULLETS"},
                                   {"V", state->muted ? "SOUND IS OFF" : "SOUND IS ON"}};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const int x = i < 5 ? MIDDLE - 72 : MIDDLE + 18, y = top + i % 5 * 12;
        draw_text(to, x, y, (text_style){GOLD, ALIGN_RIGHT, 1}, "%s", keys[i][0]);
        draw_text(to, x + 8, y, (text_style){.ink = WHITE}, "%s", keys[i][1]);
    }
}

static void draw_title(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    const picture *logo = picture_named("logo");
    fill_box(to, whole_screen, INK, 50);
    fill_box(to, (hb_pixel_box){0, 30, SCREEN_WIDTH, 112}, INK, 130);
    draw_picture(to, logo, MIDDLE - logo->width / 2 + 8, 36);
    draw_text(to, MIDDLE, 96, centred(WHITE, 1), "A PIXEL-PERFECT SHOOTER, MADE WITH HITBOX");
    fill_box(to, (hb_pixel_box){MIDDLE - 74, 129, MIDDLE + 73, 153}, INK, 190);
    draw_text(to, MIDDLE, 134, centred(state->ticks / 30 % 2 ? CYAN : WHITE, 2),
              shown->touch ? "TAP TO PLAY" : "PRESS FIRE");
    if (shown->touch) {
        draw_panel(to, (hb_pixel_box){MIDDLE - 132, 184, MIDDLE + 132, 214}, SLATE);
        draw_text(to, MIDDLE, 192, centred(WHITE, 2), "DRAG TO FLY AND FIRE");
    } else {
        draw_panel(to, (hb_pixel_box){MIDDLE - 122, 168, MIDDLE + 128, 239}, SLATE);
        draw_keys(to, state, 176);
    }
    if (state->best_score)
        draw_text(to, MIDDLE, 10, centred(GOLD, 1 + shown->touch), "BEST %07d", state->best_score);
}

static void draw_pause(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    draw_panel(to, (hb_pixel_box){MIDDLE - 126, 70, MIDDLE + 126, 198}, SLATE);
    if (shown->touch) {
        draw_text(to, MIDDLE, 102, centred(WHITE, 3), "PAUSED");
        draw_text(to, MIDDLE, 150, centred(CYAN, 2), "TAP TO GO ON");
        return;
    }
    draw_text(to, MIDDLE, 80, centred(WHITE, 2), "PAUSED");
    draw_keys(to, state, 108);
    draw_text(to, MIDDLE, 180, centred(CYAN, 1), "ENTER: GO ON   ESC: GIVE UP");
}

static void draw_end(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    const stage_state *now = &state->stage.now;
    const bool won = now->outcome == OUTCOME_WON;
    const struct {
        const char *name;
        int value;
    } rows[] = {{"SCORE", now->tally.score},
                {"BEST", state->best_score},
                {"KILLS", now->tally.kills},
                {"GRAZES", now->tally.grazes},
                {"DEATHS", now->tally.deaths}};
    const int scale = 1 + shown->touch, pitch = shown->touch ? 22 : 12,
              top = shown->touch ? 30 : 62;
    draw_panel(to, (hb_pixel_box){MIDDLE - 120, top, MIDDLE + 120, SCREEN_HEIGHT - 6 - top},
               won ? GREEN : PINK);
    draw_text(to, MIDDLE, top + 11, centred(won ? GREEN : PINK, 3), "%s",
              won                            ? "ALL CLEAR"
              : now->outcome == OUTCOME_LOST ? "GAME OVER"
                                             : "IT GOT AWAY");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const int y = top + 48 + pitch * i, reach = 30 + 30 * scale;
        draw_text(to, MIDDLE - reach, y, (text_style){GREY, ALIGN_LEFT, scale}, "%s", rows[i].name);
        draw_text(to, MIDDLE + reach, y, (text_style){WHITE, ALIGN_RIGHT, scale}, "%d",
                  rows[i].value);
    }
    draw_text(to, MIDDLE, top + 62 + 5 * pitch, centred(CYAN, scale),
              shown->touch ? "TAP TO PLAY AGAIN" : "ENTER: PLAY AGAIN   R: REWIND");
}

static void draw_rewind(canvas *to, const game *state)
{
    for (int y = (int)(state->ticks % 3); y < SCREEN_HEIGHT; y += 3)
        fill_box(to, (hb_pixel_box){0, y, SCREEN_WIDTH, y + 1}, CYAN, 36);
    draw_text(to, MIDDLE, 222, centred(CYAN, 2), "<< REWIND");
    fill_box(to, (hb_pixel_box){MIDDLE - 54, 242, MIDDLE + 54, 245}, SLATE, OPAQUE);
    fill_box(to,
             (hb_pixel_box){MIDDLE - 54, 242,
                            MIDDLE - 54 + 108 * state->history.count / HISTORY_LENGTH, 245},
             CYAN, OPAQUE);
}

static void draw_death(view *shown, const game *state)
{
    static const char *const prompts[2][2] = {{"R: REWIND   M: COMPARE", "M: NEXT MODE   Z: GO ON"},
                                              {"REWIND, OR COMPARE MODES", "TAP TO GO ON"}};
    const char *prompt = prompts[shown->touch][state->comparing];
    const int shared = draw_magnifier(&shown->canvas, &state->stage, prompt);
    snprintf(shown->caption, sizeof shown->caption,
             "%s: HITBOXES MEET ON %d PIXEL%s. THE PICTURES %s. %s", mode_names[state->mode],
             shared, shared == 1 ? "" : "S",
             state->stage.now.death.phantom ? "DID NOT TOUCH" : "TOUCHED", prompt);
}

static void draw_level(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    const stage *run = &state->stage;
    const bool playing = state->screen == SCREEN_PLAY;
    draw_stage(to, run);
    if (playing && run->now.death.freeze) {
        draw_death(shown, state);
    } else if (state->shows_hitboxes) {
        fill_box(to, whole_screen, INK, 90);
        draw_hitboxes(to, run->world, to_level(run, (hb_vec2){0, 0}));
        draw_legend(to);
        snprintf(shown->caption, sizeof shown->caption,
                 "GREEN IS YOU, AND RED IS DEADLY. GOLD IS A TARGET, AND CYAN SCORES");
    } else if (run->now.ship.focused) {
        draw_hurt_shape(to, run);
    }
    if (playing && !run->now.death.freeze)
        draw_banner(shown, run->now.tick, state->mode);
    if (state->screen != SCREEN_TITLE)
        draw_status_bar(shown, state);
}

void view_draw(view *shown, const game *state)
{
    canvas *to = &shown->canvas;
    to->clip = whole_screen;
    shown->caption[0] = 0;
    if (state->stress) {
        draw_stress(shown, state);
    } else {
        shown->meter = (meter){0};
        draw_level(shown, state);
    }
    draw_mode_bar(shown, state);
    if (state->screen == SCREEN_TITLE)
        draw_title(shown, state);
    else if (state->screen == SCREEN_PAUSE)
        draw_pause(shown, state);
    else if (state->screen == SCREEN_END)
        draw_end(shown, state);
    else if (state->rewinding)
        draw_rewind(to, state);
}
