"""The SVM against scikit-learn's, on ordinary and on awkward examples."""

from concurrent.futures import CancelledError

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from textcls import threads
from textcls.corpus.targets import LabelSets, Targets
from textcls.experiment.experiment import Experiment
from textcls.features.vectorizer import Vectors
from textcls.models import svm
from textcls.models.protocol import Examples
from textcls.models.svm import Svm
from textcls.progress import listener


@pytest.fixture(scope="module")
def examples(news):
    return Experiment(news).folds("test").each[0].examples


def reference(matrix, labels, c=1.0):
    return LinearSVC(C=c, class_weight="balanced", dual=False, tol=1e-8, max_iter=10_000).fit(matrix, labels)


def awkward(seed, classes):
    """Rows that are empty, equal or nearly so, in classes of very different sizes."""
    random = np.random.default_rng(seed)
    rows, terms = random.integers(classes + 1, 120), random.integers(1, 200)
    matrix = random.random((rows, terms)) * (random.random((rows, terms)) < random.choice([0.02, 0.2, 1]))
    matrix = normalize(matrix[random.integers(rows, size=rows)] + random.choice([0, 0, 3]))
    labels = np.append(np.arange(classes), random.geometric(0.7, rows - classes) % classes)
    return csr_matrix(matrix, dtype=np.float32), labels


def test_real_texts_get_the_scores_of_linear_svc(examples):
    matrix = examples.vectors.matrix
    expected = reference(matrix, examples.targets.numbers).decision_function(matrix)
    assert Svm().fit(examples).scores(examples.vectors) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("c", [0.001, 1, 1_000])
@pytest.mark.parametrize("seed", range(25))
def test_the_objective_is_within_the_tolerance_of_its_least(seed, c):
    matrix, labels = awkward(seed, 2)
    costs = c * len(labels) / 2 / np.bincount(labels)[labels]

    def objective(weights, bias):
        shortfalls = (1 - (2 * labels - 1) * (matrix @ weights + bias)).clip(min=0)
        return (weights @ weights + bias**2) / 2 + costs @ shortfalls**2

    ours, theirs = (
        Svm(c).fit(Examples(Vectors(matrix), Targets(("a", "b"), labels))),
        reference(matrix, labels, c),
    )
    least = objective(theirs.coef_[0], theirs.intercept_[0])
    assert objective(ours.weights.toarray()[:, 1], ours.bias[1]) <= 1.001 * least


@pytest.mark.parametrize("seed", range(10))
def test_each_of_several_labels_is_balanced_against_the_rest(seed):
    matrix, labels = awkward(seed, 3)
    mask = np.column_stack([labels == 0, labels < 2, labels >= 0, labels < 0])
    scores = (
        Svm().fit(Examples(Vectors(matrix), LabelSets.from_mask(tuple("abcd"), mask))).scores(Vectors(matrix))
    )
    for label in 0, 1:
        assert scores[:, label] == pytest.approx(
            reference(matrix, mask[:, label]).decision_function(matrix), abs=0.05
        )
    assert (scores[:, 2:] == [1, -np.inf]).all()  # on every row, and on none


def test_equal_texts_in_two_classes_are_a_tie():
    vectors = Vectors(csr_matrix(np.full((40, 4), 0.5, np.float32)))
    assert Svm().fit(Examples(vectors, Targets.of("ab" * 20))).scores(vectors) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(("rows", "c"), [(20_000, 10), (200_000, 1)])
def test_very_many_equal_texts_in_sorted_classes_keep_their_precision(rows, c):
    matrix, labels = (
        csr_matrix(np.ones((rows, 1), np.float32)),
        np.repeat([0, 1, 2], np.array([15, 4, 1]) * rows // 20),
    )
    scores = Svm(c).fit(Examples(Vectors(matrix), Targets(tuple("abc"), labels))).scores(Vectors(matrix[:1]))
    assert scores == pytest.approx(
        reference(matrix.astype(float), labels, c).decision_function(matrix[:1]), abs=0.01
    )


def test_classes_in_parts_get_the_same_weights_on_any_number_of_cores(examples, monkeypatch):
    whole = Svm().fit(examples).weights.toarray()
    monkeypatch.setattr(svm, "_CLASSES_AT_ONCE", 2)
    found = []
    for cores in 1, 3:
        monkeypatch.setattr(threads, "CORES", cores)
        found.append(Svm().fit(examples).weights.toarray())
    assert (found[0] == found[1]).all()
    assert found[0] == pytest.approx(whole, abs=0.01)


def test_a_fit_can_be_stopped_between_its_steps(examples):
    heard = []

    def stop_at_the_third(*report):
        heard.append(report)
        if len(heard) == 3:
            raise CancelledError

    token = listener.set(stop_at_the_third)
    with pytest.raises(CancelledError):
        Svm().fit(examples)
    listener.reset(token)


@pytest.mark.parametrize("c", [0.001, 1])
def test_dropping_small_weights_changes_no_answer_whatever_c(examples, monkeypatch, c):
    whole = Svm(c).fit(examples)
    monkeypatch.setattr(svm, "_MANY_CLASSES", 2)
    light = Svm(c).fit(examples)
    assert light.weights.nnz < whole.weights.nnz
    said, expected = (model.scores(examples.vectors).argmax(axis=1) for model in (light, whole))
    assert (said == expected).mean() > 0.98
