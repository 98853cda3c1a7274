"""kNN on a table of numbers: its decision regions in two columns, and its held-out score in all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.corpus.corpus import Cell
from textcls.corpus.labels import unified_labels
from textcls.corpus.targets import Targets
from textcls.errors import InputError
from textcls.evaluation.metrics import Scores
from textcls.i18n import Message
from textcls.learn.points import nearest_points, numbers
from textcls.reading.detect.columns import filled, is_number

MAX_POINTS, MAX_CLASSES = 100_000, 50
FEWEST_TO_SCORE = 20
_GRID = 90


@dataclass(frozen=True, eq=False)
class Points:
    columns: tuple[str, ...]
    values: Floats  # (points, columns)
    classes: tuple[str, ...]
    numbers: Ints  # (points,), each one's class


@dataclass(frozen=True, eq=False)
class Probe:
    """One query's nearest points and their verdict."""

    query: tuple[float, float]
    points: Ints
    distances: Floats
    label: str


@dataclass(frozen=True, eq=False)
class Plane:
    points: Floats  # (points, 2)
    classes: tuple[str, ...]
    numbers: Ints
    k: int
    scale: bool
    xs: Floats
    ys: Floats

    @property
    def regions(self) -> Ints:
        """(ys, xs): the class that a query gets at each place of the grid."""
        grid = np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)
        found = nearest_points(grid, self.points, self.numbers.tolist(), self.k, "euclidean", self.scale)
        return self.numbers[found.winners].reshape(len(self.ys), len(self.xs))

    def probe(self, x: float, y: float) -> Probe:
        found = nearest_points([[x, y]], self.points, self.numbers.tolist(), self.k, "euclidean", self.scale)
        return Probe(
            (x, y), found.points[0], found.distances[0], self.classes[self.numbers[found.winners[0]]]
        )


def likely_label(table: Mapping[str, Sequence[Cell]]) -> str:
    """The column with the fewest numbers, and among equals the last."""
    return min(reversed(list(table)), key=lambda name: sum(map(is_number, filled(table[name][:100]))))


def points_of(table: Mapping[str, Sequence[Cell]], label: str) -> Points:
    """Every column but the label's holds numbers."""
    columns = tuple(name for name in table if name != label)
    labels = unified_labels(table[label])
    if len(columns) < 2 or len(labels) < 2:
        raise InputError("Give at least two rows, with two columns of numbers and one of labels.")
    targets = Targets.of(labels)
    if len(labels) > MAX_POINTS or len(targets.classes) > MAX_CLASSES:
        limits = {"rows": MAX_POINTS, "classes": MAX_CLASSES}
        raise InputError("The limit is {rows:,} rows in {classes} classes. Check the label column.", **limits)
    values = numbers(list(zip(*(table[name] for name in columns), strict=True)), columns)
    if None in labels:
        raise InputError(
            "The cell in row {row}, column {column} is empty. Fill it, or delete the row.",
            row=labels.index(None) + 1,
            column=label,
        )
    return Points(columns, values, targets.classes, targets.numbers)


def plane_of(points: Points, axes: Sequence[str], k: int, scale: bool) -> Plane:
    values = points.values[:, [points.columns.index(name) for name in axes]]
    margins = np.where(np.ptp(values, axis=0) > 0, np.ptp(values, axis=0) / 5, 1)
    xs, ys = np.linspace(values.min(axis=0) - margins, values.max(axis=0) + margins, _GRID).T
    return Plane(values, points.classes, points.numbers, k, scale, xs, ys)


def held_out_scores(points: Points, k: int, scale: bool) -> tuple[Scores, Message]:
    """Tests on the first tenth, as textbooks do, or on every tenth row if the table seems sorted by class."""
    rows = np.arange(len(points.numbers))
    tested = rows < len(rows) // 10
    method = Message("The first tenth of the rows is held out.")
    if np.count_nonzero(np.diff(points.numbers)) < 2 * len(points.classes):
        tested, method = (
            rows % 10 == 0,
            Message("The table is sorted by class, so every tenth row is held out."),
        )
    known = points.numbers[~tested]
    found = nearest_points(
        points.values[tested], points.values[~tested], known.tolist(), min(k, len(known)), "euclidean", scale
    )
    return Scores.of(points.classes, points.numbers[tested], known[found.winners]), method
