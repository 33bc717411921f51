#!/usr/bin/env bash
# Checks the other two systems as far as Linux allows. The code for macOS is only compiled by clippy.
# The binary for Windows is built with MinGW, and then serves, solves and tests under Wine.
source .ci/common.sh
install_debian curl gcc-mingw-w64-x86-64 jq procps wine wine64
use_oldest_rust

# mimalloc is C, for which there is no macOS compiler here. This setting skips its build script.
cargo clippy --locked --target x86_64-apple-darwin --target-dir "$work/oldest" \
    --config 'target.x86_64-apple-darwin.mimalloc.rustc-link-lib=[]' -- -D warnings

# conda-forge has no standard library for MinGW, so it is built from its source.
export RUSTC_BOOTSTRAP=1
target=x86_64-pc-windows-gnu
rustlib=$(rustc --print sysroot)/lib/rustlib
mkdir -p "$rustlib/$target/lib"
for object in rsbegin rsend; do
    rustc --emit=obj --target $target "$rustlib/src/rust/library/rtstartup/$object.rs" -o "$rustlib/$target/lib/$object.o" 2>/dev/null
done
cargo build --locked -Zbuild-std=std,panic_unwind --target $target --target-dir "$work/oldest" \
    --config profile.dev.package.gridjudge.opt-level=1

tools=$work/windows-tools
[ -e "$tools/python.exe" ] || micromamba create --yes --quiet --platform win-64 --channel conda-forge \
    --prefix "$tools" python=3.11 m2w64-gcc
documents="$work/windows/내 문서"
rm -rf "$documents"
mkdir -p "$documents"
cp "$work/oldest/$target/debug/gridjudge.exe" "$documents"
sed '/seen -= rainbows/d; s/$/\r/; 1i import sys; print("격자", file=sys.stderr)' tests/programs/shark.py >"$documents/상어.PY"
cp tests/programs/recursive_fill.cpp "$documents"
x86_64-w64-mingw32-gcc -O2 tests/programs/union_find.c -o "$documents/right.exe"
# Wine 8 lacks this library, from which Rust takes its random numbers.
x86_64-w64-mingw32-gcc -shared -x c - -o "$documents/bcryptprimitives.dll" <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) { return RtlGenRandom(data, length); }
C

cd "$documents"
export LC_ALL=C.UTF-8 WINEPREFIX=$work/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='winedbg.exe,mscoree,mshtml=d'
export WINEPATH="$tools;$tools/Library/mingw-w64/bin"
wineboot --init 2>/dev/null
wineserver --persistent 2>/dev/null || true
trap 'wineserver --kill' EXIT
report() { { wine gridjudge.exe test --json "$@" </dev/null || true; } | jq -r "$fields | join(\" \")"; }

expect solve 3 "$(printf '2 2\r\n1 0\r\n0 1\r\n' | wine gridjudge.exe solve 16932)"
wine gridjudge.exe serve --listen 127.0.0.1:0 >server.log </dev/null &
expect serve 3 "$(curl -sS "$(url_in_log cat server.log)/16932" -d '[[1,0],[0,1]]' | jq .score)"

# Wine reports gridjudge's own CPU time as that of each program, so these limits must be generous.
fields='[.verdict]'
expect "a command" AC "$(report 16932 --time-limit 600 -- right.exe)"
expect "C++ that needs a large stack" AC "$(report 16932 recursive_fill.cpp --time-limit 600)"
fields='[.verdict, .diagnosis[].title, (.stderr | rtrimstr("\r\n"))]'
expect "Python, in Korean" "WA 무지개 블록을 한 그룹에서만 사용함 격자" "$(report 21609 상어.PY --lang ko --time-limit 600)"

cat >parent.py <<'PYTHON'
import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600) # left-behind"])
while True: pass
PYTHON
fields='[.verdict]'
expect "an endless loop" TLE "$(report harmony parent.py --time-limit 1)"
expect "processes that are left" 0 "$(pgrep --count --full 'left-behin[d]' || true)"
