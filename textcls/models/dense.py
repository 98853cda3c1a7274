"""Linear models on dense features: the encoder's vectors, and themes of terms."""

import numpy as np

from textcls.arrays import Floats
from textcls.corpus.targets import Targets

_LEAST_SHRINKAGE = 0.02
_C = 10  # the inverse of the penalty on large weights


def discriminant(blocks: list[tuple[Floats, float]], targets: Targets) -> tuple[list[Floats], Floats]:
    """Weights (features, classes) for each block (rows, features), and a bias. Classes are equally likely.

    Each block is scaled to the spread that it is given. The fewer the rows, the more the covariance shrinks
    toward a sphere, and the more this is the nearest class mean.
    """
    from scipy.linalg import solve

    scales = [np.full(len(b.T), spread / np.sqrt(b.var(axis=0).sum() + 1e-9)) for b, spread in blocks]
    scale = np.concatenate(scales).astype(np.float32)
    features = np.hstack([block for block, _ in blocks]) * scale
    centre = features.mean(axis=0)
    features -= centre
    (rows, width), sizes = features.shape, targets.sizes
    means = (targets.members.T @ features) / sizes.clip(min=1)[:, None]
    covariance = (features.T @ features - (0 if targets.several else (means.T * sizes) @ means)) / rows
    shrinkage = max(2 * width / (2 * width + rows), _LEAST_SHRINKAGE)
    sphere = (covariance.trace() + 1e-3) / width * np.eye(width)
    weights = solve((1 - shrinkage) * covariance + shrinkage * sphere, means.T, assume_a="pos")
    bias = np.where(sizes > 0, -((means.T / 2 + centre[:, None]) * weights).sum(axis=0), -np.inf)
    if targets.several:  # each label's distance from halfway to its mean, in standard deviations
        spreads = np.sqrt((means.T * weights).sum(axis=0) + 1e-9)
        weights, bias = weights / spreads, bias / spreads
    ends = np.cumsum([len(part) for part in scales])[:-1]
    return np.split((weights * scale[:, None]).astype(np.float32), ends), bias


def logistic(features: Floats, targets: Targets) -> tuple[Floats, Floats]:
    """It parts many close classes better than their means do."""
    from scipy.optimize import minimize
    from scipy.special import log_expit, log_softmax

    sizes, centre = targets.sizes, features.mean(axis=0)
    scale = np.float32((features.var(axis=0).sum() + 1e-9) ** -0.5)
    scaled = np.column_stack([(features - centre) * scale, np.ones(len(features), np.float32)])
    wanted, absent = targets.members.toarray().astype(np.float32), np.where(sizes > 0, 0, -np.inf)
    counts = (wanted @ (len(wanted) / np.count_nonzero(sizes) / sizes.clip(min=1)))[:, None].astype(
        np.float32
    )
    if targets.several:
        counts = (len(wanted) / 2 / np.where(wanted, sizes, len(wanted) - sizes).clip(min=1)).astype(
            np.float32
        )

    def loss(values: Floats) -> tuple[float, Floats]:
        weights = values.reshape(-1, len(sizes)).astype(np.float32)
        logits = scaled @ weights
        logs = log_expit(logits) if targets.several else log_softmax(logits, axis=1)
        likelihood = logs - (1 - wanted) * logits if targets.several else wanted * logs
        slope = scaled.T @ (counts * (np.exp(logs) - wanted)) + weights / _C
        return values @ values / (2 * _C) - (counts * likelihood).sum(dtype=float), slope.ravel()

    start = np.zeros(scaled.shape[1] * len(sizes))
    found = minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60, "ftol": 1e-3, "maxcor": 5}
    )
    weights = found.x.reshape(-1, len(sizes))
    return (weights[:-1] * scale).astype(np.float32), weights[-1] - centre @ weights[:-1] * scale + absent
