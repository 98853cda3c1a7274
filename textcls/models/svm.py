"""A linear SVM, as a reference for what the same features allow."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Lock
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_matrix, hstack

from textcls.arrays import Floats, Ints, Mask
from textcls.corpus.targets import Targets
from textcls.features.tfidf import document_frequency
from textcls.i18n import Message
from textcls.models.linear import Linear
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.stored import StoredArrays
from textcls.threads import map_threads
from textcls.workers import can_start_workers, is_warm, result_of, warm_up, workers

# liblinear has one random generator for the process, so two fits at once would not be reproducible.
_ONE_FIT_AT_A_TIME = Lock()
_FOR_SEVERAL = (0.1, 1.0)  # C; labels that people disagree on want a lower one
_LONG_FIT = 25_000_000  # stored values times hyperplanes; about a second
_MANY_CHARACTERS = 50_000
_LABELS_AT_ONCE, _CLASSES_AT_ONCE = 8, 100  # the same on any number of cores, and so are the results
_LARGE = 500_000  # stored values, from which a rougher fit without the terms of one text scores as well
_NEGLIGIBLE = 0.01  # with very many classes, most weights are smaller, and would fill memory


@dataclass(frozen=True)
class Svm(ModelSpec):
    c: Annotated[float, Meta(ge=0.001, le=1_000)] = 1.0

    title, colour = Message("Linear SVM"), "#8f6bc7"
    dial, grid = "c", (0.3, 1.0)
    good_untuned = True

    def choices(self, targets: Targets) -> Mapping[str, Sequence[Any]]:
        if len(targets.classes) > _CLASSES_AT_ONCE and not targets.several:  # small classes want the higher C
            return {self.dial: self.grid[-1:]}
        return {self.dial: _FOR_SEVERAL if targets.several else self.grid}

    def restore(self, stored: StoredArrays) -> Linear:
        return Linear.restored(stored)

    def get_ready(self, characters: int) -> None:
        """Importing scikit-learn takes as long as several fits, so another core does it meanwhile."""
        if characters >= _MANY_CHARACTERS and _lacks_library():
            warm_up(1, __name__, "sklearn.svm")

    def fit(self, examples: Examples) -> Linear:
        """liblinear cannot be interrupted, so long work gets processes of its own, and holds up no other."""
        matrix, targets = examples.vectors.matrix, examples.targets
        numbers = np.arange(len(targets.classes))
        work, step = matrix.nnz * (len(numbers) - 1), _LABELS_AT_ONCE if targets.several else _CLASSES_AT_ONCE
        is_long = work >= _LONG_FIT and can_start_workers()

        def fitted(own: Ints) -> tuple[csr_matrix, Floats]:
            with nullcontext() if is_long else _ONE_FIT_AT_A_TIME:
                if not is_long and not (_lacks_library() and is_warm(1)):
                    return _hyperplanes(matrix, targets, own, self.c)
                with workers(1) as submit:
                    planes: tuple[csr_matrix, Floats] = result_of(
                        submit(_hyperplanes, matrix, targets, own, self.c)
                    )
                    return planes

        weights, biases = zip(
            *map_threads(fitted, np.split(numbers, numbers[step::step]), Message("Training")), strict=True
        )
        return Linear(hstack(weights, "csr"), np.zeros(len(numbers)), np.concatenate(biases))


def _lacks_library() -> bool:
    return "sklearn" not in sys.modules


def _hyperplanes(matrix: csr_matrix, targets: Targets, own: Ints, c: float) -> tuple[csr_matrix, Floats]:
    """The weights (terms, own) and biases of some of the classes, each against all other rows."""
    from sklearn import config_context
    from sklearn.svm import LinearSVC

    def fitted(labels: Ints | Mask, class_weight: Any) -> Any:
        svm = LinearSVC(
            C=c, class_weight=class_weight, dual=True, tol=0.3 if is_large else 0.1, random_state=0
        )
        # It warns of many small classes, as the health check does. Its own checks outlast a small fit.
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),
            config_context(assume_finite=True, skip_parameter_validation=True),
        ):
            return svm.fit(matrix, labels)

    is_large, all_sizes, width = matrix.nnz >= _LARGE, targets.sizes, matrix.shape[1]
    terms = document_frequency(matrix) > 1 if is_large else np.ones(width, bool)
    matrix = (matrix[:, terms] if is_large else matrix).astype(float)
    sizes = all_sizes[own]
    learnable = np.flatnonzero((sizes > 0) & (sizes < len(targets)))
    weights = np.zeros((matrix.shape[1], len(own)), np.float32)
    bias = np.where(sizes > 0, float(targets.several), -np.inf)
    if targets.several:
        for place in learnable.tolist():
            svm = fitted(targets.mask[:, own[place]], "balanced")
            weights[:, place], bias[place] = svm.coef_[0], svm.intercept_[0]
    elif len(learnable):
        labels = np.where(np.isin(targets.numbers, own), targets.numbers - own[0], -1)
        balanced = len(targets) / np.count_nonzero(all_sizes) / sizes[learnable]
        svm = fitted(labels, dict(zip(learnable.tolist(), balanced.tolist(), strict=True)))
        places = learnable[-len(svm.coef_) :]  # two classes share one hyperplane, that of the second
        weights[:, places], bias[places] = svm.coef_[-len(places) :].T, svm.intercept_[-len(places) :]
    if len(own) < len(all_sizes) > _CLASSES_AT_ONCE:
        weights[np.abs(weights) < _NEGLIGIBLE] = 0
    found = csr_matrix(weights)
    starts = found.indptr[np.append(0, np.cumsum(terms))]
    return csr_matrix((found.data, found.indices, starts), (width, len(own))), bias
