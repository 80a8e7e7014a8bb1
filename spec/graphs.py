"""Reads graphs.yaml: the patterns that compilers fuse, and the constants that invite them to rewrite."""

import ast
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from .documents import Document, convert
from .errors import Place
from .expressions import Expression, Scope, compile_expression
from .functions import DRAWS

NOTHING = "nothing"
"""In a group of operators, it stands for passing the operand on as it is."""


class GraphRules(Struct, forbid_unknown_fields=True):
    """The file explains each field."""

    left_out: list[str]
    exact_operands: list[str]
    constants: list[float]
    common: list[str]
    fed: list[str]
    groups: dict[str, list[str]]
    patterns: dict[str, str]
    turns: dict[str, int]


class Application(NamedTuple):
    """A node of a pattern."""

    ops: Sequence[str]
    """Any of these."""
    arguments: Sequence["Term"]
    attrs: dict[str, Expression]


Term: TypeAlias = Application | Expression | str
"""A node, a drawn value, or a name. A name that has no value yet is drawn by the operator's spec."""


class Statement(NamedTuple):
    names: Sequence[str]
    term: Term


@cache
def _document() -> Document:
    return Document(Path(__file__).with_suffix(".yaml"), "graphs.yaml")


@cache
def graph_rules() -> GraphRules:
    return convert(_document().data, GraphRules, _document().place)


@cache
def pattern(name: str) -> list[Statement]:
    body = ast.parse(graph_rules().patterns[name]).body
    names = {each.id for line in body for each in ast.walk(line) if isinstance(each, ast.Name) and _is_stored(each)}
    scope, place = Scope({"T", *names}, context=DRAWS, guarded=False), partial(_document().place, ("patterns", name))
    statements = []
    for line in body:
        assert isinstance(line, ast.Assign | ast.Expr)
        stored = [each.id for each in ast.walk(line) if isinstance(each, ast.Name) and _is_stored(each)]
        statements.append(Statement(stored, _term(line.value, scope, place)))
    return statements


def _is_stored(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _term(node: ast.expr, scope: Scope, place: Callable[[], Place]) -> Term:
    def drawn(part: ast.expr) -> Expression:
        return compile_expression(ast.unparse(part), scope, place)

    if isinstance(node, ast.Name):
        return node.id
    if not (isinstance(node, ast.Call) and (ops := _operators(node.func))):
        return drawn(node)
    attrs = {str(keyword.arg): drawn(keyword.value) for keyword in node.keywords}
    return Application(ops, [_term(argument, scope, place) for argument in node.args], attrs)


def _operators(function: ast.expr) -> list[str]:
    """Those of `Relu`, of a group's name, or of `one_of(Add, Mul)`; none for a function of the language."""
    match function:
        case ast.Name(name):
            return [name] if name[0].isupper() or name == NOTHING else graph_rules().groups.get(name, [])
        case ast.Call(ast.Name("one_of"), options):
            return [op for option in options for op in _operators(option)]
    return []
