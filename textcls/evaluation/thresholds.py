"""With several labels: the score from which on each one is given. A rare label's is mostly everyone's."""

from dataclasses import dataclass

import numpy as np

from textcls.arrays import Floats, Ints, Mask

_STEPS = 64
_REACH = 5  # candidates go down to giving this many times as many labels as there are
_HALF_TRUSTED = 40  # scored rows with the label, at which its own best threshold counts half
_FEWEST_ROWS, _PARTS = 30, 5
_HARDLY_ANY = 0.02  # a share of rows without a label, below which every text gets its likeliest one
_JUST = 1e-6


@dataclass(frozen=True, eq=False)
class Thresholds:
    values: Floats  # (classes,), or a row of them for each text
    at_least_one: bool

    def apply(self, scores: Floats) -> Floats:
        """Positive where a label is given."""
        shifted = scores - self.values
        if self.at_least_one:
            each, best = np.arange(len(scores)), shifted.argmax(axis=1)
            shifted[each, best] = shifted[each, best].clip(min=_JUST)
        return shifted


def fit_thresholds(scores: Floats, truth: Mask) -> Thresholds:
    """From out-of-fold scores (rows, classes)."""
    if len(truth) < _FEWEST_ROWS or not truth.any():
        return untuned(truth)
    steps, counts = _counts(scores, truth, np.zeros(len(truth), int))
    return Thresholds(_best(steps, counts[0]), untuned(truth).at_least_one)


def cross_fitted(scores: Floats, truth: Mask) -> Floats:
    """The scores less thresholds that other rows have chosen, so that no row's label helps its own answer."""
    if len(truth) < _FEWEST_ROWS or not truth.any():
        return untuned(truth).apply(scores)
    parts = np.arange(len(truth)) * _PARTS // len(truth)
    steps, counts = _counts(scores, truth, parts)
    values = np.stack([_best(steps, counts.sum(axis=0) - own) for own in counts])
    return Thresholds(values[parts], untuned(truth).at_least_one).apply(scores)


def untuned(truth: Mask) -> Thresholds:
    return Thresholds(np.zeros(truth.shape[1]), bool((~truth.any(axis=1)).sum() <= _HARDLY_ANY * len(truth)))


def _counts(scores: Floats, truth: Mask, parts: Ints) -> tuple[Floats, Ints]:
    """Candidates, and per (part, false or true, class, step) how many scores lie above so many of them."""
    flat = scores[np.isfinite(scores)]
    kept = min(_REACH * int(truth.sum()), len(flat) - 1)
    top = np.sort(np.partition(flat, -kept - 1)[-kept - 1 :])
    # Denser among the highest scores, and halfway between two, since votes take few values.
    marks = np.unique(top[((1 - np.linspace(1, 0, _STEPS) ** 2) * kept).astype(int)])
    steps = (marks[:-1] + marks[1:]) / 2 if len(marks) > 1 else marks
    rows, classes = np.nonzero((scores > steps[0]) | truth)
    shape = parts.max() + 1, 2, truth.shape[1], len(steps) + 1
    places = parts[rows], truth[rows, classes], classes, steps.searchsorted(scores[rows, classes])
    return steps, np.bincount(np.ravel_multi_index(places, shape), minlength=np.prod(shape)).reshape(shape)


def _best(steps: Floats, counts: Ints) -> Floats:
    from scipy.ndimage import gaussian_filter1d

    false, hits = counts[..., ::-1].cumsum(axis=-1)[..., ::-1][..., 1:]
    sizes = counts[1].sum(axis=1, keepdims=True)
    micro = hits.sum(axis=0) / (hits + false + sizes).sum(axis=0).clip(min=1)
    shared = steps[gaussian_filter1d(micro, 1, mode="nearest").argmax()]
    own = steps[
        gaussian_filter1d(hits / (hits + false + sizes).clip(min=1), 2, mode="nearest").argmax(axis=1)
    ]
    trust = (sizes[:, 0] / (sizes[:, 0] + _HALF_TRUSTED)) * (hits[:, 0] > 0)
    return np.asarray(shared + trust * (own - shared))
