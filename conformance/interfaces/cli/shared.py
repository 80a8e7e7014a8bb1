"""Options that several commands take."""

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
    help="Random cases for each operator, after the sweep.  [default: 1000]",
)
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
