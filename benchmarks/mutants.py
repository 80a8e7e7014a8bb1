"""The mechanical changes that can be made to a source file, one at a time."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

_REPLACEMENTS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.LShift: ast.RShift,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_CHECK = re.compile(r"require|rules\.\w+|_?check_\w+")
_COPIES = ("clone", "contiguous", "copy", "detach")


class Key(NamedTuple):
    """Names a mutant in a way that outlives edits elsewhere in its file."""

    file: str
    function: str
    mutation: str


@dataclass(frozen=True)
class Mutant:
    key: Key
    line: int
    lines: range
    """One of these runs whenever the change matters; empty for a change outside every function."""
    source: str
    steps: tuple[tuple[str, int | None], ...]
    """From the module to the node that is replaced: a field, and an index if that is a list."""
    replacement: ast.AST

    def tree(self) -> ast.Module:
        return ast.fix_missing_locations(_replaced(ast.parse(self.source), self.steps, self.replacement))


def mutants_of(path: Path, file: str) -> Iterator[Mutant]:
    source = path.read_text()
    seen: Counter[tuple[str, str]] = Counter()
    for nodes, steps in _walk([ast.parse(source)], ()):
        function = ".".join(node.name for node in nodes if isinstance(node, ast.FunctionDef)) or "<module>"
        for replacement in _variants(nodes[-1]):
            text = _describe(nodes, steps, replacement)
            seen[function, text] += 1
            key = Key(file, function, text + f" (#{seen[function, text]})" * (seen[function, text] > 1))
            yield Mutant(key, nodes[-1].lineno, _lines(nodes), source, steps, replacement)


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, ops, comparators):
            for index, op in enumerate(ops):
                yield ast.Compare(left, [*ops[:index], _REPLACEMENTS[type(op)](), *ops[index + 1 :]], comparators)
            if isinstance(ops[0], ast.Eq) and type(getattr(comparators[0], "value", None)) is int:
                yield ast.Compare(left, [ast.GtE(), *ops[1:]], comparators)
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _REPLACEMENTS:
            yield _replaced(node, (("op", None),), _REPLACEMENTS[type(op)]())
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(float(value)):
            yield ast.Constant(value * 2 or 1.0)
        case ast.Expr(ast.Call(callee)) if _CHECK.fullmatch(ast.unparse(callee)):
            yield ast.Pass()
        case ast.Raise():
            yield ast.Pass()
        case ast.Call(ast.Attribute(owner, method)) if method in _COPIES:
            yield owner
        case ast.With([ast.withitem(manager)], body) if "lock" in ast.unparse(manager):
            yield ast.If(ast.Constant(True), body, [])


def _walk(nodes: list[Any], steps: tuple[Any, ...]) -> Iterator[tuple[list[Any], tuple[Any, ...]]]:
    """Every node, with its ancestors and the steps to it. Types and the text of errors are left out."""
    yield nodes, steps
    node = nodes[-1]
    is_alias = isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias"
    if is_alias or isinstance(node, ast.Raise):
        return
    for name, value in ast.iter_fields(node):
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST) and name not in ("annotation", "returns"):
                yield from _walk([*nodes, child], (*steps, (name, index)))


def _replaced(root: Any, steps: tuple[tuple[str, int | None], ...], replacement: ast.AST) -> Any:
    """A copy of `root` with one node replaced."""
    if not steps:
        return replacement
    (name, index), changed = steps[0], copy.copy(root)
    child = getattr(root, name)
    if index is None:
        setattr(changed, name, _replaced(child, steps[1:], replacement))
    else:
        setattr(changed, name, [*child[:index], _replaced(child[index], steps[1:], replacement), *child[index + 1 :]])
    return changed


def _describe(nodes: list[Any], steps: tuple[Any, ...], replacement: ast.AST) -> str:
    """`before -> after`. A constant or a sign is shown in its surroundings."""
    node = nodes[-1]
    if isinstance(node, ast.With):
        return f"drop with {ast.unparse(node.items[0])}"
    if isinstance(replacement, ast.Pass):
        dropped = node.exc.func if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call) else node
        return f"drop {'raise ' * (dropped is not node)}{ast.unparse(dropped)}"
    depth = 0
    while isinstance(nodes[-1 - depth], ast.Constant | ast.UnaryOp | ast.Slice):
        if isinstance(nodes[-2 - depth], ast.If | ast.While | ast.Dict):
            break
        depth += 1
    shown = nodes[-1 - depth]
    if isinstance(shown, ast.arguments):
        field, index = steps[-depth]
        name = (shown.kwonlyargs[index] if field == "kw_defaults" else shown.args[index - len(shown.defaults)]).arg
        default = nodes[-depth]
        changed = _replaced(default, steps[len(steps) - depth + 1 :], replacement)
        return f"{name}={ast.unparse(default)} -> {name}={ast.unparse(changed)}"
    changed = _replaced(shown, steps[len(steps) - depth :], replacement)
    return f"{ast.unparse(shown)} -> {ast.unparse(changed)}"


def _lines(nodes: list[Any]) -> range:
    """Those of the enclosing statement, which for a default is the whole function."""
    if not any(isinstance(node, ast.FunctionDef) for node in nodes):
        return range(0)
    statement = next(node for node in reversed(nodes) if isinstance(node, ast.stmt))
    return range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
