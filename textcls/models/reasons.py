"""Why a model gave a text its label, in terms of the text's words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeAlias

import numpy as np

from textcls.arrays import Floats, Ints
from textcls.features.counting import character_terms, grams, is_counted, without_stopwords
from textcls.features.vectorizer import FeatureSpec, Vectorizer
from textcls.i18n import Message
from textcls.text.cleaning import clean
from textcls.text.codes import word_codes
from textcls.text.segmenting import cutter

ABSENT = -1  # with several labels, the rival of each: that it does not apply
_SHARED_TERMS = 6


@dataclass(frozen=True, eq=False)
class Reasons:
    """The weights, the prior and the meaning add up to the winner's lead in the model's own scores."""

    winner: int
    rival: int
    pieces: tuple[str, ...]  # together, the cleaned text
    weights: Floats  # per piece; positive speaks for the winner
    prior: float
    meaning: float | None = None  # the encoder's part, which belongs to no single word
    members: tuple[tuple[Message, float], ...] = ()  # in a blend, each one's part of the lead

    @property
    def margin(self) -> float:
        return float(self.weights.sum() + self.prior + (self.meaning or 0))

    def ending_at(self, margin: float) -> "Reasons":
        """With the label's threshold as part of the prior."""
        return replace(self, prior=self.prior + margin - self.margin)

    def strongest(self, top: int) -> list[tuple[str, float]]:
        """The words that weigh most, either way, each with the sum over its occurrences."""
        totals: dict[str, float] = {}
        for piece, weight in zip(self.pieces, self.weights.tolist(), strict=True):
            totals[piece] = totals.get(piece, 0) + weight
        return sorted(
            (item for item in totals.items() if abs(item[1]) >= 0.005), key=lambda item: -abs(item[1])
        )[:top]


@dataclass(frozen=True)
class Neighbour:
    text: str
    label: int | tuple[int, ...]
    similarity: float
    shared: tuple[str, ...]
    vote: float  # its share of all votes

    @property
    def labels(self) -> tuple[int, ...]:
        return self.label if isinstance(self.label, tuple) else (self.label,)


Explanation: TypeAlias = Reasons | tuple[Neighbour, ...]


def credit_pieces(
    vectorizer: Vectorizer, text: str, by_column: Mapping[int, float]
) -> tuple[tuple[str, ...], Floats]:
    """The cleaned text in pieces, and each one's part of what its terms contribute."""
    spec = vectorizer.spec
    pieces = cutter(spec.segmenting.precise)(clean(text, spec.segmenting.cleaning))
    weights = np.zeros(len(pieces))
    if vectorizer.word_columns:
        weights += _credit_words(vectorizer, by_column, pieces)
    if vectorizer.characters:
        weights += _credit_characters(vectorizer, by_column, pieces)
    return tuple(pieces), weights


def list_neighbours(
    vectorizer: Vectorizer, text: str, voters: Iterable[tuple[str, int | tuple[int, ...], float, float]]
) -> tuple[Neighbour, ...]:
    """The examples that vote on a query, each with the rarest words, or else characters, that it shares."""
    spec, vocabulary = vectorizer.spec, vectorizer.words
    words = list(dict.fromkeys(_words(spec, text)))
    rarity = np.append(vocabulary.idf, np.float32(0))[vocabulary.columns(word_codes(words))]
    rare_first = [words[i] for i in np.argsort(-rarity, kind="stable") if rarity[i] > 0]
    listed = []
    for other, label, similarity, vote in voters:
        theirs = set(_words(spec, other))
        characters = set("".join(theirs))
        shared = [w for w in rare_first if w in theirs] or [
            c for c in dict.fromkeys("".join(words)) if c in characters
        ]
        listed.append(Neighbour(other, label, similarity, tuple(shared[:_SHARED_TERMS]), vote))
    return tuple(listed)


def _words(spec: FeatureSpec, text: str) -> list[str]:
    tokens = cutter(spec.segmenting)(clean(text, spec.segmenting.cleaning))
    return [token for token in tokens if is_counted(token, spec.stopwords)]


def _credit_words(vectorizer: Vectorizer, by_column: Mapping[int, float], pieces: list[str]) -> Floats:
    spec, text = vectorizer.spec, "".join(pieces)
    words = [token for token in cutter(spec.segmenting)(text) if is_counted(token, spec.stopwords)]
    found = grams(word_codes(words), np.array([0, len(words)]), range(1, spec.word_ngrams + 1))
    shares = _shares(vectorizer.words.columns(found.codes), 0, by_column)
    credit: dict[str, float] = dict.fromkeys(words, 0.0)
    for start, size, share in zip(found.starts, found.sizes, shares, strict=True):
        for word in words[start : start + size]:
            credit[word] += share / size
    repeats = Counter(pieces)
    weights = np.array([credit.get(piece, 0.0) / repeats[piece] for piece in pieces])
    # The other modes also give words that lie within or across pieces.
    owners = np.repeat(np.arange(len(pieces)), [len(piece) for piece in pieces])
    for word in credit.keys() - repeats.keys():
        spans = [owners[m.start() : m.end()] for m in re.finditer(re.escape(word), text, re.I)] or [owners]
        covered = np.concatenate(spans)
        np.add.at(weights, covered, credit[word] / len(covered))
    return weights


def _credit_characters(vectorizer: Vectorizer, by_column: Mapping[int, float], pieces: list[str]) -> Floats:
    assert vectorizer.characters is not None
    spellings = without_stopwords(pieces, vectorizer.spec.stopwords)
    units, found = character_terms(pieces, vectorizer.spec.stopwords, vectorizer.spec.character_sizes)
    visible = units != ord(" ")
    shares = _shares(vectorizer.characters.columns(found.codes), vectorizer.word_columns, by_column)
    seen = np.append(0, np.cumsum(visible))
    first, last = seen[found.starts], seen[found.starts + found.sizes]
    # Each n-gram's share is spread over its visible characters: a step up at the first, down after the last.
    steps = np.zeros(seen[-1] + 1)
    np.add.at(steps, first, shares / (last - first))
    np.add.at(steps, last, -shares / (last - first))
    owners = chain.from_iterable([i] * len("".join(piece.split())) for i, piece in enumerate(spellings))
    return np.bincount(np.fromiter(owners, int), np.cumsum(steps)[:-1], len(pieces)).astype(float)


def _shares(columns: Ints, first: int, by_column: Mapping[int, float]) -> Floats:
    """Each term's contribution, divided among its occurrences."""
    repeats = Counter(columns.tolist())
    return np.array([by_column.get(first + c, 0.0) / repeats[c] if c >= 0 else 0.0 for c in columns.tolist()])
