#!/usr/bin/env bash
# Checks the clients that a site may use. It runs the backend that docs/sites.md prints, and then
# generates a Python and a TypeScript client from openapi.yaml and runs the scripts in .ci/clients.
source .ci/common.sh
install_debian jq
install_python mypy openapi-python-client ruff
find_binary

project=$PWD
rm -rf "$work/clients"
# What is generated and installed lands beside a copy of the sources.
cp -r .ci/clients "$work/clients"
cd "$work/clients"

export GRIDJUDGE_TOKEN=s3cret
"$GRIDJUDGE_BINARY" --listen 127.0.0.1:0 --log-level warn --run-programs >server.log &
server=$!
trap 'kill $server' EXIT
url=$(url_in_log cat server.log)
sed 's/seen -= rainbows/pass/' "$project/tests/programs/shark.py" >wrong.py

(cd "$project" && python_in_manual 1) >backend.py
mypy --strict --cache-dir "$work/mypy" backend.py
result=$(GRIDJUDGE_URL=$url python3 -c '
import backend, json
print(json.dumps(backend.judge("21609", "python", open("wrong.py").read())))')
expect "the backend of sites.md" "WA true true" \
    "$(jq -r '[.verdict, (.hint | length > 0), (.replay.trace.rounds | length > 0)] | join(" ")' <<<"$result")"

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
