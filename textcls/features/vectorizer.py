"""The whole way from texts to the vectors that the models read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints, row_sums
from textcls.encoder.installed import Encoder
from textcls.encoder.meanings import Meanings
from textcls.features.counting import Counts, character_terms, count_characters, count_words, word_terms
from textcls.features.tfidf import (
    Vocabulary,
    Weighting,
    learn_vocabulary,
    one_row,
    shared_terms,
    side_by_side,
    tfidf,
)
from textcls.text.cleaning import HAN, Cleaning, clean
from textcls.text.segmenting import Segmenting, Tokens, cutter, segment

Features: TypeAlias = Literal["words", "chars", "both"]

# Characters add several points on short texts. On long ones they add about one, for several times the work.
_LONG_TEXT = 300
_CHARACTER_BUDGET = {"long": 5_000_000, "short": 30_000_000}


@dataclass(frozen=True)
class Selection:
    count: int
    by: Literal["frequency", "chi2"]


@dataclass(frozen=True)
class FeatureSpec:
    """Every choice between a text and its vector, with none left to `auto`."""

    segmenting: Segmenting
    stopwords: frozenset[str]
    features: Features
    word_ngrams: int
    character_sizes: range
    weighting: Weighting
    selection: Selection | None = None


@dataclass(frozen=True, eq=False)
class Counted:
    """Texts with all their terms, known or not."""

    tokens: Tokens
    words: Counts
    characters: Counts | None
    meanings: Meanings | None = None

    def meanings_of(self, rows: Ints, wanted: bool = True) -> Floats:
        return self.meanings[rows] if self.meanings and wanted else np.zeros((len(rows), 0), np.float32)


@dataclass(frozen=True, eq=False)
class Vectors:
    matrix: csr_matrix  # (documents, terms), unit rows
    # (documents,), the share of each one's words that training has seen.
    known: Floats = field(default_factory=lambda: np.zeros(0))
    # (documents, features), the encoder's. Without one there are no features.
    meanings: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    broad: csr_matrix = None  # as `matrix`, in the terms of unlabelled texts

    def __getitem__(self, rows: slice) -> "Vectors":
        broad = None if self.broad is None else self.broad[rows]
        return Vectors(self.matrix[rows], self.known[rows], self.meanings[rows], broad)


@dataclass(frozen=True, eq=False)
class Vectorizer:
    """A recipe and what it learned. Words are counted for any features, to tell a text with no known word."""

    spec: FeatureSpec
    words: Vocabulary
    characters: Vocabulary | None
    broad: "Vectorizer | None" = None  # learned from unlabelled texts
    encoder: Encoder | None = None
    vector_cache: Path | None = None

    @property
    def plain(self) -> "Vectorizer":
        return Vectorizer(self.spec, self.words, self.characters)

    @classmethod
    def learn(cls, spec: FeatureSpec, counted: Counted, rows: Ints) -> "Vectorizer":
        learn = partial(learn_vocabulary, rows=rows, weighting=spec.weighting)
        return cls(spec, learn(counted.words), learn(counted.characters) if counted.characters else None)

    def blocks(self, counted: Counted) -> list[tuple[Vocabulary, Counts]]:
        """Words, and then characters if there are any."""
        both = [(self.characters, counted.characters)] if self.characters and counted.characters else []
        return [(self.words, counted.words), *both]

    def shared(self, counted: Counted, rows: Ints, holders: Ints) -> "Vectorizer":
        """Without the terms that, among these rows, only those of one holder have."""
        words, *characters = (shared_terms(*block, rows, holders) for block in self.blocks(counted))
        return Vectorizer(self.spec, words, characters[0] if characters else None)

    @property
    def word_columns(self) -> int:
        """The columns of words come first, those of characters after them."""
        return 0 if self.spec.features == "chars" else len(self.words.codes)

    @property
    def width(self) -> int:
        return self.word_columns + (len(self.characters.codes) if self.characters else 0)

    def vectors(self, counted: Counted, rows: Ints) -> Vectors:
        blocks = self.blocks(counted)[self.spec.features == "chars" :]
        matrix = side_by_side(
            [tfidf(counts, rows, known, self.spec.weighting.tf) for known, counts in blocks]
        )
        words = counted.words.matrix[rows]
        known = words @ (self.words.columns(counted.words.codes) >= 0).astype(np.float32)
        if self.spec.selection:  # a text may be left with runs of characters alone
            known = np.maximum(known, 1e-3 * (np.diff(matrix.indptr) > 0))
        return Vectors(
            matrix,
            known / row_sums(words).clip(min=1),
            counted.meanings_of(rows, self.encoder is not None),
            self.broad.vectors(counted, rows).matrix if self.broad else None,
        )

    def count(self, texts: Sequence[str]) -> Counted:
        spec, characters = self.spec, None
        tokens = segment(texts, spec.segmenting)
        if self.characters:
            pieces = (
                tokens
                if spec.segmenting.precise == spec.segmenting
                else segment(texts, spec.segmenting.precise)
            )
            characters = count_characters(pieces, spec.stopwords, spec.character_sizes)
        meanings = (
            row_meanings(self.encoder, texts, spec.segmenting.cleaning, self.vector_cache)
            if self.encoder
            else None
        )
        return Counted(tokens, count_words(tokens, spec.stopwords, spec.word_ngrams), characters, meanings)

    def transform(self, texts: Sequence[str] | Counted) -> Vectors:
        if not isinstance(texts, Counted) and len(texts) == 1 and not (self.encoder or self.spec.selection):
            return self._one(texts[0])
        counted = texts if isinstance(texts, Counted) else self.count(texts)
        return self.vectors(counted, np.arange(len(counted.tokens)))

    def _one(self, text: str) -> Vectors:
        """Without the twenty sparse matrices on the way, whose making takes far longer than one text does."""
        spec, cleaned = self.spec, clean(text, self.spec.segmenting.cleaning)
        terms = word_terms(cutter(spec.segmenting)(cleaned), spec.stopwords, spec.word_ngrams)
        columns, values, known = one_row(terms, self.words, spec.weighting.tf)
        if self.characters:
            _, runs = character_terms(
                cutter(spec.segmenting.precise)(cleaned), spec.stopwords, spec.character_sizes
            )
            more, their, _ = one_row(runs.codes, self.characters, spec.weighting.tf)
            kept = slice(None if self.word_columns else 0)
            columns, values = (
                np.append(columns[kept], more + self.word_columns),
                np.append(values[kept], their),
            )
            values /= np.sqrt(values @ values)
        matrix = csr_matrix((values, columns, np.array([0, len(columns)], np.int32)), (1, self.width))
        return Vectors(
            matrix,
            np.array([known]),
            np.zeros((1, 0), np.float32),
            self.broad and self.broad._one(text).matrix,
        )


def row_meanings(encoder: Encoder, texts: Sequence[str], cleaning: Cleaning, cache: Path | None) -> Meanings:
    """An encoder reads capitals and punctuation as they were written."""
    return Meanings(encoder, texts, partial(clean, cleaning=replace(cleaning, fold=False)), cache)


def automatic_features(texts: Sequence[str]) -> Features:
    characters = sum(map(len, texts))
    length = "long" if characters > _LONG_TEXT * len(texts) else "short"
    return "both" if characters <= _CHARACTER_BUDGET[length] else "words"


def character_sizes(texts: Sequence[str]) -> range:
    """One Chinese character says about as much as two to three letters."""
    sample = "".join(text[:100] for text in texts[:: len(texts) // 300 + 1])
    chinese = len(re.findall(f"[{HAN}\u3040-\u30ff\uac00-\ud7af]", sample))
    return range(1, 3) if chinese * 5 >= len(re.findall(r"[^\W\d_]", sample)) else range(2, 5)
