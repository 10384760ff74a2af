#!/bin/sh
# FetchContent from a git URL builds the core alone, with no pkg-config and no C++ compiler.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

# A repository of its own holds the files as they are now, committed or not.
mkdir origin
(cd "$source_folder" && cp -r CMakeLists.txt cmake include src "$scratch/origin")
git -C origin init --quiet --initial-branch=main
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@example.com commit --quiet --message=test

cp -r "$user" game
mkdir "game/my art"
cp "$source_folder/examples/art/rock.png" "game/my art"
CXX=false PKG_CONFIG=false cmake -S game -B out -G Ninja -DFROM_GIT="file://$scratch/origin" \
    -DHITBOX_COMMAND="$build/hitbox" >/dev/null
cmake --build out >/dev/null
expect "hit=1 miss=0" out/hit
expect "rock;" out/list-kinds <out/baked/game.hbx
[ "$(find out -name 'libhitbox*')" = out/_deps/hitbox-build/src/libhitbox.a ] ||
    fail "it built more than the core"
