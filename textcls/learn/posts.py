"""The arithmetic of TF-IDF, naive Bayes and kNN on a few posts, step by step, by the models' own code."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textcls.analysis.terms import term_table
from textcls.arrays import Floats, Ints, row_sums
from textcls.corpus.corpus import Corpus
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
    posterior: Floats


@dataclass(frozen=True, eq=False)
class KnnSteps:
    """Per post that shares a word with the sentence, the nearest first."""

    posts: Ints
    cosines: Floats
    votes: Ints  # per class
    winner: str | None


def lesson_experiment(posts: Sequence[tuple[str, str]]) -> Experiment:
    """An experiment on (text, label) pairs that reads plain words."""
    texts, labels = tuple(text[:MAX_CHARACTERS] for text, _ in posts), tuple(label for _, label in posts)
    if len(posts) > MAX_POSTS or len(set(labels)) < 2:
        raise InputError("Give from 2 to {most} posts with labels, in at least two classes.", most=MAX_POSTS)
    experiment = Experiment(Corpus("", texts, labels, texts), settings=Settings(features="words"))
    experiment.dataset.examples(experiment.rows)  # refuses posts without a word
    return experiment


def tfidf_steps(posts: Experiment, row: int, formula: Formula) -> TfidfSteps:
    posts = posts.changed(tf=formula)
    terms, counts = term_table(posts), posts.words.matrix[[row]]
    product = tfidf(posts.words, np.array([row]), Vocabulary(posts.words.codes, terms.idf), formula)
    order = np.argsort([posts.tokens.of(row).index(terms.names[column]) for column in counts.indices])
    columns = counts.indices[order]
    return TfidfSteps(
        tuple(terms.names[column] for column in columns),
        counts.data[order].astype(int),
        term_frequency(counts, formula)[order],
        terms.frequency[columns],
        terms.idf[columns],
        product.toarray()[0, columns],
        unit_rows(product).toarray()[0, columns],
    )


def bayes_steps(posts: Experiment, sentence: str, alpha: float) -> BayesSteps:
    """On word counts, as textbooks have it. The other pages put TF-IDF weights in their place."""
    plan, query = posts.plan, _counts(posts, sentence)
    counted = bayes.count(Examples(Vectors(posts.words.matrix), plan.targets))
    model = bayes.smooth(counted, bayes.Bayes(alpha))
    names, said = term_table(posts).names, segment([sentence], posts.feature_spec.segmenting).of(0)
    columns = sorted(query.indices, key=lambda column: said.index(names[column]))
    return BayesSteps(
        plan.classes,
        counted.documents,
        row_sums(counted.terms.T).astype(int),
        len(names),
        tuple(names[column] for column in columns),
        query.toarray()[0, columns].astype(int),
        counted.terms[columns].toarray().astype(int),
        np.exp(model.weights[columns].toarray() + model.floor),
        np.exp(model.bias),
        model.scores(Vectors(query))[0],
        softmax(model.scores(Vectors(query))[0]),
    )


def knn_steps(posts: Experiment, sentence: str, k: int) -> KnnSteps:
    vectorizer, examples = posts.dataset.examples(posts.rows)
    query = vectorizer.transform([sentence]).matrix
    found = search(examples.vectors.matrix, examples.targets, query, len(posts.rows), shares_ties=False)
    near = found.similarities[0] > 0
    winner = posts.plan.classes[knn.vote(found, knn.Knn(k, "plain"))[0].argmax()] if near.any() else None
    votes = np.bincount(found.classes[0, near][:k], minlength=len(posts.plan.classes))
    return KnnSteps(found.examples[0, near], found.similarities[0, near], votes, winner)


def _counts(posts: Experiment, sentence: str) -> csr_matrix:
    """The sentence as a row of counts over the posts' words."""
    counts = count_words(segment([sentence], posts.feature_spec.segmenting), posts.feature_spec.stopwords)
    plain = Vocabulary(posts.words.codes, np.ones(len(posts.words.codes), np.float32))
    return tfidf(counts, np.array([0]), plain, "raw")
