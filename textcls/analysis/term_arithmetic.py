"""How a term's mean TF-IDF comes about, in numbers that can be checked by hand."""

from dataclasses import dataclass

import numpy as np

from textcls.analysis.terms import Scope, rows_in, term_table
from textcls.arrays import Floats, Ints
from textcls.experiment.experiment import Experiment
from textcls.features.tfidf import term_frequency


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The arrays have an entry for each document in scope that holds the term."""

    corpus: int  # N
    frequency: int  # df
    idf: float
    in_scope: int
    rows: Ints
    counts: Ints
    tf: Floats
    weights: Floats

    @property
    def products(self) -> Floats:
        return self.tf * self.idf

    @property
    def lengths(self) -> Floats:
        """Of each document's vector, which its products are divided by."""
        return self.products / self.weights


def arithmetic(experiment: Experiment, scope: Scope, term: str) -> Arithmetic:
    terms, words, in_scope = term_table(experiment), experiment.words, rows_in(experiment, scope)
    column, rows = terms.names.index(term), np.intersect1d(terms.rows_with(term), in_scope)
    counts, place = words.matrix[rows], int(terms.counted[column])
    tf = term_frequency(counts, experiment.settings.tf)
    return Arithmetic(
        len(terms.rows),
        int(terms.frequency[column]),
        float(terms.idf[column]),
        len(in_scope),
        rows,
        counts[:, place].toarray().ravel().astype(int),
        tf[:, place].toarray().ravel().astype(float),
        terms.of(rows)[:, column].toarray().ravel().astype(float),
    )
