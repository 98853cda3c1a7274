"""A linear SVM, as a reference for what the same features allow."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_matrix, hstack

from textcls.arrays import Ints, Mask
from textcls.corpus.targets import Targets
from textcls.i18n import Message
from textcls.models.linear import Linear
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.stored import StoredArrays
from textcls.progress import track
from textcls.threads import free_cores, map_threads
from textcls.workers import can_start_workers, result_of, workers

# liblinear has one random generator for the process, so two fits at once would not be reproducible.
_ONE_FIT_AT_A_TIME = Lock()
_FOR_SEVERAL = (0.1, 1.0)  # C; labels that people disagree on want a lower one
_LONG_FIT = 25_000_000  # stored values times hyperplanes; about a second


@dataclass(frozen=True)
class Svm(ModelSpec):
    c: Annotated[float, Meta(ge=0.001, le=1_000)] = 1.0

    title, colour = Message("Linear SVM"), "#8f6bc7"
    dial, grid = "c", (0.3, 1.0)
    good_untuned = True

    def choices(self, several: bool) -> Mapping[str, Sequence[Any]]:
        return {self.dial: _FOR_SEVERAL} if several else super().choices(several)

    def restore(self, stored: StoredArrays) -> Linear:
        return Linear.restored(stored)

    def fit(self, examples: Examples) -> Linear:
        """liblinear cannot be interrupted, so a long fit gets a process of its own, and holds up no other."""
        work = examples.vectors.matrix.nnz * (len(examples.targets.classes) - 1)
        if work < _LONG_FIT or not can_start_workers():
            return _fit(examples.vectors.matrix, examples.targets, self)
        matrix, targets = examples.vectors.matrix, examples.targets

        def apart(share: Targets) -> Linear:
            with workers(1) as submit:
                fitted: Linear = result_of(submit(_fit, matrix, share, self))
                return fitted

        if not targets.several:
            return apart(targets)
        numbers = np.arange(len(targets.classes))
        shares = [targets.only(np.isin(numbers, part)) for part in np.array_split(numbers, free_cores())]
        parts = map_threads(apart, shares, Message("Training"))
        weights, bias = hstack([p.weights for p in parts], "csr"), np.concatenate([p.bias for p in parts])
        return Linear(weights, np.zeros(len(bias)), bias)


def _fit(matrix: csr_matrix, targets: Targets, params: Svm) -> Linear:
    from sklearn.svm import LinearSVC

    def fitted(labels: Ints | Mask) -> Any:
        # 0.1 is liblinear's own tolerance for this solver.
        svm = LinearSVC(
            C=params.c,
            class_weight="balanced",
            dual=True,
            tol=0.3 if targets.several else 0.1,
            random_state=0,
        )
        with _ONE_FIT_AT_A_TIME, warnings.catch_warnings(action="ignore", category=UserWarning):
            return svm.fit(matrix, labels)  # it warns of many small classes; the health check does

    sizes, matrix = targets.sizes, matrix.astype(float)
    present = np.flatnonzero(sizes)
    weights = np.zeros((matrix.shape[1], len(targets.classes)), np.float32)
    bias = np.where(sizes > 0, float(targets.several), -np.inf)
    if targets.several:
        for number in track(present[sizes[present] < len(targets)].tolist(), Message("Training")):
            svm = fitted(targets.mask[:, number])
            weights[:, number], bias[number] = svm.coef_[0], svm.intercept_[0]
    elif len(present) > 1:
        svm = fitted(targets.numbers)
        own = present[-len(svm.coef_) :]  # two classes share one hyperplane, that of the second
        weights[:, own], bias[own] = svm.coef_.T, svm.intercept_
    return Linear(csr_matrix(weights), np.zeros(len(targets.classes)), bias)
