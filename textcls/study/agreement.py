"""How far coders agree. Every row counts, copies too, and a row needs two codes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.corpus import Cell, Corpus, Label, cell_text
from textcls.corpus.label_sets import label_text, read_labels
from textcls.corpus.labels import classes_in, names_in
from textcls.errors import ChoiceNeeded, InputError
from textcls.evaluation.metrics import wilson
from textcls.reading.detect.columns import is_answer

_MOST_PAIRS = 45
MEASURES = ("percent", "cohen_kappa", "krippendorff_alpha")
_DRAWS, _MOST_CLASSES = 1_000, 200


@dataclass(frozen=True)
class Measure:
    """With its 95% bootstrap interval. None is undefined, as kappa is with one class or three coders."""

    value: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True, eq=False)
class Agreement:
    coders: tuple[str, ...]
    kinds: tuple[Label, ...]  # the classes, or the sets of labels, that were given
    codes: Ints  # (rows, coders): a place in `kinds`, or -1
    overall: Mapping[str, Measure]
    per_class: Mapping[str, Mapping[str, Measure]]  # each against all others

    @property
    def items(self) -> int:
        return int(((self.codes >= 0).sum(axis=1) > 1).sum())

    @property
    def disagreements(self) -> Ints:
        return np.flatnonzero(
            ((self.codes != self.codes.max(axis=1, keepdims=True)) & (self.codes >= 0)).any(axis=1)
        )

    @property
    def undisputed(self) -> dict[int, Label]:
        """The label of each row that has codes, and all the same."""
        rows = np.setdiff1d(np.flatnonzero(self.codes.max(axis=1) >= 0), self.disagreements)
        return {
            row: self.kinds[code]
            for row, code in zip(rows.tolist(), self.codes[rows].max(axis=1).tolist(), strict=True)
        }

    def labels(self, row: int) -> dict[str, str | None]:
        return {
            coder: label_text(self.kinds[code]) if code >= 0 else None
            for coder, code in zip(self.coders, self.codes[row].tolist(), strict=True)
        }

    def to_dict(self) -> dict[str, Any]:
        def written(measures: Mapping[str, Measure]) -> dict[str, Any]:
            return {name: one.value for name, one in measures.items()} | {
                "intervals": {name: one.interval for name, one in measures.items()}
            }

        return {
            "items": self.items,
            **written(self.overall),
            "per_class": {name: written(measures) for name, measures in self.per_class.items()},
            "disagreements": [
                {"row": row, "labels": self.labels(row)} for row in self.disagreements.tolist()
            ],
        }


def agreement(table: Any, coders: Sequence[str]) -> Agreement:
    """Of a pandas table, a corpus or a mapping, with a column for each coder."""
    columns = table.columns if isinstance(table, Corpus) else table
    if isinstance(coders, str) or len(set(coders)) < 2 or len(set(coders)) < len(coders):
        raise InputError("Name two or more different columns, one for each coder.")
    for name in coders:
        if name not in columns:
            raise InputError(
                "There is no column “{name}”. There are: {names}.",
                name=name,
                names=", ".join(map(str, columns)),
            )
    cells = [None if _is_missing(cell) else cell for name in coders for cell in _plain(columns[name])]
    labels = _labels([cell if is_answer(cell_text(cell).strip()) else None for cell in cells])
    kinds = tuple(sorted(set(labels) - {None}, key=names_in))
    places = {kind: place for place, kind in enumerate(kinds)}
    codes = np.array([places.get(label, -1) for label in labels], int).reshape(len(coders), -1).T
    patterns, counts = np.unique(codes[(codes >= 0).sum(axis=1) > 1], axis=0, return_counts=True)
    if not len(patterns) or len(kinds) > _MOST_CLASSES:
        raise InputError(
            "The coders' columns must share some rows, and hold at most {most} classes.", most=_MOST_CLASSES
        )
    draws = np.vstack(
        [counts, np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), _DRAWS)]
    )
    given = patterns[:, :, None] == np.arange(len(kinds))  # (patterns, coders, kinds)
    per_class = {}
    for name in classes_in(kinds):
        has = given[..., [name in names_in(kind) for kind in kinds]].any(axis=2)
        per_class[name] = _measures(np.stack([has, ~has & (patterns >= 0)], axis=2), draws)
    return Agreement(tuple(map(str, coders)), kinds, codes, _measures(given, draws), per_class)


def each_pair(table: Any, coders: Sequence[str]) -> list[Agreement]:
    """Cohen's kappa takes two coders. Pairs that share no row are left out."""
    found = []
    for pair in islice(combinations(coders, 2), _MOST_PAIRS):
        with suppress(InputError):
            found.append(agreement(table, pair))
    return found


def _labels(cells: Sequence[Cell]) -> tuple[Label, ...]:
    """Several labels in a cell are a set, whatever their order."""
    with suppress(ChoiceNeeded):
        return read_labels(cells, None)
    return read_labels(cells, False)


def _plain(column: Any) -> Sequence[Any]:
    cells: Sequence[Any] = column.tolist() if hasattr(column, "tolist") else column
    return cells


def _is_missing(cell: object) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")


def _measures(given: Mask, draws: Ints) -> dict[str, Measure]:
    """`draws` has how often each pattern occurs: in the table, and then in each resampling of its rows."""
    votes, weights = given.sum(axis=1), draws.astype(float)
    coded = votes.sum(axis=1)
    same = (votes * (votes - 1)).sum(axis=1) / (coded - 1)  # its agreeing pairs, as Krippendorff weighs them
    items, values, totals = weights.sum(axis=1), weights @ coded, weights @ votes
    percent = weights @ (same / coded) / items
    with np.errstate(divide="ignore", invalid="ignore"):
        alpha = 1 - (values - 1) * (values - weights @ same) / (values**2 - (totals**2).sum(axis=1))
        chance = ((weights @ given[:, 0]) * (weights @ given[:, 1])).sum(axis=1) / items**2
        kappa = (percent - chance) / (1 - chance) if given.shape[1] == 2 else np.full(len(draws), np.nan)
    found = dict(zip(MEASURES, map(_measure, (percent, kappa, alpha)), strict=True))
    if given.shape[1] == 2:  # where resampling would claim certainty, as when all rows agree
        low, high = wilson(percent[0], items[0])
        found["percent"] = Measure(
            float(percent[0]), (min(float(low), percent[0]), max(float(high), percent[0]))
        )
    return found


def _measure(values: Floats) -> Measure:
    if not np.isfinite(values[0]):
        return Measure(None, None)
    low, high = np.quantile(values[np.isfinite(values)], [0.025, 0.975]).tolist()
    return Measure(float(values[0]), (min(low, float(values[0])), max(high, float(values[0]))))
