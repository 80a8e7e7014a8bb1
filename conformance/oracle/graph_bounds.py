"""How far a graph's results may be from its run in float64. docs/graphs.md gives the policy.

One value at a time is moved by what its own node allows, and the worst moves of each result are added up.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from ...spec.dtypes import Array, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, Env, NoCaseError
from ...spec.graphs import graph_rules
from ..case.case import Expected, Step, Value, each
from .oracle import Oracle

Arrays: TypeAlias = dict[Value, Array]
"""Floats are in float64."""

_MARGIN, _ROUNDINGS = 4, 2
"""A value moves by so many times its bound, and so many times its dtype's epsilon."""
_DRAWS, _DRAWS_FOR_A_CHOICE = 5, 16
"""Of random signs: where a result mixes elements, and where it is a choice among them, such as an index."""
_FOR_AN_OPEN_ELEMENT = (np.nan, 1e4, -1e4, 0.0, 0.37, 1.0)
_WILD, _LEAST_WILD = 0.25, 0.01
"""A bound of over this share of its result, and over this amount, spans a jump or a pole."""
_LARGEST_WHOLE = 256
"""Whole numbers up to this are exact in every float."""


class GraphRuns:
    """NoCaseError if the nodes cannot be judged together."""

    def __init__(self, nodes: Sequence[Step], oracle: Oracle) -> None:
        self._oracle, self._random = oracle, np.random.default_rng(0)
        self._nodes = [(node, node.results) for node in nodes]
        self._centre: Arrays = {v: _widened(v.array) for node in nodes for v in node.operands if v.given is not None}
        self._in_float64 = set[int]()
        """The nodes that are run so, by their ids. The others convert, or give no float."""
        self._allowed: Arrays = {}
        """How far each inexact value may be off, given exact operands."""
        self._open: Arrays = {}
        """The elements that may be anything: infinite, not judged, or one of several answers."""
        inexact = set[Value]()
        for node, results in self._nodes:
            follows = not inexact.isdisjoint(node.operands)
            if follows and takes_only_exact_operands(node):
                raise NoCaseError
            if any(value in self._open and not _is_float(value) for value in node.operands):
                raise NoCaseError  # Any integer includes those for which the call is undefined.
            self._add(node)
            inexact.update(v for v in results if follows or v in self._allowed or v in self._open)

    def expected(self, outputs: list[Value]) -> list[Expected]:
        bounds = {value: self._allowed.get(value, 0.0) + np.zeros(value.array.shape) for value in outputs}
        for value, allowed in self._allowed.items():
            for output, move in self._worst_moves(value, allowed, outputs).items():
                bounds[output] += move
        for changed in self._runs_with_open_elements():
            for output in changed.keys() & bounds.keys():
                bounds[output] = np.where(_distance(changed[output], self._centre[output]) > 0, np.inf, bounds[output])
        return [self._expected(value, bounds[value]) for value in outputs]

    def _expected(self, value: Value, bound: Array) -> Expected:
        centre = self._centre[value].astype(np.float64)
        bound = np.where(self._open.get(value, False), np.inf, bound + _distance(value.array, centre))
        if not bound.any():
            return Expected(value.array, signed_zero=False)
        sizes = np.nan_to_num(np.abs(centre), posinf=0)
        most = np.maximum(_WILD * (sizes + sizes.mean()), _LEAST_WILD) if _is_float(value) else 0
        return Expected(value.array, centre, np.where(bound > most, np.inf, bound), signed_zero=False)

    def _add(self, node: Step) -> None:
        floats = {value.array.dtype for value in node.operands if _is_float(value)}
        if any(value.array.dtype in floats for value in node.results):
            self._in_float64.add(id(node))
        self._centre |= zip(
            node.results, self._results(node, [self._centre[value] for value in _passed(node)]), strict=True
        )
        rounds = False
        for prediction in node.predictions:
            for value, expected in zip(prediction.values, prediction.expected, strict=True):
                rounds |= self._allow(node, value, expected)
        for value in node.operands if rounds else ():  # A compiler may scale or regroup them first.
            if _is_float(value) and not value.host and value not in self._allowed:
                centre = self._centre[value]
                self._note_allowed(value, np.where(_is_whole(centre), 0.0, _rounding(value, centre)))

    def _allow(self, node: Step, value: Value, expected: Expected) -> bool:
        """Note what a result may be, and say whether it is rounded."""
        centre, bound = self._centre[value], np.zeros(()) if expected.bound is None else expected.bound
        is_open = np.isinf(bound) | np.zeros(centre.shape, bool)
        if expected.also is not None:
            is_open |= (_distance(expected.also.astype(value.array.dtype), value.array) > 0).any(0)
        if not self._open.keys().isdisjoint(node.operands):  # With another operand, its spec may not demand NaN.
            is_open |= centre != centre
        allowed = _MARGIN * np.where(is_open, 0.0, bound)
        computed = id(node) in self._in_float64 and not _only_moves(node, value)
        if rounds := _is_float(value) and bool(computed or allowed.any()):
            allowed = allowed + _rounding(value, centre)
        if _is_float(value):
            is_open |= np.isinf(value.array) | (np.abs(centre) + allowed > dtype_of(value.array).high)
        self._note_allowed(value, allowed)
        if is_open.any():
            self._open[value] = is_open
        return rounds

    def _note_allowed(self, value: Value, allowed: Array) -> None:
        allowed = np.where(np.isfinite(allowed) & np.isfinite(self._centre[value]), allowed, 0.0)
        if allowed.any():
            self._allowed[value] = allowed

    def _worst_moves(self, value: Value, allowed: Array, outputs: list[Value]) -> Arrays:
        centre = self._centre[value]

        def moved(array: Array) -> Arrays:
            return self._run({value: _like(array, value)})

        def at_random() -> Arrays:
            return moved(centre + np.copysign(allowed, self._random.random(centre.shape) - 0.5))

        up = moved(centre + allowed)
        if not (reached := [output for output in outputs if output in up and output is not value]):
            return {}
        signs = np.resize([1, -1, -1, 1, -1, 1, 1], centre.shape)
        runs = [up, down := moved(centre - allowed), mixed := moved(centre + signs * allowed)]
        whole = np.rint(centre) if _is_float(value) else centre
        if (spanned := (whole != centre) & (np.abs(whole - centre) <= allowed)).any():  # Jumps and poles lie there.
            runs.append(moved(np.where(spanned, whole, centre)))
        uses = [(node, n) for node, _ in self._nodes for n, other in enumerate(_passed(node)) if other is value]
        for use in uses if len(uses) > 1 and value.given is None else ():  # A fused node may round it for only some.
            runs += [self._run({value: _like(centre + side * allowed, value)}, use) for side in (1, -1)]
        mixes = any(((mixed[v] != up[v]) & (mixed[v] != down[v]) & (mixed[v] == mixed[v])).any() for v in reached)
        chooses = any(each.array.dtype.kind in "iu" for each in up if each is not value)
        runs += [at_random() for _ in range(_DRAWS_FOR_A_CHOICE if chooses else _DRAWS * mixes)]
        moves = {
            v: _distance(np.stack([run.get(v, self._centre[v]) for run in runs]), self._centre[v]).max(0)
            for v in reached
        }
        return {v: _evened(move) if mixes and _is_float(v) else move for v, move in moves.items()}

    def _runs_with_open_elements(self) -> Iterator[Arrays]:
        if not any(value in self._open for node, _ in self._nodes for value in node.operands):
            return
        for number in _FOR_AN_OPEN_ELEMENT:
            for alternating in (False, True):
                replaced = {}
                for value, is_open in self._open.items():
                    others = np.resize([number, -0.61 * number - 1 if alternating else number], is_open.shape)
                    replaced[value] = np.where(is_open, _like(others, value), self._centre[value])
                yield self._run(replaced)

    def _run(self, replaced: Arrays, use: tuple[Step, int] | None = None) -> Arrays:
        """These values, and all that follow from them. With a `use`, only that operand of that node has them."""
        changed = {} if use else dict(replaced)
        for node, results in self._nodes:
            if (is_used := use and use[0] is node) or not changed.keys().isdisjoint(node.operands):
                operands = [changed.get(value, self._centre[value]) for value in _passed(node)]
                if use and is_used:
                    operands[use[1]] = replaced[_passed(node)[use[1]]]
                for value, array in zip(results, self._results(node, operands), strict=True):
                    kept = value in replaced and value in self._open
                    changed[value] = np.where(self._open[value], replaced[value], array) if kept else array
        return changed

    def _results(self, node: Step, operands: list[Array]) -> list[Array]:
        if id(node) not in self._in_float64:
            operands = [array.astype(v.array.dtype) for array, v in zip(operands, _passed(node), strict=True)]
        env: Env = node.env | {MEMO: {}}
        arrays_left = iter(operands)
        for item, operand in zip(node.spec.inputs, node.inputs, strict=True):
            taken = [next(arrays_left) for _ in each(operand)]
            env[item.name] = taken if item.variadic else taken[0] if taken else None
        try:
            by_name = self._oracle.results(node.spec, env)
        except SpecError:  # A moved operand has made the call invalid.
            raise NoCaseError from None
        arrays = [np.asarray(array) for part in node.predictions for array in each(by_name[part.output.name])]
        if [array.shape for array in arrays] != [value.array.shape for value in node.results]:
            raise NoCaseError
        stays_wide = id(node) in self._in_float64
        return [
            array.astype(np.float64) if stays_wide and _is_float(value) else _widened(array.astype(value.array.dtype))
            for array, value in zip(arrays, node.results, strict=True)
        ]


