"""Shapes for the matrix products."""

from . import Shape, broadcast, check_broadcasts_to, require


def check_mat_mul(a: Shape, b: Shape) -> None:
    require(a and b, "both operands must have a dimension")
    require(a[-1] == b[-2 if len(b) > 1 else 0], "the inner extents must match")
    broadcast(a[:-2], b[:-2])


def check_gemm(a: Shape, b: Shape, c: Shape | None, trans_a: int, trans_b: int) -> None:
    require(len(a) == len(b) == 2, "A and B must be matrices")
    a, b = a[::-1] if trans_a else a, b[::-1] if trans_b else b
    check_mat_mul(a, b)
    if c is not None:
        check_broadcasts_to(c, (a[0], b[1]))
