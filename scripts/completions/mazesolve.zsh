#compdef mazesolve
# mazesolve --complete prints the choices for the last word of a line, or nothing if it is a file.
local -a choices
local program=${(Q)${words[1]/#\~\//$HOME/}}
choices=(${(f)"$($program --complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
compadd -S '' -- ${(M)choices:#*=}
compadd -- ${choices:#*=}
if ((CURRENT == 2 || !$#choices)); then
    compset -P '--*='
    _files
fi
((compstate[nmatches]))
