"""The smaller graphs, and the plainer ways of compiling a call, that shrinking tries."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ...reports.frozen import FrozenCall, FrozenCase
from ...spec.dtypes import DTYPES
from ..case.case import Case, Step, each
from ..case.codec import freeze, freeze_tensor, thaw_tensor


def smaller_graphs(case: Case) -> Iterator[FrozenCase]:
    """Without all but one run of nodes; without one node; with a node passed over; and in float32."""
    whole, nodes = freeze(case), case.calls
    if len(nodes) > 3:
        yield from (_only(whole, nodes, nodes[start : start + 2]) for start in range(len(nodes) - 1))
    for node in reversed(nodes) if len(nodes) > 1 else ():
        yield _only(whole, nodes, [other for other in nodes if other is not node])
        source, result = node.operands[:1], node.results[0]
        if source and (source[0].array.shape, source[0].array.dtype) == (result.array.shape, result.array.dtype):
            calls = [_renamed(call, {result.name: source[0].name}) for call in whole.calls]
            yield _only(replace(whole, calls=calls), nodes, [other for other in nodes if other is not node])
    yield from (replace(whole, kept=[other for other in whole.kept if other != name]) for name in whole.kept)
    others = {name: t for name, t in whole.tensors.items() if DTYPES[t.dtype].is_float and t.dtype != "float32"}
    if others:
        singles = {name: freeze_tensor(thaw_tensor(tensor).astype("float32")) for name, tensor in others.items()}
        yield replace(whole, tensors=whole.tensors | singles)


def less_compiled(frozen: FrozenCase) -> Iterator[FrozenCase]:
    """With one constant fed instead; with symbolic extents."""
    for name in dict.fromkeys(name for call in frozen.calls for name in call.constants):
        calls = [replace(call, constants=[other for other in call.constants if other != name]) for call in frozen.calls]
        yield replace(frozen, calls=calls)
    if any(call.static for call in frozen.calls):
        yield replace(frozen, calls=[replace(call, static=False) for call in frozen.calls])


def _only(whole: FrozenCase, nodes: list[Step], kept: list[Step]) -> FrozenCase:
    """The results of the other nodes are fed as data."""
    calls = [call for call, node in zip(whole.calls, nodes, strict=True) if any(node is other for other in kept)]
    made = {name for call in calls for name in call.outputs}
    arrays = {value.name: value.array for node in nodes for value in (*node.operands, *node.results)}
    given = dict.fromkeys(
        name for call in calls for operand in call.inputs for name in each(operand) if name not in made
    )
    tensors = {name: whole.tensors.get(name) or freeze_tensor(arrays[name]) for name in given}
    return FrozenCase(calls, tensors, kept=[name for name in whole.kept if name in made])


def _renamed(call: FrozenCall, names: Mapping[str, str]) -> FrozenCall:
    inputs = [
        [names.get(name, name) for name in operand]
        if isinstance(operand, list)
        else operand and names.get(operand, operand)
        for operand in call.inputs
    ]
    return replace(call, inputs=inputs)
