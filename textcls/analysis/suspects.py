"""Labels that models which never saw them would not have given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.evaluation.calibration import calibrate
from textcls.evaluation.validation import Outcome

DOUBTED = 0.5  # above this score, the models prefer the suggestion to the label


@dataclass(frozen=True, eq=False)
class Suspects:
    """Every scored row, the most suspect first."""

    rows: Ints
    suggested: Ints  # the likeliest other class
    scores: Floats  # from 0 to 1


def rank_suspects(outcomes: Sequence[Outcome]) -> Suspects:
    """Averages the models' calibrated out-of-fold probabilities."""
    first = outcomes[0]
    each = np.arange(len(first.rows))
    probabilities = np.mean([calibrate(o).probabilities(o.class_scores) for o in outcomes], axis=0)
    own = probabilities[each, first.truth]
    probabilities[each, first.truth] = -1
    suggested = probabilities.argmax(axis=1)
    scores = (1 + probabilities[each, suggested] - own) / 2
    scores = np.where(first.known > 0, scores, scores.clip(max=DOUBTED))  # no word, no evidence
    order = np.argsort(-scores, kind="stable")
    return Suspects(first.rows[order], suggested[order], scores[order])
