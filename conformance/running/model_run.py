"""What `--model` changes in a run: which calls are made, and that a node which is not tested withholds the verdict."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...reports.record import Result
from ...reports.text import some
from ...spec.catalogue import Catalogue
from ...spec.errors import suggest
from ...spec.model_calls import ModelCalls
from ...spec.opsets import OPSETS
from ..generate.model_walk import model_calls, symbols_of
from ..oracle.oracle import Oracle
from .options import Options, UsageError
from .tally import Tally


def for_the_model(options: Options, path: Path) -> Options:
    """The same run, with the model's calls among its specs, and with the model's operators and opset."""
    try:
        from ...backends.adapters.onnx_reading import read_graph

        graph = read_graph(path)
    except ModuleNotFoundError as error:
        raise UsageError(f"--model needs opconform's `onnx` extra: {error}") from None
    except (OSError, ValueError) as error:
        raise UsageError(f"the model {path} cannot be read: {getattr(error, 'strerror', error)}") from None
    if graph.opset not in OPSETS:
        hint = "Export it again, or use onnx.version_converter.convert_version(model, 13)."
        raise UsageError(f"the model {path} has opset {graph.opset}, not one of {OPSETS[0]} to {OPSETS[-1]}. {hint}")
    if options.opset not in (None, graph.opset):
        raise UsageError(f"the model {path} has opset {graph.opset}, and the run asks for {options.opset}")
    for name in options.extents.keys() - (symbols := symbols_of(graph)):
        hint = suggest(name, symbols) if symbols else "All its shapes are fixed."
        raise UsageError(f"the model {path} has no symbolic extent {name!r}. {hint}")
    catalogue = Catalogue(options.specs, graph.opset)
    found = model_calls(path.name, graph, Oracle(catalogue), options.extents)
    if options.ops:
        chosen = {spec.op for spec in catalogue.select(options.ops)}
        for by_operator in (found.calls, found.untested):
            for op in by_operator.keys() - chosen:
                del by_operator[op]
    if not found.calls:
        reasons = [f"\n  {op}, {_listed(nodes)}" for op, nodes in found.untested.items()]
        raise UsageError(
            f"the model {path} has no node that can be tested{' for --op' * bool(options.ops)}{''.join(reasons)}"
        )
    return dataclasses.replace(options, model=None, specs=[*options.specs, found], opset=graph.opset, cases=0)


def results_without_calls(model: ModelCalls, backend: str) -> Iterator[Result]:
    """For the operators of which no node can be tested."""
    for op in (op for op in model.untested if op not in model.calls):
        withhold(result := Result(backend=backend, op=op, status="inconclusive"), model.untested[op])
        yield result


def untested_nodes(model: ModelCalls, op: str, tally: Tally, otherwise: str) -> dict[str, str]:
    """Those of which no call was judged, or any was declined, each with the reason."""
    calls, reasons = model.calls[op], dict(model.untested.get(op, {}))
    judged = {node for call in calls if call.origin in tally.judged_origins for node in call.nodes}
    for call in calls:
        for node in call.nodes:
            if call.origin in tally.declined_origins:
                reasons[node] = f"the backend declines it: {tally.declined_origins[call.origin]}"
            elif node not in judged:
                reasons.setdefault(node, tally.not_run.get(call.origin, otherwise))
    return reasons


def withhold(result: Result, untested: Mapping[str, str]) -> None:
    """A failure stands, but nothing less is a verdict on the model."""
    result.not_run |= {f"node {node}": why for node, why in untested.items()}
    if untested and result.status != "fail":
        result.status, result.reason = "inconclusive", f"not tested: {_listed(untested)}"


def _listed(untested: Mapping[str, str]) -> str:
    by_reason = defaultdict(list)
    for node, why in untested.items():
        by_reason[why].append(node)
    return "; ".join(f"{some(nodes, 'node')}, as {why}" for why, nodes in by_reason.items())
