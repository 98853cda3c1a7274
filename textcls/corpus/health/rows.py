"""The corpus as every check sees it: one array entry per row."""

from dataclasses import dataclass

import numpy as np

from textcls.arrays import Ints, Mask
from textcls.corpus.copies import Copies, told_apart_by_emoji
from textcls.corpus.corpus import Corpus
from textcls.corpus.edits import Edit, Labelling
from textcls.corpus.health.findings import Remedy
from textcls.corpus.targets import Targets
from textcls.i18n import Message

_INVISIBLE = " \t\r\n\v\f\0\x85\xa0\u2002\u2003\u2009\u200b\u2028\u2029\u3000\ufeff"


@dataclass(frozen=True, eq=False)
class Rows:
    texts: tuple[str, ...]
    targets: Targets
    groups: Ints  # equal for duplicates, and less than the number of rows
    counted_as: Ints  # equal for near copies too
    empty: Mask
    usable: Mask  # neither empty nor removed
    test: Mask
    editable: Mask  # not of a separate test corpus

    @property
    def labelled(self) -> Mask:
        return self.usable & self.targets.labelled

    def class_sizes(self, among: Mask) -> dict[str, int]:
        """The classes that occur among these rows, largest first."""
        sizes = self.targets[among & self.usable].sizes
        return {
            self.targets.classes[at]: int(sizes[at]) for at in np.argsort(-sizes, kind="stable") if sizes[at]
        }

    def in_classes(self, names: set[str]) -> Mask:
        return self.usable & self.targets.among(
            np.array([name in names for name in self.targets.classes], bool)
        )

    def removal(self, title: Message, rows: Mask) -> Remedy | None:
        edits = tuple(Edit("remove", row) for row in ids(rows & self.editable))
        return Remedy(title, edits) if edits else None


def rows_of(corpus: Corpus, labelling: Labelling, copies: Copies, own: int) -> Rows:
    count = len(corpus)
    present = np.ones(count, bool)
    present[list(labelling.removed)] = False
    blank = np.array([not text.lstrip(_INVISIBLE) for text in corpus.texts], bool)
    editable = np.arange(count) < own
    test = ~editable
    if corpus.sides:
        test |= np.array(corpus.sides, object) == "test"
    groups = told_apart_by_emoji(copies.prints, corpus.texts)
    return Rows(
        corpus.texts,
        Targets.of(labelling.labels, labelling.several),
        groups,
        copies.counted_as,
        present & blank,
        present & ~blank,
        test,
        editable,
    )


def ids(rows: Mask) -> tuple[int, ...]:
    return tuple(np.flatnonzero(rows).tolist())


def firsts(keys: Ints, among: Mask) -> Mask:
    """Among these rows, the first with each key."""
    rows = np.flatnonzero(among)
    first = np.zeros_like(among)
    first[rows[np.unique(keys[rows], return_index=True)[1]]] = True
    return first
