# mazesolve --complete prints the choices for the last word of a line, or nothing if it is a file.
function __mazesolve_choices
    set -l program (string replace -r '^~/' $HOME/ -- (commandline -opc)[1])
    $program --complete (commandline -cp | string collect) 2>/dev/null
end

complete -c mazesolve -a '(__mazesolve_choices)'
complete -c mazesolve -f -n 'test (count (commandline -opc)) -gt 1; and count (__mazesolve_choices) >/dev/null'
