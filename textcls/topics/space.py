"""Texts as points: their themes of terms, beside the encoder's vectors if there is one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from textcls.arrays import Codes, Floats, Ints
from textcls.corpus.copies import Copies
from textcls.errors import InputError
from textcls.features.unlabelled import Unlabelled, learn_unlabelled, sample_of
from textcls.features.vectorizer import Counted, FeatureSpec
from textcls.i18n import Message
from textcls.lazy import lazy
from textcls.models.neighbours import nearest
from textcls.threads import map_threads, one_blas_thread

FEWEST_TEXTS = 10
_NEIGHBOURS = 15
_THEMES_BESIDE_MEANINGS = 0.6
_ROWS_AT_ONCE = 5_000


@dataclass(frozen=True, eq=False)
class Space:
    """Topics are found in a sample of distinct texts. The other rows are then placed among them."""

    rows: Ints
    sample: Unlabelled
    spellings: Codes  # per row of the corpus, equal for exact copies

    @lazy
    def points(self) -> Floats:
        """(sample, features), unit rows."""
        return self._points(self.sample.by_theme, self.sample.vectors.meanings)

    @lazy
    def graph(self) -> csr_matrix:
        return neighbour_graph(self.points)

    def judged(self, rows: Ints, judge: Callable[[Ints, csr_matrix, Floats], NDArray[Any]]) -> NDArray[Any]:
        """What `judge` makes of any rows, a part at a time, given their TF-IDF and their points."""
        sample = self.sample

        def work(part: Ints) -> NDArray[Any]:
            matrix = sample.vectorizer.vectors(sample.counted, part).matrix
            return judge(part, matrix, self._points(matrix @ sample.themes, sample.counted.meanings_of(part)))

        parts = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
        return np.concatenate(map_threads(work, parts, Message("Sorting texts into topics")))

    def _points(self, themes: Floats, meanings: Floats) -> Floats:
        centres = self.sample.by_theme.mean(axis=0), self.sample.vectors.meanings.mean(axis=0)
        return unit(
            np.hstack([_THEMES_BESIDE_MEANINGS * unit(themes - centres[0]), unit(meanings - centres[1])])
        )


def make_space(spec: FeatureSpec, counted: Counted, copies: Copies, packed_rows: bytes) -> Space:
    rows = np.frombuffer(packed_rows, np.int64)
    sampled = sample_of(counted, copies, rows, FEWEST_TEXTS)
    sample = learn_unlabelled(spec, counted, sampled, copies.counted_as[sampled])
    if len(sampled) < FEWEST_TEXTS or sample.vectorizer.width < 2:
        raise InputError(
            "Topics need at least {count} different texts that share some words.", count=FEWEST_TEXTS
        )
    if counted.meanings:
        counted.meanings.prepare(rows)
    return Space(rows, sample, copies.prints)


@one_blas_thread()
def neighbour_graph(points: Floats) -> csr_matrix:
    size, count = len(points), min(_NEIGHBOURS, len(points) // 3 + 1)
    found, similar = nearest(points, points, count + 1)
    links = csr_matrix(
        ((similar > 0).ravel(), found.ravel(), (count + 1) * np.arange(size + 1)), (size, size), float
    )
    links.setdiag(0)
    links.eliminate_zeros()
    return (links + links.T) / 2


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9))
