"""Several tables as one corpus, although their columns may differ in name and order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from textcls.corpus.corpus import ReadOptions, Receipt, Skipped
from textcls.corpus.reading import limits
from textcls.corpus.reading.cells import cell_text
from textcls.corpus.reading.conventions import Half, half_named
from textcls.corpus.reading.formats import tables_in
from textcls.corpus.reading.kinds import Entry
from textcls.corpus.reading.places import Place, file_classes, places_of
from textcls.corpus.reading.refusals import NothingToRead
from textcls.corpus.reading.roles import Roles, find_roles
from textcls.corpus.reading.table import Table, gathered, unique_names
from textcls.i18n import Message

FILE_COLUMN = "file"  # holds the class that a file's name gives


def whole_table(name: str, entries: Sequence[Entry], options: ReadOptions, like: Receipt | None) -> Table:
    read: dict[int, Table] = {}
    skipped: list[Skipped] = []
    for position, entry in enumerate(entries):
        try:
            read[position] = gathered(entry.name, tables_in(entry, options, like, streaming=False))
        except NothingToRead:
            skipped.append(Skipped(entry.name, Message("This file is empty.")))
        limits.check_shape(name, sum(map(len, read.values())), 1)
    if not read:
        raise NothingToRead(name)
    names, tables = [entries[position].name for position in read], list(read.values())
    places = places_of(names, halves_by_file=True)
    classes = file_classes(places)
    by_file = any(classes) and options.label == FILE_COLUMN and FILE_COLUMN not in tables[0].columns
    asked = replace(options, label="") if by_file else options
    roles = [
        find_roles(file, table, asked, like, ask=True) for file, table in zip(names, tables, strict=True)
    ]
    shared = _shared_roles(tables, roles)
    parts = [_aligned(*part, shared) for part in zip(tables, roles, places, strict=True)]
    whole = gathered(name, parts)
    receipt = replace(whole.receipt, skipped=(*skipped, *whole.receipt.skipped))
    if any(classes) and (by_file or (shared.label is None and options.label is None)):
        column = unique_names([*whole.columns, FILE_COLUMN])[-1]
        cells = tuple(label for label, part in zip(classes, parts, strict=True) for _ in part.sources)
        return replace(
            whole, columns={**whole.columns, column: cells}, receipt=replace(receipt, label=column)
        )
    return replace(whole, receipt=receipt)


def streamed_tables(
    name: str, entries: Sequence[Entry], options: ReadOptions, like: Receipt | None
) -> Iterator[Table]:
    """Chunks with the same columns. Several files are each opened twice: first to see their columns."""
    plans: list[tuple[Entry, Table, Roles]] = []
    only: Iterator[Table] | None = None
    for entry in entries:
        try:
            tables = tables_in(entry, options, like, streaming=True)
        except NothingToRead:
            continue
        first = next(tables)
        outline = Table(dict.fromkeys(first.columns, ()), (), first.receipt)
        plans.append((entry, outline, find_roles(entry.name, first, options, like, ask=False)))
        only = chain([first], tables) if len(entries) == 1 else None
    if not plans:
        raise NothingToRead(name)
    shared = _shared_roles([outline for _, outline, _ in plans], [roles for _, _, roles in plans])
    places = places_of([entry.name for entry, _, _ in plans], halves_by_file=True)
    outlines = [_aligned(outline, roles, places[0], shared) for _, outline, roles in plans]
    columns = dict.fromkeys(column for outline in outlines for column in outline.columns)
    for (entry, _, roles), place in zip(plans, places, strict=True):
        for table in only or tables_in(entry, options, like, streaming=True):
            table = _aligned(table, roles, place, shared)
            blank = (None,) * len(table)
            yield replace(table, columns={column: table.columns.get(column, blank) for column in columns})


def _shared_roles(tables: Sequence[Table], roles: Sequence[Roles]) -> Roles:
    """The names that text and label go by: those of the first table with labels, and a header if any has."""
    pairs = zip(tables, roles, strict=True)
    return min(pairs, key=lambda pair: (pair[1].label is None, pair[0].receipt.header is False))[1]


def _aligned(table: Table, roles: Roles, place: Place, shared: Roles) -> Table:
    renames = dict(zip(roles.text, shared.text, strict=False))
    if roles.label and shared.label:
        renames[roles.label] = shared.label
    # Another column may happen to have a name that the text or the label now needs.
    reserved = [*dict.fromkeys([*shared.text, *filter(None, [shared.label])])]
    others = [column for column in table.columns if column not in renames]
    renames.update(zip(others, unique_names([*reserved, *others])[len(reserved) :], strict=True))
    halves: tuple[Half | None, ...] = (place.half,) * len(table)
    if roles.split:
        named = {cell: half_named(cell_text(cell)) for cell in set(table.columns[roles.split])}
        halves = tuple(named[cell] or place.half for cell in table.columns[roles.split])
    return Table(
        {renames[column]: cells for column, cells in table.columns.items()},
        table.sources,
        replace(table.receipt, text=shared.text, label=shared.label),
        halves,
    )
