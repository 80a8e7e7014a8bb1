"""The run record, and all that is derived from it."""
