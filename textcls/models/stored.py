"""The arrays of a model file, which may be a stranger's. SciPy trusts its input, so each one is checked."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

_SPARSE = {"data": "f", "indices": "i", "indptr": "i"}


@dataclass(frozen=True)
class StoredArrays:
    read: Callable[[str], Any]
    version: int
    classes: int
    documents: int  # the texts that the file holds
    several: bool = False
    terms: int = 0
    broad_terms: int = 0
    meanings: int = 0  # the encoder's features

    def within(self, prefix: str) -> "StoredArrays":
        """The arrays of one part, as `prefixed` named them."""
        return replace(self, read=lambda name: self.read(prefix + name))

    def array(self, name: str, kind: str, *shape: int) -> Any:
        values = self.read(name)
        require(values.dtype.kind == kind and (values.shape == shape if shape else values.ndim == 1))
        require(np.isfinite(values).all())
        return values

    def labels(self, name: str, length: int) -> Any:
        """Numbers of classes, or with several labels a mask."""
        if self.several:
            return self.array(name, "b", length, self.classes)
        values = self.array(name, "i", length)
        require(((values >= 0) & (values < self.classes)).all())
        return values

    def matrix(self, *shape: int) -> csr_matrix:
        matrix = csr_matrix(tuple(self.array(*part) for part in _SPARSE.items()), shape, np.float32)
        matrix.check_format(full_check=True)
        return matrix


def matrix_arrays(matrix: csr_matrix) -> dict[str, Any]:
    return {part: getattr(matrix, part) for part in _SPARSE}


def prefixed(prefix: str, arrays: dict[str, Any]) -> dict[str, Any]:
    return {prefix + name: values for name, values in arrays.items()}


def require(condition: object) -> None:
    if not condition:
        raise ValueError("the parts of the file do not fit together")
