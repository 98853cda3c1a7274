"""Weighs several models by their out-of-fold scores."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from textcls.arrays import Floats, Mask
from textcls.corpus.targets import Targets
from textcls.threads import one_blas_thread

Misfit: TypeAlias = Callable[[Floats], tuple[float, Floats]]  # of logits: the loss, and its slope in each
_PULL = (
    10.0  # toward the usual proportions; it decides with a hundred labels, and hardly counts with thousands
)
_MOST_CELLS = 500_000


def spread(scores: Floats, several: bool) -> Floats:
    """Of (..., rows, classes): the scores' deviation within a row, or with several labels a column."""
    usable = scores[..., np.isfinite(scores).reshape(-1, scores.shape[-1]).all(axis=0)]
    return np.asarray(
        np.sqrt(usable.var(axis=-1 - several).mean(axis=-1)) if usable.size else np.zeros(scores.shape[:-2])
    )


@one_blas_thread()
def stacked(scores: Floats, truth: Targets, usual: Floats) -> Floats:
    """The weights, none negative, under which scores (models, rows, classes) make the truth likeliest."""
    from scipy.optimize import minimize

    spreads = spread(scores, truth.several)
    units = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > 1e-6)
    rows = np.arange(len(truth))[:: scores[0].size // _MOST_CELLS + 1]
    possible = np.asarray(np.isfinite(scores[:, rows]).all(axis=0))
    scaled, wanted = np.where(possible, scores[:, rows], 0) * units[:, None, None], truth[rows].mask
    direction = usual * (units > 0) / (np.linalg.norm(usual * (units > 0)) + 1e-9)
    misfit = (_each_label if truth.several else _one_label)(wanted, possible)

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, biases = values[: len(usual)], values[len(usual) :]
        value, excess = misfit(np.tensordot(weights, scaled, 1) + (biases if len(biases) else 0))
        aside = weights - (weights @ direction) * direction
        slope = np.append(
            np.tensordot(scaled, excess, 2) + 2 * _PULL * aside, excess.sum(axis=0)[: len(biases)]
        )
        return value + _PULL * aside @ aside + values @ values / 100, slope + values / 50

    biases = np.log((wanted.sum(axis=0) + 0.5) / len(wanted)) if truth.several else np.zeros(0)
    # Some weight is always left, so that labels which teach nothing still give a model.
    bounds = [(least, None) for least in direction / 100] + [(None, None)] * len(biases)
    found = minimize(loss, np.append(direction, biases), jac=True, bounds=bounds, tol=1e-6).x
    return np.asarray(found[: len(usual)] * units)


def _one_label(wanted: Mask, possible: Mask) -> Misfit:
    """A class counts with the root of its size, halfway between accuracy and macro-F1."""
    from scipy.special import log_softmax

    counts = (wanted & possible) @ wanted.sum(axis=0).clip(min=1) ** -0.5
    counts *= len(counts) / max(counts.sum(), 1e-9)

    def misfit(logits: Floats) -> tuple[float, Floats]:
        logs = log_softmax(np.where(possible, logits, -1e9), axis=1)
        return -counts @ (wanted * logs).sum(axis=1), counts[:, None] * (np.exp(logs) - wanted)

    return misfit


def _each_label(wanted: Mask, possible: Mask) -> Misfit:
    from scipy.special import log_expit

    def misfit(logits: Floats) -> tuple[float, Floats]:
        logs = log_expit(logits)
        return -((logs - ~wanted * logits) * possible).sum(), (np.exp(logs) - wanted) * possible

    return misfit
