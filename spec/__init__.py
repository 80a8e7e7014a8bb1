"""What an operator must do: the YAML specs, their loader and the expression language."""
