"""A model that adds up a weight per term. Naive Bayes and the SVM both end as one."""

from dataclasses import dataclass

from scipy.sparse import csr_matrix

from textcls.arrays import Floats
from textcls.text.weighting import row_sums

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

    def scores(self, matrix: csr_matrix) -> Floats:
        terms, classes = self.weights.shape
        if terms < 20 * matrix.nnz and terms * classes <= _MOST_DENSE:  # several times as fast, for many rows
            sums = matrix @ self.weights.toarray()
        else:
            sums = (matrix @ self.weights).toarray()
        scores: Floats = sums + row_sums(matrix)[:, None] * self.floor
        return scores + self.bias

    def explain(self, row: csr_matrix, winner: int, rival: int) -> tuple[Floats, float]:
        """What each stored term of one row, and what the prior, adds to the winner's lead over its rival."""
        weights = self.weights[row.indices].toarray() + self.floor
        return row.data * (weights[:, winner] - weights[:, rival]), float(
            self.bias[winner] - self.bias[rival]
        )
