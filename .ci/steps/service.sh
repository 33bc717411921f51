#!/usr/bin/env bash
# Checks a running server in three ways: with public samples, with the client that docs/sites.md
# shows, and with the requests that schemathesis generates from openapi.yaml.
source .ci/common.sh
install_debian curl jq
install_python mypy ruff schemathesis
find_binary

"$GRIDJUDGE_BINARY" --listen 127.0.0.1:0 --log-level warn >"$work/server.log" &
server=$!
trap 'kill $server' EXIT
url=$(url_in_log cat "$work/server.log")

# Other people's samples are not part of this project, but are used where they lie beside it.
cases=()
# Without the folder there is nothing to check. With it, a pattern that matches nothing must fail.
if [ -d ../shared/cases ]; then
    shopt -s failglob
    cases=(../shared/cases/*/*.in)
fi
for input in "${cases[@]}"; do
    puzzle=$(basename "$(dirname "$input")")
    expect "$input" "$(cat "${input%.in}.out")" "$(curl -sS "$url/$puzzle" --data-binary "@$input" | jq .score)"
done
if [ ${#cases[@]} -gt 0 ]; then echo "public cases: ${#cases[@]} right"; else echo "public cases: skipped"; fi

# The manual's client, as it stands there.
python_in_manual 2 >"$work/client.py"
ruff check --no-cache --quiet --line-length 120 --ignore E401,I001 "$work/client.py"
mypy --strict --cache-dir "$work/mypy" "$work/client.py"
sed 's/seen -= rainbows/pass/' tests/programs/shark.py >"$work/main.py"
expect "the manual's client" "WA rainbow-stays-visited" "$(
    python3 "$work/client.py" "$url/21609/test" python3 "$work/main.py" |
        jq -r '[.verdict, .diagnosis[].mistake] | join(" ")'
)"

project=$PWD
cd "$work"
schemathesis --config-file "$project/.ci/schemathesis.toml" --no-color run "$project/openapi.yaml" --url "$url" \
    --phases examples,coverage,fuzzing --max-examples 20 --seed 1 --generation-database none --suppress-health-check all |
    cut -c 1-300
