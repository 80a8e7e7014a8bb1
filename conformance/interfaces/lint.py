"""Finds what is wrong with a spec beyond its form, by drawing its cases and holding them against the reference."""

import contextlib
import dataclasses
from collections.abc import Iterator

import numpy as np

from ...spec.errors import SpecError
from ...spec.expressions import NoCaseError, TooLargeError
from ...spec.model import Spec
from ..case.case import EVERYTHING, SMALL_ROOM
from ..case.text import arguments_text
from ..generate.choices import RandomSource
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..generate.small_calls import TOO_MANY_PAIRS
from ..oracle.oracle import Oracle
from .spoilers import Spoilers

_DRAWS = 1000
_MAX_WASTED = 0.25


def problems(spec: Spec, oracle: Oracle) -> Iterator[SpecError]:
    generator = Generator(spec, oracle, dataclasses.replace(EVERYTHING, opset=oracle.catalogue.opset))
    try:
        for expression in spec.expressions:
            _ = expression.evaluate  # A built-in spec's are otherwise compiled only if a case needs them.
        with np.errstate(all="ignore"):
            yield from _invalid_draws(generator)
            plan = Plan(generator, 0, _DRAWS)
            yield from _unreached(plan)
            yield from _left_out(plan)
            yield from Spoilers(plan).problems()
    except SpecError as error:
        yield error


def _invalid_draws(generator: Generator) -> Iterator[SpecError]:
    spec, wasted = generator.spec, 0
    for seed in range(_DRAWS):
        try:
            env = generator.drafter.valid(RandomSource(seed), 4 * SMALL_ROOM).env
            if clause := generator.oracle.classify(spec, env, altered=False):
                cause = f"a call drawn as valid breaks `{clause.slug}`: {spec.op}({arguments_text(spec, env)})"
                yield SpecError(clause.when.place(), cause, "Narrow the draws, or correct the clause.")
                return
        except TooLargeError:
            continue  # The plan gives such a call the room that it needs.
        except NoCaseError:
            wasted += 1
    if wasted > _DRAWS * _MAX_WASTED:
        cause = f"{wasted} of {_DRAWS} calls drawn as valid are undefined"
        yield SpecError(spec.place(("inputs",)), cause, "Construct valid calls; do not leave them to chance.")


def _left_out(plan: Plan) -> Iterator[SpecError]:
    spec = plan.generator.spec
    for what, why in plan.left_out.items():
        if what != TOO_MANY_PAIRS:
            place = next((each.place() for each in spec.typical if f"`{each.name}`" in what), spec.place(("inputs",)))
            yield SpecError(place, f"{what} is never run: {why}", "Make it a valid call within the limits.")


def _unreached(plan: Plan) -> Iterator[SpecError]:
    spec = plan.generator.spec
    reached: set[str | None] = set()
    for index in plan.numbers():
        with contextlib.suppress(NoCaseError):
            for step in plan.case(index).steps:
                reached |= {step.law, step.clause.slug if step.clause else None}
    for clause in spec.errors:
        if clause.slug not in reached:
            hint = "An earlier clause may hide it. If it needs two changes to a valid call, add an example."
            yield SpecError(clause.when.place(), f"no case reaches the clause `{clause.slug}`", hint)
    for law in spec.laws:
        if law.slug not in reached:
            yield SpecError(law.result.place(), f"no case reaches the law `{law.slug}`", "Check its `when`.")
