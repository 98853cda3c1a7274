"""A bounded piece of every text, as arrays of characters."""

from collections.abc import Iterator, Sequence

import numpy as np

from textcls.arrays import Ints, lengths_of
from textcls.text.codes import code_points

_BATCH = 1024  # texts; their arrays stay in the processor's cache


def excerpts(texts: Sequence[str], width: int) -> Iterator[tuple[Ints, Ints]]:
    """Batches of code points, capped at U+FFFF, with the position at which each text starts.

    An excerpt is the middle of its text, away from headers and footers, and ends with an added space.
    """
    for start in range(0, len(texts), _BATCH):
        pieces = [
            text if len(text) <= width else text[(len(text) - width) // 2 : (len(text) + width) // 2]
            for text in texts[start : start + _BATCH]
        ]
        points = code_points(" ".join([*pieces, ""]))
        sizes = lengths_of(pieces) + 1
        yield np.minimum(points, 0xFFFF), np.cumsum(sizes) - sizes
