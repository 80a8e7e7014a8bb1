"""Options that several commands take."""

from collections.abc import Callable
from pathlib import Path

import click

PATH = click.Path(path_type=Path)

backends = click.option(
    "--backend",
    "backends",
    metavar="NAME",
    multiple=True,
    help="numpy, torch, torch@cuda, cupy, module:Class or file.py:Class. Repeatable.",
)
ops = click.option("--op", "ops", metavar="NAME", multiple=True, help="An operator, a family or a glob. Repeatable.")
specs = click.option("--spec", "specs", metavar="DIR", type=PATH, multiple=True, help="A folder of your own specs.")
seed = click.option("--seed", metavar="N", type=int, help="Seeds the random cases.  [default: 0]")
cases = click.option(
    "--cases",
    metavar="N",
    type=click.IntRange(0),
    help="Random cases for each operator, after the sweep.  [default: 50]",
)
signatures = click.option(
    "--signatures",
    metavar="N",
    type=click.IntRange(1),
    help="At most N distinct shapes, dtypes, layouts and attributes for each operator, the most telling first.",
)
opset = click.option(
    "--opset",
    metavar="N",
    type=click.IntRange(13, 29),
    help="ONNX's operators as they stand at this opset.  [default: the backend's, or 23 and the newest for later ones]",
)
typical = click.option(
    "--typical",
    metavar="CALL",
    multiple=True,
    help='A call to run, and others near it: "OP: A=[2048, 4096], B=[4096, 64]". Repeatable.',
)
_NARROWING = [
    click.option("--dtype", "dtypes", metavar="NAME", multiple=True, help="Only these dtypes as T. Repeatable."),
    click.option("--layout", "layouts", metavar="NAME", multiple=True, help="Only these layouts. Repeatable."),
    click.option(
        "--rank",
        "ranks",
        metavar="N",
        type=click.IntRange(0),
        multiple=True,
        help="Only calls whose highest rank is this. Repeatable.",
    ),
    click.option("--finite", is_flag=True, help="No NaN or infinity in the inputs."),
    click.option("--non-empty", is_flag=True, help="No empty tensors."),
    click.option(
        "--when",
        metavar="[OP:] CONDITION",
        multiple=True,
        help='Only such calls: "OP: X.shape[-1] % 8 == 0". Repeatable.',
    ),
]


def narrowing(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_NARROWING):
        command = option(command)
    return command


jobs = click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(0),
    help="Worker processes; 0 runs in this one.  [default: the cores, up to 4]",
)
baseline = click.option("--baseline", metavar="FILE", type=PATH, help="A YAML file of known failures.")
shipped_baselines = click.option(
    "--shipped-baselines/--no-shipped-baselines",
    default=None,
    help="Whether the known failures of the built-in backends apply.  [default: they do]",
)
timeout = click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help="After this, a call on small tensors counts as hung. A first call gets six times as long.  [default: 10]",
)
