"""How often each word or character n-gram stands in each document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_matrix, vstack

from textcls.arrays import Codes, Ints, numbered, run_starts
from textcls.i18n import Message
from textcls.parallel import chunks
from textcls.text.codes import character_codes, word_codes
from textcls.text.segmenting import Tokens, joined
from textcls.text.stopwords import is_word
from textcls.threads import map_threads

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_CHUNK_TOKENS = 150_000  # whose n-grams stay in the processor's cache
_CHUNK_WITHOUT_GRAMS = 1_000_000


@dataclass(frozen=True, eq=False)
class Counts:
    codes: Codes  # (terms,), ascending
    matrix: csr_matrix  # (documents, terms)


@dataclass(frozen=True, eq=False)
class Grams:
    """Occurrences of n-grams in a run of units (words or characters), in the order of their starts."""

    codes: Codes
    starts: Ints
    sizes: Ints


def is_counted(token: str, stopwords: frozenset[str]) -> bool:
    return is_word(token) and not (stopwords and token.lower() in stopwords)


def counted_words(tokens: Tokens, stopwords: frozenset[str]) -> Tokens:
    """The tokens without spaces, punctuation and stop words."""
    kept = np.array([is_counted(word, stopwords) for word in tokens.words], bool)[tokens.ids]
    places = np.flatnonzero(kept)
    return replace(tokens, ids=tokens.ids[places], offsets=np.searchsorted(places, tokens.offsets))


def grams(units: Codes, offsets: Ints, sizes: range) -> Grams:
    """Every n-gram of these sizes that lies within one document."""
    room = np.repeat(offsets[1:], np.diff(offsets)) - np.arange(len(units))
    codes = [units]
    for size in range(1, sizes[-1]):
        codes.append(codes[-1] * _MULTIPLIER + np.concatenate([units[size:], units[:size]]))
    table = np.stack(codes[sizes[0] - 1 :], axis=1)
    wanted = (room[:, None] >= np.array(sizes)) & (table != ord(" "))  # a space alone is no term
    places = np.flatnonzero(wanted)
    starts = places // len(sizes)
    return Grams(table.ravel()[places], starts, places - starts * len(sizes) + sizes[0])


def count_words(tokens: Tokens, stopwords: frozenset[str], longest: int = 1) -> Counts:
    words = counted_words(tokens, stopwords)
    codes, stage = words.codes, Message("Counting words")
    if longest == 1:  # single words are numbered in the order of their codes already
        used = np.zeros(len(codes), bool)
        used[words.ids] = True
        columns, width = np.cumsum(used, dtype=np.int32) - 1, int(used.sum())

        def single(rows: slice) -> csr_matrix:
            ids, offsets = words.part(rows)
            return _count_matrix(columns[ids], offsets, width)

        return Counts(
            codes[used],
            vstack(map_threads(single, _chunks(words, _CHUNK_WITHOUT_GRAMS), stage), format="csr"),
        )

    def count(rows: slice) -> Counts:
        ids, offsets = words.part(rows)
        return _count_grams(codes[ids], offsets, range(1, longest + 1))

    return _stack(map_threads(count, _chunks(words, _CHUNK_TOKENS), stage))


def without_stopwords(words: Sequence[str], stopwords: frozenset[str]) -> list[str]:
    """A stop word leaves a gap, so that it cannot reach the models through its characters."""
    return [" " if word.lower() in stopwords else word for word in words]


def count_characters(tokens: Tokens, stopwords: frozenset[str], sizes: range) -> Counts:
    spellings = without_stopwords(tokens.words, stopwords)

    def count(rows: slice) -> Counts:
        texts = [padded(text) for text in joined(tokens, spellings, rows)]
        return _count_grams(character_codes("".join(texts)), np.cumsum([0, *map(len, texts)]), sizes)

    return _stack(map_threads(count, _chunks(tokens, _CHUNK_TOKENS), Message("Counting characters")))


def word_terms(tokens: Sequence[str], stopwords: frozenset[str], longest: int) -> Codes:
    """Of one text, with repeats."""
    codes = word_codes([token for token in tokens if is_counted(token, stopwords)])
    return codes if longest == 1 else grams(codes, np.array([0, len(codes)]), range(1, longest + 1)).codes


def character_terms(pieces: Sequence[str], stopwords: frozenset[str], sizes: range) -> tuple[Codes, Grams]:
    """One text's characters as they are counted, and their runs."""
    units = character_codes(padded(" ".join("".join(without_stopwords(pieces, stopwords)).split())))
    return units, grams(units, np.array([0, len(units)]), sizes)


def padded(text: str) -> str:
    """With a space at each end, the first and last word give the same n-grams as any other."""
    return f" {text} " if text else ""


def _count_grams(units: Codes, offsets: Ints, sizes: range) -> Counts:
    found = grams(units, offsets, sizes)
    codes, columns = numbered(found.codes)
    return Counts(codes, _count_matrix(columns, np.searchsorted(found.starts, offsets), len(codes)))


def _count_matrix(columns: Ints, offsets: Ints, width: int) -> csr_matrix:
    """One sort of all cells is quicker than SciPy's of each row."""
    firsts = np.arange(len(offsets)) << 32
    cells = np.repeat(firsts[:-1], np.diff(offsets))
    cells |= columns
    cells.sort()
    starts = run_starts(cells)
    counts, cells = np.diff(starts, append=len(cells)).astype(np.float32), cells[starts]
    return csr_matrix(
        (counts, cells.astype(np.int32), np.searchsorted(cells, firsts)), (len(firsts) - 1, width)
    )


def _chunks(tokens: Tokens, size: int) -> list[slice]:
    return chunks(np.diff(tokens.offsets), size)


def _stack(parts: list[Counts]) -> Counts:
    if len(parts) == 1:
        return parts[0]
    codes, columns = numbered(np.concatenate([part.codes for part in parts]))
    renumbered = np.split(columns, np.cumsum([len(part.codes) for part in parts[:-1]]))
    matrices = [
        csr_matrix((m.data, column[m.indices], m.indptr), (m.shape[0], len(codes)))
        for m, column in zip((part.matrix for part in parts), renumbered, strict=True)
    ]
    return Counts(codes, vstack(matrices, format="csr"))
