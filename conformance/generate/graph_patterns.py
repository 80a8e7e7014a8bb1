"""Makes the graph of a pattern in graphs.yaml: as it is written, or with something that a fusion must notice."""

from typing import Any

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import DTYPES, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, Env, Expression, NoCaseError
from ...spec.graphs import NOTHING, Application, Statement, Term, graph_rules
from ...spec.model import Input
from ..case.case import Value
from .graph_drafts import DRAWN, GraphDraft, with_special_values
from .graph_nodes import NodeDraws


class PatternRun:
    """An operand departs from the pattern with the probability `astray`, and an attribute about twice as often."""

    def __init__(self, graph: GraphDraft, astray: float) -> None:
        self._graph, self._random, self._astray = graph, graph.random, astray
        self._env: Env = {"T": graph.dtype}
        self._values: dict[str, Value] = {}

    def add(self, statements: list[Statement]) -> None:
        for names, term in statements:
            found = self._nodes(term) if isinstance(term, Application) else [self._operand(term)]
            for name, each in zip(names, found, strict=False):
                self._name(name, each)

    def _name(self, name: str, found: Any) -> None:
        if isinstance(found, np.ndarray) and name in graph_rules().fed:
            found = with_special_values(found, self._random, self._graph.limits)
            found = Value(name, found, found)
        elif isinstance(found, np.ndarray) and found.ndim > 1:  # So that its users share one tensor.
            self._graph.constants.add(found := Value(name, found, found))
        if isinstance(found, Value):
            self._values[name] = found
        if name == "T":
            self._graph.dtype = found
        self._env[name] = found.array if isinstance(found, Value) else found

    def _strays(self) -> bool:
        return self._random.random() < self._astray

    def _operand(self, term: Term) -> Any:
        if isinstance(term, Application):
            return self._nodes(term)[0]
        if isinstance(term, str):
            return self._values.get(term) or self._env.get(term, DRAWN)
        found = self._drawn(term)
        return next((value for value in self._values.values() if value.array is found), found)

    def _drawn(self, expression: Expression) -> Any:
        draws = NodeDraws(self._random, self._graph.limits, None)
        draws.dtype = self._graph.dtype
        try:
            return expression.evaluate(self._env | {CONTEXT: draws})
        except SpecError:  # An earlier node has strayed.
            raise NoCaseError from None

    def _nodes(self, term: Application) -> list[Any]:
        """Add a node, after those of its operands, and give its results."""
        ops = [op for op in term.ops if op == NOTHING or op in self._graph.limits.of_nodes]
        if not ops:
            raise NoCaseError
        if (op := self._random.choice(ops)) == NOTHING:
            return [self._operand(term.arguments[0])]
        spec = self._graph.drafter_of(op).spec
        variadic = bool(spec.inputs and spec.inputs[0].variadic)
        given = [self._operand(each) for each in term.arguments[: None if variadic else len(spec.inputs)]]
        if len(given) == 2 and self._strays():
            given.reverse()
        operands: dict[str, list[Value]] = {}
        for place, found in enumerate(given):
            item = spec.inputs[0 if variadic else place]
            is_literal = not isinstance(found, Value) and place > 0
            if found is DRAWN or (is_literal and self._strays()) or (found is None and not item.optional):
                continue
            values = operands.setdefault(item.name, [])
            values += [] if found is None else [self._value(found, item, is_first=place == 0)]
        kinds = {attr.name: attr.type for attr in spec.attrs}
        settings = {
            name: DRAWN if self._strays() or self._strays() else as_attribute(self._drawn(written), kinds[name])
            for name, written in term.attrs.items()
            if name in kinds
        }
        return self._graph.add(op, operands, settings, invites=0.2).results

    def _value(self, found: Any, item: Input, is_first: bool) -> Value:
        if isinstance(found, Value):
            if found.host != item.host:
                raise NoCaseError
            return found
        array = np.asarray(found)
        if array.dtype.name not in item.dtypes or not isinstance(found, np.ndarray | np.generic) or _is_double(array):
            usual = self._graph.dtype if self._graph.dtype in item.dtypes else item.dtypes[-1]
            array = array.astype(DTYPES[usual].numpy)
        if array.ndim == 0 and dtype_of(array).is_float and self._strays():
            array = np.asarray(array * self._random.choice((1.01, 2, -1)), array.dtype)
        if is_first and item.follows == "T" and not item.drawn_whole:
            array = with_special_values(array, self._random, self._graph.limits)
        value = Value(item.name, array, array, host=item.host)
        if self._random.random() < (0.03 if is_first and array.ndim and item.follows == "T" else 0.9):
            self._graph.constants.add(value)
        return value


def _is_double(array: Any) -> bool:
    """Arithmetic in a pattern gives float64, whatever the graph's dtype."""
    return bool(array.dtype == np.float64)
