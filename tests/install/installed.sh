#!/bin/sh
# cmake --install, then pkg-config, find_package, hitbox_bake, C++, the man page and completion.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

# Installed in one place and used in another, so that no absolute path can be baked in.
cmake --install "$build" --prefix first >/dev/null
mv first prefix
prefix=$scratch/prefix
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name hitbox.pc)")
export PKG_CONFIG_PATH

# shellcheck disable=SC2046
c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror -x c++ "$user/hit.c" -o hit \
    $(pkg-config --cflags --libs hitbox)
expect "hit=1 miss=0" env LD_LIBRARY_PATH="$PKG_CONFIG_PATH/.." ./hit
for header in prefix/include/hitbox/*.h; do
    c++ -std=c++17 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -x c++ "$header"
    cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -x c "$header"
done

cp -r "$user" game
mkdir "game/my art"
cp "$source_folder/examples/art/rock.png" "game/my art"
cmake -S game -B out -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build out >/dev/null
expect "hit=1 miss=0" out/hit
expect "hit=1 miss=0" out/hit-shared
expect "box 1,0 to 3,2" out/fit
expect "rock;" out/list-kinds <out/baked/game.hbx
expect "no work to do" cmake --build out
sleep 1
cp "$source_folder/examples/art/shot.png" "game/my art"
expect "Baking" cmake --build out
expect "rock;shot;" out/list-kinds <out/baked/game.hbx
sleep 1
touch "game/my art/shot.png"
expect "Baking" cmake --build out

# The art library, through pkg-config and through CMake, shared and static.
cp -r "$source_folder/examples/reload" reload
# shellcheck disable=SC2046
cc -std=c11 reload/reload.c -o reload-shared $(pkg-config --cflags --libs hitbox-art) \
    -Wl,-rpath,"$PKG_CONFIG_PATH/.."
# shellcheck disable=SC2046
cc -std=c11 reload/reload.c -o reload-static \
    $(pkg-config --static --cflags --libs hitbox-art | sed -E 's/-l(hitbox[a-z-]*)/-l:lib\1.a/g')
cat >>reload/CMakeLists.txt <<'END'
add_executable(static reload.c)
target_link_libraries(static hitbox::art)
END
cmake -S reload -B reload/out -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build reload/out >/dev/null
expect libhitbox-art.so objdump -p reload-shared
expect libhitbox-art.so objdump -p reload/out/reload

wait_for() {
    for _ in $(seq 300); do
        if grep -q "$1" played; then return; fi
        sleep 0.1
    done
    fail "no \"$1\" in: $(cat played)"
}
for program in ./reload-shared ./reload-static reload/out/reload reload/out/static; do
    cp reload/hero.aseprite hero.aseprite
    : >played
    timeout 100 "$program" hero.aseprite >>played &
    wait_for watching
    head -c 200 reload/hero.aseprite >hero.aseprite
    wait_for "kept the old art"
    cp "$user/long-sword.aseprite" hero.aseprite
    wait_for "the sword hits"
    wait $! || fail "$program failed"
done

expect '.B \-\-key RRGGBB' cat prefix/share/man/man1/hitbox.1

complete_word() {
    bash -c '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _hitbox "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "[${COMPREPLY[*]}]"' \
        prefix/share/bash-completion/completions/hitbox prefix/bin/hitbox "$@"
}
expect "[bake]" complete_word ba
expect "[--output]" complete_word bake --out
expect "[circle]" complete_word bake --shape ci
expect "[]" complete_word bake ship
