"""The answers that textbooks print, and the lessons that show their arithmetic."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

import textcls
from textcls.corpus.corpus import File
from textcls.learn.plane import held_out_scores, likely_label, points_of
from textcls.learn.posts import bayes_steps, knn_steps, lesson_experiment, tfidf_steps, unknown_words
from textcls.reading.read import read_table
from textcls.reading.sources.files import files_at

POINTS, LABELS = [[1, 1.1], [1, 1], [0, 0], [0, 0.1]], ["A", "A", "B", "B"]
POSTS = [("good good soup", "up"), ("good fish", "up"), ("cold soup", "down"), ("cold slow fish", "down")]


def test_four_points():
    assert textcls.classify_points([[0, 0], [1, 1.2]], POINTS, LABELS, k=3) == ["B", "A"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"k": 5}, "k is 5"),
        ({"points": [[1, 1], [1, "x"], [0, 0], [0, 1]]}, "row 2, column 2 is not a number"),
        ({"points": [[1, 1], [1, 1], [None, 0], [0, 1]]}, "row 3, column 1 is empty"),
        ({"queries": [[0, 0, 0]]}, "a query has 3"),
        ({"labels": ["A"]}, "but 1 label"),
        ({"metric": "guess"}, "euclidean"),
    ],
)
def test_bad_points_are_named(changes, words):
    with pytest.raises(textcls.InputError, match=words):
        textcls.classify_points(**{"queries": [[0, 0]], "points": POINTS, "labels": LABELS} | changes)


def test_a_table_of_points_as_a_spreadsheet_saves_it():
    table = read_table(File("points.csv", "x,y,label,\n１．５,2,A,\n3,4,B,\n5,6, b,\n".encode()))
    points = points_of(table, likely_label(table))
    assert (points.values.tolist(), points.classes) == ([[1.5, 2], [3, 4], [5, 6]], ("A", "B"))


def test_an_accent_is_one_class_however_it_is_encoded():
    table = {"x": [1, 2, 3], "y": [1, 2, 3], "label": ["caf\xe9", "cafe\u0301", "tea"]}
    assert points_of(table, "label").numbers.tolist() == [0, 0, 1]


def test_six_posts(corpora):
    posts = textcls.read_corpus(corpora / "textbook/posts.tsv")
    assert textcls.train(posts, "nb").predict(posts.texts[:1]) == ["0"]
    assert textcls.train(posts, "knn", k=3).predict(posts.texts[3:4]) == ["1"]


@pytest.mark.parametrize(("scale", "errors"), [(True, 5), (False, 24)])
def test_dating(corpora, scale, errors):
    table = read_table(files_at([corpora / "dating/datingTestSet.txt"])[0])
    scores, _ = held_out_scores(points_of(table, likely_label(table)), 3, scale)
    assert (scores.total, scores.total - scores.confusion.trace()) == (100, errors)


def test_the_tfidf_lesson():
    reference = TfidfVectorizer().fit(text for text, _ in POSTS)
    steps = tfidf_steps(lesson_experiment(POSTS), POSTS[0][0], "raw")
    expected = reference.transform([POSTS[0][0]]).toarray()[
        0, [reference.vocabulary_[w] for w in steps.words]
    ]
    assert (steps.words, steps.normalised) == (("good", "soup"), pytest.approx(expected))
    assert tfidf_steps(lesson_experiment(POSTS), POSTS[0][0], "textbook").product == pytest.approx(
        np.array([2, 1]) / 3 * np.log(2)
    )


def test_the_naive_bayes_lesson():
    texts, labels = zip(*POSTS, strict=True)
    counter, sentence = CountVectorizer().fit(texts), "good good but slow"
    reference = MultinomialNB(alpha=0.5).fit(counter.transform(texts), labels)
    steps = bayes_steps(lesson_experiment(POSTS), sentence, 0.5)
    assert steps.posterior == pytest.approx(
        reference.predict_proba(counter.transform([sentence]))[0], abs=1e-6
    )
    assert steps.probabilities == pytest.approx(
        (steps.counts + 0.5) / (steps.totals + 0.5 * steps.vocabulary)
    )


def test_an_alpha_of_zero_rules_classes_out_and_a_tie_is_named():
    posts = lesson_experiment(
        [("good soup", "Praise"), ("good fish", "praise"), ("cold soup", "bad"), ("cold fish", "bad")]
    )
    assert posts.plan.classes == ("Praise", "bad")
    assert bayes_steps(posts, "good soup", 0).posterior.tolist() == [1, 0]
    assert bayes_steps(posts, "good but cold", 0).winners == []
    assert bayes_steps(posts, "good but cold", 1).winners == ["Praise", "bad"]
    assert unknown_words(posts, "good, but cold") == ["but"]


def test_each_cosine_is_the_sum_of_the_products_shown():
    steps = knn_steps(lesson_experiment(POSTS), "good good but slow soup", 3)
    assert [sum(ours * theirs for _, ours, theirs in one) for one in steps.shared] == pytest.approx(
        steps.cosines
    )


def test_the_knn_lesson():
    steps = knn_steps(lesson_experiment(POSTS), "cold soup", 3)
    assert (steps.posts[0], steps.cosines[0], steps.votes.tolist(), steps.winner) == (
        2,
        pytest.approx(1),
        [2, 1],
        "down",
    )
    assert knn_steps(lesson_experiment(POSTS), "nothing known", 3).winner is None
