"""The other operators that an operator's cases call."""

from ...spec.catalogue import Catalogue
from ...spec.errors import SpecError
from ...spec.expressions import text_of
from ...spec.model import Spec


def helpers(catalogue: Catalogue, spec: Spec) -> dict[str, list[str]]:
    """Their names, each with the checks that need it."""
    needs = {other.op: ["state"] for other in siblings(catalogue, spec)}
    for kind in filter(None, [item.handle for item in spec.inputs] + [output.handle for output in spec.outputs]):
        needs |= {other.op: ["state"] for other in state_operators(catalogue, spec, kind) if other}
    for law in spec.laws:
        needs.setdefault(law.op, []).append(law.slug)
    needs.pop(spec.op, None)
    return needs


def siblings(catalogue: Catalogue, spec: Spec) -> list[Spec]:
    """The others that act on the same kind of state."""
    family = catalogue.family(spec.family) if spec.stateful else []
    return [other for other in family if other.subject and other is not spec]


def state_operators(catalogue: Catalogue, spec: Spec, kind: str) -> tuple[Spec, Spec | None]:
    """The operator of `spec`'s family that makes a handle of this kind, and the one that reads it."""
    family = catalogue.family(spec.family)
    creator = next((other for other in family if any(o.handle == kind for o in other.outputs)), None)
    if creator is None:
        cause = f"no operator of the family `{spec.family}` makes a `{kind}`"
        raise SpecError(spec.place(("inputs",)), cause, f"Add one with an output of `handle: {kind}`.")
    for other in family:
        subject, outputs = other.subject, other.fields.outputs.values()
        reads = subject and [text_of(output.value) for output in outputs] == [subject.name]
        if subject and reads and subject.handle == kind and not subject.update:
            return creator, other
    return creator, None
