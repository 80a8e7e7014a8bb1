"""Exports a transformer, a CNN and a recurrent model from torch, and times `run --model` on each."""

import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import torch
from torch import nn


class Transformer(nn.Module):
    def __init__(self, width, heads=4, words=8000):
        super().__init__()
        self.words, self.positions, self.heads = nn.Embedding(words, width), nn.Embedding(512, width), heads
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.mix, self.project, self.head = (
            nn.Linear(width, 3 * width),
            nn.Linear(width, width),
            nn.Linear(width, words),
        )
        self.feed = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))

    def forward(self, tokens):
        batch, length = tokens.shape
        x = self.words(tokens) + self.positions(torch.arange(length))
        parts = self.mix(self.norms[0](x)).chunk(3, -1)
        q, k, v = (part.reshape(batch, length, self.heads, -1).transpose(1, 2) for part in parts)
        attended = nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.project(attended.transpose(1, 2).reshape(batch, length, -1))
        return self.head(x + self.feed(self.norms[1](x))).log_softmax(-1)


class Convolutional(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, width, 7, 2, 3), nn.BatchNorm2d(width), nn.ReLU(), nn.MaxPool2d(3, 2, 1))
        self.block = nn.Sequential(
            nn.Conv2d(width, 4 * width, 1),
            nn.Hardswish(),
            nn.Conv2d(4 * width, 4 * width, 3, 2, 1, groups=4 * width),
            nn.ReLU6(),
            nn.Conv2d(4 * width, width, 3, padding=1),
            nn.Upsample(scale_factor=2, mode="bilinear"),
        )
        self.head = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(2 * width, 1000), nn.Softmax(-1))

    def forward(self, image):
        x = self.stem(image)
        return self.head(torch.cat([x, self.block(x) + x], 1))


class Recurrent(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.words = nn.Embedding(8000, width // 2)
        self.first = nn.LSTM(width // 2, width, batch_first=True, bidirectional=True)
        self.second, self.head = nn.GRU(2 * width, width, batch_first=True), nn.Linear(width, 10)

    def forward(self, tokens):
        return self.head(self.second(self.first(self.words(tokens))[0])[0][:, -1])


def export_models(folder, width=256, pixels=224, opset=17):
    tokens, image = torch.ones(1, 16, dtype=torch.long), torch.ones(1, 3, pixels, pixels)
    models = {
        "transformer": (Transformer(width), tokens, {0: "batch", 1: "length"}),
        "cnn": (Convolutional(width // 4), image, {0: "batch"}),
        "recurrent": (Recurrent(width), tokens, {0: "batch", 1: "length"}),
    }
    for name, (model, example, axes) in models.items():
        with warnings.catch_warnings(action="ignore"):
            options = {"input_names": ["x"], "dynamic_axes": {"x": axes}, "opset_version": opset, "dynamo": False}
            torch.onnx.export(model.eval(), (example,), folder / f"{name}.onnx", **options)
    return [folder / f"{name}.onnx" for name in models]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for path in export_models(Path(folder)):
            for backend in sys.argv[1:] or ["numpy", "torch"]:
                started = time.monotonic()
                command = [sys.executable, "-m", "opconform", "run", "--model", path, "--backend", backend]
                last = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.splitlines()[-1]
                print(f"{path.stem:12} {backend:12} {time.monotonic() - started:5.1f} s  {last}")
