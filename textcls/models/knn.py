"""k nearest neighbours by cosine: search once, then vote for any k."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn

from textcls.arrays import Floats, Ints, Mask
from textcls.i18n import Message
from textcls.models.examples import Examples
from textcls.parallel import CORES, chunks
from textcls.progress import track
from textcls.text.weighting import unit_rows

Votes: TypeAlias = Literal["plain", "weighted", "steep"]
Space: TypeAlias = Literal["tfidf", "focused"]
MAX_K = 50
_VOTE_POWER = {"plain": 0, "weighted": 1, "steep": 3}
# The search keeps a sum per example. This many fit in a core's cache, which keeps its time linear.
_EXAMPLES_AT_ONCE = 50_000
_QUERIES_AT_ONCE = 2_500
_PLACES_AT_ONCE = 2_000_000
_SPARE = 4  # places searched beyond the depth, in which most ties end


@dataclass(frozen=True)
class Knn:
    k: int = 10
    votes: Votes = "weighted"
    space: Space = "tfidf"

    @property
    def depth(self) -> int:
        """The search always goes this far, so that every k reads the same ranking."""
        return max(self.k, MAX_K)


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Each query's nearest examples, nearest first. Places left empty have similarity 0."""

    examples: Ints  # (queries, depth)
    similarities: Floats  # (queries, depth)
    classes: Ints  # (queries, depth)
    sizes: Ints  # (classes,), examples in each
    # (queries, classes): all of a tie that runs past the depth. None if order decides ties.
    overflow: csr_matrix | None


@dataclass(frozen=True, eq=False)
class Nearest:
    """kNN as a model: it is its examples."""

    examples: Examples
    params: Knn
    shares_ties: bool = True  # in a model of format 1, the first of equally similar examples vote

    def neighbours(self, matrix: csr_matrix) -> Neighbours:
        return search(self.examples, matrix, self.params.space, self.params.depth, self.shares_ties)

    def scores(self, matrix: csr_matrix) -> Floats:
        return vote(self.neighbours(matrix), self.params)


def search(
    examples: Examples, queries: csr_matrix, space: Space, depth: int, shares_ties: bool = True
) -> Neighbours:
    """Exact, and never holds a similarity for all pairs. Equally similar examples rank by their order."""
    matrix = examples.matrix
    if space == "focused":
        focus = class_focus(examples)
        matrix, queries = (unit_rows(m.multiply(focus).tocsr()) for m in (matrix, queries))
    found, similarities = _nearest(matrix, queries, depth + _SPARE * shares_ties)
    overflow = _overflow(examples, matrix, queries, found, similarities, depth) if shares_ties else None
    found, similarities = found[:, :depth], similarities[:, :depth]
    return Neighbours(found, similarities, examples.classes[found], examples.sizes, overflow)


def _overflow(
    examples: Examples, matrix: csr_matrix, queries: csr_matrix, found: Ints, similarities: Floats, depth: int
) -> csr_matrix:
    """Searches deeper for the few queries whose tie at the last place runs on past the spare ones."""
    rows, classes = [], []
    last, pending = similarities[:, depth - 1], [(np.arange(len(found)), found, similarities)]
    while pending:
        asked, found, similarities = pending.pop()
        tied = (similarities == last[asked, None]) & (last[asked, None] > 0)
        tied &= tied[:, depth, None]
        whole = ~tied[:, -1]
        places, ranks = np.nonzero(tied[whole])
        rows.append(asked[whole][places])
        classes.append(examples.classes[found[whole][places, ranks]])
        deeper, rest = 8 * found.shape[1], asked[~whole]
        for part in chunks(np.full(len(rest), deeper), _PLACES_AT_ONCE) if len(rest) else ():
            pending.append((rest[part], *_nearest(matrix, queries[rest[part]], deeper)))
    cells = np.concatenate(rows), np.concatenate(classes)
    return csr_matrix((np.ones(len(cells[0])), cells), (len(last), examples.class_count))


def _nearest(matrix: csr_matrix, queries: csr_matrix, depth: int) -> tuple[Ints, Floats]:
    found = np.zeros((queries.shape[0], depth), np.int32)
    similarities = np.zeros(found.shape, np.float32)
    blocks = [(e, q) for e in range(0, matrix.shape[0], _EXAMPLES_AT_ONCE) for q in _starts(queries)]
    for first, start in track(blocks, Message("Finding neighbours")):
        if start == 0:
            by_term = matrix[first : first + _EXAMPLES_AT_ONCE].T.tocsr()
        rows = slice(start, start + _QUERIES_AT_ONCE)
        top = sp_matmul_topn(queries[rows], by_term, depth, threshold=0.0, n_threads=CORES)
        found[rows], similarities[rows] = _merge(found[rows], similarities[rows], top, first)
    return found, similarities


