"""Scores, all derived from a confusion matrix."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self, TypeAlias

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.targets import Targets

Metric: TypeAlias = Literal["accuracy", "macro_f1", "micro_f1"]
Z_95 = 1.96
FEW_DOCUMENTS = 10  # below this, one document moves a class's recall by more than ten points


@dataclass(frozen=True, eq=False)
class Scores:
    """An undefined precision or recall is NaN. Means count it as 0, as scikit-learn does."""

    classes: tuple[str, ...]
    confusion: Ints  # rows are true classes

    several: ClassVar[bool] = False
    metrics: ClassVar[tuple[Metric, ...]] = ("accuracy", "macro_f1")  # those with an interval

    @classmethod
    def of(cls, classes: tuple[str, ...], truth: Ints, predicted: Ints) -> "Scores":
        size = len(classes)
        return cls(classes, np.bincount(truth * size + predicted, minlength=size**2).reshape(size, size))

    def __add__(self, other: Self) -> Self:
        return replace(self, **{k: v + vars(other)[k] for k, v in vars(self).items() if k != "classes"})

    def without_last(self) -> Self:
        """For a last class that no row has or was given."""
        arrays = {k: v[(slice(-1),) * v.ndim] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, classes=self.classes[:-1], **arrays)

    @property
    def hits(self) -> Ints:
        return self.confusion.diagonal()

    @property
    def support(self) -> Ints:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def predictions(self) -> Ints:
        return np.asarray(self.confusion.sum(axis=0))

    @property
    def present(self) -> Mask:
        """The classes that macro means run over: those that occur or are predicted."""
        return self.support + self.predictions > 0

    @property
    def total(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        return float(ratio(self.confusion.trace(), self.total))

    @property
    def precision(self) -> Floats:
        return ratio(self.hits, self.predictions)

    @property
    def recall(self) -> Floats:
        return ratio(self.hits, self.support)

    def f_score(self, beta: float = 1.0) -> Floats:
        return ratio((1 + beta**2) * self.hits, beta**2 * self.support + self.predictions)

    def macro(self, values: Floats) -> float:
        return float(np.nansum(values) / max(self.present.sum(), 1))

    def weighted(self, values: Floats) -> float:
        return float(np.nansum(values * self.support) / max(self.support.sum(), 1))

    @property
    def macro_f1(self) -> float:
        return self.macro(self.f_score())

    @property
    def micro_f1(self) -> float:
        return float(2 * self.hits.sum() / max((self.support + self.predictions).sum(), 1))

    @property
    def outcomes(self) -> Ints:
        """(classes, 3): hits, misses and false alarms."""
        return np.column_stack([self.hits, self.support - self.hits, self.predictions - self.hits])

    @property
    def kappa(self) -> float:
        by_chance = float(ratio(self.support.astype(float) @ self.predictions, self.total**2))
        return float(ratio(self.accuracy - by_chance, 1 - by_chance))

    @property
    def above_chance(self) -> float:
        """Kappa, in standard errors of answers that have nothing to do with the labels."""
        true, said = self.support / self.total, self.predictions / self.total
        chance = float(true @ said)
        variance = float(chance + chance**2 - (true * said) @ (true + said)) / self.total
        return (self.accuracy - chance) / variance**0.5 if variance > 1e-15 else 0

    def influence(self, truth: Targets, said: Targets, metric: Metric) -> Floats:
        """How far each of the scored rows moves the score."""
        right = ~truth.differs(said)
        if metric != "macro_f1":
            return np.asarray((right - self.accuracy) / len(right))
        f1, true, given = np.nan_to_num(self.f_score()), truth.numbers, said.numbers
        step = 1 / (self.support + self.predictions).clip(min=1) / self.present.sum()
        return np.asarray((2 * right - f1[true]) * step[true] - f1[given] * step[given])

    @property
    def class_intervals(self) -> dict[str, Floats]:
        """(low and high, classes), by Wilson. F1 follows from the share of hits among hits and mistakes."""
        cases = {
            "precision": self.predictions,
            "recall": self.support,
            "f1": self.support + self.predictions - self.hits,
        }
        spans = {
            name: np.where(size > 0, wilson(self.hits / size.clip(min=1), size.clip(min=1)), [[0], [1]])
            for name, size in cases.items()
        }
        return spans | {"f1": 2 * spans["f1"] / (1 + spans["f1"])}

    def confused_pairs(self, top: int) -> list[tuple[int, int, int]]:
        """(true class, predicted class, documents), the commonest mistake first."""
        mistakes = self.confusion - np.diag(self.confusion.diagonal())
        cells = [divmod(int(cell), len(self.classes)) for cell in np.argsort(-mistakes, None, "stable")[:top]]
        return [(true, wrong, int(mistakes[true, wrong])) for true, wrong in cells if mistakes[true, wrong]]

    def to_dict(self) -> dict[str, Any]:
        columns = zip(self.classes, self.precision, self.recall, self.f_score(), self.support, strict=True)
        return {
            "accuracy": self.accuracy,
            "macro_f1": self.macro_f1,
            "weighted_f1": self.weighted(self.f_score()),
            "kappa": _defined(self.kappa),
            "per_class": {
                name: {"precision": _defined(p), "recall": _defined(r), "f1": _defined(f1), "support": int(n)}
                for name, p, r, f1, n in columns
            },
            "confusion": self.confusion.tolist(),
        }


def wilson(share: Any, size: Any, z: float = Z_95) -> tuple[Floats, Floats]:
    middle = (share + z**2 / (2 * size)) / (1 + z**2 / size)
    reach = z * np.sqrt(share * (1 - share) / size + z**2 / (4 * size**2)) / (1 + z**2 / size)
    return np.clip(middle - reach, 0, 1), np.clip(middle + reach, 0, 1)


def ratio(above: Any, below: Any) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.divide(above, below))


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
