"""What is tested: the backend protocol, the built-in backends, and loading a backend by name."""

from .names import BUILT_IN, BackendUnavailableError, load
from .protocol import Backend

__all__ = ["BUILT_IN", "Backend", "BackendUnavailableError", "load"]
