#!/usr/bin/env bash
# Checks that the oldest Rust which Cargo.toml and the README name can compile everything, and that
# the library without its default features does not depend on the server's crates.
source .ci/common.sh
use_oldest_rust

grep -q "Rust $oldest_rust or later" README.md
cargo check --locked --all-targets --all-features --target-dir "$work/oldest"
cargo tree --locked --no-default-features --edges normal --prefix none >"$work/library.txt"
if grep -E '^(axum|tokio|clap) ' "$work/library.txt"; then
    echo "the library depends on the server's crates above" >&2
    exit 1
fi
