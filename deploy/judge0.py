#!/usr/bin/env python3
"""Tests a learner's program with gridjudge, and uses a Judge0 server to run it.

gridjudge chooses the inputs, Judge0 runs the program on them, and this script prints the report.
TEST_URL is a puzzle's test route, such as http://localhost:8080/21609/test.

usage: judge0.py TEST_URL JUDGE0_URL LANGUAGE_ID SOURCE
Optional variables: GRIDJUDGE_TOKEN, JUDGE0_TOKEN, GRIDJUDGE_SEED for a suite of your own, and JUDGE0_HEADERS
for a JSON object of more headers, such as {"X-RapidAPI-Key": "…", "X-RapidAPI-Host": "judge0-ce.p.rapidapi.com"}.
"""

import json
import os
import sys
import time
from base64 import b64decode, b64encode
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

CPU_SECONDS = 8  # Enough for CPython on any of the puzzles.
SHALLOW_CELLS = 2000  # A fill of this many cells fits even the JVM's own stack, for which Judge0 passes no -Xss.
PATIENCE_SECONDS = 600
PROCESSING, FINISHED, TIMED_OUT, NOT_COMPILED, INTERNAL_ERROR = 2, 3, 5, 6, 13  # Status ids; 7 to 12 are crashes.
SIGKILL, SIGSEGV = 9, 11
FIELDS = "status,stdout,stderr,compile_output,exit_code,exit_signal,memory,time"
COMPILE_TIMEOUT = b"Compilation time limit exceeded."  # All that Judge0 says of it, under the status NOT_COMPILED.


def call(url: str, headers: dict[str, str], body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json", **headers})
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            with urlopen(request, timeout=60) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code not in (429, 503) or time.monotonic() > deadline:
                raise
            time.sleep(1)


def gridjudge(body: object) -> Any:
    token = os.environ.get("GRIDJUDGE_TOKEN")
    return call(test_url, {"Authorization": f"Bearer {token}"} if token else {}, body)


def judge0(path: str, body: object = None) -> Any:
    headers = json.loads(os.environ.get("JUDGE0_HEADERS") or "{}")
    if token := os.environ.get("JUDGE0_TOKEN"):
        headers["X-Auth-Token"] = token
    return call(judge0_url.rstrip("/") + path, headers, body)


def execute(inputs: list[str], settings: dict[str, Any]) -> list[Any]:
    """Judge0's result for each input, or None where it has none."""
    batch = [{**settings, "stdin": b64encode(text.encode()).decode()} for text in inputs]
    try:
        created = judge0("/submissions/batch?base64_encoded=true", {"submissions": batch})
    except HTTPError as error:
        if error.code != 413:  # Judge0 has no limit on a body, but a proxy before it may.
            raise
        half = len(inputs) // 2
        return execute(inputs[:half], settings) + execute(inputs[half:], settings) if half else [None]
    query = f"base64_encoded=true&fields={FIELDS}&tokens={','.join(each['token'] for each in created)}"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.25)
        results: list[Any] = judge0(f"/submissions/batch?{query}")["submissions"]
        if all(result is None or result["status"]["id"] > PROCESSING for result in results):
            return results
    raise TimeoutError("Judge0 did not finish a batch; are its workers running?")


def outcome(text: str, result: Any, settings: dict[str, Any]) -> dict[str, str]:
    """The output or the verdict. Whatever may be due to one of Judge0's own caps is a SKIP."""
    # A real compile error has ended the test before this, so NOT_COMPILED here is a compiler that ran out of time.
    if result is None or result["status"]["id"] == NOT_COMPILED or result["status"]["id"] >= INTERNAL_ERROR:
        return {"verdict": "SKIP"}
    if result["status"]["id"] == TIMED_OUT:
        # On a busy worker, the wall clock can run out while the program has had little CPU time.
        return {"verdict": "TLE" if float(result["time"] or 0) >= CPU_SECONDS else "SKIP"}
    stdout, stderr = (b64decode(result[name] or "") for name in ("stdout", "stderr"))
    # Judge0 starts a program from a shell script, which turns a signal into an exit code.
    signal = result["exit_signal"] or (result["exit_code"] or 0) - 128
    # A segmentation fault with little memory in use is a wrong index, and no full stack.
    overflowed = signal == SIGSEGV and (result["memory"] or 0) > settings["stack_limit"] / 2
    overflowed |= b"StackOverflowError" in stderr or b"Maximum call stack size" in stderr
    out_of_memory = signal == SIGKILL or b"OutOfMemoryError" in stderr or b"heap out of memory" in stderr
    cut_short = max(len(stdout), len(stderr)) >= settings["max_file_size"] * 1024
    if out_of_memory or cut_short or (overflowed and len(text.split()) > SHALLOW_CELLS):
        return {"verdict": "SKIP"}
    if result["status"]["id"] != FINISHED:
        return {"verdict": "RTE"}
    return {"output": stdout[-4096:].decode(errors="replace")}


def test(language: int, source: bytes) -> Any:
    config = judge0("/config_info")
    # The defaults are far below the maxima, and anything above a maximum is refused.
    settings = {name: config[f"max_{name}"] for name in ("wall_time_limit", "memory_limit", "stack_limit")}
    settings |= {
        "cpu_time_limit": min(CPU_SECONDS, config["max_cpu_time_limit"]),
        "max_file_size": config["max_max_file_size"],
        "redirect_stderr_to_stdout": False,
        "language_id": language,
        "source_code": b64encode(source).decode(),
    }
    reply = gridjudge({"seed": int(os.environ.get("GRIDJUDGE_SEED") or 0)})
    while reply["report"] is None:
        cases = reply["next"][: min(config["max_submission_batch_size"], config["max_queue_size"])]
        runs = []
        for case, result in zip(cases, execute([case["input"] for case in cases], settings)):
            if result and result["status"]["id"] == NOT_COMPILED:
                message = b64decode(result["compile_output"] or "")
                if message != COMPILE_TIMEOUT:
                    return {"verdict": "CE", "compile_output": message.decode(errors="replace")}
            runs.append({"id": case["id"], **outcome(case["input"], result, settings)})
        reply = gridjudge({"state": reply["state"], "runs": runs})
    return reply["report"]


if len(sys.argv) != 5 or not sys.argv[3].isdecimal():
    sys.exit(__doc__)
test_url, judge0_url = sys.argv[1:3]
try:
    print(json.dumps(test(int(sys.argv[3]), Path(sys.argv[4]).read_bytes()), ensure_ascii=False))
except HTTPError as refusal:
    sys.exit(f"{refusal.url}: {refusal.code} {refusal.read().decode(errors='replace')}")
except OSError as failure:
    sys.exit(str(failure))
