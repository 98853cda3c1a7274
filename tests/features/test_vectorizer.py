"""The fast counting and weighting against scikit-learn's."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import chi2

import textcls
from textcls.analysis.terms import term_table
from textcls.experiment.experiment import Experiment
from textcls.features import counting
from textcls.features.tfidf import learn_vocabulary, tfidf, unit_rows
from textcls.features.vectorizer import automatic_features, character_sizes
from textcls.text.stopwords import is_word


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(counting, "_CHUNK_TOKENS", 2_000)
    monkeypatch.setattr(counting, "_CHUNK_WITHOUT_GRAMS", 2_000)


@pytest.mark.parametrize(
    "settings", [{}, {"tf": "raw", "ngrams": 3}, {"min_df": 3, "max_df": 0.05, "ngrams": 2}]
)
def test_word_weights_equal_scikit_learns(news, settings):
    experiment = Experiment(news).changed(**settings)
    s, ours = experiment.settings, term_table(experiment)
    reference = TfidfVectorizer(
        tokenizer=lambda row: list(filter(is_word, experiment.tokens.of(int(row)))),
        token_pattern=None,
        ngram_range=(1, s.ngrams),
        sublinear_tf=s.tf == "sublinear",
        min_df=s.min_df,
        max_df=s.max_df,
    )
    expected = reference.fit_transform(map(str, range(len(news))))
    assert set(ours.names) == set(reference.vocabulary_)
    assert abs(ours.matrix - expected[:, [reference.vocabulary_[name] for name in ours.names]]).max() < 1e-6


@pytest.mark.parametrize("sizes", [range(1, 3), range(2, 5)])
def test_character_weights_give_scikit_learns_cosines(news, sizes):
    experiment, rows = Experiment(news), np.arange(len(news))
    counts = counting.count_characters(experiment.pieces, frozenset(), sizes)
    ours = unit_rows(
        tfidf(counts, rows, learn_vocabulary(counts, rows, experiment.feature_spec.weighting), "sublinear")
    )

    def grams(row):
        text = f" {' '.join(''.join(experiment.pieces.of(row)).split())} "
        return [text[i : i + n] for n in sizes for i in range(len(text) - n + 1) if text[i : i + n] != " "]

    expected = TfidfVectorizer(analyzer=grams, sublinear_tf=True).fit_transform(rows)
    assert ours.shape == expected.shape
    assert abs(ours @ ours.T - expected @ expected.T).max() < 1e-5


def test_the_textbook_formula(corpus_of):
    terms = term_table(Experiment(corpus_of(["cat cat dog", "dog bird", "dog"])).changed(tf="textbook"))
    weights = dict(zip(terms.names, terms.matrix.toarray()[0], strict=True))
    assert weights == pytest.approx({"cat": 2 / 3 * np.log(3), "dog": 0, "bird": 0})


def test_a_stop_word_reaches_no_model_through_its_characters(corpus_of):
    experiment = Experiment(corpus_of(["苹果 手机", "香蕉 手机"], "ab")).changed(stopwords=["苹果", "香蕉"])
    matrix = experiment.dataset.examples(experiment.rows)[1].vectors.matrix.toarray()
    assert (matrix[0] == matrix[1]).all()


def test_automatic_features_follow_script_and_size(news):
    assert (automatic_features(news.texts), character_sizes(news.texts)) == ("both", range(1, 3))
    assert character_sizes(["where is my card"]) == range(2, 5)
    assert automatic_features(["长" * 2_000] * 3_000) == "words"


@pytest.mark.parametrize("select", ["chi2", "frequency"])
def test_term_selection_keeps_what_scikit_learn_ranks_highest(news, select):
    everything = Experiment(news).changed(features="words")
    rows, words = everything.plan.learned, everything.words
    held = words.matrix[rows].sign()
    merits = chi2(held, everything.plan.targets.numbers[rows])[0] if select == "chi2" else held.sum(axis=0).A1
    vectorizer, _ = everything.changed(max_features=50, select=select).dataset.examples(rows)
    kept = merits[np.searchsorted(words.codes, vectorizer.words.codes)]
    assert sorted(kept) == pytest.approx(np.sort(np.nan_to_num(merits))[-50:])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"features": "chars"},
        {"tf": "textbook", "ngrams": 2, "builtin_stopwords": True},
        {"preset": "classic"},
        {"mode": "search", "tf": "raw"},
    ],
)
def test_one_text_alone_gets_the_vector_that_it_gets_among_others(news, settings):
    vectorizer = textcls.train(news, "nb", **settings).vectorizer
    texts = [*news.texts[:20], "", "！", "鼹", "的 的 <b>NBA</b> nba café"]
    together = vectorizer.transform(texts)
    for row, text in enumerate(texts):
        alone = vectorizer.transform([text])
        assert abs(alone.matrix - together.matrix[row]).max() < 1e-6
        assert alone.known[0] == pytest.approx(together.known[row])
