#!/bin/sh
# Writes the binary fixtures again, with the build in the folder given (default: build).
# A released version's files must never change: give a new version a new folder.
set -eu
build=$(cd "${1:-build}" && pwd)
cmake --build "$build" --target hitbox-cli make-snapshot
cd "$(dirname "$0")/v1"

"$build/hitbox" bake table.json -o table.hbx
"$build/hitbox" bake rig.json -o rig.hbr
"$build/hitbox" bake ../sample/level.tmx --solid-pixels rubble -o level.hbm
"$build/tests/make-snapshot" world.snapshot
