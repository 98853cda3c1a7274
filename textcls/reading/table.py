"""Named columns, as every format yields them, in chunks of rows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Literal, TypeAlias, TypeVar

from textcls.corpus.corpus import Cell, Receipt, cell_text
from textcls.reading import limits

NamedSplit: TypeAlias = Literal["train", "dev", "test"]

CHUNK_ROWS = 20_000

T = TypeVar("T")
Row: TypeAlias = tuple[int, Sequence[Cell]]  # the number of a line or row, and its cells


@dataclass(frozen=True)
class SourceTable:
    columns: Mapping[str, tuple[Cell, ...]]
    sources: tuple[str, ...]
    receipt: Receipt
    halves: tuple[NamedSplit | None, ...] = ()  # empty, or one for each row

    def __len__(self) -> int:
        return len(self.sources)


def table_of(name: str, names: Sequence[str], rows: Sequence[Row], receipt: Receipt) -> SourceTable:
    """From rows that have a cell for each name."""
    columns = zip(*(cells for _, cells in rows), strict=True) if rows else [()] * len(names)
    sources = tuple([f"{name}:{number}" for number, _ in rows])
    return SourceTable(dict(zip(names, columns, strict=True)), sources, receipt)


def unique_names(names: Iterable[str]) -> list[str]:
    """A column without a name is called by its number, and a repeated name gets one."""
    wanted = [name.strip() or str(position) for position, name in enumerate(names, 1)]
    reserved = set(wanted)
    given: dict[str, None] = {}
    for name in wanted:
        unique, copy = name, 1
        while unique in given or (copy > 1 and unique in reserved):
            copy += 1
            unique = f"{name}_{copy}"
        given[unique] = None
    return list(given)


def chunks(rows: Iterable[T], width: int) -> Iterator[list[T]]:
    remaining = iter(rows)
    while chunk := list(islice(remaining, min(CHUNK_ROWS, 1_000_000 // max(1, width)))):
        yield chunk


def joined(tables: Sequence[SourceTable]) -> SourceTable:
    """One under the other. A column that a table lacks is empty in its rows."""
    if len(tables) == 1:
        return tables[0]
    names = dict.fromkeys(name for table in tables for name in table.columns)
    receipts = [table.receipt for table in tables]
    return SourceTable(
        {name: _flat(table.columns.get(name, (None,) * len(table)) for table in tables) for name in names},
        _flat(table.sources for table in tables),
        replace(
            receipts[0],
            formats=tuple(dict.fromkeys(_flat(receipt.formats for receipt in receipts))),
            encodings=tuple(dict.fromkeys(_flat(receipt.encodings for receipt in receipts))),
            skipped=_flat(receipt.skipped for receipt in receipts),
        ),
        _flat(table.halves or (None,) * len(table) for table in tables),
    )


def gathered(name: str, tables: Iterable[SourceTable]) -> SourceTable:
    """All of these tables as one, refused as soon as it grows past a limit."""
    held: list[SourceTable] = []
    names: set[str] = set()
    rows = 0
    for table in tables:
        held.append(table)
        names.update(table.columns)
        rows += len(table)
        limits.check_shape(name, rows, len(names))
    return joined(held)


def recut(tables: Iterable[SourceTable], size: int) -> Iterator[SourceTable]:
    """The same rows in tables of `size`. Each note of something skipped goes with one of them."""
    held: list[SourceTable] = []
    for table in tables:
        held.append(table)
        if sum(map(len, held)) >= size:
            whole = joined(held)
            end = len(whole) // size * size
            yield from (_slice(whole, start, start + size) for start in range(0, end, size))
            held = [_slice(whole, end, len(whole))]
    if sum(map(len, held)):
        yield joined(held)


def _slice(table: SourceTable, start: int, end: int) -> SourceTable:
    return SourceTable(
        {name: cells[start:end] for name, cells in table.columns.items()},
        table.sources[start:end],
        replace(table.receipt, skipped=()) if start else table.receipt,
        table.halves[start:end],
    )


def _flat(parts: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(chain.from_iterable(parts))


class SpannedNumber(str):
    """A number in a further row of its merged cell. As a label it holds there too, as an amount only once."""


def spanned(cell: Cell) -> Cell:
    """What the further rows of a merged cell hold."""
    text = cell_text(cell)
    return SpannedNumber(text) if re.fullmatch(r"[-+]?[\d,.]*\d", text) else cell
