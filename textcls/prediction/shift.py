"""Whether new texts speak of things that training never saw.

A class that training lacks does not show in the confidence, but it does in the terms. From the classes
that the model predicts, it follows how often each term should occur. One that occurs far more often surges.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix, vstack
from scipy.special import betainc

from textcls.arrays import Floats, Ints, Mask, row_sums
from textcls.corpus.targets import Targets
from textcls.features.tfidf import document_frequency
from textcls.features.vectorizer import Counted, Vectorizer

_RISE = 2  # times as often as expected
_TO_WARN, _TO_REVIEW = 1e-4, 1e-3  # p-values; once a file is known to differ, weaker signs count too
_FEWEST_TERMS = 6  # one word in the news can bring four: itself and its characters
_FEWEST_ROWS = 0.05
_LEAST_PART = 0.01  # of a text's terms; a long text holds almost any character once
_NAMED = 8


@dataclass(frozen=True, eq=False)
class Surge:
    rows: Mask  # those that hold surging terms
    words: tuple[str, ...]  # the commonest of them


def term_profile(vectorizer: Vectorizer, counted: Counted, rows: Ints, targets: Targets) -> csr_matrix:
    """(words and then characters, classes): how many training texts of each class hold each known term."""
    parts = []
    for vocabulary, counts in vectorizer.blocks(counted):
        held = counts.matrix[rows][:, np.searchsorted(counts.codes, vocabulary.codes)]
        parts.append((targets.portions.T.tocsr() @ held.sign()).T)
    return vstack(parts, format="csr", dtype=np.float32)


def find_surge(
    vectorizer: Vectorizer, profile: csr_matrix, sizes: Ints | Floats, texts: Counted, once: Ints, mix: Floats
) -> Surge | None:
    """`once` has a row for each text and its copies, and `mix` their estimated shares of the classes."""
    examples = 1 / (mix**2 / sizes).sum()  # how many training texts speak for this mix
    usual = np.split(profile @ (mix / sizes) * examples, [len(vectorizer.words.codes)])
    blocks = vectorizer.blocks(texts)  # with selected terms, one that the model lacks may be of any frequency
    chances = [
        _chance(
            document_frequency(counts.matrix[once]),
            len(once),
            np.append(old, examples * bool(vectorizer.spec.selection))[known.columns(counts.codes)],
            examples,
        )
        for (known, counts), old in zip(blocks, usual, strict=False)
    ]

    terms = sum(row_sums(counts.matrix) for _, counts in blocks)

    def holding(level: float) -> Mask:
        found = sum(counts.matrix @ (p < level) for (_, counts), p in zip(blocks, chances, strict=True))
        return np.asarray(found > _LEAST_PART * terms)

    if (
        sum((p < _TO_WARN).sum() for p in chances) < _FEWEST_TERMS
        or holding(_TO_WARN)[once].mean() < _FEWEST_ROWS
    ):
        return None
    spelling = dict(zip(texts.tokens.codes.tolist(), texts.tokens.words, strict=True))
    strongest = np.argsort(chances[0], kind="stable")[: (chances[0] < _TO_REVIEW).sum()]
    words = [spelling[code] for code in texts.words.codes[strongest].tolist() if code in spelling]
    return Surge(holding(_TO_REVIEW), tuple(words[:_NAMED]))


def _chance(seen: Ints, texts: int, usual: Floats, examples: float) -> Floats:
    """Per term, the p-value of its being no commoner among the texts than among the examples."""
    usual = usual + 1  # a term that the model lacks may have stood in one training text
    rising = np.flatnonzero((seen > 2) & (seen / texts > _RISE * usual / examples))
    chances = np.ones(len(seen))
    chances[rising] = betainc(seen[rising], usual[rising] + 1, texts / (texts + examples))
    return chances
