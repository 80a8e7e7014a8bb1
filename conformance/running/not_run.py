"""Which checks apply to an operator, and which of them a backend rules out."""

from ...spec.dtypes import DTYPES, USUAL_DTYPES
from ...spec.model import Spec
from ..case.case import Limits
from .target import Target


def checks_of(spec: Spec) -> list[str]:
    """The checks that a backend with every optional member would meet."""
    if spec.is_graph:
        return ["accepts-valid", "shape", "dtype", "values", "inputs-unchanged"]
    tensors = any(not (item.host or item.handle) for item in spec.inputs)
    values = [output for output in spec.outputs if not output.handle]
    inplace, subject = spec.inplace, spec.subject
    applies = {
        "accepts-valid": True,
        **dict.fromkeys(("shape", "dtype", "values"), bool(values)),
        **{clause.slug: True for clause in spec.errors},
        **{law.slug: True for law in spec.laws},
        "inputs-unchanged": any(
            item is not subject and not (item.handle or item.name in spec.written) for item in spec.inputs
        ),
        "unchanged-after-error": bool(spec.errors and spec.inputs),
        "guard-zone": tensors,
        "aliasing": any(not (output.host or output.view or output.writes) for output in values)
        and not (inplace and inplace.requirement),
        "earlier-results": True,
        "in-place": bool(inplace),
        "in-place-required": bool(inplace and inplace.requirement),
        "no-copy": bool(not inplace.copies if inplace else subject and not subject.handle),
        "amortised": bool(inplace and inplace.growth),
        "state": bool(subject and subject.update) or len(values) < len(spec.outputs),
        "linearizable": spec.atomic,
    }
    return [name for name, present in applies.items() if present]


def dtypes_of(spec: Spec) -> list[str]:
    """The dtypes of the tensors that it is given. A handle of one fixed dtype is made from a number."""
    on_device = [item for item in spec.inputs if not item.host and not (item.handle and len(item.dtypes) == 1)]
    return [name for name in DTYPES if any(name in item.dtypes for item in on_device)]


def ruled_out(
    spec: Spec, target: Target, limits: Limits, helpers: dict[str, list[str]], barred: dict[str, str]
) -> dict[str, str]:
    """The checks that cannot run, with the reasons. `barred` holds why each broken helper is left out."""
    capabilities, applicable = target.capabilities, checks_of(spec)
    reasons = {
        "the backend has no `view`": (not capabilities.has_view, ["guard-zone"]),
        "the backend has no `storage`": (not capabilities.has_storage, ["aliasing", "no-copy", "amortised"]),
        "the backend sets `inplace = False`": (
            not limits.inplace,
            ["in-place", "in-place-required", "no-copy", "amortised", *(["values"] if spec.written else [])],
        ),
        "the backend sets `threadsafe = False`": (not limits.threads, ["linearizable"]),
        "the backend sets `validates = False`": (
            not limits.validates,
            [*(clause.slug for clause in spec.errors), "unchanged-after-error", "in-place-required"],
        ),
    }
    found = {check: why for why, (holds, checks) in reasons.items() if holds for check in checks if check in applicable}
    if "guard-zone" in found:
        found["layouts"] = found["guard-zone"]
    used = dtypes_of(spec)

    def is_expected(dtype: str) -> bool:
        return dtype in USUAL_DTYPES or (limits.only.dtypes != tuple(DTYPES) and dtype in limits.only.dtypes)

    if missing := [name for name in used if name not in capabilities.limits.dtypes and is_expected(name)]:
        found["dtypes"] = f"the backend's `dtypes` leaves out {', '.join(missing)}"
    if lossy := [name for name in used if name in target.lossy]:
        found["lossy dtypes"] = f"the round trip fails for {', '.join(lossy)}"
    for op in sorted(limits.absent):
        why = barred.get(op, "hangs" if op in target.hanging else "is missing")
        found |= {check if check != "state" else f"state, with {op}": f"its helper {op} {why}" for check in helpers[op]}
    return found