def _starts(queries: csr_matrix) -> range:
    return range(0, queries.shape[0], _QUERIES_AT_ONCE)


def _merge(found: Ints, similarities: Floats, top: csr_matrix, first: int) -> tuple[Ints, Floats]:
    """The nearest of those found so far and those of a block of examples that begins at `first`."""
    depth = found.shape[1]
    filled = np.arange(depth) < np.diff(top.indptr)[:, None]
    more, more_similar = np.zeros_like(found), np.zeros_like(similarities)
    more[filled], more_similar[filled] = top.indices + first, top.data
    # Complex numbers sort by their real part, then by their imaginary part.
    ranked = np.sort(-np.hstack([similarities, more_similar]) + 1j * np.hstack([found, more]))[:, :depth]
    return ranked.imag.astype(np.int32), np.abs(ranked.real).astype(np.float32)


def class_focus(examples: Examples) -> Floats:
    """Per term: near 1 if one class uses it, near 0 if all use it alike. A rare term counts as unproven."""
    sizes = examples.sizes
    classes = max(int(np.count_nonzero(sizes)), 2)
    rates = examples.class_sums(np.ones_like(examples.matrix.data))
    rates.data *= sizes.sum() / sizes[rates.indices]
    prior, seen = 2.0, np.diff(rates.indptr)
    totals = rates @ np.ones(len(sizes)) + prior * classes
    rates.data = (rates.data + prior) * np.log(rates.data + prior)
    entropy = (
        np.log(totals) - (rates @ np.ones(len(sizes)) + (classes - seen) * prior * np.log(prior)) / totals
    )
    focus: Floats = np.sqrt((1 - entropy / np.log(classes)).clip(min=1e-6)).astype(np.float32)
    return focus


def vote(neighbours: Neighbours, params: Knn) -> Floats:
    """Each class's share of the votes. A tie goes to the greater similarity, then to the larger class."""
    similarities = neighbours.similarities[:, : params.k].astype(np.float64)
    weights = (similarities > 0) * similarities ** _VOTE_POWER[params.votes]
    weights = weights / weights.sum(axis=1, keepdims=True).clip(min=1e-300) + 1e-9 * similarities
    votes = tally(neighbours.classes[:, : params.k], weights, neighbours.sizes)
    return (
        votes
        if neighbours.overflow is None
        else _sharing_ties(votes, weights, neighbours, neighbours.overflow)
    )


def _sharing_ties(votes: Floats, weights: Floats, neighbours: Neighbours, overflow: csr_matrix) -> Floats:
    """Examples as similar as the k-th share the places that are left, so that their order decides nothing."""
    k, similarities, width = weights.shape[1], neighbours.similarities, len(neighbours.sizes)
    last = similarities[:, k - 1]
    cut = similarities[:, k] == last if k < similarities.shape[1] else np.diff(overflow.indptr) > 0
    rows = np.flatnonzero(cut & (last > 0))
    tied, classes = similarities[rows] == last[rows, None], neighbours.classes[rows]
    members = np.maximum(_sums(classes, tied, width), overflow[rows].toarray() * tied[:, -1:])
    voted = _sums(classes[:, :k], weights[rows] * tied[:, :k], width)
    shared = voted.sum(axis=1, keepdims=True) * members / members.sum(axis=1, keepdims=True)
    votes[rows] += shared - voted
    return votes


def _sums(classes: Ints, weights: Floats | Mask, width: int) -> Floats:
    cells = classes + width * np.arange(len(classes))[:, None]
    return (
        np.bincount(cells.ravel(), weights.ravel(), len(classes) * width)
        .reshape(len(classes), width)
        .astype(float)
    )


def tally(classes: Ints, weights: Floats, sizes: Ints) -> Floats:
    """(queries, classes): the sums of the neighbours' weights, with a hair more for larger classes."""
    sums = _sums(classes, weights, len(sizes))
    return np.asarray(sums + np.where(sizes > 0, 1e-13 * sizes / sizes.sum(), -np.inf), float)
