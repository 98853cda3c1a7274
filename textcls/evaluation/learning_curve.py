"""Would more labels help? Validation scores when training on a part of the documents."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from textcls.corpus.split_plan import VALIDATION_ROWS
from textcls.evaluation.validation import Dataset, answer_in_turn
from textcls.i18n import Message
from textcls.models.protocol import ModelSpec

_SHARES = (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1)
_WORTHWHILE = 0.01


@dataclass(frozen=True, eq=False)
class LearningCurve:
    shares: tuple[float, ...]
    documents: tuple[int, ...]
    macro_f1: Mapping[str, tuple[float, ...]]

    @property
    def message(self) -> Message:
        gain = float(
            np.mean([curve[-1] - curve[self.shares.index(1 / 2)] for curve in self.macro_f1.values()])
        )
        if gain >= _WORTHWHILE:
            return Message(
                "More labels would probably help: the last doubling brought {gain:+.1f} points.",
                gain=100 * gain,
            )
        return Message(
            "More labels would probably help little: the last doubling brought {gain:+.1f} points.",
            gain=100 * gain,
        )


def learning_curve(
    dataset: Dataset, models: Mapping[str, ModelSpec], shares: tuple[float, ...] = _SHARES
) -> LearningCurve:
    rounds = dataset.plan.rounds(dataset.plan.train, VALIDATION_ROWS)
    documents, points = [], []
    for share in shares:
        # Rows stand in shuffled order, so the first ones are a random sample.
        fewer = [(learned[: max(round(share * len(learned)), 2)], scored) for learned, scored in rounds]
        documents.append(len(fewer[0][0]))
        outcomes = answer_in_turn(
            dataset, fewer, [params.sized(len(dataset.plan.learned), share) for params in models.values()]
        )
        points.append([outcome.scores.macro_f1 for outcome in outcomes])
    return LearningCurve(shares, tuple(documents), dict(zip(models, zip(*points, strict=True), strict=True)))
