"""The user's changes, as a log. The corpus stays as it was read; the present state is the log replayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from textcls.arrays import Ints
from textcls.corpus.corpus import Corpus
from textcls.corpus.labels import label_key, unified_labels

WordList: TypeAlias = Literal["dictionary", "stopwords", "phrases"]
FIRST_LABEL, PICKED = "original_label", "(picked)"  # a column of exports, and its mark for a pick


@dataclass(frozen=True)
class Edit:
    """One change.

    | action    | target      | value     | meaning                                            |
    | label     | row         | label     | the row has this label                             |
    | pick      | row         | label     | the same, for a row that a model chose             |
    | keep      | row         |           | the row's label was checked and is right           |
    | remove    | row         |           | the row is left out                                |
    | rename    | class       | new name  | renames a class, or merges it into another         |
    | leave_out | class       |           | the rows of the class are left out                 |
    | add, drop | a word list | one entry | changes the dictionary, stop words or cut phrases  |
    | test      | a name      |           | the test corpus became this one, or none           |
    """

    action: Literal["label", "pick", "keep", "remove", "rename", "leave_out", "add", "drop", "test"]
    target: int | str
    value: str | None = None


@dataclass(frozen=True, eq=False)
class Labelling:
    """The present label of every row. A removed row has none."""

    labels: tuple[str | None, ...]
    first: tuple[str | None, ...]  # from before the row was relabelled or removed, under today's class names
    removed: frozenset[int] = frozenset()
    picked: frozenset[int] = frozenset()


def kept_rows(count: int, removed: frozenset[int]) -> Ints:
    """The first `count` rows without the removed ones."""
    return np.delete(np.arange(count), np.array([row for row in removed if row < count], int))


def replay(corpus: Corpus, edits: Sequence[Edit]) -> Labelling:
    labels, (first, picked) = list(corpus.labels), _as_first_labelled(corpus)
    removed: set[int] = set()
    for edit in edits:
        match edit:
            case Edit("label" | "pick", int(row), label):
                labels[row], first[row] = label, first[row] or label
                removed.discard(row)
                if edit.action == "pick":
                    picked.add(row)
            case Edit("remove", int(row)):
                labels[row] = None
                removed.add(row)
            case Edit("rename", old, new):
                labels, first = ([new if name == old else name for name in part] for part in (labels, first))
            case Edit("leave_out", old):
                removed.update(row for row, label in enumerate(labels) if label == old)
                first = [None if now == old else then for now, then in zip(labels, first, strict=True)]
                labels = [None if label == old else label for label in labels]
    return Labelling(tuple(labels), tuple(first), frozenset(removed), frozenset(picked))


def first_label_column(corpus: Corpus) -> str | None:
    named = (name for name in corpus.columns if name.strip().casefold() == FIRST_LABEL)
    return next((name for name in named if name != corpus.receipt.label), None)


def _as_first_labelled(corpus: Corpus) -> tuple[list[str | None], set[int]]:
    """What an export says of its labels' past: the first ones, and the rows that a model picked."""
    column = first_label_column(corpus)
    if column is None:
        return list(corpus.labels), set()
    classes = {label_key(label): label for label in set(corpus.labels) if label}
    cells = unified_labels(corpus.columns[column])
    first = [
        label and classes.get(label_key(cell or ""), label)
        for cell, label in zip(cells, corpus.labels, strict=True)
    ]
    return first, {row for row, cell in enumerate(cells) if cell == PICKED}


def label_edits(edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """The edits that `replay` acts on."""
    return tuple(edit for edit in edits if edit.action not in ("keep", "add", "drop"))


def checked_rows(edits: Sequence[Edit]) -> frozenset[int]:
    """The rows that the user has looked at and decided on."""
    return frozenset(edit.target for edit in edits if isinstance(edit.target, int))


def rewrite(word_list: WordList, old: Sequence[str], new: Sequence[str]) -> tuple[Edit, ...]:
    """The edits that turn one list into another. Entries that another tab has added meanwhile stay."""
    before, after = set(old), set(new)
    dropped = (Edit("drop", word_list, entry) for entry in old if entry not in after)
    return (*dropped, *(Edit("add", word_list, entry) for entry in dict.fromkeys(new) if entry not in before))


def entries(edits: Sequence[Edit], word_list: WordList) -> tuple[str, ...]:
    """What a word list holds after these edits, in the order of adding."""
    held: dict[str, None] = {}
    for edit in edits:
        if edit.target == word_list and edit.value is not None:
            if edit.action == "add":
                held[edit.value] = None
            elif edit.action == "drop":
                held.pop(edit.value, None)
    return tuple(held)
