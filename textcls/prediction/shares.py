"""Class shares among new texts.

Counting predictions is biased when the mix differs from training's: the mistakes made on a large class
inflate the small ones. EM on calibrated probabilities (Saerens, Latinne and Decaestecker) removes that.
The intervals do not take the calibration on trust: they check it against validation, class by class.
"""

from dataclasses import dataclass

import numpy as np

from textcls.arrays import Codes, Floats, Ints
from textcls.evaluation.calibration import Calibration, Evidence, label_doubt
from textcls.evaluation.metrics import Z_95, wilson
from textcls.evaluation.set_calibration import SetCalibration, two_sided

_PRIOR_DOCUMENTS = 0.5  # per class; keeps a share from collapsing to zero
_FEWEST_SCORED = 4  # with fewer, nothing is known of how often a class is missed


@dataclass(frozen=True, eq=False)
class Shares:
    """Per class. `low` and `high` bound the corrected share of these very texts, with 95% confidence."""

    counted: Floats
    corrected: Floats
    low: Floats
    high: Floats


def class_shares(
    counts: Ints, texts: int, sample: Floats, families: Codes | Ints, calibration: Calibration
) -> Shares:
    """With several labels, each is a choice between two classes of its own."""
    if not isinstance(calibration, SetCalibration):
        return corrected_shares(counts, sample, families, calibration)
    each = [
        corrected_shares(
            np.array([texts - count, count]), two_sided(sample[:, n]), families, calibration.of_label(n)
        )
        for n, count in enumerate(counts.tolist())
    ]
    return Shares(*np.array([[values[1] for values in vars(one).values()] for one in each]).T)


def corrected_shares(
    counts: Ints, sample: Floats, families: Codes | Ints, calibration: Calibration
) -> Shares:
    """`counts` are the predictions on all texts; `sample` has the probabilities of all or a random part.

    Every row counts in the shares. But the rows of one of `families` are copies, and right or wrong together.
    """
    size, classes = sample.shape
    if not size:
        return Shares(*[np.zeros(classes)] * 4)
    _, once, copies = np.unique(families, return_index=True, return_counts=True)
    mix = likeliest_mix(sample[once], calibration)
    posterior = _given(mix / calibration.mix, sample)
    likeliest, distinct = posterior.mean(axis=0), posterior[once]
    part = len(once) / size

    # Three errors: each text's real label, the calibration's own, and sampling. EM amplifies the first two.
    doubt = label_doubt(distinct)
    amplify = np.linalg.pinv(np.eye(classes) - doubt / mix / (len(once) + _PRIOR_DOCUMENTS * classes)) / size
    noise = doubt + doubt @ np.linalg.inv(calibration.doubt + np.eye(classes)) @ doubt
    other = likeliest * (1 - likeliest) * (1 / size - 1 / counts.sum())
    other += (copies**2 - 1) @ (distinct * (1 - distinct)) / size**2
    variance = (np.diag(amplify @ noise @ amplify.T) + other).clip(min=0)

    # A correction counts only as far as it exceeds its noise (James and Stein), so an unchanged mix is safe.
    counted = counts / counts.sum()
    step = likeliest - counted
    corrected = counted + step * max(0, 1 - variance.sum() / max(step @ step, 1e-18))
    reach = Z_95 * np.sqrt(variance)
    low, high = np.minimum(corrected, likeliest) - reach, np.maximum(corrected, likeliest) + reach
    if calibration.evidence:
        below, above = _checked(sample[once], mix, calibration, calibration.evidence) - distinct.mean(axis=0)
        low, high = np.minimum(low, likeliest + part * below), np.maximum(high, likeliest + part * above)
    return Shares(counted, corrected, low.clip(0, 1), high.clip(0, 1))


def likeliest_mix(probabilities: Floats, calibration: Calibration) -> Floats:
    size, classes = probabilities.shape
    ratios, mix = probabilities / calibration.mix, calibration.mix
    for _ in range(500):
        expected = mix * ((1 / (ratios @ mix)) @ ratios)
        mix, previous = (expected + _PRIOR_DOCUMENTS) / (size + _PRIOR_DOCUMENTS * classes), mix
        if np.abs(mix - previous).max() < 1e-7:
            break
    return mix


