#!/bin/sh
# fuzz.sh PROGRAM SECONDS [TARGET...]: runs each target in turn, or all of them. Beside the program,
# corpus/ grows from one run to the next, and findings/ gets each input that failed.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
program=$1 seconds=$2
work=$(cd "$(dirname "$program")" && pwd)
shift 2
if [ $# -eq 0 ]; then
    for folder in "$here"/seeds/*; do set -- "$@" "$(basename "$folder")"; done
fi

# A huge picture then fails at once, as it would on a small machine, and the run stays quick.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=24
export UBSAN_OPTIONS=print_stacktrace=1
if [ -w /dev/shm ]; then export TMPDIR=/dev/shm; fi

failed=0
for target in "$@"; do
    mkdir -p "$work/corpus/$target" "$work/findings"
    find "$here/findings" -name "$target-*" -exec cp {} "$work/corpus/$target" \;
    log=$work/$target.log
    if "$program" "--$target" -max_total_time="$seconds" -max_len=2048 -timeout=60 \
        -dict="$here/words.dict" -artifact_prefix="$work/findings/$target-" \
        "$work/corpus/$target" "$here/seeds/$target" >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        grep -v '^#[0-9]' "$log" | tail -n 60
        echo "$target: FAILED; see $log"
        failed=1
    fi
done
exit $failed
