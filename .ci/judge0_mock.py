"""A stand-in for Judge0 1.13, against which .ci/steps/clients.sh tests deploy/judge0.py.

It serves the three routes that deploy/judge0.py calls, with Judge0's default limits, and prints its URL when it
starts. It really runs the programs that it is sent, and has no sandbox, so it listens on loopback only.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import uuid
from base64 import b64decode, encodebytes
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from math import ceil
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]

BATCH_SIZE, QUEUE_SIZE = 20, 100
# The default and the maximum, in seconds or KiB.
LIMITS = {
    "cpu_time_limit": (5, 15),
    "wall_time_limit": (10, 20),
    "memory_limit": (128_000, 512_000),
    "stack_limit": (64_000, 128_000),
    "max_file_size": (1024, 4096),
}
# The source file, how to build it and how to run it. As on Judge0, with no -O2 and no -Xss.
LANGUAGES = {
    54: ("main.cpp", "g++ main.cpp", "./a.out"),
    62: ("Main.java", "javac Main.java", "java Main"),
    71: ("script.py", "true", f"'{sys.executable}' -S script.py"),
}
QUEUED, ACCEPTED, TIME_LIMIT, COMPILATION_ERROR, NONZERO_EXIT, INTERNAL_ERROR = 1, 3, 5, 6, 11, 13
DEFAULT_FIELDS = "stdout,stderr,compile_output,memory,status"
# What a busy Judge0 can say of a right program, by the submission's place in every 50.
MISHAPS: dict[int, Json] = {
    7: {"status": {"id": INTERNAL_ERROR}},
    19: {"status": {"id": COMPILATION_ERROR}, "compile_output": b"Compilation time limit exceeded."},
    31: {"status": {"id": TIME_LIMIT}, "time": "0.2"},
}


def run(submission: Json, root: Path) -> Json:
    name, build, command = LANGUAGES[submission["language_id"]]
    # Judge0 builds for every submission. Once for each source and worker gives the same results sooner.
    box = root / f"{os.getpid()}-{name}-{sha256(submission['source_code']).hexdigest()}"
    if not (box / "built").exists():
        box.mkdir(exist_ok=True)
        (box / name).write_bytes(submission["source_code"])
        built = subprocess.run(build, shell=True, cwd=box, capture_output=True, check=False)
        if built.returncode:
            return {"status": {"id": COMPILATION_ERROR}, "compile_output": built.stderr}
        (box / "built").touch()
    (box / "stdin").write_bytes(submission["stdin"])
    cpu, wall, memory, stack, file_size = (ceil(submission.get(key, LIMITS[key][0])) for key in LIMITS)
    # The shell outlives the program, as Judge0's does, so a signal is seen only as an exit code above 128.
    script = f"ulimit -S -c 0 -t {cpu} -s {stack} -f {file_size}\n"
    script += f"timeout {wall} {command} <stdin >stdout 2>stderr\nexit $?"
    shell = subprocess.Popen(["bash", "-c", script], cwd=box, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(shell.pid, 0)
    shell.returncode = code = os.waitstatus_to_exitcode(status)
    # Without Judge0's control group, a program that took too much is only counted as killed afterwards.
    if usage.ru_maxrss > memory:
        code = 128 + signal.SIGKILL
    timed_out = code in (124, 128 + signal.SIGXCPU)
    return {
        "status": {"id": TIME_LIMIT if timed_out else NONZERO_EXIT if code else ACCEPTED},
        "exit_code": code,
        # A program that raises SIGXCPU itself stands for one that used up its CPU time.
        "time": str(cpu if code == 128 + signal.SIGXCPU else round(usage.ru_utime + usage.ru_stime, 3)),
        "memory": min(usage.ru_maxrss, memory),
        **{stream: (box / stream).read_bytes() or None for stream in ("stdout", "stderr")},
    }


def faults(submission: Json) -> Json:
    found = {key: [f"is over {most}"] for key, (_, most) in LIMITS.items() if submission.get(key, 0) > most}
    if submission.get("language_id") not in LANGUAGES:
        found["language_id"] = ["is unknown"]
    if not submission.get("source_code"):
        found["source_code"] = ["is empty"]
    return found


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        status, reply = self.route()
        body = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def route(self) -> tuple[int, object]:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        encoded = query.get("base64_encoded") == "true"
        if options.max_body and len(body) > options.max_body:
            return 413, None
        if self.headers.get("X-Auth-Token") != options.token:
            return 401, None
        match self.command, url.path:
            case "GET", "/config_info":
                config = {f"max_{key}": most for key, (_, most) in LIMITS.items()}
                return 200, config | {"max_submission_batch_size": BATCH_SIZE, "max_queue_size": QUEUE_SIZE}
            case "POST", "/submissions/batch":
                is_json = self.headers.get_content_type() == "application/json"
                return create(json.loads(body)["submissions"] if is_json else [], encoded)
            case "GET", "/submissions/batch":
                return show(query["tokens"].split(","), query.get("fields", DEFAULT_FIELDS).split(","), encoded)
        return 404, None


def create(batch: list[Json], encoded: bool) -> tuple[int, object]:
    if not 1 <= len(batch) <= BATCH_SIZE:
        return 400, {"error": f"a batch holds 1 to {BATCH_SIZE} submissions"}
    waiting = sum(not job.ready() for job in jobs.values())
    if waiting + len(batch) > QUEUE_SIZE or (options.flaky and next(batches) == 1):
        return 503, {"error": "no room in the queue"}
    replies = []
    for submission in batch:
        if found := faults(submission):
            replies.append(found)
            continue
        for key in "source_code", "stdin":
            text = submission.get(key, "")
            submission[key] = b64decode(text) if encoded else text.encode()
        token = str(uuid.uuid4())
        mishap = MISHAPS.get(len(jobs) % 50) if options.flaky else None
        jobs[token] = pool.apply_async(dict, (mishap,)) if mishap else pool.apply_async(run, (submission, Path(folder)))
        replies.append({"token": token})
    return 201 if any("token" in reply for reply in replies) else 422, replies


def show(tokens: list[str], fields: list[str], encoded: bool) -> tuple[int, object]:
    def result(job: "AsyncResult[Json]") -> Json:
        return job.get() if job.ready() else {"status": {"id": QUEUED}}

    def shown(value: object) -> object:
        # Judge0's base64 is broken into lines too.
        return (encodebytes(value) if encoded else value).decode() if isinstance(value, bytes) else value

    if len(tokens) > BATCH_SIZE:
        return 400, {"error": f"a batch holds 1 to {BATCH_SIZE} submissions"}
    results = [result(jobs[token]) if token in jobs else None for token in tokens]
    try:
        return 200, {"submissions": [each and {key: shown(each.get(key)) for key in fields} for each in results]}
    except UnicodeDecodeError:
        return 400, {"error": "an output is not UTF-8, so ask for base64"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--token", help="the X-Auth-Token to ask for")
    parser.add_argument("--max-body", type=int, help="refuse more bytes than this, as a proxy would")
    parser.add_argument("--flaky", action="store_true", help="have a full queue once, and now and then a mishap")
    options = parser.parse_args()
    jobs: dict[str, "AsyncResult[Json]"] = {}
    batches = count()
    # A program's peak memory starts from that of its parent, so the parents are small processes of their own.
    with TemporaryDirectory() as folder, Pool(2) as pool, HTTPServer(("127.0.0.1", 0), Handler) as server:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
