import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from textcls.corpus.targets import Targets
from textcls.evaluation.metrics import Scores
from textcls.evaluation.significance import Standing, compare, interval
from textcls.evaluation.validation import Outcome

CLASSES = ("accuracy", "b", "c", "d")


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1), st.sampled_from([0.5, 1, 2]))
def test_scores_equal_scikit_learns(pairs, beta):
    truth, predicted = np.transpose(pairs)
    scores = Scores.of(CLASSES, truth, predicted)
    with warnings.catch_warnings(action="ignore"):
        per_class = metrics.precision_recall_fscore_support(
            truth, predicted, beta=beta, labels=range(4), zero_division=np.nan
        )
        means = [
            metrics.fbeta_score(truth, predicted, beta=beta, average=a, zero_division=0)
            for a in ("macro", "weighted")
        ]
        kappa = metrics.cohen_kappa_score(truth, predicted)
    f = scores.f_score(beta)
    np.testing.assert_allclose([scores.precision, scores.recall, f, scores.support], per_class)
    np.testing.assert_allclose(
        [scores.macro(f), scores.weighted(f), scores.kappa], [*means, kappa], atol=1e-12
    )
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(truth, predicted))


def test_an_undefined_precision_is_null():
    scores = Scores.of(CLASSES, np.array([0, 1]), np.array([0, 0])).to_dict()
    assert scores["per_class"]["b"] == {"precision": None, "recall": 0, "f1": 0, "support": 1}


def guesser(random, truth, skill, copies=1):
    predicted = np.where(random.random(len(truth)) < skill, truth, random.integers(4, size=len(truth)))
    truth, predicted, groups = (np.repeat(a, copies) for a in (truth, predicted, np.arange(len(truth))))
    plan = SimpleNamespace(answers=Targets(CLASSES, truth), split=SimpleNamespace(groups=groups))
    return Outcome(plan, None, np.arange(len(truth)), np.eye(4)[predicted], np.ones(len(truth)))


@pytest.mark.parametrize("metric", ["accuracy", "macro_f1"])
@pytest.mark.parametrize("copies", [1, 4])
def test_intervals_cover_95_percent_and_count_duplicates_once(metric, copies):
    random = np.random.default_rng(0)
    spans = [interval(guesser(random, random.integers(4, size=200), 0.6, copies), metric) for _ in range(500)]
    assert np.mean([low <= 0.7 <= high for low, high in spans]) == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize(("skill", "least", "most"), [(0.6, 0.02, 0.08), (0.85, 0.95, 1)])
def test_the_verdict_is_rarely_fooled_and_sees_a_real_lead(skill, least, most):
    random = np.random.default_rng(0)
    truths = random.integers(4, size=(400, 300))
    verdicts = [
        compare({"nb": Standing.of(guesser(random, t, 0.6)), "knn": Standing.of(guesser(random, t, skill))})
        for t in truths
    ]
    assert least <= np.mean([verdict.clear for verdict in verdicts]) <= most
