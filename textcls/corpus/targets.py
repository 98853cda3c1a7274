"""What rows are to be classified as. Sides, folds, models and metrics ask this, and never a row's label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix, hstack

from textcls.arrays import Floats, Ints, Mask, distinct
from textcls.corpus.corpus import Label
from textcls.corpus.labels import classes_in, names_in


@dataclass(frozen=True, eq=False)
class Targets:
    """One class for each row, or none yet. `LabelSets` gives a row any number."""

    classes: tuple[str, ...]  # some may have no row
    numbers: Ints  # per row: equal for equal labels, and -1 without one. Here, the place in `classes`

    several = False

    @staticmethod
    def of(labels: Sequence[Label], several: bool = False) -> "Targets":
        present, blank = set(labels), np.full(len(labels), -1, np.int32)
        classes = classes_in(present)
        if several or any(isinstance(label, tuple) for label in present):
            return LabelSets(classes, blank, np.zeros((0, len(classes)), bool)).relabelled(labels)
        return Targets(classes, blank).relabelled(labels)

    def relabelled(self, labels: Sequence[Label]) -> Self:
        """With these labels wherever they are among the classes."""
        number: dict[Label, int] = {name: place for place, name in enumerate(self.classes)}
        return replace(self, numbers=np.fromiter(map(number.get, labels, self.numbers.tolist()), np.int32))

    def decided(self, scores: Floats) -> Self:
        """What these scores (rows, classes) say."""
        return replace(self, numbers=scores.argmax(axis=1))

    def __getitem__(self, rows: Ints | Mask) -> Self:
        return replace(self, numbers=self.numbers[rows])

    def __len__(self) -> int:
        return len(self.numbers)

    def label(self, row: int) -> Label:
        return self.classes[int(self.numbers[row])]

    @property
    def kinds(self) -> int:
        """How many values `numbers` can take."""
        return len(self.classes)

    @property
    def labelled(self) -> Mask:
        return self.numbers >= 0

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.numbers[self.labelled], minlength=len(self.classes))

    @property
    def can_learn(self) -> bool:
        return bool(np.count_nonzero(self.sizes) > 1)

    # From here on every row must be labelled, but for `among`, `rows_of` and `strata`.

    @property
    def mask(self) -> Mask:
        """(rows, classes)"""
        return np.asarray(self.numbers[:, None] == np.arange(len(self.classes)))

    @property
    def members(self) -> csr_matrix:
        """The mask, as sparse numbers."""
        return csr_matrix(
            (np.ones(len(self)), self.numbers, np.arange(len(self) + 1)), (len(self), self.kinds)
        )

    @property
    def portions(self) -> csr_matrix:
        """Like `members`, with each row adding up to 1."""
        return self.members

    def differs(self, other: Self) -> Mask:
        return np.asarray(self.numbers != other.numbers)

    def margins(self, scores: Floats) -> Floats:
        """How safely these scores give each row its label."""
        own = self.mask
        return np.asarray(scores[own] - np.where(own, -np.inf, scores).max(axis=1))

    def followed_by(self, numbers: Ints) -> Self:
        return replace(self, numbers=np.concatenate([self.numbers, numbers]))

    def sums(self, matrix: csr_matrix) -> csr_matrix:
        """(terms, classes): the sums of each class's rows of a matrix (rows, terms)."""
        return (self.members.T.tocsr() @ matrix).T.tocsr()

    def among(self, chosen: Mask) -> Mask:
        """The rows that have one of the chosen classes."""
        return np.asarray(np.append(chosen, False)[self.numbers])

    def rows_of(self, name: str) -> Mask:
        return self.among(np.array([known == name for known in self.classes], bool))

    def with_classes(self, more: Sequence[str]) -> Self:
        """After the present ones."""
        return replace(self, classes=(*self.classes, *more))

    def only(self, chosen: Mask) -> Self:
        """Without the other classes, which no row may have."""
        classes = tuple(name for name, kept in zip(self.classes, chosen, strict=True) if kept)
        return replace(self, classes=classes, numbers=(np.cumsum(chosen) - 1)[self.numbers])

    def can_be_scored(self, examples: Self, groups: Ints) -> Mask:
        """A class with a single text among the examples cannot be learned and scored both."""
        pairs = distinct(examples.numbers.astype(np.int64) << 32 | groups)
        return self.among(np.bincount(pairs >> 32, minlength=len(self.classes)) > 1)

    def strata(self, groups: Ints) -> Ints:
        """Per group, its class. Groups of several classes, which may be few and large, form one stratum."""
        strata = np.zeros(groups.max() + 1, int)
        strata[groups] = self.numbers + 1
        strata[groups[strata[groups] != self.numbers + 1]] = len(self.classes) + 1
        return strata

    def majorities(self, texts: Ints, losers_too: bool = False) -> Ints:
        """For each of `texts`, the place of its first row with its commonest label. Chance breaks a tie."""
        ballots = texts * self.kinds + self.numbers
        _, firsts, votes = np.unique(ballots, return_index=True, return_counts=True)
        lots = ballots[firsts].astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        ranked = firsts[np.lexsort((lots, -votes))]
        return np.sort(ranked if losers_too else ranked[np.unique(texts[ranked], return_index=True)[1]])


