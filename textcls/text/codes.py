"""A term is known by a 64-bit code computed from its spelling.

Codes sort and compare at NumPy's speed, mean the same in every corpus, and let a saved model recognise
words without listing them. They are part of the model format.
"""

from collections.abc import Sequence

import numpy as np

from textcls.arrays import Codes, lengths_of


def character_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.uint64)


def word_codes(words: Sequence[str]) -> Codes:
    """The sum, over a word's characters, of a scramble of each one and its place."""
    lengths = lengths_of(words)
    ends = np.cumsum(lengths)
    places = np.arange(1, lengths.sum() + 1) - np.repeat(ends - lengths, lengths)
    scrambled = _scramble(character_codes("".join(words)) | places.astype(np.uint64) << np.uint64(32))
    sums = np.append(np.uint64(0), np.cumsum(scrambled))
    return np.asarray(sums[ends] - sums[ends - lengths])


def _scramble(values: Codes) -> Codes:
    """SplitMix64's last step."""
    values = (values ^ values >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return values ^ values >> np.uint64(31)
