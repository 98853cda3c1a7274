"""Labels that models which never saw them would not have given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.evaluation.calibration import calibrate
from textcls.evaluation.validation import Outcome

_ODDS = 2  # how many times likelier another class must be for a label to be doubted


@dataclass(frozen=True, eq=False)
class Suspects:
    """Every scored row, the most suspect first."""

    rows: Ints
    suggested: Ints  # the likeliest other class
    scores: Floats  # the probability of all other classes
    doubted: Mask


def rank_suspects(outcomes: Sequence[Outcome]) -> Suspects:
    """Averages the models' calibrated out-of-fold probabilities.

    Ranking by how unlikely the label is finds more planted errors than ranking by the suggestion's lead.
    """
    first = outcomes[0]
    each = np.arange(len(first.rows))
    probabilities = np.mean(list(map(_probabilities, outcomes)), axis=0)
    own = np.where(first.known > 0, probabilities[each, first.truth], 1)  # no known word, no evidence
    probabilities[each, first.truth] = -1
    suggested = probabilities.argmax(axis=1)
    order = np.argsort(own, kind="stable")
    doubted = probabilities[each, suggested] > _ODDS * own
    return Suspects(first.rows[order], suggested[order], 1 - own[order], doubted[order])


def _probabilities(outcome: Outcome) -> Floats:
    """Every row is judged, but copies calibrate once."""
    plan = outcome.plan
    once = np.isin(outcome.rows, plan.to_learn(outcome.rows))
    sizes = np.bincount(outcome.truth[once], minlength=len(plan.classes))
    calibration = calibrate(outcome.class_scores[once], outcome.truth[once], outcome.known[once], sizes)
    return calibration.probabilities(outcome.class_scores)
