"""Spoils the reference's results in standard ways, to find the wrong ones that a spec's bounds would let through."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from ...spec.dtypes import Array, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import MEMO, Env, NoCaseError
from ...spec.model import Output
from ..case.case import Expected, Step
from ..case.text import arguments_text
from ..generate.plan import Plan
from ..generate.recipes import Fill, Recipe, Replay
from ..judge.comparing import wrong_elements

_SIZE_CLASSES = {"short axes": 64, "axes of up to 4,096": 4096, "longer axes": np.inf}
_SIGNATURES = 6
"""For each dtype and size class."""
_MOST_SIGNATURES = 48
"""While a spoil has got through them all. Where errors build up, as along a recurrence, few signatures are sharp."""
_LARGEST = 1 << 19
_ENOUGH = 32
"""A case with so many elements that a spoil changes is evidence by itself. Smaller ones are pooled."""
_PLAIN_DATA = ("ties", "positive")
"""Small numbers, on which every element must be judged."""
_OFF, _SIGN = "a result that is a few percent off", "a result with the wrong sign"

Finding = tuple[str, str, str, str]
"""An output, a spoil, a dtype and a size class."""


class Spoilers:
    """A spoil gets through unless, in some kind of data that the plan gives such calls, it is mostly noticed."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._generator, self._spec = plan, plan.generator, plan.generator.spec
        self._noticed: dict[Finding, dict[object, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
        """The elements that were noticed and those that were spoilt: by the case, or for small ones by their data."""
        self._examples: dict[Finding, str] = {}
        self._unjudged: dict[str, str] = {}

    def problems(self) -> Iterator[SpecError]:
        spec = self._spec
        if not any(each.accuracy or each.slack or each.undefined or each.also or each.derived for each in spec.outputs):
            return
        tried, telling = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for recipe, group in self._signatures():
            few = telling[group] < _SIGNATURES and tried[group] < 4 * _SIGNATURES
            if few or (tried[group] < _MOST_SIGNATURES and any(each[2:] == group for each in self._missed())):
                tried[group] += 1
                telling[group] += self._try(recipe, *group)
        for name, example in self._unjudged.items():
            cause = f"NaN, a huge number or an index out of range would pass in `{name}` on plain data: {example}"
            hint = (
                "List the right answers under `also` or `between`. If there is no such set, say why in `why_undefined`."
            )
            yield SpecError(spec.place(("outputs", name)), cause, hint)
        missed: dict[tuple[str, str], list[Finding]] = defaultdict(list)
        for finding in self._missed():
            missed[finding[:2]].append(finding)
        for (name, spoil), findings in missed.items():
            where = "; ".join(f"{dtype} with {size}" for _, _, dtype, size in findings)
            cause = f"{spoil} would pass as `{name}`, in {where}. One such call: {self._examples[findings[0]]}"
            hint = (
                "Make the bound relative and no wider than a correct kernel needs, or add exact `data` for long sums."
            )
            yield SpecError(spec.place(("outputs", name)), cause, hint)

    def _missed(self) -> Iterator[Finding]:
        for finding, counts in self._noticed.items():
            if not any(noticed >= 0.75 * spoilt for noticed, spoilt in counts.values()):
                yield finding

    def _signatures(self) -> Iterator[tuple[Recipe, tuple[str, str]]]:
        """The plan's valid single calls, each with its dtype and its size class."""
        for number in self._plan.numbers():
            recipe = self._plan.recipe(number)
            if recipe and recipe.fill.dirty and not recipe.scenario and recipe.elements <= _LARGEST:
                with contextlib.suppress(NoCaseError):
                    step = self._plan.sketch(number).step
                    longest = max((extent for value in step.operands for extent in value.array.shape), default=1)
                    size = next(name for name, most in _SIZE_CLASSES.items() if longest <= most)
                    if MEMO in step.env and not step.clause:
                        yield recipe, (step.env["T"] or "its dtype", size)

    def _try(self, recipe: Recipe, dtype: str, size: str) -> bool:
        """Whether the signature has a result to spoil that need not be exact."""
        profiles, telling = self._generator.drafter.profiles, False
        own = [name for name in (*self._spec.fields.data, "whole") if name in profiles]
        for profile in ("random", "late", *own, *(_PLAIN_DATA if recipe.elements <= 4096 else ())):
            fill = Fill(seed=recipe.fill.seed, profile=profiles.index(profile))
            with contextlib.suppress(NoCaseError):
                sketch = self._generator.sketch(Replay(replace(recipe, fill=fill)), recipe.room)
                sketch.finish()
                for output, spoil, noticed in self._spoils(sketch.step, profile):
                    finding = output.name, spoil, dtype, size
                    pool = recipe.fill.seed if noticed.size >= _ENOUGH else output.dtype.evaluate(sketch.step.env)
                    counts = self._noticed[finding][pool, profile]
                    counts[:] = counts[0] + int(noticed.sum()), counts[1] + noticed.size
                    self._examples.setdefault(finding, self._text(sketch.step))
                    telling = True
        return telling

    def _spoils(self, step: Step, profile: str) -> Iterator[tuple[Output, str, Array]]:
        """For each spoil, whether each element that it clearly changes is noticed."""
        dropped = list(self._with_something_dropped(step)) if profile not in _PLAIN_DATA else []
        for place, prediction in enumerate(step.predictions):
            output, expected = prediction.output, prediction.expected[0] if prediction.expected else None
            if expected is None or not expected.array.size or expected.definite:
                continue
            if profile in _PLAIN_DATA:
                if not output.why_undefined and _lets_anything_through(expected):
                    self._unjudged.setdefault(output.name, self._text(step))
                continue
            spoilt = {spoil: arrays[place] for spoil, arrays in dropped if len(arrays) > place}
            for spoil, noticed in _noticed(expected, spoilt, whole=profile != "late"):
                if noticed.size:
                    yield output, spoil, noticed

    def _with_something_dropped(self, step: Step) -> Iterator[tuple[str, list[Array]]]:
        """The results without the last term of the first input's longest axis, and without each later float input."""
        spec, oracle = self._spec, self._generator.oracle
        tensors = [
            item.name for item in spec.inputs if not (item.host or item.variadic) and step.env[item.name] is not None
        ]
        for name in (name for name in tensors if dtype_of(step.env[name]).is_float and not step.clause):
            array = step.env[name].copy()
            if name == tensors[0] and array.size > 1:
                np.moveaxis(array, int(np.argmax(array.shape)), 0)[-1] = 0
                spoil = f"a result that lacks a term of `{name}`"
            else:
                array[...], spoil = 0, f"a result that ignores `{name}`"
            env: Env = step.env | {name: array, MEMO: {}}
            with contextlib.suppress(NoCaseError, SpecError):
                if oracle.classify(spec, env) is None:
                    predictions = oracle.predict(spec, env, oracle.outline(spec, env, 8 * _LARGEST))
                    yield spoil, [each.expected[0].array for each in predictions if each.expected]

    def _text(self, step: Step) -> str:
        return f"{self._spec.op}({arguments_text(self._spec, step.env)})"


def _lets_anything_through(expected: Expected) -> bool:
    """Whether an element that has a finite value could be NaN or huge, or an integer either end of its type."""
    want, dtype = expected.array, dtype_of(expected.array)
    huge = min(1000 * (1 + np.abs(want.astype(np.float64))[np.isfinite(want)].max(initial=0)), dtype.high)
    wild = [-huge, huge] if dtype.is_float else [dtype.low, dtype.high]
    passes = np.logical_and.reduce([~wrong_elements(np.full_like(want, each), expected) for each in wild])
    return bool((passes & np.isfinite(want)).any())


def _noticed(expected: Expected, spoilt: dict[str, Array], whole: bool) -> Iterator[tuple[str, Array]]:
    """With `whole`, also for the spoils of every element. Those count where the result is not tiny beside the rest."""
    want, dtype = expected.array, dtype_of(expected.array)
    wide = want.astype(np.float64)
    finite = np.isfinite(wide)
    if whole and dtype.is_float:
        size = np.abs(np.where(finite, wide, 0))
        significant = (
            (size >= size.max() / 100)
            & (size > max(128 * dtype.least, min(dtype.tiny, 1e-30) / dtype.eps))
            & (size < dtype.high / 2)
        )
        for spoil, factor in ((_OFF, 1 + max(0.02, 5 * dtype.eps)), (_SIGN, -1)):
            yield spoil, wrong_elements((wide * factor).astype(want.dtype), expected)[significant]
    for spoil, other in spoilt.items():
        if other.shape == want.shape and dtype.is_float:
            changed = finite & (
                np.abs(other.astype(np.float64) - wide)
                > max(8 * dtype.eps, 0.02 if dtype.bits <= 16 else 1e-4) * np.abs(wide) + dtype.tiny
            )
            yield spoil, wrong_elements(other, expected)[changed]
