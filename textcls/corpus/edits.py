"""The user's changes, as a log. The corpus stays as it was read; the present state is the log replayed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Literal, TypeAlias, get_args

import numpy as np

from textcls.arrays import Ints
from textcls.corpus.added_columns import spellings
from textcls.corpus.corpus import Corpus, Label
from textcls.corpus.label_sets import read_labels, respelled
from textcls.corpus.labels import classes_in, label_set, names_in

WordList: TypeAlias = Literal["dictionary", "stopwords", "phrases"]
# How a row came to its label. Those of `PICKS` were chosen by a model, a search or a topic: no random sample.
Origin: TypeAlias = Literal["label", "draw", "pick", "review", "search", "rule", "topic"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)
EARLIER = "earlier"  # drawn at random, before a search or a topic brought another class
PICKS, IN_BULK = (*ORIGINS[2:], EARLIER), ORIGINS[4:]
ROW_ACTIONS = (*ORIGINS, "keep", "remove", "skip")
NOTES = ("skip", "unskip", "describe", "keep_rule", "drop_rule")  # which change no label
FIRST_LABEL, PICKED = "original_label", "(picked)"  # a column of exports, and its mark for a pick


@dataclass(frozen=True)
class Edit:
    """One change.

    | action    | target      | value     | meaning                                            |
    | label     | row         | label     | the row has this label                             |
    | an Origin | row         | label     | the same, for a row that was offered in that way   |
    | skip      | row         |           | the row is not offered again, until an `unskip`    |
    | describe  | class       | JSON      | its entry in the codebook                          |
    | keep_rule | class       | JSON      | a search is kept for it, until a `drop_rule`       |
    | keep      | row         |           | the row's label was checked and is right           |
    | remove    | row         |           | the row is left out                                |
    | rename    | class       | new name  | renames a class, or merges it into another         |
    | leave_out | class       |           | its rows are left out; with several, only the label |
    | several   | (empty)     |           | rows may have several labels from now on           |
    | add, drop | a word list | one entry | changes the dictionary, stop words or cut phrases  |
    | test      | a name      |           | the test corpus became this one, or none           |
    """

    action: Literal[
        Origin, "keep", "remove", "rename", "leave_out", "several", "add", "drop", "test",
        "skip", "unskip", "describe", "keep_rule", "drop_rule",
    ]  # fmt: skip
    target: int | str
    value: Label = None


@dataclass(frozen=True, eq=False)
class Labelling:
    """The present label of every row. A removed row has none."""

    labels: tuple[Label, ...]
    first: tuple[Label, ...]  # from before the row was relabelled or removed, under today's class names
    removed: frozenset[int] = frozenset()
    origins: Mapping[int, str] = field(default_factory=dict)  # of the labels that the file did not bring
    several: bool = False  # every label is then a tuple
    late_classes: frozenset[str] = frozenset()  # that came after random labels or the file's own

    @cached_property
    def partly_labelled(self) -> frozenset[int]:
        """Rows that got one of several labels with many others. Nobody has looked for their other labels."""
        return frozenset(row for row, origin in self.origins.items() if origin in IN_BULK and self.several)

    @cached_property
    def picked(self) -> frozenset[int]:
        return frozenset(row for row, origin in self.origins.items() if origin in PICKS)


def kept_rows(count: int, removed: frozenset[int]) -> Ints:
    """The first `count` rows without the removed ones."""
    return np.delete(np.arange(count), np.array([row for row in removed if row < count], int))


def replay(corpus: Corpus, edits: Sequence[Edit]) -> Labelling:
    labels, (first, origins) = list(corpus.labels), _as_first_labelled(corpus)
    removed: set[int] = set()
    several, known, late = corpus.multilabel, set(classes_in(corpus.labels)), set[str]()
    can_be_late = bool(known)
    for edit in edits:
        if edit.action in ORIGINS and isinstance(row := edit.target, int):  # nearly all, and `match` is slow
            origin, label = edit.action, edit.value
            if not known.issuperset(names_in(label)):
                if origin in IN_BULK and can_be_late:
                    origins |= {at: EARLIER for at, how in origins.items() if how == "draw"}
                    late.update(set(names_in(label)) - known)
                known.update(names_in(label))
            if origin == "draw":  # it was asked without a suggestion, whatever it had before
                first[row], can_be_late = None, True
            if origin in IN_BULK and labels[row] is not None:  # a new class for a row, whose origin stays
                first[row] = None if first[row] == labels[row] else first[row]
            elif origin != "label" or first[row] is None:
                origins[row] = origin
            labels[row], first[row] = label, label if first[row] is None else first[row]
            removed.discard(row)
            several |= isinstance(label, tuple) and len(label) != 1
            continue
        match edit:
            case Edit("remove", int(row)):
                labels[row] = None
                removed.add(row)
            case Edit("several"):
                several = True
            case Edit("rename", str(old), str(new)):
                labels, first = _replaced(labels, old, new), _replaced(first, old, new)
                late.update([new] * (old in late and new not in known))
                known.add(new)
            case Edit("leave_out", str(old)) if several:
                labels, first = _replaced(labels, old), _replaced(first, old)
            case Edit("leave_out", old):
                gone = [names_in(label) == (old,) for label in labels]
                removed.update(row for row, is_gone in enumerate(gone) if is_gone)
                labels, first = (
                    [None if g else one for g, one in zip(gone, p, strict=True)] for p in (labels, first)
                )
    return Labelling(
        _alike(labels, several), _alike(first, several), frozenset(removed), origins, several, frozenset(late)
    )


def _replaced(labels: list[Label], old: str, *new: str) -> list[Label]:
    changed = {
        one: label_set({*names_in(one)} - {old} | {*new}) for one in set(labels) if old in names_in(one)
    }
    return list(map(changed.get, labels, labels))


def _alike(labels: list[Label], several: bool) -> tuple[Label, ...]:
    """All as tuples, or all as names."""
    present = {label: names_in(label) for label in set(labels) if label is not None}
    given: dict[Label, Label] = {
        one: names if several else names[0] for one, names in present.items() if several or names
    }
    return tuple(map(given.get, labels))


def first_label_column(corpus: Corpus) -> str | None:
    named = (name for name in corpus.columns if name.strip().casefold() in spellings(FIRST_LABEL))
    return next((name for name in named if name != corpus.receipt.label), None)


def _as_first_labelled(corpus: Corpus) -> tuple[list[Label], dict[int, str]]:
    """What an export says of its labels' past: the first ones, and the rows that a model picked."""
    column = first_label_column(corpus)
    if column is None:
        return list(corpus.labels), {}
    classes, cells, several = classes_in(corpus.labels), corpus.columns[column], corpus.multilabel
    written, known = respelled(read_labels(cells, several), classes, several), set(classes)
    first = [
        then if None not in (now, then) and known.issuperset(names_in(then)) else now
        for then, now in zip(written, corpus.labels, strict=True)
    ]
    return first, {row: "pick" for row, cell in enumerate(cells) if cell == PICKED}


