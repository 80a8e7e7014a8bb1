"""The command, pytest, the Python API, and the files that they write."""
