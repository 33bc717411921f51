#!/usr/bin/env bash
# Runs the usual formatter, linter and type checker of each language in the project.
source .ci/common.sh
install_debian default-jdk-headless g++ shellcheck
# The benchmark that calls OpenCV needs that package's types.
install_python mypy opencv-python-headless ruff
install_conda linters actionlint ktlint=1.8
install_node tests/browser
install_node .ci/bundles

# Rust. `--all-targets` leaves out three benchmarks, the library without the server, and the fuzz targets.
cargo fmt --check
rustfmt --check --edition 2024 .ci/fuzz/targets/*.rs
cargo clippy --locked --all-targets --all-features -- -D warnings
cargo clippy --locked --bench load --bench class --bench programs --all-features -- -D warnings
cargo clippy --locked --no-default-features -- -D warnings
cargo clippy --locked --manifest-path .ci/fuzz/Cargo.toml --target-dir target -- -D warnings

# JavaScript
npm run --silent --prefix tests/browser lint
npm run --silent --prefix tests/browser format -- --check
npm run --silent --prefix tests/browser types
npm run --silent --prefix .ci/bundles build -- --outdir="$work/vendor"
if ! diff --brief --exclude='*.d.ts' "$work/vendor" src/web/vendor; then
    echo "src/web/vendor is out of date; run: npm run --prefix .ci/bundles build" >&2
    exit 1
fi

# Python
ruff check --no-cache --line-length 120 benches src tests/programs .ci/*.py .ci/clients
mypy --strict --cache-dir "$work/mypy" benches/compare/opencv.py tests/programs/*.py \
    .ci/*.py src/web/sandbox/python/driver.py src/tester/languages/host.py

# The sample programs in C, C++, Java and Kotlin
g++ -fsyntax-only -Wall -Wextra -Werror src/puzzles/*/solution.cpp tests/programs/*.cpp
gcc -fsyntax-only -Wall -Wextra -Werror tests/programs/*.c
javac -Xlint:all -Werror -d "$work/classes" tests/programs/*.java
javac -Xlint:all -Werror -d "$work/classes" -encoding UTF-8 src/java/GridJudge.java
java -jar "$work/linters/libexec/ktlint/ktlint-cli-all.jar" tests/programs/*.kt

# Shell scripts and workflows
shellcheck --external-sources .ci/run .ci/common.sh .ci/steps/*.sh
"$work/linters/bin/actionlint" .github/workflows/*.yaml

if ! python3 .ci/notices.py | cmp --quiet - src/web/notices.txt; then
    echo "src/web/notices.txt is out of date; .ci/notices.py says how to write it again" >&2
    exit 1
fi
