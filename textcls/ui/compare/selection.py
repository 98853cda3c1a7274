"""The selected cell of a matrix. The address names it as `model.true.predicted`."""

from collections.abc import Sequence

from textcls.analysis.comparison import MatrixCell
from textcls.models.registry import PAIR
from textcls.ui.address import token, view


def class_id(name: str) -> str:
    """Unlike its position, this stays when other classes come and go."""
    return token((name,))


def selected_cell(classes: Sequence[str]) -> MatrixCell | None:
    names = {class_id(name): name for name in classes}
    match view().get("cell", "").split("."):
        case [model, true, predicted] if model in PAIR and true in names and predicted in names:
            return MatrixCell(model, names[true], names[predicted])
    return None
