#!/usr/bin/env bash
# Runs `gridjudge test` on right and wrong programs in each language that it can build. The wrong ones
# are the programs in tests/programs with an edit, or a few lines that are written here.
source .ci/common.sh
install_debian clang default-jdk-headless g++ jq
install_conda kotlin kotlin=2.3
PATH=$work/kotlin/libexec/kotlin/bin:$PATH
find_binary

rm -rf "$work/programs"
mkdir -p "$work/programs"

# try PUZZLE SOURCE "VERDICT [MISTAKE] [NOTE:LINE]" [WORDS] tests a source and checks its report. If
# WORDS are given, one of the report's notes must hold them.
try() {
    local started=$SECONDS report=$work/report.json found
    # The time limit is generous, as this step checks verdicts and not the machine's speed.
    "$GRIDJUDGE_BINARY" test "$1" "$2" --json --time-limit "${limit:-60}" >"$report" || true
    found=$(jq -r '[.verdict, .diagnosis[].mistake, (.notes[] | select(.line) | "\(.code):\(.line)")] | join(" ")' "$report")
    expect "$2" "$3" "$found"
    [ $# -lt 4 ] || expect "a note with '$4' in $(jq -c .notes "$report")" true "$(jq --arg words "$4" 'any(.notes[]; .detail | contains($words))' "$report")"
    echo "$(basename "$2"): $found in $((SECONDS - started)) s"
}

# edited SOURCE SED-SCRIPT NAME prints the path of an edited copy.
edited() {
    sed "$2" "$1" >"$work/programs/$3"
    echo "$work/programs/$3"
}

# saved NAME prints the path of a file that holds standard input.
saved() { edited - '' "$1"; }

cd tests/programs
try 21609 shark.py AC
try 21609 "$(edited shark.py '/seen -= rainbows/d' wrong.PY)" "WA rainbow-stays-visited"
try 21609 "$(edited shark.py '1i import sys; sys.stdin = open("../input.txt")' file.py)" "RTE reads-file:1" "otherwise right"
try 21609 "$(printf '# 상어\r\nprint([][0])\r\n' | iconv -t CP949 | saved cp949.py)" "RTE crash:2" IndexError
try 21609 "$(printf 'def f(): f()\nf()' | iconv -t UTF-16 | saved utf16.py)" "RTE crash:1" RecursionError
try 21609 "$(edited shark.py 's/print(score)/print(score + 1); exit()/' exit.py)" WA
export PYTHONUSERBASE=$work/programs/user
mkdir -p "$(python3 -m site --user-site)/installed"
try 21609 "$(edited shark.py '1i import installed
s/print(score)/print(score + 1)/' imports.py)" WA
# The sandbox must not get in the way of these.
try 21609 "$(edited shark.py 's/print(score)/import multiprocessing\n    with multiprocessing.Pool(2) as pool: print(*pool.map(abs, [score + multiprocessing.Value("i", 0).value]))/' pool.py)" AC
python3 -m venv --without-pip "$work/programs/venv"
mkdir "$("$work/programs/venv/bin/python" -c 'import site; print(site.getsitepackages()[0])')/in_venv"
PYTHON=$work/programs/venv/bin/python try 21609 "$(edited shark.py '1i import in_venv' venv.py)" AC
try 21609 "$(saved socket.py <<<'import socket; socket.socket()')" "RTE crash:1" "the network"
limit=0.5 try 21609 "$(saved loop.py <<<'while True: pass')" TLE "endless loop"

try 16932 recursive_fill.cpp AC
try 16932 "$(edited recursive_fill.cpp 's/std::set</std::multiset</; s/<algorithm>/<bits\/stdc++.h>/' wrong.Cpp)" "WA shape-added-twice"
# In a struct, the table runs over into a known place, and every answer stays right.
try 16932 "$(edited recursive_fill.cpp 's/, size_of\[500003\];/; struct { int size_of[100001], spare[400002]; } all;/; 7,99s/size_of/all.size_of/' table.cpp)" \
    "AC bad-access:24" "index 100001, but the array has 100001 elements"
# Older GCCs accept a narrowing in braces, and memset without its header. Clang accepts neither.
CXX=clang++ try harmony "$(saved old.cpp <<<$'#include <iostream>\nint main() { long n; std::cin >> n; int a[2] = {n, 0};\nmemset(a, 0, sizeof a); std::cout << a[0]; }')" \
    WA "only with extra flags"
try 16932 union_find.c AC
try harmony "$(saved twenty.cpp <<<$'#include <bits/stdc++.h>\nint main() { std::vector<int> v(2); std::ranges::sort(v);\nstd::cout << v.at(5); }')" "RTE bad-access:3" out_of_range
try harmony "$(saved fourteen.cpp <<<$'#include <queue>\nusing namespace std; queue<int> q; int size;\nint main() { return 0 * (size + q.front()); }')" "WA bad-access:3" "empty container"

try harmony Main.java AC
try harmony "$(edited Main.java 's/round < 4/round < 3/; s/class Main/class 예술성/; 1i package practice; // public class Other' 'my solution.java')" "WA three-pictures"
try harmony "$(saved deep.java <<'JAVA'
class Helper { static void main() {} static void walk() { walk(); } }
class Solution { public static void main(String... args) {
    if (System.getProperty("ONLINE_JUDGE") != null) new Runnable() { public void run() { Helper.walk(); } }.run();
} }
JAVA
)" "RTE crash:1" StackOverflowError
# A `java` that comes first on the PATH and cannot run what this javac makes.
mkdir "$work/programs/old"
ln -s "$(type -P false)" "$work/programs/old/java"
JAVA_HOME='' PATH=$work/programs/old:$PATH try harmony "$(edited Main.java 's/round < 4/round < 3/' Three.java)" "WA three-pictures"
try 16932 Shapes.kt AC
# The JVM's own look at the network must not be taken for the program's.
try harmony "$(saved Nio.java <<<'class Nio { public static void main(String[] a) throws Exception { java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("/dev/stdin")); throw new Error(); } }')" "RTE crash:1"
expect "the notes" '["crash"]' "$(jq -c '[.notes[].code]' "$work/report.json")"
try 16932 shapes.js AC
try 16932 "$(edited shapes.js 's/sizes\[label\]++/sizes.of[label]++/' crash.js)" "RTE crash:9" TypeError

for extension in py cpp java kt js; do saved "broken.$extension" <<<'class (' >/dev/null; done
expect "files that do not compile" "CE CE CE CE CE" \
    "$({ "$GRIDJUDGE_BINARY" grade harmony "$work"/programs/broken.* --json || true; } | jq -r 'map(.verdict) | join(" ")')"
