#!/usr/bin/env bash
# Gives the exported suites to the tools that import them.
source .ci/common.sh

rm -rf "$work/exports"
puzzles=$(basename --multiple --suffix=.js src/web/puzzles/*.js)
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
done
