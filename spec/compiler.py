"""From a spec file's fields to a compiled spec, with every name in it checked."""

import ast
import hashlib
import keyword
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NoReturn

import numpy as np
from msgspec.structs import replace

from .documents import Keys, convert
from .dtypes import DTYPES, GROUPS, dtype_of, dtypes
from .errors import Place, SpecError, suggest
from .expressions import Expression, Scope, compile_expression, parse, text_of
from .functions import BOUNDS, DRAWS
from .model import (
    CHECKS,
    CHOSEN_OUTPUTS,
    DENSE_ROWS,
    LAYOUTS,
    SYMPTOMS,
    Attribute,
    Clause,
    Drawn,
    Growth,
    InPlace,
    Input,
    Law,
    Output,
    Spec,
    Temporary,
    Typical,
    in_order,
)
from .named import NamedCall
from .opsets import without_calls_of
from .schema import AttributeFields, AttributeType, ErrorFields, InputFields, LawFields, OutputFields, SpecFields
from .templates import Merged
from .typical import compile_typical

_RESERVED = {"T", "r", "eps", "t", "out", "in_place", "layouts", "error", "after"}
_JUDGING = ("r", "eps", "t")
_ROUNDINGS = {"fine": 'min(eps, epsilon("float32"))', "coarse": 'eps if eps > epsilon("float32") else 0'}
"""`let` names that every spec has, unless it uses them for something else."""
_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_UNSET = re.compile(
    r", (ours=\{\}|typical=\{\}|draw_dtype=None|why_undefined='', between=None, also=None, when=None"
    r"|choose_outputs=None|combine=\[\]|since=\d+|lacks=\[\]|opsets=\{\}"
    r"|within=None, distinct=False, skip=None, layouts=None|writes=None|distinct=None)"
)
"""Left out of a digest, so that it changes only with what the spec says."""
_OURS_IN_ONNX = {
    "errors": "ONNX does not say that this call must be rejected; opconform demands it.",
    "unchanged-after-error": "ONNX does not say what a rejected call leaves behind; opconform demands no change.",
    "inexact": "ONNX states no accuracy; the bound is opconform's.",
    "in-place": "ONNX has no in-place forms; opconform defines them.",
    "aliasing": "ONNX says nothing of storage; opconform demands a fresh output.",
}
"""Part of `ours` in every built-in ONNX spec. A template would pass it on to users' specs."""
_ITEMS: dict[AttributeType, AttributeType] = {"ints": "int", "floats": "float", "strings": "string"}


def as_attribute(value: Any, kind: AttributeType) -> Any:
    """The plain Python value that a backend is given. Floats are float32 values."""
    if value is None:
        return None
    if kind == "int":
        return int.__index__(value) if isinstance(value, int) else value.__index__()
    if kind == "float":
        if not abs(value) <= DTYPES["float32"].high:
            raise TypeError("a float attribute must be finite")
        return float(np.float32(value))
    if kind == "string":
        return str.__str__(value)
    if kind == "tensor":
        if not isinstance(value, np.ndarray | np.generic):
            raise TypeError("a tensor attribute must be an array")
        return np.asarray(value, dtype_of(np.asarray(value)).numpy)
    if isinstance(value, str):
        raise TypeError("it must be a list")
    return [as_attribute(item, _ITEMS[kind]) for item in value]


