#!/bin/sh
# usage: run.sh CHECKOUT BUILD NAME
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/../install/common.sh"
for tool in luajit love xvfb-run; do
    command -v $tool >/dev/null || { echo "skipped: it needs $tool" && exit 77; }
done

mkdir game
"$source_folder/bindings/lua/assemble" game/hitbox.lua
cp -RL "$build/libhitbox.so" "$source_folder/examples/art" game
"$build/hitbox" bake game/art --origin center -o game/game.hbx

case $3 in
guide)
    cd game
    awk '/^```/ { out = "" } out { print > out } /^```lua$/ { out = "sample" NR ".lua" }' "$source_folder/docs/guides/lua.md"
    for sample in sample*.lua; do expect hit luajit "$sample"; done
    ;;
love)
    cp "$source_folder/examples/love/main.lua" game/example.lua
    cp "$source_folder/tests/lua/drive.lua" game/main.lua
    expect "scored, and drew the boxes" env XDG_DATA_HOME="$scratch" ALSOFT_DRIVERS=null xvfb-run -a love game
    ;;
*) LUA_PATH="game/?.lua;;" RECORDED="$build/tests/bindings" luajit "$source_folder/tests/lua/test_$3.lua" ;;
esac
