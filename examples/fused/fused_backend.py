"""opconform run --spec examples/fused --backend examples/fused/fused_backend.py:Fused --op BiasRelu"""


class Fused:
    def from_numpy(self, array):
        return array

    def to_numpy(self, tensor):
        return tensor

    def bias_relu(self, x, bias):
        if x.ndim == 0 or bias.shape != x.shape[-1:]:
            raise ValueError("bias must match the last axis of x")
        y = x + bias
        y[y < 0] = 0
        return y
