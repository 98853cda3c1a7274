"""A linear SVM, as a reference for what the same features allow."""

import warnings
from dataclasses import dataclass
from threading import Lock
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_matrix

from textcls.corpus.targets import Targets
from textcls.i18n import Message
from textcls.models.linear import Linear
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.stored import StoredArrays
from textcls.workers import can_start_workers, result_of, workers

# liblinear has one random generator for the process, so two fits at once would not be reproducible.
_ONE_FIT_AT_A_TIME = Lock()
_LONG_FIT = 25_000_000  # stored values times hyperplanes; about a second


@dataclass(frozen=True)
class Svm(ModelSpec):
    c: Annotated[float, Meta(ge=0.001, le=1_000)] = 1.0

    title, colour = Message("Linear SVM"), "#8f6bc7"
    dial, grid = "c", (0.3, 1.0)
    good_untuned = True

    def restore(self, stored: StoredArrays) -> Linear:
        return Linear.restored(stored)

    def fit(self, examples: Examples) -> Linear:
        """liblinear cannot be interrupted, so a long fit gets a process of its own, and holds up no other."""
        work = examples.vectors.matrix.nnz * (len(examples.targets.classes) - 1)
        if work < _LONG_FIT or not can_start_workers():
            return _fit(examples.vectors.matrix, examples.targets, self)
        with workers(1) as submit:
            fitted: Linear = result_of(submit(_fit, examples.vectors.matrix, examples.targets, self))
            return fitted


def _fit(matrix: csr_matrix, targets: Targets, params: Svm) -> Linear:
    from sklearn.svm import LinearSVC

    present = np.flatnonzero(targets.sizes)
    weights = np.zeros((matrix.shape[1], len(targets.classes)), np.float32)
    bias = np.where(targets.sizes > 0, 0.0, -np.inf)
    if len(present) > 1:
        # 0.1 is liblinear's own tolerance for this solver.
        svm = LinearSVC(C=params.c, class_weight="balanced", dual=True, tol=0.1, random_state=0)
        with _ONE_FIT_AT_A_TIME, warnings.catch_warnings(action="ignore", category=UserWarning):
            svm.fit(matrix, targets.numbers)  # it warns of many small classes; the health check does
        fitted = present[-len(svm.coef_) :]  # two classes share one hyperplane, that of the second
        weights[:, fitted], bias[fitted] = svm.coef_.T, svm.intercept_
    return Linear(csr_matrix(weights), np.zeros(len(targets.classes)), bias)