def takes_only_exact_operands(node: Step) -> bool:
    return node.spec.op in graph_rules().exact_operands or has_open_shape(node)


def has_open_shape(node: Step) -> bool:
    """Whether the shape of a result depends on the data."""
    return any(None in shape for outline in node.outlines for shape in outline.shapes or ())


def _passed(node: Step) -> list[Value]:
    """Its operands in order, each as often as it is passed."""
    return [value for operand in node.inputs for value in each(operand)]


def _is_float(value: Value) -> bool:
    return dtype_of(value.array).is_float


def _widened(array: Array) -> Array:
    return array.astype(np.float64, copy=False) if dtype_of(array).is_float else array


def _like(numbers: Array, value: Value) -> Array:
    """As the runs hold that value."""
    dtype = dtype_of(value.array)
    if dtype.is_float:
        return np.asarray(numbers, np.float64)
    return np.asarray(np.clip(np.rint(np.nan_to_num(numbers)), dtype.low, dtype.high), dtype.numpy)


def _is_whole(array: Array) -> Array:
    return np.asarray((array == np.rint(array)) & (np.abs(array) <= _LARGEST_WHOLE))


def _rounding(value: Value, centre: Array) -> Array:
    dtype = dtype_of(value.array)
    return np.asarray(_ROUNDINGS * dtype.eps * (np.abs(centre) + dtype.tiny))


def _only_moves(node: Step, value: Value) -> bool:
    """Whether each element of a result is a small whole number or, but for its sign, an operand's."""
    if not _is_float(value):
        return True
    sizes = np.abs(value.array.astype(np.float64))
    known = np.abs(np.concatenate([each.array.ravel().astype(np.float64) for each in node.operands]))
    return set(sizes[np.isfinite(sizes) & ~_is_whole(sizes)].tolist()) <= set(known.tolist())


def _distance(first: Array, second: Array) -> Array:
    """Infinite where just one of them is NaN."""
    same = (first == second) | ((first != first) & (second != second))
    apart = np.abs(first.astype(np.float64) - second.astype(np.float64))
    return np.where(same, 0.0, np.where(apart > 0, apart, np.inf))


def _evened(move: Array) -> Array:
    """Random moves cancel in some elements, so each gets at least half the mean of them all."""
    finite = move[np.isfinite(move)]
    return np.maximum(move, finite.mean() / 2) if finite.size else move
