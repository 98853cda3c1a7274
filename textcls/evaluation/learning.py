"""Would more labels help? Validation scores when training on a part of the documents."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from textcls.corpus.plan import VALIDATION_ROWS
from textcls.evaluation.validation import Material, answer_in_turn
from textcls.i18n import Message
from textcls.models.family import Name, Params
from textcls.models.knn import Knn

_SHARES = (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1)
_WORTHWHILE = 0.01


@dataclass(frozen=True, eq=False)
class LearningCurve:
    documents: tuple[int, ...]
    macro_f1: Mapping[Name, tuple[float, ...]]

    @property
    def message(self) -> Message:
        gain = float(np.mean([curve[-1] - curve[_SHARES.index(1 / 2)] for curve in self.macro_f1.values()]))
        if gain >= _WORTHWHILE:
            return Message(
                "More labels would probably help: the last doubling brought {gain:+.1f} points.",
                gain=100 * gain,
            )
        return Message(
            "More labels would probably help little: the last doubling brought {gain:+.1f} points.",
            gain=100 * gain,
        )


def learning_curve(material: Material, models: Mapping[Name, Params]) -> LearningCurve:
    rounds = material.plan.rounds(material.plan.train, VALIDATION_ROWS)
    documents, points = [], []
    for share in _SHARES:
        # Rows stand in shuffled order, so the first ones are a random sample.
        fewer = [(learned[: max(round(share * len(learned)), 2)], scored) for learned, scored in rounds]
        documents.append(len(fewer[0][0]))
        outcomes = answer_in_turn(material, fewer, [_scaled(params, share) for params in models.values()])
        points.append([outcome.scores.macro_f1 for outcome in outcomes])
    return LearningCurve(tuple(documents), dict(zip(models, zip(*points, strict=True), strict=True)))


def _scaled(params: Params, share: float) -> Params:
    """A k that suits all documents would swamp a few, and make more labels look better than they are."""
    return replace(params, k=max(round(params.k * share), 1)) if isinstance(params, Knn) else params
