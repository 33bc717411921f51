# Runs the quick steps of .ci/run on every pull request, and all of them every night.
name: Checks

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

concurrency:
  group: checks-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.steps }}
    strategy:
      fail-fast: false
      matrix:
        # The long list stays together, because its steps test the binary of the container's image.
        steps: >-
          ${{ fromJSON(github.event_name == 'schedule'
          && '["lint", "test", "oldest systems", "container service exports clients programs java deploy", "browser"]'
          || '["lint", "test"]') }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The steps install Debian's packages, and podman needs privileges inside a container.
    container:
      image: rust:1.95-bookworm
      options: --privileged --init
    env:
      # An overlay file system cannot be mounted on top of the job's own.
      STORAGE_DRIVER: vfs
      STEPS: ${{ matrix.steps }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.steps }}
      - run: apt-get update && apt-get install --yes python3-dev python3-venv
      - run: rustup component add clippy rustfmt
      - run: echo "$STEPS" | xargs .ci/run
