"""Runs a program many times in one interpreter, each time as if it were the first.

runner.js calls `prepare` once for each program, and `run` for each input. Both answer with JSON. After a run,
every module's names are put back as they were before it.
"""

import ast
import atexit
import builtins
import contextlib
import errno
import gc
import io
import json
import os
import re
import sys
import types
from typing import Any

PROGRAM_FILE = "main.py"
INPUT_FILE = "/tmp/input"
# Whatever file the program writes, it writes this one.
WRITTEN_FILE = "/tmp/written"
MAX_WRITTEN_CHARACTERS = 2 << 20
STANDARD_STREAM = re.compile(r"(?:\.?/)?dev/(stdin|stdout|stderr)")
STREAM_NAMES = ("stdin", "stdout", "stderr")

DEFAULT_RECURSION_LIMIT = 1000
# No recursion that ends goes deeper than this, for each byte of the input and in any case. Stopping there
# saves a second on each run of an endless one.
DEPTH_PER_INPUT_BYTE = 10
MIN_ALLOWED_DEPTH = 10_000
# The garbage collector looks for cycles after this many new objects. The default makes large inputs slower.
OBJECTS_PER_COLLECTION = 200_000

# What these modules offer depends on the operating system, and a browser has only a part of it.
SYSTEM_MODULES = {"asyncio", "concurrent", "mmap", "multiprocessing", "os", "signal", "socket", "subprocess", "time"}
# A program gets these errors on a judge too. Any other OSError may be the browser's fault.
ORDINARY_OS_ERRORS = {errno.ENOENT, errno.EBADF, errno.EPIPE, None}

real_open = open
real_set_recursion_limit = sys.setrecursionlimit
saved_descriptors = {number: os.dup(number) for number in (1, 2)}
# The modules that a judge may have: the standard library, and well-known packages such as NumPy.
known_modules = set(sys.stdlib_module_names)

program = compile("", PROGRAM_FILE, "exec")
# The imported modules, and for each its dictionary with a copy of that, as they are before a run.
clean_modules: dict[str, types.ModuleType] = {}
clean_names: list[tuple[dict[str, Any], dict[str, Any]]] = []
# What is known so far of the current run, with the fields of `RunOutput`.
result: dict[str, Any] = {}


def add_known_packages(names: str) -> None:
    known_modules.update(names.split())


def fixed_work() -> None:
    """Does the work by which runner.js measures how slow this browser is."""
    cells = [0] * 1000
    for step in range(200_000):
        cells[step % 1000] += step


