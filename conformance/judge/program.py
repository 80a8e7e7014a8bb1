"""Says what to do on the bench for each step of a case. The judge runs this, and a reproducer is its transcript."""

import math
from collections.abc import Callable

import numpy as np

from ...spec.dtypes import dtype_of
from ...spec.model import CHOSEN_OUTPUTS, Output
from ..case.case import Case, Step, Value, names_of
from ..case.layouts import geometry
from .bench import Bench
from .calling import Call, Returned
from .compiled import graph_of


class Program:
    """It never looks at what the backend gave: the bench does."""

    def __init__(self, case: Case, method_of: Callable[[str], str | None], bench: Bench) -> None:
        self._case, self._method_of, self._bench = case, method_of, bench
        self._given: set[Value] = set()
        self._grows = bool(case.spec.inplace and case.spec.inplace.requirement)
        """Whether the operator or its helpers may resize a tensor where it is."""

    def step(self, step: Step) -> None:
        bench, target, call = self._bench, step.target, self.prepare(step)
        if target and (step.stays or step.grows):
            bench.watch_storage(target.name)
        for sizes, dtype in self._allocations(step) if self._case.dirty else ():
            bench.dirty_memory(sizes, dtype)
        if step.clause:
            bench.call_invalid(call, step.clause.slug, step.clause.raises, names_of(target))
        elif step.nodes and not step.compiled:
            for node in step.nodes:
                bench.call(self.prepare(node))
            bench.collect(names_of(step.results))
            self._check_results(step)
        else:
            bench.call(call)
            self._check_results(step)
        written = [target, *step.written]
        for value in step.operands:
            if value not in written and not value.handle:
                bench.check_holds(value.name, "unchanged-after-error" if step.clause else "inputs-unchanged")
            if value.layout != "contiguous":
                bench.check_guard_zone(value.name, written=value in written)

    def finish(self) -> None:
        """A case with no call checks the two conversions, and one with several that they left all else alone."""
        for value in self._case.values.values() if len(self._case.steps) != 1 else ():
            self._give(value)
            if not value.handle:
                self._bench.check_holds(value.name, "earlier-results" if self._case.steps else "round-trip")
            if value.layout != "contiguous":
                self._bench.check_guard_zone(value.name)

    def prepare(self, step: Step) -> Call:
        """Give the bench the step's operands, and describe its call."""
        for value in step.operands:
            self._give(value)
        if step.compiled:
            graph, results = graph_of(step), [self._result(value) for value in step.results]
            return Call("compile", graph.inputs, outputs=results, graph=graph)
        predicted = {each.output.name: self._returned(each.output, each.values) for each in step.predictions}
        outputs = [
            predicted.get(output.name)
            or (Returned(output.name, form="unwanted", optional=True) if predicted else self._returned(output, []))
            for output in step.spec.outputs
            if not output.writes and (output.name in predicted or not output.when)
        ]
        attrs = dict(step.attrs)
        wanted = attrs.pop(CHOSEN_OUTPUTS, None) if step.spec.chooses_outputs else None
        method, inputs = self._method_of(step.spec.op) or step.spec.method, list(map(names_of, step.inputs))
        needs_out = bool(step.spec.inplace and (step.out or step.spec.subject))
        return Call(method, inputs, attrs, outputs, names_of(step.out), needs_out, wanted)

    def _give(self, value: Value) -> None:
        if value.given is None or value in self._given:
            return
        self._given.add(value)
        if value.host:
            self._bench.give_host(value.name, value.given)
        elif value.layout == "contiguous":
            self._bench.give(value.name, value.given, resizable=self._grows)
        else:
            laid_out = geometry(value.layout, value.given.shape)
            give = self._bench.give_far_view if laid_out.is_far else self._bench.give_view
            give(value.name, value.given, laid_out, resizable=self._grows)

    def _returned(self, output: Output, values: list[Value]) -> Returned:
        form = "state" if output.handle else "host" if output.host else "tensor"
        undeclared = self._undeclared(values[0]) if values and form == "tensor" else ""
        name = values[0].name if values and not output.variadic else output.name
        items = names_of(values) if output.variadic else None
        return Returned(name, items, form, output.optional, undeclared)

    def _result(self, value: Value) -> Returned:
        """Of a compiled step."""
        if value.host:
            return Returned(value.name, form="host")
        return Returned(value.name, undeclared=self._undeclared(value))

    def _undeclared(self, value: Value) -> str:
        """A tensor's dtype, if the backend does not list that."""
        dtype = dtype_of(value.array).name
        return "" if dtype in self._case.dtypes else dtype

    def _check_results(self, step: Step) -> None:
        bench, target, own = self._bench, step.target, step.spec is self._case.spec
        for prediction in (each for each in step.predictions if not each.output.handle):
            for value, expected in zip(prediction.values, prediction.expected, strict=True):
                if prediction.output.writes:
                    bench.check_written(value.name, expected)
                else:
                    bench.check_result(value.name, expected, fresh=own and is_fresh(prediction.output, step))
        if target and step.update and not target.handle:
            bench.check_holds(target.name, "state", step.update)
        if target and step.stays:
            bench.check_stays(target.name)
        elif target and step.grows:
            bench.check_amortised(target.name)

    def _allocations(self, step: Step) -> list[tuple[list[int], np.dtype]]:
        """The sizes that a call is likely to allocate: its outputs', and the usual capacities of one that grows."""
        tensors = [each for each in step.predictions if not (each.output.host or each.output.handle)]
        arrays = [expected.array for each in tensors for expected in each.expected[:4]]
        arrays = [array for array in arrays if dtype_of(array).name in self._case.dtypes]
        if not step.grows or step.spec.inplace is None:
            return [([array.size], array.dtype) for array in arrays]
        rows, width = len(step.env[step.spec.inplace.target]), math.prod(arrays[0].shape[1:])
        return [
            ([arrays[0].size, *(-(-rows * percent // 100) * width for percent in (140, 150, 200))], arrays[0].dtype)
        ]


def is_fresh(output: Output, step: Step) -> bool:
    """Whether a result must have storage of its own."""
    return not (output.view or output.host or output.writes or step.out or step.compiled)