@dataclass(frozen=True, eq=False)
class LabelSets(Targets):
    """Any number of classes for each row. That none applies is a label too."""

    sets: Mask  # (kinds, classes); `numbers` are places in it

    several = True

    @classmethod
    def from_mask(cls, classes: tuple[str, ...], mask: Mask) -> Self:
        """Equal labels do not get equal numbers, which only splitting needs."""
        return cls(classes, np.arange(len(mask)), mask)

    def relabelled(self, labels: Sequence[Label]) -> Self:
        """Names that are no classes are passed over."""
        places = {name: place for place, name in enumerate(self.classes)}
        kinds = sorted({label for label in labels if label is not None}, key=names_in)
        sets = np.zeros((len(kinds), len(places)), bool)
        for row, label in zip(sets, kinds, strict=True):
            row[[places[name] for name in names_in(label) if name in places]] = True
        number: dict[Label, int] = {label: place for place, label in enumerate(kinds, self.kinds)}
        numbers = np.fromiter(map(number.get, labels, self.numbers.tolist()), np.int32)
        return replace(self, numbers=numbers, sets=np.vstack([self.sets, sets]))

    def decided(self, scores: Floats) -> Self:
        return self.from_mask(self.classes, scores > 0)

    def label(self, row: int) -> Label:
        return tuple(self.classes[number] for number in np.flatnonzero(self.sets[self.numbers[row]]))

    @property
    def kinds(self) -> int:
        return len(self.sets)

    @property
    def sizes(self) -> Ints:
        return np.asarray(np.bincount(self.numbers[self.labelled], minlength=self.kinds) @ self.sets)

    @property
    def can_learn(self) -> bool:
        return bool(((self.sizes > 0) & (self.sizes < self.labelled.sum())).any())

    @cached_property
    def mask(self) -> Mask:
        return self.sets[self.numbers]

    @property
    def members(self) -> csr_matrix:
        return csr_matrix(self.sets, dtype=float)[self.numbers]

    @property
    def portions(self) -> csr_matrix:
        """The last column is for the rows to which none applies."""
        counts = self.mask.sum(axis=1, keepdims=True)
        return hstack([self.members.multiply(1 / counts.clip(min=1)), csr_matrix(counts == 0)], format="csr")

    def differs(self, other: Self) -> Mask:
        return np.asarray((self.mask != other.mask).any(axis=1))

    def margins(self, scores: Floats) -> Floats:
        return np.asarray(np.where(self.mask, scores, -scores).min(axis=1))

    def among(self, chosen: Mask) -> Mask:
        return np.asarray(np.append(self.sets[:, chosen].any(axis=1), False)[self.numbers])

    def with_classes(self, more: Sequence[str]) -> Self:
        return replace(self, classes=(*self.classes, *more), sets=np.pad(self.sets, [(0, 0), (0, len(more))]))

    def only(self, chosen: Mask) -> Self:
        classes = tuple(name for name, kept in zip(self.classes, chosen, strict=True) if kept)
        return replace(self, classes=classes, sets=self.sets[:, chosen])

    def can_be_scored(self, examples: Self, groups: Ints) -> Mask:
        return self.labelled

    def strata(self, groups: Ints) -> Ints:
        """Per group, the rarest of its labels, so that a rare label has its share of every side and fold."""
        ranks = np.argsort(np.argsort(-self.sizes, kind="stable")) + 2  # 0 is unlabelled, and 1 is none
        rarest = np.append((self.sets * ranks).max(axis=1, initial=1), 0)[self.numbers]
        strata = np.zeros(groups.max() + 1, int)
        np.maximum.at(strata, groups, rarest)
        return strata
