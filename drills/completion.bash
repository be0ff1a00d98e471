# Bash completion for floordrill. Its words come from the program's own --help and list.
_floordrill() {
    local program=$1 word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} commands options words=
    commands=$("$program" --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p')
    [[ $COMP_CWORD -gt 1 && " ${commands//$'\n'/ } " == *" $command "* ]] || command=
    options=$("$program" ${command:+"$command"} --help | sed -n 's/^  \(-., \|    \)--/--/p')
    # Bash cuts name=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case $before:$command in
    --format:*) words=$("$program" "$command" --help | sed -n '/^Formats/,$s/^  \([a-z]*\) .*/\1/p') ;;
    --quiz:assign) words="moodle qti" ;;
    --kind:practice) words="what-if find-the-slip estimate plain" ;;
    --unclear:grade) words="hold zero" ;;
    --drill:* | --from:*) words=$(_floordrill_listed "$program" Drills) ;;
    -o:*) ;;
    split:*) words="tensor layers" ;;
    phase:*) words="decode prefill" ;;
    model:* | device:* | dtype:* | kv_dtype:*) words=$(_floordrill_listed "$program" "  $before=") ;;
    *)
        if [[ $before == --* && $'\n'$options == *$'\n'"$before "[A-Z]* ]]; then
            : # The value of any other option is a file's name, or free text.
        elif [[ $word == -* ]]; then
            words="--help $(cut -d' ' -f1 <<<"$options")"
            [[ $COMP_CWORD -gt 1 ]] || words+=" --version"
        elif [[ $command == calc || $command == fit || $command == claim ]]; then
            words=$(_floordrill_names "$program")
        elif [[ $command == explain ]]; then
            words="$(_floordrill_names "$program") $(_floordrill_listed "$program" '  [a-z_]*=')"
            words+=" $("$program" explain | sed -n 's/^  \([^ :]*\): .*/\1/p')"
        elif [[ $command != grade && $command != term && $command != review && $command != mark && $command != new && $command != progress ]]; then
            words=$(_floordrill_listed "$program" Drills)
            [[ $COMP_CWORD -gt 1 ]] || words+=" $commands"
            [[ $command != practice ]] || words+=" device memory bandwidth"
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# The first word of each line under a heading of `floordrill list`.
_floordrill_listed() {
    "$1" list | sed -n "/^$2/,/^\$/s/^  \([^ =]*\) .*/\1/p"
}

# The names that calc, fit and claim take.
_floordrill_names() {
    echo model device
    "$1" list | sed -n '/^Names/,$s/^  //p'
}

complete -o default -F _floordrill floordrill
