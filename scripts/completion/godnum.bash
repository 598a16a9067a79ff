# Bash completion for godnum. Commands, options and choices come from the tool's own --help.

_godnum_offer() {
    local word
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(compgen "$@")
}

_godnum() {
    local tool=$1 current=$2 previous=$3 commands command='' word help value
    COMPREPLY=()
    commands=$("$tool" --help 2>/dev/null | sed -n 's/^  \([a-z]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && -n $word && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
            command=$word
        fi
    done
    if [[ -z $command ]]; then
        _godnum_offer -W "$commands --help --version" -- "$current"
        return
    fi

    help=$("$tool" "$command" --help 2>/dev/null)
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $previous == -o ]] && previous=--output
    value=$(awk -v option="$previous" \
        'index($0, "  " option " ") == 1 && /^  --[a-z-]+ [^ ]/ { print $2 }' <<<"$help")
    value=${value%%\[*}
    case $value in
    *\|*) _godnum_offer -W "${value//|/ }" -- "$current" ;;
    FILE) _godnum_offer -f -- "$current" ;;
    DIR) _godnum_offer -d -- "$current" ;;
    '') _godnum_operand "$tool" "$current" "$help" ;;
    esac
}

_godnum_operand() {
    local tool=$1 current=$2 help=$3 usage=${3%%$'\n'*} names=''
    if [[ $current == -* ]]; then
        _godnum_offer -W "$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" -- "$current"
        return
    fi
    if [[ $usage == *PUZZLE* || $usage == *ID* ]]; then
        names=$("$tool" list --format csv | sed -e 1d -e 's/^"//' -e 's/,.*//' -e 's/:.*/:/')
    fi
    if [[ $usage == *ID* ]]; then
        names+=" $("$tool" verify --list --format csv | sed -e 1d -e 's/,.*//')"
    fi
    _godnum_offer -W "$names" -- "$current"
    _godnum_offer -f -- "$current"
    # A family's parameters follow its colon without a blank.
    if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *: ]]; then
        compopt -o nospace +o filenames 2>/dev/null
    fi
}

complete -o filenames -F _godnum godnum
