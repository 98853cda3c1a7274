"""The exact search for each query's most similar examples."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix, issparse
from sparse_dot_topn import sp_matmul_topn

from textcls.arrays import Floats, Ints
from textcls.corpus.targets import LabelSets, Targets
from textcls.i18n import Message
from textcls.parallel import chunks
from textcls.progress import as_one_step, track
from textcls.threads import map_threads
from textcls.workers import CORES

Rows: TypeAlias = Any  # unit vectors, sparse or dense
# The search keeps a sum per example. This many fit in a core's cache, which keeps its time linear.
_EXAMPLES_AT_ONCE = 50_000
_QUERIES_AT_ONCE, _DENSE_AT_ONCE = 2_500, 250
_PLACES_AT_ONCE = 2_000_000
_SPARE = 4  # places searched beyond the depth, in which most ties end


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Each query's nearest examples, nearest first. Places left empty have similarity 0."""

    examples: Ints  # (queries, depth)
    similarities: Floats  # (queries, depth)
    classes: Ints  # (queries, depth), as `Targets.numbers`
    sizes: Ints  # (classes,), examples in each
    # (queries, kinds of label): all of a tie that runs past the depth. None if order decides ties.
    overflow: csr_matrix | None
    sets: csr_matrix | None = None  # with several labels: (kinds of label, classes)


def search(matrix: Rows, targets: Targets, queries: Rows, depth: int, shares_ties: bool) -> Neighbours:
    """Exact, and never holds a similarity for all pairs. Equally similar examples rank by their order."""
    found, similarities = nearest(matrix, queries, depth + _SPARE * shares_ties)
    overflow = _overflow(targets, matrix, queries, found, similarities, depth) if shares_ties else None
    found, similarities = found[:, :depth], similarities[:, :depth]
    sets = csr_matrix(targets.sets, dtype=float) if isinstance(targets, LabelSets) else None
    return Neighbours(found, similarities, targets.numbers[found], targets.sizes, overflow, sets)


def _overflow(
    targets: Targets, matrix: Rows, queries: Rows, found: Ints, similarities: Floats, depth: int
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
        classes.append(targets.numbers[found[whole][places, ranks]])
        deeper, rest = 8 * found.shape[1], asked[~whole]
        for part in chunks(np.full(len(rest), deeper), _PLACES_AT_ONCE) if len(rest) else ():
            pending.append((rest[part], *nearest(matrix, queries[rest[part]], deeper)))
    cells = np.concatenate(rows), np.concatenate(classes)
    return csr_matrix((np.ones(len(cells[0])), cells), (len(last), targets.kinds))


def nearest(matrix: Rows, queries: Rows, depth: int) -> tuple[Ints, Floats]:
    found = np.zeros((queries.shape[0], depth), np.int32)
    similarities = np.zeros(found.shape, np.float32)
    blocks = [(e, q) for e in range(0, matrix.shape[0], _EXAMPLES_AT_ONCE) for q in _starts(queries)]
    for first, start in track(blocks, Message("Finding neighbours")):
        if start == 0:
            block = matrix[first : first + _EXAMPLES_AT_ONCE].T
            by_term = block.tocsr() if issparse(block) else block
        rows = slice(start, start + _QUERIES_AT_ONCE)
        top = _most_similar(queries[rows], by_term, depth)
        found[rows], similarities[rows] = _merge(found[rows], similarities[rows], top, first)
    return found, similarities


def _most_similar(queries: Rows, by_term: Rows, depth: int) -> csr_matrix:
    if issparse(queries):
        return sp_matmul_topn(queries, by_term, depth, threshold=0.0, n_threads=CORES)
    depth = min(depth, by_term.shape[1])

    def best(start: int) -> tuple[Floats, Ints]:
        similar = queries[start : start + _DENSE_AT_ONCE] @ by_term
        places = np.argpartition(similar, -depth)[:, -depth:]
        return np.take_along_axis(similar, places, 1).clip(min=0).ravel(), places.ravel()

    with as_one_step():
        found = map_threads(best, range(0, len(queries), _DENSE_AT_ONCE), Message("Finding neighbours"))
    return csr_matrix((*map(np.concatenate, zip(*found, strict=True)), depth * np.arange(len(queries) + 1)))


def _starts(queries: Rows) -> range:
    return range(0, queries.shape[0], _QUERIES_AT_ONCE)


def _merge(found: Ints, similarities: Floats, top: csr_matrix, first: int) -> tuple[Ints, Floats]:
    """The nearest of those found so far and those of a block of examples that begins at `first`."""
    depth = found.shape[1]
    filled = np.arange(depth) < np.diff(top.indptr)[:, None]
    more, more_similar = np.zeros_like(found), np.zeros_like(similarities)
    more[filled], more_similar[filled] = top.indices + first, np.abs(top.data)
    if first:
        more, more_similar = np.hstack([found, more]), np.hstack([similarities, more_similar])
    # The bits of a positive float sort as it does. So one sort ranks by similarity, and then by order.
    ranked = np.sort(-more_similar.view(np.int32).astype(np.int64) << 32 | more)[:, :depth]
    return ranked.astype(np.int32), (-(ranked >> 32)).astype(np.int32).view(np.float32)
