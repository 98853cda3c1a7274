"""What unlabelled texts can teach: a broader vocabulary, and which of its terms go together."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints
from textcls.corpus.copies import Copies
from textcls.features.tfidf import Weighting
from textcls.features.vectorizer import Counted, FeatureSpec, Vectorizer, Vectors
from textcls.i18n import Message
from textcls.progress import report
from textcls.threads import one_blas_thread

THEMES = 200
_MOST_ROWS, _MOST_OCCURRENCES = 10_000, 3_000_000
_MOST_TERMS = 30_000  # of words, and again of characters


@dataclass(frozen=True, eq=False)
class Unlabelled:
    vectorizer: Vectorizer
    counted: Counted
    rows: Ints

    @cached_property
    def vectors(self) -> Vectors:
        """Their `matrix` is what other rows have as `broad`."""
        matrix = self.vectorizer.vectors(self.counted, self.rows).matrix
        return Vectors(matrix, meanings=self.counted.meanings_of(self.rows), broad=matrix)

    @cached_property
    def themes(self) -> Floats:
        return themes_of(self.vectors.matrix)

    @cached_property
    def by_theme(self) -> Floats:
        return np.asarray(self.vectors.matrix @ self.themes)


def distinct_texts(copies: Copies, rows: Ints) -> Ints:
    rows = rows[np.lexsort((copies.spellings[rows], copies.prints[rows]))]  # as good as shuffled
    return rows[np.sort(np.unique(copies.counted_as[rows], return_index=True)[1])][:_MOST_ROWS]


def sample_of(counted: Counted, copies: Copies, rows: Ints, fewest: int) -> Ints:
    """As many distinct texts as can be worked through in a moment, whatever the order of the file."""
    terms = np.asarray(
        sum(np.diff(part.matrix.indptr) for part in (counted.words, counted.characters) if part)
    )
    rows = distinct_texts(copies, rows[terms[rows] > 0])
    return rows[: max(int(np.cumsum(terms[rows]).searchsorted(_MOST_OCCURRENCES)), fewest)]


def learn_unlabelled(spec: FeatureSpec, counted: Counted, rows: Ints, holders: Ints) -> Unlabelled:
    """A term of one text alone links no two texts, and might be a name."""
    weighting = Weighting(
        spec.weighting.tf, max(spec.weighting.min_df, 2), spec.weighting.max_df, _MOST_TERMS
    )
    vectorizer = Vectorizer.learn(replace(spec, weighting=weighting), counted, rows)
    return Unlabelled(vectorizer.shared(counted, rows, holders), counted, rows)


@one_blas_thread()
def themes_of(matrix: csr_matrix, count: int = THEMES) -> Floats:
    """(terms, themes): the leading singular vectors, as in latent semantic analysis."""
    from sklearn.utils.extmath import randomized_svd

    report(Message("Finding terms that go together"))
    axes = randomized_svd(matrix, min(count, *matrix.shape), n_iter=2, random_state=0)[2]
    return np.ascontiguousarray(axes.T)
