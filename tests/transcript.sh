#!/usr/bin/env bash
# Usage: transcript.sh BUILD-DIRECTORY FILE.md
#
# Runs each "$ command" in the file's console blocks, in a temporary directory that holds mazes/, and
# checks that the file shows exactly what it printed, with "[N]" for an exit status other than 0.
# A block that opens with a language and a name, such as "```c main.c", is saved under that name.
# With UPDATE=1 it rewrites the file instead; review the diff.
set -u
export PATH="$1:$PATH" PKG_CONFIG_PATH=$1 LC_ALL=C.UTF-8
unset NO_COLOR
file=$(realpath "$2")
SOURCE=$(realpath "$(dirname "$0")/..")
export SOURCE
temp_dir=$(mktemp -d)
trap 'rm -rf "$temp_dir"' EXIT
mkdir "$temp_dir/work" && cp -r "$SOURCE/mazes" "$temp_dir/work/" && cd "$temp_dir/work" || exit 2

inside=false saved=
commands=0
while IFS= read -r line; do
    [[ $line == '```' ]] && inside=false saved=
    [[ -z $saved ]] || printf '%s\n' "$line" >>"$saved"
    [[ $line =~ ^'```'[a-z]+' '(.+)$ ]] && saved=${BASH_REMATCH[1]}
    if ! $inside; then
        printf '%s\n' "$line"
    elif [[ $line == '$ '* ]]; then
        printf '%s\n' "$line"
        commands=$((commands + 1))
        bash -c "${line#\$ }" </dev/null 2>&1 || echo "[$?]"
    fi
    [[ $line == '```console' ]] && inside=true
done <"$file" >"$temp_dir/actual"

[[ -z ${UPDATE:-} ]] || cp "$temp_dir/actual" "$file"
((commands > 0)) && diff -u "$file" "$temp_dir/actual"
