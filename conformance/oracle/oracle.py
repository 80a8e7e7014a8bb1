"""What a call must do: the spec's clauses classify it, and its model or the reference gives the results."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NoReturn

import numpy as np

from ...backends import BackendUnavailableError
from ...backends.names import import_attribute
from ...backends.numpy_backend import NumpyBackend
from ...spec.calls import checked_inputs
from ...spec.catalogue import Catalogue, key_of
from ...spec.dtypes import DTYPES, Array, DType, dtype_of
from ...spec.errors import SpecError, suggest
from ...spec.expressions import MEMO, Env, NoCaseError, TooLargeError
from ...spec.guard import Guard
from ...spec.model import CHOSEN_OUTPUTS, Clause, Output, Spec
from ..case.case import Expected, Outline, Prediction, each
from ..case.text import arguments_text
from .bounds import Bounds, expect
from .derived import Derivation, Runs, Stage
from .domains import check_values


class Oracle:
    def __init__(self, catalogue: Catalogue, defers: bool = False) -> None:
        """If it `defers`, a derived bound is at first only its cheapest part, and the judge asks for the rest."""
        self.catalogue, self._defers = catalogue, defers
        self._backend = NumpyBackend()
        self._backend.opset = catalogue.opset
        self._at_opsets = {catalogue.opset: self}
        self._methods = {key_of(name): name for name in dir(self._backend) if not name.startswith("_")}
        self._references: dict[Spec, Callable[..., Any]] = {}

    def at(self, opset: int | None) -> "Oracle":
        """The one for the same specs at another opset."""
        if opset not in self._at_opsets:
            other = Oracle(self.catalogue.at(opset), self._defers)
            self._at_opsets.setdefault(opset, other)._at_opsets = self._at_opsets
        return self._at_opsets[opset]

    def operators(self, caller: Spec) -> Callable[..., Any]:
        """What runs the operators that the expressions of a spec name."""
        return partial(self._operate, caller)

    def classify(self, spec: Spec, env: Env, altered: bool = True) -> Clause | None:
        """The first clause that the call breaks, or None if it is valid; NoCaseError if it is undefined.

        This also sets `T` from the inputs. A clause that cannot be evaluated is the spec's fault, unless the
        call was `altered` into one that the spec did not foresee.
        """
        typed = _set_type(spec, env)
        try:
            for clause in spec.errors:
                if clause.when.evaluate(env):
                    if typed or clause.when.reads_dtype:
                        return clause
                    break
            if not typed:
                raise NoCaseError("the spec does not list its dtypes")
            for slug, condition in spec.undefined.items():
                if condition.evaluate(env):
                    raise NoCaseError(f"the spec leaves it undefined, as `{slug}`")
            for item in spec.inputs:
                if item.within:
                    check_values(item, env)
        except SpecError as error:
            if not altered:
                raise
            raise NoCaseError(error.cause) from None
        return None

    def fits_in_place(self, spec: Spec, env: Env) -> bool:
        assert spec.inplace is not None
        try:
            return bool(spec.inplace.when.evaluate(env) and each(env[spec.inplace.target]))
        except SpecError:
            return False

    def outline(self, spec: Spec, env: Env, room: int) -> list[Outline]:
        """The outputs of a valid call; TooLargeError if one would have more than `room` elements."""
        present = [output for output in spec.outputs if _is_present(output, env)]
        if spec.chooses_outputs and (chosen := env[CHOSEN_OUTPUTS]) is not None:
            present = [output for output in present if output.name in chosen or not output.optional]
            if not present:
                raise NoCaseError("it asks for no output")
        return [Outline(output, _dtype(output, env), _shapes(output, env, room)) for output in present]

    def predict(self, spec: Spec, env: Env, stated: list[Outline]) -> list[Prediction]:
        if spec.derives_bounds:
            return self._derived(spec, env, stated)
        widened = any(output.accuracy and dtype.is_float for output, dtype, _ in stated)
        if widened:
            env = env | {MEMO: {}} | {item.name: _widen(env[item.name]) for item in spec.inputs}
        results = _modelled(spec, env) if spec.modelled else self._reference(spec, env)
        predictions = []
        by_name = dict(zip(spec.fields.outputs, results, strict=False))
        for output, dtype, shapes in (outline for outline in stated if outline.output.name in by_name):
            result = by_name[output.name]
            arrays = list(map(np.asarray, result)) if output.variadic else [np.asarray(result)]
            if shapes is not None and not _agree(shapes, arrays):
                self._disagree(spec, env, output, f"has shape {[a.shape for a in arrays]}, not {shapes}")
            prediction = Prediction(output, expected := [])
            for array in arrays:
                if array.dtype != dtype.numpy and not (widened or spec.modelled):
                    self._disagree(spec, env, output, f"has dtype {array.dtype}, not {dtype.name}")
                rounded = array.astype(dtype.numpy, copy=False)
                if output.any_order and (axis := output.any_order.evaluate(env)) is not None:
                    expected.append(Expected(np.sort(rounded, axis), signed_zero=False, any_order=axis))
                elif (widened and output.accuracy) or output.slack or output.undefined or output.also:
                    bounds = Bounds(dtype)
                    expected.append(expect(spec, output, bounds, rounded, array, env, results, widened))
                    prediction.terms = bounds.terms
                else:
                    expected.append(Expected(rounded, signed_zero=output.signed_zero))
            predictions.append(prediction)
        return predictions

    def results(self, spec: Spec, env: Env) -> dict[str, Any]:
        """What the reference gives for a valid call, by the names of the outputs."""
        results = _modelled(spec, env) if spec.modelled else self._reference(spec, env)
        return dict(zip(spec.fields.outputs, results, strict=False))

    def _derived(self, spec: Spec, env: Env, stated: list[Outline]) -> list[Prediction]:
        runs = Runs(spec, env, [outline.output.name for outline in stated], self._reference)
        derivation, predictions = Derivation(runs, [outline.dtype for outline in stated]), []
        for place, (output, dtype, shapes) in enumerate(stated):
            # Whether an integer result is exact decides if a later call may use it, and a race cannot wait either.
            stages = list(Stage) if self._defers and dtype.is_float and not spec.stateful else [max(Stage)]
            first, *wider = (partial(derivation.expected, place, stage) for stage in stages)
            predictions.append(Prediction(output, [expected := first()], wider=[*wider]))
            if shapes is not None and not _agree(shapes, [expected.array]):
                self._disagree(spec, env, output, f"has shape {expected.array.shape}, not {shapes[0]}")
        return predictions

    def _operate(self, caller: Spec, op: str, guard: Guard | None, /, *inputs: Any, **attrs: Any) -> Any:
        """Run the reference on arrays. Any operator but the caller's own is as it stands by default."""
        oracle = self if op == caller.op else _built_in() if caller.built_in else self.at(None)
        spec = oracle.catalogue[op]
        attrs = {name: value for name, value in attrs.items() if value is not None}
        if guard:
            given = checked_inputs(spec, inputs, attrs, guard)
        else:
            given = [_as_arrays(value, item.variadic) for item, value in zip(spec.inputs, inputs, strict=False)]
        results = oracle._call(spec, given, attrs)
        return results[0] if len(results) == 1 else results

    def _reference(self, spec: Spec, env: Env, function: Callable[..., Any] | None = None) -> list[Any]:
        inputs = [env[item.name] for item in spec.inputs]
        attrs = {attr.name: env[attr.name] for attr in spec.attrs if env[attr.name] is not None}
        if spec.chooses_outputs:
            attrs.pop(CHOSEN_OUTPUTS, None)
        try:
            return self._call(spec, inputs, attrs, function)
        except SpecError:
            raise
        except Exception as error:
            cause = f"the spec calls {spec.op}({arguments_text(spec, env)}) valid, but the reference raises {error!r}"
            raise SpecError(
                spec.place(("errors",)), cause, "Add the missing clause, or correct the reference."
            ) from error

    def _call(
        self, spec: Spec, inputs: list[Any], attrs: dict[str, Any], function: Callable[..., Any] | None = None
    ) -> list[Any]:
        """Like a backend, a reference writes to the inputs that the spec says, and returns only the other outputs."""
        function = function or self._references.get(spec) or self._references.setdefault(spec, self._find(spec))
        wrap, unwrap, written = self._backend.from_numpy, self._backend.to_numpy, {}
        for index, value in enumerate(inputs):
            item = spec.inputs[index]
            if item.name in spec.written:
                written[item.name] = inputs[index] = value = value.copy()
            if spec.reference or item.host or value is None:
                continue
            if item is spec.subject:
                attrs["out"] = inputs[index] = wrap(value.copy())
            else:
                inputs[index] = list(map(wrap, value)) if item.variadic else wrap(value)
        outputs = [output for output in spec.outputs if not output.writes] if written else spec.outputs
        results = _listed(outputs, function(*inputs, **attrs))
        for index, (output, part) in enumerate(zip(() if spec.reference else outputs, results, strict=False)):
            if not output.host and part is not None:
                results[index] = list(map(unwrap, part)) if output.variadic else unwrap(part)
        for index, output in enumerate(spec.outputs if written else ()):
            if output.writes:
                results.insert(index, written[output.writes])
        return results

    def _find(self, spec: Spec) -> Callable[..., Any]:
        hint = "Name a function in `reference: file.py:function`, or give each output a `value`."
        if callable(spec.reference):
            return spec.reference
        if spec.reference:
            try:
                function: Callable[..., Any] = import_attribute(*spec.reference.rsplit(":", 1))
            except (BackendUnavailableError, TypeError) as error:
                raise SpecError(spec.place(("reference",)), f"cannot load the reference: {error}", hint) from None
        elif key_of(spec.op) in self._methods:
            function = getattr(self._backend, self._methods[key_of(spec.op)])
        else:
            raise SpecError(spec.place(("op",)), f"{spec.op} has no reference", hint)
        return function

    def _disagree(self, spec: Spec, env: Env, output: Output, what: str) -> NoReturn:
        cause = f"the reference's `{output.name}` {what}, for {spec.op}({arguments_text(spec, env)})"
        raise SpecError(spec.place(("outputs", output.name)), cause, "Correct the spec or the reference.")


