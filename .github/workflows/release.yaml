name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # Static on Linux and Windows, so that the binary needs nothing else installed.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: cargo build --release --locked --target "$TARGET"
      - name: Try the binary
        run: |
          cp "target/$TARGET/release/gridjudge$SUFFIX" .
          "./gridjudge$SUFFIX" test 21609 tests/programs/shark.py
      - name: Pack it
        run: |
          cp src/web/notices.txt THIRD_PARTY_NOTICES.txt
          if [ "$SUFFIX" = .exe ]; then
            7z a "gridjudge-$TARGET.zip" gridjudge.exe LICENSE THIRD_PARTY_NOTICES.txt
          else
            tar -czf "gridjudge-$TARGET.tar.gz" gridjudge LICENSE THIRD_PARTY_NOTICES.txt
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: gridjudge-${{ matrix.target }}.*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum gridjudge-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes gridjudge-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
