#!/bin/sh
# Programs that were built against release 1.0.0's headers print on this shared library what they
# did on that one's, and so do their sources when they are built again with today's headers.
#
# 1.0.0/sources.tar.gz is that release's headers, examples and golden scene, from `git archive`.
# 1.0.0/printed.txt is what they and tour.c printed on its library. Neither may ever change.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
[ "$(uname -s)" = Linux ] || exit 77
release=$source_folder/tests/install/1.0.0
tar -xzf "$release/sources.tar.gz"
cp "$release/tour.c" examples

# run_all HEADERS
run_all() {
    mkdir -p programs
    for sources in examples/*.c 'tests/golden/*.c'; do
        program=programs/$(basename "${sources%/\*.c}" .c)
        # shellcheck disable=SC2086
        cc -Wall -Werror -I"$1" $sources -L"$build" -l:libhitbox.so.1 -lm -pthread -o "$program"
        echo "$program:"
        LD_LIBRARY_PATH=$build "$program" || echo "it failed"
    done | sed 's/ on [a-z0-9]*: the golden/: the golden/'
}

for headers in "$source_folder/include" include; do
    run_all "$headers" >printed.txt
    diff "$release/printed.txt" printed.txt || fail "with the headers in $headers, 1.0.0's programs differ"
done

# Fitting was never in the shared library.
rm include/hitbox/fit.h
nm -Du programs/* | grep -o 'hb_[a-z0-9_]*' >called
uncalled=$(grep -ho '^HB_API [^(]*' include/hitbox/*.h | grep -o 'hb_[a-z0-9_]*$' | grep -vxFf called || true)
[ -z "$uncalled" ] || fail "no program calls: $uncalled"
