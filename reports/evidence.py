"""How a fault goes wrong and by how much. Baselines and `compare` use it to see that a fault has changed."""

import math
import statistics
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from msgspec import Struct, field

from .frozen import FrozenCase

UNBOUNDED = 1e30
"""Stands for an error that no number measures, such as NaN for 1. JSON has no infinity."""
GROWTH = 4
"""An error may be so many times its stated size before it counts as another fault."""

Measure: TypeAlias = Literal["absolute", "relative", "bounds", "elements"]
"""An error as it is, over the right value, or over its bound, which is half a ULP for an exact result.

`elements` is the share of a result's elements that are wrong.
"""
Errors: TypeAlias = dict[Measure, float]
Symptoms: TypeAlias = dict[str, Errors]
"""Each way in which results were wrong, with the worst errors among those results."""
Glaring: TypeAlias = Literal["nan", "infinity", "zero"]
Typical: TypeAlias = dict[Literal["relative", "elements", Glaring], float]
"""Of some failing cases: their median errors, and the share of them that has each glaring symptom, if any has."""

OF_VALUES = ("value", "zero", "sign of zero", "nan", "infinity", "lost nan", "lost infinity")
"""The symptoms of wrong elements."""
OF_FORM = ("accepted", "dtype", "shape", "size", "handle")
"""The others, with `raises SomeError` and `loses DTYPE`."""

_USEFUL: Errors = {"relative": 0.2, "absolute": 1e6, "bounds": 1e6}
"""An error past these says only that the result is wrong."""
_LEAST_SAMPLES = {"relative": 1, "absolute": 20, "bounds": 8}
_MANY = 200
"""With fewer cases, a result that is far off may yet turn out to be anything."""
_STEEPEST = 16
"""If the worst error is this many times those just below it, other seeds may well find far worse."""


class Allowance(Struct, omit_defaults=True):
    """The wrong results that belong to a fault. With neither field, any does."""

    symptoms: list[str] = []
    """These, at any size."""
    error: Errors = {}
    """Any other result, if it is within GROWTH times each of these."""

    def admits(self, symptom: str, errors: Errors) -> bool:
        if symptom in self.symptoms or not (self.symptoms or self.error):
            return True
        limits = self.error.items()
        return bool(limits) and all(errors.get(measure, UNBOUNDED) <= GROWTH * size for measure, size in limits)


class Evidence(Struct, kw_only=True, omit_defaults=True):
    """What all the cases of a run that show one fault have to say about it."""

    failing: int = 0
    covered: int = 0
    """The cases that its condition covers, whether they fail or pass."""
    fails: float | None = None
    """The share that fails, of the swept cases that its condition covers."""
    sweep: str | None = None
    """A digest of that sweep."""
    numbers: str = "0"
    """The first failing cases, as a hexadecimal number whose bit N stands for case N."""
    also: list[str] = []
    """The other checks that it broke. A wrong state shows under several, by the calls that follow it."""
    worst: Symptoms = {}
    typical: Typical = {}
    """Of its swept cases."""
    allowance: Allowance = field(default_factory=Allowance)
    steady: bool = False
    """Whether its case goes wrong in the very same way in every process."""
    got: str | None = None
    """The first wrong element that its case gives, if that is steady."""
    passes: list[FrozenCase] = []
    """Small cases that its condition covers, and that pass."""


def worst_of(samples: Sequence[Symptoms]) -> Symptoms:
    worst: Symptoms = {}
    for sample in samples:
        for symptom, errors in sample.items():
            known = worst.setdefault(symptom, {})
            known |= {measure: max(size, known.get(measure, 0.0)) for measure, size in errors.items()}
    return worst


def excess(symptoms: Symptoms, allowances: Sequence[Allowance]) -> str | None:
    """The first symptom that none of the allowances admits, in words."""
    for symptom, errors in symptoms.items():
        if not any(allowance.admits(symptom, errors) for allowance in allowances):
            for measure, size in (item for allowance in allowances for item in allowance.error.items()):
                if GROWTH * size < errors.get(measure, UNBOUNDED) < UNBOUNDED:
                    return f"its error grew from {size:.2g} to {errors[measure]:.2g} ({measure})"
            return f"it has the new symptom `{symptom}`"
    return None


def typical_of(samples: Sequence[Symptoms]) -> Typical:
    """Nothing from too few cases to tell."""
    measured = [[errors for errors in sample.values() if errors] for sample in samples]
    if len(measured := [each for each in measured if each]) < 4:
        return {}
    typical: Typical = {
        "relative": statistics.median(max(errors["relative"] for errors in each) for each in measured),
        "elements": statistics.median(sum(errors["elements"] for errors in each) for each in measured),
    }
    for symptom in get_args(Glaring):
        typical[symptom] = sum(symptom in sample for sample in samples) / len(samples)
    return {name: float(f"{size:.2g}") for name, size in typical.items() if 0 < size < UNBOUNDED}


def typical_growth(before: Typical, now: Typical) -> str | None:
    """In words, if the typical case has become far worse."""
    for symptom in get_args(Glaring):
        if before and symptom not in before and now.get(symptom, 0) > 1 / 3:
            return f"it has the new symptom `{symptom}` in {now[symptom]:.0%} of its cases"
    if now and now.get("relative", UNBOUNDED) > GROWTH**3 * before.get("relative", UNBOUNDED):
        return f"its typical relative error grew from {before['relative']:.2g} to {now.get('relative', 'no measure')}"
    if share_has_grown(before.get("elements", 1.0), now.get("elements", 0.0)):
        return f"typically {now['elements']:.0%} of a result is wrong, and not {before['elements']:.0%}"
    return None


def share_has_grown(before: float, now: float) -> bool:
    return now > min(2 * before, (1 + before) / 2) + 0.1


def is_same_element(first: float | str, second: float | str) -> bool:
    """To within what another processor may change."""
    try:
        one, other = (float({"True": 1, "False": 0}.get(str(each), each)) for each in (first, second))
    except ValueError:
        return first == second
    return math.isclose(one, other, rel_tol=0.02) or (math.isnan(one) and math.isnan(other))


def allowance_for(samples: Sequence[Symptoms]) -> Allowance:
    """The narrowest allowance that admits these failing cases, and should admit those of other seeds."""
    worst = worst_of(samples)
    values = [sample["value"] for sample in samples if "value" in sample]
    error = {measure: size for measure in _USEFUL if (size := _settled(measure, values))}
    if "relative" in error:
        error.pop("absolute", None)
    gross = values and not error and typical_of(samples).get("relative", UNBOUNDED) > _USEFUL["relative"]
    if "size" in worst or (gross and len(samples) < _MANY):
        return Allowance()
    sized = Allowance(error=error)
    symptoms = {symptom for symptom, errors in worst.items() if not (error and sized.admits(symptom, errors))}
    if "zero" in symptoms or gross:  # A result that is never written, or is misplaced, loses whatever belongs there.
        symptoms |= {"zero", "sign of zero", "lost nan", "lost infinity"}
    return Allowance(sorted(symptoms), error)


def _settled(measure: Measure, samples: list[Errors]) -> float | None:
    """The worst error, raised by as much as it stands above the worst tenth; None if it tells nothing."""
    sizes = sorted((errors[measure] for errors in samples), reverse=True)
    if len(sizes) < _LEAST_SAMPLES[measure]:
        return None
    slope = sizes[0] / sizes[max(4, len(sizes) // 10)] if len(sizes) > 4 else GROWTH
    size = float(f"{sizes[0] * slope:.2g}")
    return size if slope <= _STEEPEST and size <= _USEFUL[measure] else None
