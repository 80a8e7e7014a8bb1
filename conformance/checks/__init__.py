"""From a case and a backend to a verdict."""
