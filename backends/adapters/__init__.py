"""Adapters to runtimes that others wrote. Each passes calls through as they are, and repairs nothing."""
