"""Texts that occur more than once."""

from collections.abc import Iterator

import numpy as np

from textcls.arrays import Ints, Mask
from textcls.corpus.health.findings import Finding
from textcls.corpus.health.rows import Rows, firsts, ids
from textcls.i18n import Message


def duplicates(rows: Rows) -> Iterator[Finding]:
    own = rows.usable & rows.editable
    copies = own & ~firsts(_versions(rows), own)
    if copies.any():
        message = Message(
            "Copies of an earlier text make up {count:,} of the {total:,} rows. A text and its copies "
            "count once in training and in scores.",
            count=int(copies.sum()),
            total=int(own.sum()),
        )
        remedy = rows.removal(Message("Keep one copy of each text"), copies)
        yield Finding("duplicates", message, ids(copies), remedy)


def near_duplicates(rows: Rows) -> Iterator[Finding]:
    training, versions = rows.usable & ~rows.test, _versions(rows)
    kinds = rows.counted_as * (rows.targets.kinds + 1) + rows.targets.numbers + 1
    # Of two texts that are alike, the test text or else the earlier one counts as the original.
    originals = firsts(kinds, training) & ~np.isin(kinds, kinds[rows.usable & rows.test])
    copies = training & ~_in_test(rows) & ~np.isin(versions, versions[originals])
    if copies.any():
        message = Message(
            "Near copies of another text make up {count:,} of the {total:,} rows. A text and its copies "
            "count once in training and in scores.",
            count=int(copies.sum()),
            total=int(rows.usable.sum()),
        )
        remedy = rows.removal(Message("Remove the near copies"), copies)
        yield Finding("near_duplicates", message, ids(copies), remedy)


def conflicting_labels(rows: Rows) -> Iterator[Finding]:
    labelled = np.flatnonzero(rows.labelled & rows.editable)
    text = (rows.groups * 2 + rows.test)[labelled]
    _, version, sizes = np.unique(_versions(rows)[labelled], return_inverse=True, return_counts=True)
    votes, voters = sizes[version], np.bincount(text)[text]
    disputed, outvoted = np.zeros((2, len(rows.texts)), bool)
    disputed[labelled] = votes < voters
    outvoted[labelled] = votes * 2 <= voters
    if disputed.any():
        message = Message(
            "The same text has different labels in {count:,} rows, so some of those labels must be wrong.",
            count=int(disputed.sum()),
        )
        side_by_side = tuple(sorted(ids(disputed), key=lambda row: rows.groups[row]))
        remedy = rows.removal(Message("Remove the rows whose label has no majority"), outvoted)
        yield Finding("conflicting_labels", message, side_by_side, remedy)


def overlap_with_test(rows: Rows) -> Iterator[Finding]:
    seen = rows.labelled & ~rows.test & _in_test(rows)
    if seen.any():
        message = Message(
            "The test set repeats {count:,} of the training texts. Training on repeated texts inflates "
            "test scores, so only the classic preset does it.",
            count=int(seen.sum()),
        )
        remedy = rows.removal(Message("Remove the repeated texts from training"), seen)
        yield Finding("test_overlap", message, ids(seen), remedy)


def _versions(rows: Rows) -> Ints:
    """A number per row that is equal where text, side and label all are."""
    return (rows.groups * 2 + rows.test) * (rows.targets.kinds + 1) + rows.targets.numbers + 1


def _in_test(rows: Rows) -> Mask:
    return np.isin(rows.groups, rows.groups[rows.usable & rows.test])
