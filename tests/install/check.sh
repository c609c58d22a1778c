#!/usr/bin/env bash
# Usage: check.sh BUILD-DIRECTORY
#
# Installs outside the checkout, and uses what was installed as a user would.
set -euo pipefail
build=$(realpath "$1")
source=$(realpath "$(dirname "$0")/../..")
temp_dir=$(mktemp -d)
trap 'rm -rf "$temp_dir"' EXIT
trap 'echo "check.sh failed at line $LINENO" >&2' ERR
cd "$temp_dir"
prefix=$temp_dir/prefix
cmake --install "$build" --prefix "$prefix" >/dev/null
export PATH=$prefix/bin:$PATH
libraries=$(dirname "$(find "$prefix" -name libmazesolve.a)")

check_tutorial() {
    "$1" "$prefix/share/doc/mazesolve/mazes/tutorial.txt" --algo=backtrack |
        grep -qx 'backtrack: length 8, steps 12, backtracks 2, visited 11'
}
check_tutorial mazesolve

# Both libraries export exactly what the headers declare.
cat "$prefix"/include/mazesolve/*.h | tr '\n' ' ' | grep -oE 'MS_API [a-z][^(;]*\(' |
    grep -oE 'ms_[a-z_]+\($' | tr -d '(' | sort >declared
nm -D --defined-only -j "$libraries/libmazesolve.so" | sort | diff declared -
nm -g --defined-only -j "$libraries/libmazesolve.a" | grep . | grep -v '\.o:$' | sort | diff declared -

for header in "$prefix"/include/mazesolve/*.h; do
    for compiler in 'gcc -x c -std=c11' 'g++ -x c++ -std=c++11'; do
        echo "#include \"$header\"" | $compiler -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
    done
done

# The manual's own example, built in each way that the manual offers.
sed -n '/^```c main.c$/,/^```$/{//!p}' "$source/docs/library.md" >main.c
sed -n '/^\$ cc main.c/,/^```$/{//!p}' "$source/docs/library.md" >expected
# shellcheck disable=SC2046
cc main.c $(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs mazesolve) -o main
LD_LIBRARY_PATH=$libraries ./main | diff expected -

mkdir repository
cp -r "$source"/{CMakeLists.txt,include,src} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm Source
for way in "CMAKE_PREFIX_PATH=$prefix" "REPOSITORY=file://$temp_dir/repository"; do
    cmake -S "$source/tests/install" -B "${way%%=*}" -DPROGRAM="$temp_dir/main.c" "-D$way" >/dev/null 2>log || { cat log; false; }
    cmake --build "${way%%=*}" --parallel "$(nproc)" >/dev/null
    "${way%%=*}/with_mazesolve" | diff expected -
    "${way%%=*}/with_static" | diff expected -
done

MANPATH=$prefix/share/man man --warnings mazesolve >page 2>warnings
grep -q 'EXIT STATUS' page
diff /dev/null warnings

typed='mazesolve maze.txt --algo=backt'
bash -c '. "$0"; COMP_LINE=$1 COMP_POINT=${#1} COMP_CWORD=4; _mazesolve mazesolve backt; echo "${COMPREPLY[*]}"' \
    "$prefix/share/bash-completion/completions/mazesolve" "$typed" | grep -qx backtrack
HOME=$temp_dir fish -c "source $prefix/share/fish/vendor_completions.d/mazesolve.fish; complete -C '$typed'" |
    grep -qx -- --algo=backtrack
# Typed with a path, the command need not be in PATH.
mkdir -p home/tools && ln -s "$prefix/bin/mazesolve" home/tools/
# shellcheck disable=SC2088
typed_path='~/tools/mazesolve maze.txt --algo=backt'
HOME=$PWD/home PATH=/usr/bin bash -c '. "$0"; COMP_LINE=$1 COMP_POINT=${#1} COMP_CWORD=4; _mazesolve "${1%% *}" backt; echo "${COMPREPLY[*]}"' \
    "$prefix/share/bash-completion/completions/mazesolve" "$typed_path" | grep -qx backtrack
HOME=$PWD/home PATH=/usr/bin fish -c "source $prefix/share/fish/vendor_completions.d/mazesolve.fish; complete -C '$typed_path'" |
    grep -qx -- --algo=backtrack
# zsh completes only on a terminal.
HOME=$PWD/home PATH=/usr/bin timeout 60 zsh -fc "zmodload zsh/zpty; zpty shell zsh -f
    zpty -w shell 'fpath+=$prefix/share/zsh/site-functions; autoload compinit; compinit -uD; echo RE\"\"ADY'
    zpty -r shell screen '*READY*'; zpty -wn shell '$typed_path'$'\t'; zpty -r shell screen '*backtrack*'"

cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
dpkg-deb --field package/*.deb Depends | grep -q libjansson
dpkg-deb --extract package/*.deb unpacked
check_tutorial unpacked/usr/bin/mazesolve
test -f unpacked/usr/share/zsh/vendor-completions/_mazesolve
