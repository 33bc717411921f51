#!/usr/bin/env bash
# The Rust that Cargo.toml and the README name, and a library that brings no server with it.
source .ci/common.sh

use_oldest_rust
grep -q "Rust $oldest or later" README.md
cargo check --locked --all-targets --all-features --target-dir "$work/oldest"
cargo tree --locked --no-default-features --edges normal --prefix none >"$work/library.txt"
if grep -E '^(axum|tokio|clap) ' "$work/library.txt"; then exit 1; fi
