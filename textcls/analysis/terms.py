"""Top TF-IDF terms, and the words that set classes apart. These describe a corpus and train nothing."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_matrix

from textcls.analysis.context import Context, contexts
from textcls.arrays import Codes, Floats, Ints, Mask
from textcls.corpus.edits import kept_rows
from textcls.corpus.targets import Targets
from textcls.experiment.experiment import Experiment
from textcls.features.counting import Counts, counted_words, grams
from textcls.features.tfidf import document_frequency, learn_vocabulary, tfidf, unit_rows
from textcls.features.vectorizer import FeatureSpec
from textcls.text.cleaning import clean_word
from textcls.text.segmenting import Tokens
from textcls.text.stopwords import is_listed

Scope: TypeAlias = str | int | None  # a class, a row, or the whole corpus
_CONTEXTS = 50


@dataclass(frozen=True)
class Term:
    term: str
    weight: float
    listed: bool = True


@dataclass(frozen=True, eq=False)
class TermTable:
    """The words and word n-grams of some rows, and their weights."""

    rows: Ints  # ascending
    names: tuple[str, ...]
    listed: Mask  # false for function words, numbers and the like
    counted: Ints  # each term's column in the counts
    frequency: Ints  # in documents
    idf: Floats
    matrix: csr_matrix  # (rows, terms)

    def of(self, rows: Ints) -> csr_matrix:
        return self.matrix[np.searchsorted(self.rows, rows)]

    def rows_with(self, term: str) -> Ints:
        return np.asarray(self.rows[self.matrix[:, self.names.index(term)].nonzero()[0]])

    def ranked(self, weights: Floats, top: int, every: bool = False) -> tuple[Term, ...]:
        """With `every`, also the unlisted terms that rank above the last of the `top` listed ones."""
        order = np.flatnonzero(weights > 0)
        order = order[np.argsort(-weights[order], kind="stable")]
        shown = self.listed[order]
        columns = order[(np.cumsum(shown) - shown < top) & (shown | every)].tolist()
        return tuple(
            Term(self.names[column], float(weights[column]), bool(self.listed[column])) for column in columns
        )


def make_term_table(tokens: Tokens, words: Counts, spec: FeatureSpec, rows: Ints) -> TermTable:
    vocabulary = learn_vocabulary(words, rows, spec.weighting)
    matrix = tfidf(words, rows, vocabulary, spec.weighting.tf)
    counted = np.searchsorted(words.codes, vocabulary.codes)
    parts = _spellings(tokens, spec, vocabulary.codes)
    return TermTable(
        rows,
        tuple(" ".join(part) for part in parts),
        np.array([is_listed(part[0]) and is_listed(part[-1]) for part in parts], bool),
        counted,
        document_frequency(words.matrix[rows])[counted],
        vocabulary.idf,
        matrix if spec.weighting.tf == "textbook" else unit_rows(matrix),  # the textbook does not normalise
    )


def top_terms(term_table: TermTable, rows: Ints, top: int, every: bool = False) -> tuple[Term, ...]:
    """By mean TF-IDF over these rows."""
    return term_table.ranked(
        np.asarray(term_table.of(rows).sum(axis=0)).ravel() / max(len(rows), 1), top, every
    )


def contrast(
    term_table: TermTable, rows: Ints, others: Ints, top: int
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The terms most typical of each side: log-odds of occurring in a document, as z-scores.

    Each side gets one imagined document of the whole corpus, so that a rare word cannot dominate.
    """
    prior = (term_table.frequency + 0.5) / (len(term_table.rows) + 1)
    odds, variance = [], np.zeros(len(prior))
    for side in (rows, others):
        having = document_frequency(term_table.of(side)) + 0.5 + prior
        lacking = len(side) + 2 - having
        odds.append(np.log(having / lacking))
        variance += 1 / having + 1 / lacking
    z = (odds[0] - odds[1]) / np.sqrt(variance)
    here, there = (document_frequency(term_table.of(side)) > 0 for side in (rows, others))
    return term_table.ranked(z * here, top), term_table.ranked(-z * there, top)


def class_rows(targets: Targets, rows: Ints) -> dict[str, Ints]:
    """The given rows by class, without the classes that have none."""
    by_class = {name: rows[targets[rows].rows_of(name)] for name in targets.classes}
    return {name: members for name, members in by_class.items() if len(members)}


def _spellings(tokens: Tokens, spec: FeatureSpec, codes: Codes) -> list[tuple[str, ...]]:
    """The words of each coded term."""
    if spec.word_ngrams == 1:
        by_code = dict(zip(tokens.codes.tolist(), tokens.words, strict=True))
        return [(by_code[code],) for code in codes.tolist()]
    words = counted_words(tokens, spec.stopwords)
    found = grams(words.codes[words.ids], words.offsets, range(1, spec.word_ngrams + 1))
    distinct, first = np.unique(found.codes, return_index=True)
    first = first[np.searchsorted(distinct, codes)]
    spans = zip(found.starts[first].tolist(), found.sizes[first].tolist(), strict=True)
    return [tuple(words.words[i] for i in words.ids[start : start + size].tolist()) for start, size in spans]


@dataclass(frozen=True)
class Concordance:
    documents: int
    idf: float
    places: tuple[Context, ...]  # spread over the corpus


def term_table(experiment: Experiment) -> TermTable:
    """Of the user's own rows, labelled or not."""
    inputs = (
        experiment.tokens,
        experiment.words,
        experiment.feature_spec,
        len(experiment.own),
        experiment.labelling.removed,
    )
    return experiment.cache.run(_term_table, *inputs, lasting=True)


def rows_by_class(experiment: Experiment) -> dict[str, Ints]:
    return class_rows(experiment.plan.targets, experiment.rows)


def class_terms(experiment: Experiment, top: int) -> dict[str, tuple[Term, ...]]:
    return {
        name: top_terms(term_table(experiment), rows, top) for name, rows in rows_by_class(experiment).items()
    }


def rows_in(experiment: Experiment, scope: Scope) -> Ints:
    if isinstance(scope, int):
        return np.intersect1d(experiment.rows, [scope])
    return rows_by_class(experiment)[scope] if scope else experiment.rows


def terms_of(experiment: Experiment, scope: Scope, top: int, every: bool = False) -> tuple[Term, ...]:
    return top_terms(term_table(experiment), rows_in(experiment, scope), top, every)


def telling_terms(
    experiment: Experiment, name: str, other: str | None, top: int
) -> tuple[tuple[Term, ...], ...]:
    """What sets a class apart from another, or from all others, and what sets those apart from it."""
    rows = rows_by_class(experiment)
    rest = rows[other] if other else experiment.rows[experiment.plan.targets.labelled[experiment.rows]]
    return contrast(term_table(experiment), rows[name], np.setdiff1d(rest, rows[name]), top)


def concordance(experiment: Experiment, term: str) -> Concordance | None:
    """None for a term that the vocabulary lacks."""
    terms, term = term_table(experiment), clean_word(term.strip(), experiment.settings.cleaning)
    if term not in terms.names:
        return None
    column, rows = terms.names.index(term), terms.rows_with(term)
    places = tuple(contexts(experiment.pieces, rows[:: len(rows) // _CONTEXTS + 1].tolist(), term))
    return Concordance(int(terms.frequency[column]), float(terms.idf[column]), places)


def _term_table(
    tokens: Tokens, words: Counts, spec: FeatureSpec, own: int, removed: frozenset[int]
) -> TermTable:
    return make_term_table(tokens, words, spec, kept_rows(own, removed))
