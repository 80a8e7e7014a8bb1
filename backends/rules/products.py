"""Shapes for the matrix products."""

from . import Shape, broadcast, check_broadcasts_to, require


def check_mat_mul(a: Shape, b: Shape) -> None:
    require(a and b, "both operands must have a dimension")
    require(a[-1] == b[-2 if len(b) > 1 else 0], "the inner extents must match")
    broadcast(a[:-2], b[:-2])


def gemm_shape(a: Shape, b: Shape, c: Shape | None, trans_a: int, trans_b: int, only_matrices: bool) -> Shape:
    require(len(a) == 2 or not only_matrices, "A must be a matrix")
    require(len(b) == 2, "B must be a matrix")
    a, b = (*a[:-2], *a[-2:][::-1]) if trans_a else a, b[::-1] if trans_b else b
    check_mat_mul(a, b)
    shape = (*a[:-1], b[1])
    if c is not None:
        check_broadcasts_to(c, shape)
    return shape


def check_square(shape: Shape) -> None:
    require(len(shape) >= 2 and shape[-1] == shape[-2], "the last two axes must hold square matrices")
