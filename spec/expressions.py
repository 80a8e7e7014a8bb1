"""The expression language: a small subset of Python, checked against an allow-list and compiled once."""

import ast
import contextlib
import operator
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NoReturn, TypeAlias, cast

from .budget import MAX_SECONDS, LimitError, TooCostlyError
from .dependencies import contents_read
from .dtypes import DTYPES
from .errors import Place, SpecError, suggest
from .functions import ATTRIBUTES, BOUNDS, CONSTANTS, DRAWS, FUNCTIONS, add
from .guard import Guard

MAX_LENGTH = 2000
MAX_NODES = 5000
"""Of one expression, with its `let` names written out."""

Env: TypeAlias = dict[str, Any]
"""The value of each name, and the hooks below."""
Site: TypeAlias = tuple[str, int]
"""Where a draw is called: the name that its expression belongs to, and its number there, from one."""
CONTEXT = "$context"
"""The object whose methods are the draws or the bounds."""
OPERATORS = "$operators"
"""A function of an operator's name, a Guard or None, and the arguments, that runs it on the reference."""
MEMO = "$memo"
"""If present, a dict that keeps each `let` once evaluated. Only for an env that will not change."""

_RECALL = f"memo = env.get({MEMO!r}, {{}})"
_FRAME = """
def framed(blame):
    def evaluate({parameters}):
        {recall}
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
_ARITHMETIC: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: add,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
    ast.Mod: operator.mod,
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
_COMPARISONS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}

_GLOBALS: dict[str, Any] = {
    "__builtins__": {},
    "Exception": Exception,
    "slice": slice,
    **{f"f_{name}": function for name, function in FUNCTIONS.items()},
    **{f"a_{name}": function for name, function in ATTRIBUTES.items()},
    **{f"o_{kind.__name__}": function for kind, function in (*_ARITHMETIC.items(), *_COMPARISONS.items())},
    "add": add,
    "f_range": lambda *bounds: list(range(*bounds)),
    "kept": lambda value: list(value) if hasattr(value, "__next__") else value,
}


class NoCaseError(Exception):
    """The choices made so far lead to no case: it would be undefined, too large or ruled out.

    Its text, if it has one, is the cause.
    """


class TooLargeError(NoCaseError):
    """The tensors of a call do not fit the room that it was given."""

    def __init__(self, elements: int, room: int) -> None:
        super().__init__(f"it needs {elements:,} elements or more, and the limit is {room:,}")
        self.excess = elements / max(room, 1)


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
    lacks: frozenset[str] = frozenset()
    """The dtypes that this version of the spec does not have."""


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


class Expression:
    """It is checked and compiled when that is first needed, which raises SpecError if it is not allowed."""

    def __init__(self, value: Any, scope: Scope, place: Callable[[], Place], owner: str = "") -> None:
        """Its draws belong to `owner`."""
        self._written, self._scope, self._owner = text_of(value), scope, owner
        self.text, self.place = " ".join(self._written.split()), place

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that it reads."""
        return frozenset(self._rewritten[1].names)

    @property
    def operators(self) -> frozenset[str]:
        return frozenset(self._rewritten[1].operators)

    @property
    def reads_dtype(self) -> bool:
        return self._rewritten[1].reads_dtype

    def contents(self) -> frozenset[str]:
        """The names of which it may read more than the shape."""
        return _contents(self._written, self._scope.lets, self.place)

    @cached_property
    def evaluate(self) -> Callable[[Env], Any]:
        """Any fault in it is the spec's, and raises SpecError."""
        (body, rewriter), guarded = self._rewritten, self._scope.guarded
        frame = _FRAME.format(parameters="env, guard" if guarded else "env", recall=_RECALL * rewriter.recalls)
        tree: Any = ast.parse(frame)
        defined: dict[str, Any] = {}
        with self._refusing_the_uncompilable():
            tree.body[0].body[0].body[-1].body[0].value = ast.fix_missing_locations(body)
            exec(compile(tree, "<spec>", "exec"), _GLOBALS, defined)
        blame = partial(_blame, self.text, self.place)
        evaluate: Callable[..., Any] = defined["framed"](blame)
        return _Limited(evaluate, blame) if guarded else evaluate

    @cached_property
    def _rewritten(self) -> tuple[ast.expr, "_Rewriter"]:
        rewriter = _Rewriter(self._scope, self.place, self._owner)
        with self._refusing_the_uncompilable():
            return rewriter.visit(parse(self._written, self.place)), rewriter

    @contextlib.contextmanager
    def _refusing_the_uncompilable(self) -> Iterator[None]:
        try:
            yield
        except (RecursionError, SyntaxError) as error:
            raise SpecError(self.place(), f"`{self._written}` cannot be compiled: {error}", "Simplify it.") from None


