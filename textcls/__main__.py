"""`python -m textcls`, for when the command is not on the PATH."""

from textcls.cli.main import app

app(prog_name="textcls")
