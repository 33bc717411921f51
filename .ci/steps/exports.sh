#!/usr/bin/env bash
# Exports each puzzle's suite, and has the real tools of Kattis, online-judge-tools and DMOJ run a
# right program on it.
source .ci/common.sh
install_debian g++ libseccomp-dev unzip
install_python dmoj online-judge-tools problemtools
find_binary

rm -rf "$work/exports"
puzzles=$(sed -n 's|^  /\(.*\)/export:$|\1|p' openapi.yaml)
[ -n "$puzzles" ]
for puzzle in $puzzles; do
    mkdir -p "$work/exports/$puzzle"
    cd "$work/exports/$puzzle"
    for format in kattis oj; do
        "$GRIDJUDGE_BINARY" export "$puzzle" --format $format --output $format.zip
        unzip -q $format.zip
    done
    # Without the statement, whose check needs LaTeX.
    verifyproblem "gridjudge$puzzle" -p config data validators submissions | tail -n 4
    oj test --command "$GRIDJUDGE_BINARY solve $puzzle" >oj.log 2>&1 || { cat oj.log; exit 1; }
    tail -n 1 oj.log

    "$GRIDJUDGE_BINARY" export "$puzzle" --format flat --output flat.zip
    mkdir dmoj
    unzip -q flat.zip -d dmoj/flat
    printf 'problem_storage_globs: ["%s/dmoj/*"]\nruntime: {g++17: %s}\n' "$PWD" "$(command -v g++)" >dmoj.yml
    # DMOJ reads no limits from an archive. Its exit status says nothing of the verdicts.
    seconds=$(sed -n 's/^time: \(.*\)s/\1/p' dmoj/flat/config.yaml)
    megabytes=$(sed -n 's/^memory: \(.*\)m/\1/p' dmoj/flat/config.yaml)
    dmoj-cli --config dmoj.yml --history dmoj.history --only-executors CPP17 --no-ansi -- submit \
        -tl "$seconds" -ml $((megabytes * 1024)) flat CPP17 "gridjudge$puzzle/submissions/accepted/solution.cpp" >dmoj.log
    cases=$(find dmoj -name '*.in' | wc -l)
    [ "$(grep -cE '^Test case +[0-9]+ AC ' dmoj.log)" = "$cases" ] || { cat dmoj.log; exit 1; }
    echo "DMOJ: $cases cases accepted"
done
