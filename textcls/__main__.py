"""`python -m textcls`, for when the command is not on the PATH."""

from textcls.cli.main import run

run()
