"""A linear SVM, as a reference for what the same features allow."""

import warnings
from dataclasses import dataclass
from threading import Lock

import numpy as np
from scipy.sparse import csr_matrix

from textcls.models.examples import Examples
from textcls.models.linear import Linear
from textcls.workers import can_start_workers, result_of, workers

# liblinear has one random generator for the process, so two fits at once would not be reproducible.
_ONE_FIT_AT_A_TIME = Lock()
_LONG_FIT = 25_000_000  # stored values times hyperplanes; about a second


@dataclass(frozen=True)
class Svm:
    c: float = 1.0


def fit_svm(examples: Examples, params: Svm) -> Linear:
    """liblinear cannot be interrupted, so a long fit gets a process of its own, and holds up no other fit."""
    if examples.matrix.nnz * (examples.class_count - 1) < _LONG_FIT or not can_start_workers():
        return _fit(examples, params)
    with workers(1) as submit:
        fitted: Linear = result_of(submit(_fit, examples, params))
        return fitted


def _fit(examples: Examples, params: Svm) -> Linear:
    from sklearn.svm import LinearSVC

    present = np.flatnonzero(examples.sizes)
    weights = np.zeros((examples.matrix.shape[1], examples.class_count), np.float32)
    bias = np.where(examples.sizes > 0, 0.0, -np.inf)
    if len(present) > 1:
        # 0.1 is liblinear's own tolerance for this solver.
        svm = LinearSVC(C=params.c, class_weight="balanced", dual=True, tol=0.1, random_state=0)
        with _ONE_FIT_AT_A_TIME, warnings.catch_warnings(action="ignore", category=UserWarning):
            svm.fit(
                examples.matrix, examples.classes
            )  # it warns of many small classes; the health check does
        fitted = present[-len(svm.coef_) :]  # two classes share one hyperplane, that of the second
        weights[:, fitted], bias[fitted] = svm.coef_.T, svm.intercept_
    return Linear(csr_matrix(weights), np.zeros(examples.class_count), bias)
