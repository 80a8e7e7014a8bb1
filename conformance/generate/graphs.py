"""The graphs of a run: patterns, every pair of operators, and chains at random."""

import contextlib
import itertools
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from random import Random

import numpy as np

from ...spec.dtypes import DTYPES
from ...spec.expressions import NoCaseError
from ...spec.graphs import graph_rules, pattern
from ...spec.model import Spec
from ..case.case import Limits, Step
from ..oracle.graphs import graph_case
from ..oracle.oracle import Oracle
from .choices import Label, Role, Source
from .generator import Generator, Sketch
from .graph_drafts import MAX_NODES, GraphDraft
from .graph_nodes import NodeDrafter
from .graph_patterns import PatternRun
from .streams import Planned, Stream, interleaved

Pair = tuple[str, str]

_TURNS_OF_A_PATTERN, _TURNS_OF_A_COMMON_PAIR, _TURNS_OF_ONE_TWICE, _CHAINS = 40, 3, 12, 500
_ATTEMPTS = 4
_ASTRAY = (0.0, 0.1, 0.2)


class GraphGenerator(Generator):
    """A graph depends only on its seed and on what the backend has."""

    def __init__(self, spec: Spec, oracle: Oracle, limits: Limits) -> None:
        super().__init__(spec, oracle, limits)
        self.ops = list(limits.of_nodes)
        self.common = [op for op in graph_rules().common if op in limits.of_nodes]
        self._given = {op: _dtypes_given(oracle.catalogue[op]) for op in self.ops}
        self._taken = {op: _dtypes_taken(oracle.catalogue[op]) & limits.dtypes for op in self.ops}
        self._drafters: dict[str, NodeDrafter] = {}

    @cached_property
    def simplest(self) -> Step | None:
        return None

    def sketch(self, source: Source, room: int, scenario: str | None = None) -> Sketch:
        return self.made(self.chain, source.number(Label(Role.DETAIL), 1 << 53))

    @np.errstate(all="ignore")
    def made(self, fill: Callable[[GraphDraft], None], seed: int) -> Sketch:
        """The graph that `fill` draws, with some of its inner results as outputs too."""
        random = Random(seed)
        for _ in range(_ATTEMPTS if self.ops else 0):
            with contextlib.suppress(NoCaseError):
                fill(graph := GraphDraft(self._drafter, self.oracle, self.limits, random))
                if 2 <= len(graph.nodes) <= MAX_NODES:
                    kept = graph.kept | {v for node in graph.nodes for v in node.results if random.random() < 0.06}
                    form = {"constants": graph.constants, "kept": kept}
                    static = random.random() < 0.8
                    return Sketch.of(
                        graph_case(self.spec, graph.nodes, self.oracle, self.limits, **form, static=static)
                    )
        raise NoCaseError

    def pattern(self, name: str, graph: GraphDraft) -> None:
        """As many times side by side as there is room for."""
        graph.choose_dtype(floats_only=True)
        for _ in range(MAX_NODES // 2):
            before = len(graph.nodes)
            try:
                PatternRun(graph, graph.random.choice(_ASTRAY)).add(pattern(name))
            except NoCaseError:
                del graph.nodes[before:]
                continue
            self._share(graph, graph.nodes[before:-1], 0.4)
            if 2 * len(graph.nodes) - before > MAX_NODES:
                break
        if len(graph.nodes) > MAX_NODES:
            del graph.nodes[before:]

    def pairs(self, pairs: Sequence[Pair], invites: float, graph: GraphDraft) -> None:
        """Side by side, so that one compilation serves them all."""
        for done, (first, second) in enumerate(pairs, 1):
            if self._add_pair(graph, first, second, invites) and len(graph.nodes) + 2 * (len(pairs) - done) < MAX_NODES:
                self._share(graph, graph.nodes[-2:-1], 0.4)

    def chain(self, graph: GraphDraft) -> None:
        random, length = graph.random, graph.random.randint(3, MAX_NODES)

        def any_op() -> str:
            return random.choice(self.common if self.common and random.random() < 0.7 else self.ops)

        graph.choose_dtype()
        graph.add(any_op(), {}, {}, invites=0.3)
        for _ in range(4 * length):
            node = graph.nodes[-1] if random.random() < 0.8 else random.choice(graph.nodes)
            with contextlib.suppress(NoCaseError):
                if len(graph.nodes) < length:
                    graph.follow(any_op(), random.choice(node.results), invites=0.3)

    def fits(self, first: str, second: str) -> bool:
        """Whether the second may take a dtype that the first may give."""
        return bool(self._given[first] & self._taken[second])

    def _add_pair(self, graph: GraphDraft, first: str, second: str, invites: float) -> bool:
        taken, before = self._taken[second], len(graph.nodes)
        for _ in range(_ATTEMPTS):
            graph.choose_dtype()
            graph.shape = graph.random.choice(self._drafter(second).usual_shapes or [None])
            options = [name for name in self._drafter(first).dtypes.get("", ()) if name in taken]
            if options and graph.dtype not in options and self._keeps_its_dtype(first):
                graph.dtype = "float32" if "float32" in options else graph.random.choice(options)
            with contextlib.suppress(NoCaseError):
                results = graph.add(first, {}, {}, invites).results
                fitting = [value for value in results if value.array.dtype.name in taken]
                graph.follow(second, graph.random.choice(fitting or results), invites)
                return True
            del graph.nodes[before:]
        return False

    def _share(self, graph: GraphDraft, nodes: list[Step], share: float) -> None:
        """Perhaps make an inner result an output too, give it or a constant a second user, or give a node a twin."""
        random = graph.random
        if not nodes or random.random() > share:
            return
        node, way = random.choice(nodes), random.randrange(4) if len(graph.nodes) < MAX_NODES else 0
        with contextlib.suppress(NoCaseError):
            if way == 0:
                graph.kept.add(node.results[0])
            elif way == 1:
                graph.twin(node)
            else:
                constants = [value for value in node.operands if value in graph.constants and not value.host]
                shared = random.choice(constants) if constants and way == 2 else node.results[0]
                graph.follow(random.choice(self.common[:5] or self.ops), shared, invites=0.0)

    def _drafter(self, op: str) -> NodeDrafter:
        if op not in self._drafters:
            self._drafters[op] = NodeDrafter(self.oracle.catalogue[op], self.oracle, self.limits.of_nodes[op])
        return self._drafters[op]

    def _keeps_its_dtype(self, op: str) -> bool:
        return self.oracle.catalogue[op].outputs[0].dtype.text == "T"


class GraphSweep:
    def __init__(self, generator: GraphGenerator) -> None:
        self._generator = generator

    def named(self) -> list[str]:
        return []

    def core(self) -> Stream:
        """Each pattern once."""
        return self._patterns(range(1))

    def rest(self, huge: bool) -> Stream:
        generator = self._generator
        common = _each_pair(generator.common) * _TURNS_OF_A_COMMON_PAIR
        twice = [(op, op) for op in generator.common] * _TURNS_OF_ONE_TWICE + [(op, op) for op in generator.ops] * 2
        return interleaved(
            [
                (self._patterns(range(1, _TURNS_OF_A_PATTERN)), 6),
                (self._pairs("common", common + twice, 3, invites=0.5), 5),
                (self._pairs("all", _each_pair(generator.ops), 4, invites=0.2), 2),
                ((self._planned(generator.chain, f"chain {turn}") for turn in range(_CHAINS)), 1),
            ]
        )

    def _patterns(self, turns: range) -> Stream:
        rules = graph_rules()
        for turn, name in itertools.product(turns, rules.patterns):
            for again in range(rules.turns.get(name, 1) if turn else 1):
                yield self._planned(partial(self._generator.pattern, name), f"{name} {turn} {again}")

    def _pairs(self, kind: str, pairs: list[Pair], together: int, invites: float) -> Iterator[list[Planned]]:
        pairs = [pair for pair in pairs if self._generator.fits(*pair)]
        Random(0).shuffle(pairs)
        for start in range(0, len(pairs), together):
            yield self._planned(
                partial(self._generator.pairs, pairs[start : start + together], invites), f"{kind} {start}"
            )

    def _planned(self, fill: Callable[[GraphDraft], None], name: str) -> list[Planned]:
        return [Planned(partial(self._generator.made, fill, zlib.crc32(name.encode())))]


def _each_pair(ops: list[str]) -> list[Pair]:
    return [(first, second) for first in ops for second in ops]


def _dtypes_given(spec: Spec) -> set[str]:
    """All of them, where an expression decides."""
    texts = [output.dtype.text.strip("'\"") for output in spec.outputs]
    return {name for text in texts for name in (spec.dtypes if text == "T" else [text] if text in DTYPES else DTYPES)}


def _dtypes_taken(spec: Spec) -> set[str]:
    """By its first tensor, or by one of dtype `T`."""
    tensors = [item for item in spec.inputs if not item.host]
    return {name for item in tensors if item is tensors[0] or item.follows == "T" for name in item.dtypes}
