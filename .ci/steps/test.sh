#!/usr/bin/env bash
# Runs the README's test command. It installs nothing, because that command must need only Rust.
source .ci/common.sh

cargo test --locked