def whole_counts(shares: Floats, total: int) -> list[int]:
    """Rounded so that they add up to the total: the largest remainders go up."""
    exact = shares * total
    counts = np.floor(exact + 1e-9).astype(int)
    counts[np.argsort(counts - exact, kind="stable")[: total - counts.sum()]] += 1
    return [int(count) for count in counts]


def _given(odds: Floats, probabilities: Floats) -> Floats:
    """The probabilities, if each class is so many times as common as in validation."""
    return np.asarray(probabilities * odds / (probabilities @ odds)[:, None])


def _checked(sample: Floats, mix: Floats, calibration: Calibration, evidence: Evidence) -> Floats:
    """(low and high, classes), however poor the calibration is.

    Validation shows the mean probabilities that each true class gets. The new texts' mean is a blend of
    those, and solving for the blend gives the shares. Its errors are those of the means on both sides.
    """
    classes, scored = len(mix), np.bincount(evidence.truth, minlength=len(mix))
    odds = (0.8 * mix + 0.2 / classes) / calibration.mix  # a class thought absent must still be looked for
    old, new = _given(odds, evidence.probabilities), _given(odds, sample).mean(axis=0)
    means = np.zeros((classes, classes))
    np.add.at(means, evidence.truth, old)
    means /= scored.clip(min=1)[:, None]

    # A class must stand out from the others by well over the error of its mean, or it would blur them all.
    own = old[np.arange(len(old)), evidence.truth]
    spread = np.bincount(evidence.truth, (own - means.diagonal()[evidence.truth]) ** 2, classes)
    error = np.sqrt((spread + 0.25) / scored.clip(min=1) ** 2)
    others = (mix @ means - mix * means.diagonal()) / (1 - mix)
    found = np.flatnonzero((scored >= _FEWEST_SCORED) & (means.diagonal() - others > 2 * Z_95 * error))
    bounds = np.stack([np.zeros(classes), np.ones(classes)])
    for number in np.setdiff1d(np.flatnonzero(scored), found if len(found) > 1 else []):
        bounds[1, number] = _at_most(
            evidence.probabilities[evidence.truth == number, number], sample[:, number]
        )
    if len(found) < 2:
        return bounds

    solve = np.linalg.pinv(means[np.ix_(found, found)])
    shares = (new - np.delete(mix, found) @ np.delete(means, found, axis=0))[found] @ solve
    # (true class, share): how much one text of the class moves the estimate of the share
    moves = np.zeros((classes, len(found)))
    np.add.at(moves, evidence.truth, ((old - means[evidence.truth])[:, found] @ solve) ** 2)
    moves = moves[found] / (scored[found, None] - 1)
    present = shares.clip(min=0)
    own_square, own_linear = moves.diagonal() / scored[found], moves.diagonal() / len(sample)
    np.fill_diagonal(moves, 0)
    rest = (present**2 / scored[found] + present / len(sample)) @ moves
    # As in Wilson's and Fieller's intervals, a class's own error is taken at the bound, not at the estimate.
    a = (1 - Z_95**2 * own_square).clip(min=1e-9)
    b, c = present + Z_95**2 * own_linear / 2, present**2 - Z_95**2 * rest
    root = np.sqrt((b**2 - a * c).clip(min=0))
    bounds[:, found] = (b - root) / a, (b + root) / a
    return bounds


def _at_most(own: Floats, new: Floats) -> float:
    """For a class that is rarely found. If half its texts reach some probability, and 3% of the new texts
    do, it is at most 6% of them. The bounds are wider than 95%, since the best of several is taken.
    """
    steps = np.arange(1, len(own) + 1)
    reached = 1 - np.searchsorted(np.sort(new), np.sort(own)[::-1]) / len(new)
    return float((wilson(reached, len(new))[1] / wilson(steps / len(own), len(own), 2.5)[0]).min(initial=1))
