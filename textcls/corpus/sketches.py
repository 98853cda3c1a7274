"""What is left of a text to compare it by: its letters, and numbers that stand for them."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2b
from zlib import crc32

import numpy as np

from textcls.arrays import Codes, Ints
from textcls.text.cleaning import LINK, Cleaning, clean_all
from textcls.text.codes import code_points, text_of

# Sizes are in bytes of UTF-8, since a Chinese character says about as much as three letters.
SHORT = 14 * 3  # below this, one word changes the meaning
LONG = 40 * 3  # from here on, one negation or rating does not
FEW_WORDS = 3 * 3
_ID_DIGITS = 5
_WIDTH = 400  # letters compared, from the middle of a text, away from headers and footers

_FOLDING = Cleaning(unwrap=False)
_LAST_LETTER = 0x3FFFF  # no letter lies in the planes from here on
_DIGIT = 2
RATING = re.compile(r"[\d一二两三四五] ?(?:分(?!钟)|[颗顆]?星|star|/5\b|/10\b)")


def essences(texts: Sequence[str]) -> list[str]:
    """The texts without markup, links, spacing, punctuation, case or width, whatever the settings.

    A text of symbols alone is its own essence.
    """
    return _essences(texts, plain_texts(texts))


def on_each(change: Callable[[str], str], texts: Sequence[str]) -> list[str]:
    """In one call, which is twice as quick for short texts. `change` must keep the NULs between them."""
    return change("\0".join([text.replace("\0", " ") for text in texts])).split("\0")[: len(texts)]


def plain_texts(texts: Sequence[str]) -> list[str]:
    return on_each(lambda text: text.replace(LINK, "").casefold(), clean_all(texts, _FOLDING))


def only_letters(text: str) -> str:
    """And NULs. A table is five times as quick as a pattern."""
    codes, kinds = _characters(text)
    return text_of(codes[kinds > 0])


def _without_numbers(text: str) -> str:
    """With one 0 for each."""
    codes, kinds = _characters(text)
    is_digit = kinds == _DIGIT
    follows_digit = is_digit & np.append(False, is_digit[:-1])[: len(codes)]
    return text_of(np.where(is_digit, ord("0"), codes)[~follows_digit])


def _characters(text: str) -> tuple[Ints, Ints]:
    codes = code_points(text)
    return codes, _kinds().take(codes, mode="clip")


@cache
def _kinds() -> Ints:
    """Per character: 1 for a letter or NUL, `_DIGIT`, or 0."""
    characters = np.arange(_LAST_LETTER + 1, dtype=np.uint32).view("U1")
    kinds = np.strings.isalnum(characters).astype(np.uint8) + np.strings.isdecimal(characters)
    kinds[0] = 1
    return kinds


def _essences(texts: Sequence[str], plains: Sequence[str]) -> list[str]:
    return [letters or text for letters, text in zip(on_each(only_letters, plains), texts, strict=True)]


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def sketch(texts: Sequence[str]) -> tuple[Codes, list[str]]:
    """Per text: numbers for its spelling, essence and template; and the middle of its template."""
    plains = plain_texts(texts)
    letters = _essences(texts, plains)
    templates = on_each(_without_numbers, letters)
    own = [_digest(essence) for essence in letters]
    blanked = [
        digest if template == essence or not _is_template(plain, essence, template) else _digest(template)
        for plain, essence, template, digest in zip(plains, letters, templates, own, strict=True)
    ]
    spellings = np.array([crc32(text.encode(errors="replace")) for text in texts], np.uint64)
    numbers = [spellings, *(np.frombuffer(b"".join(digests), "<u8") for digests in (own, blanked))]
    middles = [t if len(t) <= _WIDTH else t[(len(t) - _WIDTH) // 2 :][:_WIDTH] for t in templates]
    return np.stack(numbers, axis=1), middles


def _is_template(plain: str, letters: str, template: str) -> bool:
    """Whether other numbers would leave it the same text. 给1分 is not 给5分, nor one bare number another."""
    words = template.replace("0", "")
    size = size_of(words)
    if size >= LONG:
        return True
    has_id = len(letters) - len(words) >= _ID_DIGITS
    return size >= (FEW_WORDS if has_id else SHORT) and not RATING.search(plain)
