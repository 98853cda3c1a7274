"""Scores, all derived from a confusion matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.targets import Targets

FEW_DOCUMENTS = 10  # below this, one document moves a class's recall by more than ten points


@dataclass(frozen=True, eq=False)
class Scores:
    """An undefined precision or recall is NaN. Means count it as 0, as scikit-learn does."""

    classes: tuple[str, ...]
    confusion: Ints  # rows are true classes

    @classmethod
    def of(cls, classes: tuple[str, ...], truth: Ints, predicted: Ints) -> "Scores":
        return cls(classes, Targets(classes, truth).confusion(Targets(classes, predicted)))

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
        return float(_ratio(self.confusion.trace(), self.total))

    @property
    def precision(self) -> Floats:
        return _ratio(self.confusion.diagonal(), self.predictions)

    @property
    def recall(self) -> Floats:
        return _ratio(self.confusion.diagonal(), self.support)

    def f_score(self, beta: float = 1.0) -> Floats:
        return _ratio((1 + beta**2) * self.confusion.diagonal(), beta**2 * self.support + self.predictions)

    def macro(self, values: Floats) -> float:
        return float(_ratio(np.nansum(values), self.present.sum()))

    def weighted(self, values: Floats) -> float:
        return float(_ratio(np.nansum(values * self.support), self.total))

    @property
    def macro_f1(self) -> float:
        return self.macro(self.f_score())

    @property
    def kappa(self) -> float:
        by_chance = float(_ratio(self.support.astype(float) @ self.predictions, self.total**2))
        return float(_ratio(self.accuracy - by_chance, 1 - by_chance))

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


def _ratio(above: Any, below: Any) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.divide(above, below))


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
