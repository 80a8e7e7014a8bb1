"""A backend as the checks see it: its name, what it can do, and the one way to call it."""
