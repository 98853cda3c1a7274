"""How far to believe a score, and whether a difference could be chance.

Each document's influence on a score is known in closed form. Summing it within groups gives a
standard error that counts duplicates once, in linear time and without random draws.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, sqrt
from typing import Any, Literal

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.evaluation.validation import Outcome
from textcls.i18n import Message
from textcls.models.registry import MODELS

Z_95 = 1.96
Metric = Literal["accuracy", "macro_f1"]


def wilson(share: Any, size: Any, z: float = Z_95) -> tuple[Floats, Floats]:
    middle = (share + z**2 / (2 * size)) / (1 + z**2 / size)
    reach = z * np.sqrt(share * (1 - share) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
    return np.clip(middle - reach, 0, 1), np.clip(middle + reach, 0, 1)


def interval(outcome: Outcome, metric: Metric) -> tuple[float, float]:
    """A 95% Wilson interval, at the sample size that would give the score's standard error."""
    value = getattr(outcome.scores, metric)
    variance = _variance(_influence(outcome, metric), outcome.groups)
    size = float(len(np.unique(outcome.groups)))
    if variance > 0:
        size = min(size, value * (1 - value) / variance)
    low, high = wilson(value, size)
    return min(float(low), value), max(float(high), value)


@dataclass(frozen=True)
class Verdict:
    leader: str
    other: str
    lead: float  # in macro-F1
    reach: float  # of the 95% interval, on either side
    p_value: float

    @property
    def clear(self) -> bool:
        return self.p_value < 0.05

    @property
    def message(self) -> Message:
        facts = {
            "leader": MODELS[self.leader].title,
            "other": MODELS[self.other].title,
            "lead": 100 * self.lead,
            "p": "< 0.001" if self.p_value < 0.001 else f"= {self.p_value:.3f}",
        }
        if self.clear:
            return Message(
                "{leader} beats {other} by {lead:.1f} points of macro-F1, which is unlikely to be chance "
                "(p {p}).",
                **facts,
            )
        return Message(
            "Too close to call: {leader} leads {other} by {lead:.1f} points of macro-F1, "
            "which could be chance (p {p}).",
            **facts,
        )

    def headline(self, on: str) -> Message:
        if on == "test":
            return Message("On the test set · {verdict}", verdict=self.message)
        return Message("On validation · {verdict}", verdict=self.message)

    @property
    def method(self) -> Message:
        return Message(
            "By a paired z-test on the same documents, the 95% interval of that lead is {low:+.1f} to "
            "{high:+.1f} points.",
            low=100 * (self.lead - self.reach),
            high=100 * (self.lead + self.reach),
        )


def compare(outcomes: Mapping[str, Outcome]) -> Verdict:
    """A paired test of two models on the same documents."""
    leader, other = sorted(outcomes, key=lambda name: -outcomes[name].scores.macro_f1)
    first, second = outcomes[leader], outcomes[other]
    lead = first.scores.macro_f1 - second.scores.macro_f1
    # Around no difference, as McNemar's test is: a handful of documents won must not look like proof.
    difference = _influence(first, "macro_f1") - _influence(second, "macro_f1")
    variance = _variance(difference + lead / len(difference), first.groups)
    return Verdict(
        leader, other, lead, Z_95 * sqrt(variance), erfc(lead / sqrt(2 * variance)) if variance > 0 else 1.0
    )


def _influence(outcome: Outcome, metric: Metric) -> Floats:
    scores, truth, predicted = outcome.scores, outcome.truth, outcome.predicted
    right = truth == predicted
    if metric == "accuracy":
        return np.asarray((right - scores.accuracy) / len(right))
    f1 = np.nan_to_num(scores.f_score())
    step = 1 / (scores.support + scores.predictions).clip(min=1) / scores.present.sum()
    return np.asarray((2 * right - f1[truth]) * step[truth] - f1[predicted] * step[predicted])


def _variance(influence: Floats, groups: Ints) -> float:
    return float(np.square(np.bincount(groups, influence)).sum())