def compile_expression(value: Any, scope: Scope, place: Callable[[], Place], owner: str = "") -> Expression:
    """A user's expression is compiled at once, so that its faults show now. Those of a built-in spec can wait."""
    expression = Expression(value, scope, place, owner)
    if scope.guarded:
        _ = expression.evaluate
    return expression


@dataclass(slots=True)
class _Limited:
    """Evaluates an expression under a Guard.

    The engine passes over an altered call for which an expression goes past a limit, and tries another.
    So once slow refusals have taken MAX_SECONDS together, every evaluation is refused at once.
    """

    evaluate: Callable[[Env, Guard], Any]
    blame: Callable[[Exception], Exception]
    lost: float = 0.0
    refusal: tuple[Any, ...] = ()

    def __call__(self, env: Env) -> Any:
        if self.lost >= MAX_SECONDS:
            raise LimitError(*self.refusal)
        guard = Guard(env)
        try:
            return guard.result(self.evaluate(env, guard))
        except LimitError as error:
            if (seconds := time.monotonic() - guard.started) > 0.05:
                self.lost, self.refusal = self.lost + seconds, error.args
            raise
        except (TooCostlyError, TypeError, ValueError) as error:
            raise self.blame(error) from None


def _contents(text: str, lets: Mapping[str, str], place: Callable[[], Place]) -> frozenset[str]:
    return contents_read(parse(text, place), lets, lambda name: _contents(lets[name], lets, place))


def _blame(text: str, place: Callable[[], Place], error: Exception) -> Exception:
    if isinstance(error, SpecError | NoCaseError):
        return error
    if isinstance(error, TooCostlyError):
        hint = "Make it cheaper, or rule such calls out with an earlier clause or under `undefined`."
        return LimitError(place(), f"`{text}` is past a limit: {error}", hint)
    cause = f"`{text}` cannot be evaluated: {type(error).__name__}: {error}"
    return SpecError(place(), cause, "Correct it, or rule such calls out with an earlier clause.")


