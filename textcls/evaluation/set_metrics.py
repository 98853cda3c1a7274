"""Scores where a row has any number of labels."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.corpus.targets import Targets
from textcls.evaluation.metrics import Metric, Scores, ratio


@dataclass(frozen=True, eq=False)
class SetScores(Scores):
    """`confusion` has the hits on its diagonal, and beside it how often a label stood in for another."""

    misses: Ints
    false_alarms: Ints
    exact: int  # rows whose whole set is right
    rows: int

    several = True
    metrics = ("accuracy", "macro_f1", "micro_f1")

    @property
    def support(self) -> Ints:
        return self.hits + self.misses

    @property
    def predictions(self) -> Ints:
        return self.hits + self.false_alarms

    @property
    def total(self) -> int:
        return self.rows

    @property
    def accuracy(self) -> float:
        """The exact match, as in scikit-learn."""
        return float(ratio(self.exact, self.rows))

    @property
    def kappa(self) -> float:
        return np.nan

    @property
    def above_chance(self) -> float:
        true, said = self.support / self.rows, self.predictions / self.rows
        variance = self.rows * float((true * (1 - true)) @ (said * (1 - said)))
        return float(self.hits.sum() - self.rows * true @ said) / sqrt(variance) if variance > 1e-15 else 0

    def influence(self, truth: Targets, said: Targets, metric: Metric) -> Floats:
        if metric == "accuracy":
            return super().influence(truth, said, metric)
        hits, given = truth.mask & said.mask, truth.mask.astype(np.float32) + said.mask
        sizes = self.support + self.predictions
        if metric == "micro_f1":
            return np.asarray(
                (2 * hits.sum(axis=1) - self.micro_f1 * given.sum(axis=1)) / max(sizes.sum(), 1)
            )
        steps = 1 / sizes.clip(min=1) / max(self.present.sum(), 1)
        return np.asarray((2 * hits - np.nan_to_num(self.f_score()) * given) @ steps)

    def to_dict(self) -> dict[str, Any]:
        found, spans = super().to_dict(), self.class_intervals
        for place, own in enumerate(found["per_class"].values()):
            own |= {name: int(getattr(self, name)[place]) for name in ("hits", "misses", "false_alarms")}
            own["intervals"] = {name: span[:, place].tolist() for name, span in spans.items()}
        rest = self.rows - self.support - self.false_alarms
        each = np.stack([rest, self.false_alarms, self.misses, self.hits], axis=1).reshape(-1, 2, 2)
        pairs = self.confused_pairs(len(self.classes) ** 2)
        swaps = [{"label": self.classes[a], "given": self.classes[b], "rows": n} for a, b, n in pairs]
        return found | {
            "micro_f1": self.micro_f1,
            "exact_match": self.accuracy,
            "confusion": each.tolist(),
            "swaps": swaps,
        }


def score(truth: Targets, said: Targets) -> Scores:
    if not truth.several:
        return Scores.of(truth.classes, truth.numbers, said.numbers)
    wrong = truth.differs(said)
    wanted, given = truth.mask[wrong], said.mask[wrong]
    missed, surplus = (part.astype(np.float32) for part in (wanted & ~given, given & ~wanted))
    confusion = (missed.T @ surplus).astype(int) + np.diag((truth.mask & said.mask).sum(axis=0))
    misses, false_alarms = (part.sum(axis=0, dtype=int) for part in (missed, surplus))
    return SetScores(truth.classes, confusion, misses, false_alarms, int((~wrong).sum()), len(wrong))
