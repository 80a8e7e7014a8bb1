"""Checks that a reported case is the smallest: no extent of it can be lowered by one, or halved, and still fail."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from opconform.conformance.case.codec import freeze_tensor, thaw_tensor
from opconform.conformance.running.job import Job
from opconform.conformance.running.worker import ProcessWorker
from opconform.reports.frozen import FrozenCase
from opconform.reports.record import Failure


def smaller_cases(backend: str, failure: Failure) -> list[str]:
    """Each runs in a new process, as the reported case did. An extent of zero is a case of its own, and not smaller."""
    op, _, check = failure.id.partition("/")
    if not (failure.case and failure.repeats and failure.case.calls):
        return []
    worker, found = ProcessWorker(backend, (), timeout=1), []
    try:
        job = Job(op, worker.request("describe").limits)
        for text, case in _lowered(failure.case, alone=check != "amortised"):
            for _ in range(2):  # A failure in a used process must show in a new one too.
                verdict = worker.attempt(job, case)
                if not (verdict and verdict.violation and verdict.violation.check == check):
                    break
                worker.stop()
            else:
                found.append(f"also fails with {text}")
    finally:
        worker.stop()
    return found


def _lowered(case: FrozenCase, alone: bool) -> Iterator[tuple[str, FrozenCase]]:
    """All axes of one extent together, and each `alone`. The hundred calls that show growth are only cut together."""
    extents = {(name, axis): n for name, tensor in case.tensors.items() for axis, n in enumerate(tensor.shape) if n > 1}
    together = {tuple(place for place in extents if extents[place] == n) for n in extents.values()}
    for places in sorted(together | {(place,) for place in extents if alone}):
        for length in {extents[places[0]] - 1, extents[places[0]] // 2}:
            tensors = dict(case.tensors)
            for name, axis in places:
                cut = np.take(thaw_tensor(tensors[name]), range(length), axis)
                tensors[name] = freeze_tensor(cut, tensors[name].layout)
            yield f"{places[:3]} cut to {length}", replace(case, tensors=tensors)
