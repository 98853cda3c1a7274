"""Tables for people to open in a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from textcls.corpus.corpus import Cell
from textcls.errors import InputError
from textcls.export.workbook import write_workbook

TableFormat: TypeAlias = Literal["xlsx", "csv"]

_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # with apostrophes too, since the reader takes one off
_SIGNED_NUMBER = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def write_table(
    file: BinaryIO,
    kind: TableFormat,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    text_columns: Collection[str] = (),
    sheet: str | None = None,
) -> None:
    """Stream the rows to `file`. In xlsx, `-5` becomes a number unless its column is in `text_columns`."""
    if kind == "xlsx":
        write_workbook(file, header, rows, text_columns, sheet)
    else:
        # Without the byte-order mark, Excel garbles Chinese.
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
        writer.writerows(map(_csv_cell, row) for row in chain([header], rows))


def table_format(path: Path) -> TableFormat:
    match path.suffix.lower():
        case ".xlsx":
            return "xlsx"
        case ".csv":
            return "csv"
    raise InputError("The name of the output, {path}, must end in .xlsx or .csv.", path=str(path))


def _csv_cell(cell: Cell) -> str:
    if cell is None or cell != cell:  # NaN is a missing value too
        return ""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
