"""From a case and a driver to a verdict."""
