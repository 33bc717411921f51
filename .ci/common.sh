# shellcheck shell=bash
# The functions that the steps in .ci/steps share. Each step sources this file first, from the
# project's root. The `install_…` functions do nothing if their tools are there already.
set -euo pipefail

# The folder for everything that the steps install and write.
export work=$PWD/target/ci
mkdir -p "$work"

# install_debian PACKAGE... takes a lock, because two steps can run at once and apt cannot.
install_debian() {
    local lock
    exec {lock}>"$work/apt.lock"
    flock "$lock"
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
    fi
    flock --unlock "$lock"
}

# install_python PACKAGE... installs the versions in .ci/constraints.txt, and puts them on the PATH.
install_python() {
    [ -x "$work/venv/bin/pip" ] || python3 -m venv "$work/venv"
    PATH=$work/venv/bin:$PATH
    pip install --quiet --disable-pip-version-check --constraint .ci/constraints.txt "$@"
}

# install_conda NAME PACKAGE... installs from conda-forge into $work/NAME, without dependencies.
install_conda() {
    local folder=$work/$1
    shift
    [ -d "$folder/bin" ] || micromamba create --yes --quiet --no-deps --channel conda-forge --prefix "$folder" "$@"
}

# install_node FOLDER installs what the lock file in that folder lists.
install_node() {
    [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || npm ci --prefix "$1" --no-audit --no-fund
}

# Installs the oldest Rust that Cargo.toml allows, puts it first on the PATH, and sets $oldest_rust
# to its version. It comes with what the builds for macOS and Windows need.
use_oldest_rust() {
    oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    install_conda "rust-$oldest_rust" \
        {rust,rust-src,rust-std-x86_64-unknown-linux-gnu,rust-std-x86_64-apple-darwin}"=$oldest_rust.0"
    PATH=$work/rust-$oldest_rust/bin:$PATH
}

# Sets GRIDJUDGE_BINARY to the binary to test, unless the caller has set it. That is the one from the
# `container` step if that step has run, and otherwise a release build.
find_binary() {
    if [ -n "${GRIDJUDGE_BINARY:-}" ]; then
        return
    elif [ -x "$work/gridjudge" ]; then
        export GRIDJUDGE_BINARY=$work/gridjudge
    else
        cargo build --release --locked
        export GRIDJUDGE_BINARY=$PWD/target/release/gridjudge
    fi
}

# expect WHAT WANTED ACTUAL ends the step with a failure unless the last two are equal.
expect() {
    if [ "$2" != "$3" ]; then
        echo "$1: expected $2, got $3" >&2
        exit 1
    fi
}

# python_in_manual NUMBER prints that block of Python from docs/sites.md, counted from 1.
python_in_manual() {
    awk -v wanted="$1" '/^```/ { is_inside = /python/ && ++count == wanted; next } is_inside' docs/sites.md
}

# url_in_log COMMAND... waits for a server to log its URL, and prints it. The command prints the log.
url_in_log() {
    for _ in $(seq 100); do
        "$@" | grep --only-matching 'http://[][0-9.:]*' && return
        sleep 0.1
    done
    echo "the server did not start" >&2
    return 1
}
