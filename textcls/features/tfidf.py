"""TF-IDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix, hstack

from textcls.arrays import Codes, Floats, Ints, row_sums
from textcls.features.counting import Counts

Formula: TypeAlias = Literal["sublinear", "raw", "textbook"]


@dataclass(frozen=True)
class Weighting:
    tf: Formula = "sublinear"
    min_df: int = 1  # documents
    max_df: float = 1.0  # share of the documents
    most_terms: int | None = None  # the commonest


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The terms learned from some training rows."""

    codes: Codes  # (terms,), ascending
    idf: Floats  # (terms,)

    def columns(self, codes: Codes) -> Ints:
        """The column of each code, or -1 for an unknown term."""
        if not len(self.codes):
            return np.full(len(codes), -1, np.int32)
        places = np.searchsorted(self.codes, codes).clip(max=len(self.codes) - 1)
        return np.where(self.codes[places] == codes, places, -1).astype(np.int32)


def document_frequency(matrix: csr_matrix) -> Ints:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def inverse_document_frequency(frequency: Ints, documents: int, tf: Formula) -> Floats:
    if tf == "textbook":
        return np.log(documents / frequency)
    return np.log((1 + documents) / (1 + frequency)) + 1


def term_frequency(matrix: csr_matrix, tf: Formula) -> csr_matrix:
    values = _damped(matrix.data, lambda: np.repeat(row_sums(matrix), np.diff(matrix.indptr)), tf)
    return csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)


def _damped(counts: Floats, lengths: Callable[[], Any], tf: Formula) -> Floats:
    return np.asarray(
        1 + np.log(counts) if tf == "sublinear" else counts / lengths() if tf == "textbook" else counts
    )


def learn_vocabulary(counts: Counts, rows: Ints, weighting: Weighting) -> Vocabulary:
    frequency = document_frequency(counts.matrix[rows])
    kept = (frequency >= max(weighting.min_df, 1)) & (frequency <= weighting.max_df * len(rows))
    if weighting.most_terms is not None:
        kept[np.argsort(-frequency * kept, kind="stable")[weighting.most_terms :]] = False
    idf = inverse_document_frequency(frequency[kept], len(rows), weighting.tf)
    return Vocabulary(counts.codes[kept], idf.astype(np.float32))


def shared_terms(vocabulary: Vocabulary, counts: Counts, rows: Ints, holders: Ints) -> Vocabulary:
    """The terms that stand in rows of two different holders."""
    matrix = counts.matrix[rows]
    owners, some_owner = np.repeat(holders, np.diff(matrix.indptr)), np.zeros(matrix.shape[1], holders.dtype)
    some_owner[matrix.indices] = owners
    shared = np.zeros(matrix.shape[1], bool)
    shared[matrix.indices[some_owner[matrix.indices] != owners]] = True
    kept = shared[np.searchsorted(counts.codes, vocabulary.codes)]
    return Vocabulary(vocabulary.codes[kept], vocabulary.idf[kept])


def tfidf(counts: Counts, rows: Ints, vocabulary: Vocabulary, tf: Formula) -> csr_matrix:
    """TF x IDF of these rows, before normalising: (rows, vocabulary)."""
    matrix = counts.matrix[rows]
    columns = vocabulary.columns(counts.codes)[matrix.indices]
    values = term_frequency(matrix, tf).data * np.append(vocabulary.idf, np.float32(0))[columns]
    weighted = csr_matrix((values, columns, matrix.indptr), (len(rows), len(vocabulary.codes)))
    weighted.eliminate_zeros()  # the unknown terms
    return weighted


def one_row(terms: Codes, vocabulary: Vocabulary, tf: Formula) -> tuple[Ints, Floats, float]:
    """The columns and unit values for one text's occurrences of terms, and the share of them
    that is known.
    """
    places = vocabulary.columns(terms)
    columns, counts = np.unique(places[places >= 0], return_counts=True)
    values = _damped(counts.astype(np.float32), terms.__len__, tf) * vocabulary.idf[columns]
    return (
        columns[values > 0],
        values[values > 0] / np.sqrt(values @ values),
        counts.sum() / max(len(terms), 1),
    )


def unit_rows(matrix: csr_matrix) -> csr_matrix:
    def with_values(values: Floats) -> csr_matrix:
        return csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)

    lengths = np.sqrt(row_sums(with_values(matrix.data**2)))
    return with_values(matrix.data / np.repeat(lengths, np.diff(matrix.indptr)))


def side_by_side(blocks: Sequence[csr_matrix]) -> csr_matrix:
    """Unit-length rows in which each block, words or characters, weighs the same."""
    units = [unit_rows(block) for block in blocks]
    return units[0] if len(units) == 1 else unit_rows(hstack(units, format="csr"))
