# Sourced by the tests that need a tool which may be absent. Their argument is the build directory.
set -euo pipefail
export PATH="$1:$PATH" LC_ALL=C.UTF-8
source=$(realpath "$(dirname "$0")/../..")
temp_dir=$(mktemp -d)
trap 'rm -rf "$temp_dir"' EXIT
cd "$temp_dir"

# Usage: require_tool NAME COMMAND...
require_tool() {
    "${@:2}" &>/dev/null && return
    echo "skipped: $1 is not available"
    exit 77
}

# Usage: check_starter COMMAND. It follows a wall, so it passes perfect mazes and fails an arena.
check_starter() {
    mazesolve "$source/mazes/tutorial.txt" --robot="$1" --runs=2 --forbid=position,goal,visited,size,crashes -f moves >moves
    [[ $(uniq -c moves) == *"2 RRDDRRDD" ]]
    mazesolve grade --robot="$1" --class=prim --count=3 --runs=2
    ! mazesolve grade --robot="$1" --class=arena --count=1 || exit 1
}

# Usage: check_look COMMAND WORDS, for a starter edited to take a step, and print what it sees ahead,
# to its left and behind.
check_look() {
    printf '#####\n#S.E#\n#####\n' | mazesolve --robot="$1" >seen || true
    tr 'A-Z_' 'a-z-' <seen | grep -q "status 0: $2\.$"
}