def prepare(source: str) -> str:
    """Compiles a program and imports its modules. Returns JSON: null, or why it does not compile."""
    global program
    try:
        program = compile(source, PROGRAM_FILE, "exec")
    except (SyntaxError, ValueError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        return json.dumps({"cause": cause, "lines": [getattr(error, "lineno", None)]})
    for name in imported_names(source):
        with contextlib.suppress(Exception):
            __import__(name)
    if threading := sys.modules.get("threading"):
        # Programs start a thread only for its large stack, and a browser has none to give.
        threading.Thread.start = run_thread
        threading.Thread.join = lambda self, timeout=None: None
        vars(threading)["stack_size"] = lambda size=0: 0
    atexit._clear()
    vars(os)["_exit"] = sys.exit
    clean_modules.update(sys.modules)
    modules = [module for module in clean_modules.values() if isinstance(module, types.ModuleType)]
    clean_names[:] = [(vars(module), dict(vars(module))) for module in modules]
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    return "null"


def imported_names(source: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return names


def run_thread(thread: Any) -> None:
    """Runs a thread at once. As on a judge, an exception in it does not change the exit code."""
    try:
        thread.run()
    except SystemExit:
        pass
    except Exception as error:  # noqa: BLE001
        result.update(describe(error))
        if result["ending"] == "crashed":
            result["ending"] = "exited"


def run(feeds_files: bool) -> str:
    """Runs the program on the input file. Returns JSON: how it ended, and the files that it used."""
    result.clear()
    result["ending"] = "exited"
    streams = connect_streams()
    replace_open(feeds_files)
    cap_recursion(max(MIN_ALLOWED_DEPTH, DEPTH_PER_INPUT_BYTE * os.path.getsize(INPUT_FILE)))
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = PROGRAM_FILE
    try:
        exec(program, vars(main))  # noqa: S102
    except SystemExit as end:
        if end.code:
            result.update(ending="crashed", cause=f"SystemExit: {end.code}")
    except BaseException as error:  # noqa: BLE001
        result.update(describe(error))
    atexit._run_exitfuncs()
    for stream in (sys.stdout, *streams):
        with contextlib.suppress(Exception):
            stream.flush()
    vars(main).clear()
    restore_modules()
    with real_open(WRITTEN_FILE, errors="replace") as written:
        return json.dumps({**result, "file": written.read(MAX_WRITTEN_CHARACTERS)})


def connect_streams() -> list[Any]:
    """Gives the program new standard streams, since the last run may have closed or replaced them."""
    for number, saved in saved_descriptors.items():
        os.dup2(saved, number)
    if descriptor := os.open(INPUT_FILE, os.O_RDONLY):
        os.dup2(descriptor, 0)
        os.close(descriptor)
    real_open(WRITTEN_FILE, "w").close()
    streams = [real_open(number, mode, 1 << 16, "utf-8", closefd=False) for number, mode in enumerate("rww")]
    for name, stream in zip(STREAM_NAMES, streams, strict=True):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    return streams


def replace_open(feeds_files: bool) -> None:
    """Makes `open` note each file. A file that is read holds the input if `feeds_files`, and is missing if not."""

    def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if isinstance(file, int):
            return real_open(file, mode, *args, **options)
        name = os.fsdecode(file)
        if standard := STANDARD_STREAM.fullmatch(name):
            return real_open(os.dup(STREAM_NAMES.index(standard[1])), mode, *args, **options)
        is_read = "r" in mode
        result["read" if is_read else "written"] = name
        if is_read and not feeds_files:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", name)
        return real_open(INPUT_FILE if is_read else WRITTEN_FILE, mode, *args, **options)

    vars(builtins)["open"] = vars(io)["open"] = open_file


def cap_recursion(max_depth: int) -> None:
    """Keeps the program from raising its recursion limit above `max_depth`."""

    def set_limit(limit: int) -> None:
        # The first call raises the usual error for a limit that is no integer.
        real_set_recursion_limit(limit)
        real_set_recursion_limit(min(limit, max_depth))

    vars(sys)["setrecursionlimit"] = set_limit


def describe(error: BaseException) -> dict[str, Any]:
    """Says how a run has ended, if it has ended with this exception."""
    line, innermost_module = take_traceback(error)
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if feature := missing_feature(error, innermost_module):
        return {"ending": "unsupported", "cause": feature, "line": line}
    if isinstance(error, MemoryError):
        return {"ending": "memory", "cause": cause, "line": line}
    if isinstance(error, RecursionError) and "Stack overflow" in cause:
        return {"ending": "stack", "cause": cause, "line": line}
    return {"ending": "crashed", "cause": cause, "line": line}


def take_traceback(error: BaseException) -> tuple[int | None, str]:
    """Returns the program's innermost line in an exception's traceback, and the module that raised it.

    The traceback is taken apart one entry at a time. If Python freed a long one by itself, it would do so
    recursively, and overflow the browser's stack.
    """
    line = None
    module = ""
    entries = []
    entry, error.__traceback__ = error.__traceback__, None
    while entry:
        entries.append(entry)
        module = entry.tb_frame.f_globals.get("__name__", "")
        if entry.tb_frame.f_code.co_filename == PROGRAM_FILE:
            line = entry.tb_lineno
        entry.tb_next, entry = None, entry.tb_next
    while entries:
        entries.pop()
    return line, module


def missing_feature(error: BaseException, innermost_module: str) -> str | None:
    """Names what the program needs and a browser lacks, if that may be the cause of this exception."""
    if isinstance(error, ModuleNotFoundError):
        return error.name if error.name in known_modules else None
    if isinstance(error, AttributeError) and isinstance(error.obj, types.ModuleType):
        return f"{error.obj.__name__}.{error.name}" if error.obj.__name__ in SYSTEM_MODULES else None
    if isinstance(error, ImportError):
        return str(error) if error.name in SYSTEM_MODULES else None
    package = innermost_module.partition(".")[0]
    if package in SYSTEM_MODULES:
        return package
    if isinstance(error, OSError) and error.errno not in ORDINARY_OS_ERRORS:
        return str(error)
    return None


def restore_modules() -> None:
    for current, clean in clean_names:
        for added in current.keys() - clean.keys():
            del current[added]
        current.update(clean)
    sys.modules.clear()
    sys.modules.update(clean_modules)
    sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)
    sys.settrace(None)
    gc.enable()
