"""A term is known by a 64-bit code computed from its spelling.

Codes sort and compare at NumPy's speed, mean the same in every corpus, and let a saved model recognise
words without listing them. They are part of the model format.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from textcls.arrays import Codes, Ints, lengths_of, places_within


def character_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.uint64)


def code_points(text: str) -> NDArray[np.uint32]:
    """Lone surrogates too, which no term may hold."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(characters: Ints) -> str:
    return characters.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def word_codes(words: Sequence[str]) -> Codes:
    return spelled_codes(character_codes("".join(words)), lengths_of(words))


def spelled_codes(characters: Codes, lengths: Ints) -> Codes:
    """Of words that stand one after another: the sum of a scramble of each character and its place."""
    ends = np.cumsum(lengths)
    scrambled = _scramble(characters | (places_within(lengths) + 1).view(np.uint64) << np.uint64(32))
    sums = np.append(np.uint64(0), np.cumsum(scrambled))
    return np.asarray(sums[ends] - sums[ends - lengths])


def _scramble(values: Codes) -> Codes:
    """SplitMix64's last step."""
    values = (values ^ values >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return values ^ values >> np.uint64(31)
