#!/bin/sh
# Every C sample in the manual compiles and links, each whole program runs, and no link is broken.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

for page in "$source_folder"/*.md "$source_folder"/docs/*.md "$source_folder"/docs/*/*.md; do
    awk -v page="$page" -v name="$(basename "$page" .md)" '
        /^```/ && out { close(out); out = ""; next }
        /^```c$/ { out = name "-" NR ".c"; printf "#line %d \"%s\"\n", NR + 1, page > out; next }
        out { print > out }' "$page"
    grep -oE '\]\([^)#:]+[)#]' "$page" | sed 's/^..//; s/.$//' | while read -r link; do
        [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is not there"
    done
done

# The tutorial's program needs the steps before it, and browser-tutorial follows those.
rm tutorial-*.c

for sample in *.c; do
    set -- -std=c11 -Wall -Wextra -Werror -Wno-unused-function -Wno-missing-field-initializers \
        -I"$source_folder/include" "$sample" -L"$build" -Wl,-rpath,"$build" -lhitbox-art -lhitbox -lm
    if grep -q '^int main' "$sample"; then
        cc "$@" -o program
        (cd "$source_folder" && "$scratch/program" >/dev/null) || fail "$sample did not succeed"
    else
        cc -shared -fPIC "$@" -o sample.so
    fi
done
