"""What rows are to be classified as. Sides, folds, models and metrics ask this, and never a row's label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Ints, Mask, distinct
from textcls.corpus.labels import sorted_classes


@dataclass(frozen=True, eq=False)
class Targets:
    """One class for each row, or none."""

    classes: tuple[str, ...]  # some may have no row
    numbers: Ints  # per row: its place in `classes`, or -1

    @classmethod
    def of(cls, labels: Sequence[str | None]) -> "Targets":
        classes = sorted_classes(label for label in set(labels) if label is not None)
        return cls(classes, np.full(len(labels), -1, np.int32)).relabelled(labels)

    def relabelled(self, labels: Sequence[str | None]) -> "Targets":
        """With these labels wherever they are among the classes."""
        number: dict[str | None, int] = {name: place for place, name in enumerate(self.classes)}
        return Targets(self.classes, np.fromiter(map(number.get, labels, self.numbers.tolist()), np.int32))

    def __getitem__(self, rows: Ints | Mask) -> "Targets":
        return Targets(self.classes, self.numbers[rows])

    @property
    def labelled(self) -> Mask:
        return self.numbers >= 0

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.numbers[self.labelled], minlength=len(self.classes))

    @property
    def members(self) -> csr_matrix:
        """(rows, classes): 1 where a row has a class. Every row must be labelled."""
        rows = len(self.numbers)
        return csr_matrix((np.ones(rows), self.numbers, np.arange(rows + 1)), (rows, len(self.classes)))

    def followed_by(self, numbers: Ints) -> "Targets":
        return Targets(self.classes, np.concatenate([self.numbers, numbers]))

    def sums(self, matrix: csr_matrix) -> csr_matrix:
        """(terms, classes): the sums of each class's rows of a matrix (rows, terms)."""
        return (self.members.T.tocsr() @ matrix).T.tocsr()

    def among(self, chosen: Mask) -> Mask:
        """The rows that have one of the chosen classes."""
        return np.asarray(np.append(chosen, False)[self.numbers])

    def only(self, chosen: Mask) -> "Targets":
        """Without the other classes, which no row may have."""
        classes = tuple(name for name, kept in zip(self.classes, chosen, strict=True) if kept)
        return Targets(classes, (np.cumsum(chosen) - 1)[self.numbers])

    def groups_per_class(self, groups: Ints) -> Ints:
        pairs = distinct(self.numbers.astype(np.int64) << 32 | groups)
        return np.bincount(pairs >> 32, minlength=len(self.classes))

    def strata(self, groups: Ints) -> Ints:
        """Per group, its class. Groups of several classes, which may be few and large, form one stratum."""
        strata = np.zeros(groups.max() + 1, int)
        strata[groups] = self.numbers + 1
        strata[groups[strata[groups] != self.numbers + 1]] = len(self.classes) + 1
        return strata

    def majorities(self, texts: Ints, losers_too: bool = False) -> Ints:
        """For each of `texts`, the place of its first row with its commonest label. Chance breaks a tie."""
        ballots = texts * len(self.classes) + self.numbers
        _, firsts, votes = np.unique(ballots, return_index=True, return_counts=True)
        lots = ballots[firsts].astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        ranked = firsts[np.lexsort((lots, -votes))]
        return np.sort(ranked if losers_too else ranked[np.unique(texts[ranked], return_index=True)[1]])

    def confusion(self, predicted: "Targets") -> Ints:
        size = len(self.classes)
        return np.bincount(self.numbers * size + predicted.numbers, minlength=size**2).reshape(size, size)
