"""Which texts are copies of each other: exact ones, templates that differ in numbers, and near copies.

Nothing here depends on the labels, the settings, the order of the rows or the machine.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from hashlib import blake2b
from itertools import accumulate, chain
from zlib import crc32

import numpy as np

from textcls.arrays import Codes, Ints, Mask, lengths_of
from textcls.corpus.similarity import similar_pairs
from textcls.i18n import Message
from textcls.parallel import map_chunks
from textcls.text.cleaning import LINK, Cleaning, clean_all
from textcls.text.stopwords import EMOJI

# Sizes are in bytes of UTF-8, since a Chinese character says about as much as three letters.
_SHORT = 14 * 3  # below this, one word changes the meaning
_LONG = 40 * 3  # from here on, one negation or rating does not
_SHORTEST_QUOTED = 4 * 3
_FEW_WORDS = 3 * 3
_ID_DIGITS = 5
_WIDTH = 400  # letters compared, from the middle of a text, away from headers and footers
# Parts of a text's weight that its near copy shares.
_OF_SHORTER, _OF_LONGER, _OF_QUOTING = 0.7, 0.55, 0.35

_FOLDING = Cleaning(unwrap=False)
_LAST_LETTER = 0x3FFFF  # no letter lies in the planes from here on
_NUMBER = re.compile(r"\d+")
_CLAUSE_END = re.compile(r"[^\w\s'’-]|(?<=[^\0-\x7f])\s|\s(?=[^\0-\x7f])")
_RATING = re.compile(r"[\d一二两三四五] ?(?:分(?!钟)|[颗顆]?星|star|/5\b|/10\b)")
_TELLING = re.compile(rf"[不没沒别別无無未]|\b(?:not?|never|cannot)\b|n['’]t\b|{_RATING.pattern}")


@dataclass(frozen=True, eq=False)
class Copies:
    """Per row, numbers that are equal for..."""

    spellings: Ints  # the very same characters
    prints: Codes  # the same essence
    families: Codes  # copies of any kind; the number comes from one of the texts
    counted_as: Ints  # what counts once: a family, or those of its short texts that have the same emoji


def essences(texts: Sequence[str]) -> list[str]:
    """The texts without markup, links, spacing, punctuation, case or width, whatever the settings.

    A text of symbols alone is its own essence.
    """
    return _essences(texts, _plain(texts))


def find_copies(texts: Sequence[str]) -> Copies:
    sketches = list(map_chunks(_sketch, texts, Message("Looking for duplicates")))
    spellings, prints, templates = np.concatenate([numbers for numbers, _ in sketches]).T
    excerpts = list(chain.from_iterable(part for _, part in sketches))
    order = np.lexsort((spellings, templates, lengths_of(excerpts)))
    _, firsts, numbers = np.unique(templates[order], return_index=True, return_inverse=True)
    models = order[np.sort(firsts)]  # one row of each template, the shortest first
    links = _near_pairs([texts[row] for row in models.tolist()], [excerpts[row] for row in models.tolist()])
    families = np.empty_like(prints)
    families[order] = templates[models[_centres(links, len(models))]][np.argsort(np.argsort(firsts))[numbers]]
    return Copies(spellings, prints, families, told_apart_by_emoji(families, texts, _SHORT))


def told_apart_by_emoji(keys: Codes, texts: Sequence[str], below: float = np.inf) -> Ints:
    """Numbers the rows by their key. But 好😀 and 好😡 are two texts, and may have two labels."""
    numbers = np.unique(keys, return_inverse=True)[1]
    faces = np.zeros(len(numbers), np.int64)
    for row in np.flatnonzero(np.bincount(numbers)[numbers] > 1).tolist():
        if (emoji := EMOJI.findall(texts[row])) and _size(*essences([texts[row]])) < below:
            faces[row] = crc32("".join(emoji).encode())
    return np.unique(numbers << 32 | faces, return_inverse=True)[1]


def _on_each(change: Callable[[str], str], texts: Sequence[str]) -> list[str]:
    """In one call, which is twice as quick for short texts. `change` must keep the NULs between them."""
    return change("\0".join([text.replace("\0", " ") for text in texts])).split("\0")[: len(texts)]


def _plain(texts: Sequence[str]) -> list[str]:
    return _on_each(lambda text: text.replace(LINK, "").casefold(), clean_all(texts, _FOLDING))


def _letters(text: str) -> str:
    """And NULs. A table is five times as quick as a pattern."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    letters: Codes = codes[_is_letter()[codes.clip(max=_LAST_LETTER)]]
    return letters.tobytes().decode("utf-32-le")


