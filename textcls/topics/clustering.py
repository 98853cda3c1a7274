"""Spectral clustering of the graph of neighbours, and then a few rounds of teaching two classifiers."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix, diags

from textcls.arrays import Floats, Ints, row_sums
from textcls.corpus.targets import Targets
from textcls.i18n import Message
from textcls.models.dense import discriminant
from textcls.models.stacking import spread
from textcls.progress import report, track
from textcls.threads import one_blas_thread
from textcls.topics.space import Space, neighbour_graph, unit

MOST_TOPICS = 100
_OFFERED = (4, 6, 8, 10, 12, 15, 20)  # where the user names no number
_ROUNDS, _ALPHA, _TERMS_BESIDE_POINTS = 6, 0.02, 0.6


@dataclass(frozen=True, eq=False)
class _Sorter:
    """Class means on the points, and naive Bayes on the terms."""

    weights: Floats  # (features, topics)
    bias: Floats
    logs: Floats  # (terms, topics)
    factor: float  # of the terms' scores

    def scores(self, matrix: csr_matrix, points: Floats) -> Floats:
        return np.asarray(points @ self.weights + self.bias + self.factor * (matrix @ self.logs))


@one_blas_thread()
def eigenvectors(graph: csr_matrix, count: int) -> Floats:
    """The leading ones first."""
    from scipy.sparse.linalg import eigsh

    report(Message("Finding topics"))
    if not graph.nnz:  # all texts are alike, and form one topic
        return np.ones((graph.shape[0], count))
    scale = diags((row_sums(graph) + 1e-9) ** -0.5)
    walk, start = scale @ graph @ scale, np.random.default_rng(0).normal(size=graph.shape[0])
    if graph.shape[0] <= 4 * count:
        return np.asarray(np.linalg.eigh(walk.toarray())[1][:, ::-1][:, :count])
    return np.asarray(eigsh(walk, count, which="LA", tol=1e-3, v0=start, rng=0)[1][:, ::-1])


@one_blas_thread()
def usual_count(space: Space) -> int:
    """The number of topics that keeps most neighbours together, beyond chance: Newman's modularity."""
    counts = [count for count in _OFFERED if 12 * count <= len(space.points)] or [2]
    graph, vectors = space.graph, eigenvectors(space.graph, counts[-1])

    def modularity(count: int) -> float:
        members = Targets(("",) * count, _k_means(vectors[:, :count], tries=2)).members
        links = (members.T @ graph @ members).toarray() / max(graph.sum(), 1)
        return float(links.trace() - np.square(links.sum(axis=0)).sum())

    merits = np.array([modularity(count) for count in counts])
    return counts[int(np.argmax(merits >= merits.max() - 0.01))]


@one_blas_thread()
def cluster(space: Space, count: int) -> Ints:
    """A topic for each of the space's rows, numbered from the largest."""
    return _sorted(space, space.rows, np.arange(len(space.points)), space.graph, count)


@one_blas_thread()
def split(space: Space, rows: Ints) -> Ints:
    """0 or 1 for each of these rows, of which 0 is the larger part."""
    inside = np.flatnonzero(np.isin(space.sample.rows, rows))
    if len(inside) < 4:
        return np.zeros(len(rows), int)
    points = space.points[inside]
    return _sorted(space, rows, inside, neighbour_graph(unit(points - points.mean(axis=0))), 2)


def _sorted(space: Space, rows: Ints, inside: Ints, graph: csr_matrix, count: int) -> Ints:
    matrix, points, count = (
        space.sample.vectors.matrix[inside],
        space.points[inside],
        min(count, len(inside) // 2),
    )
    topics = _k_means(eigenvectors(graph, count), tries=4)
    for _round in track(range(_ROUNDS), Message("Finding topics")):
        sorter, scores = _taught(matrix, points, Targets(("",) * count, topics))
        better = scores.argmax(axis=1)
        lost = np.setdiff1d(topics, better)  # a topic keeps its texts rather than vanish
        topics = np.where(np.isin(topics, lost), topics, better)
    # A sampled text and its exact copies keep the topic that the rounds gave.
    spellings, sampled = space.spellings[rows], space.spellings[space.sample.rows[inside]]
    order, known = np.argsort(sampled), np.isin(spellings, sampled)
    found = topics[order[np.searchsorted(sampled[order], spellings).clip(max=len(order) - 1)]]
    if not known.all():
        found[~known] = space.judged(rows[~known], lambda _, *vectors: sorter.scores(*vectors).argmax(axis=1))
    by_size: Ints = np.argsort(np.argsort(-np.bincount(found, minlength=count), kind="stable"))[found]
    return by_size


def _taught(matrix: csr_matrix, points: Floats, topics: Targets) -> tuple[_Sorter, Floats]:
    """Also its scores for these texts.

    Naive Bayes leaves each text's own terms out, or no text would move.
    """
    [weights], bias = discriminant([(points, 1)], topics)
    counts = topics.sums(matrix).toarray().astype(np.float32) + _ALPHA
    logs, by_points = np.log(counts / counts.sum(axis=0)), points @ weights + bias
    by_terms, own = matrix @ logs, counts[matrix.indices, np.repeat(topics.numbers, np.diff(matrix.indptr))]
    without = matrix.data * np.log((own - matrix.data).clip(min=_ALPHA) / own)
    by_terms[topics.mask] += row_sums(csr_matrix((without, matrix.indices, matrix.indptr), matrix.shape))
    factor = float(_TERMS_BESIDE_POINTS * spread(by_points, False) / (spread(by_terms, False) + 1e-9))
    return _Sorter(weights, bias, logs, factor), by_points + factor * by_terms


def _k_means(vectors: Floats, tries: int) -> Ints:
    """The tightest of some tries. scikit-learn's takes longer to import than all of them do."""
    from scipy.cluster.vq import kmeans2

    points = unit(vectors)
    with warnings.catch_warnings(action="ignore"):  # of fewer different points than topics
        found = [kmeans2(points, points.shape[1], 20, minit="++", rng=seed) for seed in range(tries)]
    topics: Ints = min(found, key=lambda one: np.square(points - one[0][one[1]]).sum())[1]
    return topics