def _name(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _from_env(key: str) -> ast.expr:
    return ast.Subscript(_name("env"), ast.Constant(key), ast.Load())


def _guard(method: str, *arguments: ast.expr, keywords: Sequence[ast.keyword] = ()) -> ast.expr:
    return ast.Call(ast.Attribute(_name("guard"), method, ast.Load()), list(arguments), list(keywords))


class _Rewriter(ast.NodeTransformer):
    """Refuses all that is not allowed, and rewrites names so that the code reaches only `env` and _GLOBALS."""

    def __init__(self, scope: Scope, place: Callable[[], Place], owner: str) -> None:
        self.scope, self.place, self.owner = scope, place, owner
        self.names: set[str] = set()
        self.operators: set[str] = set()
        self.reads_dtype = self.recalls = False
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
        super().generic_visit(node)
        match node:
            case _ if not self.scope.guarded:
                return node
            case ast.List() | ast.Tuple():
                return _guard("whole", node)
            case ast.UnaryOp():
                return _guard("made", node)
            case ast.Subscript(value, key):
                return _guard("index", value, key)
            case ast.Slice(lower, upper, step):
                return ast.Call(_name("slice"), [part or ast.Constant(None) for part in (lower, upper, step)], [])
        return node

    def counted(self, method: str, items: ast.expr) -> ast.expr:
        return _guard(method, items) if self.scope.guarded else items

    def call(self, name: str, function: ast.expr, arguments: list[ast.expr], keywords: list[ast.keyword]) -> ast.expr:
        if self.scope.guarded:
            return _guard("call", ast.Constant(name), function, *arguments, keywords=keywords)
        return ast.Call(function, arguments, keywords)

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
            self.recalls = True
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
        near = suggest(name, [*known, *CONSTANTS, "True", "False"], hint)
        self.refuse(f"unknown name `{name}`", hint if name in DTYPES else near)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr not in ATTRIBUTES:
            self.refuse(f"a tensor has no `.{node.attr}`", suggest(node.attr, ATTRIBUTES))
        self.reads_dtype |= node.attr == "dtype"
        value = self.visit(node.value)
        if ATTRIBUTES[node.attr] is None:
            return ast.Attribute(value, node.attr, ast.Load())
        if node.attr == "values" and self.scope.guarded:
            return _guard("values", value)
        return ast.Call(_name(f"a_{node.attr}"), [value], [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        kind = type(node.op)
        if kind not in _ARITHMETIC:
            return self.generic_visit(node)
        left, right = self.visit(node.left), self.visit(node.right)
        if not self.scope.guarded:
            joins = kind is ast.Add and not any(isinstance(side, ast.Constant) for side in (left, right))
            return ast.Call(_name("add"), [left, right], []) if joins else ast.BinOp(left, node.op, right)
        return _guard("binary", _name(f"o_{kind.__name__}"), left, right)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        left, *others = (self.visit(operand) for operand in (node.left, *node.comparators))
        if not self.scope.guarded:
            return ast.Compare(left, node.ops, others)
        kind = type(node.ops[0])
        if len(others) > 1:
            left, *others = (_guard("scalar", operand) for operand in (left, *others))
        elif kind in _COMPARISONS:
            return _guard("binary", _name(f"o_{kind.__name__}"), left, *others)
        elif kind in (ast.In, ast.NotIn):
            found = _guard("within", left, *others)
            return found if kind is ast.In else ast.UnaryOp(ast.Not(), found)
        return ast.Compare(left, node.ops, others)

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        return ast.Starred(self.counted("whole", self.visit(node.value)), ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not isinstance(node.func, ast.Name) or any(keyword.arg is None for keyword in node.keywords):
            return self.generic_visit(node)
        name = node.func.id
        arguments = [self.visit(argument) for argument in node.args]
        keywords = [ast.keyword(keyword.arg, self.visit(keyword.value)) for keyword in node.keywords]
        if name == "range" and not keywords:
            return _guard("range", *arguments) if self.scope.guarded else ast.Call(_name("f_range"), arguments, [])
        if name == "dtypes":
            keywords.append(ast.keyword("lacks", ast.Constant(cast(Any, self.scope.lacks))))
        if name in FUNCTIONS:
            return self.call(name, _name(f"f_{name}"), arguments, keywords)
        if name in self.scope.context:
            if name in DRAWS:
                self.draws += 1
                arguments.insert(0, ast.Constant(cast(Any, (self.owner, self.draws))))
            return self.call(name, ast.Attribute(_from_env(CONTEXT), name, ast.Load()), arguments, keywords)
        if name[0].isupper():
            self.operators.add(name)
            if self.scope.guarded:
                return _guard("operate", _from_env(OPERATORS), ast.Constant(name), *arguments, keywords=keywords)
            return ast.Call(_from_env(OPERATORS), [ast.Constant(name), ast.Constant(None), *arguments], keywords)
        if name in DRAWS | BOUNDS:
            where = "a draw, or an input's shape or values" if name in DRAWS else "an accuracy or a slack"
            self.refuse(f"`{name}` cannot be used here", f"Use it only in {where}.")
        self.refuse(f"unknown function `{name}`", suggest(name, ["range", *FUNCTIONS, *self.scope.context]))

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> ast.AST:
        outer, self.locals = self.locals, set(self.locals)
        for loop in node.generators:
            loop.iter = self.counted("each", self.visit(loop.iter))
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
