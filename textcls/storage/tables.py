"""Tables for people to open in a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Collection, Iterable, Sequence
from io import BytesIO
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

from textcls.corpus.corpus import Cell
from textcls.errors import InputError
from textcls.i18n import Message

Kind: TypeAlias = Literal["xlsx", "csv"]

_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # with apostrophes too, since the reader takes one off
_SIGNED_NUMBER = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def write_table(
    file: BinaryIO,
    kind: Kind,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    text_columns: Collection[str] = (),
) -> None:
    """Stream the rows to `file`. In xlsx, `-5` becomes a number unless its column is in `text_columns`."""
    if kind == "xlsx":
        from textcls.storage.workbook import write_workbook  # XlsxWriter is slow to import

        write_workbook(file, header, rows, text_columns)
    else:
        # Without the byte-order mark, Excel garbles Chinese.
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
        writer.writerows(map(_csv_cell, row) for row in chain([header], rows))


def table_bytes(
    kind: Kind, header: Sequence[str], rows: Iterable[Sequence[Cell]], text_columns: Collection[str] = ()
) -> bytes:
    file = BytesIO()
    write_table(file, kind, header, rows, text_columns)
    return file.getvalue()


def kind_of(path: Path) -> Kind:
    match path.suffix.lower():
        case ".xlsx":
            return "xlsx"
        case ".csv":
            return "csv"
    raise InputError(Message("The name of the output, {path}, must end in .xlsx or .csv.", path=str(path)))


def unused_name(name: str, taken: Collection[str]) -> str:
    """`name`, or else the first of `name_2`, `name_3`, … that is not taken."""
    numbered = (f"{name}_{number}" for number in count(2))
    return next(candidate for candidate in chain([name], numbered) if candidate not in taken)


def _csv_cell(cell: Cell) -> str:
    if cell is None or cell != cell:  # NaN is a missing value too
        return ""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
