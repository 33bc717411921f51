#!/usr/bin/env bash
# Checks the clients that a site may use. It runs deploy/judge0.py against a mock of Judge0, and then
# generates a Python and a TypeScript client from openapi.yaml and runs the scripts in .ci/clients.
source .ci/common.sh
install_debian default-jdk-headless g++ jq
install_python mypy openapi-python-client ruff
find_binary

project=$PWD
rm -rf "$work/clients"
# What is generated and installed lands beside a copy of the sources.
cp -r .ci/clients "$work/clients"
cd "$work/clients"

export GRIDJUDGE_TOKEN=for-gridjudge JUDGE0_TOKEN=for-judge0
"$GRIDJUDGE_BINARY" --listen 127.0.0.1:0 --log-level warn >server.log &
servers=($!)
trap 'kill "${servers[@]}"' EXIT
python3 "$project/.ci/judge0_mock.py" --token $JUDGE0_TOKEN >judge0.log &
servers+=($!)
python3 "$project/.ci/judge0_mock.py" --token $JUDGE0_TOKEN --flaky --max-body 1048576 >flaky.log &
servers+=($!)
url=$(url_in_log cat server.log)
judge0=$(url_in_log cat judge0.log)
flaky=$(url_in_log cat flaky.log)

shark=$project/tests/programs/shark.py
sed 's/seen -= rainbows/pass/' "$shark" >wrong.py
sed 's/print(score)/pass/' "$shark" >silent.py
sed 's/ if groups else \[\]//' "$shark" >crashing.py
sed 's/print(score)/open(1, "wb").write("점수\\n".encode("cp949") + b"%d" % score)/' "$shark" >cp949.py
fill=$project/tests/programs/recursive_fill.cpp
# Frames too large for Judge0's stack, a crash on large inputs that is no overflow, and an overflow on small ones.
sed 's/int size = 1;/& volatile char frame[200]; frame[0] = 0;/' "$fill" >deep.cpp
sed 's/label++;/& if (rows * cols > 9999) *(volatile int *)0 = 0;/' "$fill" >segfault.cpp
sed 's/grid\[row\]\[col\] = label;//' "$fill" >endless.cpp
sed 's/int main() {/& undeclared();/' "$fill" >broken.cpp
# Judge0's caps on standard error, memory and time, each met on the boards of one size.
sed 's/print(score)/&; import sys; n == 7 and print("." * 5_000_000, file=sys.stderr); n == 8 and b"." * 600_000_000/' "$shark" >capped.py
sed 's/print(score)/import signal; n == 20 and signal.raise_signal(signal.SIGXCPU); &/' "$shark" >slow.py

# recipe JUDGE0_URL PUZZLE SOURCE FILTER WANTED tests a source through deploy/judge0.py. WANTED is the
# verdict, and then what the jq FILTER takes from the report.
recipe() {
    local language=71
    [[ $3 != *.cpp ]] || language=54
    [[ $3 != *.java ]] || language=62
    python3 "$project/deploy/judge0.py" "$url/$2/test" "$1" $language "$3" >report.json
    expect "Judge0, $3" "$5" "$(jq -r "[.verdict, $4] | join(\" \")" report.json)"
    echo "Judge0, $(basename "$3"): $(jq -r '"\(.verdict), \(.skipped // 0) skipped"' report.json)"
}
recipe "$judge0" 21609 "$shark" .skipped "AC 0"
recipe "$judge0" 21609 wrong.py '.diagnosis[].mistake' "WA rainbow-stays-visited"
recipe "$judge0" 21609 silent.py .reason "WA empty"
recipe "$judge0" 21609 crashing.py '.notes[].code' "RTE crash"
recipe "$judge0" 21609 cp949.py '.notes[].code' "WA debug-output"
recipe "$judge0" 21609 slow.py '.notes[].code' "TLE slow"
recipe "$judge0" 21609 capped.py '.notes[].code' "AC skipped untested"
recipe "$judge0" 16932 "$fill" .skipped "AC 0"
recipe "$judge0" 16932 deep.cpp '.notes[].code' "AC skipped untested"
recipe "$judge0" 16932 Main.java '.notes[-2:][].code' "AC skipped untested"
recipe "$judge0" 16932 segfault.cpp .skipped "RTE 0"
recipe "$judge0" 16932 endless.cpp .skipped "RTE 0"
recipe "$judge0" 16932 broken.cpp '(.compile_output | contains("undeclared"))' "CE true"
recipe "$flaky" 16932 "$fill" '.notes[].code' "AC skipped untested"
headers="{\"X-Auth-Token\": \"$JUDGE0_TOKEN\"}"
JUDGE0_HEADERS=$headers JUDGE0_TOKEN='' recipe "$judge0" 21609 silent.py .reason "WA empty"
for variable in GRIDJUDGE_TOKEN JUDGE0_TOKEN; do
    expect "without $variable" 401 "$(
        env -u $variable python3 "$project/deploy/judge0.py" "$url/21609/test" "$judge0" 71 wrong.py 2>&1 | cut -d ' ' -f 2
    )"
done

# Each client prints something from a round of each puzzle and an error's code, and last a report.
solved=$'3 size\n4\n1 1\nrow-length'

openapi-python-client generate --path "$project/openapi.yaml" --config python.yaml --meta none \
    --output-path gridjudge_client >generator.log 2>&1 || { cat generator.log; exit 1; }
# This generator cannot send a text body, so its users send `input`. Any other warning would mean that
# it left out a part of the API.
expect "the generator's warnings" "Unsupported content type text/plain" "$(
    grep --no-group-separator -A 2 -E '^(WARNING|ERROR)' generator.log | grep -vE '^(WARNING|$)' | sort -u
)"
mypy --strict --follow-imports silent --cache-dir "$work/mypy" client.py
expect "the Python client" "$solved"$'\n1.in\nWA rainbow-stays-visited' "$(python3 client.py "$url" python3 -S wrong.py)"
expect "the Python client" RTE "$(python3 client.py "$url" false | tail -n 1)"

npm ci --no-audit --no-fund
npx openapi-typescript "$project/openapi.yaml" --output api.d.ts
npx tsc
npx eslint client.ts
expect "the TypeScript client" "$solved"$'\nWA rainbow-stays-visited' "$(node client.js "$url" python3 -S wrong.py)"
expect "the TypeScript client" RTE "$(node client.js "$url" false | tail -n 1)"
echo "generated clients: both right"
