"""How far to believe a score, and whether a difference could be chance.

Each document's influence on a score is known in closed form. Summing it within groups gives a
standard error that counts duplicates once, in linear time and without random draws.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, sqrt

import numpy as np

from textcls.arrays import Floats
from textcls.evaluation.metrics import Z_95, Metric, wilson
from textcls.evaluation.validation import Outcome
from textcls.i18n import Message
from textcls.models.registry import MODELS


def interval(outcome: Outcome, metric: Metric) -> tuple[float, float]:
    """A 95% Wilson interval, at the sample size that would give the score's standard error."""
    value = getattr(outcome.scores, metric)
    variance = float(np.square(np.bincount(outcome.groups, outcome.influence(metric))).sum())
    size = float(np.count_nonzero(np.bincount(outcome.groups)))
    if variance > 0:
        size = min(size, value * (1 - value) / variance)
    low, high = wilson(value, size)
    return min(float(low), value), max(float(high), value)


@dataclass(frozen=True, eq=False)
class Standing:
    """All that comparing a model with another takes."""

    macro_f1: float
    influence: Floats  # on that score, per group
    weights: Floats  # each group's share of the documents
    guesses: bool

    @classmethod
    def of(cls, outcome: Outcome, tuned_here: bool = False) -> "Standing":
        """On random labels, the best of many settings reaches 4 standard errors about once in 20 times."""
        groups = np.unique(outcome.groups, return_inverse=True)[1]
        return cls(
            outcome.scores.macro_f1,
            np.bincount(groups, outcome.influence("macro_f1")).astype(float),
            np.bincount(groups) / len(groups),
            outcome.scores.above_chance < (4 if tuned_here else Z_95),
        )


@dataclass(frozen=True)
class Verdict:
    leader: str
    other: str
    lead: float  # in macro-F1
    reach: float  # of the 95% interval, on either side
    p_value: float
    guessing: tuple[str, ...]  # the models that cannot be told from chance

    @property
    def clear(self) -> bool:
        return self.p_value < 0.05

    @property
    def message(self) -> Message:
        if len(self.guessing) == 2:
            return Message("Neither model is clearly better than guessing.")
        if self.guessing:
            model = MODELS[self.guessing[0]].title
            return Message(
                "{model} is not clearly better than guessing. {lead}", model=model, lead=self._lead
            )
        return self._lead

    @property
    def _lead(self) -> Message:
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
            "By a paired z-test on the same texts, the 95% interval of that lead is {low:+.1f} to "
            "{high:+.1f} points.",
            low=100 * (self.lead - self.reach),
            high=100 * (self.lead + self.reach),
        )


def compare(standings: Mapping[str, Standing]) -> Verdict:
    """A paired test of two models on the same documents."""
    leader, other = sorted(standings, key=lambda name: -standings[name].macro_f1)
    first, second = standings[leader], standings[other]
    lead = first.macro_f1 - second.macro_f1
    # Around no difference, as McNemar's test is: a handful of documents won must not look like proof.
    variance = float(np.square(first.influence - second.influence + lead * first.weights).sum())
    p_value = erfc(lead / sqrt(2 * variance)) if variance > 0 else 1.0
    guessing = tuple(name for name, standing in standings.items() if standing.guesses)
    return Verdict(leader, other, lead, Z_95 * sqrt(variance), p_value, guessing)
