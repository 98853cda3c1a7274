"""kNN on tables of numbers, as textbooks introduce it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike

from textcls.arrays import Floats, Ints
from textcls.errors import InputError
from textcls.models.knn import class_votes

Name = TypeVar("Name")
METRICS = ("euclidean", "manhattan", "chebyshev", "cosine")


@dataclass(frozen=True, eq=False)
class NearestPoints:
    points: Ints  # (queries, k), nearest first
    distances: Floats  # (queries, k)
    winners: Ints  # (queries,), a point that has the winning label


def classify_points(
    queries: ArrayLike,
    points: ArrayLike,
    labels: Sequence[Name],
    k: int = 3,
    metric: str = "euclidean",
    scale: bool = False,
) -> list[Name]:
    """A label per query, by a majority of its k nearest points. A tie goes to the nearer voters.

    `scale` maps each column's range among the points to 0..1.
    """
    listed = list(labels)
    return [listed[point] for point in nearest_points(queries, points, listed, k, metric, scale).winners]


def nearest_points(
    queries: ArrayLike, points: ArrayLike, labels: Sequence[Any], k: int, metric: str, scale: bool
) -> NearestPoints:
    from sklearn.neighbors import NearestNeighbors

    known, asked = numbers(points), numbers(queries)
    _check(known, asked, labels, k, metric)
    if scale:
        low, span = known.min(axis=0), np.where(np.ptp(known, axis=0) > 0, np.ptp(known, axis=0), 1)
        known, asked = (known - low) / span, (asked - low) / span
    _, examples, classes = np.unique(
        [repr(label) for label in labels], return_index=True, return_inverse=True
    )
    order = np.lexsort((classes, *known.T))  # so that equal distances do not rank by the table's order
    distances, found = NearestNeighbors(n_neighbors=k, metric=metric).fit(known[order]).kneighbors(asked)
    nearness = 1 - distances / distances[:, -1:].clip(min=1e-300)
    votes = class_votes(classes[order[found]], 1 + 1e-6 * nearness, np.bincount(classes))
    return NearestPoints(order[found], distances, examples[votes.argmax(axis=1)])


def numbers(table: Any, columns: Sequence[str] | None = None) -> Floats:
    """The table as floats. A cell that is not a number is named by row and column, both counted from 1."""
    cells = np.atleast_2d(np.asarray(table, object))
    if cells.ndim != 2 or not cells.size or np.ndim(cells[0, 0]):
        raise InputError("Give a table with at least one row, and as many numbers in every row.")
    values = np.vectorize(_number, otypes=[float])(cells)
    for row, column in np.argwhere(~np.isfinite(values))[:1].tolist():
        cell = "" if cells[row, column] is None else str(cells[row, column])
        place = {"row": row + 1, "column": columns[column] if columns else column + 1}
        if cell.strip().lower() in ("", "nan"):
            raise InputError(
                "The cell in row {row}, column {column} is empty. Fill it, or delete the row.", **place
            )
        raise InputError("The cell in row {row}, column {column} is not a number: {cell}", **place, cell=cell)
    return np.asarray(values)


def _number(cell: Any) -> float:
    try:
        return float(normalize("NFKC", cell) if isinstance(cell, str) else cell)
    except (TypeError, ValueError):
        return np.nan


def _check(known: Floats, asked: Floats, labels: Sequence[Any], k: int, metric: str) -> None:
    if len(labels) != len(known):
        raise InputError(
            "There are {points} points but {labels} labels.", points=len(known), labels=len(labels)
        )
    if asked.shape[1] != known.shape[1]:
        raise InputError(
            "A point has {point} numbers, but a query has {query}.",
            point=known.shape[1],
            query=asked.shape[1],
        )
    if not isinstance(k, int | np.integer) or not 1 <= k <= len(known):
        raise InputError(
            "k is {k}, but must be a whole number from 1 to {points}, the number of points.",
            k=k,
            points=len(known),
        )
    if metric not in METRICS:
        raise InputError("The metric must be one of: {names}.", names=", ".join(METRICS))
