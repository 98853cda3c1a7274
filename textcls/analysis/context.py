"""Finds documents, and shows a term between its neighbours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textcls.arrays import Ints
from textcls.text.segmenting import Tokens

_REACH = 30  # characters on either side


@dataclass(frozen=True)
class Context:
    row: int
    before: str
    term: str
    after: str


def matching_rows(texts: Sequence[str], rows: Ints, query: str) -> Ints:
    """The rows whose text contains the query, whatever its case."""
    if not query:
        return rows
    search = re.compile(re.escape(query), re.I).search
    return np.array([row for row in rows.tolist() if search(texts[row])], int)


def contexts(pieces: Tokens, rows: Iterable[int], term: str) -> Iterator[Context]:
    """The term's first place in each of these cleaned texts that has it, as a word of its own if possible."""
    # Punctuation and stop words may stand between the words of an n-gram.
    pattern = re.compile(".{0,12}?".join(map(re.escape, term.split(" "))), re.I | re.S)
    for row in rows:
        words = pieces.of(row)
        text = "".join(words)
        start = sum(map(len, words[: words.index(term)])) if term in words else 0
        if match := pattern.search(text, start):
            parts = (text[: match.start()][-_REACH:], match[0], text[match.end() :][:_REACH])
            yield Context(int(row), *(re.sub(r"\s+", " ", part) for part in parts))
