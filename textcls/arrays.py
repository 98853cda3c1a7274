"""The arrays that the stages pass to each other."""

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:  # workers start sooner without SciPy
    from scipy.sparse import csr_matrix

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Codes: TypeAlias = NDArray[np.uint64]


def lengths_of(texts: Sequence[Sized]) -> NDArray[np.int64]:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def places_within(lengths: Ints) -> NDArray[np.int64]:
    """For stretches of these lengths, one after another: each item's place in its own."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Ascending. On many different integers this is far quicker than `np.unique`, which hashes them."""
    ordered = np.sort(values)
    return np.asarray(ordered[_begins_a_run(ordered)])


def run_starts(values: NDArray[Any]) -> Ints:
    """Where each stretch of equal values begins."""
    return np.flatnonzero(_begins_a_run(values))


def _begins_a_run(values: NDArray[Any]) -> Mask:
    return np.append(True, values[1:] != values[:-1])[: len(values)]


def numbered(codes: Codes) -> tuple[Codes, Ints]:
    """As `np.unique` with `return_inverse`.

    Sorting hashes with their places is far quicker than `argsort`.
    """
    bits = np.uint64(max(len(codes), 1).bit_length())
    keys = np.sort(
        codes * np.uint64(0x9E3779B97F4A7C15) >> bits << bits | np.arange(len(codes), dtype=np.uint64)
    )
    order = (keys & (np.uint64(1) << bits) - np.uint64(1)).view(np.int64)
    grouped = codes[order]
    starts = run_starts(grouped)
    found, numbers = np.unique(grouped[starts], return_inverse=True)  # which also mends colliding hashes
    inverse = np.empty(len(codes), np.int32)
    inverse[order] = np.repeat(numbers.astype(np.int32), np.diff(starts, append=len(codes)))
    return found, inverse


def row_sums(matrix: "csr_matrix") -> Floats:
    sums: Floats = (
        matrix @ np.ones(matrix.shape[1], matrix.dtype)
        if matrix.shape[0] != 1
        else matrix.data.sum(keepdims=True)
    )
    return sums
