"""A corpus as it was read, and the receipt that says how."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain, count
from pathlib import Path
from typing import Literal, TypeAlias

from textcls.i18n import Message

Cell: TypeAlias = str | int | float | bool | date | datetime | time | timedelta | None
Label: TypeAlias = str | tuple[str, ...] | None  # with several, () says that none applies
Side: TypeAlias = Literal["train", "test"]
Layout: TypeAlias = Literal["table", "folders", "lines"]


@dataclass(frozen=True)
class File:
    """An upload's bytes or a file on disk. `name` may hold folders, separated by `/`."""

    name: str
    content: bytes | Path


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a corpus's files. Whatever is left unsaid is detected."""

    text: tuple[str, ...] = ()
    label: str | None = None  # "" says that no column holds labels
    encoding: str | None = None
    layout: Layout | None = None
    sheet: str | None = None
    separator: str | None = None
    header: bool | None = None
    paragraphs: bool = False
    multilabel: bool | None = None


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: Message


@dataclass(frozen=True)
class Receipt:
    """The reading that was chosen, and everything that it left out."""

    layout: Layout = "table"
    formats: tuple[str, ...] = ()
    encodings: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    label: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    separator: str | None = None
    header: bool | None = None
    skipped: tuple[Skipped, ...] = ()
    multilabel: bool = False
    ticks: tuple[str, ...] = ()  # a 0/1 column for each label, in place of `label`


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents in file order. A row's position is its id, and no edit changes it."""

    name: str
    texts: tuple[str, ...]
    labels: tuple[Label, ...]
    sources: tuple[str, ...]  # `tickets.csv:12`, or `sport/7.txt`
    columns: Mapping[str, tuple[Cell, ...]] = field(default_factory=dict)  # all of the source's, for export
    sides: tuple[Side | None, ...] | None = None  # where the files say which rows are for testing
    parents: tuple[int, ...] | None = None  # for paragraphs, the number of the document they come from
    receipt: Receipt = Receipt()

    @property
    def multilabel(self) -> bool:
        return self.receipt.multilabel or tuple in map(type, self.labels)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"Corpus({self.name!r}, {len(self)} documents)"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def unused_name(name: str, taken: Collection[str]) -> str:
    """`name`, or else the first of `name_2`, `name_3`, … that is not taken."""
    numbered = (f"{name}_{number}" for number in count(2))
    return next(candidate for candidate in chain([name], numbered) if candidate not in taken)


def typed_digits(number: float) -> int:
    """A whole number as Excel's formula bar shows it. Past 15 digits, a float's own are noise."""
    return int(Decimal(f"{number:.15g}"))
