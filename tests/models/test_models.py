"""The three models against scikit-learn's."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

import textcls
from textcls.corpus.targets import Targets
from textcls.errors import InputError
from textcls.experiment.experiment import Experiment
from textcls.features.vectorizer import Vectors
from textcls.models import neighbours
from textcls.models.bayes import Bayes
from textcls.models.knn import Knn
from textcls.models.protocol import Examples
from textcls.text import segmenting


@pytest.fixture(scope="module")
def fold(tickets):
    return Experiment(tickets).folds("test").each[0]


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
    examples, queries = fold.examples, fold.queries
    expected = (
        reference.set_params(alpha=alpha)
        .fit(examples.vectors.matrix, examples.targets.numbers)
        .predict_joint_log_proba(queries.matrix)
    )
    assert leads(Bayes(alpha, kind, priors).fit(examples).scores(queries)) == pytest.approx(
        leads(expected), abs=1e-3
    )


def test_one_row_scores_as_it_does_among_many(fold):
    model, matrix = Bayes().fit(fold.examples), fold.examples.vectors.matrix
    assert model.scores(Vectors(matrix[:1])) == pytest.approx(model.scores(Vectors(matrix))[:1], abs=1e-5)


@pytest.mark.parametrize("k", [1, 7, 50])
def test_knn_is_exact_across_blocks(fold, monkeypatch, k):
    monkeypatch.setattr(neighbours, "_EXAMPLES_AT_ONCE", 40)
    monkeypatch.setattr(neighbours, "_QUERIES_AT_ONCE", 10)
    examples, queries = fold.examples, fold.queries
    reference = KNeighborsClassifier(k, metric="cosine", weights=lambda distances: 1 - distances)
    expected = reference.fit(examples.vectors.matrix, examples.targets.numbers).predict_proba(queries.matrix)
    assert Knn(k, "weighted").fit(examples).scores(queries) == pytest.approx(expected, abs=1e-4)


def test_unrelated_neighbours_never_vote_and_ties_go_to_the_nearer():
    examples = Examples(
        Vectors(csr_matrix(np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]], "f"))),
        Targets(tuple("abc"), np.array([0, 1, 2, 2])),
    )
    queries = Vectors(csr_matrix(np.array([[1, 0, 0], [0.6, 0.8, 0], [0, 0, 0]], "f")))
    assert Knn(4, "plain").fit(examples).scores(queries).argmax(axis=1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("k", [1, 3, 50])
@pytest.mark.parametrize("seed", range(3))
def test_equally_similar_neighbours_share_the_last_places_in_any_order(k, seed):
    """One example is nearer, and 700 tie: more than the first and the second search reach."""
    order = np.random.default_rng(seed).permutation(701)
    matrix, classes = np.array([[1, 0], *[[0.6, 0.8]] * 700], "f"), np.array([2, *[0] * 175, *[1] * 525])
    examples = Examples(Vectors(csr_matrix(matrix[order])), Targets(tuple("abc"), classes[order]))
    [votes] = Knn(k, "plain").fit(examples).scores(Vectors(csr_matrix(matrix[:1])))
    assert votes == pytest.approx(np.array([(k - 1) / 4, 3 * (k - 1) / 4, 1]) / k, abs=1e-6)


def test_steep_votes_let_one_near_neighbour_outweigh_two_far_ones():
    examples = Examples(
        Vectors(csr_matrix(np.array([[1, 0], [0.6, 0.8], [0.6, 0.8]], "f"))), Targets.of("abb")
    )
    votes = [
        Knn(3, kind).fit(examples).scores(Vectors(csr_matrix(np.array([[1, 0]], "f"))))[0, 0]
        for kind in ("weighted", "steep")
    ]
    assert votes == pytest.approx([1 / 2.2, 1 / (1 + 2 * 0.6**3)])


def test_focus_ignores_a_term_that_every_class_uses():
    """By the first term the query is nearest to b, and by the second, which only a has, to a."""
    matrix = csr_matrix(np.array([[0.6, 0.8, 0]] * 20 + [[0.99, 0, 0.14]] * 20, "f"))
    examples, query = (
        Examples(Vectors(matrix), Targets.of("a" * 20 + "b" * 20)),
        csr_matrix(np.array([[0.98, 0.2, 0]], "f")),
    )
    assert [
        Knn(5, space=space).fit(examples).scores(Vectors(query)).argmax() for space in ("tfidf", "focused")
    ] == [1, 0]


def test_too_many_classes_are_refused_before_any_text_is_cut(corpus_of, monkeypatch):
    monkeypatch.setattr(segmenting, "map_chunks", None)
    with pytest.raises(InputError, match="2,001 classes, and the limit is 2,000"):
        textcls.evaluate(corpus_of(["文本"] * 2_001, [f"c{n}" for n in range(2_001)]))
