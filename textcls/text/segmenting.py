"""Texts in, words out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, groupby, pairwise

import numpy as np

from textcls.arrays import Codes, Ints, numbered, places_within
from textcls.i18n import Message
from textcls.parallel import map_chunks
from textcls.text.cleaning import Cleaning, clean_all, clean_word
from textcls.text.codes import character_codes, spelled_codes, text_of
from textcls.text.dictionary import DictionaryEntry
from textcls.text.engines import Cut, Engine, Mode, engine_cut

_CHINESE_WORD = re.compile("[\u4e00-\u9fd5]+")
_ACCENTED = "\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0300-\u052f"  # with Greek and Cyrillic
_LETTER = f"[A-Za-z0-9{_ACCENTED}]"
_ACCENTED_WORD = f"(?<!{_LETTER})[A-Za-z0-9]*+[{_ACCENTED}]{_LETTER}*"
_CLASSIC_TOKEN = re.compile(r"\w\w+")


@dataclass(frozen=True)
class Segmenting:
    cleaning: Cleaning = Cleaning()
    engine: Engine = "rjieba"
    mode: Mode = "precise"
    dictionary: tuple[DictionaryEntry, ...] = ()
    classic_tokens: bool = False  # scikit-learn's default pattern: lower case, two or more letters

    @property
    def precise(self) -> "Segmenting":
        """The cut whose tokens, put together, are the cleaned text."""
        return replace(self, mode="precise", classic_tokens=False)


@dataclass(frozen=True, eq=False)
class Tokens:
    """Document `i` is `words[ids[offsets[i]:offsets[i + 1]]]`. Spaces and punctuation are tokens too."""

    words: tuple[str, ...]
    codes: Codes  # per word, ascending
    ids: Ints
    offsets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def part(self, rows: slice) -> tuple[Ints, Ints]:
        """The ids and offsets of these documents alone."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return self.ids[offsets[0] : offsets[-1]], offsets - offsets[0]

    def of(self, row: int) -> list[str]:
        return [self.words[i] for i in self.ids[self.offsets[row] : self.offsets[row + 1]].tolist()]


@dataclass(frozen=True, eq=False)
class _Chunk:
    """Tokens with a vocabulary of their own, in a form that travels quickly between processes."""

    spelled: str  # the words, one after another
    word_lengths: Ints
    codes: Codes
    ids: Ints
    lengths: Ints  # of the documents, in tokens


def segment(texts: Sequence[str], settings: Segmenting) -> Tokens:
    parts = map_chunks(partial(_segment_chunk, settings), texts, Message("Segmenting"))
    codes, numbers = numbered(np.concatenate([p.codes for p in parts]))
    example = _example_of_each(numbers, len(codes))
    spelled, bounds = "".join(p.spelled for p in parts), _offsets([p.word_lengths for p in parts])
    spans = zip(bounds[example].tolist(), bounds[example + 1].tolist(), strict=True)
    renumbered = np.split(numbers, np.cumsum([len(p.codes) for p in parts[:-1]], dtype=int))
    ids = np.concatenate([new[part.ids] for part, new in zip(parts, renumbered, strict=True)])
    return Tokens(tuple([spelled[a:b] for a, b in spans]), codes, ids, _offsets([p.lengths for p in parts]))


def _example_of_each(numbers: Ints, count: int) -> Ints:
    places = np.empty(count, int)
    places[numbers] = np.arange(len(numbers))
    return places


def _offsets(lengths: list[Ints]) -> Ints:
    return np.cumsum(np.concatenate([[0], *lengths]))


def _segment_chunk(settings: Segmenting, texts: Sequence[str]) -> _Chunk:
    """Numbering the tokens in NumPy is quicker than with a dictionary of strings."""
    spelled, offsets = [], [0]
    sizes: list[int] = []
    for tokens in map(cutter(settings), clean_all(texts, settings.cleaning)):
        spelled.append("".join(tokens))
        sizes += map(len, tokens)
        offsets.append(len(sizes))
    characters, lengths = character_codes("".join(spelled)), np.fromiter(sizes, np.int64, len(sizes))
    codes, ids = numbered(spelled_codes(characters, lengths))
    example = _example_of_each(ids, len(codes))
    starts, lengths = (np.cumsum(lengths) - lengths)[example], lengths[example]
    words = text_of(characters[np.repeat(starts, lengths) + places_within(lengths)])
    return _Chunk(words, lengths, codes, ids, np.diff(offsets))


@lru_cache(maxsize=4)
def cutter(settings: Segmenting) -> Cut:
    """The function that cuts a cleaned text."""
    entries = [replace(e, word=clean_word(e.word, settings.cleaning)) for e in settings.dictionary]
    chinese = tuple(entry for entry in entries if _CHINESE_WORD.fullmatch(entry.word))
    cut = engine_cut(settings.engine, settings.mode, chinese)
    if unwanted := {entry.word for entry in chinese if entry.frequency == 0}:
        cut = partial(_splitting, unwanted, cut)
    # The engines never match an entry with a space or symbol, match `AI` inside `MAIL`, and cut `café`.
    others = [e.word for e in entries if e.frequency != 0 and not _CHINESE_WORD.fullmatch(e.word)]
    if others:
        whole = re.compile(f"({_any_of(others)}|{_ACCENTED_WORD})")
        cut = partial(_keeping_whole, whole, whole, cut)
    elif not settings.classic_tokens:
        cut = partial(_keeping_whole, re.compile(f"[{_ACCENTED}]"), re.compile(f"({_ACCENTED_WORD})"), cut)
    return partial(_classic, cut) if settings.classic_tokens else cut


def _splitting(unwanted: set[str], cut: Cut, text: str) -> list[str]:
    """The engines guess at unknown words, and would put a removed word together again."""
    return [part for word in cut(text) for part in (word if word in unwanted else [word])]


def _keeping_whole(hint: re.Pattern[str], whole: re.Pattern[str], cut: Cut, text: str) -> list[str]:
    if not hint.search(text):
        return cut(text)
    parts = whole.split(text)  # what must stay whole has the odd places
    return list(chain.from_iterable([part] if i % 2 else cut(part) for i, part in enumerate(parts)))


def _classic(cut: Cut, text: str) -> list[str]:
    return _CLASSIC_TOKEN.findall(" ".join(cut(text)).lower())


def _any_of(words: Sequence[str]) -> str:
    """A pattern for the longest of these words that is not part of a longer Latin word.

    Words are grouped by their first character, so that each place in a text tries only a few.
    """
    groups = []
    for first, group in groupby(sorted(set(words), key=lambda w: (w[0], -len(w))), key=lambda w: w[0]):
        start = f"(?<!{_LETTER}.)" if re.match(_LETTER, first) else ""
        rests = (re.escape(w[1:]) + (f"(?!{_LETTER})" if re.match(_LETTER, w[-1]) else "") for w in group)
        groups.append(f"{re.escape(first)}{start}(?:{'|'.join(rests)})")
    return "|".join(groups)


def joined(tokens: Tokens, spellings: Sequence[str], rows: slice) -> list[str]:
    """These documents as strings, with `spellings[i]` for word `i` and single spaces."""
    ids, offsets = tokens.part(rows)
    pieces = [spellings[i] for i in ids.tolist()]
    return [" ".join("".join(pieces[a:b]).split()) for a, b in pairwise(offsets.tolist())]
