"""Keeps only the commonest terms, or those that depend most on the class."""

from dataclasses import replace

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.corpus.targets import Targets
from textcls.features.counting import Counts
from textcls.features.tfidf import Vocabulary, document_frequency
from textcls.features.vectorizer import Counted, Vectorizer


def with_selected_terms(vectorizer: Vectorizer, counted: Counted, rows: Ints, targets: Targets) -> Vectorizer:
    """By these training rows alone. Words and runs of characters compete for the same places."""
    selection, unread = vectorizer.spec.selection, int(vectorizer.spec.features == "chars")
    if selection is None or selection.count >= vectorizer.width:
        return vectorizer
    blocks = vectorizer.blocks(counted)
    merits = [_merits(*block, rows, targets, selection.by == "chi2") for block in blocks[unread:]]
    kept = np.zeros(vectorizer.width, bool)
    kept[np.argsort(-np.concatenate(merits), kind="stable")[: selection.count]] = True
    parts = zip(blocks[unread:], np.split(kept, np.cumsum(list(map(len, merits)))[:-1]), strict=True)
    words, *characters = [vectorizer.words] * unread + [
        Vocabulary(v.codes[own], v.idf[own]) for (v, _), own in parts
    ]
    return replace(vectorizer, words=words, characters=characters[0] if characters else None)


def _merits(vocabulary: Vocabulary, counts: Counts, rows: Ints, targets: Targets, by_chi2: bool) -> Floats:
    """The number of documents, or scikit-learn's chi-square on whether a document holds the term."""
    held, columns = counts.matrix[rows].sign(), np.searchsorted(counts.codes, vocabulary.codes)
    if not by_chi2:
        return document_frequency(held)[columns].astype(float)
    portions = targets.portions
    seen, shares = (held.T @ portions).tocsr()[columns], np.asarray(portions.mean(axis=0)).ravel()
    total = np.asarray(seen.sum(axis=1)).ravel()
    return np.asarray((seen.power(2) @ (1 / shares.clip(min=1e-12)) / total - total).round(9))
