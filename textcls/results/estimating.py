"""Shares among a census's rows. A random sample corrects the model, by prediction-powered inference."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints, Mask
from textcls.evaluation.metrics import Z_95
from textcls.prediction.shares import class_shares
from textcls.results.census import Census

FEWEST_IN_A_GROUP = 10  # random labels; with fewer, a group cannot check the model by itself
_MOST_CORRECTED = 5_000  # rows of a group that the correction without a sample looks at
_UNSEEN = 0.3  # the usual size of a mistake that the sample happens to lack


@dataclass(frozen=True, eq=False)
class Estimate:
    """(groups, classes), but for the first two."""

    rows: Ints
    unchecked: Mask  # has unlabelled rows, and too few random labels
    share: Floats
    low: Floats
    high: Floats


def estimate(census: Census, groups: Ints, count: int) -> Estimate:
    """`groups` has each row's group, of `count`. A sample says nothing of a class that came after it."""
    found = _estimate(census, groups, count)
    if not census.unasked:
        return found
    fresh = census if census.fresh is None else replace(census, sample=census.fresh)
    later = _estimate(fresh, groups, count, bounds_only=census.fresh is None)
    is_late = np.isin(census.classes, census.unasked)
    parts = (
        np.where(is_late, getattr(later, part), getattr(found, part)) for part in ("share", "low", "high")
    )
    return Estimate(found.rows, found.unchecked, *parts)


def _estimate(census: Census, groups: Ints, count: int, bounds_only: bool = False) -> Estimate:
    known, sample = census.given.labelled, census.sample

    def sums(values: Floats, among: Mask) -> Floats:
        places = np.flatnonzero(among)
        members = csr_matrix(
            (np.ones(len(places), np.float32), (groups[places], places)), (count, len(groups))
        )
        return np.asarray(members @ values, float)

    def sizes(among: Mask) -> Ints:
        return np.bincount(groups[among], minlength=count)

    rows, least = np.bincount(groups, minlength=count), sums(census.values, known)
    most, drawn = least + sizes(~known)[:, None], sizes(sample)
    unchecked = (sizes(~known) > 0) & (drawn < FEWEST_IN_A_GROUP)
    total, low, high = least.copy(), least.copy(), least.copy()
    if sample.any():
        rest, size = sizes(census.population & ~sample)[:, None], drawn.clip(min=1)[:, None]
        errors = np.where(sample[:, None], census.values - census.probabilities, 0)
        own, square, usual = (
            sums(errors, sample) / size,
            sums(errors**2, sample) / size,
            errors[sample].mean(axis=0),
        )
        # The sample's own mistakes are few, so their variance is pooled with what the probabilities expect.
        expected = sums(census.probabilities * (1 - census.probabilities), census.population) / (rest + size)
        variance = np.maximum(square - own**2, (square + expected) / 2) * size / (size - 1).clip(min=1)
        step = Z_95**2 * (1 / size + 1 / rest.clip(min=1))
        reach = step * _UNSEEN / 2 + np.sqrt(step * variance + (step * _UNSEEN / 2) ** 2)
        base = sums(census.values, sample | ~census.population) + sums(
            census.probabilities, census.population & ~sample
        )
        # A group's own correction is noisy, so its share leans on everyone's. Its interval does not.
        trust = drawn[:, None] / (drawn[:, None] + 100 * (count > 1))
        total = base + rest * (usual + trust * (own - usual))
        low, high = base + rest * (own - reach), base + rest * (own + reach)
    order, ends = np.argsort(groups, kind="stable"), np.cumsum(rows)
    for group in np.flatnonzero(unchecked).tolist():
        places = order[ends[group] - rows[group] : ends[group]]
        middle, low[group], high[group] = least[group] + _corrected(census, places[~known[places]])
        total[group] = total[group] if sample.any() else middle
    total = total.clip(least, most)
    low, high = (least, most) if bounds_only else (low, high)
    bounds = total, np.minimum(low, total).clip(least), np.maximum(high, total).clip(max=most)
    return Estimate(rows, unchecked, *(part / rows.clip(min=1)[:, None] for part in bounds))


def _corrected(census: Census, places: Ints) -> Floats:
    """(count, low and high, classes) among these unlabelled rows, as Predict has it."""
    assert census.calibration is not None
    some = places[np.random.default_rng(0).permutation(len(places))[:_MOST_CORRECTED]]
    learned = len(census.classes) - census.unlearned
    found = class_shares(
        census.said[places].sizes[:learned],
        len(places),
        census.probabilities[some, :learned].astype(float),
        census.families[some],
        census.calibration,
    )
    anything = np.tile([[0], [0], [1]], census.unlearned)
    return np.asarray(len(places) * np.hstack([[found.corrected, found.low, found.high], anything]))


def labels_to_halve(census: Census, whole: Estimate) -> int:
    """How many more random labels would halve the widest interval. It is a rough figure."""
    left, drawn, size = (
        int((~census.given.labelled).sum()),
        int(census.sample.sum()),
        int(census.population.sum()),
    )
    if not left:
        return 0
    if drawn:
        step = (1 / drawn - 1 / size) / 4
    else:
        widest = int((whole.high - whole.low)[0].argmax())
        doubt = float(np.mean(census.probabilities[:, widest] * (1 - census.probabilities[:, widest])))
        step = float((whole.high - whole.low)[0, widest] / 4 / Z_95) ** 2 / max(doubt, 1e-3)
    return min(max(10 * ceil((1 / (step + 1 / size) - drawn) / 10), 30), left)


def means_by_class(census: Census, numbers: Floats) -> Floats:
    """(mean, low and high, classes) of a numeric column, which may have NaN."""
    has = np.isfinite(numbers)
    weights, sample = census.values[has].astype(float), census.sample[has]
    numbers, open_rows = numbers[has, None], ~census.given.labelled[has]
    errors = (weights - census.probabilities[has])[sample]
    factor = open_rows.sum() / max(sample.sum(), 1) * (sample.sum() >= FEWEST_IN_A_GROUP)
    sizes = weights.sum(axis=0) + factor * errors.sum(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        means = (numbers.T @ weights + factor * numbers[sample].T @ errors)[0] / np.where(
            sizes >= 1, sizes, np.nan
        )
        doubt = (weights * (1 - weights) * (numbers - means) ** 2).sum(axis=0)
        reach = (
            Z_95
            * np.sqrt(doubt + factor**2 * ((errors * (numbers[sample] - means)) ** 2).sum(axis=0))
            / sizes
        )
    return np.array([means, means - reach, means + reach]).clip(numbers.min(), numbers.max())
