"""Which row is in which topic, and what the user has made of that."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Literal
from zlib import compress, decompressobj
from zlib import error as ZlibError

import numpy as np

from textcls.arrays import Ints
from textcls.topics.clustering import split
from textcls.topics.space import Space

NO_TOPIC = -1


@dataclass(frozen=True)
class Revision:
    action: Literal["rename", "merge", "split", "discard"]
    topic: int
    value: int | str | None = None  # the new name, the topic to merge into, or the rows that split off


@dataclass(frozen=True)
class Sorting:
    """It is stored once the user works with it, so that later labels or settings move no text."""

    packed: str  # a topic for each row of the corpus
    revisions: tuple[Revision, ...] = ()

    @classmethod
    def of(cls, size: int, rows: Ints, topics: Ints) -> "Sorting":
        whole = np.full(size, NO_TOPIC, "<i2")
        whole[rows] = topics
        return cls(b64encode(compress(whole.tobytes())).decode())

    def topics(self, size: int) -> Ints:
        """As they were found. A stranger's project may hold anything, which raises a `ValueError`."""
        try:
            found = np.frombuffer(decompressobj().decompress(b64decode(self.packed), 2 * size + 2), "<i2")
        except ZlibError as error:
            raise ValueError("not packed") from error
        if not 0 < len(found) <= size or found.min() < NO_TOPIC:
            raise ValueError("topics of another corpus")
        # Rows that have joined since are in no topic.
        return np.pad(found.astype(int), (0, size - len(found)), constant_values=NO_TOPIC)


def splitting(space: Space, topic: int, rows: Ints) -> Revision:
    """It holds the rows that leave, so that later settings move none of them."""
    leaving = rows[split(space, rows) == 1]
    return Revision("split", topic, Sorting.of(rows.max() + 1, leaving, np.zeros_like(leaving)).packed)


def revised(sorting: Sorting, size: int) -> tuple[Ints, dict[int, str]]:
    """Each row's topic, and the names that the user has given."""
    topics, names = sorting.topics(size), {}
    unused = int(topics.max()) + 1
    for revision in sorting.revisions:
        rows = np.flatnonzero(topics == revision.topic)
        match revision.action, revision.value:
            case "rename", str(name):
                names[revision.topic] = name
            case "merge", int(other) if 0 <= other < unused:
                topics[rows] = other
            case "discard", _:
                topics[rows] = NO_TOPIC
            case "split", str(leaving):
                topics[rows[Sorting(leaving).topics(size)[rows] == 0]] = unused
                unused += 1
    return topics, names
