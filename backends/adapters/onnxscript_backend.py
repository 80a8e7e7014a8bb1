"""The optimiser of onnxscript, which torch's ONNX exporter applies."""

import onnxscript.optimizer

from .onnx_optimiser import OnnxOptimiser


class OnnxScriptBackend(OnnxOptimiser):
    optimise = onnxscript.optimizer.optimize
