"""What unlabelled texts can teach: a broader vocabulary, and which of its terms go together."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints
from textcls.corpus.copies import Copies
from textcls.features.tfidf import Weighting
from textcls.features.vectorizer import Counted, FeatureSpec, Vectorizer, Vectors
from textcls.i18n import Message
from textcls.lazy import lazy
from textcls.threads import map_threads, one_blas_thread

THEMES = 200
_COLUMNS_AT_ONCE = 64
_MOST_ROWS, _MOST_OCCURRENCES = 10_000, 3_000_000
_MOST_TERMS = 30_000  # of words, and again of characters


@dataclass(frozen=True, eq=False)
class Unlabelled:
    vectorizer: Vectorizer
    counted: Counted
    rows: Ints

    @lazy
    def vectors(self) -> Vectors:
        """Their `matrix` is what other rows have as `broad`."""
        matrix = self.vectorizer.vectors(self.counted, self.rows).matrix
        return Vectors(matrix, meanings=self.counted.meanings_of(self.rows), broad=matrix)

    @lazy
    def _themed(self) -> tuple[Floats, Floats]:
        return themes_of(self.vectors.matrix)

    @property
    def themes(self) -> Floats:
        return self._themed[0]

    @property
    def by_theme(self) -> Floats:
        return self._themed[1]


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
def themes_of(matrix: csr_matrix) -> tuple[Floats, Floats]:
    """(terms, themes): about the leading singular vectors. And (texts, themes): the texts along them.

    This is latent semantic analysis, by a randomised SVD whose basis is made orthogonal among the texts.
    They are fewer than the terms, so it takes half the time of scikit-learn's.
    """
    by_term, random = matrix.tocsc(), np.random.default_rng(0)

    def spread(columns: Floats) -> Floats:
        """Through the terms and back to the texts."""
        parts = np.array_split(columns, columns.shape[1] // _COLUMNS_AT_ONCE + 1, axis=1)
        stage = Message("Finding terms that go together")
        return np.hstack(map_threads(lambda part: by_term @ (by_term.T @ part), parts, stage))

    basis = random.standard_normal((matrix.shape[0], min(THEMES + 10, *matrix.shape)), np.float32)
    for _ in range(2):
        basis = spread(basis).astype(float)
        basis = (basis @ _whitening(basis.T @ basis, 1e-10)).astype(np.float32)
    echo = spread(basis)
    mixtures = _whitening(basis.T @ echo, 1e-5)[:, :THEMES]
    return by_term.T @ (basis @ mixtures), echo @ mixtures


def _whitening(products: Floats, least: float) -> Floats:
    """From the products of some vectors: their orthonormal mixtures, the strongest first."""
    strengths, mixtures = np.linalg.eigh(products)
    kept = np.flatnonzero(strengths > least * strengths[-1])[::-1]
    return np.asarray(mixtures[:, kept] / np.sqrt(strengths[kept]))
