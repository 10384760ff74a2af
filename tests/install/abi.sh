#!/bin/sh
# No released function or type has changed, and none has been added without being recorded.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
if ! command -v abidiff >/dev/null || [ "$(uname -m)" != x86_64 ]; then exit 77; fi

"$source_folder/packaging/dump-abi" now.abi
abidiff "$source_folder/packaging/libhitbox.abi" now.abi ||
    fail "the ABI has changed. If old programs still work, run: packaging/dump-abi packaging/libhitbox.abi"
