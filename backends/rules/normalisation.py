"""Shapes and defaults for the normalisations."""

from . import Shape, check_broadcasts_to, normalise_axis, require

EPSILON = 9.999999747378752e-06
"""1e-5 as a float32."""
MOMENTUM = 0.8999999761581421
"""0.9 as a float32."""


def first_normalised_axis(shape: Shape, axis: int, scale: Shape, bias: Shape = ()) -> int:
    check_broadcasts_to(scale, shape)
    check_broadcasts_to(bias, shape)
    return normalise_axis(axis, len(shape))


def statistics_shape(shape: Shape, axis: int) -> tuple[int, ...]:
    """The shape of one value for each slice that is normalised from `axis` on."""
    return (*shape[:axis], *[1] * (len(shape) - axis))


def check_channels(shape: Shape, *parameters: Shape) -> None:
    """The input has a channel axis, and each parameter has one value for each channel."""
    require(len(shape) >= 2, "the input must have a batch axis and a channel axis")
    for parameter in parameters:
        require(parameter == shape[1:2], "each parameter must be 1-D, with one value for each channel")


def batch_shape(shape: Shape, *parameters: Shape) -> Shape:
    """The input of BatchNormalization with its channel axis, which a vector leaves out."""
    if len(shape) == 1:
        shape = (*shape, 1)
    check_channels(shape, *parameters)
    return shape
