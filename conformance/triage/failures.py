"""A failing case, as the run record holds it."""

from pathlib import Path

from ...reports.record import Failure, Kind
from ...spec.errors import Place
from ...spec.model import CHECKS, Spec
from ..case.case import MAX_ELEMENTS, Case
from ..case.codec import freeze
from ..case.text import call_lines
from ..judge.verdict import FATAL, Violation
from .trials import FailingCase


def rule_text(spec: Spec, check: str) -> str:
    """What the check demands, and where the spec says so."""
    stated: dict[str, tuple[str, tuple[str, ...]]] = {c.slug: (str(c), ("errors", c.slug)) for c in spec.errors}
    stated |= {law.slug: (law.text, ("laws", law.slug)) for law in spec.laws}
    if check not in stated:
        return CHECKS[check]
    text, keys = stated[check]
    file, line = spec.place(keys)
    return f"{text}   ({Place(Path(file).name if Path(file).is_absolute() else file, line)})"


def _kind(violation: Violation) -> Kind:
    if violation.check in FATAL:
        return "crash"
    if violation.noticed_by == "rejects" or violation.check == "unchanged-after-error":
        return "accepted" if "accepted" in violation.symptoms else "mishandled"
    return "refused" if violation.noticed_by in ("accepts-valid", "signature", "unsupported") else "wrong"


def _symptoms(violation: Violation) -> set[str]:
    """Those of wrong values, with `inexact` for a result that has a bound and is near it."""
    near = " within " in violation.want
    symptoms = violation.symptoms.items() if violation.first_wrong else ()
    return {"inexact" if near and errors["relative"] < 0.05 else symptom for symptom, errors in symptoms}


def to_failure(case: Case, violation: Violation, shrunk: FailingCase | None = None) -> Failure:
    helpers = sorted({step.spec.op for step in case.steps[: violation.step + 1] if step.spec is not case.spec})
    message = violation.message
    if helpers and violation.noticed_by not in ("rejects", "signature", "unsupported"):
        message += f" ({case.spec.op}, checked with {' and '.join(helpers)})"
    if case.spec.is_graph and case.steps:
        *others, last = ops = [node.spec.op for node in case.calls]
        message += f", in a graph of {', '.join(others)} and {last}" if others else f", with {ops[0]} as the only node"
    return Failure(
        id=f"{case.spec.op}/{violation.check}",
        message=message,
        kind=_kind(violation),
        ours=case.spec.ours(violation.check, _symptoms(violation)),
        spec=rule_text(case.spec, violation.check),
        origin=(shrunk.original.case if shrunk and shrunk.original else case).origin,
        calls=call_lines(
            case, elements=violation.noticed_by not in ("rejects", "shape", "dtype", "aliasing", "unsupported")
        ),
        want=violation.want,
        got=violation.got,
        repeats=shrunk is None or shrunk.repeats,
        outgrown=shrunk.outgrown if shrunk else "",
        case=freeze(case) if case.elements <= MAX_ELEMENTS else None,
    )
