#!/bin/sh
# The shared libraries export what the headers declare and nothing else. The core needs only libc.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
export LC_ALL=C

# declared_in GREP_OPTIONS...: the functions of the headers that they choose.
declared_in() {
    find "$source_folder/include/hitbox" -name '*.h' | grep "$@" | xargs cat | tr '\n' ' ' |
        grep -oE 'HB_API [a-z][^(;]*\(' | grep -oE 'hb_[a-z0-9_]+\(' | tr -d '(' | sort
}
exported_by() {
    nm --dynamic --defined-only --format=just-symbols "$build/$1" | sort
}
declared_in -vE '/(art|fit)\.h$' >declared
expect hb_overlap cat declared
exported_by libhitbox.so | diff declared -
declared_in -E '/(art|fit)\.h$' >declared
expect hb_asset_open cat declared
exported_by libhitbox-art.so | diff declared -
expect libhitbox.so objdump -p "$build/libhitbox-art.so"

[ "$(objdump -p "$build/libhitbox.so" | awk '/NEEDED/ { print $2 }')" = libc.so.6 ] ||
    fail "it needs more than libc"
cc -shared -Wl,--no-undefined,--whole-archive "$build/libhitbox.a" -Wl,--no-whole-archive -o all.so

# A game links the static library beside its own code, so every name in it must be ours.
nm --extern-only --defined-only --format=just-symbols "$build/libhitbox.a" >global
if grep -v '^hb_' global; then fail "those names lack the hb_ prefix"; fi

# Only the default allocator may reach libc's. qsort would, behind the caller's back.
allocating=$(nm --print-file-name --undefined-only "$build/libhitbox.a" |
    awk -F : '/ (malloc|calloc|realloc|aligned_alloc|strdup|qsort)$/ { print $(NF - 1) }' | sort -u)
[ "$allocating" = memory.c.o ] || fail "these reach libc's allocator: $allocating"
