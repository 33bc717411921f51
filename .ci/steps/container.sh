#!/usr/bin/env bash
# Builds the three images of the Dockerfile with podman, and runs them as a strict cluster would. It leaves
# the image's binary in $work/gridjudge, for the later steps to test.
source .ci/common.sh
install_debian curl debootstrap jq podman runc
# The builds below take their crates and npm packages from the caches that these two fill.
install_node deploy/runtimes
cargo fetch --locked --quiet

# Without systemd, podman logs an error for each health timer that it cannot set.
podman() { command podman --runtime runc --log-level fatal "$@"; }

# CI reaches no image registry, so Debian with the installed Rust stands in for the official image.
builder=localhost/gridjudge-builder:$(rustc --version | cut -d' ' -f2)
if ! podman image exists "$builder"; then
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
    rm -rf "$work/builder"
    debootstrap --variant=minbase --include=gcc,libc6-dev bookworm "$work/builder" "$mirror" >/dev/null
    cp -r "$(rustc --print sysroot)"/{bin,lib} "$work/builder/usr/local/"
    tar -C "$work/builder" -c . | podman import --quiet --change ENV=CARGO_HOME=/cargo --change ENV=CARGO_NET_OFFLINE=true \
        --change ENV=PATH=/usr/local/bin:/usr/bin:/bin - "$builder"
    rm -rf "$work/builder"
fi

# Podman's default limits can be above what the host allows.
ulimits=(--ulimit nofile=4096:4096 --ulimit nproc=1024:1024)
limits=(--network=host "${ulimits[@]}")
build=(podman build --quiet --format docker --pull-never "${limits[@]}" --build-arg "BUILDER=$builder"
    --volume "${CARGO_HOME:-$HOME/.cargo}/registry:/cargo/registry")
"${build[@]}" --tag gridjudge:ci .

size=$(podman image inspect --format '{{.Size}}' gridjudge:ci)
echo "image: $size bytes"
expect "an image under 20 MB" 1 $((size < 20000000))
expect "the user" 65532:65532 "$(podman image inspect --format '{{.Config.User}}' gridjudge:ci)"

strict=("${limits[@]}" --read-only --cap-drop=all --security-opt no-new-privileges --memory 512m)
expect "solve in the container" 3 "$(echo '2 2 1 0 0 1' | podman run --rm --interactive "${strict[@]}" gridjudge:ci solve 16932)"

port=18480
container=$(podman run --detach "${strict[@]}" --env PORT=$port gridjudge:ci)
trap 'podman rm --force "$container" >/dev/null' EXIT
expect "the port" $port "$(url_in_log podman logs "$container" | sed 's/.*://')"
for call in '21609 [[1,2],[0,2]] 9' 'harmony [[1,1,1],[1,1,2],[1,1,1]] 216' '16932 [[1,0],[0,1]] 3'; do
    read -r puzzle grid score <<<"$call"
    expect "POST /$puzzle" "$score" "$(curl -sS "127.0.0.1:$port/$puzzle" -d "$grid" | jq .score)"
done
podman healthcheck run "$container"
podman cp "$container:/gridjudge" "$work/gridjudge"
podman stop --time 10 "$container" >/dev/null
expect "the exit status after SIGTERM" 0 "$(podman inspect --format '{{.State.ExitCode}}' "$container")"

# Likewise the installed Node.js, with npm's cache, stands in for its official image.
printf 'FROM %s\nENV PATH=/usr/bin:/bin:/node/bin npm_config_offline=true npm_config_registry=%s\n' "$builder" \
    "$(npm config get registry)" | podman build --quiet --pull-never --tag localhost/gridjudge-node -
"${build[@]}" --build-arg NODE=localhost/gridjudge-node --volume "$(npm config get cache):/root/.npm" \
    --volume "$(dirname "$(dirname "$(readlink -f "$(command -v node)")")"):/node:ro" --target full --tag gridjudge:full .
echo "full image: $(podman image inspect --format '{{.Size}}' gridjudge:full) bytes"
podman rm "$container" >/dev/null
container=$(podman run --detach "${strict[@]}" --env PORT=$port gridjudge:full)
url_in_log podman logs "$container" >/dev/null
compiler=$(curl -sS "127.0.0.1:$port/runtimes/index.json" | jq -r 'max_by(.bytes).url')
curl -sS --compressed "127.0.0.1:$port/$compiler" | cmp - deploy/runtimes/node_modules/@yowasp/clang/gen/llvm.core.wasm

# The teacher's command, as her guide prints it, on a class of three. The C program solves another puzzle.
"${build[@]}" --build-arg "DEBIAN=$builder" --target grader --tag gridjudge-grader .
guide=$PWD/docs/teachers.md
rm -rf "$work/class"
mkdir -p "$work/class"
python3 -m zipfile --create "$work/class/submissions.zip" tests/programs/{shark.py,Shark.java,harmony.c}
cd "$work/class"
docker() { podman "$1" "${ulimits[@]}" "${@:2}"; }
eval "$(sed -n '/^mkdir -p feedback/,/marks.csv$/p' "$guide")" || true
expect "the marks" "student,verdict Shark,AC harmony,WA shark,AC" "$(tail -c +4 marks.csv | cut -d, -f1,3 | xargs)"
expect "the feedback files" 3 "$(find feedback -type f | wc -l)"

# The same image serves /submit. The sandbox must work in it, for each of its toolchains.
cd "$OLDPWD"
podman rm --force "$container" >/dev/null
container=$(podman run --detach "${strict[@]}" --memory 5g --tmpfs /tmp:exec --env PORT=$port --env GRIDJUDGE_TOKEN=s3cret \
    gridjudge-grader serve --run-programs)
url_in_log podman logs "$container" >/dev/null
for submission in "cpp shark.cpp" "java Shark.java" "python shark.py" "javascript shark.js"; do
    read -r language file <<<"$submission"
    expect "submitting $file" AC "$(curl -sS --oauth2-bearer s3cret --data-binary "@tests/programs/$file" \
        "127.0.0.1:$port/21609/submit?language=$language" | jq -r .verdict)"
done
