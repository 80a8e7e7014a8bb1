"""Shapes, directions and activations for RNN, GRU and LSTM."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from . import Host, Shape, require
from .elementwise import HARD_SIGMOID_ALPHA, LEAKY_RELU_ALPHA

_BACKWARD = {"forward": (False,), "reverse": (True,), "bidirectional": (False, True)}
_ALPHAS = {
    "Affine": 1.0,
    "LeakyRelu": LEAKY_RELU_ALPHA,
    "ThresholdedRelu": 1.0,
    "ScaledTanh": 1.0,
    "HardSigmoid": HARD_SIGMOID_ALPHA,
    "Elu": 1.0,
}
"""The activations that consume an alpha, with its default."""
_BETAS = {"Affine": 0.0, "ScaledTanh": 1.0, "HardSigmoid": 0.5}
_NAMES = {"Relu", "Tanh", "Sigmoid", "Softsign", "Softplus", *_ALPHAS}


class Attributes(TypedDict, total=False):
    """Those that all three operators have."""

    activation_alpha: Sequence[float] | None
    activation_beta: Sequence[float] | None
    activations: Sequence[str] | None
    clip: float | None
    direction: str
    hidden_size: int | None
    layout: int


class Cell(NamedTuple):
    gates: int
    activations: tuple[str, ...]
    """The defaults, for one direction."""


RNN = Cell(1, ("Tanh",))
GRU = Cell(3, ("Sigmoid", "Tanh"))
LSTM = Cell(4, ("Sigmoid", "Tanh", "Tanh"))


class Activation(NamedTuple):
    name: str
    alpha: float
    beta: float
    clip: float | None


class Direction(NamedTuple):
    backward: bool
    activations: list[Activation]


class Layer(NamedTuple):
    """A valid call."""

    steps: int
    batch: int
    hidden: int
    batch_first: bool
    directions: list[Direction]
    lengths: Host | None
    """None if every sequence has all the steps."""

    def times(self, direction: Direction) -> range:
        return range(self.steps)[:: -1 if direction.backward else 1]


def layer(
    cell: Cell,
    x: Shape,
    w: Shape,
    r: Shape,
    b: Shape | None,
    lengths: Host | None,
    states: Sequence[Shape | None],
    attributes: Attributes,
) -> Layer:
    require(len(x) == len(w) == len(r) == 3, "X, W and R must have three dimensions")
    directions = _directions(cell, attributes)
    count, hidden, batch_first = len(directions), r[2], bool(attributes.get("layout"))
    steps, batch = (x[1], x[0]) if batch_first else (x[0], x[1])
    require(attributes.get("hidden_size") in (None, hidden), "hidden_size must be the last extent of R")
    _check_shape("W", w, (count, cell.gates * hidden, x[2]))
    _check_shape("R", r, (count, cell.gates * hidden, hidden))
    _check_shape("B", b, (count, 2 * cell.gates * hidden))
    for state in states:
        _check_shape("an initial state", state, (batch, count, hidden) if batch_first else (count, batch, hidden))
    if lengths is not None:
        _check_shape("sequence_lens", lengths.shape, (batch,))
        require(((lengths >= 0) & (lengths <= steps)).all(), f"each length must be from 0 to {steps}")
        lengths = None if (lengths == steps).all() else lengths
    return Layer(steps, batch, hidden, batch_first, directions, lengths)


def check_peepholes(p: Shape | None, layer: Layer) -> None:
    _check_shape("P", p, (len(layer.directions), 3 * layer.hidden))


def _check_shape(name: str, shape: Shape | None, wanted: tuple[int, ...]) -> None:
    if shape is not None and tuple(shape) != wanted:
        raise ValueError(f"{name} must have shape {wanted}, not {tuple(shape)}")


def _directions(cell: Cell, attributes: Attributes) -> list[Direction]:
    direction = attributes.get("direction", "forward")
    require(direction in _BACKWARD, f"unknown direction {direction!r}")
    backward, each = _BACKWARD[direction], len(cell.activations)
    names = attributes.get("activations") or cell.activations * len(backward)
    # RNN's default lists two, whatever the direction.
    require(len(names) in (each * len(backward), 2 * (cell is RNN)), f"each direction takes {each} activations")
    require(_NAMES.issuperset(names), f"an activation must be one of {sorted(_NAMES)}")
    alphas, betas = iter(attributes.get("activation_alpha") or ()), iter(attributes.get("activation_beta") or ())
    activations = [
        Activation(
            name,
            next(alphas, _ALPHAS[name]) if name in _ALPHAS else 0.0,
            next(betas, _BETAS[name]) if name in _BETAS else 0.0,
            attributes.get("clip"),
        )
        for name in names
    ]
    return [Direction(back, activations[n * each : (n + 1) * each]) for n, back in enumerate(backward)]
