"""Turns a model's scores into probabilities."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from textcls.arrays import Floats, Ints, Mask

_WIDEST_GAP = 200.0  # stands in for the infinite gap to a class without examples


@dataclass(frozen=True, eq=False)
class Evidence:
    """What validation said of each class. Documents stand in the order of `Calibration.confidence`."""

    probabilities: Floats  # (documents, classes)
    answers: Any  # (documents,), or with several labels a mask (documents, classes)
    truth: Any  # likewise
    sizes: Ints  # (classes,), the training examples

    @cached_property
    def masks(self) -> tuple[Mask, Mask]:
        """Of the answers, and of the truth."""
        each = np.arange(len(self.sizes))
        return (
            (self.answers, self.truth)
            if self.truth.ndim > 1
            else (self.answers[:, None] == each, self.truth[:, None] == each)
        )


@dataclass(frozen=True, eq=False)
class Calibration:
    """softmax(scale * scores + bias), and how that did on the out-of-fold documents it was fitted to."""

    scale: float
    bias: Floats  # (classes,)
    mix: Floats  # (classes,), the mean probabilities of those documents
    doubt: Floats  # (classes, classes), see `label_doubt`
    confidence: Floats  # descending; 0 for a text with no known word
    right: Mask
    evidence: Evidence | None  # None in a model of format 1

    def probabilities(self, scores: Floats) -> Floats:
        return _agreeing(softmax(self.scale * _gaps(scores) + self.bias), scores.argmax(axis=1))

    def confidence_in(self, probabilities: Floats, said: Mask) -> Floats:
        return probabilities[said]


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


def uncalibrated(sizes: Ints) -> Calibration:
    """For a corpus too small to validate. It supports no threshold."""
    classes, nothing = len(sizes), np.zeros(0)
    evidence = Evidence(np.zeros((0, classes), np.float32), nothing.astype(int), nothing.astype(int), sizes)
    mix, doubt = np.full(classes, 1 / classes), np.zeros((classes, classes))
    return Calibration(1.0, np.zeros(classes), mix, doubt, nothing, nothing > 0, evidence)


def calibrate(scores: Floats, truth: Ints, known: Floats, sizes: Ints) -> Calibration:
    """From out-of-fold `scores` (documents, classes). `sizes` counts each class's training examples."""
    from scipy.optimize import minimize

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
    confidence = probabilities[np.arange(len(truth)), predicted] * (known > 0)
    order = np.argsort(-confidence, kind="stable")
    # A class that validation never scored is expected as often as training has it.
    mix = probabilities.mean(axis=0).clip(min=1e-9)
    mix = np.where(np.isin(np.arange(classes), truth), mix, np.maximum(mix, sizes / sizes.sum()))
    return Calibration(
        float(values[0]),
        values[1:],
        mix / mix.sum(),
        label_doubt(probabilities),
        confidence[order],
        (predicted == truth)[order],
        Evidence(probabilities[order].astype(np.float32), predicted[order], truth[order], sizes),
    )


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
