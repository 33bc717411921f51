"""Runs one program many times in one interpreter, each time as if it were the first."""

import ast
import atexit
import builtins
import contextlib
import gc
import io
import json
import os
import sys
import types
from typing import Any

FILE, INPUT, WRITTEN = "main.py", "/tmp/input", "/tmp/written"
STANDARD_FILES = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
real_open = open
saved_descriptors = {number: os.dup(number) for number in (1, 2)}
program = compile("", FILE, "exec")
modules: dict[str, types.ModuleType] = {}
contents: list[tuple[dict[str, Any], dict[str, Any]]] = []


def fixed_work() -> None:
    cells = [0] * 1000
    for step in range(200_000):
        cells[step % 1000] += step


def prepare(source: str) -> str:
    """Compiles it and imports what it will, once. Returns JSON: null, or why it does not compile."""
    global program
    try:
        program = compile(source, FILE, "exec")
    except (SyntaxError, ValueError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        return json.dumps({"cause": cause, "line": getattr(error, "lineno", None)})
    for node in ast.walk(ast.parse(source)):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in [node.module] if isinstance(node, ast.ImportFrom) and node.module else names:
            with contextlib.suppress(ImportError):
                __import__(name)
    if threading := sys.modules.get("threading"):
        # Programs start a thread only for its large stack, and a browser has none to give.
        threading.Thread.start = lambda self: self.run()
        threading.Thread.join = lambda self, timeout=None: None
        vars(threading)["stack_size"] = lambda size=0: 0
    atexit._clear()
    vars(os)["_exit"] = sys.exit
    modules.update(sys.modules)
    contents.extend((vars(each), dict(vars(each))) for each in modules.values() if isinstance(each, types.ModuleType))
    return "null"


def run(feeds_files: bool) -> str:
    """Runs it on the input file. Returns JSON: how it ended, and the files that it used."""
    result: dict[str, Any] = {"ending": "exited"}

    def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        name = file if isinstance(file, int) else os.fsdecode(file)
        if name in STANDARD_FILES:
            file = os.dup(STANDARD_FILES[str(name)])
        elif isinstance(name, str):
            is_read = "r" in mode
            result["read" if is_read else "written"] = name
            if is_read and not feeds_files:
                raise FileNotFoundError(2, "No such file or directory", name)
            file = INPUT if is_read else WRITTEN
        return real_open(file, mode, *args, **options)

    streams = connect_streams()
    vars(builtins)["open"] = vars(io)["open"] = open_file
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = FILE
    try:
        exec(program, vars(main))  # noqa: S102
    except SystemExit as end:
        if end.code:
            result.update(ending="crashed", cause=f"SystemExit: {end.code}")
    except BaseException as error:  # noqa: BLE001
        result.update(failure(error))
    atexit._run_exitfuncs()
    for stream in (sys.stdout, *streams):
        with contextlib.suppress(Exception):
            stream.flush()
    vars(main).clear()
    restore_modules()
    with real_open(WRITTEN, errors="replace") as written:
        return json.dumps({**result, "file": written.read(2 << 20)})


def connect_streams() -> list[Any]:
    for number, saved in saved_descriptors.items():
        os.dup2(saved, number)
    if descriptor := os.open(INPUT, os.O_RDONLY):
        os.dup2(descriptor, 0)
        os.close(descriptor)
    real_open(WRITTEN, "w").close()
    streams = [real_open(number, mode, 1 << 16, "utf-8", closefd=False) for number, mode in enumerate("rww")]
    for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    return streams


def failure(error: BaseException) -> dict[str, Any]:
    line, frames = None, error.__traceback__
    error.__traceback__ = None
    while frames:
        line = frames.tb_lineno if frames.tb_frame.f_code.co_filename == FILE else line
        frames = frames.tb_next
    if isinstance(error, ModuleNotFoundError):
        return {"ending": "unsupported", "cause": error.name, "line": line}
    is_native_overflow = isinstance(error, RecursionError) and "Stack overflow" in str(error)
    ending = "memory" if isinstance(error, MemoryError) else "stack" if is_native_overflow else "crashed"
    return {"ending": ending, "cause": f"{type(error).__name__}: {error}".removesuffix(": "), "line": line}


def restore_modules() -> None:
    for current, names in contents:
        for added in current.keys() - names.keys():
            del current[added]
        current.update(names)
    sys.modules.clear()
    sys.modules.update(modules)
    sys.setrecursionlimit(1000)
    sys.settrace(None)
    gc.enable()
