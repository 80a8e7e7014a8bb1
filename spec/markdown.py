"""A spec as Markdown, for `opconform show` and the operator reference."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from .dtypes import dtypes
from .expressions import text_of
from .model import Spec


def _code(value: Any) -> str:
    return f"`{' '.join(text_of(value).split())}`"


def _present(spec: Spec, written: str | list[str]) -> str | list[str]:
    """Dtypes and groups as they are written, with a group of which this version lacks some spelt out."""
    lacks = spec.scope.lacks
    names = [written] if isinstance(written, str) else written
    if lacks.isdisjoint(dtypes(*names)):
        return written
    return [
        each for name in names for each in ([name] if lacks.isdisjoint(dtypes(name)) else dtypes(name, lacks=lacks))
    ]


def _true(item: Any, *names: str) -> list[str]:
    return [name for name in names if getattr(item, name)]


def _flags(item: Any, *names: str) -> list[str]:
    return _true(item, *names) + ([f"a {item.handle}"] if item.handle else [])


def _item(name: str, parts: Iterable[str], note: str = "") -> str:
    return f"- `{name}`: {', '.join(parts)}" + (f". {note}" if note else "")


def signature(spec: Spec) -> str:
    inputs = [f"{item.name}=None" if item.optional else item.name for item in spec.inputs]
    attrs = [attr.name + ("" if attr.required else f"={attr.default!r}") for attr in spec.attrs]
    attrs += ["out=None"] if spec.inplace else []
    return f"{spec.method}({', '.join([*inputs, '*', *attrs] if attrs else inputs)})"


def _stated(item: Any, *keys: str) -> list[str]:
    return [f"{key} {_code(getattr(item, key))}" for key in keys if getattr(item, key) is not None]


def _entries(spec: Spec) -> Iterator[tuple[str, str]]:
    """Each line of the description, with the title of its section."""
    fields = spec.fields
    for name, given in fields.inputs.items():
        dtype = given.dtype if given.dtype == "T" or ".dtype" in given.dtype else _present(spec, given.dtype)
        parts = [_code(dtype), *_flags(given, "host", "optional", "variadic"), *_true(given, "distinct")]
        parts += _stated(given, "update", "within", "skip", "layouts")
        yield "Inputs", _item(name, parts, given.note)
    for name, attr in fields.attrs.items():
        yield "Attributes", _item(name, [attr.type, *_true(attr, "required")], attr.note)
    for name, output in fields.outputs.items():
        parts = [_code(output.dtype), *_flags(output, "host", "optional", "variadic", "view")]
        parts += _stated(output, "when", "shape", "value", "accuracy", "slack", "also", "undefined", "between")
        parts += _stated(output, "any_order", "writes", "distinct")
        yield "Outputs", _item(name, parts, f"{output.note} {output.why_undefined}".strip())
    for name, text in fields.let.items():
        yield "Where", _item(name, [_code(text)])
    if inplace := spec.inplace:
        parts = ["required" if inplace.requirement else "allowed"] + ([] if inplace.copies else ["without a copy"])
        parts += [] if inplace.when.text == "True" else [f"when {_code(inplace.when.text)}"]
        parts += [f"amortised when {_code(inplace.growth.when.text)}"] if inplace.growth else []
        yield "In place", _item(inplace.target, parts)
    for clause in spec.errors:
        parts = [_code(clause.when.text)] + ([] if clause.raises == "any" else [clause.raises])
        yield "Errors", _item(f"{spec.op}/{clause.slug}", parts, getattr(fields.errors[clause.slug], "note", ""))
    for slug, condition in spec.undefined.items():
        yield "Undefined", _item(slug, [_code(condition.text)])
    for law in spec.laws:
        yield "Laws", _item(f"{spec.op}/{law.slug}", [_code(law.text)])
    for sentence in dict.fromkeys(spec.own_demands.values()):
        names = ", ".join(_code(key) for key, said in spec.own_demands.items() if said == sentence)
        yield "Not the source's demands", f"- {names}: {sentence}"
    if fields.choose_outputs is not None:
        yield "Outputs asked for", f"- {_code(fields.choose_outputs)}"
    for name, call in fields.typical.items():
        yield "Typical calls", _item(name, [_code(f"{key}={text_of(value)}") for key, value in call.items()])
    for example in fields.examples:
        yield "Examples", "- " + ", ".join(f"`{name}={value}`" for name, value in example.items())


def markdown(spec: Spec) -> str:
    fields = spec.fields
    facts = [_code(signature(spec))] + ([f"From {fields.source}."] if fields.source else [])
    facts += [f"`T` is {_code(_present(spec, fields.dtypes))}."] if spec.dtypes else []
    blocks = [f"## {spec.op}", " ".join(filter(None, [fields.summary, fields.note])), " ".join(facts)]
    for title, entries in itertools.groupby(_entries(spec), key=lambda entry: entry[0]):
        blocks += [f"**{title}**", "\n".join(line for _, line in entries)]
    return "\n\n".join(blocks) + "\n"
