"""Which texts are copies of each other: exact ones, templates that differ in numbers, and near copies.

Nothing here depends on the labels, the settings, the order of the rows or the machine.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from zlib import crc32

import numpy as np

from textcls.arrays import Codes, Ints, lengths_of
from textcls.corpus.similarity import similar_pairs
from textcls.corpus.sketches import (
    FEW_WORDS,
    LONG,
    RATING,
    SHORT,
    essences,
    on_each,
    only_letters,
    plain_texts,
    size_of,
    sketch,
)
from textcls.i18n import Message
from textcls.parallel import map_chunks
from textcls.text.stopwords import EMOJI

_SHORTEST_QUOTED = 4 * 3  # bytes
# Parts of a text's weight that its near copy shares.
_OF_SHORTER, _OF_LONGER, _OF_QUOTING = 0.7, 0.55, 0.35

_CLAUSE_END = re.compile(r"[^\w\s'’-]|(?<=[^\0-\x7f])\s|\s(?=[^\0-\x7f])")
_TELLING = re.compile(rf"[不没沒别別无無未]|\b(?:not?|never|cannot)\b|n['’]t\b|{RATING.pattern}")


@dataclass(frozen=True, eq=False)
class Copies:
    """Per row, numbers that are equal for..."""

    spellings: Ints  # the very same characters
    prints: Codes  # the same essence
    families: Codes  # copies of any kind; the number comes from one of the texts
    counted_as: Ints  # what counts once: a family, or those of its short texts that have the same emoji


def find_copies(texts: Sequence[str]) -> Copies:
    sketches = map_chunks(sketch, texts, Message("Looking for duplicates"))
    spellings, prints, templates = np.concatenate([numbers for numbers, _ in sketches]).T
    excerpts = list(chain.from_iterable(part for _, part in sketches))
    order = np.lexsort((spellings, templates, lengths_of(excerpts)))
    _, firsts, numbers = np.unique(templates[order], return_index=True, return_inverse=True)
    models = order[np.sort(firsts)]  # one row of each template, the shortest first
    links = _near_pairs([texts[row] for row in models.tolist()], [excerpts[row] for row in models.tolist()])
    families = np.empty_like(prints)
    families[order] = templates[models[_centres(links, len(models))]][np.argsort(np.argsort(firsts))[numbers]]
    return Copies(spellings, prints, families, told_apart_by_emoji(families, texts, SHORT))


def told_apart_by_emoji(keys: Codes, texts: Sequence[str], below: float = np.inf) -> Ints:
    """Numbers the rows by their key. But 好😀 and 好😡 are two texts, and may have two labels."""
    numbers = np.unique(keys, return_inverse=True)[1]
    faces = np.zeros(len(numbers), np.int64)
    for row in np.flatnonzero(np.bincount(numbers)[numbers] > 1).tolist():
        if (emoji := EMOJI.findall(texts[row])) and size_of(*essences([texts[row]])) < below:
            faces[row] = crc32("".join(emoji).encode())
    return np.unique(numbers << 32 | faces, return_inverse=True)[1]


def _near_pairs(texts: Sequence[str], excerpts: Sequence[str]) -> Iterable[tuple[int, int]]:
    pairs = similar_pairs(excerpts, _OF_QUOTING)
    whole = pairs.of_first > 0.999
    edited = (pairs.of_first >= _OF_SHORTER) & (pairs.of_second >= _OF_LONGER)
    columns = (values[whole | edited].tolist() for values in (pairs.first, pairs.second, edited))
    for first, second, alike in zip(*columns, strict=True):
        size = size_of(excerpts[first])
        if alike and size >= LONG:
            yield first, second
            continue
        shorter, longer = plain_texts([texts[first], texts[second]])
        if _quotes(longer, shorter) or (
            alike and size >= SHORT and sorted(_TELLING.findall(shorter)) == sorted(_TELLING.findall(longer))
        ):
            yield first, second


def _quotes(longer: str, shorter: str) -> bool:
    """Whether one text is the other with more around it, as 转发：很好吃啊 is and 不是很好吃啊 is not."""
    clauses = on_each(only_letters, _CLAUSE_END.split(longer))
    breaks, letters, quoted = {0, *accumulate(map(len, clauses))}, "".join(clauses), only_letters(shorter)
    start = letters.find(quoted)
    rest, size = letters[start + len(quoted) :], size_of(quoted)
    runs_on = not rest[:1].isdigit() and (size_of(rest) >= FEW_WORDS or size >= 2 * _SHORTEST_QUOTED)
    return size >= _SHORTEST_QUOTED and start in breaks and (start + len(quoted) in breaks or runs_on)


def _centres(links: Iterable[tuple[int, int]], count: int) -> Ints:
    """Per text, the first that is at most two links away. So a chain of similar texts breaks into pieces."""
    linked: dict[int, list[int]] = defaultdict(list)
    for first, second in links:
        linked[first].append(second)
        linked[second].append(first)
    centres: dict[int, int] = {}
    for centre in sorted(linked):
        if centre not in centres:
            near = [text for text in linked[centre] if text not in centres]
            for text in chain([centre], near, *(linked[text] for text in near)):
                centres.setdefault(text, centre)
    found = np.arange(count)
    found[list(centres)] = list(centres.values())
    return found
