"""A number per text that is equal for duplicates, and the same on every machine."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from unicodedata import normalize

import numpy as np

from textcls.arrays import Codes
from textcls.i18n import Message
from textcls.parallel import map_chunks

_NOT_LETTERS = re.compile(r"[\W_]+")


def essence(text: str) -> str:
    """The text without spacing, punctuation, case or width. A text of symbols alone is its own essence."""
    return normalize("NFKC", _NOT_LETTERS.sub("", text)).casefold() or text


def fingerprints(texts: Sequence[str]) -> Codes:
    return np.concatenate(list(map_chunks(_fingerprints, texts, Message("Looking for duplicates"))))


def _fingerprints(texts: Sequence[str]) -> Codes:
    digests = (blake2b(essence(text).encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")