def label_edits(edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """The edits that `replay` acts on."""
    return tuple(edit for edit in edits if edit.action not in ("keep", "add", "drop", *NOTES))


def checked_rows(edits: Sequence[Edit]) -> frozenset[int]:
    """The rows that the user has looked at and decided on."""
    return frozenset(edit.target for edit in edits if isinstance(edit.target, int) and edit.action != "skip")


def skipped_rows(edits: Sequence[Edit]) -> frozenset[int]:
    since = takewhile(lambda edit: edit.action != "unskip", reversed(edits))
    return frozenset(edit.target for edit in since if edit.action == "skip" and isinstance(edit.target, int))


def rewrite(word_list: WordList, old: Sequence[str], new: Sequence[str]) -> tuple[Edit, ...]:
    """The edits that turn one list into another. Entries that another tab has added meanwhile stay."""
    before, after = set(old), set(new)
    dropped = (Edit("drop", word_list, entry) for entry in old if entry not in after)
    return (*dropped, *(Edit("add", word_list, entry) for entry in dict.fromkeys(new) if entry not in before))


def entries(edits: Sequence[Edit], word_list: WordList) -> tuple[str, ...]:
    """What a word list holds after these edits, in the order of adding."""
    held: dict[str, None] = {}
    for edit in edits:
        if edit.target == word_list and isinstance(edit.value, str):
            if edit.action == "add":
                held[edit.value] = None
            elif edit.action == "drop":
                held.pop(edit.value, None)
    return tuple(held)
