"""Texts that are missing, or that a wrong encoding has ruined."""

from collections.abc import Iterator

import numpy as np

from textcls.corpus.health.excerpts import excerpts
from textcls.corpus.health.findings import Finding
from textcls.corpus.health.rows import Rows, ids
from textcls.i18n import Message
from textcls.text.garbling import ODD_AT_LEAST, ODD_SHARE, oddness_table

_WIDTH = 120


def empty_texts(rows: Rows) -> Iterator[Finding]:
    if rows.empty.any():
        message = Message("There is no text in {count:,} of the rows.", count=int(rows.empty.sum()))
        remedy = rows.removal(Message("Remove the rows without text"), rows.empty)
        yield Finding("empty_texts", message, ids(rows.empty), remedy)


def garbled_texts(rows: Rows) -> Iterator[Finding]:
    batches = []
    for points, starts in excerpts(rows.texts, _WIDTH):
        oddness = np.add.reduceat(oddness_table().take(points), starts)
        lengths = np.diff(starts, append=len(points)) - 1
        batches.append(oddness >= np.maximum(ODD_SHARE * lengths, ODD_AT_LEAST))
    garbled = rows.usable & np.concatenate(batches)
    if garbled.any():
        message = Message(
            "The text looks garbled in {count:,} of the rows, as if it was once read in the wrong encoding.",
            count=int(garbled.sum()),
        )
        remedy = rows.removal(Message("Remove the garbled rows"), garbled)
        yield Finding("garbled_texts", message, ids(garbled), remedy)
