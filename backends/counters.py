"""Atomic counters. They live on the host whatever the device, so every built-in backend shares them."""

import threading

import numpy as np

from .rules import require


class Counter:
    """An int64 that wraps around, changed only under its lock."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._lock = threading.Lock()

    def add(self, step: int) -> int:
        """Add `step` and return the previous count."""
        with self._lock:
            previous = self.count
            self.count = (previous + step + 2**63) % 2**64 - 2**63
        return previous

    def exchange(self, count: int) -> int:
        """Store `count` and return the previous one."""
        with self._lock:
            previous = self.count
            self.count = count
        return previous


class CounterKernels:
    def create_counter(self, *, init_count: int = 0) -> Counter:
        require(init_count >= 0, "init_count must not be negative")
        return Counter(init_count)

    def reset_counter(self, counter: Counter, *, init_count: int = 0) -> np.int64:
        require(init_count >= 0, "init_count must not be negative")
        return np.int64(counter.exchange(init_count))

    def count_down(self, counter: Counter) -> np.bool_:
        return np.bool_(counter.add(-1) <= 0)

    def check_counter_done(self, counter: Counter) -> np.bool_:
        return np.bool_(counter.count <= 0)

    def count_up(self, counter: Counter) -> np.int64:
        return np.int64(counter.add(1))

    def retrieve_count(self, counter: Counter) -> np.int64:
        return np.int64(counter.count)
