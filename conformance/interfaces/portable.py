"""Copies the definitions that a script needs out of the judge's own source."""

import ast
import copy
import inspect
import sys
from functools import cache

from ..case import case, layouts, text
from ..drive import driver, float_mode, graphs, memory
from ..judge import bench, calling, comparing, histories, patterns, verdict

_MODULES = (
    *(layouts, case, text, float_mode, memory, graphs, driver),
    *(verdict, patterns, comparing, calling, histories, bench),
)
"""What a script can reach in these uses only NumPy and the standard library."""
_NAMED_BY_SCRIPTS = "import faulthandler, gc, importlib, ml_dtypes, random, runpy, sys, time, types"


def portable_source(script: str) -> tuple[str, str]:
    """The imports and the definitions that a script needs. A class keeps only the methods that are called."""
    imports, definitions = _parsed()
    needed, before = _names(ast.parse(script)), set[str]()
    while needed != before:
        nodes = dict.fromkeys(node for name, node in definitions.items() if name in needed)
        before, kept = needed, [_pruned(node, needed) for node in nodes]
        needed = needed.union(*map(_names, kept))
    lines = sorted({line for name, line in imports.items() if name in needed})
    return "\n".join(lines), "\n\n\n".join(map(ast.unparse, kept))


@cache
def _parsed() -> tuple[dict[str, str], dict[str, ast.stmt]]:
    imports, definitions = dict[str, str](), dict[str, ast.stmt]()
    for node in ast.parse("\n".join([_NAMED_BY_SCRIPTS, *map(inspect.getsource, _MODULES)])).body:
        match node:
            case ast.Import(aliases):
                imports |= {a.asname or a.name.partition(".")[0]: ast.unparse(ast.Import([a])) for a in aliases}
            case ast.ImportFrom(str(module), aliases, 0) if module.partition(".")[0] in sys.stdlib_module_names:
                imports |= {alias.name: f"from {module} import {alias.name}" for alias in aliases}
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                definitions[name] = node
            case ast.Assign([ast.Tuple(targets)]):
                definitions |= {target.id: node for target in targets if isinstance(target, ast.Name)}
    return imports, definitions


def _pruned(node: ast.stmt, needed: set[str]) -> ast.stmt:
    if not isinstance(node, ast.ClassDef):
        return node
    node = copy.copy(node)
    unused = [each for each in node.body if isinstance(each, ast.FunctionDef) and f".{each.name}" not in needed]
    node.body = [
        each for each in node.body if each not in unused or getattr(each, "name", "") in ("__init__", "__str__")
    ]
    return node


def _names(node: ast.AST) -> set[str]:
    """The names that it reads when it runs, and with a dot before each, the attributes. Annotations never run."""
    found = {node.id} if isinstance(node, ast.Name) else {f".{node.attr}"} if isinstance(node, ast.Attribute) else set()
    for name, child in ast.iter_fields(node):
        for part in () if name in ("annotation", "returns") else child if isinstance(child, list) else [child]:
            found |= _names(part) if isinstance(part, ast.AST) else set()
    return found
