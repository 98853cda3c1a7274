"""xlsx, xls and ods."""

import zipfile
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from textcls.corpus.corpus import Cell, Receipt, Skipped, typed_digits
from textcls.errors import ChoiceNeeded
from textcls.i18n import Message
from textcls.progress import report
from textcls.reading import limits
from textcls.reading.detect.columns import filled
from textcls.reading.detect.grid import grid_tables
from textcls.reading.detect.header import Expectation
from textcls.reading.formats.protocol import Format, Input
from textcls.reading.refusals import NothingToRead, locked, refusing_damage
from textcls.reading.sources.files import SourceFile, opened
from textcls.reading.sources.sheet_size import check_workbook
from textcls.reading.table import Row, SourceTable, spanned


def _is_xlsx(given: Input) -> bool:
    return not {"xl/workbook.xml", "xl/workbook.bin"}.isdisjoint(given.zip_names or ())


def _is_ods(given: Input) -> bool:
    if not {"mimetype", "content.xml"} <= (given.zip_names or set()):
        return False
    with (
        opened(given.file) as stream,
        refusing_damage(given.name),
        zipfile.ZipFile(stream).open("mimetype") as kind,
    ):
        return b"spreadsheet" in kind.read(100)


def _tables(kind: str, given: Input) -> Iterator[SourceTable]:
    entry, wanted, expected = SourceFile(given.file, kind), given.options.sheet, given.expected
    report(Message("Reading {name}", name=entry.name))
    sheets, hidden = _load(entry)
    if wanted is None:
        shown = {name: sheet for name, sheet in sheets.items() if name not in hidden}
        wanted = _choose(entry.name, shown or sheets, expected)
    elif wanted not in sheets:
        message = Message(
            "{name} has no sheet named {sheet} that holds data. Choose another.",
            name=entry.name,
            sheet=wanted,
        )
        raise ChoiceNeeded(message, "sheet", tuple(sheets))
    others = tuple(
        Skipped(f"{entry.name}:{name}", Message("Another sheet was read."))
        for name in sheets
        if name != wanted
    )
    receipt = Receipt(formats=(entry.kind,), sheet=wanted, sheets=tuple(sheets), skipped=others)
    limits.check_shape(entry.name, sheets[wanted].height, sheets[wanted].width)
    return grid_tables(entry.name, _rows(entry, sheets[wanted]), receipt, expected)


def _load(entry: SourceFile) -> tuple[dict[str, Any], set[str]]:
    """The sheets that hold anything, and the names of the hidden ones."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if entry.kind != "xls":
        check_workbook(entry.file)
    with opened(entry.file) as stream, refusing_damage(entry.name):
        try:
            book = CalamineWorkbook.from_filelike(stream)
        except PasswordError as error:
            raise locked(entry.name) from error
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        loaded = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=entry.kind != "ods") for sheet in listed
        ]
    if not (sheets := {sheet.name: sheet for sheet in loaded if sheet.height}):
        raise NothingToRead(entry.name)
    return sheets, {sheet.name for sheet in listed if sheet.visible != SheetVisibleEnum.Visible}


def _choose(name: str, sheets: Mapping[str, Any], expected: Expectation) -> str:
    """The sheet with the data, if the others are notes or summaries."""
    if len(sheets) == 1:
        return next(iter(sheets))

    def weight(sheet: Any) -> int:
        top = [row for row in islice(sheet.iter_rows(), sheet.start[0] + 20) if filled(row)]
        return int(sheet.height * 4 ** min(2, max(map(expected.count_names, top), default=0)))

    with refusing_damage(name):
        weights = {title: weight(sheet) for title, sheet in sheets.items()}
    best, second = sorted(weights, key=lambda title: -weights[title])[:2]
    if weights[best] < 4 * weights[second] or _same_start(sheets[best], sheets[second]):
        message = Message("{name} has several sheets with data. Choose one.", name=name)
        raise ChoiceNeeded(message, "sheet", tuple(sheets))
    return best


def _same_start(one: Any, other: Any) -> bool:
    return bool(one.to_python(nrows=1) == other.to_python(nrows=1))


def _rows(entry: SourceFile, sheet: Any) -> Iterator[Row]:
    top, left = sheet.start
    with refusing_damage(entry.name):
        rows = [list(map(_cell, row)) for row in sheet.to_python(empty_as_none=True, preserve_errors=True)]
        merged = [] if entry.kind == "ods" else sheet.merged_cell_ranges
    # A label merged down several rows belongs to each of them.
    for (first, column), (last, last_column) in merged:
        if column == last_column and 0 <= first - top < len(rows) and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = spanned(rows[first - top][column - left])
    return enumerate(rows, top + 1)


def _cell(cell: Any) -> Cell:
    if type(cell) is float and cell.is_integer() and abs(cell) < 1e21:
        return int(cell) if abs(cell) < 1e15 else typed_digits(cell)
    plain: Cell = getattr(cell, "value", cell)  # an error such as #N/A has one
    return plain


XLSX = Format(_is_xlsx, partial(_tables, "xlsx"), binary=True)
ODS = Format(_is_ods, partial(_tables, "ods"), binary=True)
XLS = Format(lambda given: given.start.startswith(b"\xd0\xcf\x11\xe0"), partial(_tables, "xls"), binary=True)
