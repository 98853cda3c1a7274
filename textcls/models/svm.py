"""A linear SVM, as a reference for what the same features allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_matrix, hstack

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.targets import Targets
from textcls.features.tfidf import document_frequency
from textcls.i18n import Message
from textcls.models.hyperplanes import hyperplanes
from textcls.models.linear import Linear
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.stored import StoredArrays
from textcls.threads import map_threads

_FOR_SEVERAL = (0.1, 1.0)  # C; labels that people disagree on want a lower one
_MANY_CLASSES = 100
_CLASSES_AT_ONCE, _CELLS_AT_ONCE = 32, 2_000_000  # the same on any number of cores, and so are the results
_LARGE = 500_000  # stored values, from which a rougher fit without the terms of one text scores as well
_FINE, _ROUGH = 0.0001, 0.1  # tolerances
# At a C of 1. With many classes, most weights are smaller than the second, and would fill memory.
_NEGLIGIBLE, _NEGLIGIBLE_AMONG_MANY = 0.001, 0.01


@dataclass(frozen=True)
class Svm(ModelSpec):
    c: Annotated[float, Meta(ge=0.001, le=1_000)] = 1.0

    title, colour = Message("Linear SVM"), "#8f6bc7"
    dial, grid = "c", (0.3, 1.0)
    good_untuned = True

    def choices(self, targets: Targets) -> Mapping[str, Sequence[Any]]:
        if len(targets.classes) > _MANY_CLASSES and not targets.several:  # small classes want the higher C
            return {self.dial: self.grid[-1:]}
        return {self.dial: _FOR_SEVERAL if targets.several else self.grid}

    def restore(self, stored: StoredArrays) -> Linear:
        return Linear.restored(stored)

    def fit(self, examples: Examples) -> Linear:
        """Each class against all other rows."""
        matrix, targets = examples.vectors.matrix, examples.targets
        is_large, sizes, members = matrix.nnz >= _LARGE, targets.sizes, targets.members.T.tocsr()
        terms = np.flatnonzero(document_frequency(matrix) >= (2 if is_large else 1))
        learnable = (sizes > 0) & (sizes < len(targets))
        is_pair = learnable.sum() == 2 and not targets.several
        if is_pair:  # they share one hyperplane, that of the second
            learnable[learnable.argmax()] = False
        narrow, bias = matrix[:, terms], np.where(sizes > 0, float(targets.several), -np.inf)
        negligible = _NEGLIGIBLE_AMONG_MANY if len(sizes) > _MANY_CLASSES else _NEGLIGIBLE if is_large else 0
        if len(targets) < len(terms):  # products are quickest where they jump about in the shorter side
            narrow = narrow.tocsc()

        def fitted(part: Ints) -> csr_matrix:
            own, weights = part[learnable[part]], np.zeros((len(terms), len(part)), np.float32)
            inside = members[own].toarray() > 0
            costs = 2 * self.c * _balance(inside, int(np.count_nonzero(sizes)), is_pair or targets.several)
            found = hyperplanes(narrow, inside, costs, _ROUGH if is_large else _FINE)
            weights[:, learnable[part]], bias[own] = found
            return _sparse(weights, negligible * min(self.c, 1))

        at_once = min(_CLASSES_AT_ONCE, max(_CELLS_AT_ONCE // len(targets), 10))
        parts = np.array_split(np.arange(len(sizes)), -(-len(sizes) // at_once))
        weights = hstack(map_threads(fitted, parts, Message("Training")), "csr")
        starts = weights.indptr[np.searchsorted(terms, np.arange(matrix.shape[1] + 1))]
        whole = csr_matrix((weights.data, weights.indices, starts), (matrix.shape[1], len(sizes)))
        return Linear(whole, np.zeros(len(sizes)), bias)


def _sparse(weights: Floats, negligible: float) -> csr_matrix:
    """Quicker than `csr_matrix(weights)`."""
    places, width = np.flatnonzero(np.abs(weights) > negligible), weights.shape[1]
    starts = np.searchsorted(places, width * np.arange(len(weights) + 1))
    return csr_matrix((weights.ravel()[places], places % width, starts), weights.shape)


def _balance(inside: Mask, classes: int, both_sides: bool) -> Floats:
    """Each row's weight for each class, as scikit-learn's `class_weight="balanced"` gives it."""
    rows, sizes = inside.shape[1], inside.sum(axis=1, keepdims=True)
    if both_sides:
        return np.asarray(rows / 2 / np.where(inside, sizes, rows - sizes))
    return np.where(inside, rows / classes / sizes, 1)
