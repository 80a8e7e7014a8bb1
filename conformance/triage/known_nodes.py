"""Tells a graph's own fault from a known fault of one of its operators."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...reports.frozen import FrozenCase
from ...spec.catalogue import key_of
from ...spec.expressions import NoCaseError
from ..case.case import Case, Limits, Step
from ..case.codec import freeze_call, freeze_tensor
from ..judge.verdict import FATAL, Verdict
from ..oracle.oracle import Oracle
from ..oracle.thawing import thaw
from .baseline import Entry, Matcher


class KnownNodes:
    def __init__(self, entries: Sequence[Entry], oracle: Oracle, limits: Limits) -> None:
        self._oracle, self._limits = oracle, limits
        self._entries = defaultdict[str, list[Entry]](list)
        for entry in entries:
            self._entries[key_of(entry.op)].append(entry)
        self._matchers: dict[tuple[str, bool], Matcher] = {}

    def would_kill(self, case: Case) -> bool:
        """Whether a known crash or hang covers one of its nodes."""
        return any(self._covers(node, fatal=True) for step in case.steps for node in step.nodes)

    def excused(self, case: Case, verdict: Verdict, judge: Callable[[Case], Verdict]) -> Verdict:
        """A graph is not judged if one of its nodes, run alone on the right operands, fails in a known way."""
        for node in (node for node in case.calls if self._covers(node, fatal=False)):
            try:
                alone = self._alone(node)
            except NoCaseError:
                continue
            violation = judge(alone).violation
            if violation and self._matcher(node, fatal=False).find(alone, violation) is not None:
                return Verdict(not_run={f"some graphs with {node.spec.op}": "a known failure of that node spoils them"})
        return verdict

    def _alone(self, node: Step) -> Case:
        tensors = {value.name: freeze_tensor(value.array) for value in node.operands}
        frozen = FrozenCase([replace(freeze_call(node), outputs=[])], tensors)
        return thaw(frozen, node.spec, self._oracle, self._limits.of_nodes[node.spec.op])

    def _covers(self, node: Step, fatal: bool) -> bool:
        return bool(self._matcher(node, fatal).covering(Case(node.spec, [node])))

    def _matcher(self, node: Step, fatal: bool) -> Matcher:
        key = key_of(node.spec.op), fatal
        if key not in self._matchers:
            self._matchers[key] = Matcher(node.spec, [e for e in self._entries[key[0]] if (e.check in FATAL) == fatal])
        return self._matchers[key]
