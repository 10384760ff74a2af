#!/bin/sh
# The shared library exports what the headers declare and nothing else, and needs only libc.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
export LC_ALL=C

for header in "$source_folder"/include/hitbox/*.h; do
    [ "$(basename "$header")" = fit.h ] || tr '\n' ' ' <"$header"
done | grep -oE 'HB_API [a-z][^(;]*\(' | grep -oE 'hb_[a-z0-9_]+\(' | tr -d '(' | sort >declared
nm --dynamic --defined-only --format=just-symbols "$build/libhitbox.so" | sort >exported
expect hb_overlap cat declared
diff declared exported

[ "$(objdump -p "$build/libhitbox.so" | awk '/NEEDED/ { print $2 }')" = libc.so.6 ] ||
    fail "it needs more than libc"
cc -shared -Wl,--no-undefined,--whole-archive "$build/libhitbox.a" -Wl,--no-whole-archive -o all.so

# A game links the static library beside its own code, so every name in it must be ours.
nm --extern-only --defined-only --format=just-symbols "$build/libhitbox.a" >global
if grep -v '^hb_' global; then fail "those names lack the hb_ prefix"; fi
