# shellcheck shell=sh disable=SC2034
# Sourced by each check, whose arguments are the checkout and its build. Starts in an empty folder.
set -eu
source_folder=$1
build=$2
user=$source_folder/tests/install/user

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect TEXT COMMAND...: the command succeeds, and prints a line that holds the text.
expect() {
    text=$1
    shift
    "$@" >"$scratch/printed" 2>&1 || fail "$*: $(cat "$scratch/printed")"
    grep -qF -- "$text" "$scratch/printed" || fail "$*: no \"$text\" in: $(cat "$scratch/printed")"
}