@cache
def _built_in() -> Oracle:
    return Oracle(Catalogue())


def _listed(outputs: Sequence[Output], returned: Any) -> list[Any]:
    """One output is returned bare, also where other calls have more."""
    if not outputs:
        return []
    bare = len(outputs) == 1 or (outputs[1].when and not isinstance(returned, tuple))
    return [returned] if bare else list(returned)


def _set_type(spec: Spec, env: Env) -> bool:
    """Set `T`, and say whether every input is present and has a dtype that it may have."""
    shared: dict[str, str] = {}
    typed = True
    for item in spec.inputs:
        value = env[item.name]
        if value is None and not item.optional:
            raise NoCaseError
        for array in each(value):
            dtype = dtype_of(array).name
            if shared.setdefault(item.follows or item.name, dtype) != dtype or dtype not in item.dtypes:
                typed = False
    env["T"] = shared.get("T") or env.get("T")
    return typed


def _modelled(spec: Spec, env: Env) -> list[Any]:
    return [output.value.evaluate(env) for output in spec.outputs if output.value and _is_present(output, env)]


def _is_present(output: Output, env: Env) -> bool:
    return output.when is None or bool(output.when.evaluate(env))


def _dtype(output: Output, env: Env) -> DType:
    name = output.dtype.evaluate(env)
    if name not in DTYPES:
        raise SpecError(output.dtype.place(), f"{name!r} is not a dtype", suggest(str(name), DTYPES))
    return DTYPES[name]


def _shapes(output: Output, env: Env, room: int) -> list[Any] | None:
    if output.shape is None:
        return None
    shapes = output.shape.evaluate(env) if output.variadic else [output.shape.evaluate(env)]
    try:
        for shape in shapes:
            if (elements := math.prod(filter(None, shape))) > room:
                raise TooLargeError(elements, room)
    except TypeError:
        cause = f"`{output.shape.text}` gives {shapes}, which is no shape"
        raise SpecError(output.shape.place(), cause, "Give a list of extents.") from None
    return list(shapes)


def _agree(shapes: list[Any], arrays: list[Array]) -> bool:
    """An extent of None depends on the data."""
    return len(shapes) == len(arrays) and all(
        tuple(shape) == array.shape
        or (len(shape) == array.ndim and all(a in (None, b) for a, b in zip(shape, array.shape, strict=True)))
        for shape, array in zip(shapes, arrays, strict=True)
    )


def _widen(value: Any) -> Any:
    if type(value) is list:
        return list(map(_widen, value))
    return None if value is None else value.astype(dtype_of(value).wide, copy=False)


def _as_arrays(value: Any, variadic: bool) -> Any:
    return None if value is None else [np.asarray(part) for part in value] if variadic else np.asarray(value)
