"""Class shares among new texts.

Counting predictions is biased when the mix differs from training's: the mistakes made on a large class
inflate the small ones. EM on calibrated probabilities (Saerens, Latinne and Decaestecker) removes that.
"""

from dataclasses import dataclass

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.evaluation.calibration import Calibration, label_doubt
from textcls.evaluation.significance import Z_95

_PRIOR_DOCUMENTS = 0.5  # per class; keeps a share from collapsing to zero


@dataclass(frozen=True, eq=False)
class Shares:
    """Per class. `low` and `high` bound the corrected share of these very texts, with 95% confidence."""

    counted: Floats
    corrected: Floats
    low: Floats
    high: Floats


def estimate_shares(counts: Ints, sample: Floats, calibration: Calibration) -> Shares:
    """`counts` are the predictions on all texts; `sample` has the probabilities of all or a random part."""
    size, classes = sample.shape
    if not size:
        return Shares(*[np.zeros(classes)] * 4)
    ratios = sample / calibration.mix
    shares, weight = calibration.mix, size + _PRIOR_DOCUMENTS * classes
    for _ in range(500):
        expected = shares * ((1 / (ratios @ shares)) @ ratios)
        shares, previous = (expected + _PRIOR_DOCUMENTS) / weight, shares
        if np.abs(shares - previous).max() < 1e-7:
            break
    posterior = ratios * shares / (ratios @ shares)[:, None]
    likeliest = posterior.mean(axis=0)

    # Three errors: each text's real label, the calibration's own, and sampling. EM amplifies the first two.
    doubt = label_doubt(posterior)
    amplify = np.linalg.pinv(np.eye(classes) - doubt / shares / weight) / size
    noise = doubt + doubt @ np.linalg.inv(calibration.doubt + np.eye(classes)) @ doubt
    sampling = likeliest * (1 - likeliest) * (1 / size - 1 / counts.sum())
    variance = (np.diag(amplify @ noise @ amplify.T) + sampling).clip(min=0)

    # A correction counts only as far as it exceeds its noise (James and Stein), so an unchanged mix is safe.
    counted = counts / counts.sum()
    step = likeliest - counted
    corrected = counted + step * max(0, 1 - variance.sum() / max(step @ step, 1e-18))
    reach = Z_95 * np.sqrt(variance)
    low, high = np.minimum(corrected, likeliest) - reach, np.maximum(corrected, likeliest) + reach
    return Shares(counted, corrected, low.clip(0, 1), high.clip(0, 1))


def whole_counts(shares: Floats, total: int) -> list[int]:
    """Rounded so that they add up to the total: the largest remainders go up."""
    exact = shares * total
    counts = np.floor(exact + 1e-9).astype(int)
    counts[np.argsort(counts - exact, kind="stable")[: total - counts.sum()]] += 1
    return [int(count) for count in counts]
