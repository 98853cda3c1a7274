"""The selected cell of a matrix. The address names it as `model.true.predicted`."""

from collections.abc import Sequence

from textcls.analysis.comparison import MatrixCell
from textcls.models.registry import PAIR
from textcls.ui.address import token, view


def cell_id(true: str | None, predicted: str | None) -> str:
    """Unlike its position, this stays when other classes come and go."""
    return f"{token((true,))}.{token((predicted,))}"


def selected_cell(classes: Sequence[str]) -> MatrixCell | None:
    names = {token((name,)): name for name in (*classes, None)}
    match view().get("cell", "").split("."):
        case [model, true, given] if (
            model in PAIR and true in names and given in names and (names[true] or names[given])
        ):
            return MatrixCell(model, names[true], names[given])
    return None
