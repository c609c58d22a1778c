# mazesolve --complete prints the choices for the last word of a line, or nothing if it is a file.
_mazesolve() {
    local line=${COMP_LINE:0:COMP_POINT} word before
    word=${line##* }
    before=${word%"$2"} # bash breaks a word at = and :, and replaces only the last part
    # The command is as it was typed: expand a leading ~, and remove quotes and backslashes.
    local program=${1/#\~\//$HOME/}
    mapfile -t COMPREPLY < <("${program//[\\\"\']/}" --complete "$line" 2>/dev/null)
    COMPREPLY=("${COMPREPLY[@]#"$before"}")
    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
    # The first word may be a file as well as a command.
    if ((COMP_CWORD == 1 && ${#COMPREPLY[@]})) && [[ $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    fi
    return 0
}
complete -o default -F _mazesolve mazesolve
