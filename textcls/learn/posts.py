"""The arithmetic of TF-IDF, naive Bayes and kNN on a few posts, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textcls.analysis.terms import term_table
from textcls.arrays import Floats, Ints, row_sums
from textcls.corpus.corpus import Corpus
from textcls.corpus.labels import unified_labels
from textcls.errors import InputError
from textcls.evaluation.calibration import softmax
from textcls.experiment.experiment import Experiment
from textcls.experiment.settings import Settings
from textcls.features.counting import count_words
from textcls.features.tfidf import Formula, Vocabulary, term_frequency, tfidf, unit_rows
from textcls.features.vectorizer import Vectors
from textcls.models import bayes, knn
from textcls.models.neighbours import search
from textcls.models.protocol import Examples
from textcls.text.segmenting import segment
from textcls.text.stopwords import is_word

MAX_POSTS, MAX_CHARACTERS = 100, 500


@dataclass(frozen=True, eq=False)
class TfidfSteps:
    """Per word of one post."""

    words: tuple[str, ...]
    counts: Ints
    tf: Floats
    df: Ints
    idf: Floats
    product: Floats
    normalised: Floats

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.words, self.normalised.tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class BayesSteps:
    classes: tuple[str, ...]
    documents: Ints  # per class
    totals: Ints  # words per class
    vocabulary: int
    words: tuple[str, ...]  # of the sentence, that training has seen
    repeats: Ints  # per word, in the sentence
    counts: Ints  # (words, classes)
    probabilities: Floats  # (words, classes)
    priors: Floats
    log_sums: Floats
    posterior: Floats  # all 0 where every class is ruled out

    @property
    def winners(self) -> list[str]:
        best = np.isclose(self.posterior, self.posterior.max()) & (self.posterior > 0)
        return [name for name, is_best in zip(self.classes, best, strict=True) if is_best]


@dataclass(frozen=True, eq=False)
class KnnSteps:
    """Per post that shares a word with the sentence, the nearest first."""

    sentence: TfidfSteps
    posts: Ints
    shared: tuple[tuple[tuple[str, float, float], ...], ...]  # a word, its weight there and in the post
    cosines: Floats
    votes: Ints  # per class
    winner: str | None


def lesson_experiment(posts: Sequence[tuple[str, str]]) -> Experiment:
    """An experiment on (text, label) pairs that reads plain words."""
    texts, labels = (
        tuple(text[:MAX_CHARACTERS] for text, _ in posts),
        unified_labels([label for _, label in posts]),
    )
    if len(posts) > MAX_POSTS or len(set(labels)) < 2:
        raise InputError("Give from 2 to {most} posts with labels, in at least two classes.", most=MAX_POSTS)
    experiment = Experiment(Corpus("", texts, labels, texts), settings=Settings(features="words", tf="raw"))
    experiment.dataset.examples(experiment.rows)  # refuses posts without a word
    return experiment


def tfidf_steps(posts: Experiment, text: str, formula: Formula) -> TfidfSteps:
    """Of a post, or of a new sentence."""
    terms, (counts, columns) = term_table(posts.changed(tf=formula)), _counts(posts, text)
    tf = term_frequency(counts, formula)
    product = tf.multiply(terms.idf).tocsr()
    return TfidfSteps(
        tuple(terms.names[column] for column in columns),
        counts.toarray()[0, columns].astype(int),
        tf.toarray()[0, columns],
        terms.frequency[columns],
        terms.idf[columns],
        product.toarray()[0, columns],
        unit_rows(product).toarray()[0, columns],
    )


def unknown_words(posts: Experiment, sentence: str) -> list[str]:
    known, words = set(term_table(posts).names), segment([sentence], posts.feature_spec.segmenting).of(0)
    return [word for word in dict.fromkeys(words) if is_word(word) and word not in known]


def bayes_steps(posts: Experiment, sentence: str, alpha: float) -> BayesSteps:
    """On word counts, as textbooks have it. Unlike the model, it takes an alpha of 0."""
    (query, columns), names = _counts(posts, sentence), term_table(posts).names
    counted = bayes.count(Examples(Vectors(posts.words.matrix), posts.plan.targets))
    repeats, counts = query.toarray()[0, columns].astype(int), counted.terms[columns].toarray().astype(int)
    totals, priors = row_sums(counted.terms.T).astype(int), counted.documents / counted.documents.sum()
    probabilities = (counts + alpha) / (totals + alpha * len(names)).clip(min=1e-300)
    with np.errstate(divide="ignore"):
        log_sums = np.log(priors) + (repeats[:, None] * np.log(probabilities)).sum(axis=0)
    return BayesSteps(
        posts.plan.classes,
        counted.documents,
        totals,
        len(names),
        tuple(names[column] for column in columns),
        repeats,
        counts,
        probabilities,
        priors,
        log_sums,
        softmax(log_sums) if np.isfinite(log_sums).any() else np.zeros(len(priors)),
    )


def knn_steps(posts: Experiment, sentence: str, k: int) -> KnnSteps:
    vectorizer, examples = posts.dataset.examples(posts.rows)
    query, own = vectorizer.transform([sentence]).matrix, tfidf_steps(posts, sentence, "raw")
    found = search(examples.vectors.matrix, examples.targets, query, len(posts.rows), shares_ties=False)
    near = found.similarities[0] > 0
    winner = posts.plan.classes[knn.vote(found, knn.Knn(k, "plain"))[0].argmax()] if near.any() else None
    votes = np.bincount(found.classes[0, near][:k], minlength=len(posts.plan.classes))
    theirs = (tfidf_steps(posts, posts.own.texts[row], "raw").weights for row in found.examples[0, near])
    shared = tuple(
        tuple((word, weight, post[word]) for word, weight in own.weights.items() if word in post)
        for post in theirs
    )
    return KnnSteps(own, found.examples[0, near], shared, found.similarities[0, near], votes, winner)


def _counts(posts: Experiment, sentence: str) -> tuple[csr_matrix, list[int]]:
    """The sentence as a row of counts over the posts' words, and its columns in the order of reading."""
    tokens = segment([sentence], posts.feature_spec.segmenting)
    counts = count_words(tokens, posts.feature_spec.stopwords)
    plain = Vocabulary(posts.words.codes, np.ones(len(posts.words.codes), np.float32))
    row = tfidf(counts, np.array([0]), plain, "raw")
    names, said = term_table(posts).names, tokens.of(0)
    return row, sorted(row.indices.tolist(), key=lambda column: said.index(names[column]))
