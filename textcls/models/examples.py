"""What every model learns from."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Examples:
    matrix: csr_matrix  # (documents, terms)
    classes: Ints  # (documents,)
    class_count: int  # some classes may have no example

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.classes, minlength=self.class_count)

    def class_sums(self, values: Floats) -> csr_matrix:
        """(terms, classes): the sums of a value that is given for each stored entry of the matrix."""
        rows = len(self.classes)
        members = csr_matrix((np.ones(rows), (self.classes, np.arange(rows))), (self.class_count, rows))
        entries = csr_matrix((values, self.matrix.indices, self.matrix.indptr), self.matrix.shape)
        return (members @ entries).T.tocsr()
