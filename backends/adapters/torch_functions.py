"""A function and its reference on torch tensors: float64 throughout, modules' parameters, and gradients."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from ..rules import Host
from .functions import AS_WRITTEN, Mode, Pair, flattened
from .torch_modes import Largest, QuickProducts, widened
from .torch_parameters import shared_parameters
from .torch_settings import apply_settings, current_settings

_UPSTREAM = 509
"""So many numbers, repeated, are each output's gradient."""


@dataclasses.dataclass
class TorchPair(Pair):
    """After the inputs come the modules' parameters, and with `grad` the numbers of the upstream gradients."""

    def __post_init__(self) -> None:
        self._parameters = shared_parameters(self.function, self.reference) if self.redraws else {}
        self._settings = current_settings()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        apply_settings(self._settings)

    def extra_shapes(self) -> dict[str, tuple[int, ...]]:
        shapes = {name: tuple(group[0].shape) for name, group in self._parameters.items()}
        return shapes | ({"upstream": (_UPSTREAM,)} if self.grad else {})

    def is_positive(self, extra: str) -> bool:
        own = self._parameters.get(extra, [None])[0]
        return own is not None and not isinstance(own, torch.nn.Parameter) and bool(own.any())

    def differentiated_extras(self) -> list[str]:
        return [name for name, group in self._parameters.items() if all(each.requires_grad for each in group)]

    def peak(self, arrays: Sequence[Host], attrs: dict[str, Any]) -> int:
        with Largest() as largest:
            self.run_reference(arrays, attrs, AS_WRITTEN)
        return int(largest.elements)

    def _evaluate(
        self, function: Callable[..., Any], tensors: list[Any], attrs: dict[str, Any], mode: Mode
    ) -> list[Any]:
        inputs, extras = tensors[: self.inputs], tensors[self.inputs :]
        wide = next((each.dtype for each in tensors if each.is_floating_point()), torch.float64)
        for place in self.grad:
            inputs[place] = inputs[place].detach().requires_grad_()
        with self._parameters_set_to(extras), torch.set_grad_enabled(bool(self.grad)):
            with self._context(function, mode, wide):
                results = list(flattened(function(*inputs)))
            if self.grad:
                side = int(function is self.reference)
                leaves = [inputs[place] for place in self.grad]
                leaves += [self._parameters[name][side] for name in self.differentiated_extras()]
                results += _gradients(results, leaves, extras[-1], attrs["upstream_layout"])
        if mode.error and self.grad and not all(each.sum().isfinite() for each in results if each.dtype == wide):
            # The backward pass of a maximum looks for its own result among the inputs.
            return self._evaluate(function, tensors, attrs, mode._replace(error=0.0))
        return results

    def _context(self, function: object, mode: Mode, wide: torch.dtype) -> contextlib.AbstractContextManager[Any]:
        if mode.widened:
            return widened(wide, mode.error, mode.turn)
        return QuickProducts() if function is self.reference is not self.function else contextlib.nullcontext()

    @contextlib.contextmanager
    def _parameters_set_to(self, tensors: Sequence[Tensor]) -> Iterator[None]:
        pairs = [(each, new) for group, new in zip(self._parameters.values(), tensors, strict=False) for each in group]
        earlier = [parameter.data for parameter, _ in pairs]
        try:
            for parameter, new in pairs:
                parameter.data = new if isinstance(parameter, torch.nn.Parameter) else new.clone()  # It may be updated.
            yield
        finally:
            for (parameter, _), old in zip(pairs, earlier, strict=True):
                parameter.data = old

    def _tensor_of(self, handle: Any) -> Any:
        return handle

    def _handle_of(self, result: Any) -> Any:
        if not isinstance(result, Tensor):
            raise TypeError(f"it gives a {type(result).__name__}, which is no tensor")
        if result.device != self.base.device:
            raise TypeError(f"it gives a tensor on {result.device}, and was given tensors on {self.base.device}")
        return result.detach()


def _gradients(results: list[Any], leaves: list[Tensor], numbers: Tensor, layout: str) -> list[Tensor]:
    """A leaf that autograd does not reach has a gradient of zero."""
    tracked = [(place, each) for place, each in enumerate(results) if getattr(each, "requires_grad", False)]
    upstream = [_upstream(numbers.roll(place), each, layout) for place, each in tracked]
    found: Sequence[Tensor | None] = [None] * len(leaves)
    if tracked:
        found = torch.autograd.grad([each for _, each in tracked], leaves, upstream, allow_unused=True)
    for (place, each), given in zip(tracked, upstream, strict=True):
        if not torch.equal(given.nan_to_num(), _upstream(numbers.roll(place), each, layout).nan_to_num()):
            raise RuntimeError("its backward pass writes to the upstream gradient")
    return [torch.zeros_like(leaf) if grad is None else grad for leaf, grad in zip(leaves, found, strict=True)]


def _upstream(numbers: Tensor, result: Tensor, layout: str) -> Tensor:
    """`broadcast` is what `sum().backward()` gives."""
    numbers = numbers.to(result.dtype, copy=True)
    if layout == "broadcast":
        return numbers[0].expand(result.shape)
    dense = numbers.repeat(result.numel() // _UPSTREAM + 1)[: result.numel()].reshape(result.shape)
    if layout == "stepped":
        return torch.stack([dense, -dense], -1)[..., 0]
    return dense.mT.contiguous().mT if layout == "transposed" and dense.ndim > 1 else dense
