"""The whole way from texts to the vectors that the models read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix

from textcls.arrays import Floats, Ints
from textcls.text.cleaning import HAN
from textcls.text.counting import Counts, count_characters, count_words
from textcls.text.segmenting import Segmenting, Tokens, segment
from textcls.text.weighting import (
    Vocabulary,
    Weighting,
    learn_vocabulary,
    row_sums,
    shared_terms,
    side_by_side,
    tfidf,
)

Features: TypeAlias = Literal["words", "chars", "both"]

# Characters add several points on short texts. On long ones they add about one, for several times the work.
_LONG_TEXT = 300
_CHARACTER_BUDGET = {"long": 5_000_000, "short": 30_000_000}


@dataclass(frozen=True)
class Recipe:
    """Every choice between a text and its vector, with none left to `auto`."""

    segmenting: Segmenting
    stopwords: frozenset[str]
    features: Features
    word_ngrams: int
    character_sizes: range
    weighting: Weighting


@dataclass(frozen=True, eq=False)
class Counted:
    """New texts with all their terms, known or not."""

    tokens: Tokens
    words: Counts
    characters: Counts | None


@dataclass(frozen=True, eq=False)
class Vectors:
    matrix: csr_matrix  # (documents, terms), unit rows
    known: Floats  # (documents,), the share of each one's words that training has seen


@dataclass(frozen=True, eq=False)
class Vectorizer:
    """A recipe and what it learned. Words are counted for any features, to tell a text with no known word."""

    recipe: Recipe
    words: Vocabulary
    characters: Vocabulary | None

    @classmethod
    def learn(cls, recipe: Recipe, words: Counts, characters: Counts | None, rows: Ints) -> "Vectorizer":
        learned = learn_vocabulary(characters, rows, recipe.weighting) if characters else None
        return cls(recipe, learn_vocabulary(words, rows, recipe.weighting), learned)

    def shared(self, words: Counts, characters: Counts | None, rows: Ints, holders: Ints) -> "Vectorizer":
        """Without the terms that, among these rows, only those of one holder have."""
        kept = (
            shared_terms(self.characters, characters, rows, holders)
            if self.characters and characters
            else None
        )
        return Vectorizer(self.recipe, shared_terms(self.words, words, rows, holders), kept)

    @property
    def word_columns(self) -> int:
        """The columns of words come first, those of characters after them."""
        return 0 if self.recipe.features == "chars" else len(self.words.codes)

    @property
    def width(self) -> int:
        return self.word_columns + (len(self.characters.codes) if self.characters else 0)

    def matrix(self, words: Counts, characters: Counts | None, rows: Ints) -> csr_matrix:
        tf = self.recipe.weighting.tf
        blocks = [] if self.recipe.features == "chars" else [tfidf(words, rows, self.words, tf)]
        if characters and self.characters:
            blocks.append(tfidf(characters, rows, self.characters, tf))
        return side_by_side(blocks)

    def vectors(self, words: Counts, characters: Counts | None, rows: Ints) -> Vectors:
        counts = words.matrix[rows]
        known = counts @ (self.words.columns(words.codes) >= 0).astype(np.float32)
        return Vectors(self.matrix(words, characters, rows), known / row_sums(counts).clip(min=1))

    def count(self, texts: Sequence[str]) -> Counted:
        recipe = self.recipe
        tokens = segment(texts, recipe.segmenting)
        characters = None
        if self.characters:
            precise = recipe.segmenting.precise
            pieces = tokens if precise == recipe.segmenting else segment(texts, precise)
            characters = count_characters(pieces, recipe.stopwords, recipe.character_sizes)
        return Counted(tokens, count_words(tokens, recipe.stopwords, recipe.word_ngrams), characters)

    def transform(self, texts: Sequence[str] | Counted) -> Vectors:
        counted = texts if isinstance(texts, Counted) else self.count(texts)
        return self.vectors(counted.words, counted.characters, np.arange(len(counted.tokens)))


def automatic_features(texts: Sequence[str]) -> Features:
    characters = sum(map(len, texts))
    length = "long" if characters > _LONG_TEXT * len(texts) else "short"
    return "both" if characters <= _CHARACTER_BUDGET[length] else "words"


def character_sizes(texts: Sequence[str]) -> range:
    """One Chinese character says about as much as two to three letters."""
    sample = "".join(text[:100] for text in texts[:: len(texts) // 300 + 1])
    chinese = len(re.findall(f"[{HAN}\u3040-\u30ff\uac00-\ud7af]", sample))
    return range(1, 3) if chinese * 5 >= len(re.findall(r"[^\W\d_]", sample)) else range(2, 5)
