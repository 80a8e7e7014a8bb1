"""Assembles a graph: each node is predicted as a call of its own, and the whole becomes the one step of a case."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from ...spec.dtypes import dtype_of
from ...spec.expressions import Env, NoCaseError
from ...spec.graphs import graph_rules
from ...spec.model import Spec
from ..case.case import Case, Limits, Prediction, Step, Value
from .builder import Builder
from .conditions import RuledOutError
from .graph_bounds import GraphRuns
from .oracle import Oracle


def can_be_a_node(spec: Spec, opset: int) -> bool:
    """Whether it is a plain function of its inputs, with bounds of its own, that the opset has."""
    hosts = any(output.host for output in spec.outputs)
    plain = not (spec.stateful or spec.written or spec.derives_bounds or hosts)
    return plain and spec.exists_at(opset) and spec.op not in graph_rules().left_out


def node_builder(spec: Spec, oracle: Oracle, limits: Limits, room: int) -> Builder:
    """For one node, under what the backend and the user allow that operator."""
    if spec.op not in limits.of_nodes:
        raise RuledOutError(f"{spec.op} cannot be in a graph here")
    return Builder(spec, oracle, limits.of_nodes[spec.op], room)


def as_node(step: Step, limits: Limits) -> Step:
    """A committed call whose results, exact or not, later nodes may take."""
    in_any_order = any(expected.any_order is not None for each in step.predictions for expected in each.expected)
    if step.clause or in_any_order or any(dtype_of(value.array).name not in limits.dtypes for value in step.results):
        raise NoCaseError
    for value in step.results:
        value.known = True
    return step


def graph_case(
    spec: Spec,
    nodes: Sequence[Step],
    oracle: Oracle,
    limits: Limits,
    *,
    constants: Collection[Value],
    kept: Collection[Value],
    static: bool,
) -> Case:
    """Its outputs are the results that no node takes, and those that are `kept`."""
    taken = dict.fromkeys(value for node in nodes for value in node.operands)
    given = [value for value in taken if value.given is not None]
    results = [value for node in nodes for value in node.results]
    outputs = [value for value in results if value not in taken or value in kept]
    _name_apart([*given, *results])
    step = Step(spec, [given], {}, None, _description(nodes, given), given, nodes=list(nodes), compiled=limits.compiles)
    step.predictions = [Prediction(spec.outputs[0], GraphRuns(nodes, oracle).expected(outputs), outputs)]
    for each in (step, *nodes) if limits.compiles else ():
        each.static = static or limits.static_only
        each.constants = [v for v in each.operands if v in constants or (v.host and limits.static_only)]
    elements = max(value.array.size for value in (*given, *results))
    values = {value.name: value for value in (*given, *results)}
    return Case(spec, [step], values, elements=elements, work=elements, dtypes=limits.dtypes, opset=limits.opset)


def _name_apart(values: list[Value]) -> None:
    uses = Counter[str]()
    for value in values:
        stem = re.sub(r"(_\d+)+$", "", value.name)
        uses[stem] += 1
        value.name = stem if uses[stem] == 1 else f"{stem}_{uses[stem]}"


def _description(nodes: Sequence[Step], given: list[Value]) -> Env:
    makers = {value: node for node in nodes for value in node.results}
    tensors = [value for value in (*given, *makers) if not value.host]
    return {
        "T": dtype_of(tensors[0].array).name,
        "inputs": [value.array for value in given],
        "ops": [node.spec.op for node in nodes],
        "edges": [f"{makers[v].spec.op}>{node.spec.op}" for node in nodes for v in node.operands if v in makers],
        "types": sorted({dtype_of(value.array).name for value in tensors}),
    }
