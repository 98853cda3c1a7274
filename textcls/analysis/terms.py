"""Top TF-IDF terms, and the words that set classes apart. These describe a corpus and train nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Codes, Floats, Ints
from textcls.text.counting import Counts, counted_words, grams
from textcls.text.features import Recipe
from textcls.text.segmenting import Tokens
from textcls.text.stopwords import is_meaningful
from textcls.text.weighting import document_frequency, learn_vocabulary, tfidf, unit_rows


@dataclass(frozen=True)
class Term:
    term: str
    weight: float


@dataclass(frozen=True, eq=False)
class Glossary:
    """The words and word n-grams of some rows, and their weights."""

    rows: Ints  # ascending
    names: tuple[str, ...]
    meaningful: tuple[bool, ...]
    frequency: Ints  # in documents
    idf: Floats
    matrix: csr_matrix  # (rows, terms)

    def of(self, rows: Ints) -> csr_matrix:
        return self.matrix[np.searchsorted(self.rows, rows)]

    def rows_with(self, term: str) -> Ints:
        return np.asarray(self.rows[self.matrix[:, self.names.index(term)].nonzero()[0]])

    def ranked(self, weights: Floats, top: int) -> tuple[Term, ...]:
        order = np.flatnonzero(weights > 0)
        order = order[np.argsort(-weights[order], kind="stable")]
        columns = islice((column for column in order if self.meaningful[column]), top)
        return tuple(Term(self.names[column], float(weights[column])) for column in columns)


def make_glossary(tokens: Tokens, words: Counts, recipe: Recipe, rows: Ints) -> Glossary:
    vocabulary = learn_vocabulary(words, rows, recipe.weighting)
    matrix = tfidf(words, rows, vocabulary, recipe.weighting.tf)
    frequency = document_frequency(words.matrix[rows])[np.searchsorted(words.codes, vocabulary.codes)]
    parts = _spellings(tokens, recipe, vocabulary.codes)
    return Glossary(
        rows,
        tuple(" ".join(part) for part in parts),
        tuple(is_meaningful(part[0]) and is_meaningful(part[-1]) for part in parts),
        frequency,
        vocabulary.idf,
        matrix if recipe.weighting.tf == "textbook" else unit_rows(matrix),  # the textbook does not normalise
    )


def top_terms(glossary: Glossary, rows: Ints, top: int) -> tuple[Term, ...]:
    """By mean TF-IDF over these rows."""
    return glossary.ranked(np.asarray(glossary.of(rows).sum(axis=0)).ravel() / max(len(rows), 1), top)


def contrast(
    glossary: Glossary, rows: Ints, others: Ints, top: int
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The terms most typical of each side: log-odds of occurring in a document, as z-scores.

    Each side gets one imagined document of the whole corpus, so that a rare word cannot dominate.
    """
    prior = (glossary.frequency + 0.5) / (len(glossary.rows) + 1)
    odds, variance = [], np.zeros(len(prior))
    for side in (rows, others):
        having = document_frequency(glossary.of(side)) + 0.5 + prior
        lacking = len(side) + 2 - having
        odds.append(np.log(having / lacking))
        variance += 1 / having + 1 / lacking
    z = (odds[0] - odds[1]) / np.sqrt(variance)
    here, there = (document_frequency(glossary.of(side)) > 0 for side in (rows, others))
    return glossary.ranked(z * here, top), glossary.ranked(-z * there, top)


def class_rows(truth: Ints, rows: Ints, classes: Iterable[str]) -> dict[str, Ints]:
    """The given rows by class, without the classes that have none."""
    by_class = {name: rows[truth[rows] == number] for number, name in enumerate(classes)}
    return {name: members for name, members in by_class.items() if len(members)}


def _spellings(tokens: Tokens, recipe: Recipe, codes: Codes) -> list[tuple[str, ...]]:
    """The words of each coded term."""
    if recipe.word_ngrams == 1:
        by_code = dict(zip(tokens.codes.tolist(), tokens.words, strict=True))
        return [(by_code[code],) for code in codes.tolist()]
    words = counted_words(tokens, recipe.stopwords)
    found = grams(words.codes[words.ids], words.offsets, range(1, recipe.word_ngrams + 1))
    distinct, first = np.unique(found.codes, return_index=True)
    first = first[np.searchsorted(distinct, codes)]
    spans = zip(found.starts[first].tolist(), found.sizes[first].tolist(), strict=True)
    return [tuple(words.words[i] for i in words.ids[start : start + size].tolist()) for start, size in spans]
