"""The arrays that the stages pass to each other."""

from collections.abc import Sequence, Sized
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Codes: TypeAlias = NDArray[np.uint64]


def lengths_of(texts: Sequence[Sized]) -> NDArray[np.int64]:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Ascending. On many different integers this is far quicker than `np.unique`, which hashes them."""
    ordered = np.sort(values)
    return np.asarray(ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]])


def row_sums(matrix: csr_matrix) -> Floats:
    sums: Floats = matrix @ np.ones(matrix.shape[1], matrix.dtype)
    return sums
