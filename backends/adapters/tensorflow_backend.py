"""TensorFlow's own kernels for CountUpTo and the variable operators."""

import threading
from typing import Any, ClassVar

import numpy as np
import tensorflow as tf

from ..rules import Host


class _RefVariable:
    """A ref variable, which exists only in a graph and its session."""

    def __init__(self, value: Any) -> None:
        self._graph, self._lock = tf.Graph(), threading.Lock()
        self._counts: dict[int, Any] = {}
        initial = np.array(value)
        with self._graph.as_default():
            # With no static shape, it is the kernel that checks for a scalar.
            self._ref = tf.raw_ops.VariableV2(shape=None, dtype=value.dtype)
            fed = tf.raw_ops.Placeholder(dtype=value.dtype)
            assign = tf.raw_ops.Assign(ref=self._ref, value=fed, validate_shape=False)
        config = tf.compat.v1.ConfigProto()
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        self._session = tf.compat.v1.Session(graph=self._graph, config=config)
        self._session.run(assign.op, {fed: initial})

    def read(self) -> Any:
        return tf.constant(np.array(self._session.run(self._ref)))

    def count_up_to(self, limit: int) -> Any:
        with self._lock, self._graph.as_default():
            if limit not in self._counts:
                self._counts[limit] = tf.raw_ops.CountUpTo(ref=self._ref, limit=limit)
        return tf.constant(self._session.run(self._counts[limit]))


class Tensor:
    """An eager tensor, which moves into a ref variable when it is first written to."""

    def __init__(self, value: Any) -> None:
        self._value, self._lock = value, threading.Lock()
        self._variable: _RefVariable | None = None

    def value(self) -> Any:
        return self._variable.read() if self._variable else self._value

    def variable(self) -> _RefVariable:
        with self._lock:
            self._variable = self._variable or _RefVariable(self._value)
            return self._variable


class TensorFlowBackend:
    flushes_subnormals = ("float32", "float64", "bfloat16")
    errors: ClassVar = {
        tf.errors.InvalidArgumentError: ValueError,
        tf.errors.OutOfRangeError: IndexError,
        tf.errors.NotFoundError: NotImplementedError,
        tf.errors.UnimplementedError: NotImplementedError,
    }

    def versions(self) -> dict[str, str]:
        return {"device": "gpu" if tf.config.get_visible_devices("GPU") else "cpu", "tensorflow": tf.__version__}

    def from_numpy(self, array: Host) -> Tensor:
        return Tensor(tf.constant(array))

    def to_numpy(self, tensor: Tensor) -> Host:
        return np.asarray(tensor.value().numpy())

    def count_up_to(self, ref: Tensor, *, limit: int) -> Tensor:
        return Tensor(ref.variable().count_up_to(limit))

    def create_variable(self, value: Tensor) -> Any:
        return tf.Variable(value.value(), shape=tf.TensorShape(None), trainable=False)

    def read_variable(self, variable: Any) -> Tensor:
        return Tensor(tf.raw_ops.ReadVariableOp(resource=variable.handle, dtype=variable.dtype))

    def assign_variable(self, variable: Any, value: Tensor) -> None:
        tf.raw_ops.AssignVariableOp(resource=variable.handle, value=value.value())

    def assign_add_variable(self, variable: Any, value: Tensor) -> None:
        tf.raw_ops.AssignAddVariableOp(resource=variable.handle, value=value.value())

    def resource_count_up_to(self, variable: Any, *, limit: int) -> Tensor:
        return Tensor(tf.raw_ops.ResourceCountUpTo(resource=variable.handle, limit=limit, T=variable.dtype))

    def resource_gather(self, variable: Any, indices: Tensor) -> Tensor:
        return Tensor(
            tf.raw_ops.ResourceGather(resource=variable.handle, indices=indices.value(), dtype=variable.dtype)
        )

    def resource_scatter_add(self, variable: Any, indices: Tensor, updates: Tensor) -> None:
        tf.raw_ops.ResourceScatterAdd(resource=variable.handle, indices=indices.value(), updates=updates.value())
