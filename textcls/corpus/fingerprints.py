"""A number per text that is equal for duplicates, and the same on every machine."""

import re
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from textcls.arrays import Codes
from textcls.i18n import Message
from textcls.parallel import map_chunks
from textcls.text.cleaning import LINK, Cleaning, clean

_DEFAULT = Cleaning(unwrap=False)
_NOT_LETTERS = re.compile(r"[\W_]+")


def essence(text: str) -> str:
    """The text without markup, links, spacing, punctuation, case or width, whatever the settings.

    A text of symbols alone is its own essence.
    """
    return _NOT_LETTERS.sub("", clean(text, _DEFAULT).replace(LINK, "")).casefold() or text


def fingerprints(texts: Sequence[str]) -> Codes:
    return np.concatenate(list(map_chunks(_fingerprints, texts, Message("Looking for duplicates"))))


def _fingerprints(texts: Sequence[str]) -> Codes:
    digests = (blake2b(essence(text).encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")
