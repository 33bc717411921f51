#!/usr/bin/env python3
"""Tests a learner's program with gridjudge, and uses a Judge0 server to run it.

gridjudge chooses the inputs and decides the verdict. Judge0 runs the program, and this script tells gridjudge
what Judge0 saw, and prints the report.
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

# This many nested calls fit even the JVM's own stack, for which Judge0 passes no -Xss.
SAFE_DEPTH = 2000
PATIENCE_SECONDS = 600
OUTPUT_SENT_BYTES = 4096
# The ids of Judge0's statuses. 7 to 12 are crashes.
PROCESSING = 2
FINISHED = 3
TIMED_OUT = 5
NOT_COMPILED = 6
INTERNAL_ERROR = 13
SIGKILL = 9
SIGSEGV = 11
# A shell reports a program that a signal ended with this exit code plus the signal's number.
SHELL_SIGNAL_BASE = 128
FIELDS = "status,stdout,stderr,compile_output,exit_code,exit_signal,memory,time"
# All that Judge0 says of a compiler that ran out of time, under the status NOT_COMPILED.
COMPILE_TIMEOUT = b"Compilation time limit exceeded."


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


def execute(batch: list[dict[str, Any]]) -> list[Any]:
    """Returns Judge0's result for each submission, or None where it has none."""
    try:
        created = judge0("/submissions/batch?base64_encoded=true", {"submissions": batch})
    except HTTPError as error:
        if error.code != 413:  # Judge0 has no limit on a body, but a proxy before it may.
            raise
        half = len(batch) // 2
        return execute(batch[:half]) + execute(batch[half:]) if half else [None]
    query = f"base64_encoded=true&fields={FIELDS}&tokens={','.join(each['token'] for each in created)}"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.25)
        results: list[Any] = judge0(f"/submissions/batch?{query}")["submissions"]
        if all(result is None or result["status"]["id"] > PROCESSING for result in results):
            return results
    raise TimeoutError("Judge0 did not finish a batch; are its workers running?")


def observation(result: Any, settings: dict[str, Any]) -> dict[str, Any]:
    """Describes one of Judge0's results as a run for gridjudge, without its id."""
    if result is None or result["status"]["id"] >= INTERNAL_ERROR:
        return {"verdict": "SKIP"}
    if result["status"]["id"] == NOT_COMPILED:
        messages = b64decode(result["compile_output"] or "")
        if messages == COMPILE_TIMEOUT:
            return {"verdict": "SKIP"}
        return {"verdict": "CE", "stderr": messages.decode(errors="replace")}

    stdout, stderr = (b64decode(result[name] or "") for name in ("stdout", "stderr"))
    return {
        "output": stdout[-OUTPUT_SENT_BYTES:].decode(errors="replace"),
        # A stack trace has its cause at the top in Java, and at the bottom in Python.
        "stderr": (stderr[:OUTPUT_SENT_BYTES] + stderr[OUTPUT_SENT_BYTES:][-OUTPUT_SENT_BYTES:]).decode(errors="replace"),
        "seconds": float(result["time"] or 0),
        "memory_mib": (result["memory"] or 0) / 1024,
        **ending(result, stdout, stderr, settings),
    }


def ending(result: Any, stdout: bytes, stderr: bytes, settings: dict[str, Any]) -> dict[str, Any]:
    """Says how a program that was run has ended."""
    exit_code = result["exit_code"] or 0
    # Judge0 starts a program from a shell script, which turns a signal into an exit code.
    signal = result["exit_signal"] or max(exit_code - SHELL_SIGNAL_BASE, 0)
    # A segmentation fault with little memory in use is a wrong index, and not a full stack.
    has_filled_stack = signal == SIGSEGV and (result["memory"] or 0) > settings["stack_limit"] / 2
    max_bytes = settings["max_file_size"] * 1024

    if result["status"]["id"] == TIMED_OUT:
        # Judge0 has one status for its CPU limit and its wall clock. `seconds` tells gridjudge which it was.
        return {"ending": "wall-timeout"}
    if len(stdout) >= max_bytes:
        return {"ending": "flooded"}
    if len(stderr) >= max_bytes:
        # Judge0 stops a program for that, but a judge would not.
        return {"verdict": "SKIP"}
    if has_filled_stack or b"StackOverflowError" in stderr or b"Maximum call stack size" in stderr:
        return {"ending": "stack-overflow"}
    if signal == SIGKILL or b"OutOfMemoryError" in stderr or b"heap out of memory" in stderr:
        return {"verdict": "MLE"}
    if result["status"]["id"] == FINISHED:
        return {}
    return {"verdict": "RTE", "signal": signal, "exit_code": exit_code}


def test(language: int, source: bytes) -> Any:
    config = judge0("/config_info")
    # The defaults are far below the maxima, and anything above a maximum is refused.
    settings = {name: config[f"max_{name}"] for name in ("wall_time_limit", "memory_limit", "stack_limit")}
    settings |= {
        "max_file_size": config["max_max_file_size"],
        "redirect_stderr_to_stdout": False,
        "language_id": language,
        "source_code": b64encode(source).decode(),
    }

    def submission(offer: Any) -> dict[str, Any]:
        seconds = min(offer["time_limit_seconds"], config["max_cpu_time_limit"])
        return {**settings, "cpu_time_limit": seconds, "stdin": b64encode(offer["input"].encode()).decode()}

    runner = {"max_depth": SAFE_DEPTH, "max_memory_mib": settings["memory_limit"] // 1024}
    reply = gridjudge({"seed": int(os.environ.get("GRIDJUDGE_SEED") or 0), "runner": runner})
    while reply["report"] is None:
        offers = reply["next"][: min(config["max_submission_batch_size"], config["max_queue_size"])]
        results = execute([submission(offer) for offer in offers])
        runs = [{"id": offer["id"], **observation(result, settings)} for offer, result in zip(offers, results)]
        reply = gridjudge({"state": reply["state"], "runs": runs})
    report = reply["report"]
    return {**report, "compile_output": report["stderr"]} if report["verdict"] == "CE" else report


if len(sys.argv) != 5 or not sys.argv[3].isdecimal():
    sys.exit(__doc__)
test_url, judge0_url = sys.argv[1:3]
try:
    print(json.dumps(test(int(sys.argv[3]), Path(sys.argv[4]).read_bytes()), ensure_ascii=False))
except HTTPError as refusal:
    sys.exit(f"{refusal.url}: {refusal.code} {refusal.read().decode(errors='replace')}")
except OSError as failure:
    sys.exit(str(failure))
