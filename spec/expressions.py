"""The expression language: a small subset of Python, checked against an allow-list and compiled once."""

import ast
import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NoReturn, TypeAlias

from .budget import Budget, add
from .errors import Place, SpecError, suggest
from .functions import ATTRIBUTES, BOUNDS, CONSTANTS, DRAWS, FUNCTIONS
from .reading import contents_read

MAX_LENGTH = 2000
MAX_NODES = 5000
"""Of one expression, with its `let` names written out."""

Env: TypeAlias = dict[str, Any]
"""The value of each name, and the hooks below."""
CONTEXT = "$context"
"""The object whose methods are the draws or the bounds."""
OPERATORS = "$operators"
"""A function of an operator's name and arguments that runs it on the reference."""
MEMO = "$memo"
"""If present, a dict that keeps each `let` once evaluated. Only for an env that will not change."""

_LOCALS = {"budget": "budget = Budget()", "memo": f"memo = env.get({MEMO!r}, {{}})"}
_FRAME = """
def framed(blame):
    def evaluate(env):
        {locals}
        try:
            return 0
        except Exception as error:
            raise blame(error) from None
    return evaluate
"""
"""The expression takes the place of the zero."""
_PLAIN = (
    *(ast.BoolOp, ast.UnaryOp, ast.IfExp, ast.List, ast.Tuple, ast.Subscript, ast.Slice, ast.Load),
    *(ast.boolop, ast.unaryop),
)
_BUDGETED = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow", ast.Mod: "mod"}
_ARITHMETIC = {
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
_COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def _guarded(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: function(left, Budget.beside(left, right))


_GLOBALS: dict[str, Any] = {
    "__builtins__": {},
    "Exception": Exception,
    "Budget": Budget,
    **{f"f_{name}": function for name, function in FUNCTIONS.items()},
    **{f"a_{name}": function for name, function in ATTRIBUTES.items()},
    **{f"o_{kind.__name__}": _guarded(function) for kind, function in (*_ARITHMETIC.items(), *_COMPARISONS.items())},
    "scalar": Budget.scalar,
    "add": add,
    "f_range": lambda *bounds: list(range(*bounds)),
    "kept": lambda value: list(value) if hasattr(value, "__next__") else value,
}


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    evaluate: Callable[[Env], Any]
    """Any fault in it is the spec's, and raises SpecError."""
    names: frozenset[str]
    """The names that it reads."""
    operators: frozenset[str]
    reads_dtype: bool
    place: Callable[[], Place]
    contents: Callable[[], frozenset[str]]
    """The names of which it may read more than the shape."""


class NoCaseError(Exception):
    """The choices made so far lead to no case: it would be undefined, too large or ruled out."""


@dataclass(frozen=True, slots=True)
class Scope:
    """What an expression may refer to."""

    names: Collection[str]
    lets: Mapping[str, str] = field(default_factory=dict)
    """Names that stand for other expressions, which are evaluated only where they are used."""
    context: frozenset[str] = frozenset()
    """DRAWS, BOUNDS or nothing."""
    guarded: bool = True
    """Whether its cost is limited. The built-in specs are spared the price of that."""


def text_of(value: Any) -> str:
    """An expression's text, also where YAML has read it as a number or a list."""
    if isinstance(value, list):
        return f"[{', '.join(map(text_of, value))}]"
    return str(value).replace("\N{NO-BREAK SPACE}", " ").strip()


def parse(text: str, place: Callable[[], Place]) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise SpecError(place(), f"an expression is longer than {MAX_LENGTH} characters", "Split it with `let`.")
    try:
        return ast.parse(f"({text}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = f"`{text}` is not an expression: {getattr(error, 'msg', 'it is nested too deeply')}"
        raise SpecError(place(), cause, "Write it as in Python, with == to compare.") from None


def compile_expression(value: Any, scope: Scope, place: Callable[[], Place], label: str = "") -> Expression:
    """Compile `value`. `label` tells its draws from those of other expressions."""
    text = text_of(value)
    rewriter = _Rewriter(scope, place, label)
    try:
        body = rewriter.visit(parse(text, place))
        tree: Any = ast.parse(_FRAME.format(locals="; ".join(_LOCALS[name] for name in rewriter.needs)))
        tree.body[0].body[0].body[-1].body[0].value = body
        code = compile(ast.fix_missing_locations(tree), "<spec>", "exec")
    except (RecursionError, SyntaxError) as error:
        raise SpecError(place(), f"`{text}` cannot be compiled: {error}", "Simplify it.") from None
    defined: dict[str, Any] = {}
    exec(code, _GLOBALS, defined)
    tidy, names, operators = " ".join(text.split()), frozenset(rewriter.names), frozenset(rewriter.operators)
    evaluate, contents = defined["framed"](partial(_blame, tidy, place)), partial(_contents, text, scope.lets, place)
    return Expression(tidy, evaluate, names, operators, rewriter.reads_dtype, place, contents)


def _contents(text: str, lets: Mapping[str, str], place: Callable[[], Place]) -> frozenset[str]:
    return contents_read(parse(text, place), lets, lambda name: _contents(lets[name], lets, place))


def _blame(text: str, place: Callable[[], Place], error: Exception) -> Exception:
    if isinstance(error, SpecError | NoCaseError):
        return error
    cause = f"`{text}` cannot be evaluated: {type(error).__name__}: {error}"
    return SpecError(place(), cause, "Correct it, or rule such calls out with an earlier clause.")


def _name(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _from_env(key: str) -> ast.expr:
    return ast.Subscript(_name("env"), ast.Constant(key), ast.Load())


class _Rewriter(ast.NodeTransformer):
    """Refuses all that is not allowed, and rewrites names so that the code reaches only `env` and _GLOBALS."""

    def __init__(self, scope: Scope, place: Callable[[], Place], label: str) -> None:
        self.scope, self.place, self.label = scope, place, label
        self.names: set[str] = set()
        self.operators: set[str] = set()
        self.needs: dict[str, None] = {}
        self.reads_dtype = False
        self.locals: set[str] = set()
        self.expanding: list[str] = []
        self.nodes = self.draws = 0

    def refuse(self, cause: str, suggestion: str) -> NoReturn:
        raise SpecError(self.place(), cause, suggestion)

    def visit(self, node: ast.AST) -> Any:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            self.refuse(f"an expression has more than {MAX_NODES} parts, `let` names included", "Simplify it.")
        return super().visit(node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _PLAIN):
            hint = "Use arithmetic, comparisons, lists, comprehensions and the listed functions."
            self.refuse(f"`{ast.unparse(node)}` is not allowed in an expression", hint)
        return super().generic_visit(node)

    def budget(self, method: str, *arguments: ast.expr) -> ast.expr:
        if not self.scope.guarded:
            return ast.Call(_name("f_range"), list(arguments), []) if method == "range" else arguments[0]
        self.needs["budget"] = None
        return ast.Call(ast.Attribute(_name("budget"), method, ast.Load()), list(arguments), [])

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return self.generic_visit(node) if isinstance(node.value, bytes | complex) else node

    def visit_Name(self, node: ast.Name) -> Any:
        name = node.id
        if name in self.locals:
            return _name(f"v_{name}")
        if name in self.scope.lets:
            if name in self.expanding:
                self.refuse(f"`{name}` is defined in terms of itself", "Break the cycle.")
            outer, self.locals = self.locals, set()
            self.expanding.append(name)
            expansion = self.visit(parse(self.scope.lets[name], self.place))
            self.expanding.pop()
            self.locals = outer
            self.needs["memo"] = None
            recalled: Any = ast.parse(f"memo[{name!r}] if {name!r} in memo else memo.setdefault({name!r})", mode="eval")
            recalled.body.orelse.args.append(ast.Call(_name("kept"), [expansion], []))
            return recalled.body
        if name in self.scope.names:
            self.names.add(name)
            self.reads_dtype |= name == "T"
            return _from_env(name)
        if name in CONSTANTS:
            return ast.Constant(CONSTANTS[name])
        known = [*self.locals, *self.scope.names, *self.scope.lets]
        hint = f'Quote it if it is text: "{name}". The names here are: {", ".join(known)}.'
        self.refuse(f"unknown name `{name}`", suggest(name, [*known, *CONSTANTS, "True", "False"], hint))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr not in ATTRIBUTES:
            self.refuse(f"a tensor has no `.{node.attr}`", suggest(node.attr, ATTRIBUTES))
        self.reads_dtype |= node.attr == "dtype"
        value = self.visit(node.value)
        if ATTRIBUTES[node.attr] is None:
            return ast.Attribute(value, node.attr, ast.Load())
        return ast.Call(_name(f"a_{node.attr}"), [value], [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        kind = type(node.op)
        if kind not in _BUDGETED and kind not in _ARITHMETIC:
            return self.generic_visit(node)
        left, right = self.visit(node.left), self.visit(node.right)
        if not self.scope.guarded:
            joins = kind is ast.Add and not any(isinstance(side, ast.Constant) for side in (left, right))
            return ast.Call(_name("add"), [left, right], []) if joins else ast.BinOp(left, node.op, right)
        if kind in _BUDGETED:
            return self.budget(_BUDGETED[kind], left, right)
        return ast.Call(_name(f"o_{kind.__name__}"), [left, right], [])

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        left, *others = (self.visit(operand) for operand in (node.left, *node.comparators))
        if not self.scope.guarded:
            return ast.Compare(left, node.ops, others)
        if len(others) > 1:
            left, *others = (ast.Call(_name("scalar"), [operand], []) for operand in (left, *others))
        elif type(node.ops[0]) in _COMPARISONS and not isinstance(others[0], ast.Constant):
            return ast.Call(_name(f"o_{type(node.ops[0]).__name__}"), [left, *others], [])
        return ast.Compare(left, node.ops, others)

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        return ast.Starred(self.budget("whole", self.visit(node.value)), ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not isinstance(node.func, ast.Name) or any(keyword.arg is None for keyword in node.keywords):
            return self.generic_visit(node)
        name = node.func.id
        arguments = [self.visit(argument) for argument in node.args]
        keywords = [ast.keyword(keyword.arg, self.visit(keyword.value)) for keyword in node.keywords]
        if name == "range" and not keywords:
            return self.budget("range", *arguments)
        if name in FUNCTIONS:
            return ast.Call(_name(f"f_{name}"), arguments, keywords)
        if name in self.scope.context:
            if name in DRAWS:
                self.draws += 1
                arguments.insert(0, ast.Constant(f"{self.label}.{name}{self.draws}"))
            return ast.Call(ast.Attribute(_from_env(CONTEXT), name, ast.Load()), arguments, keywords)
        if name[0].isupper():
            self.operators.add(name)
            return ast.Call(_from_env(OPERATORS), [ast.Constant(name), *arguments], keywords)
        if name in DRAWS | BOUNDS:
            where = "a draw, or an input's shape or values" if name in DRAWS else "an accuracy or a slack"
            self.refuse(f"`{name}` cannot be used here", f"Use it only in {where}.")
        self.refuse(f"unknown function `{name}`", suggest(name, ["range", *FUNCTIONS, *self.scope.context]))

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> ast.AST:
        outer, self.locals = self.locals, set(self.locals)
        for loop in node.generators:
            loop.iter = self.budget("each", self.visit(loop.iter))
            self.bind(loop.target)
            loop.ifs = [self.visit(condition) for condition in loop.ifs]
        node.elt = self.visit(node.elt)
        self.locals = outer
        return node

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        return self.visit_ListComp(node)

    def bind(self, target: ast.expr) -> None:
        if isinstance(target, ast.Tuple):
            for item in target.elts:
                self.bind(item)
        elif isinstance(target, ast.Name):
            self.locals.add(target.id)
            target.id = f"v_{target.id}"
        else:
            self.refuse(f"`{ast.unparse(target)}` cannot be a loop variable", "Use a plain name.")
