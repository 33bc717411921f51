# shellcheck shell=bash
# What the steps share. Each is given the folder for its files as its argument.
set -euo pipefail
export work=$1

# expect WHAT WANTED ACTUAL
expect() {
    if [ "$2" != "$3" ]; then
        echo "$1: expected $2, got $3" >&2
        exit 1
    fi
}

# Prints the URL from a server's first log line, given a command that prints the log.
url_in_log() {
    for _ in $(seq 100); do
        "$@" | grep --only-matching 'http://[][0-9.:]*' && return
        sleep 0.1
    done
    echo "the server did not start" >&2
    return 1
}

# Puts the Rust that Cargo.toml names first on the PATH, with what the builds for other systems need.
use_oldest_rust() {
    oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    [ -x "$work/rust-$oldest/bin/cargo" ] || micromamba create --yes --quiet --no-deps --channel conda-forge \
        --prefix "$work/rust-$oldest" {rust,rust-src,rust-std-x86_64-unknown-linux-gnu,rust-std-x86_64-apple-darwin}"=$oldest.0"
    PATH=$work/rust-$oldest/bin:$PATH
}
