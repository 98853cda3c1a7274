"""Weighs several models by their out-of-fold scores."""

import numpy as np

from textcls.arrays import Floats
from textcls.corpus.targets import Targets
from textcls.threads import one_blas_thread

_PULL = (
    10.0  # toward the usual proportions; it decides with a hundred labels, and hardly counts with thousands
)
_MOST_CELLS = 500_000


def spread(scores: Floats) -> Floats:
    """Of (..., rows, classes): how far a row's scores usually lie from their mean."""
    usable = scores[..., np.isfinite(scores).reshape(-1, scores.shape[-1]).all(axis=0)]
    return np.asarray(
        np.sqrt(usable.var(axis=-1).mean(axis=-1)) if usable.size else np.zeros(scores.shape[:-2])
    )


@one_blas_thread()
def stacked(scores: Floats, truth: Targets, usual: Floats) -> Floats:
    """The weights, none negative, under which scores (models, rows, classes) make the truth likeliest.

    A class counts with the root of its size, halfway between accuracy and macro-F1.
    """
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    possible = np.asarray(np.isfinite(scores).all(axis=0))
    rows = np.flatnonzero(possible[np.arange(len(possible)), truth.numbers])
    rows = rows[:: possible.size // _MOST_CELLS + 1]
    spreads = spread(scores)
    units = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 1e-6)
    scaled, possible = np.where(possible, scores, 0)[:, rows] * units[:, None, None], possible[rows]
    wanted = truth[rows].members.toarray()
    counts = wanted @ truth.sizes.clip(min=1) ** -0.5
    counts *= len(rows) / max(counts.sum(), 1e-9)
    direction = usual * (units > 0) / (np.linalg.norm(usual * (units > 0)) + 1e-9)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs = log_softmax(np.where(possible, np.tensordot(weights, scaled, 1), -1e9), axis=1)
        aside = weights - (weights @ direction) * direction
        value = _PULL * aside @ aside - counts @ (wanted * logs).sum(axis=1) + weights @ weights / 100
        slope = np.tensordot(scaled, counts[:, None] * (np.exp(logs) - wanted), 2)
        return value, slope + 2 * _PULL * aside + weights / 50

    # Some weight is always left, so that labels which teach nothing still give a model.
    bounds = [(least, None) for least in direction / 100]
    return np.asarray(minimize(loss, direction, jac=True, bounds=bounds).x * units)
