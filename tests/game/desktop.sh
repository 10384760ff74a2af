#!/bin/sh
# usage: desktop.sh GAME
# Plays the game in a window under Xvfb, with real key presses and no sound device.
set -eu

if [ $# -eq 1 ]; then
    if ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
        echo "skipped: xvfb-run or xdotool is missing" >&2
        exit 77
    fi
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    xvfb-run -a -s "-screen 0 960x540x24 -fbdir $scratch" "$0" "$1" "$scratch"
    exit
fi

game=$1
cd "$2"

fail() {
    echo "$1" >&2
    cat errors >&2
    exit 1
}

screen() {
    cksum <Xvfb_screen0
}

is_still() {
    before=$(screen)
    sleep 0.25
    [ "$(screen)" = "$before" ]
}

is_moving() {
    ! is_still
}

# Each try takes a quarter of a second.
wait_until() {
    for _ in $(seq 80); do
        if "$1"; then return; fi
    done
    fail "$2"
}

has_quit() {
    xdotool key Escape
    sleep 0.25
    [ -s played.json ]
}

SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=absent \
    "$game" --seed 5 --record run.replay >played.json 2>errors &
pid=$!
trap 'kill $pid 2>/dev/null || true' EXIT

window=$(timeout 20 xdotool search --sync --onlyvisible --name "Near Miss") || fail "no window"
xdotool windowfocus --sync "$window"
wait_until is_moving "the title does not move"
xdotool key Return keydown Up keydown z keydown Shift_L
wait_until is_moving "the game does not move"
sleep 0.5
xdotool keyup Shift_L keyup z keyup Up key p
wait_until is_still "P does not pause"
xdotool key t
wait_until is_moving "stress mode does not move"
wait_until has_quit "Escape does not quit"
wait $pid || fail "it exited with $?"

grep -q "playing without sound" errors || fail "nothing was said about sound"
# Up, fire and focus, after the header.
od -An -v -j24 -tx1 -w2 run.replay | grep -q "34 00" || fail "the keys did not reach the game"
"$game" --headless --replay run.replay | cmp - played.json || fail "the replay differs"
