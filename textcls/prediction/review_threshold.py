"""Which answers need no review, so that the promised precision holds overall and for each class."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.special import betainc

from textcls.arrays import Floats, Ints, Mask
from textcls.errors import InputError
from textcls.evaluation.calibration import Calibration, Evidence
from textcls.evaluation.metrics import wilson

DEFAULT_PRECISION = 0.95
CLASS_SLACK = 0.05  # how much less precise than was asked one class may be
_ONE_SIDED_95 = 1.645
# An accurate model could file its guesses too and keep the promise on average, until a file has more of them.
_MOST_RISK = 8  # times the promised error rate, for one answer
_CERTAINTY = 0.95  # of each class's own bounds
_MOST_LENT = 20  # each other class lends a class one document of evidence, up to this many
_FEWEST_TO_GUARD = 4  # scored documents; with fewer, not even a clean record shows that four fifths are safe
_NOTABLE = 0.05
_CONVINCING = 30  # right answers, which prove a class even beside a mistake


@dataclass(frozen=True, eq=False)
class Filing:
    """An answer is filed if it reaches its labels' floors, and no other class reaches its ceiling."""

    threshold: float | None  # the confidence that the overall promise takes; None if none is enough
    floors: Floats  # (classes,), infinite for a class that is held back
    ceilings: Floats  # (classes,)
    filed: float  # the share of validation documents
    labels_needed: dict[int, int]  # for each class that is held back, a rough number that would help
    guarded: int | None = None  # the class whose ceiling sends the most documents to review, if that is many

    def files(self, probabilities: Floats, said: Mask, confidence: Floats) -> Mask:
        doubted = ((probabilities >= self.ceilings) & ~said).any(axis=1)
        return np.asarray(_reaches(confidence, said, self.floors, self.threshold) & ~doubted)


def plan_filing(calibration: Calibration, precision: float) -> Filing:
    if not 0 < precision < 1:
        raise InputError(
            "The precision must lie between 0 and 1, such as 0.95, not {value}.", value=precision
        )
    confidence, evidence, classes = calibration.confidence, calibration.evidence, len(calibration.bias)
    good = np.flatnonzero(assured_precision(calibration) >= precision)
    threshold = float(confidence[good[-1]]) if len(good) else None
    if threshold and evidence:
        threshold = max(threshold, 1 - _MOST_RISK * (1 - precision))
    floors, ceilings = np.full(classes, threshold or np.inf), np.full(classes, np.inf)
    filed = confidence >= floors[0]
    if evidence is None:  # a model of format 1 knows how it did overall only
        return Filing(threshold, floors, ceilings, _share(filed), {})
    (said, truth), lent = evidence.masks, min(classes - 1, _MOST_LENT)
    for number in range(classes):
        own = filed & said[:, number]
        floors[number] = _floor(confidence[own], truth[own, number], floors[number], precision, lent)
    filed = _reaches(confidence, said, floors, threshold)
    ceilings = _ceilings(evidence, filed[:, None] & truth & ~said, most_lost(precision), lent)
    doubted = (evidence.probabilities >= ceilings) & ~said
    stopped = doubted[filed].sum(axis=0)
    guarded = int(stopped.argmax()) if stopped.max() > _NOTABLE * len(filed) else None
    filed &= ~doubted.any(axis=1)
    floors[~said[filed].any(axis=0)] = np.inf
    needed = {number: _labels_needed(evidence, number) for number in np.flatnonzero(floors > 1).tolist()}
    return Filing(threshold, floors, ceilings, _share(filed), needed, guarded)


def most_lost(precision: float) -> float:
    """The share of a class's rows that may be filed as other classes: a fifth at 95%, and more below."""
    return min(max(0.2, 4 * (1 - precision)), 1)


def wary_floor(precision: float) -> float:
    """The least confidence to file at among texts of a new kind, which pass for unsure texts of old ones."""
    return 1 - 2 * (1 - precision)


def assured_precision(calibration: Calibration) -> Floats:
    """Per validation document, a lower bound on the precision of filing at its confidence."""
    confidence = calibration.confidence
    filed = np.arange(1, len(confidence) + 1)
    at_least, _ = wilson(np.cumsum(calibration.right) / filed, filed, _ONE_SIDED_95)
    return at_least * _can_cut(confidence)


def _reaches(confidence: Floats, said: Mask, floors: Floats, threshold: float | None) -> Mask:
    return np.asarray(confidence >= np.where(said, floors, threshold or np.inf).max(axis=1))


def _floor(confidence: Floats, right: Mask, lowest: float, precision: float, lent: int) -> float:
    """For one class's answers, descending. What other classes lend is the calibration that all share."""
    answers = np.arange(1, len(confidence) + 1)
    expected = np.cumsum(1 - confidence) / answers
    safe = _is_within(1 - precision + CLASS_SLACK, np.cumsum(~right), answers, expected, lent)
    good = np.flatnonzero(safe & _can_cut(confidence))
    if not len(good):
        return np.inf
    return lowest if good[-1] == len(confidence) - 1 else float(confidence[good[-1]])


def _ceilings(evidence: Evidence, lost: Mask, limit: float, lent: int) -> Floats:
    """Per class, the probability from which on a text may be one of its own, whatever the answer."""
    sizes, losses = evidence.masks[1].sum(axis=0), lost.sum(axis=0)
    ceilings, elsewhere = (
        np.full(len(sizes), np.inf),
        (losses.sum() - losses) / (sizes.sum() - sizes).clip(min=1),
    )
    for number in np.flatnonzero(sizes >= _FEWEST_TO_GUARD):
        doubts = np.concatenate([np.sort(evidence.probabilities[lost[:, number], number]), [np.inf]])
        let_go = np.arange(len(doubts))
        safe = _is_within(limit, let_go, sizes[number], elsewhere[number], lent)
        # What to expect of the next text, by its rank alone.
        safe &= let_go + 1 <= limit * (sizes[number] + 1)
        ceilings[number] = doubts[let_go[safe].max(initial=0)]
    return ceilings


def _is_within(limit: float, faults: Ints, cases: Ints, expected: Floats | float, lent: int) -> Mask:
    """Whether a rate is safely under its limit, by Jeffreys's prior and `lent` cases at the expected rate."""
    bad, good = faults + lent * expected + 0.5, cases - faults + lent * (1 - expected) + 0.5
    return np.asarray((betainc(bad, good, min(limit, 1)) >= _CERTAINTY) & (faults <= limit * cases))


def _labels_needed(evidence: Evidence, number: int) -> int:
    """Enough to find the class convincingly often at today's rate, and at least twice today's labels."""
    said, own = (mask[:, number] for mask in evidence.masks)
    rate = (said[own].sum() + 1) / (own.sum() + 2)
    have = int(evidence.sizes[number])
    return 10 * ceil(max(_CONVINCING / max(rate, 0.25) - have, have) / 10)


def _can_cut(confidence: Floats) -> Mask:
    """No threshold parts equal confidences."""
    return confidence > np.pad(confidence[1:], (0, 1))


def _share(chosen: Mask) -> float:
    return float(chosen.sum() / max(len(chosen), 1))
