"""Finds what is wrong with a spec beyond its form, by drawing its cases and holding them against the reference."""

import contextlib
from collections.abc import Iterator

import numpy as np

from ...spec.errors import SpecError
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..case.case import SMALL_ROOM, Limits
from ..case.text import arguments_text
from ..generate.choices import RandomSource
from ..generate.generator import Generator
from ..generate.plan import Plan
from ..oracle.oracle import Oracle

_DRAWS = 1000
_MAX_WASTED = 0.25


def problems(spec: Spec, oracle: Oracle) -> Iterator[SpecError]:
    generator = Generator(spec, oracle, Limits())
    try:
        with np.errstate(all="ignore"):
            yield from _invalid_draws(generator)
            yield from _unreached(generator)
    except SpecError as error:
        yield error


def _invalid_draws(generator: Generator) -> Iterator[SpecError]:
    spec, valid = generator.spec, 0
    for seed in range(_DRAWS):
        with contextlib.suppress(NoCaseError):
            env = generator.drafter.valid(RandomSource(seed), SMALL_ROOM).env
            if clause := generator.oracle.classify(spec, env, altered=False):
                cause = f"a call drawn as valid breaks `{clause.slug}`: {spec.op}({arguments_text(spec, env)})"
                yield SpecError(clause.when.place(), cause, "Narrow the draws, or correct the clause.")
                return
            valid += 1
    if valid < _DRAWS * (1 - _MAX_WASTED):
        cause = f"{_DRAWS - valid} of {_DRAWS} calls drawn as valid are undefined or too large"
        yield SpecError(spec.place(("inputs",)), cause, "Construct valid calls; do not leave them to chance.")


def _unreached(generator: Generator) -> Iterator[SpecError]:
    spec, plan = generator.spec, Plan(generator, 0, _DRAWS)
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
