#!/bin/sh
# usage: regenerate.sh NEW_FOLDER [BUILD]
# Starts the fixtures of a new version: copies version 2's text files, and writes the rest with the
# build. The folder must not exist, as a released version's files never change.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "${2:-build}" && pwd)
mkdir "${1:?name a new folder, such as tests/formats/v3}"
cmake --build "$build" --target hitbox-cli hitbox-game make-fixtures
cd "$1"
cp "$here"/v2/*.json "$here/v2/level.tmx" "$here/v2/cave.ldtk" .

"$build/hitbox" bake table.json -o table.hbx
"$build/tests/make-fixtures"
"$build/hitbox" run scene.json >scene.txt
"$build/hitbox-game" --headless --frames 900 --seed 7 --record game.replay
