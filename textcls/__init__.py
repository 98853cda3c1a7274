"""A workbench for classifying text, Chinese first."""
