"""The members of the blend. Each adds up weights: of terms, and of the encoder's features."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, vstack

from textcls.arrays import Floats
from textcls.corpus.targets import Targets
from textcls.features.unlabelled import Unlabelled
from textcls.features.vectorizer import Vectorizer, Vectors
from textcls.i18n import Message
from textcls.models.bayes import Bayes
from textcls.models.dense import discriminant, logistic
from textcls.models.linear import Linear
from textcls.models.protocol import Examples
from textcls.models.reasons import Reasons
from textcls.models.stored import StoredArrays
from textcls.models.svm import Svm

TITLES = {
    "svm": Svm.title,
    "nb": Bayes.title,
    "lda": Message("Class means"),
    "self_lda": Message("Class means, self-trained"),
    "self_nb": Message("Naive Bayes, self-trained"),
    "logistic": Message("Logistic regression"),
}
_BROAD = ("lda", "self_lda", "self_nb")  # read the terms of the unlabelled texts, where there are any
_DENSE = ("lda", "self_lda", "logistic")
_THEMES_BESIDE_MEANINGS = 0.7


@dataclass(frozen=True, eq=False)
class Member:
    name: str
    terms: Linear
    meanings: Floats | None = None  # (features, classes)

    def scores(self, queries: Vectors) -> Floats:
        is_broad = self.name in _BROAD and queries.broad is not None
        scores = self.terms.scores(Vectors(queries.broad if is_broad else queries.matrix))
        return scores if self.meanings is None else scores + queries.meanings @ self.meanings

    def reasons(self, vectorizer: Vectorizer, text: str, between: tuple[int, int]) -> Reasons:
        """Without the encoder's part."""
        own = vectorizer.broad if self.name in _BROAD and vectorizer.broad else vectorizer.plain
        return self.terms.explain(own, text, str, between)

    def arrays(self) -> dict[str, Any]:
        return self.terms.arrays() | ({} if self.meanings is None else {"meanings": self.meanings})

    @classmethod
    def restored(cls, name: str, stored: StoredArrays) -> "Member":
        terms = stored.broad_terms if name in _BROAD and stored.broad_terms else stored.terms
        meanings = stored.array("meanings", "f", stored.meanings, stored.classes) if name in _DENSE else None
        return cls(name, Linear.restored(replace(stored, terms=terms)), meanings)


def fit_members(examples: Examples) -> Iterator[Member]:
    vectors, targets, unlabelled = examples.vectors, examples.targets, examples.unlabelled
    yield Member("svm", Svm().fit(examples))
    yield Member("nb", Bayes(0.3, "complement", "equal").fit(examples))
    if vectors.meanings.size:
        weights, bias = logistic(vectors.meanings, targets)
        yield Member("logistic", _constant(vectors, bias), weights)
    if unlabelled:
        yield from _self_trained(examples, unlabelled)
    elif vectors.meanings.size:
        [weights], bias = discriminant([(vectors.meanings, 1)], targets)
        yield Member("lda", _constant(vectors, bias), weights)


def _self_trained(examples: Examples, unlabelled: Unlabelled) -> Iterator[Member]:
    """A teacher labels the unlabelled texts, and two students learn from those beside the examples.

    More rounds, soft labels and a graph of neighbours were each worth under half a point.
    """
    vectors, others = examples.vectors, unlabelled.vectors

    def fitted(name: str, themes: Floats, meanings: Floats, targets: Targets) -> Member:
        blocks = [(themes, _THEMES_BESIDE_MEANINGS), (meanings, 1.0)]
        (by_theme, by_meaning), bias = discriminant(blocks, targets)
        terms = Linear(csr_matrix(unlabelled.themes @ by_theme), np.zeros(len(bias)), bias)
        return Member(name, terms, by_meaning)

    themes = vectors.broad @ unlabelled.themes
    yield (teacher := fitted("lda", themes, vectors.meanings, examples.targets))
    if examples.targets.several:  # without thresholds, the teacher would give far too many labels
        return
    targets = examples.targets.followed_by(teacher.scores(others).argmax(axis=1))
    meanings = np.vstack([vectors.meanings, others.meanings])
    yield fitted("self_lda", np.vstack([themes, unlabelled.by_theme]), meanings, targets)
    terms = Vectors(vstack([vectors.broad, others.matrix], format="csr"))
    yield Member("self_nb", Bayes(0.03, "multinomial", "equal").fit(Examples(terms, targets)))


def _constant(vectors: Vectors, bias: Floats) -> Linear:
    return Linear(
        csr_matrix((vectors.matrix.shape[1], len(bias)), dtype=np.float32), np.zeros(len(bias)), bias
    )
