"""Naive Bayes in three steps: count, smooth, score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, get_args

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints, row_sums
from textcls.corpus.targets import Targets
from textcls.features.vectorizer import Vectors
from textcls.i18n import Message
from textcls.models.linear import Linear
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.stored import StoredArrays

BayesKind: TypeAlias = Literal["multinomial", "complement"]
Priors: TypeAlias = Literal["learned", "equal"]
ALPHAS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0)


@dataclass(frozen=True)
class Bayes(ModelSpec):
    alpha: Annotated[float, Meta(ge=1e-10, le=1_000_000)] = 0.1
    kind: BayesKind = "multinomial"
    priors: Priors = "learned"

    title, colour = Message("Naive Bayes"), "#3b7dd8"
    dial, grid = "alpha", ALPHAS
    landmarks = 0.01, 0.1, 1.0
    variants: ClassVar = {"kind": get_args(BayesKind), "priors": get_args(Priors)}

    def fit(self, examples: Examples) -> Linear:
        return smooth(count(examples), self)

    def restore(self, stored: StoredArrays) -> Linear:
        return Linear.restored(stored)

    def choices(self, targets: Targets) -> Mapping[str, Sequence[Any]]:
        return {self.dial: self.grid} if targets.several else super().choices(targets)

    @property
    def basis(self) -> Self:
        return type(self)()

    def precompute(self, examples: Examples, queries: Vectors) -> "ClassCounts":
        return count(examples)

    def scores(self, precomputed: "ClassCounts", queries: Vectors) -> Floats:
        return smooth(precomputed, self).scores(queries)


@dataclass(frozen=True, eq=False)
class ClassCounts:
    terms: csr_matrix  # (terms, classes)
    documents: Ints  # (classes,)
    overall: tuple[Floats, int] | None = None  # with several labels: the terms and the documents of all rows

    @cached_property
    def per_class(self) -> Floats:
        return row_sums(self.terms.T)

    @cached_property
    def everywhere(self) -> Floats:
        """For each stored count, its term's count in all classes."""
        return np.repeat(row_sums(self.terms), np.diff(self.terms.indptr))


def count(examples: Examples) -> ClassCounts:
    targets, matrix = examples.targets, examples.vectors.matrix
    overall = (row_sums(matrix.T.astype(float)), len(targets)) if targets.several else None
    return ClassCounts(targets.sums(matrix), targets.sizes, overall)


def smooth(counts: ClassCounts, params: Bayes) -> Linear:
    terms, alpha = counts.terms, params.alpha
    totals = counts.per_class
    if counts.overall:
        return _against_the_rest(counts, *counts.overall, alpha)
    if params.kind == "multinomial":
        # log P(term | class) = log(count + alpha) - log(total + alpha * vocabulary)
        values = np.log1p(terms.data / alpha)
        floor = np.log(alpha) - np.log(totals + alpha * terms.shape[0])
    else:
        # -log P(term | the other classes), less a part that is the same for every class
        everywhere = counts.everywhere
        values = np.log((everywhere + alpha) / (everywhere - terms.data + alpha))
        floor = np.log(totals.sum() - totals + alpha * terms.shape[0])
    priors = counts.documents if params.priors == "learned" else counts.documents > 0
    with np.errstate(divide="ignore"):
        bias = np.log(priors / priors.sum())
    return Linear(
        csr_matrix((values.astype(np.float32), terms.indices, terms.indptr), terms.shape), floor, bias
    )


def _against_the_rest(counts: ClassCounts, overall: Floats, rows: int, alpha: float) -> Linear:
    """The log-odds of each label, with all rows that lack it as the other class."""
    terms, totals, smoothing = counts.terms, counts.per_class, alpha * counts.terms.shape[0]
    everywhere = np.repeat(overall, np.diff(terms.indptr))
    values = np.log1p(terms.data / alpha) + np.log(
        (everywhere + alpha) / ((everywhere - terms.data).clip(min=0) + alpha)
    )
    floor = np.log((overall.sum() - totals).clip(min=0) + smoothing) - np.log(totals + smoothing)
    with np.errstate(divide="ignore"):
        bias = np.log(counts.documents / (rows - counts.documents + 0.5))
    weights = csr_matrix((values.astype(np.float32), terms.indices, terms.indptr), terms.shape)
    return Linear(weights, floor, bias, -np.log1p(overall / alpha).astype(np.float32))
