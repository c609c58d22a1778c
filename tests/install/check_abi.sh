#!/usr/bin/env bash
# Compares the public structs, enums and function signatures with those recorded in abi.txt.
# UPDATE=1 records them again. Anything but an addition needs a higher soname first.
set -euo pipefail
cd "$(dirname "$0")/../.."
export LC_ALL=C
recorded=tests/install/abi.txt
soname=$(sed -n 's/^set(soname \([0-9]*\)).*/\1/p' src/CMakeLists.txt)
current=$(clang-22 -target x86_64-linux-gnu -ffreestanding -x c -std=c11 -fsyntax-only -Xclang -ast-dump=json \
    include/mazesolve/mazesolve.h | python3 tests/install/list_abi.py | sort)
grep -q '^struct ms_result ' <<<"$current"

removed=$(comm -23 <(tail -n +2 $recorded) - <<<"$current")
if [[ -n $removed ]] && ((soname <= $(head -n 1 $recorded | cut -d ' ' -f 2))); then
    printf '%s\n' "These have changed, so raise the soname in src/CMakeLists.txt:" "$removed" >&2
    exit 1
fi
[[ -z ${UPDATE:-} ]] || printf 'soname %s\n%s\n' "$soname" "$current" >$recorded
printf 'soname %s\n%s\n' "$soname" "$current" | diff $recorded - && exit
echo "Run UPDATE=1 $0 to record the interface." >&2
exit 1