@cache
def _is_letter() -> Mask:
    table = np.strings.isalnum(np.arange(_LAST_LETTER + 1, dtype=np.uint32).view("U1"))
    table[0] = True
    return np.asarray(table)


def _essences(texts: Sequence[str], plains: Sequence[str]) -> list[str]:
    return [letters or text for letters, text in zip(_on_each(_letters, plains), texts, strict=True)]


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def _sketch(texts: Sequence[str]) -> tuple[Codes, list[str]]:
    """Per text: numbers for its spelling, essence and template; and the middle of its template."""
    plains = _plain(texts)
    letters = _essences(texts, plains)
    templates = _on_each(partial(_NUMBER.sub, "0"), letters)
    own = [_digest(essence) for essence in letters]
    blanked = [
        digest if template == essence or not _is_template(plain, essence) else _digest(template)
        for plain, essence, template, digest in zip(plains, letters, templates, own, strict=True)
    ]
    spellings = np.array([crc32(text.encode(errors="replace")) for text in texts], np.uint64)
    numbers = [spellings, *(np.frombuffer(b"".join(digests), "<u8") for digests in (own, blanked))]
    middles = [t if len(t) <= _WIDTH else t[(len(t) - _WIDTH) // 2 :][:_WIDTH] for t in templates]
    return np.stack(numbers, axis=1), middles


def _is_template(plain: str, letters: str) -> bool:
    """Whether other numbers would leave it the same text. 给1分 is not 给5分, nor one bare number another."""
    words = _NUMBER.sub("", letters)
    size = _size(words)
    if size >= _LONG:
        return True
    has_id = len(letters) - len(words) >= _ID_DIGITS
    return size >= (_FEW_WORDS if has_id else _SHORT) and not _RATING.search(plain)


def _near_pairs(texts: Sequence[str], excerpts: Sequence[str]) -> Iterable[tuple[int, int]]:
    pairs = similar_pairs(excerpts, _OF_QUOTING)
    whole = pairs.of_first > 0.999
    edited = (pairs.of_first >= _OF_SHORTER) & (pairs.of_second >= _OF_LONGER)
    columns = (values[whole | edited].tolist() for values in (pairs.first, pairs.second, edited))
    for first, second, alike in zip(*columns, strict=True):
        size = _size(excerpts[first])
        if alike and size >= _LONG:
            yield first, second
            continue
        shorter, longer = _plain([texts[first], texts[second]])
        if _quotes(longer, shorter) or (
            alike and size >= _SHORT and sorted(_TELLING.findall(shorter)) == sorted(_TELLING.findall(longer))
        ):
            yield first, second


def _quotes(longer: str, shorter: str) -> bool:
    """Whether one text is the other with more around it, as 转发：很好吃啊 is and 不是很好吃啊 is not."""
    clauses = _on_each(_letters, _CLAUSE_END.split(longer))
    breaks, letters, quoted = {0, *accumulate(map(len, clauses))}, "".join(clauses), _letters(shorter)
    start = letters.find(quoted)
    rest, size = letters[start + len(quoted) :], _size(quoted)
    runs_on = not rest[:1].isdigit() and (_size(rest) >= _FEW_WORDS or size >= 2 * _SHORTEST_QUOTED)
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
