# Runs .ci/run on every pull request, with its steps spread over four jobs.
name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.steps }}
    strategy:
      fail-fast: false
      matrix:
        steps:
          - lint test
          - oldest systems
          # These steps stay together, because they test the binary of the container's image.
          - container service exports clients programs java deploy
          - browser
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
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: apt-get update && apt-get install --yes python3-dev python3-venv
      - run: rustup component add clippy rustfmt
      - run: echo "$STEPS" | xargs .ci/run
