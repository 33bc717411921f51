#!/usr/bin/env bash
# Runs the README's test command. It installs nothing, because that command must need only Rust.
source .ci/common.sh

# With this, the tests of the sandbox fail on a system that has none, in place of returning early.
export GRIDJUDGE_EXPECT_SANDBOX=1
cargo test --locked
