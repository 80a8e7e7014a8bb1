"""Ways to run torch code other than as it is written."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

_NARROWING = {Tensor.float: torch.float32, Tensor.half: torch.float16, Tensor.bfloat16: torch.bfloat16}
_SUMS = {Tensor.sum, Tensor.mean, torch.sum, torch.mean}
_SOFTMAXES = {Tensor.softmax, torch.softmax, torch.nn.functional.softmax}
_PRODUCTS = {"matmul", "__matmul__", "mm", "bmm", "addmm", "baddbmm", "einsum", "linear", "conv1d", "conv2d", "conv3d"}
_ERROR_OF_A_SUM = 1e-6
_MOST_NOISE = 1 << 16
"""A larger tensor gets the same moves in each row."""


@contextlib.contextmanager
def widened(dtype: torch.dtype, error: float, turn: int) -> Iterator[None]:
    """With an `error`, what is saved for the backward pass is moved by about so much, and each sum a little.

    A kernel rounds those, so a result that the reference cancels exactly is not exactly zero.
    """
    generator = torch.Generator().manual_seed(turn)

    def moved(tensor: Tensor, by: float) -> Tensor:
        if tensor.dtype != dtype or not by:
            return tensor
        shape = tensor.shape[-2:] if tensor.shape[-2:].numel() <= _MOST_NOISE else tensor.shape[-1:]
        factors = torch.empty(shape, dtype=dtype, device="cpu").uniform_(1 - 2 * by, 1 + 2 * by, generator=generator)
        return tensor * factors.to(tensor.device)

    default = torch.get_default_dtype()
    torch.set_default_dtype(dtype)
    try:
        saving = torch.autograd.graph.saved_tensors_hooks(lambda each: moved(each.detach(), error), lambda each: each)
        with saving, _Widened(dtype, error, lambda total: moved(total, min(error, _ERROR_OF_A_SUM))):
            yield
    finally:
        torch.set_default_dtype(default)


class _Widened(TorchFunctionMode):
    """Keeps every float in one dtype, whatever `.float()`, `dtype=` or a tensor of a closure says."""

    def __init__(self, dtype: torch.dtype, error: float, after_a_sum: Callable[[Tensor], Tensor]) -> None:
        self._error, self._after_a_sum = error, after_a_sum
        self._dtype, self._others = dtype, {torch.float64, *_NARROWING.values()} - {dtype}

    def __torch_function__(self, func: Any, types: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        if func in _NARROWING or func is Tensor.double:
            return args[0].to(self._dtype)
        named = {name: self._widened(value) for name, value in (kwargs or {}).items()}
        result = func(*map(self._widened, args), **named)
        if self._error and func in _SOFTMAXES and result.grad_fn:
            axis = args[1] if len(args) > 1 else named.get("dim")
            _move_the_backward_sum(result, -1 if axis is None else axis, self._error)
        return self._after_a_sum(result) if func in _SUMS and "out" not in named else result

    def _widened(self, value: Any) -> Any:
        if isinstance(value, Tensor):
            return value.to(self._dtype) if value.dtype in self._others else value
        if type(value) in (list, tuple):
            return type(value)(map(self._widened, value))
        return self._dtype if isinstance(value, torch.dtype) and value in self._others else value


def _move_the_backward_sum(softmax: Any, axis: int, error: float) -> None:
    """Flash attention takes that sum from its rounded output. A row shares the error, so it never averages out."""
    weights = softmax.detach()

    def hook(downstream: Sequence[Tensor], upstream: Sequence[Tensor | None]) -> tuple[Tensor] | None:
        if upstream[0] is None or not weights.ndim:
            return None
        size = upstream[0].norm(dim=axis, keepdim=True) / weights.shape[axis] ** 0.5
        so_far = downstream[0].sum(axis, keepdim=True)  # It is zero but for the other moves, which this must not undo.
        return (downstream[0].addcmul_(weights, (error * size).copysign(so_far)),)

    softmax.grad_fn.register_hook(hook)


class QuickProducts(TorchFunctionMode):
    """Computes 16-bit products in float32 and rounds once, as a GPU does. Most CPUs are very slow at them."""

    def __torch_function__(self, func: Any, types: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        if getattr(func, "__name__", "") in _PRODUCTS and not kwargs:
            dtypes = {each.dtype for each in args if isinstance(each, Tensor)}
            if dtypes in ({torch.float16}, {torch.bfloat16}):
                return func(*(each.float() if isinstance(each, Tensor) else each for each in args)).to(*dtypes)
        return func(*args, **(kwargs or {}))


class Largest(TorchFunctionMode):
    """Notes the largest result of any step. Fused attention counts as its scores."""

    elements = 1

    def __torch_function__(self, func: Any, types: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        if isinstance(result, Tensor):
            is_attention = func is torch.nn.functional.scaled_dot_product_attention and len(args) > 1
            self.elements = max(self.elements, result.numel() * (args[1].shape[-2] if is_attention else 1))
        return result
