#!/bin/sh
# usage: run.sh [PLATFORM...]
# Runs the golden scene on each platform, at -O0 and -O3, on every kernel set there. The library is
# the two-file build, with no flag that protects its arithmetic, as a game might compile it.
# Vector sets that `make test` may not reach also run the suites that hold kernels to a reference.
# `simde` is AVX-512, emulated. `zig` only builds, for macOS and Windows, with a recent Clang.
set -eu
cd "$(dirname "$0")/../.."
[ $# -gt 0 ] || set -- gcc clang simde arm64 powerpc i686 wasm windows clang-cl zig
out=$PWD/build/platforms
suites="core/test_lanes.c core/test_mask.c core/test_pose.c core/test_swarm.c sweep/test_exact.c
    skeleton/test_queries.c tiles/test_queries.c world/test_random.c
    core/test_swarm_mixed.c world/test_crowds.c"

# Sets the variables that say how to build and run on a platform.
describe() {
    run="" kernel_sets="scalar avx2 avx512" suffix="" levels="-O0 -O3" core_flags="" link_flags=""
    suite_set=""
    case $1 in
    gcc) compile=gcc ;;
    clang) compile=clang ;;
    simde)
        compile=clang kernel_sets=avx512 suite_set=avx512 levels=-O1
        core_flags="-include tests/platforms/emulate_x86.h -Wno-psabi" link_flags=-lm
        ;;
    arm64)
        compile="aarch64-linux-gnu-gcc -static" run=qemu-aarch64
        kernel_sets="scalar neon" suite_set=neon
        ;;
    powerpc) compile="powerpc-linux-gnu-gcc -static" run=qemu-ppc kernel_sets=scalar ;;
    i686) compile="i686-linux-gnu-gcc -static -msse2 -mfpmath=sse" run=qemu-i386 kernel_sets=scalar ;;
    wasm)
        compile="emcc -msimd128" run=node kernel_sets=wasm suite_set=wasm suffix=.js
        link_flags="-sSINGLE_FILE=1 -sENVIRONMENT=node -sALLOW_MEMORY_GROWTH=1"
        link_flags="$link_flags -sINITIAL_MEMORY=128MB"
        ;;
    windows | clang-cl) compile=x86_64-w64-mingw32-gcc run=wine suffix=.exe ;;
    zig) ;;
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
        tr -d '\r' <"$2.txt" | awk -v label="$1" '/golden/ { printf "%-12s %s\n", label, $0 }'
    done
}

# build_and_check PLATFORM LEVEL
build_and_check() {
    program=$out/$1$2$suffix
    strict="$2 -Wall -Wextra -Wconversion -Werror"
    # shellcheck disable=SC2086
    $compile $strict $core_flags -c "$out/hitbox.c" -o "$out/$1$2.o"
    # shellcheck disable=SC2086
    $compile $strict -Iinclude tests/golden/*.c "$out/$1$2.o" $link_flags -o "$program"
    check "$1 $2" "$program"
}

# run_suite PLATFORM LEVEL SUITE. A suite is built with its folder's helpers, as CMake does.
run_suite() {
    program=$out/$1-$(echo "${3%.c}" | tr / -)$suffix
    helpers=$(find "tests/${3%/*}" -maxdepth 1 -name '*.c' ! -name 'test_*')
    own_kernels=""
    [ "$3" != core/test_lanes.c ] || own_kernels=$core_flags
    # shellcheck disable=SC2086
    $compile -O1 -ffp-contract=off -D_XOPEN_SOURCE=700 -Itests/platforms -Itests -Isrc -Iinclude \
        "tests/$3" $helpers tests/support/heap.c tests/support/shapes.c tests/support/test.c \
        $own_kernels "$out/$1$2.o" -lm $link_flags -o "$program"
    HITBOX_ISA=$suite_set $run "$program" || { echo "FAILED: $1, $3" && false; }
    printf '%-12s %s passed on %s\n' "$1" "$3" "$suite_set"
}

# Runs a command once for each further word, two at a time.
# usage: in_pairs COMMAND WORD...
in_pairs() {
    command=$1
    shift
    while [ $# -gt 1 ]; do
        $command "$1" &
        $command "$2"
        wait $!
        shift 2
    done
    [ $# -eq 0 ] || $command "$1"
}

# Windows also gets the CMake build, since only that makes the DLL.
check_dll() {
    cmake -S . -B "$out/dll" -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$compile" \
        -DHITBOX_TOOLS=OFF -DHITBOX_WERROR=ON >/dev/null
    cmake --build "$out/dll" --target hitbox-shared >"$out/dll.txt" || { cat "$out/dll.txt" && false; }
    $compile -Iinclude tests/golden/*.c "$out/dll/libhitbox.dll" -o "$out/dll/golden.exe"
    check "windows DLL" "$out/dll/golden.exe"
}

# clang-cl builds the library through CMake. MinGW stands in for Microsoft's headers and linker, and
# so there are no stack cookies.
check_clang_cl() {
    CFLAGS="/WX /GS- /Zl /imsvc /usr/share/mingw-w64/include /FI $PWD/tests/platforms/clang_cl.h" \
        cmake -S . -B "$out/cl" -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DHITBOX_TOOLS=OFF \
        -DCMAKE_C_COMPILER="$(dirname "$(realpath "$(command -v clang)")")/clang-cl" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY >/dev/null
    cmake --build "$out/cl" --target hitbox >"$out/cl.txt" || { cat "$out/cl.txt" && false; }
    $compile -Iinclude tests/golden/*.c "$out/cl/hitbox.lib" -o "$out/cl/golden.exe" \
        -Wl,--defsym,_fltused=0,--undefined,___chkstk_ms,--defsym,__chkstk=___chkstk_ms
    check clang-cl "$out/cl/golden.exe"
}

# cross_build TARGET. On Windows, games include windows.h first, with its macros.
cross_build() {
    case $1 in *-windows-*) first="-include windows.h" ;; *) first="" ;; esac
    # shellcheck disable=SC2086
    "$zig" cc -target "$1" -O1 -Wall -Wextra -Werror $first -c "$out/hitbox.c" -o "$out/$1.o"
    "$zig" cc -target "$1" -Iinclude tests/golden/*.c "$out/$1.o" -o "$out/$1"
    printf '%-12s %s built, and was not run\n' zig "$1"
}

for platform in "$@"; do
    describe "$platform"
done
# shellcheck disable=SC2046
scripts/install-packages $(printf 'platform-%s ' "$@")
packaging/amalgamate "$out"
echo '{ "type": "commonjs" }' >"$out/package.json" # What emcc writes, unlike the rest of the project.

# Debian keeps the modules that Emscripten needs where only its own Node looks.
export NODE_PATH=/usr/share/nodejs WINEPREFIX="$out/wine" WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
for platform in "$@"; do
    if [ "$platform" = zig ]; then
        zig=$(scripts/install-conda-tool zig)
        in_pairs cross_build x86_64-macos aarch64-macos x86_64-windows-gnu aarch64-windows-gnu
        continue
    fi
    describe "$platform"
    if [ "$platform" = clang-cl ]; then
        check_clang_cl
        continue
    fi
    # shellcheck disable=SC2086
    in_pairs "build_and_check $platform" $levels
    # shellcheck disable=SC2086
    [ -z "$suite_set" ] || in_pairs "run_suite $platform ${levels##* }" $suites
    [ "$platform" != windows ] || check_dll
done