class Compiler:
    def __init__(
        self, merged: Merged, opset: int, reference: Callable[..., Any] | None, calls: Sequence[NamedCall]
    ) -> None:
        self.merged, self.opset, self.reference, self.calls = merged, opset, reference, calls
        self.guarded = not merged.is_built_in
        fields = convert(merged.data, SpecFields, merged.place)
        of_onnx = merged.is_built_in and fields.source == "ONNX"
        later = [name for name, dtype in DTYPES.items() if dtype.since > opset and of_onnx]
        self.lacks = frozenset([*later, *self._listed(fields.lacks, ("lacks",))])
        taken = {*fields.inputs, *fields.attrs, *fields.let, *fields.outputs, *fields.draw}
        absent = merged.defaults.keys() - taken
        if merged.defaults or merged.is_built_in:
            fields = convert(without_calls_of(merged.data, absent, self.lacks), SpecFields, merged.place)
        self.fields, self.attrs = fields, dict(fields.attrs)
        if fields.choose_outputs is not None:
            self.attrs[CHOSEN_OUTPUTS] = AttributeFields(type="strings", draw=fields.choose_outputs)
        self.names = ["T", *fields.inputs, *self.attrs]
        given = _ROUNDINGS | {"opset": str(opset)} | {name: repr(merged.defaults[name]) for name in sorted(absent)}
        self.lets = {name: text_of(value) for name, value in fields.let.items()}
        self.lets |= {name: text for name, text in given.items() if name not in taken}
        self.expressions: list[Expression] = []

    def compile(self) -> Spec:
        fields, path = self.fields, self.merged.document.path
        self._check_names()
        for name, text in self.lets.items():
            self._expression(text, ("let", name), [*fields.draw, *fields.outputs, *_JUDGING], BOUNDS)
        inputs = tuple(self._input(name, item) for name, item in fields.inputs.items())
        attrs = tuple(self._attribute(name, item) for name, item in self.attrs.items())
        temporaries = [Temporary(name, self._draw(text, ("draw", name))) for name, text in fields.draw.items()]
        outputs = tuple(self._output(name, item) for name, item in fields.outputs.items())
        inplace = self._inplace()
        required = inplace.target if inplace and inplace.requirement else None
        subjects = [item for item in inputs if item.handle or item.update or item.name == required]
        if len(subjects) > 1:
            self._refuse(("inputs", subjects[1].name), "a second input carries state", "Keep it to one.")
        if any(item.handle or item.update for item in inputs) and not all(item.value for item in outputs):
            self._refuse(("outputs",), "an operator with state must model its results", "Give each a `value`.")
        if outputs and (outputs[0].when or [bool(o.when) for o in outputs] != sorted(bool(o.when) for o in outputs)):
            self._refuse(("outputs",), "an output with `when` comes before one without", "Put it last.")
        if len({output.derived for output in outputs}) > 1:
            self._refuse(("outputs",), "only some outputs have `accuracy: auto`", "Give it to all of them, or to none.")
        draws = in_order([*temporaries, *attrs, *inputs])
        return Spec(
            op=fields.op,
            family=fields.family or path.resolve().parent.name,
            digest=self._digest(),
            opset=self.opset,
            built_in=self.merged.is_built_in,
            fields=fields,
            place=self.merged.place,
            reference=self.reference or (fields.reference and str(path.parent / fields.reference)),
            scope=Scope([*self.names, "in_place", "layouts", "constants", "static"], self.lets, lacks=self.lacks),
            dtypes=self._dtypes(fields.dtypes, ("dtypes",)) if any(i.follows == "T" for i in inputs) else (),
            inputs=inputs,
            attrs=attrs,
            draws=draws,
            typical=self._typical(draws),
            outputs=outputs,
            inplace=inplace,
            errors=tuple(self._clause(slug, item) for slug, item in fields.errors.items()),
            undefined={s: self._expression(text, ("undefined", s)) for s, text in fields.undefined.items()},
            laws=tuple(self._law(slug, item) for slug, item in fields.laws.items()),
            subject=subjects[0] if subjects else None,
            expressions=tuple(self.expressions),
            modelled=all(output.value for output in outputs),
            own_demands=self._own_demands(),
            common_lets=self._common_lets(),
        )

    def _common_lets(self) -> frozenset[str]:
        trees = {name: parse(text, partial(self.merged.place, ("let", name))) for name, text in self.lets.items()}
        reads = {name: {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} for name, tree in trees.items()}
        differing = {*_JUDGING, *BOUNDS}
        while more := {name for name in reads.keys() - differing if reads[name] & differing}:
            differing |= more
        return frozenset(reads.keys() - differing)

    def _digest(self) -> str:
        """It is the same at two opsets only if the spec demands the same there. `ours` changes no verdict."""
        demands = _UNSET.sub("", repr(replace(self.fields, ours={}, lacks=[])))
        words = set(re.findall(r"""["'](\w+)\\?["']""", demands)) & {*DTYPES, *GROUPS}
        lacked = [name for name in dtypes(*words) if name in self.lacks]
        reads_opset = re.search(r"\bopset ?[<>=!]", demands)
        return hashlib.sha256("".join([demands, *lacked, str(self.opset) * bool(reads_opset)]).encode()).hexdigest()[
            :16
        ]

    def _refuse(self, keys: Keys, cause: str, suggestion: str) -> NoReturn:
        raise SpecError(self.merged.place(keys), cause, suggestion)

    def _expression(
        self, value: Any, keys: Keys, names: Iterable[str] = (), context: frozenset[str] = frozenset()
    ) -> Expression:
        scope = Scope([*self.names, *names], self.lets, context, self.guarded, self.lacks)
        expression = compile_expression(
            value, scope, partial(self.merged.place, keys), str(keys[1]) if keys[1:] else ""
        )
        self.expressions.append(expression)
        return expression

    def _optional(self, value: Any, *arguments: Any) -> Expression | None:
        return None if value is None else self._expression(value, *arguments)

    def _draw(self, value: Any, keys: Keys) -> Expression:
        return self._expression(value, keys, self.fields.draw, DRAWS)

    def _check_names(self) -> None:
        fields = self.fields
        if self.guarded and not re.fullmatch(r"[A-Z][A-Za-z0-9]*", fields.op):
            self._refuse(("op",), f"{fields.op!r} cannot name an operator", "Use letters and digits, as in MatMul.")
        seen = _RESERVED | ({CHOSEN_OUTPUTS} if fields.choose_outputs else set())
        for section in ("inputs", "attrs", "outputs", "let", "draw"):
            for name in getattr(fields, section):
                if name in seen or not name.isidentifier() or keyword.iskeyword(name):
                    cause = f"the name `{name}` is {'taken' if name in seen else 'not an identifier'}"
                    self._refuse((section, name), cause, "Choose another.")
                seen.add(name)
        seen = set(CHECKS)
        for section in ("errors", "undefined", "laws"):
            for slug in getattr(fields, section):
                if slug in seen or not _SLUG.fullmatch(slug):
                    cause = f"the name `{slug}` is {'taken' if slug in seen else 'not a slug'}"
                    self._refuse((section, slug), cause, "Choose another, in lower case with hyphens.")
                seen.add(slug)
        drawn = [*fields.inputs, *self.attrs, *fields.draw, *self.merged.defaults]
        for name in set(fields.combine) - set(drawn):
            self._refuse(("combine",), f"unknown name `{name}`", suggest(name, drawn))
        known = [*self.names, *fields.outputs, "error", "after"]
        for index, example in enumerate(fields.examples):
            for name in example.keys() - known:
                self._refuse(("examples", index, name), f"unknown name `{name}`", suggest(name, known))

    def _listed(self, names: list[str], keys: Keys) -> tuple[str, ...]:
        for name in names:
            if name not in GROUPS and name not in DTYPES:
                self._refuse(keys, f"unknown dtype `{name}`", suggest(name, [*GROUPS, *DTYPES]))
        return dtypes(*names)

    def _dtypes(self, written: str | list[str], keys: Keys) -> tuple[str, ...]:
        listed = self._listed([written] if isinstance(written, str) else written, keys)
        if not (chosen := tuple(name for name in listed if name not in self.lacks)):
            self._refuse(keys, "no dtype is listed", "List at least one.")
        return chosen

    def _input(self, name: str, item: InputFields) -> Input:
        keys = ("inputs", name)
        if (item.shape is None) == (item.values is None):
            self._refuse(keys, f"`{name}` needs either `shape` or `values`", "For any shape: `shape: extents()`.")
        follows, written = None, item.dtype
        if isinstance(written, str) and written.endswith(".dtype"):
            follows = written.removesuffix(".dtype")
            leaders = {n: i.dtype for n, i in self.fields.inputs.items() if ".dtype" not in i.dtype}
            if follows not in leaders:
                self._refuse((*keys, "dtype"), f"`{follows}` has no dtype to share", suggest(follows, leaders))
            written = leaders[follows]
        if written == "T":
            follows, written = "T", self.fields.dtypes
        whole = item.shape is None
        if (item.distinct or item.skip is not None) and item.within is None:
            self._refuse(keys, f"`{name}` needs `within` beside `distinct` or `skip`", "Give `within: [0, n - 1]`.")
        layouts = [each for word in item.layouts or () for each in (DENSE_ROWS if word == "rows" else [word])]
        for unknown in set(layouts) - set(LAYOUTS):
            self._refuse((*keys, "layouts"), f"there is no layout {unknown!r}", suggest(unknown, [*LAYOUTS, "rows"]))
        return Input(
            name=name,
            dtypes=self._dtypes(written, ("dtypes",) if follows == "T" else (*keys, "dtype")),
            follows=follows,
            draw=self._draw(item.values if whole else item.shape, (*keys, "values" if whole else "shape")),
            drawn_whole=whole,
            host=item.host,
            optional=item.optional,
            variadic=item.variadic,
            handle=item.handle,
            update=self._optional(item.update, (*keys, "update")),
            atomic=item.atomic,
            within=self._optional(item.within, (*keys, "within")),
            distinct=item.distinct,
            skip=item.skip,
            layouts=("contiguous", *layouts) if item.layouts is not None else None,
            draw_dtype=self._dtype_draw(item.draw_dtype, name, follows),
        )

    def _dtype_draw(self, value: Any, name: str, follows: str | None) -> Expression | None:
        if value is None:
            return None
        keys = ("inputs", name, "draw_dtype")
        if follows:
            self._refuse(keys, f"`{name}` has no dtype of its own to draw", "List its dtypes under `dtype`.")
        scope = Scope(["T"], {}, DRAWS, self.guarded, self.lacks)
        return compile_expression(value, scope, partial(self.merged.place, keys), f"{name}.dtype")

    def _attribute(self, name: str, item: AttributeFields) -> Attribute:
        keys = ("attrs", name)
        try:
            default = as_attribute(item.default, item.type)
        except (TypeError, AttributeError):
            self._refuse((*keys, "default"), f"the default is no {item.type}", "Correct the default or the type.")
        return Attribute(name, item.type, self._draw(item.draw, (*keys, "draw")), default, item.required)

    def _typical(self, draws: tuple[Drawn, ...]) -> tuple[Typical, ...]:
        """The user's calls come first."""
        scope = Scope([*self.names, *self.fields.draw], self.lets, lacks=self.lacks)
        named = [
            compile_typical(name, call.fields, draws, scope, partial(Place, *call.place))
            for name, call in {call.text: call for call in self.calls}.items()
        ]
        scope = Scope(scope.names, self.lets, guarded=self.guarded, lacks=self.lacks)
        listed = (
            compile_typical(name, written, draws, scope, partial(self.merged.place, ("typical", name)))
            for name, written in self.fields.typical.items()
        )
        return (*named, *listed)

    def _output(self, name: str, item: OutputFields) -> Output:
        keys = ("outputs", name)
        derived = item.accuracy == "auto"
        if item.writes:
            item = self._as_written(item, keys)
        if derived and (item.value is not None or item.variadic or item.slack or item.also or item.undefined):
            cause = "`accuracy: auto` stands alone, on one tensor that a reference gives"
            self._refuse((*keys, "accuracy"), cause, "Remove the other fields, or write the bound.")
        if item.distinct is not None and (item.also is None or item.accuracy or item.slack):
            cause = "`distinct` limits the choices that `also` gives an exact result"
            self._refuse((*keys, "distinct"), cause, "Remove it, or list those under `also`.")
        if item.shape is None and item.value is None and not derived:
            self._refuse(keys, f"`{name}` needs a `shape` or a `value`", "For a scalar: `shape: []`.")
        if item.handle and text_of(item.value) not in self.names:
            self._refuse(keys, "a new handle holds an input or attribute", "Name it in `value`.")
        judging = ([*_JUDGING, *self.fields.outputs], BOUNDS)
        return Output(
            name=name,
            when=self._optional(item.when, (*keys, "when")),
            dtype=self._expression(repr(item.dtype) if item.dtype in DTYPES else item.dtype, (*keys, "dtype")),
            shape=self._optional(item.shape, (*keys, "shape")),
            value=self._optional(item.value, (*keys, "value")),
            host=item.host,
            optional=item.optional,
            variadic=item.variadic,
            handle=item.handle,
            view=item.view,
            accuracy=self._optional(None if derived else item.accuracy, (*keys, "accuracy"), *judging),
            slack=self._optional(item.slack, (*keys, "slack"), *judging),
            undefined=self._optional(item.undefined, (*keys, "undefined"), *judging),
            why_undefined=item.why_undefined,
            also=self._optional(item.also, (*keys, "also"), *judging),
            between=self._optional(item.between, (*keys, "between"), *judging),
            any_order=self._optional(item.any_order, (*keys, "any_order")),
            signed_zero=item.accuracy is None if item.signed_zero is None else item.signed_zero,
            derived=derived,
            writes=item.writes,
            distinct=item.distinct,
        )

    def _as_written(self, item: OutputFields, keys: Keys) -> OutputFields:
        """An output that is written to an input has that input's dtype and shape."""
        inputs = self.fields.inputs
        plain = [name for name, i in inputs.items() if not (i.host or i.optional or i.variadic or i.handle or i.update)]
        others = [other.writes for other in self.fields.outputs.values() if other is not item]
        if item.writes not in plain or item.writes in others or self.fields.inplace or item.variadic or item.when:
            cause = "`writes` names a plain tensor input that nothing else writes, in a spec with no `inplace`"
            self._refuse((*keys, "writes"), cause, suggest(str(item.writes), plain))
        return replace(item, dtype=f"{item.writes}.dtype", shape=f"{item.writes}.shape")

    def _inplace(self) -> InPlace | None:
        item, inputs = self.fields.inplace, self.fields.inputs
        if item is None:
            return None
        target = item.allowed or item.required or ""
        if target not in inputs or (item.allowed and item.required) or len(self.fields.outputs) != 1:
            cause = "`inplace` names one input, as `allowed` or `required`, of an operator with one output"
            self._refuse(("inplace",), cause, suggest(target, inputs))
        requirement = growth = None
        if item.required:
            when = self._expression(f"out is not {target}", ("inplace",), ["out"])
            requirement = Clause("in-place-required", when, "InvalidArgument")
        if item.amortised:
            keys = ("inplace", "amortised")
            for name in item.amortised.step.keys() - inputs:
                self._refuse((*keys, "step", name), f"`{name}` is not an input", suggest(name, inputs))
            step = {
                name: self._expression(text, (*keys, "step", name), ["count"], DRAWS)
                for name, text in item.amortised.step.items()
            }
            growth = Growth(self._expression(item.amortised.when, (*keys, "when")), step)
        return InPlace(target, self._expression(item.when, ("inplace", "when")), item.copies, requirement, growth)

    def _own_demands(self) -> dict[str, str]:
        """`ours`, with `errors` spelt out as each clause, and without what the operator cannot fail."""
        fields, outputs = self.fields, self.fields.outputs.values()
        known = ["errors", *fields.errors, *fields.laws, *CHECKS, *SYMPTOMS]
        for key, sentence in fields.ours.items():
            if key not in known:
                self._refuse(("ours", key), f"`{key}` is no check or symptom", suggest(key, known))
            if sentence is True:
                self._refuse(("ours", key), f"`{key}` needs a sentence", "Say what the source leaves open.")
        ours = _OURS_IN_ONNX | fields.ours if fields.source == "ONNX" and not self.guarded else fields.ours
        possible = {
            "errors": False,
            "unchanged-after-error": fields.errors or (fields.inplace and fields.inplace.required),
            "inexact": any(output.accuracy or output.slack for output in outputs),
            "in-place": fields.inplace,
            "aliasing": not all(output.view or output.host for output in outputs),
        }
        ours = dict.fromkeys(fields.errors, ours.get("errors", False)) | ours
        return {key: str(sentence) for key, sentence in ours.items() if sentence and possible.get(key, True)}

    def _clause(self, slug: str, item: ErrorFields | str) -> Clause:
        item = ErrorFields(when=item) if isinstance(item, str) else item
        return Clause(slug, self._expression(item.when, ("errors", slug)), item.raises, item.state == "unchanged")

    def _law(self, slug: str, item: LawFields | str) -> Law:
        item = LawFields(holds=item) if isinstance(item, str) else item
        keys = ("laws", slug)
        whole = self._expression(item.holds, keys, self.fields.outputs)

        def part(node: ast.expr) -> Expression:
            return self._expression(ast.unparse(node), keys, self.fields.outputs)

        match parse(item.holds, whole.place):
            case ast.Compare(ast.Call(ast.Name(op), arguments, keywords), [ast.Eq()], [result]) if op[0].isupper():
                attrs = {str(keyword.arg): part(keyword.value) for keyword in keywords}
                when = self._expression(item.when, keys, self.fields.outputs)
                return Law(slug, whole.text, when, op, tuple(map(part, arguments)), attrs, part(result))
        self._refuse(keys, "a law has the form `Operator(arguments) == result`", "Put the call on the left.")
