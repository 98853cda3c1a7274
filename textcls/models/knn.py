"""k nearest neighbours by cosine: search once, then vote for any k."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, get_args

import numpy as np
from msgspec import Meta
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints, Mask, row_sums
from textcls.corpus.targets import LabelSets, Targets
from textcls.errors import InputError
from textcls.features.tfidf import document_frequency, unit_rows
from textcls.features.vectorizer import Vectorizer, Vectors
from textcls.i18n import Message
from textcls.models.neighbours import Neighbours, search
from textcls.models.protocol import Examples, ModelSpec
from textcls.models.reasons import Neighbour, list_neighbours
from textcls.models.stored import StoredArrays, matrix_arrays, require

Votes: TypeAlias = Literal["plain", "weighted", "steep"]
Space: TypeAlias = Literal["tfidf", "focused", "meaning"]
MAX_K = 50
_LIGHT_SEARCH, _WEIGHT_DROPPED = 100_000_000, 0.01  # products, among the examples; a share
_VOTE_POWER = {"plain": 0, "weighted": 1, "steep": 3}


@dataclass(frozen=True)
class Knn(ModelSpec):
    k: Annotated[int, Meta(ge=1, le=1_000)] = 10
    votes: Votes = "weighted"
    space: Space = "tfidf"

    title, colour = Message("kNN"), "#e0812a"
    dial, grid = "k", range(1, MAX_K + 1)
    variants: ClassVar = {"space": ("tfidf", "focused"), "votes": get_args(Votes)}
    same_features: ClassVar = {"space": "tfidf"}
    landmarks = 1, 3, 6, 12, 25, 50
    keeps_texts = True

    @property
    def reads_meanings(self) -> bool:
        return self.space == "meaning"

    def fit(self, examples: Examples) -> "Nearest":
        if self.reads_meanings and not examples.vectors.meanings.size:
            raise InputError("Neighbours by meaning need an encoder. Choose one, or another similarity.")
        return Nearest(_lightened(examples) if self.space == "focused" else examples, self)

    def restore(self, stored: StoredArrays) -> "Nearest":
        require(stored.documents)
        names, labels = ("",) * stored.classes, stored.labels("example_classes", stored.documents)
        targets = LabelSets.from_mask(names, labels) if stored.several else Targets(names, labels)
        vectors = Vectors(stored.matrix(stored.documents, stored.terms))
        if self.reads_meanings:
            require(stored.meanings)
            vectors = replace(
                vectors, meanings=stored.array("meanings", "f", stored.documents, stored.meanings)
            )
        return Nearest(Examples(vectors, targets), self, shares_ties=stored.version > 1)

    def choices(self, targets: Targets) -> Mapping[str, Sequence[Any]]:
        """With several labels each try needs thresholds too, so only the usual winner is tried."""
        return (
            {"space": ("focused",), "votes": ("weighted",), "k": self.grid}
            if targets.several
            else super().choices(targets)
        )

    def sized(self, examples: int, share: float = 1) -> Self:
        """A k that suits all documents would swamp a few."""
        return replace(self, k=max(min(round(self.k * share), examples), 1))

    @property
    def basis(self) -> Self:
        return replace(self, k=self.depth, votes="plain")

    def precompute(self, examples: Examples, queries: Vectors) -> Neighbours:
        return self.fit(examples).neighbours(queries)

    def scores(self, precomputed: Neighbours, queries: Vectors) -> Floats:
        return vote(precomputed, self)

    @property
    def depth(self) -> int:
        """The search always goes this far, so that every k reads the same ranking."""
        return max(self.k, MAX_K)


@dataclass(frozen=True, eq=False)
class Nearest:
    """kNN as a model: it is its examples."""

    examples: Examples
    params: Knn
    shares_ties: bool = True  # in a model of format 1, the first of equally similar examples vote

    @cached_property
    def _focused(self) -> tuple[Floats, csr_matrix]:
        matrix = self.examples.vectors.matrix
        focus = class_focus(matrix, self.examples.targets)
        return focus, unit_rows(_scaled(matrix, focus))

    def neighbours(self, queries: Vectors) -> Neighbours:
        matrix, asked = self.examples.vectors.matrix, queries.matrix
        if self.params.space == "focused":
            focus, matrix = self._focused
            asked = unit_rows(_scaled(asked, focus))
        elif self.params.reads_meanings:
            matrix, asked = self.examples.vectors.meanings, queries.meanings
        return search(matrix, self.examples.targets, asked, self.params.depth, self.shares_ties)

    def scores(self, queries: Vectors) -> Floats:
        return vote(self.neighbours(queries), self.params)

    def explain(
        self,
        vectorizer: Vectorizer,
        text: str,
        text_of: Callable[[int], str],
        between: tuple[int, int] | None,
    ) -> tuple[Neighbour, ...]:
        found, k = self.neighbours(vectorizer.transform([text])), self.params.k
        similarities, last = found.similarities[0], found.similarities[0, k - 1]
        voting = (similarities >= last if self.shares_ties else np.arange(len(similarities)) < k) & (
            similarities > 0
        )
        examples, classes, similarities = (
            part[0, voting] for part in (found.examples, found.classes, found.similarities)
        )
        tied = similarities == last
        weights = similarities.astype(float) ** _VOTE_POWER[self.params.votes]
        weights[tied] *= (k - np.count_nonzero(~tied)) / max(tied.sum(), 1)
        if found.sets is None:
            shares = vote(found, self.params)[0, classes] * weights / np.bincount(classes, weights)[classes]
            labels = classes.tolist()
        else:
            shares, labels = (
                weights / weights.sum(),
                [tuple(found.sets[kind].indices.tolist()) for kind in classes],
            )
        voters = zip(
            map(text_of, examples.tolist()), labels, similarities.tolist(), shares.tolist(), strict=True
        )
        return list_neighbours(vectorizer, text, voters)

    def arrays(self) -> dict[str, Any]:
        targets = self.examples.targets
        return {
            "example_classes": targets.mask if targets.several else targets.numbers,
            **matrix_arrays(self.examples.vectors.matrix),
            **({"meanings": self.examples.vectors.meanings} if self.params.reads_meanings else {}),
        }


def _lightened(examples: Examples) -> Examples:
    """Without the terms that slow the search most for what they weigh: a term costs its texts squared."""
    matrix = examples.vectors.matrix.copy()
    holders = document_frequency(matrix).astype(float)
    if holders @ holders < _LIGHT_SEARCH:
        return examples
    weights = class_focus(matrix, examples.targets) ** 2 * np.bincount(
        matrix.indices, matrix.data**2, len(holders)
    )
    order = np.argsort(weights / holders.clip(min=1) ** 2, kind="stable")
    kept = np.ones(len(holders), bool)
    kept[order[np.cumsum(weights[order]) < _WEIGHT_DROPPED * weights.sum()]] = False
    matrix.data[~kept[matrix.indices]] = 0
    matrix.eliminate_zeros()
    return replace(examples, vectors=replace(examples.vectors, matrix=matrix))


def class_focus(matrix: csr_matrix, targets: Targets) -> Floats:
    """Per term: near 1 if one class uses it, near 0 if all use it alike. A rare term counts as unproven."""
    sizes = targets.sizes
    classes = max(int(np.count_nonzero(sizes)), 2)
    rates = targets.sums(matrix.sign())
    rates.data *= sizes.sum() / sizes[rates.indices]
    prior, seen = 2.0, np.diff(rates.indptr)
    totals = rates @ np.ones(len(sizes)) + prior * classes
    rates.data = (rates.data + prior) * np.log(rates.data + prior)
    entropy = (
        np.log(totals) - (rates @ np.ones(len(sizes)) + (classes - seen) * prior * np.log(prior)) / totals
    )
    focus: Floats = np.sqrt((1 - entropy / np.log(classes)).clip(min=1e-6)).astype(np.float32)
    return focus


def _scaled(matrix: csr_matrix, factors: Floats) -> csr_matrix:
    return csr_matrix((matrix.data * factors[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)


def vote(neighbours: Neighbours, params: Knn) -> Floats:
    """Each class's share of the votes, with several labels less ½. Ties go by similarity, then size."""
    similarities = neighbours.similarities[:, : params.k].astype(np.float64)
    weights = np.sign(similarities)
    for _ in range(_VOTE_POWER[params.votes]):  # several times as fast as a power
        weights *= similarities
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-300)
    weights += 1e-9 * similarities
    votes = class_votes(neighbours.classes[:, : params.k], weights, neighbours.sizes, neighbours.sets)
    if neighbours.overflow is not None:
        votes = _sharing_ties(votes, weights, neighbours, neighbours.overflow)
    return votes if neighbours.sets is None else votes - 0.5


