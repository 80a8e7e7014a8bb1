"""The spec that stands for a function: inputs as the user states them, and outputs as the reference gives them."""

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...backends.adapters.functions import AS_WRITTEN, Pair
from ...spec.catalogue import Catalogue, Definition
from ...spec.dtypes import Array, dtype_of
from ...spec.expressions import NoCaseError
from ...spec.functions import magnitude
from ..case.case import EVERYTHING, MAX_ELEMENTS
from ..generate.choices import Label, RandomSource, Role
from ..generate.drafts import Drafter
from ..oracle.oracle import Oracle
from .function_precision import narrows
from .function_shapes import ANY_EXTENT, Names, Shapes, Size

_NUDGE = 64
_PROBED = 8
_PROBED_LONG = 256
_WORK_PER_ELEMENT = 256
"""So much of the product of the sizes counts as one element of a case's room."""
_MOST_WORK = 1 << 29
_TYPICAL_WORK = 1 << 24
_TYPICAL_ELEMENTS = 1 << 14
_UPSTREAM_LAYOUTS = 'one_of("contiguous", "transposed", "stepped", "broadcast")'


class FunctionSpec:
    """It calls the reference a few times, at small sizes. ValueError if that cannot be done."""

    def __init__(self, op: str, pair: Pair, shapes: Shapes, names: Names, dtypes: list[str]) -> None:
        self._op, self._pair, self._shapes, self._names = op, pair, shapes, names
        self._sizes = list(shapes.sizes.values())
        renamed = {name: names.fresh(name) for name in pair.extra_shapes()}
        self._extras = {renamed[name]: shape for name, shape in pair.extra_shapes().items()}
        self._positive = {new for name, new in renamed.items() if pair.is_positive(name)}
        self.dtypes = dtypes
        limits = set(re.findall(r"\w+", " ".join(each.get("within", "") for each in shapes.inputs.values())))
        self._limits = limits
        """The sizes on which the range of an index depends."""
        most = max((size.near(_PROBED) for size in self._sizes), default=1)
        self._probed = {size.name: size.near(2 * most if size.name in limits else _PROBED) for size in self._sizes}
        """Small sizes, at which indices have enough values to differ."""

    def definition(self, always: Sequence[Mapping[str, int]], optional_dtypes: bool) -> Definition:
        """With `optional_dtypes`, those in which the reference raises are left out, with a warning."""
        probed = self._probe_dtypes(optional_dtypes)
        degrees = {size.name: self._degree(size) for size in self._sizes}
        fields = self._fields(self._outputs(probed), self._typical(always, degrees))
        self._pair.required = [
            call for name, call in fields["typical"].items() if name.startswith(("always-", "last-"))
        ]
        if max(degrees.values(), default=1) > 1:
            factors = (f"prod({s.name})" if s.is_list else f"{s.name} ** {degrees[s.name]}" for s in self._sizes)
            first = next(iter(fields["inputs"].values()))
            # `spend` gives 0, so the shape stays whole; the case is refused before any of its data is drawn.
            first["shape"] = f"{first['shape']}[spend({' * '.join(factors)} // {_WORK_PER_ELEMENT}):]"
        return Definition(fields, self._pair)

    def _fields(self, outputs: dict[str, Any], typical: dict[str, Any]) -> dict[str, Any]:
        inputs = {name: dict(fields) for name, fields in self._shapes.inputs.items()}
        stated = {name: fields["shape"] for name, fields in inputs.items()}
        for name, shape in self._extras.items():
            stated[name] = str(list(shape))
            inputs[name] = {"values": f"data({stated[name]}) / {math.sqrt(math.prod(shape[1:]))}"}
            if name in self._positive:
                inputs[name] = {"shape": stated[name], "within": "[0.5, 2]"}
        attrs: dict[str, Any] = {
            size.name: {"type": "ints" if size.is_list else "int", "required": True, "draw": size.draw}
            for size in self._sizes
        }
        if self._pair.grad:
            inputs[list(self._extras)[-1]]["layouts"] = []
            attrs["upstream_layout"] = {"type": "string", "required": True, "draw": _UPSTREAM_LAYOUTS}
        undefined = {f"shape-{n}": f"list({name}.shape) != {shape}" for n, (name, shape) in enumerate(stated.items())}
        if self._pair.grad:
            undefined["other-layout"] = f"upstream_layout not in {_UPSTREAM_LAYOUTS.removeprefix('one_of')}"
        head = {"op": self._op, "summary": "A function, against its reference.", "family": "function"}
        parts = {"inputs": inputs, "attrs": attrs, "outputs": outputs, "undefined": undefined, "typical": typical}
        return head | {"dtypes": self.dtypes} | parts

    def call_at(self, sizes: Mapping[str, int], dtype: str) -> tuple[list[Array], dict[str, Any]]:
        """The operands and attributes of one call. Sizes that are not given are small."""
        fields: dict[str, Any] = self._fields({}, {}) | {"dtypes": [dtype]}
        for size in self._sizes:
            value = sizes.get(size.name, self._probed[size.name])
            fields["attrs"][size.name]["draw"] = [2] if size.is_list else value
        oracle = Oracle(Catalogue([Definition(fields | {"outputs": {"_": {"accuracy": "auto"}}})]))
        spec = oracle.catalogue[self._op]
        try:
            env = Drafter(spec, oracle, EVERYTHING).valid(_PlainData(0), MAX_ELEMENTS).env
        except NoCaseError as error:
            raise ValueError(
                f"no input can be made at {self._text(sizes)}: {str(error) or 'an input has too few values to take'}"
            ) from None
        return [np.array(env[item.name]) for item in spec.inputs], {attr.name: env[attr.name] for attr in spec.attrs}

    def _can_be_drawn(self, sizes: Mapping[str, int]) -> bool:
        """Indices may have too few values to take."""
        try:
            return not any("within" in each for each in self._shapes.inputs.values()) or bool(
                self.call_at(sizes, self.dtypes[0])
            )
        except ValueError:
            return False

    def _text(self, sizes: Mapping[str, int]) -> str:
        return ", ".join(f"{name}={sizes.get(s.name, self._probed[s.name])}" for name, s in self._shapes.sizes.items())

    def _probe_dtypes(self, optional: bool) -> dict[str, list[str]]:
        """The dtypes of the reference's results, for each of the inputs'. This also tells the pair how it writes."""
        probed, errors, pair = {}, [], self._pair
        for dtype in self.dtypes:
            arrays, attrs = self.call_at({}, dtype)
            try:
                results, after = pair.run_reference(arrays, attrs, AS_WRITTEN)
                probed[dtype] = [dtype_of(pair.to_numpy(each)).name for each in results]
            except Exception as error:
                errors.append((dtype, error))
                continue
            changed = [p for p, array in enumerate(arrays) if pair.to_numpy(after[p]).tobytes() != array.tobytes()]
            self._note_writing(results, after, changed)
            outputs = [each for place, each in enumerate(results) if pair.kept is None or place in pair.kept]
            outputs += [after[place] for place in pair.written]
            pair.scales = [float(np.median(magnitude(pair.to_numpy(each)).ravel().tolist() or [0])) for each in outputs]
            pair.narrows |= any(array.dtype == np.float64 for array in arrays) and narrows(pair, arrays, attrs)
        if errors and not (optional and probed):
            dtype, cause = errors[0]
            hint = "If it takes only some sizes or dtypes, give `sizes` or `dtypes`; if no tensors of torch, `backend`."
            raise ValueError(f"the reference fails for {dtype} at {self._text({})}: {cause!r}. {hint}") from cause
        for dtype, cause in errors:
            hint = "Give `dtypes` to say which are wanted."
            warnings.warn(f"{dtype} is not checked, as the reference raises {cause!r}. {hint}", stacklevel=4)
        self.dtypes = list(probed)
        return probed

    def _note_writing(self, results: list[Any], after: list[Any], changed: list[int]) -> None:
        pair = self._pair
        pair.returned = len(results)
        if not results and not pair.written:
            raise ValueError("the reference returns nothing. Name the inputs that it writes in `mutates`.")
        if (pair.written and not results) or set(changed) & set(pair.written):
            pair.echoes = {n: place for n, each in enumerate(results) for place in pair.written if each is after[place]}
            pair.kept = [n for n in range(len(results)) if n not in pair.echoes]
        elif pair.written and len(results) == len(pair.written):
            pair.kept, pair.echoes, pair.reference_writes = [], dict(enumerate(pair.written)), False
        elif pair.written:
            raise ValueError("the reference must write the inputs in `mutates`, or return their new values and no more")

    def _outputs(self, probed: dict[str, list[str]]) -> dict[str, Any]:
        pair, inputs = self._pair, list(self._shapes.inputs)
        grads = [inputs[place] for place in pair.grad]
        grads += pair.differentiated_extras() if pair.grad else []
        forward = pair.returned - len(grads)
        names = ["output" if forward == 1 else f"output_{n}" for n in range(forward)] + [
            f"grad_{name}" for name in grads
        ]
        outputs = {}
        for place in range(pair.returned) if pair.kept is None else pair.kept:
            dtype = " else ".join(f'"{each[place]}" if T == "{given}"' for given, each in probed.items())
            last = f'"{next(iter(probed.values()))[place]}"'
            outputs[self._names.fresh(names[place])] = {
                "dtype": f"{dtype} else {last}",
                "view": True,
                "accuracy": "auto",
            }
        written = (inputs[place] for place in pair.written)
        return outputs | {self._names.fresh(f"new_{name}"): {"writes": name, "accuracy": "auto"} for name in written}

    def _degree(self, size: Size) -> int:
        """The power of a size with which the reference's memory grows, as that of attention does with a square."""
        low, high = size.near(_PROBED_LONG), size.near(2 * _PROBED_LONG)
        if size.is_list or high < 2 * low or low < _PROBED_LONG // 2:
            return 1
        few = {other.name: other.near(2) for other in self._sizes if other.name not in self._limits}
        try:
            calls = (self.call_at(few | {size.name: value}, self.dtypes[0]) for value in (low, high))
            peaks = [self._pair.peak(*call) for call in calls]
        except Exception:  # The run itself reports a reference that fails.
            return 1
        return max(math.ceil(math.log(peaks[1] / max(peaks[0], 1), high / low) - 0.4), 1)

    def _typical(self, always: Sequence[Mapping[str, int]], degrees: dict[str, int]) -> dict[str, Any]:
        """The user's calls; one in which all free sizes are large; for each, one in which it is long, and its last."""
        calls: dict[str, Any] = {
            f"always-{number}": {self._shapes.size(name, "always").name: int(value) for name, value in call.items()}
            for number, call in enumerate(always, 1)
        }
        free = [size for size in self._sizes if isinstance(size.values, range) and not size.is_list]

        def fits(wanted: Mapping[str, int], work: int, elements: int) -> bool:
            values = {size.name: size.near(wanted.get(size.name, 1)) for size in self._sizes if not size.is_list}
            lists: dict[str, Any] = {size.name: [] for size in self._sizes if size.is_list}
            shapes = (self._shapes.shape_at(name, values | lists) for name in self._shapes.inputs)
            cost = math.prod(value ** degrees[name] for name, value in values.items())
            return cost <= work and max(map(math.prod, shapes)) <= elements and self._can_be_drawn(values)

        def add(name: str, options: Sequence[Mapping[str, int]], elements: int) -> None:
            if wanted := next((each for each in options if fits(each, _TYPICAL_WORK, elements)), None):
                calls[name] = {f"near_{size.name}": wanted[size.name] for size in free}
                calls[name] |= {size.name: size.near_text(f"near_{size.name}") for size in free}

        for size in free if len(free) > 1 else ():
            # The plan nudges a size upwards, so it starts short of the last that is allowed.
            lengths = [min(long, max(size.values[-1] - _NUDGE, size.values[-1] // 2, 1)) for long in (4096, 1024, 256)]
            few = [{other.name: n for other in free} | {size.name: long} for long in lengths for n in (4, 2, 1)]
            add(f"long-{size.name}", few, 2 * _TYPICAL_ELEMENTS)
        add(
            "large",
            [dict.fromkeys((size.name for size in free), 1 << power) for power in range(14, 2, -1)],
            _TYPICAL_ELEMENTS,
        )
        for size in (size for size in free if size.values is not ANY_EXTENT):
            if fits({size.name: (last := size.values[-1])}, _MOST_WORK, 1 << 21):
                calls[f"last-{size.name}"] = {
                    o.name: last if o is size else o.near(1) for o in self._sizes if not o.is_list
                }
        return calls


class _PlainData(RandomSource):
    """Normal data in which no index is skipped, and the first of every other choice."""

    def pick(self, label: Label, options: int, plain: float = 0.0) -> int:
        return 1 if label.role is Role.PROFILE else 0

    def number(self, label: Label, options: int) -> int:
        return super().number(label, options) if options > 3 else 0
