"""How a kernel that is written once learns which version of its operator is wanted."""


class Versioned:
    opset: int | None = None
    """None for each operator's default version."""

    def _before(self, opset: int, default: int = 23) -> bool:
        """`default` is 29 for an operator that came after opset 23."""
        return (self.opset or default) < opset
