#!/usr/bin/env bash
# Tests Java programs with the server's GridJudge.java, on Java 8, 17 and the newest of conda-forge, and
# the same programs with `gridjudge test`. Each is tests/programs/Shark.java with an edit.
source .ci/common.sh
install_debian default-jdk-headless
install_conda java-8 openjdk=8
install_conda java-newest openjdk
find_binary

rm -rf "$work/java"
mkdir -p "$work/java"
"$GRIDJUDGE_BINARY" --listen 127.0.0.1:0 --token s3cret >"$work/java/server.log" 2>&1 &
trap 'kill $!' EXIT
url=$(url_in_log cat "$work/java/server.log")
shark=$PWD/tests/programs/Shark.java
cd "$work/java"
curl --silent --fail --remote-name "$url/21609/GridJudge.java"
export GRIDJUDGE_TOKEN=s3cret LC_ALL=C.UTF-8

# program PATH SED-SCRIPT saves an edited copy whose class is named like its file.
program() {
    mkdir -p "$(dirname "$1")"
    local class
    class=$(basename "$1" .java)
    sed "s/class Shark/class $class/; $2" "$shark" >"$1"
}
prints='s/System.out.println(score);/'
program right/Main.java ''
program wrong/Main.java 's/rank >= bestRank/rank > bestRank/'
program exits/Main.java "$prints try { & System.exit(0); } catch (RuntimeException e) {} System.out.println(0);/"
program thread/Main.java "$prints new Thread(null, () -> System.out.println(deep(50000) + score), \"\", 1 << 26).start();/
    s/^}/static int deep(int k) { return k == 0 ? 0 : deep(k - 1); } }/"
program hook/Main.java "$prints Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(score)));/"
program crashes/Main.java "$prints System.out.println(score + 0 * board[2][0]);/"
program loops/Main.java "$prints while (n == 1 \&\& board[0][0] == -1) {} &/"
program file/Solution.java 's/^ *BufferedReader in/System.setIn(new java.io.FileInputStream("input.txt"));\n&/'
program project/src/algo/Solution.java "1i package algo;
    $prints algo.io.Printer.print(score);/"
mkdir project/src/algo/io
echo 'package algo.io; public class Printer { public static void print(int n) { System.out.println(n); } }' \
    >project/src/algo/io/Printer.java
program comments/Main.java 's|^ *fall();|& // 중력|'
program names/Main.java 's/\bscore\b/점수/g; s/\bboard\b/격자/g'
for name in comments names; do iconv -t CP949 -o $name/Main.java $name/Main.java; done

# try WORDS ARGUMENT... runs the command in $tester, and checks that it prints these words.
try() {
    local words=$1 started=$SECONDS
    shift
    "${tester[@]}" "$@" >report.txt 2>&1 || true
    grep --quiet --fixed-strings -- "$words" report.txt || expect "$*" "$words" "$(cat report.txt)"
    echo "$*: $words in $((SECONDS - started)) s"
}

try_all() {
    for name in right exits thread comments; do try "AC  Passed all" $name/Main.java; done
    try "AC  Passed all" project/src/algo/Solution.java
    try "AC  Passed all" names/Main.java --encoding cp949
    try "AC  Passed all" names/Main.java
    try "(smallest-anchor-wins)" wrong/Main.java
    try "line 78: java.lang.ArrayIndexOutOfBoundsException" crashes/Main.java
    try "line 62: It reads a file" file/Solution.java
}

for jdk in "$work/java-8" "$(dirname "$(dirname "$(realpath "$(type -P javac)")")")" "$work/java-newest"; do
    "$jdk/bin/java" -version 2>&1 | head -n 1
    rm -rf classes
    mkdir classes
    "$jdk/bin/javac" -d classes GridJudge.java
    tester=("$jdk/bin/java" -cp classes GridJudge)
    try_all
    try "endless loop" loops/Main.java
done
# A shared JVM cannot run this one, so each input gets its own.
try "AC  Passed all" hook/Main.java

echo "As one source file, as Eclipse starts it, and with gridjudge test"
tester=(java GridJudge.java)
try "$url/#puzzle=21609&input=" wrong/Main.java --server "$url"
cp GridJudge.java project/src/algo
(cd project && tester=(java -cp "$work/java/eclipse" GridJudge) && javac -d ../eclipse ../GridJudge.java && try "AC  Passed all")
unset GRIDJUDGE_TOKEN
tester=("$GRIDJUDGE_BINARY" test 21609)
try_all
