"""Several tables as one corpus, although their columns may differ in name and order."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from textcls.corpus.corpus import ReadOptions, Receipt, Skipped, cell_text
from textcls.i18n import Message
from textcls.reading import limits
from textcls.reading.detect.columns import filled
from textcls.reading.detect.conventions import LABEL_HINTS, hints_at, split_named
from textcls.reading.detect.file_names import Place, class_named, file_classes, places_of, stem_of
from textcls.reading.detect.roles import Roles, find_roles
from textcls.reading.formats.registry import tables_in
from textcls.reading.refusals import NoTextColumn, NothingToRead, which_label
from textcls.reading.sources.files import SourceFile
from textcls.reading.table import NamedSplit, SourceTable, gathered, joined, unique_names

FILE_COLUMN = "file"  # holds the class that a file's name gives


def whole_table(
    name: str, entries: Sequence[SourceFile], options: ReadOptions, like: Receipt | None
) -> SourceTable:
    tables, skipped = _tables(name, entries, options, like)
    by_file = options.label == FILE_COLUMN and not any(
        FILE_COLUMN in table.columns for table in tables.values()
    )
    roles = _roles(tables, replace(options, label="") if by_file else options, like)
    shared = _shared_roles([tables[file] for file in roles], list(roles.values()))
    kept = [file for file in roles if not (shared.label and _is_note(file, tables[file]))]
    skipped += [Skipped(file, Message("This is no table of texts.")) for file in tables.keys() - kept]
    places = places_of(kept, halves_by_file=True)
    parts = [
        _aligned(tables[file], roles[file], place, shared) for file, place in zip(kept, places, strict=True)
    ]
    whole = gathered(name, parts)
    skipped.sort(key=lambda file: file.where)
    whole = replace(whole, receipt=replace(whole.receipt, skipped=(*skipped, *whole.receipt.skipped)))
    classes = file_classes(places)
    if not any(classes) or not (
        by_file or (options.label is None and not shared.ticks and _files_name_classes(name, whole, parts))
    ):
        return whole
    column = unique_names([*whole.columns, FILE_COLUMN])[-1]
    cells = tuple(label for label, part in zip(classes, parts, strict=True) for _ in part.sources)
    return replace(
        whole, columns={**whole.columns, column: cells}, receipt=replace(whole.receipt, label=column)
    )


def _tables(
    name: str, entries: Sequence[SourceFile], options: ReadOptions, like: Receipt | None
) -> tuple[dict[str, SourceTable], list[Skipped]]:
    """Each file's table by its name, and the files that are empty."""
    tables: dict[str, SourceTable] = {}
    skipped = []
    rows = 0
    for file, entry in zip(unique_names(entry.name for entry in entries), entries, strict=True):
        try:
            tables[file] = gathered(file, tables_in(entry, options, like, streaming=False))
        except NothingToRead as error:
            skipped.append(Skipped(file, error.message))
            continue
        rows += len(tables[file])
        limits.check_shape(name, rows, 1)
    if not tables:
        raise NothingToRead(name)
    return tables, skipped


def _roles(tables: Mapping[str, SourceTable], options: ReadOptions, like: Receipt | None) -> dict[str, Roles]:
    """For the files that have texts. Those with one header are judged together, as each may be tiny."""
    alike: dict[object, list[str]] = {}
    for file, table in tables.items():
        alike.setdefault(file if table.receipt.header is False else tuple(table.columns), []).append(file)
    roles: dict[str, Roles] = {}
    for files in alike.values():
        with suppress(NoTextColumn):
            together = joined([tables[file] for file in files])
            roles |= dict.fromkeys(files, find_roles(files[0], together, options, like, ask=True))
    if not roles:
        raise NoTextColumn(next(iter(tables)))
    return {file: roles[file] for file in tables if file in roles}


def _is_note(file: str, table: SourceTable) -> bool:
    """Plain lines that were packed with labelled tables, and are not named as a half or as unlabelled."""
    is_plain = len(table.columns) == 1 and table.receipt.formats == ("text",) and not table.receipt.header
    return is_plain and "/" in file and not split_named(file) and class_named(stem_of(file)) is not None


def _files_name_classes(name: str, whole: SourceTable, parts: Sequence[SourceTable]) -> bool:
    """Whether files with names like `pos` and `neg` outweigh the column that was taken for the label."""
    label = whole.receipt.label
    if label is None or len(set(filled(whole.columns[label]))) < 2:
        return True
    agrees_with_files = all(len(set(part.columns.get(label, ()))) <= 1 for part in parts)
    if whole.receipt.header is False or agrees_with_files or hints_at(label, LABEL_HINTS):
        return False
    raise which_label(name, (label, FILE_COLUMN))


def streamed_tables(
    name: str, entries: Sequence[SourceFile], options: ReadOptions, like: Receipt | None
) -> Iterator[SourceTable]:
    """Chunks with the same columns. Several files are each opened twice: first to see their columns."""
    plans: list[tuple[SourceFile, SourceTable, Roles]] = []
    empty: list[Skipped] = []
    only: Iterator[SourceTable] | None = None
    for entry in entries:
        try:
            tables = tables_in(entry, options, like, streaming=True)
        except NothingToRead as error:
            empty.append(Skipped(entry.name, error.message))
            continue
        first = next(tables)
        outline = SourceTable(dict.fromkeys(first.columns, ()), (), first.receipt)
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
            receipt, empty = replace(table.receipt, skipped=(*empty, *table.receipt.skipped)), []
            yield replace(table, columns={c: table.columns.get(c, blank) for c in columns}, receipt=receipt)


def _shared_roles(tables: Sequence[SourceTable], roles: Sequence[Roles]) -> Roles:
    """The names that text and label go by: those of the first table with labels, and a header if any has."""
    pairs = zip(tables, roles, strict=True)
    return min(
        pairs, key=lambda pair: (pair[1].label is None and not pair[1].ticks, pair[0].receipt.header is False)
    )[1]


def _aligned(table: SourceTable, roles: Roles, place: Place, shared: Roles) -> SourceTable:
    renames = dict(zip(roles.text, shared.text, strict=False))
    if roles.label and shared.label:
        renames[roles.label] = shared.label
    # Another column may happen to have a name that the text or the label now needs.
    reserved = [*dict.fromkeys([*shared.text, *filter(None, [shared.label])])]
    others = [column for column in table.columns if column not in renames]
    renames.update(zip(others, unique_names([*reserved, *others])[len(reserved) :], strict=True))
    halves: tuple[NamedSplit | None, ...] = (place.half,) * len(table)
    if roles.split:
        named = {cell: split_named(cell_text(cell)) for cell in set(table.columns[roles.split])}
        halves = tuple(named[cell] or place.half for cell in table.columns[roles.split])
    return SourceTable(
        {renames[column]: cells for column, cells in table.columns.items()},
        table.sources,
        replace(table.receipt, text=shared.text, label=shared.label, ticks=shared.ticks),
        halves,
    )