def _sharing_ties(votes: Floats, weights: Floats, neighbours: Neighbours, overflow: csr_matrix) -> Floats:
    """Examples as similar as the k-th share the places that are left, so that their order decides nothing."""
    k, similarities, sets = weights.shape[1], neighbours.similarities, neighbours.sets
    last, sums = similarities[:, k - 1], partial(_sums, width=len(neighbours.sizes), sets=sets)
    cut = similarities[:, k] == last if k < similarities.shape[1] else np.diff(overflow.indptr) > 0
    rows = np.flatnonzero(cut & (last > 0))
    tied, classes = similarities[rows] == last[rows, None], neighbours.classes[rows]
    beyond = (overflow[rows] if sets is None else overflow[rows] @ sets).toarray() * tied[:, -1:]
    sharing = np.maximum(tied.sum(axis=1), row_sums(overflow[rows]) * tied[:, -1])[:, None]
    left = weights[rows] * tied[:, :k]
    shared = left.sum(axis=1, keepdims=True) * np.maximum(sums(classes, tied), beyond) / sharing
    votes[rows] += shared - sums(classes[:, :k], left)
    return votes


def _sums(classes: Ints, weights: Floats | Mask, width: int, sets: csr_matrix | None) -> Floats:
    if sets is not None:
        starts = classes.shape[1] * np.arange(len(classes) + 1)
        by_set = csr_matrix((weights.ravel(), classes.ravel(), starts), (len(classes), sets.shape[0]), float)
        return np.asarray((by_set @ sets).toarray())
    cells = classes + width * np.arange(len(classes))[:, None]
    sums = np.bincount(cells.ravel(), weights.ravel(), len(classes) * width)
    return sums.reshape(len(classes), width).astype(float, copy=False)


def class_votes(classes: Ints, weights: Floats, sizes: Ints, sets: csr_matrix | None = None) -> Floats:
    """(queries, classes): the sums of the neighbours' weights, with a hair more for larger classes."""
    sums = _sums(classes, weights, len(sizes), sets)
    sums += np.where(sizes > 0, 1e-13 * sizes / sizes.sum(), -np.inf)
    return sums
