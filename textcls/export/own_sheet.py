"""The user's own workbook, handed back with more columns. Formulas become their values."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, BinaryIO

from textcls.corpus.corpus import Cell, Corpus, File, typed_digits
from textcls.reading.sources.files import opened, size_of

_MOST_BYTES = 20 * 2**20  # openpyxl takes up to a hundred times a file's size in memory
_WIDTH = 18


def open_sheet(files: Sequence[File], corpus: Corpus) -> Any | None:
    """The sheet that the corpus was read from, if that is one of an xlsx, with a row for each text."""
    if (
        len(files) != 1
        or corpus.receipt.formats != ("xlsx",)
        or corpus.parents
        or size_of(files[0]) > _MOST_BYTES
    ):
        return None
    from openpyxl import load_workbook

    # Its reader is stricter than ours, and knows no xlsb. Those files get a plain sheet.
    with opened(files[0]) as stream, suppress(Exception), warnings.catch_warnings(action="ignore"):
        return load_workbook(stream, data_only=True, keep_links=False)[corpus.receipt.sheet]
    return None


def extend_sheet(
    file: BinaryIO,
    sheet: Any,
    first: Corpus,
    names: Sequence[str],
    rows: Iterable[tuple[str, Sequence[Cell]]],
) -> None:
    """`rows` has each row's source and its cells under `names`. A name that is there keeps its column."""
    shift = _make_header(sheet, first)
    header = _header_row(sheet, first) if not shift else 1
    taken, last = (
        {str(cell.value).strip(): cell for cell in sheet[header] if cell.value is not None},
        sheet.max_column,
    )
    model = taken.get(first.receipt.text[0], sheet.cell(header, last))
    columns = []
    for name in names:
        if name not in taken:
            last += 1
            taken[name] = sheet.cell(header, last, name)
            taken[name]._style = copy(model._style)
            sheet.column_dimensions[taken[name].column_letter].width = _WIDTH
        columns.append(taken[name].column)
    merges = {
        cell: span for span in sheet.merged_cells.ranges if span.min_col in columns for cell in span.cells
    }
    for source, cells in rows:
        for column, value in zip(columns, cells, strict=True):
            _write(sheet, _row_of(source) + shift, column, value, merges)
    for cell in (cell for row in sheet.iter_rows() for cell in row):
        if isinstance(cell.value, int | float) and 1e15 <= abs(cell.value) < 1e21:  # an id, as Excel shows it
            cell.value = str(typed_digits(cell.value))
    sheet.parent.active = sheet
    sheet.parent.save(file)


def _row_of(source: str) -> int:
    return int(source.rpartition(":")[2])


def _header_row(sheet: Any, first: Corpus) -> int:
    """The nearest row above the texts that holds the most names of columns."""
    above = range(_row_of(first.sources[0]) - 1, 0, -1)
    return max(above, key=lambda row: sum(str(cell.value).strip() in first.columns for cell in sheet[row]))


def _make_header(sheet: Any, first: Corpus) -> int:
    """A sheet without one gets the columns' numbers on top. Returns how far its rows have moved."""
    if first.receipt.header:
        return 0
    left = min(
        (cell.column for row in sheet.iter_rows() for cell in row if cell.value is not None), default=1
    )
    sheet.insert_rows(1)
    for span in sheet.merged_cells.ranges:
        span.shift(row_shift=1)
    for column, name in enumerate(first.columns, left):
        sheet.cell(1, column, name)
    return 1


def _write(sheet: Any, row: int, column: int, value: Cell, merges: Mapping[tuple[int, int], Any]) -> None:
    if (span := merges.get((row, column))) and span in sheet.merged_cells.ranges:
        shared = sheet.cell(span.min_row, column).value
        sheet.unmerge_cells(span.coord)
        for place in span.cells:
            sheet.cell(*place).value = shared
    cell = sheet.cell(row, column)
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"  # and never a formula
