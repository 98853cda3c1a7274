"""The three models against scikit-learn's."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from textcls.experiment import Experiment
from textcls.models import knn
from textcls.models.bayes import Bayes
from textcls.models.examples import Examples
from textcls.models.family import fit
from textcls.models.knn import Knn
from textcls.models.svm import Svm


@pytest.fixture(scope="module")
def fold(tickets):
    return Experiment(tickets).exam("test").folds[0]


def leads(scores):
    return scores - scores[:, :1]


@pytest.mark.parametrize("alpha", [0.001, 1.0])
@pytest.mark.parametrize(
    ("kind", "priors", "reference"),
    [
        ("multinomial", "learned", MultinomialNB()),
        ("multinomial", "equal", MultinomialNB(fit_prior=False)),
        ("complement", "equal", ComplementNB()),
    ],
)
def test_naive_bayes(fold, alpha, kind, priors, reference):
    examples, queries = fold.examples, fold.queries.matrix
    expected = (
        reference.set_params(alpha=alpha)
        .fit(examples.matrix, examples.classes)
        .predict_joint_log_proba(queries)
    )
    assert leads(fit(examples, Bayes(alpha, kind, priors)).scores(queries)) == pytest.approx(
        leads(expected), abs=1e-3
    )


def test_one_row_scores_as_it_does_among_many(fold):
    model, matrix = fit(fold.examples, Bayes()), fold.examples.matrix
    assert model.scores(matrix[:1]) == pytest.approx(model.scores(matrix)[:1], abs=1e-5)


def test_svm(fold):
    examples, queries = fold.examples, fold.queries.matrix
    expected = (
        LinearSVC(class_weight="balanced").fit(examples.matrix, examples.classes).decision_function(queries)
    )
    assert fit(examples, Svm()).scores(queries) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("k", [1, 7, 50])
def test_knn_is_exact_across_blocks(fold, monkeypatch, k):
    monkeypatch.setattr(knn, "_EXAMPLES_AT_ONCE", 40)
    monkeypatch.setattr(knn, "_QUERIES_AT_ONCE", 10)
    examples, queries = fold.examples, fold.queries.matrix
    reference = KNeighborsClassifier(k, metric="cosine", weights=lambda distances: 1 - distances)
    expected = reference.fit(examples.matrix, examples.classes).predict_proba(queries)
    assert fit(examples, Knn(k, "weighted")).scores(queries) == pytest.approx(expected, abs=1e-4)


def test_unrelated_neighbours_never_vote_and_ties_go_to_the_nearer():
    examples = Examples(
        csr_matrix(np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]], "f")), np.array([0, 1, 2, 2]), 3
    )
    queries = csr_matrix(np.array([[1, 0, 0], [0.6, 0.8, 0], [0, 0, 0]], "f"))
    assert fit(examples, Knn(4, "plain")).scores(queries).argmax(axis=1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("k", [1, 3, 50])
@pytest.mark.parametrize("seed", range(3))
def test_equally_similar_neighbours_share_the_last_places_in_any_order(k, seed):
    """One example is nearer, and 700 tie: more than the first and the second search reach."""
    order = np.random.default_rng(seed).permutation(701)
    matrix, classes = np.array([[1, 0], *[[0.6, 0.8]] * 700], "f"), np.array([2, *[0] * 175, *[1] * 525])
    examples = Examples(csr_matrix(matrix[order]), classes[order], 3)
    [votes] = fit(examples, Knn(k, "plain")).scores(csr_matrix(matrix[:1]))
    assert votes == pytest.approx(np.array([(k - 1) / 4, 3 * (k - 1) / 4, 1]) / k, abs=1e-6)
