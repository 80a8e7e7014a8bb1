"""A graph before it is a case: its nodes so far, and the ways to add one."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from ...spec.dtypes import Array, dtype_of
from ...spec.expressions import Env, NoCaseError
from ...spec.graphs import graph_rules
from ...spec.model import Input
from ..case.case import Limits, Step, Value, each
from ..oracle.draft import Draft
from ..oracle.graph_bounds import GraphRuns, has_open_shape, takes_only_exact_operands
from ..oracle.graphs import as_node, node_builder
from ..oracle.oracle import Oracle
from .graph_nodes import ROOM, NodeDrafter, NodeDraws

MAX_NODES = 8
DRAWN = object()
"""Stands for an operand or an attribute that the operator's spec is to draw."""

_DTYPES = ("float32",) * 14 + ("float16", "float16", "float64", "bfloat16", "int32", "int64")
_ATTEMPTS = 6


class GraphDraft:
    def __init__(
        self, drafter_of: Callable[[str], NodeDrafter], oracle: Oracle, limits: Limits, random: Random
    ) -> None:
        self.drafter_of, self._oracle, self.limits, self.random = drafter_of, oracle, limits, random
        self.nodes: list[Step] = []
        self.constants, self.kept = set[Value](), set[Value]()
        self.dtype = "float32"
        self.shape: Sequence[int] | None = None
        """The next node that takes no earlier value has that dtype if it can, and tends to have this shape."""

    def choose_dtype(self, floats_only: bool = False) -> None:
        usable = [name for name in self.limits.only.dtypes if name in self.limits.dtypes]
        likely = [name for name in _DTYPES if name in usable and ("float" in name or not floats_only)]
        self.dtype = self.random.choice(likely or usable or _DTYPES)

    def add(self, op: str, operands: Mapping[str, Sequence[Value]], settings: Env, invites: float = 0.0) -> Step:
        """A node with these operands and attributes. An input that is given no value is omitted.

        With the probability `invites`, another operand is one of the constants that invite rewrites.
        """
        drafter = self.drafter_of(op)
        for attempt in range(_ATTEMPTS):
            try:
                usual = self.random.choice((1.0, 0.8, 0.4)) if attempt < _ATTEMPTS // 2 else 0.0
                draft = self._draft(drafter, operands, settings, usual, invites)
                builder = node_builder(drafter.spec, self._oracle, self.limits, ROOM)
                if (step := builder.sketch(draft)).clause is None:
                    nodes = [*self.nodes, as_node(builder.commit(step), self.limits)]
                    break
            except NoCaseError:
                continue
        else:
            raise NoCaseError
        if takes_only_exact_operands(step):
            GraphRuns(nodes, self._oracle)
        self.nodes = nodes
        return step

    def follow(self, op: str, value: Value, invites: float) -> Step:
        """A node that takes a value, and at times that again, or an earlier one."""
        random, name = self.random, dtype_of(value.array).name
        places = [item for item in self.drafter_of(op).tensors if name in item.dtypes]
        if not (places and value.array.size) or any(value in n.results and has_open_shape(n) for n in self.nodes):
            raise NoCaseError
        item = places[0] if random.random() < 0.7 else random.choice(places)
        ranks = {len(shape) for shape in self.drafter_of(op).usual_shapes}
        if item is self.drafter_of(op).tensors[0] and value.array.ndim < min(ranks, default=0) > 1:
            raise NoCaseError
        operands = {item.name: [value]}
        partners = [other for other in places if other.follows == item.follows and (other is not item or item.variadic)]
        if partners and random.random() < 0.25:
            earlier = [each for node in self.nodes[-3:] for each in (*node.operands, *node.results)]
            alike = [each for each in earlier if _is_like(each, value)]
            with contextlib.suppress(NoCaseError):
                again = {(other := partners[0].name): [*operands.get(other, ()), random.choice([value, *alike])]}
                return self.add(op, operands | again, {}, invites)
        return self.add(op, operands, {}, invites)

    def twin(self, node: Step) -> Step:
        """A node with the same operator and first operand, which a compiler may take for the same."""
        first = next(iter(self.drafter_of(node.spec.op).tensors), None)
        pairs = zip(node.spec.inputs, node.inputs, strict=True)
        shared = {
            item.name: each(v) for item, v in pairs if item is first or (not item.host and self.random.random() < 0.8)
        }
        if first is not None and len(node.operands) == 2 == len(shared) and self.random.random() < 0.5:
            shared = dict(zip(shared, reversed(shared.values()), strict=True))
        return self.add(node.spec.op, shared, {})

    def _draft(
        self, drafter: NodeDrafter, operands: Mapping[str, Sequence[Value]], settings: Env, usual: float, invites: float
    ) -> Draft:
        """With the probability `usual`, an attribute has its default."""
        random, spec = self.random, drafter.spec
        given = {attr.name: attr.default for attr in spec.attrs if not attr.required and random.random() < usual}
        given = {name: setting for name, setting in (given | settings).items() if setting is not DRAWN}
        dtypes, items = dict[str, str](), [item for item in spec.inputs if item.name in operands]
        for item in items:
            values = operands[item.name]
            if not item.variadic:
                given[item.name] = values[0].array if values else None
            if values:
                dtypes.setdefault("" if item.follows == "T" else item.follows or item.name, values[0].array.dtype.name)
        linked = [value for item in items for value in operands[item.name] if not value.host]
        draws = NodeDraws(random, self.limits, linked[0].array.shape if linked else self.shape, is_first=not linked)
        draft = drafter.around(given, dtypes, self.dtype, draws, random)
        for item in drafter.tensors:
            if not (item.name in operands and not item.variadic):
                self._fill(draft, item, is_first=not linked and item is drafter.tensors[0], invites=invites)
        for item in items:
            _put(draft, item, operands[item.name], random)
        for item in spec.inputs:
            fresh = [value for value in draft.values_of(item) if value not in operands.get(item.name, ())]
            fed = not linked and item in drafter.tensors[:1]
            self.constants.update(v for v in fresh if random.random() < (0.03 if fed else 0.95 if v.host else 0.8))
        return draft

    def _fill(self, draft: Draft, item: Input, is_first: bool, invites: float) -> None:
        """Put special values in what is fed, or make an operand one that invites a rewrite."""
        random = self.random
        for index, array in enumerate(each(draft.env[item.name])):
            if is_first and index == 0:
                array = with_special_values(array, random, self.limits) if not item.drawn_whole else array
            elif (item.follows == "T" or dtype_of(array).is_float) and random.random() < invites:
                shape = random.choice([array.shape, array.shape, array.shape, ()])
                array = np.full(shape, random.choice(graph_rules().constants)).astype(array.dtype)
            draft.put(item, index, Value(item.name, array, array))


def with_special_values(array: Array, random: Random, limits: Limits) -> Array:
    """At times with a zero, and with a NaN."""
    if array.size < 4 or not dtype_of(array).is_float or (share := random.random()) > 0.3:
        return array
    array = array.copy()
    array.flat[random.randrange(array.size)] = 0
    if share < 0.15 and not limits.only.finite:
        array.flat[random.randrange(array.size)] = np.nan
    return array


def _put(draft: Draft, item: Input, values: Sequence[Value], random: Random) -> None:
    """One value takes the place of an item that a variadic input has drawn; several are all that it has."""
    arrays: Any = each(draft.env[item.name])
    if item.variadic and len(values) == 1 and arrays:
        draft.put(item, random.randrange(len(arrays)), values[0])
        return
    if item.variadic:
        draft.replace(item.name, [])
    for index, value in enumerate(values):
        draft.put(item, index, value)


def _is_like(value: Value, other: Value) -> bool:
    return not value.host and (value.array.shape, value.array.dtype) == (other.array.shape, other.array.dtype)
