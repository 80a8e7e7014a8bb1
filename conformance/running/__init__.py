"""Schedules cases in worker processes, and turns what goes wrong into small, distinct failures."""
