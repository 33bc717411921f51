"""Runs main.py on many inputs, each in a fork of this process, because starting Python takes longer than they do.

It reads an input from each line, and answers with a line "EXIT_CODE SECONDS MIB OUTPUT STDERR". All texts are
Base64. If a run does not end soon and by itself, this script ends with no answer for it.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import binascii
import os
import sys

# The modules that solutions often use. They are imported once here, and not in every fork.
USUAL_MODULES = {"collections", "copy", "dataclasses", "functools", "heapq", "itertools", "math", "re", "typing"}
MAX_SECONDS = 0.5
MAX_OUTPUT_BYTES = 1 << 20
# How many bytes are kept from the end of standard output and of standard error.
KEPT_BYTES = (4096, 12000)
# The files that stand in for the three standard streams, in the order of their descriptors.
STREAM_FILES = [os.path.join(os.environ["TMPDIR"], name) for name in ("input", "output", "errors")]


def end_of(path: str, length: int) -> bytes:
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - length))
        return binascii.b2a_base64(file.read(), newline=False)


def fork_for_each_input() -> None:
    """Returns in each fork, with its streams connected. In this process it never returns."""
    with open(0, "rb", closefd=False) as requests:
        inputs = [binascii.a2b_base64(line) for line in requests]
    os.write(1, b"ready\n")
    for text in inputs:
        with open(STREAM_FILES[0], "wb") as file:
            file.write(text)
        if os.fork() == 0:
            for number, path in enumerate(STREAM_FILES):
                opened = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC if number else os.O_RDONLY, 0o600)
                os.dup2(opened, number)
                os.close(opened)
            _signal.setitimer(_signal.ITIMER_REAL, MAX_SECONDS)
            return
        _, status, usage = os.wait4(-1, 0)
        if not os.WIFEXITED(status) or os.path.getsize(STREAM_FILES[1]) > MAX_OUTPUT_BYTES:
            break
        # macOS counts memory in bytes, and Linux in KiB.
        mib = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        numbers = b"%d %f %d" % (os.WEXITSTATUS(status), usage.ru_utime + usage.ru_stime, mib)
        os.write(1, b" ".join([numbers, *map(end_of, STREAM_FILES[1:], KEPT_BYTES)]) + b"\n")
    os._exit(0)


def exit_quickly() -> None:
    """Ends a run that has reached its last line or has crashed. Taking the interpreter apart would double its time."""
    # Python sets this name when it prints an uncaught exception.
    has_crashed = hasattr(sys, "last_value")
    if has_reached_end or has_crashed:
        vars(main).clear()
        if not sys.stdout.closed:
            sys.stdout.flush()
        os._exit(1 if has_crashed else 0)


has_reached_end = False
atexit.register(exit_quickly)
with open("main.py", "rb") as source:
    program = compile(source.read(), "main.py", "exec")
for module in USUAL_MODULES.intersection(program.co_names):
    __import__(module)
sys.argv = ["main.py"]
sys.path[0] = os.getcwd()
main = type(sys)("__main__")
main.__file__ = os.path.abspath("main.py")
fork_for_each_input()
host, sys.modules["__main__"] = sys.modules["__main__"], main
exec(program, vars(main))  # noqa: S102
has_reached_end = True
