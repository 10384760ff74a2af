#!/bin/sh
# usage: platforms.sh [PLATFORM...]
# Runs the golden scene on each platform, at -O0 and -O3, on every kernel set there. The library is
# the two-file build, with no flag that protects its arithmetic, as a game might compile it.
set -eu
cd "$(dirname "$0")/../.."
[ $# -gt 0 ] || set -- gcc clang arm64 powerpc i686 wasm windows
out=$PWD/build/platforms

# Sets `compile`, `run` and `kernel_sets` for a platform.
describe() {
    run="" kernel_sets="scalar avx2 avx512" suffix=""
    case $1 in
    gcc) compile=gcc ;;
    clang) compile=clang ;;
    arm64) compile="aarch64-linux-gnu-gcc -static" run=qemu-aarch64 kernel_sets="scalar neon" ;;
    powerpc) compile="powerpc-linux-gnu-gcc -static" run=qemu-ppc kernel_sets=scalar ;;
    i686) compile="i686-linux-gnu-gcc -static -msse2 -mfpmath=sse" run=qemu-i386 kernel_sets=scalar ;;
    wasm)
        compile="emcc -msimd128 -sSINGLE_FILE=1 -sENVIRONMENT=node"
        compile="$compile -sALLOW_MEMORY_GROWTH=1" run=node kernel_sets=wasm suffix=.js
        ;;
    windows) compile=x86_64-w64-mingw32-gcc run=wine suffix=.exe ;;
    *) echo "There is no platform named $1." >&2 && exit 2 ;;
    esac
}

# check LABEL PROGRAM
check() {
    for kernel_set in $kernel_sets; do
        if ! HITBOX_ISA=$kernel_set $run "$2" >"$2.txt" 2>&1; then
            cat "$2.txt"
            echo "FAILED: $1, $kernel_set"
            return 1
        fi
        printf '%-12s %s\n' "$1" "$(grep golden "$2.txt" | tr -d '\r')"
    done
}

# Windows also gets the CMake build, since only that makes the DLL.
check_dll() {
    cmake -S . -B "$out/dll" -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$compile" \
        -DHITBOX_TOOLS=OFF -DHITBOX_WERROR=ON >/dev/null
    cmake --build "$out/dll" --target hitbox-shared >"$out/dll.txt" || { cat "$out/dll.txt" && false; }
    $compile -Iinclude tests/golden/*.c "$out/dll/libhitbox.dll" -o "$out/dll/golden.exe"
    check "windows DLL" "$out/dll/golden.exe"
}

for platform in "$@"; do
    describe "$platform"
done
# shellcheck disable=SC2046
scripts/install-packages $(printf 'platform-%s ' "$@")
packaging/amalgamate "$out"

# Debian keeps the modules that Emscripten needs where only its own Node looks.
export NODE_PATH=/usr/share/nodejs WINEPREFIX="$out/wine" WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
for platform in "$@"; do
    describe "$platform"
    jobs=""
    for level in -O0 -O3; do
        $compile $level -Wall -Wextra -Wconversion -Werror -Iinclude tests/golden/*.c \
            "$out/hitbox.c" -o "$out/$platform$level$suffix" &
        jobs="$jobs $!"
    done
    for job in $jobs; do
        wait "$job"
    done
    for level in -O0 -O3; do
        check "$platform $level" "$out/$platform$level$suffix"
    done
    [ "$platform" != windows ] || check_dll
done
