"""JAX: its Array API namespace, and what `jax.nn`, `jax.lax` and the rest of `jax.numpy` add to it.

A method runs eagerly, and a graph under `jit`.
"""

import itertools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
from jax.extend.mlir import ir

from ..protocol import Graph
from ..rules import Host
from .array_api import Array, ArrayApiBackend, decline_if, integers, reduction
from .tracing import Function, traced

_KERNELS_KEPT = 1000
"""JAX compiles a kernel for each shape, and thousands of them exhaust a process's memory maps."""
_uploads = itertools.count(1)


class JaxBackend(ArrayApiBackend):
    flushes_subnormals = ("float32", "float64", "bfloat16")
    signatures = 100
    errors = ArrayApiBackend.errors | {AssertionError: ValueError, ir.MLIRError: ValueError}

    def __init__(self) -> None:
        jax.config.update("jax_enable_x64", True)
        super().__init__("jax.numpy")
        self.dtypes += ["float16", "bfloat16"]

    def versions(self) -> dict[str, str]:
        return {"device": jax.devices()[0].device_kind, "jax": jax.__version__, "jaxlib": jax.lib.__version__}

    def from_numpy(self, array: Host) -> Array:
        if next(_uploads) % _KERNELS_KEPT == 0:
            jax.clear_caches()
        return jax.device_put(array)

    def to_numpy(self, tensor: Array) -> Host:
        return np.asarray(tensor)

    def compile(self, graph: Graph) -> Callable[..., list[Array]]:
        return traced(graph, self, _jitted)

    def _decline_data(self, test: Callable[..., Any], tensors: list[Array], reason: str) -> None:
        """A traced tensor has no values. Its call is valid, and JAX gives the valid ones ONNX's meaning."""
        if not any(isinstance(tensor, jax.core.Tracer) for tensor in tensors):
            super()._decline_data(test, tensors, reason)

    def div(self, a: Array, b: Array) -> Array:
        return jnp.divide(a, b) if self._is_float(a) else jax.lax.div(*jnp.broadcast_arrays(a, b))

    def mod(self, a: Array, b: Array, *, fmod: int = 0) -> Array:
        return jnp.fmod(a, b) if fmod == 1 else super().mod(a, b, fmod=fmod)

    def erf(self, x: Array) -> Array:
        return jax.scipy.special.erf(x)

    def elu(self, x: Array, *, alpha: float = 1.0) -> Array:
        return jax.nn.elu(x, alpha)

    def gelu(self, x: Array, *, approximate: str = "none") -> Array:
        decline_if(approximate not in ("none", "tanh"), "in JAX, the approximation is on or off")
        return jax.nn.gelu(x, approximate == "tanh")

    def hard_swish(self, x: Array) -> Array:
        return jax.nn.hard_swish(x)

    def leaky_relu(self, x: Array, *, alpha: float = float(np.float32(0.01))) -> Array:
        return jax.nn.leaky_relu(x, alpha)

    def relu(self, x: Array) -> Array:
        return jax.nn.relu(x)

    def sigmoid(self, x: Array) -> Array:
        return jax.nn.sigmoid(x)

    def softplus(self, x: Array) -> Array:
        return jax.nn.softplus(x)

    def softmax(self, x: Array, *, axis: int = -1) -> Array:
        return jax.nn.softmax(x, axis)

    def log_softmax(self, x: Array, *, axis: int = -1) -> Array:
        return jax.nn.log_softmax(x, axis)

    @reduction
    def reduce_log_sum_exp(self, x: Array, **over: Any) -> Array:
        decline_if(not self._is_float(x), "JAX promotes integers to floats")
        return jax.nn.logsumexp(x, **over)

    def gather(self, x: Array, indices: Array, *, axis: int = 0) -> Array:
        return self._take("take", x, indices, axis)

    def split(self, x: Array, split: Host | None = None, *, axis: int = 0, num_outputs: int | None = None) -> Any:
        if split is None or num_outputs is not None:
            raise NotImplementedError("JAX splits by sizes, or shares a remainder in another way")
        return jax.lax.split(x, integers(split), axis)


def _jitted(function: Function, operands: list[Array]) -> Function:
    """Compiled ahead of time, which no setting of JAX turns into an eager run."""
    try:
        compiled: Function = jax.jit(function).lower(*operands).compile()
    except jax.errors.ConcretizationTypeError as error:
        raise NotImplementedError("under jit, a shape cannot depend on data") from error
    return compiled
