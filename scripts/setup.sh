# shellcheck disable=SC2034
# Sourced by the other scripts. Everything here reports on standard error, so that standard output
# is the program's alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(libc6-dev binutils make pkg-config libjansson-dev libutf8proc-dev libpng-dev
    libturbojpeg0-dev libleptonica-dev libexif-dev libgif-dev libjpeg62-turbo-dev libwebp-dev
    libnetpbm-dev libsdl2-dev)
test_packages=(libcmocka-dev python3)
bench_packages=(libtcod-dev libigraph-dev)
clang_packages=(clang-22 libclang-rt-22-dev)

# Installs those of the named Debian packages that are missing. Elsewhere, CMake names what it lacks.
install_missing() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    run_quietly "${as_root[@]}" apt-get update
    run_quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# Shows a command's output only if it fails. It never reads the caller's input, which may be a maze.
run_quietly() {
    local log
    log=$("$@" </dev/null 2>&1) && return
    printf '%s\n' "$log" >&2
    exit 2
}

# Usage: build DIRECTORY TARGET [CMAKE-OPTION...]. The lock lets both ends of a pipe call it at once.
build() {
    local directory=$root/$1 target=$2
    shift 2
    mkdir -p "$directory"
    (
        flock 9
        [[ -f $directory/Makefile || -f $directory/build.ninja ]] || echo "Building in $directory" >&2
        run_quietly cmake -S "$root" -B "$directory" "$@"
        run_quietly cmake --build "$directory" --target "$target" --parallel "$(nproc)"
    ) 9>"$directory/.lock" || exit 2
}
