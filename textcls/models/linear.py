"""A model that adds up a weight per term. Naive Bayes and the SVM both end as one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, row_sums
from textcls.features.tfidf import document_frequency
from textcls.features.vectorizer import Vectorizer, Vectors
from textcls.models.reasons import Reasons, credit_pieces
from textcls.models.stored import StoredArrays, matrix_arrays

_MOST_DENSE = 20_000_000  # weights


@dataclass(frozen=True, eq=False)
class Linear:
    """The weight of a term for a class is `weights[term, class] + floor[class]`.

    Naive Bayes gives every term that a class never saw the same weight. Keeping that apart
    leaves the rest sparse, however many classes there are.
    """

    weights: csr_matrix  # (terms, classes)
    floor: Floats  # (classes,)
    bias: Floats  # (classes,), -inf for a class without examples
    common: Floats | None = None  # (terms,), added to every class's weight, which matters with several labels

    @classmethod
    def restored(cls, stored: StoredArrays) -> "Linear":
        floor, bias = (stored.array(name, "f", stored.classes) for name in ("floor", "bias"))
        common = stored.array("common", "f", stored.terms) if stored.several else None
        return cls(stored.matrix(stored.terms, stored.classes), floor, bias, common)

    def arrays(self) -> dict[str, Any]:
        common = np.zeros(self.weights.shape[0], np.float32) if self.common is None else self.common
        return {"floor": self.floor, "bias": self.bias, "common": common, **matrix_arrays(self.weights)}

    @cached_property
    def _dense(self) -> Floats:
        return np.asarray(self.weights.toarray())

    def scores(self, queries: Vectors) -> Floats:
        matrix, cells = queries.matrix, self.weights.shape[0] * self.weights.shape[1]
        if cells <= _MOST_DENSE and (cells < 16 * matrix.nnz or matrix.shape[0] == 1):
            sums = matrix @ self._dense  # several times as fast, for many rows and for one after another
        else:
            sums = _partly_dense_product(matrix, self.weights)
        scores: Floats = row_sums(matrix)[:, None] * self.floor + self.bias
        scores += sums
        if self.common is not None:
            scores += (matrix @ self.common)[:, None]
        return scores

    def explain(
        self,
        vectorizer: Vectorizer,
        text: str,
        text_of: Callable[[int], str],
        between: tuple[int, int] | None,
    ) -> Reasons:
        query = vectorizer.transform([text])
        winner, rival = between or np.argsort(-self.scores(query)[0], kind="stable")[:2].tolist()
        weights = self.weights[query.matrix.indices].toarray() + self.floor
        weights += 0 if self.common is None else self.common[query.matrix.indices, None]
        weights, bias = np.pad(weights, [(0, 0), (0, 1)]), np.pad(self.bias, (0, 1))  # for ABSENT
        leads = query.matrix.data * (weights[:, winner] - weights[:, rival])
        pieces, credit = credit_pieces(
            vectorizer, text, dict(zip(query.matrix.indices.tolist(), leads.tolist(), strict=True))
        )
        return Reasons(winner, rival, pieces, credit, float(bias[winner] - bias[rival]))


def _partly_dense_product(matrix: csr_matrix, weights: csr_matrix) -> Floats:
    """A few terms stand in many rows and many classes. They are most of the work, and go quicker dense."""
    rows, classes = document_frequency(matrix), np.diff(weights.indptr)
    is_busy = 16 * rows * classes > (rows + 8) * weights.shape[1]
    busy, rare = np.flatnonzero(is_busy), np.flatnonzero(~is_busy & (rows > 0))
    sums: Floats = matrix[:, busy] @ weights[busy].toarray()
    sums += (matrix[:, rare] @ weights[rare]).toarray()
    return sums
