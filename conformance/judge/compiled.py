"""Describes a step that a backend compiles: a graph, or one call with constants or static extents."""

from typing import Any

from ...spec.model import CHOSEN_OUTPUTS
from ..case.case import Step, Value, names_of
from ..drive.graphs import Graph, Node


def graph_of(step: Step) -> Graph:
    nodes = step.nodes or [step]
    types: dict[str, list[Any]] = {value.name: [value.array.dtype, value.array.shape] for value in step.operands}
    for node in nodes:
        types |= {value.name: [value.array.dtype, shape] for value, shape in _result_shapes(node)}
    values = (*step.operands, *(value for node in nodes for value in node.results))
    return Graph(
        nodes=list(map(_node, nodes)),
        inputs=[value.name for value in step.operands if value not in step.constants],
        constants={value.name: value.array for value in step.constants},
        outputs=names_of(step.results),
        types=types,
        host=[value.name for value in values if value.host],
        static=step.static,
    )


def _node(step: Step) -> Node:
    predicted = {each.output.name: names_of(each.values) for each in step.predictions}
    outputs = [name for output in step.spec.outputs for name in predicted.get(output.name, [None])]
    while outputs and outputs[-1] is None:
        outputs.pop()
    asks = step.spec.chooses_outputs
    attributes = {name: setting for name, setting in step.attrs.items() if not (asks and name == CHOSEN_OUTPUTS)}
    return Node(step.spec.op, list(map(names_of, step.inputs)), attributes, outputs)


def _result_shapes(step: Step) -> list[tuple[Value, tuple[int | None, ...]]]:
    """An extent that depends on the data is None, since no compiler could know it."""
    found: list[tuple[Value, tuple[int | None, ...]]] = []
    for prediction, outline in zip(step.predictions, step.outlines, strict=False):
        shapes = outline.shapes or [value.array.shape for value in prediction.values]
        found += [
            (value, tuple(None if extent is None else int(extent) for extent in shape))
            for value, shape in zip(prediction.values, shapes, strict=True)
        ]
    return found
