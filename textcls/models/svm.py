"""A linear SVM, as a reference for what the same features allow."""

import warnings
from dataclasses import dataclass
from threading import Lock

import numpy as np
from scipy.sparse import csr_matrix

from textcls.models.examples import Examples
from textcls.models.linear import Linear

# liblinear has one random generator for the process, so two fits at once would not be reproducible.
_ONE_FIT_AT_A_TIME = Lock()


@dataclass(frozen=True)
class Svm:
    c: float = 1.0


def fit_svm(examples: Examples, params: Svm) -> Linear:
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
