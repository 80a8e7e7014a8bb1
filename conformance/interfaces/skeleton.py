"""The files with which a new backend starts."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

import jinja2

from ... import backends
from ...spec.model import Input, Output, Spec
from ..running.options import UsageError

_TYPES = {"int": "int", "float": "float", "string": "str", "ints": "list[int]", "floats": "list[float]"}
_TYPES |= {"strings": "list[str]", "tensor": "Host"}
_WIDTH = 100


def skeleton(name: str, specs: list[Spec]) -> dict[Path, str]:
    """Each file's path and text; the backend's own comes first."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
        raise UsageError(f"{name!r} cannot name a backend. Use letters, digits, hyphens and underscores.")
    module = f"{name.lower().replace('-', '_')}_backend"
    values = {
        "name": name,
        "module": module,
        "class_name": "".join(word[:1].upper() + word[1:] for word in re.split("[-_]", name)) + "Backend",
        "requirement": _requirement(),
        "methods": [{"op": spec.op, "signature": _signature(spec), "docstring": _docstring(spec)} for spec in specs],
    }
    loader = jinja2.FileSystemLoader(Path(backends.__file__).parent / "templates")
    templates = jinja2.Environment(loader=loader, trim_blocks=True, keep_trailing_newline=True)
    paths = {
        "backend.py": f"{module}.py",
        "test.py": f"test_{module}.py",
        "noxfile.py": "noxfile.py",
        "workflow.yml": ".github/workflows/conformance.yml",
        "pyproject.toml": "pyproject.toml",
    }
    return {Path(path): templates.get_template(f"{template}.jinja").render(values) for template, path in paths.items()}


def _requirement() -> str:
    """Where this opconform was installed from, less any credentials, so that CI installs the same one."""
    origin = json.loads(distribution("opconform").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return "opconform"
    url = re.sub(r"(?<=://)(?!git@)[^/@]*@", "", origin["url"])
    vcs = origin.get("vcs_info")
    return f"opconform @ {vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else f"opconform @ {url}"


def _type(item: Input | Output) -> str:
    kind = "Handle" if item.handle else "Host" if item.host else "Tensor"
    return f"list[{kind}]" if item.variadic else kind


def _signature(spec: Spec) -> str:
    parameters = ["self"]
    parameters += [f"{item.name}: {_type(item)}{' | None = None' if item.optional else ''}" for item in spec.inputs]
    keywords = [
        f"{attr.name}: {_TYPES[attr.type]}"
        + ("" if attr.required else " | None = None" if attr.default is None else f" = {attr.default!r}")
        for attr in spec.attrs
    ] + (["out: Tensor | None = None"] if spec.inplace else [])
    parameters += ["*", *keywords] if keywords else []
    outputs = [_type(output) for output in spec.outputs if not output.writes]
    returns = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else outputs[0] if outputs else "None"
    if (always := sum(not (output.when or output.writes) for output in spec.outputs)) < len(outputs):
        returns = f"{outputs[0]} | {returns}" if always == 1 else f"tuple[{outputs[0]}, ...]"
    listed = ", ".join(parameters)
    if len(spec.method + listed + returns) > _WIDTH:
        listed = "".join(f"\n        {parameter}," for parameter in parameters) + "\n    "
    return f"{spec.method}({listed}) -> {returns}"


def _docstring(spec: Spec) -> str:
    return '""' + json.dumps(" ".join(spec.fields.summary.split()), ensure_ascii=False) + '""'
