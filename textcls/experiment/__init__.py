"""Wires the stages together, and remembers their results."""
