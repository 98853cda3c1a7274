"""With several labels: each one's probability, and the confidence that a whole set is right."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit

from textcls.arrays import Floats, Mask
from textcls.corpus.targets import Targets
from textcls.evaluation.calibration import Calibration, Evidence, calibrate, label_doubt, uncalibrated

_WIDEST = 200.0  # stands in for the infinite score of a label without examples


@dataclass(frozen=True, eq=False)
class SetCalibration(Calibration):
    """sigmoid(scale * scores + bias). The evidence has masks for answers and truth, and `doubt` is unused."""

    whole: Floats  # a slope and an offset, on the log-odds of a set whose labels were independent
    portions: Floats  # (classes + 1,), see `Targets.portions`

    def probabilities(self, scores: Floats) -> Floats:
        return np.asarray(expit(self.scale * scores.clip(-_WIDEST, _WIDEST) + self.bias))

    def confidence_in(self, probabilities: Floats, said: Mask) -> Floats:
        return np.asarray(expit(self.whole[0] * _log_odds(probabilities, said) + self.whole[1]))

    def of_label(self, number: int) -> Calibration:
        """As a choice between two classes: without this label, and with it."""
        assert self.evidence is not None
        known, rows = self.evidence, round(self.portions.sum())
        both = two_sided(known.probabilities[:, number].astype(float))
        answers, truth = (part[:, number].astype(int) for part in (known.answers, known.truth))
        evidence = Evidence(both, answers, truth, np.array([rows - known.sizes[number], known.sizes[number]]))
        mix = np.array([1 - self.mix[number], self.mix[number]])
        return Calibration(
            1, np.zeros(2), mix, label_doubt(both), self.confidence, answers == truth, evidence
        )


def two_sided(probabilities: Floats) -> Floats:
    return np.column_stack([1 - probabilities, probabilities]).clip(min=1e-12)


def calibration_of(scores: Floats, truth: Targets, known: Floats, examples: Targets) -> Calibration:
    """From out-of-fold scores, of which there may be none, for one label or several."""
    if not truth.several:
        return (
            calibrate(scores, truth.numbers, known, examples.sizes)
            if len(truth)
            else uncalibrated(examples.sizes)
        )
    wanted, said, clipped = truth.mask, scores > 0, scores.clip(-_WIDEST, _WIDEST)
    scale, bias = _logistic(clipped, wanted, np.isfinite(scores))
    probabilities, right = expit(scale * clipped + bias), (wanted == said).all(axis=1)
    odds = _log_odds(probabilities, said)[:, None]
    slope, [offset] = _logistic(odds, right[:, None], np.isfinite(odds))
    confidence = expit(slope * odds[:, 0] + offset) * (known > 0)
    order, sizes = np.argsort(-confidence, kind="stable"), examples.sizes
    mix = (probabilities.sum(axis=0) + sizes / len(examples)) / (len(truth) + 1)
    return SetCalibration(
        scale,
        bias,
        mix.clip(1e-9, 1 - 1e-9),
        np.zeros((len(bias),) * 2),
        confidence[order],
        right[order],
        Evidence(probabilities[order].astype(np.float32), said[order], wanted[order], sizes),
        np.array([slope, offset]),
        np.asarray(examples.portions.sum(axis=0)).ravel(),
    )


def _logistic(scores: Floats, truth: Mask, fair: Mask) -> tuple[float, Floats]:
    """One slope, and a bias for each column that is pulled toward their mean."""
    from scipy.optimize import minimize

    slack = 1 / (truth.size + 2)  # as Platt has it
    targets = np.where(truth, 1 - slack, slack)

    def loss(values: Floats) -> tuple[float, Floats]:
        logits, apart = values[0] * scores + values[1:], values[1:] - values[1:].mean()
        excess = (expit(logits) - targets) * fair
        value = -((log_expit(-logits) + targets * logits) * fair).sum() + apart @ apart
        return value, np.append((excess * scores).sum(), excess.sum(axis=0) + 2 * apart)

    bounds = [(0.05, None)] + [(None, None)] * scores.shape[1]
    values = minimize(loss, np.append(1.0, np.zeros(scores.shape[1])), jac=True, bounds=bounds, tol=1e-6).x
    return float(values[0]), values[1:]


def _log_odds(probabilities: Floats, said: Mask) -> Floats:
    chance = np.where(said, probabilities, 1 - probabilities).prod(axis=1).clip(1e-12, 1 - 1e-12)
    return np.asarray(np.log(chance / (1 - chance)))
