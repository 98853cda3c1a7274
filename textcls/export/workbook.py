"""One sheet of xlsx in which every cell shows what it was given."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import chain, islice
from math import isfinite, isnan
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, BinaryIO
from unicodedata import east_asian_width

from textcls.atomic import DRAFT_SUFFIX, clear_drafts, draft_prefix
from textcls.corpus.corpus import Cell
from textcls.errors import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767
_DIGITS = 11  # Excel shows a longer number as 1.23E+11, and rounds it from 16 digits on
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?[0-9]+\.[0-9]*[1-9]")
_SHEET_NAME = re.compile(r"[^\[\]:*?/\\']{1,31}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FIRST_DAY = date(1900, 3, 1)  # spreadsheets disagree about earlier days, or have none
_NUMBER_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",  # before `date`, of which it is a kind
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
    float: "0",
}
_ROWS_MEASURED, _NARROWEST, _WIDEST = 100, 8, 60


def write_workbook(
    file: BinaryIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    text_columns: Collection[str],
    name: str | None,
) -> None:
    with new_workbook(file) as book:
        fill_sheet(
            book,
            book.add_worksheet(name if name and _SHEET_NAME.fullmatch(name) else None),
            header,
            rows,
            text_columns,
        )


@contextmanager
def new_workbook(file: BinaryIO) -> Iterator[Any]:
    """Each sheet's rows must be written from top to bottom."""
    from xlsxwriter import Workbook  # slow to import
    from xlsxwriter.exceptions import FileCreateError

    # The folder is private, and takes the rows written so far with it if anything fails.
    clear_drafts(Path(gettempdir()))
    with TemporaryDirectory(DRAFT_SUFFIX, draft_prefix()) as folder:
        path = Path(folder, "table.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            yield book
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError inside
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()
        with path.open("rb") as finished:
            copyfileobj(finished, file)


def check_size(rows: int, columns: int) -> None:
    """The header is a row."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            "An xlsx sheet holds at most {rows} rows and {columns} columns. Save this table as CSV.",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
        )


def check_cells(columns: Iterable[Iterable[Cell]], first_row: int) -> None:
    """Refuses what writing these columns would, for whoever has long work to do before that."""
    for column, cells in enumerate(columns):
        for row, cell in enumerate(cells, first_row):
            if isinstance(cell, str):
                _check_cell(row, column, cell)


def _check_cell(row: int, column: int, text: str) -> None:
    # Excel counts an emoji as two characters.
    if 2 * len(text) > MAX_CHARACTERS and len(text.encode("utf-16-le", "surrogatepass")) > 2 * MAX_CHARACTERS:
        raise InputError(
            "The cell in row {row}, column {column} is longer than the {limit} characters that xlsx "
            "allows. Save this table as CSV.",
            row=row + 1,
            column=column + 1,
            limit=MAX_CHARACTERS,
        )


def fill_sheet(
    book: Any,
    sheet: Any,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    text_columns: Collection[str],
    shares: bool = False,
) -> None:
    rest = iter(rows)
    first = [header, *islice(rest, _ROWS_MEASURED)]
    for column in range(min(len(header), MAX_COLUMNS)):
        widest = max(
            _width("100.0%" if shares and isinstance(row[column], float) else row[column])
            for row in first
            if column < len(row)
        )
        sheet.set_column(column, column, min(max(widest + 2, _NARROWEST), _WIDEST))
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    formats = {kind: book.add_format({"num_format": code}) for kind, code in _NUMBER_FORMATS.items()}
    percent = book.add_format({"num_format": "0.0%"}) if shares else None
    as_text = {column for column, name in enumerate(header) if name in text_columns}
    for row, cells in enumerate(chain(first, rest)):
        check_size(row + 1, len(cells))
        for column, cell in enumerate(cells):
            if row == 0:
                _write_text(sheet, row, column, str(cell), bold)
            elif percent and isinstance(cell, float):
                sheet.write_number(row, column, cell, percent)
            elif isinstance(cell, str) and column not in as_text and _is_plain_number(cell):
                sheet.write_number(row, column, float(cell))
            else:
                _write_cell(sheet, row, column, cell, formats)


def _write_cell(sheet: Any, row: int, column: int, cell: Cell, formats: Mapping[type, Any]) -> None:
    match cell:
        case None | "":
            pass
        case bool():
            sheet.write_boolean(row, column, cell)
        case int() if abs(cell) < 10**_DIGITS:
            sheet.write_number(row, column, cell)
        case float() if isfinite(cell):
            in_full = cell.is_integer() and 10**_DIGITS <= abs(cell) < 1e15
            sheet.write_number(row, column, cell, formats[float] if in_full else None)
        case float() if isnan(cell):
            pass
        case date() | time() | timedelta() if _fits_the_calendar(cell):
            style = next(style for kind, style in formats.items() if isinstance(cell, kind))
            sheet.write_datetime(row, column, cell, style)
        case _:
            _write_text(sheet, row, column, str(cell))


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    text = _SURROGATE.sub("\ufffd", text)
    _check_cell(row, column, text)
    sheet.write_string(row, column, text, style)


def _is_plain_number(text: str) -> bool:
    """Whether the text would read the same after being a number."""
    return (
        _PLAIN_NUMBER.fullmatch(text) is not None
        and sum(map(str.isdigit, text)) <= _DIGITS
        and repr(float(text)).removesuffix(".0") == text
    )


def _fits_the_calendar(moment: date | time | timedelta) -> bool:
    """Excel has no time zones, no early dates and no negative durations."""
    if isinstance(moment, timedelta):
        return moment >= timedelta(0)
    if isinstance(moment, datetime | time) and moment.tzinfo:
        return False
    return isinstance(moment, time) or moment.toordinal() >= _FIRST_DAY.toordinal()


def _width(cell: Cell) -> int:
    shown = "" if cell is None else str(cell)[:_WIDEST]
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in shown)
