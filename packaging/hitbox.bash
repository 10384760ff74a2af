# shellcheck shell=bash
# Completion for hitbox. It reads the command's own --help, so the two always agree.

_hitbox_section() {
    sed -n "/^$1:\$/,/^\$/s/^  \([a-z0-9-]*\).*/\1/p"
}

_hitbox() {
    local program=$1 word=$2 before=$3 choices
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices="$("$program" --help | _hitbox_section Commands) --help --version"
    else
        local help
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
        case $before,$word in
        --shape,*) choices=$(_hitbox_section SHAPE <<<"$help") ;;
        --format,*) choices=$(_hitbox_section FORMAT <<<"$help") ;;
        --from,*) choices=$(_hitbox_section INPUT <<<"$help") ;;
        *,-*) choices="$(sed -n 's/^  \(-., \)\?\(--[a-z0-9-]*\).*/\2/p' <<<"$help") --help" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _hitbox hitbox
