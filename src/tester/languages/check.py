"""Checks the syntax of main.py, and prints `yes` if it can run without the module `site`.

Python imports `site` at every start, which can take longer than a small case does. That module makes
installed packages importable, and defines a few names such as `exit`. gridjudge runs this script with
`-I -S`, so that only the standard library can be found.
"""

import ast
import importlib.util
import sys

# The names that `site` defines, and the ways to reach any name or module without spelling it out.
NAMES_THAT_NEED_SITE = {
    *("exit", "quit", "help", "copyright", "credits", "license"),
    *("eval", "exec", "__import__", "__builtins__", "builtins", "importlib", "site"),
}


def is_standard(module: str) -> bool:
    package = module.split(".")[0]
    return package in sys.builtin_module_names or importlib.util.find_spec(package) is not None


def needs_site(node: ast.AST) -> bool:
    if isinstance(node, ast.Import):
        modules = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.module:
        modules = [node.module]
    else:
        return isinstance(node, ast.Name) and node.id in NAMES_THAT_NEED_SITE
    return any(module in NAMES_THAT_NEED_SITE or not is_standard(module) for module in modules)


# A syntax error is then printed without this script's own lines.
sys.tracebacklimit = 0
with open("main.py", "rb") as file:
    source = file.read()
compile(source, "main.py", "exec")
try:
    print("no" if any(map(needs_site, ast.walk(ast.parse(source)))) else "yes")
except (ImportError, RecursionError, ValueError):
    print("no")
