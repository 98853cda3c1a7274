from types import SimpleNamespace

import numpy as np
import pytest

from textcls.evaluation.calibration import calibrate, reliability
from textcls.prediction.review_threshold import Filing, plan_filing
from textcls.prediction.shares import corrected_shares, whole_counts


def overconfident(size, mix=(1 / 3,) * 3, seed=0):
    """A model whose scores are ten times the true log-odds."""
    random = np.random.default_rng(seed)
    truth = random.choice(3, size, p=mix)
    scores = 20 * (random.normal(size=(size, 3)) + 2 * np.eye(3)[truth])
    return SimpleNamespace(truth=truth, class_scores=scores)


def calibrated(size, **how):
    said = overconfident(size, **how)
    return calibrate(said.class_scores, said.truth, np.ones(size), np.bincount(said.truth))


@pytest.fixture(scope="module")
def calibration():
    return calibrated(4_000)


def best_of(probabilities):
    return np.eye(probabilities.shape[1], dtype=bool)[probabilities.argmax(axis=1)]


def test_confidence_and_the_threshold_hold_on_new_documents():
    new, kept = overconfident(20_000, seed=99), []
    right = new.class_scores.argmax(axis=1) == new.truth
    for seed in range(20):
        calibration = calibrated(2_000, seed=seed)
        probabilities, filing = calibration.probabilities(new.class_scores), plan_filing(calibration, 0.95)
        confidence = probabilities.max(axis=1)
        filed = filing.files(probabilities, best_of(probabilities), confidence)
        assert reliability(confidence, right).error < 0.03
        assert filed.mean() == pytest.approx(filing.filed, abs=0.04)
        kept.append(right[filed].mean() >= 0.95)
    assert sum(kept) >= 17


def test_a_few_documents_promise_nothing():
    assert plan_filing(calibrated(40), 0.95).threshold is None


@pytest.mark.parametrize(("mix", "gain"), [((0.8, 0.15, 0.05), 0.4), ((1 / 3,) * 3, 1.05)])
def test_corrected_shares_beat_counting_on_a_skewed_mix_and_match_it_otherwise(calibration, mix, gain):
    errors, covered = [], []
    for seed in range(1, 30):
        new = overconfident(2_000, mix, seed)
        real, counts = np.bincount(new.truth) / 2_000, np.bincount(new.class_scores.argmax(axis=1))
        shares = corrected_shares(
            counts, calibration.probabilities(new.class_scores), np.arange(2_000), calibration
        )
        errors.append([abs(shares.counted - real).sum(), abs(shares.corrected - real).sum()])
        covered.append((shares.low <= real) & (real <= shares.high))
    counted, corrected = np.mean(errors, axis=0)
    assert corrected < gain * counted
    assert np.mean(covered) > 0.9


def test_whole_counts_add_up():
    assert whole_counts(np.array([0.335, 0.335, 0.33]), 10) == [4, 3, 3]


def test_a_sure_answer_is_not_filed_while_a_guarded_class_is_likely_enough():
    filing = Filing(0.9, np.full(2, 0.9), np.array([np.inf, 0.03]), 0.5, {})
    probabilities = np.array([[0.99, 0.01], [0.96, 0.04], [0.02, 0.98]])
    filed = filing.files(probabilities, best_of(probabilities), probabilities.max(axis=1))
    assert filed.tolist() == [True, False, True]


def test_a_rare_class_is_guarded_both_ways():
    mix = (0.59, 0.4, 0.01)
    calibration, new = calibrated(4_000, mix=mix), overconfident(100_000, mix, seed=1)
    filing, probabilities = plan_filing(calibration, 0.95), calibration.probabilities(new.class_scores)
    answers = probabilities.argmax(axis=1)
    filed = filing.files(probabilities, best_of(probabilities), probabilities.max(axis=1))
    assert list(filing.labels_needed) == [2]
    assert not (filed & (answers == 2)).any()
    assert filed[new.truth == 2].mean() < 0.2 < 0.4 < filed.mean()
