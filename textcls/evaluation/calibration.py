"""Turns a model's scores into probabilities, and finds how sure it must be to be right often enough."""

from dataclasses import dataclass, replace

import numpy as np

from textcls.arrays import Floats, Ints, Mask
from textcls.errors import InputError
from textcls.evaluation.significance import wilson
from textcls.evaluation.validation import Outcome
from textcls.i18n import Message

DEFAULT_PRECISION = 0.95
_ONE_SIDED_95 = 1.645
_WIDEST_GAP = 200.0  # stands in for the infinite gap to a class without examples


@dataclass(frozen=True, eq=False)
class Calibration:
    """softmax(scale * scores + bias), and how that did on the out-of-fold documents it was fitted to."""

    scale: float
    bias: Floats  # (classes,)
    mix: Floats  # (classes,), the mean probabilities of those documents
    doubt: Floats  # (classes, classes), see `label_doubt`
    confidence: Floats  # one document of each group, descending; 0 for a text with no known word
    right: Mask

    def probabilities(self, scores: Floats) -> Floats:
        return _agreeing(softmax(self.scale * _gaps(scores) + self.bias), scores.argmax(axis=1))

    def expecting(self, shares: Floats, unscored: Mask) -> "Calibration":
        """For a model that has learned classes which validation never scored, with these training shares."""
        mix = np.where(unscored, np.maximum(shares, self.mix), self.mix)
        return replace(self, mix=mix / mix.sum())


@dataclass(frozen=True)
class Threshold:
    confidence: float
    filed: float  # the share of validation documents at or above it


@dataclass(frozen=True, eq=False)
class Reliability:
    """Per bin of confidence that holds a document."""

    confidence: Floats
    accuracy: Floats
    documents: Ints

    @property
    def error(self) -> float:
        """The expected calibration error."""
        return float(np.abs(self.confidence - self.accuracy) @ self.documents / max(self.documents.sum(), 1))


def uncalibrated(classes: int) -> Calibration:
    """For a corpus too small to validate. It supports no threshold."""
    nothing = np.zeros(0)
    return Calibration(
        1.0,
        np.zeros(classes),
        np.full(classes, 1 / classes),
        np.zeros((classes, classes)),
        nothing,
        nothing > 0,
    )


def calibrate(outcome: Outcome, kept: Ints | None = None) -> Calibration:
    """`kept` lists the classes, ascending, of a model that has fewer than the outcome."""
    from scipy.optimize import minimize

    kept = np.arange(len(outcome.plan.classes)) if kept is None else kept
    once = np.unique(outcome.groups, return_index=True)[1]
    scores, truth = outcome.class_scores[once][:, kept], np.searchsorted(kept, outcome.truth[once])
    gaps, possible = _gaps(scores), np.isfinite(scores)
    # Platt's soft targets keep a small corpus without mistakes from claiming certainty.
    slack = 1 / (len(truth) + 2)
    targets = slack * possible / possible.sum(axis=1, keepdims=True)
    targets[np.arange(len(truth)), truth] += 1 - slack
    fair = possible[np.arange(len(truth)), truth]
    fitted, targets = gaps[fair], targets[fair]

    def loss(values: Floats) -> tuple[float, Floats]:
        scale, bias = values[0], values[1:]
        logits = scale * fitted + bias
        excess = softmax(logits) - targets
        value = np.logaddexp.reduce(logits, axis=1).sum() - (targets * logits).sum() + bias @ bias / 2
        return value, np.append((excess * fitted).sum(), excess.sum(axis=0) + bias)

    classes = gaps.shape[1]
    bounds = [(0.05, None)] + [(None, None)] * classes
    values = minimize(loss, np.append(1.0, np.zeros(classes)), jac=True, bounds=bounds).x
    predicted = scores.argmax(axis=1)
    probabilities = _agreeing(softmax(values[0] * gaps + values[1:]), predicted)
    confidence = probabilities[np.arange(len(truth)), predicted] * (outcome.known[once] > 0)
    order = np.argsort(-confidence, kind="stable")
    return Calibration(
        float(values[0]),
        values[1:],
        probabilities.mean(axis=0).clip(min=1e-9),
        label_doubt(probabilities),
        confidence[order],
        (predicted == truth)[order],
    )


def find_threshold(calibration: Calibration, precision: float) -> Threshold | None:
    """The lowest confidence above which, with 95% certainty, at least `precision` of answers are right."""
    if not 0 < precision < 1:
        raise InputError(
            Message("The precision must lie between 0 and 1, such as 0.95, not {value}.", value=precision)
        )
    confidence = calibration.confidence
    good = np.flatnonzero(assured_precision(calibration) >= precision)
    return Threshold(float(confidence[good[-1]]), (good[-1] + 1) / len(confidence)) if len(good) else None


def assured_precision(calibration: Calibration) -> Floats:
    """Per validation document, a lower bound on the precision of filing at its confidence."""
    confidence = calibration.confidence
    filed = np.arange(1, len(confidence) + 1)
    at_least, _ = wilson(np.cumsum(calibration.right) / filed, filed, _ONE_SIDED_95)
    return at_least * (confidence > np.append(confidence[1:], 0))  # no threshold parts equal confidences


def reliability(confidence: Floats, right: Mask, bins: int = 10) -> Reliability:
    rated = confidence > 0
    confidence, right = confidence[rated], right[rated]
    places = np.unique((confidence * bins).astype(int).clip(max=bins - 1), return_inverse=True)[1]
    documents = np.bincount(places)
    return Reliability(
        np.bincount(places, confidence) / documents, np.bincount(places, right) / documents, documents
    )


def label_doubt(probabilities: Floats) -> Floats:
    """The covariance of the class counts, if each document's class is drawn from its probabilities."""
    return np.asarray(np.diag(probabilities.sum(axis=0)) - probabilities.T @ probabilities)


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def _agreeing(probabilities: Floats, answers: Ints) -> Floats:
    """Near a tie the bias can lift another class above the model's answer. They then share equally."""
    each = np.arange(len(answers))
    tied = probabilities >= probabilities[each, answers][:, None]
    level = (probabilities * tied).sum(axis=1, keepdims=True) / tied.sum(axis=1, keepdims=True)
    agreeing = np.where(tied, level * (1 - 1e-12), probabilities)
    agreeing[each, answers] = level[:, 0]
    return agreeing


def _gaps(scores: Floats) -> Floats:
    return np.asarray((scores - scores.max(axis=1, keepdims=True)).clip(min=-_WIDEST_GAP))
